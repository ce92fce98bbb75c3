"""The steps for upgrades, ruins, boons, abilities and rally points."""

import pytest

from game.base.problems import InputError
from game.design.script import read_script
from game.design.script_runner import run_script
from game.sim.entities import RECHARGES
from tests.support.worlds import FRONTIER, RULES, frontier, meadow, standing

STEPS = [
    "upgrade ballista 8,2",
    "rebuild",
    "rebuild 4,5",
    "boon high_watch",
    "equip spear shore_up",
    "rally 4,5 10,12",
    "cast 3,4",
    "cast 3,4 slot 2",
    "cast spear 3,4",
]


@pytest.fixture
def read(tmp_path):
    def steps(text, rules=FRONTIER):
        (tmp_path / "steps.txt").write_text(text)
        return read_script(tmp_path / "steps.txt", rules)

    return steps


@pytest.fixture
def town():
    return frontier(
        meadow(16, 12), None, [("keep", (1, 1)), ("tower", (8, 2)), ("barracks", (1, 7))], [("hero", (6, 6))]
    )


def test_a_step_is_written_as_it_is_read(read):
    assert [str(step) for step in read("\n".join(STEPS))] == STEPS
    assert str(read("Equip Spear, shore_up")[0]) == "equip spear shore_up"


def test_upgrades_boons_and_rally_points(read, town):
    town.world.offer = ("high_watch", "deep_woods")
    result = run_script(town, read("upgrade ballista 8,2\nboon rich_seams\nboon deep_woods\nrally 1,7 10,9"))
    assert [line for line, _ in result.refused] == [2]
    assert standing(town.world, "ballista") == [(8, 2)]
    assert town.world.boons == ("deep_woods",)
    assert list(town.world.rallies.values()) == [(10, 9)]


def test_one_ruin_is_rebuilt_or_all(read, town):
    town.world.ruins = tuple(("house", x, 10, 0) for x in (8, 10, 12))
    run_script(town, read("rebuild 10,10"))
    assert standing(town.world, "house") == [(10, 10)]
    run_script(town, read("rebuild"))
    assert len(standing(town.world, "house")) == 3


@pytest.mark.parametrize(("cast", "slot"), [("7,6", 0), ("7,6 slot 2", 1), ("shore_up 7,6", 0), ("spear 7,6", 1)])
def test_an_ability_is_cast_by_slot_or_by_name(read, town, cast, slot):
    assert not run_script(town, read(f"equip shore_up spear\ncast {cast}")).refused
    assert [bool(town.world.leader()[column]) for column in RECHARGES] == [slot == 0, slot == 1]


def test_an_ability_that_was_left_behind_is_refused(read, town):
    [(line, reason)] = run_script(town, read("equip shore_up spear\ncast thunderclap 7,6")).refused
    assert line == 2
    assert "no such ability" in reason


@pytest.mark.parametrize(
    ("text", "rules", "advice"),
    [
        ("upgrade balista 4,5", FRONTIER, "ballista"),
        ("upgrade 4,5", FRONTIER, "upgrade ballista 4,5"),
        ("boon high-watch", FRONTIER, "high_watch"),
        ("equip spear shoreup", FRONTIER, "shore_up"),
        ("cast 4,5 slot 3", FRONTIER, "slot 2"),
        ("cast spear 4,5 slot 2", FRONTIER, "slot 2"),
        ("rally 4,5", FRONTIER, "rally 4,5 10,12"),
        ("boon high_watch", RULES, "no boons"),
    ],
)
def test_a_mistake_gets_advice(read, text, rules, advice):
    with pytest.raises(InputError, match=advice):
        read(text, rules)
