"""What the editor shows on the map besides the level."""

import numpy as np

from game.base.lines import Tone
from tests.editor.land.steps import enter
from tests.editor.selection.steps import choose, click, field, places, selected
from tests.editor.steps import text_of
from tests.support.worlds import grid_text, raid


def tags(window):
    return [tag.line.text for tag in window.screen.viewport.world_view.tags]


def test_a_banner_names_its_nights_and_says_who_comes_when_pointed_at(window):
    field(window, more="".join(raid((9, 9), night, raider=night) for night in (3, 1, 2)))
    window.hover(window.pixel((4, 4)))
    assert tags(window) == ["Nights 1, 2, 3"]
    window.hover(window.pixel((9, 9)))
    assert tags(window) == ["Night 3: 3 raiders", "Night 2: 2 raiders", "Night 1: 1 raider"]


def test_a_selected_thing_on_bad_ground_is_red(window):
    field(window, [("farm", (5, 5))], water=[(5, 5)])
    click(window, (6, 6))
    assert selected(window) == [(5, 5)]
    assert list(window.screen._preview.highlights.values()) == [Tone.BAD]


def test_a_thing_that_is_cut_off_is_named_beside_the_map(window):
    field(window, [("house", (1, 5))], heights=grid_text(np.pad(np.full((14, 15), 1), ((0, 1), (0, 0)))))
    choose(window, "Resize")
    enter(window, "West", -3)
    choose(window, "Resize the map")
    window.frames()
    assert tags(window) == ["House, off the map"]
    [tag] = window.screen.viewport.world_view.tags
    window.drag(tuple(map(int, window.view.camera.project(tag.point))), window.pixel((3, 5)))
    assert places(window) == [(3, 5)]


def test_no_ghost_covers_what_was_just_placed_and_m_is_still_symmetry(window):
    field(window)
    choose(window, "Buildings", "Farm")
    click(window, (5, 5))
    assert not window.preview.ghosts and "in the way" not in window.said
    placed = text_of(window)
    window.key("m")
    assert (window.screen.state.symmetry, text_of(window)) == ("east-west", placed)
    window.hover(window.pixel((8, 8)))
    window.hover(window.pixel((5, 5)))
    assert "in the way" in window.said
    choose(window, "Ground", "Sand")
    assert selected(window) == []
