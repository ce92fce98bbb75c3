"""Smooth edges, from a finished picture alone."""

from game.base.arrays import Array
from game.base.jit import helper
from game.render.byte_vectors import gap_of_bytes, mean_of_bytes
from game.render.raster import SHARP
from game.render.vectors import (
    Lanes,
    load,
    where,
)


@helper
def smoothed(colour: Array, at: int) -> Lanes:
    """Each pixel blended with its two neighbours along any edge that runs through it."""
    left = load(colour, at - 1)
    right = load(colour, at + 1)
    up = load(colour, at - colour.shape[1])
    down = load(colour, at + colour.shape[1])
    level = gap_of_bytes(left, right) & 0xFF00 <= gap_of_bytes(up, down) & 0xFF00
    own = load(colour, at)
    beside = where(level, mean_of_bytes(left, right), mean_of_bytes(up, down))
    return where(own & SHARP != 0, own, mean_of_bytes(own, beside))
