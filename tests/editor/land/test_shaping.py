"""The arithmetic of the land tools, over more cases than clicks could try."""

import math

import numpy as np
import pytest

from game.editor.land import sculpting, shapes
from game.editor.land.ramps import lay_ramps, plan_ramp
from game.editor.land.rivers import dig_river
from game.editor.land.sculpting import Earthwork
from game.terrain import MAX_HEIGHT, MAX_SLOPE, Ground, Terrain
from tests.editor.land.steps import joined
from tests.support.worlds import RULES

SIDE = 60


def land(heights):
    corners = np.broadcast_to(heights, (SIDE + 1, SIDE + 1)).astype(np.uint8)
    return Terrain(np.zeros((SIDE, SIDE), np.uint8), corners, RULES.grounds)


@pytest.mark.parametrize(("size", "count"), [(1, 1), (2, 4), (3, 9), (4, 12), (5, 21)])
def test_a_brush_is_as_wide_as_its_size(size, count):
    centre = shapes.brush_centre((20.3, 20.6), size)
    tiles = shapes.line(land(0), centre, centre, size).tiles
    assert (tiles.sum(), tiles.any(axis=0).sum(), tiles.any(axis=1).sum()) == (count, size, size)


@pytest.mark.parametrize("width", [1, 2, 3, 6])
@pytest.mark.parametrize("rise", [3, 4, 9, 20])
def test_a_ramp_can_be_walked_from_any_side(width, rise):
    y, x = np.ogrid[: SIDE + 1, : SIDE + 1]
    terrain = land(np.where(np.hypot(x - 30, y - 30) < 8, rise, 0))
    for degrees in range(0, 360, 13):
        east, south = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        high, low = (shapes.brush_centre((30 + east * far, 30 + south * far), width) for far in (6, 10))
        work = Earthwork(terrain)
        lay_ramps(work, [plan_ramp(terrain, high, low, width)], Ground.GRASS)
        assert joined(work.finished(), (0, 0), (30, 30)), degrees


@pytest.mark.parametrize("upwards", [True, False])
@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_cliff_across_rough_land_cant_be_crossed(size, upwards):
    terrain = land(np.random.default_rng(size).integers(10, 13, (SIDE + 1, SIDE + 1)))
    for far in range(5, 55, 7):
        work = Earthwork(terrain)
        start, end = (shapes.brush_centre(place, size) for place in ((0, 30), (SIDE, far)))
        sculpting.cut_cliff(work, shapes.line(terrain, start, end, size), 13 if upwards else 9, upwards)
        assert joined(terrain, (30, 0), (30, 59)) and not joined(work.finished(), (30, 0), (30, 59))


@pytest.mark.parametrize("width", [1, 2, 4])
def test_a_river_parts_the_land_and_never_runs_uphill(width):
    terrain = land(np.rint(14 - np.arange(SIDE + 1) / 6 + 2 * np.sin(np.arange(SIDE + 1) / 4)))
    work = Earthwork(terrain)
    start, end = (shapes.brush_centre(place, width) for place in ((0, 5), (SIDE, 50)))
    dig_river(work, start, end, width, Ground.WATER, MAX_HEIGHT)
    made = work.finished()
    beds = [int(made.heights[:-1, x][made.water[:, x]].min()) for x in range(SIDE)]
    assert beds == sorted(beds, reverse=True) and beds[0] > beds[-1]
    assert (made.heights <= terrain.heights).all() and not joined(made, (30, 0), (30, 59))


@pytest.mark.parametrize("steps", [2, 9, -9, 35])
def test_a_sloped_hill_or_hollow_can_be_walked(steps):
    terrain = land(12)
    work = Earthwork(terrain)
    sculpting.lift(work, shapes.line(terrain, (3.5, 20.5), (30.5, 30.5), 3), steps, sloped=True)
    made = work.finished()
    assert made.heights[30, 30] == min(12 + steps, MAX_HEIGHT) and made.slope.max() <= MAX_SLOPE


def test_a_stroke_copies_only_the_grid_that_it_changes():
    terrain = land(3)
    work = Earthwork(terrain)
    patch = shapes.line(terrain, (5.5, 5.5), (6.5, 5.5), 3)
    sculpting.paint(work, patch, Ground.SAND)
    assert work.finished().heights is terrain.heights and not terrain.ground.any() and patch.tiles.size == 12
