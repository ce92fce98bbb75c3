"""The finished picture of all that stands still, which is kept from frame to frame and slid as the view pans."""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, kernel
from game.render.filling import fill
from game.render.raster import BAND, CELL, FAR, Batch, Buffers, Window, aligned, place
from game.render.shade import Shading
from game.render.shade_rows import shade_rows
from game.render.sheets import APRON
from game.render.vectors import LANES, shared_range, store

_AHEAD = 2 * CELL  # pixels painted before a pan reaches them, since a wide strip costs less than several narrow ones


class Backdrop(NamedTuple):
    colours: tuple[int, int]
    rows: tuple[float, float]  # on the plane, where each colour is pure
    floor: int = -1  # a colour for all below the second, as the sea under its horizon


class Canvas:
    """Its buffers are views into longer ones. Moving where they start slides the picture, and copies nothing."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._width, self._height = (_cells_up(side + 2 * APRON) + CELL + _AHEAD for side in size)
        self._size = self._width * self._height
        self._stores = [aligned(2 * self._size, kind) for kind in (np.uint32, np.float32, np.uint32)]
        self._start = 0
        self._begin_at(0, 0, 0)
        self.painted: Window = (0, 0, 0, 0)

    def cover(self, view: Window, keep: bool) -> list[Window]:
        """Move under a view, and return what must be redrawn: without `keep`, everything."""
        old = self.painted
        needed = _cells_down(view[0] - APRON), _cells_down(view[1] - APRON), *(_cells_up(e + APRON) for e in view[2:])
        left, right = _stretched(old[0], old[2], needed[0], needed[2])
        top, bottom = _stretched(old[1], old[3], needed[1], needed[3])
        if keep and (left, top, right, bottom) == old:
            return []
        shift = (top - old[1]) * self._width + left - old[0]
        overlaps = left < old[2] and old[0] < right and top < old[3] and old[1] < bottom
        if not (keep and overlaps) or 2 * abs(left - old[0]) > right - left or 3 * abs(top - old[1]) > bottom - top:
            self.painted = needed[0], needed[1], needed[2], needed[3]
            self._begin_at(self._size // 2, needed[0], needed[1])
            return [self.painted]
        if not 0 <= self._start + shift <= self._size:
            self._move_to(self._size if shift < 0 else 0)
        self._begin_at(self._start + shift, left, top)
        self.painted = left, top, right, bottom
        first = max(top, old[1])
        stop = min(bottom, old[3])
        strips = (
            (left, top, right, first),
            (left, stop, right, bottom),
            (left, first, old[0], stop),
            (old[2], first, right, stop),
        )
        return [strip for strip in strips if strip[0] < strip[2] and strip[1] < strip[3]]

    def copy_of(self, window: Window) -> Buffers:
        """Of the depth and ids."""
        left, top, right, bottom = window
        _, depth, ids, x, y = self.buffers
        part = np.s_[top - y : bottom - y, left - x : right - x]
        return Buffers(np.empty_like(ids[part]), depth[part].copy(), ids[part].copy(), left, top)

    def _move_to(self, start: int) -> None:
        for whole in self._stores:
            whole[start : start + self._size] = whole[self._start : self._start + self._size]
        self._start = start

    def _begin_at(self, start: int, left: int, top: int) -> None:
        colour, depth, ids = (whole[start : start + self._size].reshape(-1, self._width) for whole in self._stores)
        self._start = start
        self.buffers = Buffers(colour, depth, ids, left, top)


def _cells_down(position: int) -> int:
    return position // CELL * CELL


def _cells_up(position: int) -> int:
    return -_cells_down(-position)


def _stretched(low: int, high: int, needed_low: int, needed_high: int) -> tuple[int, int]:
    if needed_low < low:
        return needed_low - _AHEAD, needed_high
    return (needed_low, needed_high + _AHEAD) if needed_high > high else (low, high)


@kernel
def repaint(
    buffers: Buffers, window: Window, batch: Batch, backdrop: Backdrop, shading: Shading, taken: Array, spans: Array
) -> None:
    """Clear, fill and shade a window, each band while it is in the processor's cache. Threads share `taken`."""
    left, top, right, bottom = window
    for band in shared_range(taken, len(batch.starts) - 1):
        rows = (left, top + band * BAND, right, min(top + (band + 1) * BAND, bottom))
        for y in range(rows[1], rows[3]):
            sky = _sky(backdrop, y)
            for at in range(place(buffers, left, y), place(buffers, right, y), LANES):
                store(buffers.colour, at, sky)
                store(buffers.depth, at, FAR)
                store(buffers.ids, at, 0)
        fill(buffers, rows, batch, batch.starts[band], batch.starts[band + 1], spans)
        if shading.maps.ground.size:
            shade_rows(buffers, rows, shading)


@helper
def _sky(backdrop: Backdrop, y: int) -> int:
    (high, low), (first, last), floor = backdrop
    if floor >= 0 and y >= last:
        return floor
    share = min(max((y - first) / (last - first), 0.0), 1.0)
    colour = 0
    for shift in (16, 8, 0):
        colour |= int((high >> shift & 255) + ((low >> shift & 255) - (high >> shift & 255)) * share) << shift
    return colour
