import itertools
import json
import math
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

from game.api import Game, Result
from game.base.problems import InputError
from tests.support.outside import ROOT
from tests.support.released import RELEASED
from tests.support.worlds import goal, level_text, meadow, raid


@pytest.fixture
def dell():
    buildings = [("keep", (1, 1)), ("barracks", (1, 8)), ("house", (6, 0)), ("camp", (26, 1))]
    more = raid((20, 11), raider=3) + "delay = 1.5\n" + raid((20, 11), 2, brute=1) + goal("survive", nights=2)
    Path("dell.toml").write_text(
        level_text(meadow(30, 14, water=[(9, 9)]), None, buildings, [("hero", (6, 5))], more=more)
    )
    return Game.open("dell.toml")


HERO, CAMP = 5, 4
# Each call, after the script steps that do the same.
CALLS = [
    ("build house 4,5", lambda game, **how: game.build("house", (4, 5), **how)),
    ("build barracks 10,1 turn 1", lambda game, **how: game.build("Barracks", [10, 1], turn=1, **how)),
    ("build wall 7,9 12,9", lambda game, **how: game.build("wall", (7, 9), to=np.array([12, 9]), **how)),
    ("demolish 7,9 8,9", lambda game, **how: game.demolish((7, 9), (8, 9), **how)),
    ("undo", lambda game, **how: game.undo(**how)),
    ("redo", lambda game, **how: game.redo(**how)),
    ("train guard 1,8", lambda game, **how: game.train("guard", (1, 8), **how)),
    ("move hero 10,12", lambda game, **how: game.move([HERO], (10, 12), **how)),
    ("queue hero 12,12", lambda game, **how: game.move({np.int64(HERO)}, (12, 12), queue=True, **how)),
    ("hold hero", lambda game, **how: game.hold([HERO], **how)),
    ("attack hero 26,1", lambda game, **how: game.attack([HERO], CAMP, **how)),
    ("stop hero", lambda game, **how: game.stop(iter([HERO]), **how)),
    ("cast 7,6", lambda game, **how: game.cast((7, 6), **how)),
    ("end-day", lambda game, **how: game.end_day(**how)),
]


def test_each_command_does_what_its_script_step_does_and_its_dry_run_foretells_it(dell, cli):
    for _, call in CALLS:
        before = dell.state()
        foretold = call(dell, dry_run=True)
        assert dell.state() == before
        assert foretold.ok and call(dell) == foretold
        assert dell.state() != before
        dell.wait(0.1)
    dell.wait_for_dawn()
    Path("a.txt").write_text("".join(f"{step}\nwait 0.1\n" for step, _ in CALLS) + "wait dawn")
    assert dell.state() | {"refused": []} == json.loads(cli("run", "dell.toml", "a.txt", "--json")[1])


def test_a_result_has_the_reason_the_warning_and_the_cost(dell):
    assert dell.build("house", (9, 9)) == Result(False, "Water is in the way.", None, {"wood": 10})
    assert dell.build("wall", (8, 9), (10, 9)) == Result(True, None, "1 left out. Water is in the way.", {"stone": 2})
    assert dell.demolish((6, 0)).cost == {"wood": -5}
    assert dell.demolish((0, 0), (10**9, 0)).reason == "That is off the map."
    assert not dell.move([999], (3, 7))


def test_state_has_ids_health_goals_and_tonights_raids_and_repair_mends(dell):
    state = dell.state()
    assert state["units"] == [{"id": HERO, "kind": "hero", "at": [6, 5], "health": 160, "side": "town", "name": None}]
    keep = {"id": 1, "kind": "keep", "at": [1, 1], "health": 700, "side": "town", "name": None}
    assert state["buildings"][0] == keep | {"rent": None, "rally": None, "uncrewed": False, "in_danger": False}
    assert state["goals"] == [{"text": "Survive 2 nights", "met": False, "optional": False, "failed": False}]
    assert state["raids"] == [{"night": 1, "from": [20, 11], "units": {"raider": 3}, "delay": 1.5}]
    dell.move([HERO], (0, 13))
    dell.end_day()
    while dell.state()["buildings"][0]["health"] == 700:
        dell.wait(1)
    dell.move([HERO], (4, 4))
    dell.wait_for_dawn()
    harm = sum(event["damage"] for event in dell.events() if (event["type"], event["id"]) == ("hit", 1))
    assert (dell.state()["buildings"][0]["health"], dell.state()["raids"][0]["units"]) == (700 - harm, {"brute": 1})
    assert dell.repair((1, 1)).ok and dell.state()["buildings"][0]["health"] == 700
    dell.end_day()
    dell.wait_for_dawn()
    assert (dell.state()["outcome"], dell.state()["goals"][0]["met"]) == ("won", True)


