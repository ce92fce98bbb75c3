from pathlib import Path

import numpy as np
import pytest

from game.terrain import COLOURED, Ground
from tests.editor.selection.steps import click, drag, field, paste, places, select_region, selected
from tests.editor.steps import edit, text_of
from tests.support.worlds import block, grid_text, level_text, meadow, raid

RED = COLOURED | 0xFF0000


@pytest.fixture
def knoll(window):
    """The tiles 2,2 to 5,4 are selected: a knoll, red sand, a pond and a house. The land from x = 8 is 3 steps high."""
    heights = np.zeros((15, 15), int)
    heights[3, 3:5] = 2, 1
    heights[:, 7:] = 2, *[3] * 7
    colours = "\n".join(" ".join("ff0000" if (x, y) == (2, 2) else "-" for x in range(14)) for y in range(14))
    text = level_text(
        meadow(14, 14, sand=[(2, 2)], water=[(2, 4)]), grid_text(heights), [("house", (5, 4)), ("farm", (5, 1))]
    )
    edit(window, text.replace("[stock]", f"colours = '''\n{colours}\n'''\n[stock]"), Path("knoll.toml"))
    select_region(window, (2, 4), (5, 2))
    return window


def tiles_of(window, ground):
    return [(x, y) for y, x in np.argwhere(window.world.terrain.ground == ground).tolist()]


def test_it_holds_the_things_that_lie_wholly_in_it_and_a_click_drops_it(knoll):
    assert selected(knoll) == [(5, 4)]
    click(knoll, (3, 3))
    assert "Copy selection" not in knoll.shell.gui.shown


def test_it_is_shown_as_it_is_dragged_meets_the_land_and_leaves_plain_ground_as_one_undo(knoll):
    before = text_of(knoll)
    start, end = knoll.pixel((2, 4)), knoll.pixel((9, 10))
    knoll.down(start)
    knoll.hover(end)
    knoll.frames(2)
    underway = knoll.screen.state.underway
    assert text_of(knoll) == before and "3 steps higher" in knoll.said
    knoll.up()
    terrain = knoll.world.terrain
    assert terrain.matches(underway) and knoll.screen.state.underway is None
    assert (tiles_of(knoll, Ground.SAND), tiles_of(knoll, Ground.WATER)) == ([(9, 8)], [(9, 10)])
    assert np.argwhere(terrain.colours).tolist() == [[8, 9]] and terrain.colours[8, 9] == RED
    assert terrain.heights[9, 9:13].tolist() == [3, 5, 4, 3] and not terrain.heights[:, :7].any()
    assert places(knoll) == [(5, 1), (12, 10)]
    knoll.key("ctrl+z")
    assert text_of(knoll) == before and "Copy selection" not in knoll.shell.gui.shown


def test_escape_puts_it_back(knoll):
    before = text_of(knoll)
    knoll.down(knoll.pixel((2, 4)))
    knoll.hover(knoll.pixel((3, 9)))
    knoll.key("escape")
    knoll.up()
    assert text_of(knoll) == before and knoll.screen.state.underway is None


def test_with_shift_a_paste_keeps_its_own_heights(knoll):
    knoll.key("ctrl+c")
    knoll.key("ctrl+v")
    with knoll.holding("shift"):
        click(knoll, (10, 9))
    assert knoll.world.terrain.heights[9, 8:15].tolist() == [3, 0, 2, 1, 0, 0, 3]
    assert tiles_of(knoll, Ground.SAND) == [(2, 2), (9, 8)]


@pytest.mark.parametrize(
    ("button", "times", "sand", "peak", "house"),
    [
        ("Turn selection", 4, (4, 2), (4, 3), (2, 5)),
        ("Mirror east-west", 2, (5, 2), (5, 3), (2, 4)),
        ("Mirror north-south", 2, (2, 4), (3, 4), (5, 2)),
    ],
)
def test_ground_colours_corners_and_things_are_turned_and_mirrored_together(knoll, button, times, sand, peak, house):
    before = knoll.world.terrain
    knoll.press_button(button)
    terrain = knoll.world.terrain
    assert tiles_of(knoll, Ground.SAND) == [sand] and terrain.colours[sand[::-1]] == RED
    assert np.argwhere(terrain.heights[:, :7] == 2).tolist() == [list(peak[::-1])] and selected(knoll) == [house]
    for _ in range(times - 1):
        knoll.press_button(button)
    assert knoll.world.terrain.matches(before) and selected(knoll) == [(5, 4)]


