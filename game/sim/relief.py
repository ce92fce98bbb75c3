"""The land as shots and climbers meet it: small integers for each tile."""

from functools import lru_cache

import numpy as np

from game.base.arrays import Array
from game.terrain import Terrain

Tiles = tuple[slice, slice] | tuple[Array, Array]  # an index into a grid: its rows and columns

QUARTERS = 4  # in a step; a tile's height is the sum of its corners
# The layers of a relief: a tile's height, its walkway's above that, and the height up to which it stops shots.
GROUND, DECK, TOP = range(3)


@lru_cache(maxsize=2)
def bare_relief(terrain: Terrain) -> Array:
    """int16 [layer, y, x], without buildings."""
    return relief_at(terrain, np.s_[:, :])


def relief_at(terrain: Terrain, tiles: Tiles) -> Array:
    """As `bare_relief`, for some tiles."""
    h = terrain.heights
    ground = h[:-1, :-1][tiles].astype(np.int16) + h[:-1, 1:][tiles] + h[1:, :-1][tiles] + h[1:, 1:][tiles]
    covers = np.array([QUARTERS * kind.cover for kind in terrain.grounds], np.int16)
    return np.stack([ground, np.zeros_like(ground), ground + covers[terrain.ground[tiles]]], dtype=np.int16)


@lru_cache(maxsize=2)
def rises(terrain: Terrain) -> Array:
    """int8 [axis, y, x]: half steps across each tile, eastwards and southwards."""
    h = terrain.heights.astype(np.int8)
    east = np.diff(h, axis=1)
    south = np.diff(h, axis=0)
    return np.stack([east[:-1] + east[1:], south[:, :-1] + south[:, 1:]])