def test_events_are_taken_once_and_are_plain_data(dell):
    dell.wait(2)
    dell.build("house", (4, 5))
    dell.build("tower", (5, 6), dry_run=True)
    (built,) = dell.events()
    assert built == {
        "type": "built",
        "seconds": 2,
        "id": dell.state()["buildings"][-1]["id"],
        "kind": "house",
        "at": [4, 5],
        "damage": None,
        "goods": None,
        "text": None,
    }
    dell.end_day()
    dell.wait_for_dawn()
    events = json.loads(json.dumps(dell.events()))
    assert [event["kind"] for event in events if event["type"] == "fell"] == ["raider"] * 3
    assert (events[0]["type"], events[-1]["type"]) == ("dusk", "dawn")
    assert "Enemies slain: 3." in events[-1]["text"]
    assert dell.events() == []


def test_waits_of_a_frame_add_up(dell):
    dell.end_day()
    twin = dell.fork()
    for _ in range(600):
        dell.wait(1 / 60)
    twin.wait(10)
    assert dell.state() == twin.state()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda game: game.build("hose", (4, 5)), ValueError, 'Did you mean "house"'),
        (lambda game: game.build(None, (4, 5)), TypeError, "named in text"),
        (lambda game: game.build("house", (4.5, 5)), TypeError, "each part of at must be a whole number"),
        (lambda game: game.build("house", "45"), TypeError, "two whole numbers"),
        (lambda game: game.build("house", 4, 5), TypeError, "two whole numbers"),
        (lambda game: game.build("house", itertools.count()), TypeError, "two whole numbers"),
        (lambda game: game.build("house", (4, 5), turn=90), ValueError, "turn must be from 0 to 3"),
        (lambda game: game.build("house", (4, 5), dry_run="no"), TypeError, "True or False"),
        (lambda game: game.train("knight"), ValueError, "unknown unit"),
        (lambda game: game.move(HERO, (4, 5)), TypeError, "a list of ids"),
        (lambda game: game.move(game.state()["units"], (4, 5)), TypeError, "each id in units"),
        (lambda game: game.move([HERO, 10**30], (4, 5)), ValueError, "each id in units"),
        (lambda game: game.attack([HERO], (26, 1)), TypeError, "target"),
        (lambda game: game.wait(-1), ValueError, "from 0 to 86,400"),
        (lambda game: game.wait(math.nan), ValueError, "from 0 to 86,400"),
        (lambda game: game.wait("dawn"), TypeError, "must be a number"),
        (lambda game: game.save(3), TypeError, "text or a Path"),
        (lambda game: game.save("no/such/folder.save"), InputError, "can't be written"),
        (lambda game: Game.open("gone.toml"), InputError, "no such file"),
        (lambda game: Game.open("dell.toml", stock={"gold": 1}), ValueError, "no resource"),
        (lambda game: Game("dell.toml"), TypeError, "Game.open"),
    ],
)
def test_a_bad_argument_raises_and_leaves_the_game_as_it_was(dell, call, error, words):
    twin = dell.fork()
    with pytest.raises(error, match=words):
        call(dell)
    for each in (dell, twin):
        each.wait(1)
    assert (dell.state(), dell.events(), dell.undo().ok) == (twin.state(), [], False)


def test_changing_what_it_hands_out_changes_no_game(dell):
    before = deepcopy(dell.state())
    dell.state()["stock"].clear()
    dell.state()["raids"][0]["units"].clear()
    dell.build("house", (9, 9)).cost.clear()
    dell.terrain.ground[:] = 2
    assert dell.state() == before
    assert dell.build("house", (4, 5)).cost == {"wood": 10}


def test_a_save_and_a_replay_open_in_the_commands_and_here(dell, cli):
    dell.build("house", (4, 5))
    dell.wait(3)
    dell.save(Path("a.save"))
    dell.save_replay("a.replay")
    assert json.loads(cli("replay", "a.replay", "--verify", "--json")[1]) == dell.state()
    assert Game.open("a.save").state() == Game.open("a.replay").state() == dell.state()
    assert Game.open("a.save").undo().ok
    later = Game.open("1-first-steps", night=3, stock={"wood": 7}).state()
    assert (later["day"], later["stock"]["wood"]) == (3, 7)


@pytest.mark.long
def test_forks_on_threads_end_as_they_do_alone():
    siege = Game.open(RELEASED / "crowd-fight.save")
    siege.wait(0.5)
    before = siege.state()

    def play(number):
        twin = siege.fork()
        twin.move([2], (10 + number, 20))
        twin.wait(8)
        return twin.state()["hash"]

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(play, range(8)))
    assert together == list(map(play, range(8)))
    assert len(set(together)) > 1 and siege.state() == before


@pytest.mark.long
def test_a_game_and_picking_need_no_pygame():
    program = """
import sys
from game.api import Game, WorldView
game = Game.open("sandbox")
game.wait(1)
assert WorldView(game).pick((640, 360)) and "pygame" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_undo_is_an_event_the_rules_can_be_read_and_a_pickle_is_a_fork(dell):
    dell.build("house", (4, 5))
    twin = pickle.loads(pickle.dumps(dell))
    dell.undo()
    dell.rules()["units"].clear()
    assert [event["type"] for event in dell.events()] == ["built", "undone"]
    assert dell.rules()["units"]["raider"]["enemy"] is True
    assert twin.state() != dell.state() and twin.undo().ok and twin.state() == dell.state()
