import json
from pathlib import Path

import pytest

from game.api import Game
from game.design.script import Step
from game.design.script_runner import run_script
from game.record import session as session_module
from game.record.replays import read_replay
from tests.support.archives import edited
from tests.support.worlds import block, game, level_text, meadow


@pytest.fixture
def steps(monkeypatch):
    """Counts the ticks that are really run."""
    counted, step = [], session_module.step
    monkeypatch.setattr(session_module, "step", lambda world: counted.append(1) or step(world))
    return counted


@pytest.mark.long
def test_a_day_of_rest_is_skipped_by_a_script_a_program_and_its_replay(cli, steps):
    Path("a.toml").write_text(level_text(meadow(20, 9), None, [("house", (1, 1))], [("hero", (3, 3))]))
    Path("a.txt").write_text("move hero 18,3\nwait 86400\nmove hero 3,7\nwait 86399.9\nexpect hero 3,7")
    status, out, _ = cli("run", "a.toml", "a.txt", "--replay", "a.replay", "--json")
    assert (status, read_replay(Path("a.replay")).ticks) == (0, 2 * 1_728_000 - 2)
    assert json.loads(cli("replay", "a.replay", "--verify", "--json")[1])["hash"] == json.loads(out)["hash"]
    Game.open("a.toml").wait(86_400)
    assert len(steps) < 5000


def test_a_skipped_hash_that_differs_is_still_found(cli):
    Path("a.toml").write_text(level_text(meadow(9, 9)))
    Path("a.txt").write_text("wait 600")
    cli("run", "a.toml", "a.txt", "--replay", "a.replay")
    edited("a.replay", lambda data: data["hashes"][40].__setitem__(1, "other"))
    assert cli("replay", "a.replay", "--verify")[0] == 1


def test_a_busy_world_is_never_skipped(steps):
    ground = meadow(12, 9, forest=block(9, 0, 3, 3))
    session = game(ground, None, [("keep", (0, 4)), ("house", (1, 1)), ("sawmill", (7, 1))])
    run_script(session, [Step("wait", number=60)])
    assert len(steps) == 1200
