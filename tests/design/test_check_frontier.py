"""What `check` makes of rents, boons, upgrades, crews, climbers and fliers."""

import pytest

from game.content.draft import Draft
from game.design.check import check_draft
from tests.design.scenarios import CLIFF, RIVER, scenario, trigger
from tests.support.worlds import FRONTIER, block

NEVER = '{ kind = "all", of = [{ kind = "day" }, { kind = "night" }] }'
RICH = {"wood": 500, "stone": 500, "gold": 500}
NO_GOLD = "[rules.buildings.keep]\nyields = { gold = 0 }\n"
TOWER = '{ kind = "tower", at = [8, 8] }'
RING = [f'{{ kind = "wall", at = [{x}, {y}] }}' for x, y in block(13, 4, 3, 3) if (x, y) != (14, 5)]


def findings(locked=None, **level):
    """The `locked` kind waits for a trigger that never fires."""
    triggers = [trigger(NEVER, f'{{ kind = "unlock", building = "{locked}" }}')] if locked else []
    found = check_draft(Draft(scenario(**level, triggers=triggers), FRONTIER))
    return [finding for finding in found if finding.code != "trigger-never-fires"]


def codes(**level):
    return [finding.code for finding in findings(**level)]


def raid(units):
    return [f"{{ night = 1, from = [19, 5], units = {{ {units} }} }}"]


def test_rent_is_income():
    level = {"goals": ['{ kind = "stock", gold = 300 }'], "stock": {"wood": 50}, "rules": NO_GOLD}
    assert codes(**level) == []
    assert codes(**level, locked="house") == ["goal-unaffordable"]


def test_a_boons_gift_is_income():
    level = {"goals": ['{ kind = "stock", gold = 300 }'], "locked": "house"}
    assert codes(**level, rules=NO_GOLD) == ["goal-unaffordable"]
    assert codes(**level, rules=NO_GOLD + '[rules.boons.hoard]\nicon = "well"\ngive = { gold = 300 }\n') == []


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ({"stock": RICH}, []),
        ({"stock": RICH, "locked": "ballista"}, ["goal-unreachable"]),
        ({"stock": RICH, "locked": "tower"}, ["goal-unreachable"]),
        ({"stock": RICH, "locked": "tower", "buildings": [TOWER]}, []),
        ({"locked": "house", "rules": NO_GOLD + "[rules.town]\nboon_every = 0\n"}, ["goal-unaffordable"]),
    ],
)
def test_an_upgrade_is_a_way_to_get_a_kind(level, expected):
    assert codes(goals=['{ kind = "build", building = "ballista" }'], **level) == expected


def test_an_upgrade_counts_as_what_it_was():
    goals = ['{ kind = "all", of = [{ kind = "build", building = "tower" }, { kind = "survive", nights = 1 }] }']
    assert codes(goals=goals, locked="tower", buildings=[TOWER.replace("tower", "ballista")]) == []


def test_an_upgrade_trains_its_own_units():
    goals = ['{ kind = "alive", who = "knight" }']
    assert codes(goals=goals) == []
    assert codes(goals=goals, locked="armoury") == ["goal-unreachable"]


@pytest.mark.parametrize("ground", [RIVER, CLIFF])
def test_fliers_need_no_way_on_foot(ground):
    assert codes(ground=ground, raids=raid("harpy = 2")) == []
    [finding] = findings(ground=ground, raids=raid("harpy = 2, raider = 2"))
    assert finding.message.startswith("the raiders of the raid from")


def test_climbers_cross_walls_that_they_would_not_break():
    walls = [f'{{ kind = "stockade", at = [12, {y}] }}' for y in range(12)]
    rules = '[rules.buildings.stockade]\nmodel = "wall"\nhealth = 9\nenemy = true\nterritory = 1\nwalkway = 3\n'
    assert codes(buildings=walls, raids=raid("scaler = 2"), rules=rules) == []
    assert codes(buildings=walls, raids=raid("raider = 2"), rules=rules) == ["raid-unreachable"]


def test_walls_shut_in_a_guard_but_not_an_archer():
    assert codes(buildings=RING, units=['{ kind = "archer", at = [14, 5] }']) == []
    assert codes(buildings=RING, units=['{ kind = "guard", at = [14, 5] }']) == ["walled-in"]


def test_a_tower_needs_people():
    crew = FRONTIER.buildings["tower"].crew
    level = {"buildings": [TOWER], "rules": "[rules.buildings.keep]\nbeds = 0\n"}
    assert codes(**level, stock={"people": 0}) == []
    assert codes(**level, stock={"people": crew}, locked="house") == []
    [finding] = findings(**level, stock={"people": crew - 1}, locked="house")
    assert (finding.code, finding.severity, finding.tile) == ("no-crew", "warning", (8, 8))
