"""Dresses ground that is too steep to walk with ledges of layered rock, the highest under a lip of turf.

Each ledge is a contour of one steep triangle, raised into a face, with a top that runs back into the slope. Its ends
depend only on the edges that they lie on, so neighbours meet.
"""

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.render.meshes import instances, joined
from game.scene.land.noise import chance, eased
from game.scene.land.tract import Tract, packed
from game.terrain import MAX_SLOPE, STEP, Terrain
from game.terrain.areas import Area, tiles_in

STRATUM = 3  # steps from one ledge to the next
LEDGE_REACH = 2  # tiles by which one may run back from its own

_FIRST = 0.55  # steps; no contour meets a corner
_LIP = 0.3  # steps
_PROBES = np.arange(1, 12 * LEDGE_REACH + 1) / 12  # tiles uphill
_MOST_STEEP_TILES = 12_000  # beyond which the ground's picture alone shows the strata
_HALVES = np.array(
    [[[(0, 1), (1, 1), (1, 0)], [(0, 1), (1, 0), (0, 0)]], [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]]]
)


def strata(tract: Tract) -> Array:
    """The colours of the rock's bands, [band, 3], which repeat upwards, two to a ledge."""
    return np.array(
        [tract.rgb(name) for name in ("cliff_dark", "cliff", "cliff", "cliff_light", "cliff_dark", "cliff_light")]
    )


def has_ledges(tract: Tract) -> bool:
    parts = tract.own_parts(tract.terrain.area, 1)
    return sum(int(np.count_nonzero(_dressed(tract, part))) for part in parts) <= _MOST_STEEP_TILES


def _dressed(tract: Tract, area: Area) -> Mask:
    tiles = tiles_in(area)
    steep = (tract.terrain.slope[tiles] > MAX_SLOPE) & tract.shown[tiles] & ~tract.terrain.water[tiles]
    return np.asarray(steep & (tract.haze[tiles] < 0.9) if tract.margin else steep)


def ledges(tract: Tract, area: Area) -> tuple[Array, Array, Array]:
    """Those of an area's tiles, with the column and the row that each facet belongs to."""
    terrain = tract.terrain
    y, x = np.nonzero(_dressed(tract, area))
    if not len(x):
        return joined([]), x, y
    x, y = x + area[0], y + area[1]
    plan = (_HALVES[terrain.main_diagonal[y, x].astype(int)] + np.stack([x, y], axis=1)[:, None, None]).reshape(
        -1, 3, 2
    )
    corners = np.stack([plan[..., 0], terrain.heights[plan[..., 1], plan[..., 0]], plan[..., 1]], axis=-1).astype(float)
    tiles = np.repeat(np.stack([x, y], axis=1), 2, axis=0)
    heights = corners[..., 1]
    low, high = heights.min(axis=1), heights.max(axis=1)
    corners = np.dstack([corners, *_lie_of(terrain, plan[..., 0], plan[..., 1])])
    levels = np.arange(_FIRST, heights.max(), STRATUM)[:, None]
    # A first sliver is left as scree.
    numbers, these = np.nonzero((high > low) & (low < levels + STRATUM - 1) & (high > levels))
    return _facets(tract, corners[these], tiles[these], levels[numbers, 0], numbers)


