"""Draws a batch's triangles in their order, the flat and the textured."""

import numpy as np

from game.base.arrays import Array
from game.base.jit import kernel, subroutine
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
    for entry in range(first, stop):
        index = batch.order[np.uint64(entry)]
        triangle = batch.triangles[index]
        prefetch(batch.triangles, batch.order[np.uint64(min(entry + 4, stop - 1))])
        left = max(triangle["left"], window[0]) & -LANES
        right = min(triangle["right"], window[2])
        top = max(triangle["top"], window[1])
        bottom = min(triangle["bottom"], window[3])
        if triangle["level"]:
            prefetch(batch.mappings, batch.order[np.uint64(min(entry + 2, stop - 1))])
            fill_textured(buffers, (left, top, right, bottom), triangle, batch.mappings[index], batch.textures, spans)
            continue
        while top < bottom:
            find_spans(triangle, top, left, right, spans, right - left > 2 * LANES)
            fill_rows(buffers, triangle, (left, top, right, min(top + LANES, bottom)), spans)
            top += LANES
