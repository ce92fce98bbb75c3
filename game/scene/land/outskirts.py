"""Makes up the land beyond a map's border: its rivers, tracks and ridges run on, and the rest turns wild."""

import numpy as np

from game.base.arrays import Array
from game.content.landscapes import Outskirts
from game.scene.land.noise import at_corners, drift, eased, mean_around
from game.scene.land.tract import distance_outside, outer_parts
from game.terrain import Ground, Terrain
from game.terrain.areas import Area, clipped, corners_in, grown, moved, tiles_in

MARGIN = 24  # tiles

_MOST_HOLES = 0.25  # of its rim; with more, a map floats by design
_WANDER = 3.5  # tiles by which a river may stray
_CLEAR_STRIP = 1.5  # tiles, so that no tree hides the border
_SMOOTHING = 5  # tiles within which ground and heights affect each other


def has_outskirts(terrain: Terrain) -> bool:
    return bool(_rim(terrain.solid).mean() >= 1 - _MOST_HOLES)


def with_outskirts(terrain: Terrain, outskirts: Outskirts) -> Terrain:
    wide = _widened(terrain, np.pad(terrain.ground, MARGIN), np.pad(terrain.heights, MARGIN))
    _make_up(wide, wide.area, terrain, outskirts)
    return wide


def with_outskirts_again(
    terrain: Terrain, outskirts: Outskirts, old: Terrain, old_wide: Terrain
) -> tuple[Terrain, list[Area]]:
    """As `with_outskirts`, given its answer for an `old` terrain of that size. Also the areas in which they differ."""
    changed = terrain.changes_from(old).areas
    wide = _widened(terrain, old_wide.ground.copy(), old_wide.heights.copy())
    for area in changed:
        wide.ground[tiles_in(moved(area, MARGIN, MARGIN))] = terrain.ground[tiles_in(area)]
        wide.heights[corners_in(moved(area, MARGIN, MARGIN))] = terrain.heights[corners_in(area)]
    affected = [_beyond(area, terrain) for area in changed if clipped(area, grown(terrain.area, -_SMOOTHING)) != area]
    if not affected:
        return wide, [moved(area, MARGIN, MARGIN) for area in changed]
    if _usual_ground(terrain) != _usual_ground(old) or (_is_island(terrain, outskirts) and _sea(terrain) != _sea(old)):
        affected = [wide.area]
    for area in affected:
        _make_up(wide, area, terrain, outskirts)
    return wide, wide.changes_from(old_wide).areas


def _widened(terrain: Terrain, ground: Array, heights: Array) -> Terrain:
    colours = None if terrain.colours is None else np.pad(terrain.colours, MARGIN)
    return Terrain(ground, heights, terrain.grounds, colours)


def _beyond(area: Area, terrain: Terrain) -> Area:
    """All of the wide terrain that a change near the border may affect."""
    left, top, right, bottom = grown(area, round(_WANDER) + _SMOOTHING + 1)
    left, top = (edge if edge > 0 else -MARGIN for edge in (left, top))
    right += MARGIN * (right >= terrain.width)
    bottom += MARGIN * (bottom >= terrain.height)
    return moved((left, top, right, bottom), MARGIN, MARGIN)


def _make_up(wide: Terrain, area: Area, terrain: Terrain, outskirts: Outskirts) -> None:
    """Fills in the part of an area that lies beyond the border."""
    for part in outer_parts(area, wide.area, MARGIN):
        around = clipped(grown(part, _SMOOTHING), wide.area)
        ground, heights = _made_up(terrain, outskirts, moved(around, -MARGIN, -MARGIN))
        inner = moved(part, -around[0], -around[1])
        wide.ground[tiles_in(part)] = ground[tiles_in(inner)]
        wide.heights[corners_in(part)] = heights[corners_in(inner)]


