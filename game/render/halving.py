"""A canvas of half the width and height, whose pixel (x, y) is the full picture's (2x, 2y)."""

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, subroutine
from game.render.byte_vectors import gap_of_bytes, mean_of_bytes
from game.render.lens import Lens
from game.render.raster import Buffers, place
from game.render.vectors import LANES, Lanes, interleaved, least, load, store, where

_TO_HALF = np.array([(0.5, 0, 0, 0.25, 0), (0, 0.5, 0, 0.25, 0), *np.eye(5)[2:]])
_FROM_HALF = np.linalg.inv(_TO_HALF[:4, :4])
_COLOUR = 0xFFFFFF


def halved(lens: Lens) -> Lens:
    left, top, right, bottom = lens.window
    return lens._replace(
        matrix=_TO_HALF @ lens.matrix,
        inverse=lens.inverse @ _FROM_HALF,
        window=(left // 2, top // 2, right // 2 + 1, bottom // 2 + 1),
        pixels_per_unit=lens.pixels_per_unit / 2,
    )


@subroutine
def enlarge(half: Buffers, full: Buffers, touched: Array) -> None:
    """Fill all the colours of `full`, and its depth and ids in the columns of vectors that are `touched`, from 1.

    Its corner lies at even numbers.
    """
    height, width = full.depth.shape
    down = half.depth.shape[1]
    for row in range(0, height, 2):
        start = min(place(half, full.left >> 1, full.top + row >> 1), half.depth.size - 2 * down)
        for x in range(0, width, LANES):
            at = start + (x >> 1)
            to = row * width + x
            a, b, c, d = _square(half.colour, at)
            diagonal = gap_of_bytes(a, d) & 0xFF00 <= gap_of_bytes(b, c) & 0xFF00
            middle = where(diagonal, mean_of_bytes(a, d), mean_of_bytes(b, c))
            store(full.colour, to, interleaved(a, _in_place_of(a, mean_of_bytes(a, b))))
            store(full.colour, to + width, interleaved(_in_place_of(a, mean_of_bytes(a, c)), _in_place_of(a, middle)))
            if touched[x // LANES + 1]:
                # The furthest, so that the ground hides no mark that lies on it.
                a, b, c, d = _square(half.depth, at)
                store(full.depth, to, interleaved(a, least(a, b)))
                store(full.depth, to + width, interleaved(least(a, c), least(least(a, b), least(c, d))))
                owners = interleaved(load(half.ids, at), load(half.ids, at))
                store(full.ids, to, owners)
                store(full.ids, to + width, owners)


@helper
def _square(values: Array, at: int) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    below = at + values.shape[1]
    return load(values, at), load(values, at + 1), load(values, below), load(values, below + 1)


@helper
def _in_place_of(own: Lanes, colour: Lanes) -> Lanes:
    """The top byte is no colour, and can't be mixed."""
    return own & ~_COLOUR | colour & _COLOUR
