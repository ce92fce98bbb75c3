"""Makes up the land beyond a map's border: its rivers, tracks and ridges run on, and the rest turns wild."""

import numpy as np

from game.base.arrays import Array
from game.content.landscapes import Outskirts
from game.scene.land.noise import at_corners, drift, eased, mean_around
from game.scene.land.tract import distance_outside
from game.terrain import Ground, Terrain

MARGIN = 24  # tiles

_MOST_HOLES = 0.25  # of its rim; with more, a map floats by design
_WANDER = 3.5  # tiles by which a river may stray
_CLEAR_STRIP = 1.5  # tiles, so that no tree hides the border


def has_outskirts(terrain: Terrain) -> bool:
    return bool(_rim(terrain.solid).mean() >= 1 - _MOST_HOLES)


def with_outskirts(terrain: Terrain, outskirts: Outskirts) -> Terrain:
    wild = next((n for n, ground in enumerate(terrain.grounds) if ground.name == outskirts.ground), Ground.FOREST)
    usual = _usual_ground(terrain)
    ground, beyond = _carried_on(terrain.ground)
    heights, corners_beyond = _carried_on(terrain.heights)
    xs, ys = (np.arange(side) - MARGIN for side in ground.shape[::-1])
    water = np.array([kind.water for kind in terrain.grounds])
    wildness = beyond + drift(xs, ys, 5, 23) * 3.5 + drift(xs, ys, 2, 24)
    ground[~np.array([kind.solid for kind in terrain.grounds])[ground] & (beyond > 0)] = usual
    heights = heights + (mean_around(heights, 3) - heights) * eased((corners_beyond - 3) / 8)
    if water[wild]:
        offshore = beyond - np.maximum(5 + drift(xs, ys, 11, 28) * 4.5 + drift(xs, ys, 4, 29) * 2, 2)
        open_land = (beyond > _CLEAR_STRIP) & (ground == usual)
        ground[open_land & (offshore < -2) & (drift(xs, ys, 3, 25) > 0.1)] = Ground.FOREST
        ground[open_land & (offshore > drift(xs, ys, 8, 26) * 1.5 - 1.3)] = Ground.SAND
        ground[offshore > 0] = wild
        inland = eased(1.25 - at_corners(mean_around(water[ground], 2)) * 2) * (at_corners(water[ground]) == 0)
        sea = _rim(terrain.heights).min()
        heights = np.where(corners_beyond > 0, sea + (heights - sea) * inland, heights)
    else:
        clearing = drift(xs, ys, 4.5, 25) + drift(xs, ys, 1.5, 26) * 0.3 > 0.3
        through = water[ground] | (ground == Ground.SAND) & (wildness < 14) & (usual != Ground.SAND)
        ground[(wildness > 3.5) & (beyond > 0) & ~through] = usual
        ground[(wildness > 3.5) & (beyond > 0) & ~through & ~clearing] = wild
        ground[(beyond > 0) & (beyond <= _CLEAR_STRIP) & (ground == wild)] = usual
        hills = drift(np.append(xs, xs[-1] + 1), np.append(ys, ys[-1] + 1), 7, 27) * 0.5 + 0.5
        dry = eased(1 - at_corners(mean_around(water[ground], 3)) * 3) * (at_corners(water[ground]) == 0)
        heights += outskirts.rise * hills * eased((corners_beyond - 2) / 12) * dry
    colours = None if terrain.colours is None else np.pad(terrain.colours, MARGIN)
    return Terrain(ground, np.rint(heights).astype(np.uint8), terrain.grounds, colours)


def _usual_ground(terrain: Terrain) -> int:
    """The commonest on the border that is dry and can be walked, as snow in a pack that adds it."""
    open_land = _rim(terrain.ground)[_rim(terrain.walkable & ~terrain.water)]
    return int(np.bincount(open_land).argmax()) if len(open_land) else Ground.GRASS


def _carried_on(values: Array) -> tuple[Array, Array]:
    """The border's values, repeated outwards along wandering lines, and how far out each place is."""
    rows, columns = values.shape
    carried = np.pad(values, MARGIN)
    beyond = distance_outside(carried.shape, MARGIN)
    xs, ys = (np.arange(side) - MARGIN for side in carried.shape[::-1])
    y, x = np.nonzero(beyond)
    stray = eased(beyond[y, x] / 9) * _WANDER
    east = np.rint(xs[x] + drift(xs, ys, 9, 21)[y, x] * stray * (xs[x] >= 0) * (xs[x] < columns))
    south = np.rint(ys[y] + drift(xs, ys, 9, 22)[y, x] * stray * (ys[y] >= 0) * (ys[y] < rows))
    carried[y, x] = values[south.clip(0, rows - 1).astype(np.intp), east.clip(0, columns - 1).astype(np.intp)]
    return carried, beyond


def _rim(values: Array) -> Array:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
