"""Where two terrains differ."""

from dataclasses import replace

import numpy as np
import pytest

from game.terrain import COLOURED, Ground
from game.terrain.areas import tile_count, tiles_in
from tests.support.worlds import rough_terrain


def test_a_corner_changes_the_tiles_around_it_and_a_colour_only_its_own():
    old = rough_terrain(np.random.default_rng(0), 10, 8)
    heights, colours = old.heights.copy(), np.zeros((8, 10), np.uint32)
    heights[3, 4] += 1
    heights[8, 10] += 1
    colours[0, 7] = COLOURED
    new = replace(old, heights=heights, colours=colours)
    for changes in (new.changes_from(old), old.changes_from(new)):
        assert changes.heights.tolist() == [23, 24, 33, 34, 79]
        assert changes.tiles.tolist() == [7, 23, 24, 33, 34, 79]
    assert replace(old, colours=colours * 0).changes_from(old).areas == []


@pytest.mark.parametrize(
    ("changed", "most_areas", "most_tiles"),
    [(np.ix_([9, 290], [20, 279]), 4, 4), ((np.arange(300),) * 2, 16, 15_000), (np.s_[::3, ::3], 1, 90_000)],
)
def test_a_few_areas_hold_each_changed_tile_once_and_little_else(changed, most_areas, most_tiles):
    old = rough_terrain(np.random.default_rng(0), 300, 300)
    ground, held = old.ground.copy(), np.zeros((300, 300), int)
    ground[changed] = Ground.ROCK
    areas = replace(old, ground=ground).changes_from(old).areas
    for area in areas:
        held[tiles_in(area)] += 1
    assert (held[changed] == 1).all() and held.max() == 1
    assert len(areas) <= most_areas and sum(map(tile_count, areas)) <= most_tiles
