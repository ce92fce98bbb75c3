"""The colour, depth and id buffers that triangles are drawn into."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.arrays import Array
from game.geometry import Camera
from game.geometry.ray import Point
from game.render.lens import camera_lens
from game.render.raster import FAR, LANES


class Buffers(NamedTuple):
    """Each is [y, x], with rows padded to a whole number of the rasteriser's blocks."""

    colour: Array  # uint32 0xAARRGGBB. Before shading, AA is the share of the light that is direct sun.
    depth: Array  # float32, greater when nearer
    ids: Array  # uint32


def new_buffers(width: int, height: int) -> Buffers:
    shape = (height, -(-width // LANES) * LANES)
    buffers = Buffers(_aligned(shape, np.uint32), _aligned(shape, np.float32), _aligned(shape, np.uint32))
    buffers.depth.fill(FAR)
    return buffers


def _aligned(shape: tuple[int, int], dtype: type) -> Array:
    """Starts on a cache line, so that no block straddles two."""
    size = shape[0] * shape[1]
    spare: Array = np.zeros(size + 16, dtype)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size].reshape(shape)


@dataclass(frozen=True, eq=False)
class Frame:
    """One finished picture. Its arrays are the renderer's own, and the next frame overwrites them."""

    camera: Camera
    colour: Array
    depth: Array
    ids: Array

    def rgb(self) -> Array:
        return np.stack([(self.colour >> shift).astype(np.uint8) for shift in (16, 8, 0)], axis=-1)

    def point_at(self, i: int, j: int) -> Point:
        """The world point drawn at a pixel."""
        x, height, y, w = camera_lens(self.camera).inverse @ (i + 0.5, j + 0.5, float(self.depth[j, i]), 1.0)
        return float(x / w), float(height / w), float(y / w)
