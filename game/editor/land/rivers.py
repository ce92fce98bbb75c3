"""Water in a bed that never runs uphill."""

from itertools import pairwise

import numpy as np

from game.editor.land.sculpting import Earthwork, paint
from game.editor.land.shapes import Patch, Spot, line, spread
from game.terrain import MAX_SLOPE, corners_of

_DEPTH = 1  # steps under the land beside it


def dig_river(work: Earthwork, start: Spot, end: Spot, width: int, water: int, bed: int) -> int:
    """One straight reach, whose bed is no higher than `bed`. Returns the height of the bed at its end."""
    east, south = end[0] - start[0], end[1] - start[1]
    count = int(max(abs(east), abs(south), 1))
    stops = [(start[0] + round(east * i / count), start[1] + round(south * i / count)) for i in range(count + 1)]
    for here, there in pairwise(stops):
        # Diagonal water one tile wide could be stepped over, and is drawn as a row of ponds.
        for step in pairwise(dict.fromkeys([here, (there[0], here[1]), there] if width == 1 else [here, there])):
            bed = _dig(work, line(work.before, *step, width), water, bed)
    return _dig(work, line(work.before, end, end, width), water, bed)


def _dig(work: Earthwork, patch: Patch, water: int, bed: int) -> int:
    if not patch.tiles.any():
        return bed
    patch = patch.with_margin(2, work.before)
    wet = patch.corners
    banks = spread(wet) & ~wet
    before = work.before.heights[patch.corner_box].astype(np.int16)
    is_water = np.array([ground.water for ground in work.before.grounds])
    dry = ~corners_of(is_water[work.before.ground[patch.tile_box]])  # it joins other water at that water's level
    bed = max(min(bed, int((before - dry * _DEPTH)[wet].min())), 0)
    heights = work.heights[patch.corner_box]
    heights[wet] = np.minimum(heights[wet], bed)
    # A bank that is a little too steep is eased, so that a bridge can be reached. A higher one makes a gorge.
    heights[banks & (before == bed + MAX_SLOPE + 1) & (heights > bed + MAX_SLOPE)] = bed + MAX_SLOPE
    paint(work, patch, water)
    return bed
