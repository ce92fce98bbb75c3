"""A projection in the form that the kernels use."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.base.arrays import Floats
from game.base.jit import helper, kernel
from game.geometry import Camera
from game.render.raster import Window

# An orthographic plane's origin and its zero of depth jump by these, to keep float32 precise near the view.
_PIXEL_PAGE = 4096
_DEPTH_PAGE = 512
_FINEST_SHIFT = 4096  # steps to a pixel
_USUAL_PITCH = math.radians(30)
_BEYOND_ANY_MAP = 2048.0


class Lens(NamedTuple):
    """`matrix` takes a world point to (x·w, y·w, depth·w, w), with x and y in pixels on the lens's plane.

    Depth is linear on the plane and greater when nearer: 1/distance in perspective, and otherwise a distance.
    """

    matrix: Floats  # with a fifth row for the distance in front of the near plane
    inverse: Floats
    planes: Floats  # [5, 4]: unit normals pointing into the window, near plane first
    window: Window  # the part of the plane to draw
    perspective: bool
    pixels_per_unit: float  # times depth, in perspective
    right: tuple[float, float]  # the level direction that points right on screen, as east and south
    lean: tuple[float, float] = (1.0, 0.0)  # the cosine and sine by which sprites lean back, to keep their shape

    def through(self, window: Window) -> "Lens":
        planes = np.empty((5, 4))
        _find_planes(self.matrix, window, planes)
        return Lens(self.matrix, self.inverse, planes, window, *self[4:])

    def shares_plane_with(self, other: "Lens") -> bool:
        return self.matrix.tobytes() == other.matrix.tobytes()


@lru_cache(maxsize=4)
def camera_lens(camera: Camera) -> Lens:
    """Orthographic cameras that differ by a pan of whole pixels mostly share a plane, and differ only in window."""
    matrix = np.empty((5, 4))
    view = camera.view_matrix
    projection = camera.projection_matrix
    size = (int(camera.viewport[0]), int(camera.viewport[1]))
    reach = (float(camera.near), float(camera.far))
    window = _find_matrix(view, projection, size, reach, camera.is_perspective, matrix)
    lens = _lens(matrix, window, camera.is_perspective, round(float(projection[1, 1]) * size[1] / 2, 6))
    lean = round(math.asin(min(max(-float(matrix[4, 1]), 0), 1)) - _USUAL_PITCH, 6)
    return lens._replace(lean=(math.cos(lean), math.sin(lean))) if lean > 0 else lens


@kernel
def _find_matrix(
    view: Floats, projection: Floats, size: tuple[int, int], reach: tuple[float, float], perspective: bool, out: Floats
) -> Window:
    for i in range(4):
        x = y = w = 0.0
        for k in range(4):
            x = x + projection[0, k] * view[k, i]
            y = y + projection[1, k] * view[k, i]
            w = w + projection[3, k] * view[k, i]
        out[0, i] = (x + w) * size[0] / 2
        out[1, i] = (w - y) * size[1] / 2
        out[3, i] = w
        out[2, i] = 1.0 * (i == 3) if perspective else view[2, i]
        out[4, i] = -view[2, i] - reach[0] * (i == 3)
    if perspective:
        return 0, 0, size[0], size[1]
    for row in range(5):
        for i in range(3):
            out[row, i] = np.rint(out[row, i] * 2**28) / 2**28 + 0.0  # drops rounding that differs from place to place
    (out[0, 3], left) = _paged(out[0, 3], size[0])
    (out[1, 3], top) = _paged(out[1, 3], size[1])
    out[2, 3] = round((out[2, 3] + (reach[0] + reach[1]) / 2) / _DEPTH_PAGE) * _DEPTH_PAGE
    out[4, 3] = min(out[4, 3], _BEYOND_ANY_MAP)
    return left, top, left + size[0], top + size[1]


@helper
def _paged(offset: float, size: int) -> tuple[float, int]:
    """An offset on screen as one on the plane, and where the screen begins on the plane."""
    whole, fraction = divmod(round(offset * _FINEST_SHIFT), _FINEST_SHIFT)
    page = round((size // 2 - whole) / _PIXEL_PAGE) * _PIXEL_PAGE
    return fraction / _FINEST_SHIFT - page, -whole - page


@cache
def all_seeing_lens() -> Lens:
    """Culls nothing."""
    return overhead_lens((-_BEYOND_ANY_MAP, -_BEYOND_ANY_MAP), (2**13, 2**13), 1, (0, 0))


def overhead_lens(corner: tuple[float, float], size: tuple[int, int], scale: int, lean: tuple[float, float]) -> Lens:
    """Looks down on the map with height as depth. A point shows where it would land by falling along `lean`."""
    matrix = np.array(
        [
            (scale, -lean[0] * scale, 0, -corner[0] * scale),
            (0, -lean[1] * scale, scale, -corner[1] * scale),
            (0, 1, 0, 0),
            (0, 0, 0, 1),
            (0, -1, 0, 1000),
        ],
        dtype=np.float64,
    )
    return _lens(matrix, (0, 0, *size), False, float(scale))


def _lens(matrix: Floats, window: Window, perspective: bool, pixels_per_unit: float) -> Lens:
    (down_x, down_up, down_y, _), (ahead_x, ahead_up, ahead_y, _) = matrix[[1, 4]].tolist()
    east = down_up * ahead_y - down_y * ahead_up
    south = down_x * ahead_up - down_up * ahead_x
    length = math.hypot(east, south)
    right = (east / length, south / length) if length else (1.0, 0.0)
    inverse = _inverse(matrix[:4].tobytes())
    return Lens(matrix, inverse, matrix, window, perspective, pixels_per_unit, right).through(window)


@lru_cache(maxsize=4)
def _inverse(matrix: bytes) -> Floats:
    return np.ascontiguousarray(np.linalg.inv(np.frombuffer(matrix).reshape(4, 4)), np.float64)


@kernel
def _find_planes(matrix: Floats, window: Window, planes: Floats) -> None:
    for i in range(4):
        x = matrix[0, i]
        y = matrix[1, i]
        w = matrix[3, i]
        planes[0, i] = matrix[4, i]
        planes[1, i] = x - w * window[0]
        planes[2, i] = y - w * window[1]
        planes[3, i] = w * window[2] - x
        planes[4, i] = w * window[3] - y
    for plane in planes:
        length = math.sqrt(plane[0] ** 2 + plane[1] ** 2 + plane[2] ** 2)
        for i in range(4):
            plane[i] /= length