def _lie_of(terrain: Terrain, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """At these corners: how boldly a cliff stands out, and the rise to the east and to the south."""
    west, east = np.maximum(x - 1, 0), np.minimum(x + 1, terrain.width)
    north, south = np.maximum(y - 1, 0), np.minimum(y + 1, terrain.height)
    # It stands out fully where it runs on, and sinks into the slope where it ends.
    steep = [terrain.slope[row, column] > MAX_SLOPE for row in (north, south - 1) for column in (west, east - 1)]
    company = np.array(steep, np.float32).mean(axis=0)
    heights = terrain.heights
    return (
        eased(company * 3.2 - 0.6) * 0.8 + 0.2,
        (heights[y, east].astype(float) - heights[y, west]) / (east - west),
        (heights[south, x].astype(float) - heights[north, x]) / (south - north),
    )


def _facets(tract: Tract, corners: Floats, tiles: Array, level: Floats, number: Array) -> tuple[Array, Array, Array]:
    """Of a ledge in each triangle. A corner has its place, how boldly the cliff stands out, and the way uphill."""
    start = np.maximum(level, corners[..., 1].min(axis=1) + _FIRST)
    above = corners[..., 1] > start[:, None]
    following = np.roll(above, -1, axis=1)
    each = np.arange(len(corners))
    rising = np.argmax(~above & following, axis=1)
    falling = np.argmax(above & ~following, axis=1)
    right, right_caps, right_open = _end(tract.terrain, corners[each, rising], corners[each, (rising + 1) % 3], level)
    left, left_caps, left_open = _end(tract.terrain, corners[each, (falling + 1) % 3], corners[each, falling], level)
    bands = strata(tract)
    shade = 0.94 + chance(left[0, :, 0] * 16, left[0, :, 2] * 16, number)[:, None] * 0.12
    lower, upper = (bands[(2 * number + half) % len(bands)] * shade for half in (0, 1))
    capped = (left_caps & right_caps)[:, None]
    lip = np.where(capped, tract.rgb("turf"), upper)
    top = np.where(capped, tract.rgb("turf"), tract.rgb("cliff_light") * shade)
    raised = (left[4, :, 1] > left[0, :, 1]) | (right[4, :, 1] > right[0, :, 1])
    facets = [
        ((left[0], left[3], left[4]), lower, left_open & raised),
        ((right[0], right[4], right[3]), lower, right_open & raised),
    ]
    for row, colours in enumerate((lower, upper, lip, top)):
        facets.append(((left[row], right[row], right[row + 1]), colours, raised))
        facets.append(((left[row], right[row + 1], left[row + 1]), colours, raised))
    points, colours, wanted = map(np.array, zip(*facets, strict=True))
    facet, ledge = np.nonzero(wanted)
    first, second, third = np.moveaxis(points[facet, :, ledge] * (1, STEP, 1) - (tract.margin, 0, tract.margin), 1, 0)
    axes = np.stack([second - first, np.zeros_like(first), third - first], axis=-1)
    tints = packed(colours[facet, ledge].T) | 0xFF000000
    x, y = tiles[ledge].T
    return instances(tract.art.marks["facet"], first, axes, id=tract.owners(x, y), tint=tints), x, y


def _end(terrain: Terrain, low: Floats, high: Floats, level: Floats) -> tuple[Floats, Mask, Mask]:
    """Where a ledge crosses an edge: its outline from foot to back, and whether it is the highest and may end."""
    rise = high[:, 1] - low[:, 1]
    start = np.maximum(level, low[:, 1] + _FIRST)
    crossing = low + (high - low) * ((start - low[:, 1]) / rise)[:, None]
    foot, boldness, uphill = crossing[:, :3], crossing[:, 3:4], crossing[:, 4:]
    uphill = uphill / np.maximum(np.linalg.norm(uphill, axis=1, keepdims=True), 1e-9)
    # The slope behind it is followed to where the cliff ends.
    path = foot[:, None, ::2] + uphill[:, None] * _PROBES[:, None]
    heights = np.maximum.accumulate(terrain.surface(path[..., 0], path[..., 1]) / STEP, axis=1)
    x, y = np.moveaxis(path.clip(0, (terrain.width - 1, terrain.height - 1)).astype(np.intp), -1, 0)
    past = terrain.slope[y, x] <= MAX_SLOPE
    past[:, -1] = True
    each = np.arange(len(foot))
    top = heights[each, past.argmax(axis=1)]
    caps = top < level + STRATUM + 1
    back = np.where(caps, top, level + STRATUM)
    back = np.where(back < level + 1, start, np.maximum(back, start))
    depth = _PROBES[(heights >= back[:, None] - 1e-9).argmax(axis=1)]
    inwards = np.insert(uphill * depth[:, None], 1, 0, axis=1)
    tall = (back - start)[:, None] * (0, 1, 0)
    rough = [chance(foot[:, 0] * 16, foot[:, 2] * 16, salt)[:, None] for salt in (50, 51, 52)]

    def point(up: Floats | float, behind: Floats | float) -> Floats:
        return np.asarray(foot + tall * up + inwards * (up + (behind - up) * boldness))

    brow = point(np.where(caps[:, None], 0.97, 0.8 + rough[0] * 0.15), 0.2 + rough[1] * 0.25)
    under_lip = brow - np.minimum(tall * 0.3, _LIP) + inwards * np.where(caps[:, None], 0.03, -0.05)
    outline = [foot, point(0.35 + rough[2] * 0.15, rough[0] * 0.14), under_lip, brow, point(1, 1)]
    return np.stack(outline), caps, (rise <= MAX_SLOPE) | (start > level)