def _made_up(terrain: Terrain, outskirts: Outskirts, area: Area) -> tuple[Array, Array]:
    """The ground and the heights of an area that is counted from the map's corner."""
    wild = _wild_ground(terrain, outskirts)
    usual = _usual_ground(terrain)
    corner_xs, corner_ys = np.arange(area[0], area[2] + 1), np.arange(area[1], area[3] + 1)
    xs, ys = corner_xs[:-1], corner_ys[:-1]
    ground, beyond = _carried_on(terrain.ground, xs, ys)
    heights, corners_beyond = _carried_on(terrain.heights, corner_xs, corner_ys)
    water = np.array([kind.water for kind in terrain.grounds])
    ground[~np.array([kind.solid for kind in terrain.grounds])[ground] & (beyond > 0)] = usual
    heights = heights + (mean_around(heights, 3) - heights) * eased((corners_beyond - 3) / 8)
    if water[wild]:
        offshore = beyond - np.maximum(5 + drift(xs, ys, 11, 28) * 4.5 + drift(xs, ys, 4, 29) * 2, 2)
        open_land = (beyond > _CLEAR_STRIP) & (ground == usual)
        ground[open_land & (offshore < -2) & (drift(xs, ys, 3, 25) > 0.1)] = Ground.FOREST
        ground[open_land & (offshore > drift(xs, ys, 8, 26) * 1.5 - 1.3)] = Ground.SAND
        ground[offshore > 0] = wild
        inland = eased(1.25 - at_corners(mean_around(water[ground], 2)) * 2) * (at_corners(water[ground]) == 0)
        sea = _sea(terrain)
        heights = np.where(corners_beyond > 0, sea + (heights - sea) * inland, heights)
    else:
        wildness = beyond + drift(xs, ys, 5, 23) * 3.5 + drift(xs, ys, 2, 24)
        clearing = drift(xs, ys, 4.5, 25) + drift(xs, ys, 1.5, 26) * 0.3 > 0.3
        through = water[ground] | (ground == Ground.SAND) & (wildness < 14) & (usual != Ground.SAND)
        ground[(wildness > 3.5) & (beyond > 0) & ~through] = usual
        ground[(wildness > 3.5) & (beyond > 0) & ~through & ~clearing] = wild
        ground[(beyond > 0) & (beyond <= _CLEAR_STRIP) & (ground == wild)] = usual
        hills = drift(corner_xs, corner_ys, 7, 27) * 0.5 + 0.5
        dry = eased(1 - at_corners(mean_around(water[ground], 3)) * 3) * (at_corners(water[ground]) == 0)
        heights += outskirts.rise * hills * eased((corners_beyond - 2) / 12) * dry
    return ground, np.rint(heights).astype(np.uint8)


def _wild_ground(terrain: Terrain, outskirts: Outskirts) -> int:
    return next((n for n, ground in enumerate(terrain.grounds) if ground.name == outskirts.ground), Ground.FOREST)


def _is_island(terrain: Terrain, outskirts: Outskirts) -> bool:
    return terrain.grounds[_wild_ground(terrain, outskirts)].water


def _sea(terrain: Terrain) -> int:
    return int(_rim(terrain.heights).min())


def _usual_ground(terrain: Terrain) -> int:
    """The commonest on the border that is dry and can be walked, as snow in a pack that adds it."""
    open_land = _rim(terrain.ground)[_rim(terrain.walkable) & ~_rim(terrain.water)]
    return int(np.bincount(open_land).argmax()) if len(open_land) else Ground.GRASS


def _carried_on(values: Array, xs: Array, ys: Array) -> tuple[Array, Array]:
    """The border's values, repeated outwards along wandering lines, and how far out each place is."""
    rows, columns = values.shape
    beyond = distance_outside(xs, ys, columns, rows)
    stray = eased(beyond / 9) * _WANDER
    east = np.rint(xs + drift(xs, ys, 9, 21) * stray * ((xs >= 0) & (xs < columns)))
    south = np.rint(ys[:, None] + drift(xs, ys, 9, 22) * stray * ((ys >= 0) & (ys < rows))[:, None])
    return values[south.clip(0, rows - 1).astype(np.intp), east.clip(0, columns - 1).astype(np.intp)], beyond


def _rim(values: Array) -> Array:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
