"""Upgrades, ruins, boons, abilities, rally points and previews, for programs."""

import json
from pathlib import Path

import pytest

from game.api import Game
from tests.support.worlds import level_text, meadow, raid

KEEP, TOWER, BARRACKS, HOUSE, HERO = range(1, 6)


@pytest.fixture
def town():
    """Its house stands by the raiders' way."""
    buildings = [("keep", (1, 5)), ("tower", (5, 3)), ("barracks", (1, 10)), ("house", (19, 4))]
    stock = {"wood": 500, "stone": 500, "food": 500, "gold": 500, "people": 4}
    more = raid((23, 6), raider=2) + "[rules.town]\nboon_every = 1\n[rules.buildings.house]\nhealth = 1\n"
    text = level_text(meadow(24, 14, rock=[(7, 3)]), None, buildings, [("hero", (6, 6))], stock, more)
    Path("town.toml").write_text('pack = "frontier"\n' + text)
    return Game.open("town.toml")


def building(game, key):
    return next(each for each in game.state()["buildings"] if each["id"] == key)


def test_each_command_does_what_its_script_step_does_and_its_dry_run_foretells_it(town, cli):
    steps = []

    def do(step, command, *arguments):
        before = town.state()
        foretold = command(*arguments, dry_run=True)
        assert town.state() == before
        assert foretold.ok and command(*arguments) == foretold
        steps.append(step)
        return town.state()

    assert do("upgrade ballista 5,3", town.upgrade, "ballista", (5, 3))["buildings"][1]["kind"] == "ballista"
    assert do("rally 1,10 8,8", town.rally, (1, 10), (8, 8))["buildings"][2]["rally"] == [8, 8]
    do("equip shore_up spear", town.equip, ["shore_up", "Spear"])
    abilities = do("cast spear 7,6", town.cast, (7, 6), "spear")["abilities"]
    assert [(each["name"], each["ready_in"] > 0) for each in abilities] == [("shore_up", False), ("spear", True)]
    assert building(town, HOUSE)["in_danger"] and not building(town, BARRACKS)["in_danger"]
    do("end-day\nwait dawn", town.end_day)
    town.wait_for_dawn()
    assert town.state()["ruins"] == [{"kind": "house", "at": [19, 4]}]
    assert do("rebuild 19,4", town.rebuild, (19, 4))["ruins"] == []
    boon = town.state()["offer"][1]
    state = do(f"boon {boon}", town.choose_boon, boon)
    assert (state["boons"], state["offer"]) == ([boon], [])
    Path("a.txt").write_text("\n".join(steps))
    assert json.loads(cli("run", "town.toml", "a.txt", "--json")[1]) == state | {"refused": []}


def test_a_houses_preview_is_its_rent(town):
    town.build("well", (10, 11))
    town.build("quarry", (13, 11))
    preview = town.preview("house", (11, 11))
    assert {each["kind"]: each["amount"] > 0 for each in preview["neighbours"]} == {"well": True, "quarry": False}
    town.demolish((13, 11))
    preview = town.preview("house", (11, 11))
    town.build("house", (11, 11))
    assert building(town, preview["id"])["rent"] == preview["yields"]["gold"] > building(town, HOUSE)["rent"]


def test_a_preview_shows_what_raiders_will_burn(town):
    by_the_way, far_off = town.preview("house", (15, 4)), town.preview("house", (15, 13))
    assert (by_the_way["in_danger"], far_off["in_danger"]) == ([HOUSE, by_the_way["id"]], [HOUSE])


def test_an_upgrades_preview_is_its_sight(town):
    before = town.state()
    sight = town.sight(TOWER)
    assert (5, 7) in sight and (9, 3) not in sight  # which is behind the rock
    preview = town.preview("ballista", (5, 3))
    assert town.state() == before
    town.upgrade("ballista", (5, 3))
    assert preview["sight"] == town.sight(TOWER) != sight
    assert town.sight(KEEP) == town.sight(HERO) == town.sight(999) == []


def test_a_preview_names_the_tower_that_will_have_no_crew(town):
    for x in range(8, 20):
        preview = town.preview("tower", (x, 12))
        town.build("tower", (x, 12))
        assert building(town, preview["id"])["uncrewed"] == (preview["uncrewed"] == [preview["id"]])
    assert preview["uncrewed"]


def test_only_what_could_stand_has_a_preview(town):
    assert town.preview("house", (7, 3)) is town.preview("wall", (0, 0), (10**9, 0)) is None
    assert town.preview("ballista", (1, 10)) is None
    assert Game.open("town.toml", stock={"wood": 0}).preview("house", (11, 11))["people"] > 0


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda game: game.equip("spear"), TypeError, "a list of names"),
        (lambda game: game.equip(["speer", "shore_up"]), ValueError, "spear"),
        (lambda game: game.cast((7, 6), 1), TypeError, "in text"),
        (lambda game: game.choose_boon("high watch"), ValueError, "high_watch"),
        (lambda game: Game.open("sandbox").choose_boon("high_watch"), ValueError, "have none"),
        (lambda game: Game.open("town.toml", raids=-1), ValueError, "from 0"),
    ],
)
def test_a_bad_argument_is_explained(town, call, error, words):
    with pytest.raises(error, match=words):
        call(town)


def test_raids_are_scaled(town):
    state = Game.open("town.toml", raids=250).state()
    assert (state["raids_percent"], state["raids"][0]["units"]) == (250, {"raider": 5})
