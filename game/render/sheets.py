"""A sheet holds the parts of a strip of the picture that triangles touch, while layers are blended into them.

`touched` says which, as a number for each column of vectors with a bit for each of the sheet's rows:

    touched     35 .. 34   | 33 ............ 2 |    1 .. 0
               apron below | the strip's rows  |  apron above
"""

from collections.abc import Iterator

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, subroutine, trailing_zeros
from game.render.filling import fill
from game.render.halving import enlarge
from game.render.raster import FAR, Batch, Buffers, place
from game.render.vectors import LANES, load, prefetch, store, unforeseen

STRIP_SHIFT = 5
STRIP = 1 << STRIP_SHIFT  # rows
APRON = 2  # pixels beyond what is shown: smoothing looks at the next, and a rim there at the one after
SHEET_ROWS = STRIP + 2 * APRON

_ALL_ROWS = (1 << SHEET_ROWS) - 1
_EVEN_ROWS = _ALL_ROWS // 3
ALL_BUT_THE_EDGES = _ALL_ROWS & ~(1 | 1 << SHEET_ROWS - 1)


@helper
def row_bits(first: int, stop: int) -> int:
    return (1 << stop) - (1 << first)


@helper
def rows_in(bits: int) -> Iterator[int]:
    while bits:
        yield trailing_zeros(bits)
        bits &= bits - 1


@subroutine
def find_touched(sheet: Buffers, batch: Batch, first: int, stop: int, touched: Array) -> None:
    """Each triangle's box, and a pixel more each way. The first and last columns stay empty."""
    touched[:] = 0
    height, width = sheet.depth.shape
    for entry in range(first, stop):
        triangle = batch.triangles[batch.order[np.uint64(entry)]]
        top = max(triangle["top"] - 1 - sheet.top, 0)
        bottom = min(triangle["bottom"] + 1 - sheet.top, height)
        x = min(max(triangle["left"] - 1 - sheet.left, 0), width - 1)
        last = min(max(triangle["right"] - sheet.left, 0), width - 1)
        touched[np.uint64(last // LANES + 1)] |= row_bits(top, bottom)
        touched[np.uint64(x // LANES + 1)] |= row_bits(top, bottom)
        while x + LANES < last:
            x = unforeseen(x + LANES)
            touched[np.uint64(x // LANES + 1)] |= row_bits(top, bottom)


@subroutine
def copy_touched(canvas: Buffers, sheet: Buffers, touched: Array, with_ids: bool) -> None:
    """Only ghosts and highlights look at the ids."""
    height, width = canvas.depth.shape
    for column in range(1, len(touched) - 1):
        for row in rows_in(touched[column]):
            prefetch(canvas.depth, place(canvas, canvas.left + (column - 1) * LANES, sheet.top + row))
    for column in range(1, len(touched) - 1):
        x = (column - 1) * LANES
        for row in rows_in(_around(touched, column)):
            at = min(max(sheet.top + row - canvas.top, 0), height - 1) * width + x
            store(sheet.colour, row * width + x, load(canvas.colour, at))
        for row in rows_in(touched[column]):
            at = min(max(sheet.top + row - canvas.top, 0), height - 1) * width + x
            store(sheet.depth, row * width + x, load(canvas.depth, at))
            if with_ids:
                store(sheet.ids, row * width + x, load(canvas.ids, at))


@subroutine
def enlarge_touched(half: Buffers, sheet: Buffers, touched: Array) -> None:
    for column in range(1, len(touched) - 1):
        around = _around(touched, column)
        for row in rows_in((around | around >> 1) & _EVEN_ROWS):
            enlarge(half, sheet, sheet.left + (column - 1) * LANES, sheet.top + row)


@helper
def _around(touched: Array, column: int) -> int:
    """Smoothing also reads the colours round what it writes."""
    here = touched[column]
    return int((here << 1 | here >> 1 | touched[column - 1] | touched[column + 1] | here) & _ALL_ROWS)


@subroutine
def draw_layer(layer: Buffers, batch: Batch, first: int, stop: int, touched: Array, spans: Array) -> None:
    height, width = layer.depth.shape
    find_touched(layer, batch, first, stop, touched)
    for column in range(1, len(touched) - 1):
        for row in rows_in(touched[column]):
            store(layer.depth, row * width + (column - 1) * LANES, FAR)
            store(layer.ids, row * width + (column - 1) * LANES, 0)
    fill(layer, (layer.left, layer.top, layer.left + width, layer.top + height), batch, first, stop, spans)
