"""Copies the canvas to the picture, laying over it whatever moves and whatever is only a sign.

The canvas is left as it is. The parts of a strip that triangles touch are copied to a sheet, each layer is drawn
alone and blended into that, and those parts of the picture are written again.
"""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, kernel, subroutine
from game.render.blending import EFFECTS, ComposeOptions, blend_layer
from game.render.halving import enlarged_colours
from game.render.raster import CELL, Batch, Buffers, Window, new_buffers, new_spans, place
from game.render.ripples import rippled
from game.render.shade import Shading
from game.render.sheets import (
    APRON,
    SHEET_ROWS,
    STRIP,
    copy_touched,
    draw_layer,
    enlarge_touched,
    find_touched,
    row_bits,
    rows_in,
)
from game.render.smoothing import smoothed
from game.render.vectors import LANES, Lanes, lane_numbers, load, prefetch, shared_range, store, store_only

_OPAQUE = -1 << 24  # for a window that has alpha, as on macOS


class ComposeScratch(NamedTuple):
    """One thread's working room."""

    sheet: Buffers
    layer: Buffers
    touched: Array  # [all layers or this one, column]
    spans: Array


def new_compose_scratch(width: int) -> ComposeScratch:
    sheet, layer = (new_buffers(width, SHEET_ROWS) for _ in range(2))
    return ComposeScratch(sheet, layer, np.zeros((2, width // LANES + 2), np.int64), new_spans())


@kernel
def compose(
    canvas: Buffers,
    view: Window,
    batch: Batch,
    ends: tuple[int, ...],
    shading: Shading,
    options: ComposeOptions,
    picture: Array,
    taken: Array,
    scratch: ComposeScratch,
) -> None:
    """`ends` says where each layer's triangles stop. Strips begin on an even row. Threads share `taken`."""
    left = view[0] - APRON & -2 * CELL if options.halved else canvas.left
    for strip in shared_range(taken, len(batch.starts) - 1):
        top = (view[1] & -2) + strip * STRIP
        rows = (view[0], max(top, view[1]), view[2], min(top + STRIP, view[3]))
        first = batch.starts[strip]
        stop = batch.starts[strip + 1]
        sheet = _moved(scratch.sheet, left, top - APRON)
        layer = _moved(scratch.layer, left, top - APRON)
        touched = scratch.touched[0]
        find_touched(sheet, batch, first, stop, touched)
        if options.halved:
            _enlarge_rows(canvas, rows, options, view, picture)
            enlarge_touched(canvas, sheet, touched)
        else:
            _copy_rows(canvas, rows, options, view, picture)
            copy_touched(canvas, sheet, touched, first < stop and batch.order[stop - 1] >= ends[EFFECTS])
        for style in range(len(ends)):
            end = first
            while end < stop and batch.order[end] < ends[style]:
                end += 1
            if end > first:
                draw_layer(layer, batch, first, end, scratch.touched[1], scratch.spans)
                blend_layer(sheet, layer, scratch.touched[1], style, shading, options)
            first = end
        for column in range(1, len(touched) - 1):
            for row in rows_in(touched[column] & row_bits(rows[1] - sheet.top, rows[3] - sheet.top)):
                _show(sheet, left + (column - 1) * LANES, sheet.top + row, options, view, picture)


@subroutine
def _copy_rows(canvas: Buffers, rows: Window, options: ComposeOptions, view: Window, picture: Array) -> None:
    for y in range(rows[1], rows[3]):
        for x in range(rows[0] & -LANES, rows[2], LANES):
            prefetch(canvas.colour, place(canvas, x, y + 2))
            prefetch(picture, (y + 1 - view[1]) * picture.shape[1] + x - view[0])
            _show(canvas, x, y, options, view, picture)


@subroutine
def _enlarge_rows(half: Buffers, rows: Window, options: ComposeOptions, view: Window, picture: Array) -> None:
    for y in range(rows[1] & -2, rows[3], 2):
        for x in range(rows[0] & -LANES, rows[2], LANES):
            upper, lower = enlarged_colours(half, x, y)
            if y >= rows[1]:
                _put(upper, upper, (x, y), options, view, picture)
            if y + 1 < rows[3]:
                _put(lower, lower, (x, y + 1), options, view, picture)


@helper
def _show(source: Buffers, x: int, y: int, options: ComposeOptions, view: Window, picture: Array) -> None:
    at = place(source, x, y)
    own = load(source.colour, at)
    _put(smoothed(source.colour, at) if options.smooth else own, own, (x, y), options, view, picture)


@helper
def _put(
    colours: Lanes, shaded: Lanes, pixel: tuple[int, int], options: ComposeOptions, view: Window, picture: Array
) -> None:
    x, y = pixel
    to = (y - view[1]) * picture.shape[1] + x - view[0]
    colours = rippled(colours, shaded, options.ripples) | _OPAQUE
    if view[0] <= x <= view[2] - LANES:
        store(picture, to, colours)
    else:
        store_only(picture, to, colours, (lane_numbers() + x >= view[0]) & (lane_numbers() + x < view[2]))


@helper
def _moved(buffers: Buffers, left: int, top: int) -> Buffers:
    return Buffers(buffers.colour, buffers.depth, buffers.ids, left, top)
