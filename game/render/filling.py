"""Draws a batch's triangles in their order, the flat and the textured."""

import numpy as np

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel, subroutine
from game.render.raster import BAND, Batch, Buffers, Window, fill_rows, find_spans
from game.render.texturing import fill_textured
from game.render.vectors import LANES, prefetch


@kernel
def fill_bands(buffers: Buffers, window: Window, batch: Batch, spans: Array) -> None:
    """Draw over what is there. The batch must be sorted for this window."""
    left, top, right, bottom = window
    for band in range(len(batch.starts) - 1):
        rows = (left, top + band * BAND, right, min(top + (band + 1) * BAND, bottom))
        fill(buffers, rows, batch, batch.starts[band], batch.starts[band + 1], spans)


@subroutine
def fill(buffers: Buffers, window: Window, batch: Batch, first: int, stop: int, spans: Array) -> None:
    """Draw the triangles that the batch lists from `first` to `stop`."""
    entry = first
    while entry < stop:
        triangle = batch.triangles[batch.order[np.uint64(entry)]]
        if triangle["level"]:
            entry = _fill_textured_run(buffers, window, batch, entry, stop, spans)
            continue
        prefetch(batch.triangles, batch.order[np.uint64(min(entry + 4, stop - 1))])
        left, top, right, bottom = _box_within(triangle, window)
        while top < bottom:
            find_spans(triangle, top, left, right, spans, right - left > 2 * LANES)
            fill_rows(buffers, triangle, (left, top, right, min(top + LANES, bottom)), spans)
            top += LANES
        entry += 1


@subroutine
def _fill_textured_run(buffers: Buffers, window: Window, batch: Batch, first: int, stop: int, spans: Array) -> int:
    """Returns the entry of the next flat triangle."""
    whole = spans.view(np.int32)
    for entry in range(first, stop):
        index = batch.order[np.uint64(entry)]
        triangle = batch.triangles[index]
        if not triangle["level"]:
            return entry
        prefetch(batch.triangles, batch.order[np.uint64(min(entry + 3, stop - 1))])
        prefetch(batch.mappings, batch.order[np.uint64(min(entry + 3, stop - 1))])
        box = _box_within(triangle, window)
        fill_textured(buffers, box, triangle, batch.mappings[index], batch.textures, spans, whole)
    return stop


@helper
def _box_within(triangle: Record, window: Window) -> Window:
    """It begins on a whole vector."""
    left = max(triangle["left"], window[0]) & -LANES
    return left, max(triangle["top"], window[1]), min(triangle["right"], window[2]), min(triangle["bottom"], window[3])
