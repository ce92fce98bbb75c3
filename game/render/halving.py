"""A canvas of half the width and height, whose pixel (x, y) is the full picture's (2x, 2y)."""

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper
from game.render.byte_vectors import gap_of_bytes, mean_of_bytes
from game.render.lens import Lens
from game.render.raster import Buffers, place
from game.render.vectors import Lanes, interleaved, least, load, store, where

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


@helper
def enlarged_colours(half: Buffers, x: int, y: int) -> tuple[Lanes, Lanes]:
    """Of a vector in an even row of the full picture, and of the one below. Slanted edges are mixed along their way."""
    a, b, c, d = _square(half.colour, _place_in(half, x, y))
    falling = gap_of_bytes(a, d) & 0xFF00 <= gap_of_bytes(b, c) & 0xFF00
    middle = where(falling, mean_of_bytes(a, d), mean_of_bytes(b, c))
    upper = interleaved(a, _in_place_of(a, mean_of_bytes(a, b)))
    return upper, interleaved(_in_place_of(a, mean_of_bytes(a, c)), _in_place_of(a, middle))


@helper
def enlarge(half: Buffers, full: Buffers, x: int, y: int) -> None:
    """A vector in an even row of `full`, and the one below."""
    at = _place_in(half, x, y)
    to = place(full, x, y)
    below = to + full.depth.shape[1]
    upper, lower = enlarged_colours(half, x, y)
    store(full.colour, to, upper)
    store(full.colour, below, lower)
    a, b, c, d = _square(half.depth, at)  # the furthest counts, so that the ground hides no mark that lies on it
    store(full.depth, to, interleaved(a, least(a, b)))
    store(full.depth, below, interleaved(least(a, c), least(least(a, b), least(c, d))))
    owners = interleaved(load(half.ids, at), load(half.ids, at))
    store(full.ids, to, owners)
    store(full.ids, below, owners)


@helper
def _place_in(half: Buffers, x: int, y: int) -> int:
    """What lies past the buffers' end isn't shown."""
    return min(place(half, x >> 1, y >> 1), int(half.depth.size - 2 * half.depth.shape[1]))


@helper
def _square(values: Array, at: int) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    below = at + values.shape[1]
    return load(values, at), load(values, at + 1), load(values, below), load(values, below + 1)


@helper
def _in_place_of(own: Lanes, colour: Lanes) -> Lanes:
    """The top byte is no colour, and can't be mixed."""
    return own & ~_COLOUR | colour & _COLOUR
