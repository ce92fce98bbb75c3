"""An immutable view and projection: world to screen, and screen to ray."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from game.base.arrays import Floats
from game.geometry.ray import Point, Ray, as_point, unit, vector


@dataclass(frozen=True, eq=False)
class Camera:
    """Made by `Camera.perspective` or `Camera.orthographic`."""

    _view: glm.dmat4
    _projection: glm.dmat4
    eye: Point
    near: float
    far: float
    viewport: tuple[int, int]
    is_perspective: bool

    @classmethod
    def perspective(
        cls,
        eye: Iterable[float],
        target: Iterable[float],
        up: Iterable[float],
        fov_y_degrees: float,
        near: float,
        far: float,
        viewport: Iterable[int],
    ) -> "Camera":
        if not 0 < fov_y_degrees < 180:
            raise ValueError("fov_y_degrees must lie between 0 and 180")
        if not 0 < near < far:
            raise ValueError("a perspective camera needs 0 < near < far")
        width, height = _size(viewport)
        focal = 1 / math.tan(math.radians(fov_y_degrees) / 2)
        # Filled in here because glm's own projections are float32. Indices are [column, row].
        projection = glm.dmat4(0.0)
        projection[0, 0] = focal * height / width
        projection[1, 1] = focal
        projection[2, 2] = (far + near) / (near - far)
        projection[3, 2] = 2 * far * near / (near - far)
        projection[2, 3] = -1.0
        start = vector(eye)
        return cls(_look(start, target, up), projection, as_point(start), near, far, (width, height), True)

    @classmethod
    def orthographic(
        cls,
        eye: Iterable[float],
        target: Iterable[float],
        up: Iterable[float],
        view_height: float,
        near: float,
        far: float,
        viewport: Iterable[int],
    ) -> "Camera":
        if not view_height > 0:
            raise ValueError("view_height must be above zero")
        if not near < far:
            raise ValueError("a camera needs near < far")
        width, height = _size(viewport)
        projection = glm.dmat4(1.0)
        projection[0, 0] = 2 / view_height * height / width
        projection[1, 1] = 2 / view_height
        projection[2, 2] = 2 / (near - far)
        projection[3, 2] = (far + near) / (near - far)
        start = vector(eye)
        return cls(_look(start, target, up), projection, as_point(start), near, far, (width, height), False)

    @property
    def view_matrix(self) -> Floats:
        """World to camera space, for column vectors."""
        return self._arrays[0].copy()

    @property
    def projection_matrix(self) -> Floats:
        """Camera space to clip space, for column vectors."""
        return self._arrays[1].copy()

    @cached_property
    def _arrays(self) -> tuple[Floats, Floats]:
        return np.array(self._view), np.array(self._projection)

    @cached_property
    def axes(self) -> tuple[Point, Point, Point]:
        """The unit vectors to the screen's right, to its top, and into it."""
        right, up, back = (glm.dvec3(glm.row(self._view, row)) for row in range(3))
        return as_point(right), as_point(up), as_point(-back)

    def normalise(self, position: Iterable[float]) -> tuple[float, float]:
        """A screen position as device coordinates: -1 to 1, with y up."""
        x, y = position
        return 2 * float(x) / self.viewport[0] - 1, 1 - 2 * float(y) / self.viewport[1]

    def project(self, point: Iterable[float]) -> tuple[float, float] | None:
        """The screen position of a point, on screen or not; None behind a perspective camera."""
        x, y = self.project_many([as_point(vector(point))])[0]
        return None if math.isnan(x) else (float(x), float(y))

    def project_many(self, points: ArrayLike) -> Floats:
        """Screen positions [..., 2] of points [..., 3]; NaN behind a perspective camera."""
        seen = (np.asarray(points, dtype=np.float64) - self.eye) @ self.view_matrix[:3, :3].T
        projection = self.projection_matrix
        clip = seen @ projection[:, :3].T + projection[:, 3]
        device = clip[..., :2] / np.where(clip[..., 3:] > 0, clip[..., 3:], np.nan)
        return np.asarray((device * (1, -1) + 1) * self.viewport / 2)

    def ray(self, position: Iterable[float]) -> Ray:
        """The ray through a continuous screen position. It starts level with the eye."""
        origins, directions = self.rays([tuple(position)])
        return Ray(origins[0], directions[0])

    def rays(self, positions: ArrayLike) -> tuple[Floats, Floats]:
        """Origins and unit directions [n, 3] for screen positions [n, 2]."""
        device = (np.asarray(positions, dtype=np.float64) * 2 / self.viewport - 1) * (1, -1)
        inverse = np.array(glm.inverse(self._projection))
        flat = device @ inverse[:, :2].T + inverse[:, 3]
        close, distant = (point[:, :3] / point[:, 3:] for point in (flat - inverse[:, 2], flat))
        directions = distant - close
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        origins = close - directions * (close[:, 2:] / directions[:, 2:])
        # The eye is added last, so that a camera far from the origin loses no digits.
        to_world = self.view_matrix[:3, :3]
        return origins @ to_world + self.eye, directions @ to_world

    def pixels_per_unit(self, points: ArrayLike) -> Floats:
        """How long one world unit, held parallel to the screen, looks at each point."""
        nearby = self._arrays[1][1, 1] * self.viewport[1] / 2
        if not self.is_perspective:
            return np.full(np.shape(points)[:-1], nearby)
        depth = (np.asarray(points, dtype=np.float64) - self.eye) @ self.axes[2]
        return np.asarray(nearby / np.maximum(depth, self.near))


def _size(viewport: Iterable[int]) -> tuple[int, int]:
    width, height = viewport
    if not (width > 0 and height > 0):
        raise ValueError("the viewport's width and height must be above zero")
    return width, height


def _look(eye: glm.dvec3, target: Iterable[float], up: Iterable[float]) -> glm.dmat4:
    forward = unit(vector(target) - eye, "the line from eye to target")
    upward = unit(vector(up), "up")
    if glm.length(glm.cross(forward, upward)) < 1e-9:
        # Looking along `up` leaves the roll open, so north goes to the top of the screen.
        upward = glm.dvec3(0, 0, -1) if abs(forward.z) < 0.9 else glm.dvec3(0, 1, 0)
    return glm.dmat4(glm.lookAt(eye, vector(target), upward))
