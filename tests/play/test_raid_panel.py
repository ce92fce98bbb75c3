"""Calling a raid with the mouse."""

import pytest

from game.content import load_level
from game.content.packs.finding import pack_or_its_base
from game.sim.systems.raids import raids_on
from tests.support.scenarios import a, scenario
from tests.support.worlds import meadow

ENTRY = (9, 4)


@pytest.fixture
def calling(window):
    window.play(scenario(meadow(20, 8, water=[(8, 2)])), look_at=(8, 4))
    window.press_button("Call a raid")
    return window


def called(window):
    return [(raid.start, raid.units) for raid in raids_on(window.world.setting, window.world.day)]


def test_a_raid_is_made_up_previewed_called_and_undone(calling):
    for name in ("Number of raiders +", "Number of brutes +", "Double"):
        calling.press_button(name)
    calling.hover(calling.pixel(ENTRY))
    assert "call 14 enemies" in calling.said
    assert calling.preview.routes and not called(calling)
    calling.click(calling.pixel(ENTRY))
    assert called(calling) == [(ENTRY, {"raider": 12, "brute": 2})]
    calling.key("ctrl+z")
    assert not called(calling)


def test_a_number_that_is_still_being_typed_counts_in_the_click(calling):
    calling.press_button("Number of raiders")
    calling.type("40")
    calling.click(calling.pixel(ENTRY))
    assert called(calling) == [(ENTRY, {"raider": 40})]


def test_a_night_of_a_level_of_the_pack_is_taken(calling):
    levels = map(load_level, pack_or_its_base(calling.world.rules.origin).levels)
    level = next(level for level in levels if level.raids)
    night = min(raid.night for raid in level.raids)
    calling.press_button("Night to copy")
    calling.press_button(f"Option: {level.name}, night {night}")
    calling.click(calling.pixel(ENTRY))
    ((_, units),) = called(calling)
    assert sum(units.values()) == sum(sum(raid.units.values()) for raid in level.raids if raid.night == night)


def test_a_bad_place_and_an_empty_raid_are_refused_in_words(calling):
    calling.click(calling.pixel((8, 2)))
    assert "Water is in the way." in calling.said
    calling.press_button("Clear")
    calling.click(calling.pixel(ENTRY))
    assert "nobody in it" in calling.said and not called(calling)


def test_the_panel_closes_and_keeps_its_line_up(calling):
    calling.press_button("Halve")
    calling.key("escape")
    assert "Halve" not in calling.shell.gui.shown and calling.menu is None
    calling.press_button("Call a raid")
    calling.click(calling.pixel(ENTRY))
    assert called(calling) == [(ENTRY, {"raider": 3})]


def test_a_level_with_a_goal_has_no_button(window):
    window.play(scenario(goals=[a("survive", nights=1)]))
    assert "Call a raid" not in window.shell.gui.shown
