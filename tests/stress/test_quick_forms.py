"""The quick, seeded forms of `python -m tests.stress`."""

import numba
import numpy as np
import pytest

from game.record.replays import Replay, write_replay
from game.render.faces import TRIANGLE
from game.render.filling import fill_bands
from game.render.mapping import MAPPING
from game.render.raster import Batch, new_buffers, new_spans
from game.render.textures import NO_TEXTURES
from game.sim.hashing import world_hash
from tests.stress.commands import play_at_random
from tests.stress.events import Monkey
from tests.stress.hashes import hashes_apart
from tests.stress.readers import READERS, try_case
from tests.stress.rules import play_random_rules
from tests.stress.scenarios import play_random_scenario
from tests.support.worlds import battle


@pytest.mark.long
@pytest.mark.parametrize("seed", range(5))
def test_random_events_leave_nothing_stuck(window, seed):
    Monkey(window, seed).run(900)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_random_commands_keep_the_invariants(seed):
    assert play_at_random(seed, 150)[1] > 20


@pytest.mark.long
def test_whatever_random_rules_save_opens():
    assert sum(play_random_rules(seed, 3) for seed in range(8)) > 16


@pytest.mark.long
@pytest.mark.parametrize("name", READERS)
def test_a_changed_file_is_clearly_refused_or_else_plays(name):
    assert {try_case(name, seed) for seed in range(80)} == {True, False}


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="needs NUMBA_BOUNDSCHECK=1")
def test_bounds_checking_covers_vectors_too():
    with pytest.raises(IndexError):
        fill_bands(new_buffers(16, 4), (0, 0, 16, 16), _one_large_triangle(), new_spans())


def _one_large_triangle():
    triangle = np.array([(0, 0, 16, 0, 0, 16, 0, 0, 0, 1, 1, 0, 0, 0, 16, 16)], TRIANGLE)
    return Batch(triangle, np.array([0, 1]), np.zeros(1, np.uint32), np.zeros(1, MAPPING), NO_TEXTURES)


@pytest.mark.long
def test_a_replay_has_one_hash_whatever_the_process_hash_seed_or_threads(tmp_path):
    session, path = battle(), tmp_path / "a.replay"
    write_replay(path, Replay.of(session))
    for hash_seed, threads in ((1, 1), (2, 5)):
        assert hashes_apart([path], hash_seed=hash_seed, threads=threads) == [world_hash(session.world)]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_random_scenarios_undo_save_and_replay(seed):
    assert play_random_scenario(seed, 20) > 0
