import json
import math
from pathlib import Path

import pytest

from game.design.bot.attempt import play
from game.design.bot.styles import STYLES
from game.design.script_runner import run_script
from game.record.opening import open_game
from game.record.session import Session, Snapshot
from game.sim.world import World
from tests.design.scenarios import CLIFF, RIVER, scenario, trigger
from tests.support.outside import ROOT
from tests.support.worlds import parse_level

EXAMPLE = ROOT / "assets" / "example"
GOLD = "[rules.resources.gold]\n"
MINE = '[rules.buildings.mine]\nmodel = "house"\nhealth = 9\ncost = { wood = 20 }\n'
WIN = '{ kind = "win" }'
CORNER = '{ kind = "reach", at = [7, 9], to = [9, 11] }'
TOM = '{ kind = "guard", at = [6, 6], name = "Old Tom", health = 1 }'
RAIDS = [f"{{ night = {night}, from = [19, 2], units = {{ raider = 3 }} }}" for night in (1, 2)]


def start_of(**level):
    return Snapshot(World.start(parse_level(scenario(**{"stock": {"wood": 100, "stone": 50, "food": 50}} | level))))


def end_of(start):
    """The world after the bot's script."""
    session = Session(start)
    run_script(session, play(start, STYLES["planner"], math.inf).steps)
    return session.world


@pytest.mark.long
@pytest.mark.parametrize("name", ["one", "two"])
def test_the_bot_wins_the_example_and_doing_nothing_loses_it(name):
    start = open_game(EXAMPLE / f"{name}.toml")
    assert (end_of(start).outcome, play(start, None, math.inf).outcome) == ("won", "lost")


NIGHT = "end-day\nwait dawn\n"


@pytest.mark.parametrize(
    ("name", "script"),
    [
        (
            "one",
            "move aldric 22,4\nwait 30\nmove aldric 11,9\nmove ysolde 9,5\nwait 30\n"
            f"build beacon 10,8\nbuild mine 8,12\nbuild house 4,6\n{NIGHT * 3}",
        ),
        (
            "two",
            "build beacon 12,11\nbuild beacon 15,11\nbuild mine 18,11\nbuild house 10,15\n"
            f"{NIGHT * 2}move aldric 13,3\nwait 60\n",
        ),
    ],
)
def test_the_example_is_won_by_a_few_plain_orders(cli, name, script):
    Path("a.txt").write_text(script + "expect won")
    status, _, err = cli("run", EXAMPLE, "a.txt", "--level", name)
    assert (status, "refused" in err) == (0, False), err


@pytest.mark.parametrize(
    "level",
    [
        {"rules": GOLD + MINE + "yields = { gold = 1 }", "goals": ['{ kind = "stock", gold = 9, last_day = 5 }']},
        {
            "ground": CLIFF,
            "rules": GOLD + MINE + 'yields = { gold = 2 }\ngrounds = ["rock"]',
            "goals": ['{ kind = "stock", gold = 9 }'],
        },
        {
            "rules": '[rules.resources.fish]\n[rules.town]\neats = "fish"\n' + MINE + "yields = { fish = 9 }",
            "goals": ['{ kind = "all", of = [{ kind = "population", people = 6 }, { kind = "day", day = 5 }] }'],
        },
        {
            "goals": ['{ kind = "build", building = "tower" }'],
            "triggers": [trigger(CORNER, '{ kind = "unlock", building = "tower" }')],
        },
        {
            "ground": CLIFF,
            "goals": ['{ kind = "reach", at = [19, 5] }'],
            "triggers": [trigger(CORNER, '{ kind = "ground", at = [10, 5], to = [18, 5], ground = "grass" }')],
        },
        {
            "ground": RIVER,
            "units": ['{ kind = "villager", at = [17, 8], name = "Miller", side = "neutral" }'],
            "goals": ['{ kind = "escort", who = "Miller", at = [0, 0], to = [4, 4] }'],
            "triggers": [
                trigger(
                    '{ kind = "reach", at = [16, 7], to = [18, 9] }', '{ kind = "side", who = "Miller", side = "town" }'
                )
            ],
        },
        {
            "units": ['{ kind = "raider", at = [18, 9], name = "Chief" }'],
            "goals": ['{ kind = "dies", who = "Chief" }'],
        },
        {
            "units": [TOM, '{ kind = "guard", at = [7, 6] }'],
            "raids": RAIDS,
            "goals": ['{ kind = "protect", who = "Old Tom" }', '{ kind = "survive", nights = 2 }'],
        },
        {"triggers": [trigger(CORNER, name="there"), trigger('{ kind = "time", seconds = 90, after = "there" }', WIN)]},
        {
            "goals": ['{ kind = "fired", trigger = "ambush" }', '{ kind = "reach", at = [19, 11] }'],
            "triggers": [
                trigger(CORNER, '{ kind = "raid", from = [19, 2], units = { raider = 2 }, now = true }', name="ambush")
            ],
        },
    ],
)
def test_the_bot_wins_each_sort_of_scenario(level):
    assert end_of(start_of(**level)).outcome == "won"


@pytest.mark.parametrize(("gold", "towers"), [(0, 0), (4, 1)])
def test_the_bot_builds_only_what_it_can_keep(gold, towers):
    start = start_of(
        stock={"wood": 100, "stone": 100, "gold": gold},
        rules=GOLD + "[rules.buildings.tower]\nupkeep = { gold = 2 }\n[rules.buildings.barracks]\nbuildable = false",
        raids=[RAIDS[0].replace("= 3", "= 9")],
        goals=['{ kind = "survive", nights = 3 }'],
    )
    steps = play(start, STYLES["soldiers"], math.inf).steps
    first_day = steps[: [step.verb for step in steps].index("end-day")]
    assert sum(step.kind == "tower" for step in first_day) == towers


@pytest.mark.long
def test_a_level_that_only_a_trigger_wins_is_playtested(cli):
    Path("a.toml").write_text(scenario(triggers=[trigger(CORNER, WIN)]))
    status, out, _ = cli("playtest", "a.toml", "--jobs", 1, "--time-limit", 600, "--json")
    assert (status, json.loads(out)["reason"]) == (0, "The bot won.")
