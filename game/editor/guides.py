"""Lines over the map that guide the designer: what a symmetry mirrors about, and where the border is or would be."""

from functools import lru_cache

import numpy as np

from game.base.arrays import Array
from game.base.lines import Tone
from game.editor.land.shapes import Spot
from game.editor.symmetry import SYMMETRIES
from game.render.meshes import joined
from game.scene.art import Art
from game.scene.marks import edged_rings, ribbon
from game.terrain import Tile

_REACH = 96  # tiles from the middle of the view
_SNAP = 16


@lru_cache(maxsize=16)
def guide_line(art: Art, start: Spot, end: Spot, tone: Tone, width: float) -> Array:
    """Along a row or a column."""
    points = np.linspace(start, end, int(max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)) + 1)
    steps = points[:-1], points[1:]
    return joined([ribbon(art, *steps, Tone.SHADOW, 110, width * 1.7, 2), ribbon(art, *steps, tone, 255, width, 3)])


def border_guides(art: Art, size: Tile, middle: Tile) -> list[Array]:
    """Near the view. The scenery beyond it looks like the map."""
    left, top = (max(part // _SNAP * _SNAP - _REACH, 0) for part in middle)
    right, bottom = (min(part // _SNAP * _SNAP + _REACH, side) for part, side in zip(middle, size, strict=True))
    lines = [((x, top), (x, bottom)) for x in (left, right) if x in (0, size[0])]
    lines += [((left, y), (right, y)) for y in (top, bottom) if y in (0, size[1])]
    return [guide_line(art, *ends, Tone.PLAIN, 0.1) for ends in lines]


def symmetry_guides(art: Art, symmetry: str, size: Tile) -> list[Array]:
    """A line for each mirror, and a ring round the middle for a turn."""
    x, y = size[0] / 2, size[1] / 2
    axes = {(True, False): ((x, 0), (x, size[1])), (False, True): ((0, y), (size[0], y))}
    return [
        guide_line(art, *axes[flip], Tone.GOLD, 0.13) if flip in axes else edged_rings(art, [(x, y)], Tone.GOLD, 1.6)
        for flip in SYMMETRIES[symmetry]
    ]