def test_a_deleted_one_takes_the_ground_and_the_slope_around_it(window):
    slope = np.indices((15, 15))[1]
    heights = slope.copy()
    heights[6, 6] = 8
    field(window, [("road", (5, 5))], heights=grid_text(heights), sand=block(2, 2, 9, 9), rock=[(6, 5)])
    select_region(window, (4, 4), (8, 7))
    window.key("delete")
    assert tiles_of(window, Ground.SAND) == block(2, 2, 9, 9) and places(window) == []
    assert np.array_equal(window.world.terrain.heights, slope)


@pytest.fixture
def rough(window):
    random = np.random.default_rng(1)
    sand = [tile for tile in block(0, 0, 14, 14) if random.random() < 0.4]
    field(window, heights=grid_text(random.integers(0, 2, (15, 15)) + np.arange(15) // 5 + 3), sand=sand)
    select_region(window, (2, 5), (7, 6))
    return window


@pytest.mark.long
def test_until_it_is_dropped_it_gives_back_the_land_that_it_covered(rough):
    before = rough.world.terrain
    for _ in range(4):
        rough.key("r")
    assert rough.world.terrain.matches(before)
    drag(rough, (4, 5), (9, 10))
    assert not rough.world.terrain.matches(before)
    drag(rough, (9, 10), (4, 5))
    assert rough.world.terrain.matches(before)
    rough.key("ctrl+c")
    paste(rough, (9, 10))
    assert not rough.world.terrain.matches(before)
    rough.key("delete")
    assert rough.world.terrain.matches(before)


@pytest.mark.long
def test_a_paste_takes_along_only_its_own_things(knoll):
    knoll.key("ctrl+c")
    select_region(knoll, (9, 1), (10, 2))
    paste(knoll, (5, 1))
    assert len(places(knoll)) == 3 and len(selected(knoll)) == 1
    knoll.key("delete")
    assert places(knoll) == [(5, 1), (5, 4)]


def test_one_that_is_mostly_cliff_top_keeps_its_floor_on_the_same_floor(window):
    heights = np.full((15, 15), 4)
    heights[:5, :7] = 9
    field(window, heights=grid_text(heights))
    select_region(window, (1, 1), (4, 5))
    drag(window, (3, 5), (10, 11))
    assert window.world.terrain.heights[7:13, 9].tolist() == [9, 9, 9, 9, 4, 4]


def test_a_deleted_one_leaves_no_way_up_a_cliff_that_crossed_it(window):
    heights = np.zeros((15, 15), int)
    heights[:6, :6] = 6
    field(window, heights=grid_text(heights))
    select_region(window, (3, 3), (10, 10))
    window.key("delete")
    heights[4:, 4:] = 0
    assert np.array_equal(window.world.terrain.heights, heights)


def test_half_a_map_is_copied_and_mirrored_into_the_other_half(window):
    heights = np.zeros((15, 15), int)
    heights[:, :3] = 3, 2, 1
    heights[5, 5] = 1
    field(window, [("tower", (4, 8))], heights=grid_text(heights), forest=block(1, 3, 2, 2))
    window.press_button("Select region")
    drag(window, (-1, 14), (6, 0))
    for key in ("ctrl+c", "ctrl+v", "m"):
        window.key(key)
    click(window, (12, 5))
    terrain = window.world.terrain
    assert np.array_equal(terrain.ground, terrain.ground[:, ::-1]) and places(window) == [(4, 8), (9, 8)]
    assert np.array_equal(terrain.heights, np.maximum(heights, heights[:, ::-1]))


def test_pasting_it_over_its_last_copy_doubles_nothing(window):
    field(window, [("house", (3, 3))], [("guard", (4, 4))], raid((5, 3), raider=1))
    select_region(window, (3, 3), (5, 5))
    window.key("ctrl+c")
    paste(window, (9, 9))
    once = text_of(window)
    paste(window, (9, 9))
    assert text_of(window) == once and selected(window) == [(8, 8), (9, 9), (10, 8)]


def test_a_whole_map_that_is_not_square_is_not_turned(window):
    text = level_text(meadow(14, 10, sand=[(1, 1)]))
    edit(window, text, Path("long.toml")).press_button("Select region")
    window.key("ctrl+a")
    window.key("r")
    assert text_of(window) == text and "10×14 tiles, which the map has no room for" in window.said
