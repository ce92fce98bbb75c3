"""A projection in the form that the kernels use."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.arrays import Floats
from game.geometry import Camera


class Lens(NamedTuple):
    """`matrix` takes a world point to (x·w, y·w, depth·w, w), with x and y in pixels.

    Depth is linear on screen and greater when nearer: 1/distance in perspective, and otherwise the distance
    in front of the middle of the view. Both keep float32 precise where the player is looking.
    """

    matrix: Floats
    inverse: Floats
    planes: Floats  # [5, 4]: unit normals pointing into the view, near plane first
    width: int
    height: int
    perspective: bool


@lru_cache(maxsize=4)
def camera_lens(camera: Camera) -> Lens:
    width, height = camera.viewport
    view = camera.view_matrix
    x, y, _, w = camera.projection_matrix @ view
    one = np.array([0.0, 0.0, 0.0, 1.0])
    depth = one if camera.is_perspective else view[2] + one * (camera.near + camera.far) / 2
    matrix = np.stack([(x + w) * width / 2, (w - y) * height / 2, depth, w])
    return _lens(matrix, -view[2] - one * camera.near, (width, height), camera.is_perspective)


def overhead_lens(corner: tuple[float, float], size: tuple[int, int], scale: int, lean: tuple[float, float]) -> Lens:
    """Looks down on the map with height as depth. A point shows where it would land by falling along `lean`."""
    matrix = np.array(
        [
            (scale, -lean[0] * scale, 0, -corner[0] * scale),
            (0, -lean[1] * scale, scale, -corner[1] * scale),
            (0, 1, 0, 0),
            (0, 0, 0, 1),
        ],
        dtype=np.float64,
    )
    return _lens(matrix, np.array([0.0, -1.0, 0.0, 1000.0]), size, perspective=False)


def _lens(matrix: Floats, near: Floats, size: tuple[int, int], perspective: bool) -> Lens:
    x, y, _, w = matrix
    planes = np.stack([near, x, w * size[0] - x, y, w * size[1] - y])
    planes /= np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
    inverse = np.ascontiguousarray(np.linalg.inv(matrix), np.float64)
    return Lens(matrix, inverse, planes, int(size[0]), int(size[1]), perspective)
