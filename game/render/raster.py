"""Scan conversion with a depth test, one band of rows at a time.

A pixel belongs to a triangle when its centre lies inside, or on a top or left edge. Neighbours compute a
shared edge from the same numbers in the same way, so no pixel is missed or drawn twice. Pixels are counted on the
lens's plane and not from the buffers' corner, so each gets the same value whichever window it is drawn through.
"""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel
from game.render.ids import LITTER
from game.render.textures import Textures
from game.render.vectors import (
    LANES,
    Lanes,
    floats,
    integers,
    lane_numbers,
    least,
    load,
    most,
    rounded_up,
    store,
    store_where,
    unforeseen,
    where,
)

Window = tuple[int, int, int, int]  # left, top, right and bottom, in pixels of a lens's plane

CELL = 16  # buffers begin and end on multiples of this, which holds a whole number of vectors
BAND = 16  # rows that stay in the processor's cache together
FAR = float(np.float32(-3e38))
BLOCK_WIDTH = 512  # of the part of a textured triangle that is drawn at once
MOST_LISTED = BLOCK_WIDTH + 2 * LANES  # vectors in a vector of its rows
SHARP = 1 << 24  # in a colour: the pixel is never smoothed
# In place of the sun's share in a colour's top byte: shading takes the pixel from the ground's picture.
PICTURED = 252
PICTURED_NEAR_WATER = 254


class Buffers(NamedTuple):
    """Each is [y, x]. The first pixel lies at (`left`, `top`) on the lens's plane."""

    colour: Array  # uint32 0xAARRGGBB. Before shading, AA is the share of the light that is direct sun.
    depth: Array  # float32, greater when nearer
    ids: Array  # uint32
    left: int = 0
    top: int = 0


class Batch(NamedTuple):
    """Triangles sorted into bands: those of a band are numbered in `order`, from `starts[band]`."""

    triangles: Array
    starts: Array
    order: Array
    mappings: Array  # a row for each triangle, filled in for those that are textured
    textures: Textures


def new_buffers(width: int, height: int, left: int = 0, top: int = 0) -> Buffers:
    shape = (height, -(-width // CELL) * CELL)
    colour, depth, ids = (
        aligned(height * shape[1], kind).reshape(shape) for kind in (np.uint32, np.float32, np.uint32)
    )
    depth.fill(FAR)
    return Buffers(colour, depth, ids, left, top)


def aligned(size: int, dtype: type) -> Array:
    """Starts on a cache line, so that no vector straddles two."""
    spare: Array = np.zeros(size + 16, dtype)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size]


def new_spans() -> Array:
    """Working room for `fill`."""
    return aligned((8 + 4 * MOST_LISTED) * LANES, np.float32)


@kernel
def sort_into_bands(batch: Batch, top: int, shift: int, margin: int) -> int:
    """Bands are 2 ** `shift` rows, and take in `margin` more each way. Returns the room that `order` needs."""
    triangles, starts, order = batch[:3]
    last_band = len(starts) - 2
    starts[:] = 0
    for triangle in triangles:
        first, stop = _bands(triangle, top, shift, margin, last_band)
        starts[first] += 1
        starts[stop] -= 1
    for _ in range(2):  # from changes to counts, and from counts to ends
        for band in range(1, len(starts)):
            starts[band] += starts[band - 1]
    total = int(starts[-1])
    if total <= len(order):
        for index in range(len(triangles) - 1, -1, -1):
            first, stop = _bands(triangles[index], top, shift, margin, last_band)
            while first < stop:
                starts[first] -= 1
                order[np.uint64(starts[first])] = index
                first = unforeseen(first + np.uint64(1))
    return total


@helper
def _bands(triangle: Record, top: int, shift: int, margin: int, last_band: int) -> tuple[np.uint64, np.uint64]:
    first = min(max(triangle["top"] - margin - top >> shift, 0), last_band + 1)
    return np.uint64(first), np.uint64(max(min(triangle["bottom"] - 1 + margin - top >> shift, last_band) + 1, first))


@helper
def place(buffers: Buffers, x: int, y: int) -> int:
    return int((y - buffers.top) * buffers.depth.shape[1] + x - buffers.left)


@helper
def centres(x: int) -> Lanes:
    return floats(lane_numbers() + x) + 0.5


@helper
def find_spans(triangle: Record, top: int, left: int, right: int, spans: Array, with_pixels: bool) -> None:
    """For a vector of rows: where each begins and ends, its depth under the top corner, and its pixels."""
    x0 = triangle["x0"]
    y0 = triangle["y0"]
    x1 = triangle["x1"]
    y1 = triangle["y1"]
    x2 = triangle["x2"]
    y2 = triangle["y2"]
    y = centres(top)
    one = x0 + (y - y0) * ((x2 - x0) / (y2 - y0))
    other = where(y < y1, x0 + (y - y0) * ((x1 - x0) / (y1 - y0)), x1 + (y - y1) * ((x2 - x1) / (y2 - y1)))
    store(spans, 0, least(one, other))
    store(spans, LANES, most(one, other))
    store(spans, 2 * LANES, triangle["depth"] + triangle["depth_dy"] * (y - y0))
    if with_pixels:
        store(spans, 3 * LANES, least(most(rounded_up(least(one, other) - 1), left), right))
        store(spans, 4 * LANES, least(most(rounded_up(most(one, other)), left), right))


@helper
def fill_rows(buffers: Buffers, triangle: Record, window: Window, spans: Array) -> None:
    """Of a flat triangle. One wider than two vectors needs its spans with their pixels."""
    left, top, right, bottom = window
    x0 = triangle["x0"]
    slope = triangle["depth_dx"]
    paint = integers(triangle["colour"]), integers(triangle["id"])
    if right - left <= 2 * LANES:
        # Down whole columns: for a small triangle, finding each row's ends costs more than it saves.
        while left < right:
            x = centres(left)
            at = place(buffers, left, top)
            row = 0
            while row < bottom - top:
                _write(buffers, at, x, (x - x0) * slope, paint, spans, row)
                at = unforeseen(at + buffers.depth.shape[1])
                row = unforeseen(row + 1)
            left = unforeseen(left + LANES)
        return
    for row in range(bottom - top):
        column = int(spans[np.uint64(3 * LANES + row)]) & -LANES
        stop = int(spans[np.uint64(4 * LANES + row)])
        start = place(buffers, 0, top + row)
        while column < stop:
            x = centres(column)
            _write(buffers, start + column, x, (x - x0) * slope, paint, spans, row)
            column = unforeseen(column + LANES)


@helper
def _write(
    buffers: Buffers, at: int, x: Lanes, rise: Lanes, paint: tuple[Lanes, Lanes], spans: Array, row: int
) -> None:
    depth = rise + spans[np.uint64(2 * LANES + row)]
    wins = (x >= spans[np.uint64(row)]) & (x < spans[np.uint64(LANES + row)]) & (depth > load(buffers.depth, at))
    store_where(buffers.colour, at, paint[0], wins)
    wins = wins & (paint[1] != LITTER)
    store_where(buffers.depth, at, depth, wins)
    store_where(buffers.ids, at, paint[1], wins)
