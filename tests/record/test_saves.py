import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.content import InputError
from game.record.opening import open_game
from game.record.replays import Playback, Replay, write_replay
from game.record.saves import write_save
from game.record.session import Session
from game.sim.commands.kinds import Build, Redo, Undo
from game.sim.entities import IDLE
from game.sim.hashing import world_hash
from game.words.reasons import describe_reason
from tests.support.archives import edited
from tests.support.worlds import battle, do, game, meadow, standing, wait


@pytest.mark.long
def test_a_game_loaded_in_a_new_process_runs_on_to_the_same_hash():
    session = battle()
    assert session.world.damage and session.world.phase == "night"
    write_save(Path("fight.save"), session.snapshot())
    Path("on.txt").write_text("wait 60")
    wait(session, 60)
    command = [sys.executable, "-m", "game", "run", "fight.save", "on.txt", "--json"]
    assert json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"}))["hash"] == world_hash(
        session.world
    )


def test_caches_never_change_a_result():
    warm = battle(0)
    for _ in range(60):
        twin = Session(warm.snapshot())
        wait(warm, 0.5), wait(twin, 0.5)
        assert world_hash(twin.world) == world_hash(warm.world)


def test_a_save_keeps_undo_and_redo_and_its_own_rules():
    session = game(meadow(9, 9), more="[rules.buildings.house]\ncost = { wood = 3 }\n")
    do(session, Build("house", (1, 1)), Build("house", (2, 2)), Undo())
    write_save(Path("a.save"), session.snapshot())
    loaded = Session(open_game(Path("a.save")))
    do(loaded, Redo(), Undo(), Undo())
    assert do(loaded, Build("house", (3, 3))).cost == {"wood": 3}
    assert standing(loaded.world, "house") == [(3, 3)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data.update(format=99), "newer Tilehold"),
        (lambda data: data.pop("world"), "damaged"),
        (lambda data: data["world"]["units"]["x"].__setitem__(0, 10**6), "bad unit x"),
        (lambda data: data["world"]["units"]["kind"].__setitem__(0, -1), "bad unit kind"),
        (lambda data: data["world"]["buildings"][0].__setitem__(2, -5), "bad building"),
        (lambda data: data["world"].update(next_id=2**33), "bad counters"),
        (lambda data: data["world"].update(day="one"), "bad day"),
    ],
)
def test_a_damaged_or_newer_save_is_refused(change, words):
    write_save(Path("a.save"), battle(1).snapshot())
    edited("a.save", change)
    with pytest.raises(InputError, match=words):
        open_game(Path("a.save"))


def test_no_save_is_written_that_would_be_too_large_to_open(monkeypatch):
    monkeypatch.setattr("game.record.session._MOST_REMEMBERED", 10)
    session = game(meadow(9, 9))
    do(session, *(Build("house", (x, 1)) for x in range(7)), Undo())
    assert (len(standing(session.world, "house")), describe_reason(session.submit(Undo()).refusal)) == (
        6,
        "There is nothing to undo.",
    )
    monkeypatch.setattr("game.record.archive.MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="too large to be opened again"):
        write_save(Path("a.save"), session.snapshot())
    assert not Path("a.save").exists()


def test_a_job_given_to_a_soldier_is_ignored():
    session = game(meadow(9, 9), None, [("house", (1, 1))], [("guard", (5, 5))])
    session.world.units["job"] = 256
    wait(session, 1)
    assert session.world.units["order"][0] == IDLE


def test_a_cut_off_save_is_named_as_such():
    write_save(Path("a.save"), battle(0).snapshot())
    Path("a.save").write_bytes(Path("a.save").read_bytes()[:-40])
    with pytest.raises(InputError, match="cut off"):
        open_game(Path("a.save"))


def test_verifying_finds_a_changed_command_and_names_another_simulation(cli):
    write_replay(Path("a.replay"), Replay.of(battle()))
    assert cli("replay", "a.replay", "--verify")[0] == 0
    edited("a.replay", lambda data: data["commands"][1].update(at=[12, 11]) or data.update(simulation=0))
    status, _, err = cli("replay", "a.replay", "--verify")
    assert status == 1
    assert "at tick 200" in err and "simulation version 0" in err
    assert cli("info", "a.replay")[0] == 0


def test_scrubbing_back_and_forth_reaches_the_same_worlds():
    replay = Replay.of(battle(40))
    playback, hashes = Playback(replay), {}
    for tick in (120, 850, 30, 410, 850, 120, 410, 30):
        playback.seek(tick)
        assert hashes.setdefault(tick, world_hash(playback.session.world)) == world_hash(playback.session.world)
    assert len(set(hashes.values())) == 4
    assert playback.verify() is None
