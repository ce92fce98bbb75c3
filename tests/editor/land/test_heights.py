import numpy as np
import pytest

from game.content.footprints import ground_faults
from tests.editor.land.steps import choose, enter, joined, plain, stroke
from tests.editor.steps import edit, text_of
from tests.support.levels import DELL
from tests.support.worlds import block

TERRACE = np.where(np.arange(15) < 8, 8, 0)  # with its cliff on the tiles where x is 7


@pytest.mark.long
def test_raise_lower_flatten_smooth_and_set(window):
    def use(*tiles):
        return stroke(window, *tiles).heights[4, 6:11].tolist()

    choose(edit(window, DELL), "Height", "Raise", "Sheer")
    enter(window, "Size", 1)
    enter(window, "Steps", 5)
    assert use((7, 4)) == [0, 5, 5, 0, 0]
    choose(window, "Lower")
    assert use((7, 4)) == [0, 4, 4, 0, 0]
    choose(window, "Flatten")
    window.drag(window.pixel((7, 4)), window.pixel((8, 4), above=0.5))
    assert window.world.terrain.heights[4, 6:11].tolist() == [0, 4, 4, 4, 0]
    choose(window, "Smooth")
    assert use((7, 4)) == [0, 2, 3, 4, 0]
    choose(window, "Set height")
    enter(window, "Set to", 99)
    assert use((9, 4)) == [0, 2, 3, 35, 35]
    assert set(DELL.splitlines()) <= set(text_of(window).splitlines())


def test_the_brush_stays_put_while_the_land_rises_under_the_mouse(window):
    choose(plain(window, 0), "Height", "Raise", "Sheer")
    enter(window, "Steps", 20)
    x, y = window.pixel((6, 6))
    window.drag((x, y), *[(x + step % 2, y) for step in range(6)])
    assert np.count_nonzero(window.world.terrain.heights) == 16


@pytest.mark.long
def test_a_ridge_is_one_drag_and_so_is_a_canyon(window):
    choose(plain(window, water=block(0, 10, 14, 1)), "Height", "Cliff")
    before = text_of(window)
    window.hover(window.pixel((6, 0)))
    assert "Height 5 to 9" in window.said
    ridge = stroke(window, (6, 0), (6, 13))
    assert (ridge.heights[:, 5:9] == 9).all() and not joined(ridge, (1, 6), (6, 6))
    assert np.flatnonzero(~ridge.water[10]).tolist() == [4, 5, 6, 7, 8]
    window.key("ctrl+z")
    assert text_of(window) == before
    choose(window, "Down")
    canyon = stroke(window, (6, 0), (6, 13))
    assert (canyon.heights[:, 5:9] == 1).all() and not joined(canyon, (1, 6), (6, 6))


def test_a_short_ramp_is_lengthened_and_cleared_of_trees(window):
    choose(plain(window, TERRACE, forest=block(9, 0, 1, 14)), "Height", "Ramp")
    window.down(window.pixel((8, 6)))
    window.hover(window.pixel((6, 6)))
    assert "Ramp from 0 to 8" in window.said and "2 tiles added" in window.said
    window.up()
    terrain = window.world.terrain
    assert joined(terrain, (0, 6), (12, 6)) and terrain.walkable[:, 7].sum() == 3
    assert terrain.ground_at((7, 6)).name == "sand"


def test_a_ramp_without_room_is_refused(window):
    choose(plain(window, np.where(np.arange(15) < 13, 8, 0)), "Height", "Ramp")
    before = text_of(window)
    stroke(window, (13, 3), (11, 3))
    assert "too steep" in window.said and text_of(window) == before


@pytest.mark.long
def test_a_river_lies_in_a_bed_that_can_be_bridged_or_forded(window):
    choose(plain(window), "Height", "River")
    river = stroke(window, (6, 0), (6, 13))
    assert river.water.sum() == 3 * 14 and river.heights[6, 3:11].tolist() == [5, 5, 4, 4, 4, 4, 5, 5]
    assert not ground_faults(river, window.world.rules.buildings["bridge"], (5, 6), 0)
    assert np.array_equal(stroke(window, (6, 0), (6, 13)).heights, river.heights)
    choose(window, "Ground", "Sand")
    assert not joined(river, (1, 6), (12, 6)) and joined(stroke(window, (4, 6), (8, 6)), (1, 6), (12, 6))
