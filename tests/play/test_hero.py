import numpy as np
import pytest

from game.base.lines import Tone
from game.ui.theme import colour
from tests.support.worlds import game, meadow, standing

BEHIND = (7, 7)


@pytest.fixture
def hidden(window):
    window.play(game(meadow(20, 20), None, [("keep", (8, 8))], [("hero", BEHIND)]))
    assert window.screen.viewport.pointer(window.pixel(BEHIND, 0.3)).entity == window.world.layout.heart.id
    return window


def selected(window):
    return window.screen.player.selection.ids


def test_his_shape_through_a_building_selects_him_and_the_rest_selects_the_building(hidden):
    hidden.click(hidden.pixel(BEHIND, 0.3))
    assert selected(hidden) == [hidden.world.leader_id()]
    hidden.click(hidden.pixel((9, 9), 0.5))
    assert selected(hidden) == [hidden.world.layout.heart.id]


def test_his_crown_selects_him(hidden):
    x, feet = hidden.pixel(BEHIND)
    crown = np.flatnonzero((abs(hidden.picture()[:feet, x].astype(int) - tuple(colour(Tone.GOLD))[:3]) < 4).all(axis=1))
    hidden.click((x, int(crown[crown > feet - 90].min())))
    assert selected(hidden) == [hidden.world.leader_id()]


def test_his_portrait_puts_the_tool_away_and_selects_him(hidden):
    hidden.key("1")
    hidden.press_button("Look at Hero")
    hidden.click(hidden.pixel((4, 9)), button=3)
    assert selected(hidden) == [hidden.world.leader_id()] and hidden.world.leader()["walking"]


def test_the_building_in_front_of_him_can_still_be_demolished(window):
    window.play(game(meadow(20, 20), None, [("keep", (1, 14)), ("tower", (8, 8))], [("hero", BEHIND)])).key("x")
    window.click(window.pixel(BEHIND, 0.3))
    assert not standing(window.world, "tower")
