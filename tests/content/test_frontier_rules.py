"""The keys that the frontier pack uses, as a designer may get them wrong."""

import pytest

from game.base.problems import InputError
from game.sim.hashing import fingerprint
from tests.support.worlds import FRONTIER, RULES, level_text, meadow, parse_level


def level(rules):
    return parse_level(level_text(meadow(4, 4), more=rules), FRONTIER)


def test_frontier_keeps_the_released_kinds_with_their_footprints_and_grounds():
    assert all(FRONTIER.buildings[name].size == kind.size for name, kind in RULES.buildings.items())
    assert [ground.symbol for ground in FRONTIER.grounds] == [ground.symbol for ground in RULES.grounds]
    assert FRONTIER.buildable[0].name == "house"


def test_every_enemy_has_an_answer():
    answers = [kind.answer for kind in FRONTIER.unit_kinds if kind.enemy]
    assert len(set(filter(None, answers))) == len(answers) >= 8


def test_an_upgrade_follows_its_building_in_all_that_it_does_not_say():
    rules = level("[rules.buildings.tower]\ncrew = 5\n[rules.buildings.turret]\nupgrade_of = 'Tower'\n").rules
    turret = rules.buildings["turret"]
    assert (turret.crew, turret.weapon, turret.cost, turret.label) == (5, rules.buildings["tower"].weapon, {}, "turret")
    assert [kind.name for kind in rules.upgrades_of(rules.buildings["tower"])] == ["ballista", "oil_pot", "turret"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("buildings.turret]\nhealth = 5\nupgrade_of = 'towr'", 'Did you mean "tower"'),
        ("buildings.turret]\nupgrade_of = 'ballista'", "is itself an upgrade"),
        ("buildings.turret]\nhealth = 5\nupgrade_of = 'turret'", "is itself an upgrade"),
        ("buildings.ballista]\nsize = [2, 2]", "keeps the size"),
        ("buildings.ballista]\nbuildable = true", "can't be buildable"),
        ("buildings.house.rent.neighbours]\nwel = { reach = 1, amount = 1 }", 'Did you mean "well"'),
        ("units.guard.weapon]\nwindup = 1", "splash = 1.5"),
        ("units.guard.weapon]\nneeds_sight = true", "arrows = true"),
        ("units.guard]\nmoves = 'flys'", 'Did you mean "flies"'),
        ("boons.luck]\nchanges = { towr = { range = 1 } }", 'Did you mean "tower"'),
        ("boons.luck]\nchanges = { tower = { rang = 1 } }", 'Did you mean "range"'),
    ],
)
def test_a_mistake_is_explained_at_its_line(rules, message):
    with pytest.raises(InputError) as caught:
        level(f"[rules.{rules}\n")
    assert any(message in problem.message and problem.line > 10 for problem in caught.value.problems)


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ("buildings.ballista.weapon]\nmissile = 'arrow'", False),
        ("buildings.house.rent]\nstages = { keep = 9 }", False),
        ("boons.high_watch]\nabout = 'Other words.'\nicon = 'keep'", False),
        ("units.hero.abilities.spear]\nabout = 'Other words.'\nicon = 'keep'", False),
        ("units.raider]\nanswer = 'run'", False),
        ("night]\nhurry = 2", False),
        ("grounds.rock]\ncover = 1", True),
        ("land]\nclimb_percent = 1", True),
        ("boons.high_watch]\nclimb_percent = 1", True),
        ("buildings.house.rent.neighbours]\nwell = { reach = 9 }", True),
    ],
)
def test_only_what_bears_on_play_is_hashed(rules, counts):
    assert (fingerprint(level(f"[rules.{rules}\n")) != fingerprint(level(""))) == counts
