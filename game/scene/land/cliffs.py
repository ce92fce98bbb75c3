"""Dresses ground that is too steep to walk with ledges of layered rock, the highest under a lip of turf.

Each ledge is a contour of one steep triangle, raised into a face, with a top that runs back into the slope. Its ends
depend only on the edges that they lie on, so neighbours meet.
"""

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.render.meshes import instances, joined
from game.scene.land.noise import chance
from game.scene.land.tract import Tract, packed
from game.terrain import MAX_SLOPE, SIDES, STEP

STRATUM = 3  # steps from one ledge to the next
_FIRST = 0.55  # steps; no contour meets a corner
_LIP = 0.3  # steps
_MOST_STEEP_TILES = 12_000  # beyond which the ground's picture alone shows the strata
_HALVES = np.array(
    [[[(0, 1), (1, 1), (1, 0)], [(0, 1), (1, 0), (0, 0)]], [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]]]
)


def strata(tract: Tract) -> Array:
    """The colours of the rock's bands, [band, 3], which repeat upwards, two to a ledge."""
    return np.array(
        [tract.rgb(name) for name in ("cliff_dark", "cliff", "cliff", "cliff_light", "cliff_dark", "cliff_light")]
    )


def ledges(tract: Tract) -> Array:
    terrain = tract.terrain
    y, x = np.nonzero((terrain.slope > MAX_SLOPE) & tract.shown & ~terrain.water & (tract.haze < 0.35))
    if not 0 < len(x) <= _MOST_STEEP_TILES:
        return joined([])
    plan = (_HALVES[terrain.main_diagonal[y, x].astype(int)] + np.stack([x, y], axis=1)[:, None, None]).reshape(
        -1, 3, 2
    )
    corners = np.stack([plan[..., 0], terrain.heights[plan[..., 1], plan[..., 0]], plan[..., 1]], axis=-1).astype(float)
    tiles = np.repeat(np.stack([x, y], axis=1), 2, axis=0)
    heights = corners[..., 1]
    low, high = heights.min(axis=1), heights.max(axis=1)
    steep = high - low > MAX_SLOPE
    groups = []
    for number, level in enumerate(np.arange(_FIRST, heights.max(), STRATUM)):
        # A last sliver belongs to the ledge below, and a first is left as scree.
        these = steep & (low < level + STRATUM - 1) & (high > level + 1)
        groups += _ledge(tract, corners[these], tiles[these], level, number)
    return joined(groups)


def _ledge(tract: Tract, corners: Floats, tiles: Array, level: float, number: int) -> list[Array]:
    start = np.maximum(level, corners[..., 1].min(axis=1) + _FIRST)
    above = corners[..., 1] > start[:, None]
    following = np.roll(above, -1, axis=1)
    each = np.arange(len(corners))
    rising = np.argmax(~above & following, axis=1)
    falling = np.argmax(above & ~following, axis=1)
    right, right_caps, right_open = _end(
        tract.terrain.heights, corners[each, rising], corners[each, (rising + 1) % 3], start, level
    )
    left, left_caps, left_open = _end(
        tract.terrain.heights, corners[each, (falling + 1) % 3], corners[each, falling], start, level
    )
    x, y = tiles.T
    bands = strata(tract)
    shade = 0.94 + chance(left[0, :, 0] * 16, left[0, :, 2] * 16, number)[:, None] * 0.12
    lower, upper = (bands[(2 * number + half) % len(bands)] * shade for half in (0, 1))
    capped = (left_caps & right_caps)[:, None]
    lip = np.where(capped, tract.rgb("turf"), upper)
    top = np.where(capped, tract.rgb("turf"), tract.rgb("cliff_light") * shade)
    everywhere = np.ones(len(x), bool)
    facets = [((left[0], left[3], left[4]), lower, left_open), ((right[0], right[4], right[3]), lower, right_open)]
    for row, colours in enumerate((lower, upper, lip, top)):
        facets.append(((left[row], right[row], right[row + 1]), colours, everywhere))
        facets.append(((left[row], right[row + 1], left[row + 1]), colours, everywhere))
    haze = tract.haze[y, x][:, None]
    made = []
    for points, colours, wanted in facets:
        first, second, third = (point * (1, STEP, 1) - (tract.margin, 0, tract.margin) for point in points)
        axes = np.stack([second - first, np.zeros_like(first), third - first], axis=-1)
        tints = packed((colours + (tract.rgb("distance") - colours) * haze).T) | 0xFF000000
        made.append(instances(tract.art.marks["facet"], first, axes, id=tract.owners(x, y), tint=tints)[wanted])
    return made


def _end(heights: Array, low: Floats, high: Floats, start: Floats, level: float) -> tuple[Floats, Mask, Mask]:
    """Where a ledge crosses an edge: its outline from foot to back, and whether it is the highest and may end."""
    rise = high[:, 1] - low[:, 1]

    def along(height: Floats) -> Floats:
        return np.asarray(low + (high - low) * ((height - low[:, 1]) / rise)[:, None])

    back = np.where(high[:, 1] < level + STRATUM + 1, high[:, 1], level + STRATUM)
    foot = along(start)
    inwards = (along(back) - foot) * (1, 0, 1)
    tall = (back - start)[:, None] * (0, 1, 0)
    rough = [chance(foot[:, 0] * 16, foot[:, 2] * 16, salt)[:, None] for salt in (50, 51, 52)]
    x, y = high[:, ::2].astype(np.intp).T
    rows, columns = heights.shape
    around = np.max([heights[(y + dy).clip(0, rows - 1), (x + dx).clip(0, columns - 1)] for dx, dy in SIDES], axis=0)
    caps = (back == high[:, 1]) & (around <= back + MAX_SLOPE)
    brow = foot + tall * np.where(caps[:, None], 0.97, 0.7 + rough[0] * 0.25) + inwards * (0.15 + rough[1] * 0.35)
    waist = foot + tall * (0.3 + rough[2] * 0.2) + inwards * (rough[0] * 0.22 - 0.04)
    under_lip = brow - np.minimum(tall * 0.3, _LIP) + inwards * 0.06
    return np.stack([foot, waist, under_lip, brow, along(back)]), caps, (rise <= MAX_SLOPE) | (start > level)
