"""Playing on and calling raids, by script and from Python."""

import pytest

from game.api import Game
from game.content import InputError
from game.design.script import read_script
from game.design.script_runner import run_script
from tests.support.scenarios import a, scenario, scenario_text
from tests.support.worlds import RULES

GOALS = [a("survive", nights=1)]


def steps(tmp_path, text):
    (tmp_path / "script.txt").write_text(text)
    return read_script(tmp_path / "script.txt", RULES)


def test_a_script_plays_on_and_calls_a_raid(tmp_path):
    script = steps(tmp_path, "play-on\nend-day\nwait dawn\nplay-on\nexpect playing\ncall-raid 9,6 Raider 3, brute 1")
    session = scenario(goals=GOALS)
    result = run_script(session, script)
    assert ([line for line, _ in result.refused], result.failed) == ([1], [])
    assert session.world.started_raids == ((2, (9, 6), (("raider", 3), ("brute", 1)), 0),)
    assert str(script[-1]) == "call-raid 9,6 raider 3 brute 1"


@pytest.mark.parametrize(
    ("line", "advice"), [("call-raid 9,6", "Write it like this"), ("call-raid 9,6 raider 1 brut 2", "brute")]
)
def test_a_mistaken_call_gets_advice(tmp_path, line, advice):
    with pytest.raises(InputError, match=advice):
        steps(tmp_path, line)


def test_a_program_does_the_same_with_dry_runs(tmp_path):
    (tmp_path / "level.toml").write_text(scenario_text(goals=GOALS))
    game = Game.open(tmp_path / "level.toml")
    assert not game.play_on() and not game.call_raid({"raider": 3}, (9, 6))
    game.end_day()
    game.wait_for_dawn()
    assert game.play_on(dry_run=True) and game.state()["outcome"] == "won"
    assert game.play_on() and game.call_raid({"raider": 3}, (9, 6), dry_run=True) and not game.state()["raids"]
    assert game.call_raid({"raider": 3}, (9, 6)) and game.state()["raids"][0]["units"] == {"raider": 3}
    with pytest.raises(ValueError, match="unknown enemy"):
        game.call_raid({"hero": 1}, (9, 6))
    with pytest.raises(TypeError, match="must be a dict"):
        game.call_raid(["raider"], (9, 6))
