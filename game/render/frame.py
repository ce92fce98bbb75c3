"""A finished picture, and what lies under each of its pixels."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.base.arrays import Array, Floats
from game.geometry import Camera
from game.geometry.ray import Point
from game.render.filling import fill_bands
from game.render.lens import Lens
from game.render.meshes import OUTLINE_SHIFT
from game.render.raster import BAND, CELL, Batch, Buffers, Window, new_spans, sort_into_bands


@dataclass(frozen=True, eq=False)
class Frame:
    """It holds the renderer's own arrays, so it is good only until the next is drawn.

    Depth and ids are put together when they are asked for, from what stands and the triangles of what moves.
    """

    camera: Camera
    colour: Array
    _lens: Lens
    _standing: Callable[[Window], Buffers]  # new ones, for a window that is whole cells wide
    _moving: Batch

    def rgb(self) -> Array:
        return np.stack([(self.colour >> shift).astype(np.uint8) for shift in (16, 8, 0)], axis=-1)

    @cached_property
    def _whole(self) -> tuple[Array, Array]:
        return self._under((0, 0, *self.camera.viewport))

    @property
    def depth(self) -> Array:
        return self._whole[0]

    @property
    def ids(self) -> Array:
        return self._whole[1]

    def at(self, i: int, j: int) -> tuple[int, Point]:
        """The id and the world point drawn at a pixel."""
        depth, ids = self._under((i, j, i + 1, j + 1))
        left, top = self._lens.window[:2]
        x, height, y, w = (self._lens.inverse @ (left + i + 0.5, top + j + 0.5, float(depth[0, 0]), 1.0)).tolist()
        return int(ids[0, 0]), (x / w, height / w, y / w) if w else (math.nan,) * 3

    def points(self) -> Floats:
        """The world point at every pixel, [y, x, 3]."""
        depth = self.depth
        y, x = np.indices(depth.shape) + 0.5
        x += self._lens.window[0]
        y += self._lens.window[1]
        points = np.stack([x, y, depth, np.ones_like(x)], axis=-1) @ self._lens.inverse.T
        return np.asarray(points[..., :3] / points[..., 3:])

    def _under(self, area: Window) -> tuple[Array, Array]:
        left, top, right, bottom = (edge + self._lens.window[i % 2] for i, edge in enumerate(area))
        window = (left // CELL * CELL, top, -(-right // CELL) * CELL, bottom)
        buffers = self._standing(window)
        starts = np.empty(-(-(bottom - top) // BAND) + 1, np.int64)
        batch = self._moving._replace(starts=starts, order=np.empty(len(self._moving.triangles), np.uint32))
        while (needed := sort_into_bands(batch, top, BAND.bit_length() - 1, 0)) > len(batch.order):
            batch = batch._replace(order=np.empty(needed, np.uint32))
        fill_bands(buffers, window, batch, new_spans())
        columns = slice(left - window[0], right - window[0])
        return buffers.depth[:, columns], buffers.ids[:, columns] & (1 << OUTLINE_SHIFT) - 1
