"""Which faces of a model lie buried in its other solids, and how much of the sky the rest can see."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.placed_solids import Faces

_CLEARANCE = 0.0005  # a face is buried if what lies this far outside it is
_BEHIND_A_FLAT = 0.03  # or this far, for the back of a door or a window
_INSET = 0.002  # the share by which corners are drawn in, so that a face just covered counts
_MOST_TESTS = 40_000_000  # of a point against a plane; a larger model goes without
_TESTS_AT_ONCE = 200_000  # few enough that they stay in the cache, and on one thread
_RAYS = np.array(list(product((-1, 1), repeat=3))) * 0.55  # added to a normal, they fan out round it
_STARTS = np.array([(4, 1, 1), (1, 4, 1), (1, 1, 4), (2, 2, 2)] * 2) / 6  # within the triangle
_STEPS = np.array([0.3, 1.0])


class Occluders:
    """Convex pieces, as the planes that bound them."""

    def __init__(self, groups: Sequence[Faces]) -> None:
        planes = []
        starts = []
        for faces in groups:
            rows = np.flatnonzero((np.diff(faces.polygons, prepend=-1) != 0) & ~faces.flat)
            outward = faces.normals[rows]
            planes.append(np.column_stack([outward, -(outward * faces.triangles[rows, 0]).sum(axis=1)]))
            starts.append(np.diff(faces.pieces[rows], prepend=-1) != 0)
        self._planes = np.concatenate(planes).astype(np.float32)
        self._starts = np.flatnonzero(np.concatenate(starts))

    def bury(self, faces: Faces) -> Mask:
        """The triangles that lie wholly in one piece."""
        middles = faces.triangles.mean(axis=1, keepdims=True)
        corners = faces.triangles + (middles - faces.triangles) * _INSET
        corners += (faces.normals * np.where(faces.flat, _BEHIND_A_FLAT, _CLEARANCE)[:, None])[:, None]
        outside = self._outside(corners.transpose(1, 0, 2))
        return _in_some_piece(np.bitwise_or.reduce(outside, axis=1), len(corners))

    def shade(self, triangles: Floats, normals: Floats, reach: float, grounded: bool) -> Floats:
        """For each triangle, the share of the rays from it that meet something within `reach`."""
        rays = normals[None] + _RAYS[:, None]
        rays *= reach / np.linalg.norm(rays, axis=2, keepdims=True)
        starts = (_STARTS @ triangles).transpose(1, 0, 2)
        if grounded:  # a foundation is shaded as the part of it that shows
            starts[..., 1] = starts[..., 1].clip(0)
        points = starts + _STEPS[:, None, None, None] * rays
        met = _in_some_piece(self._outside(points.reshape(-1, len(triangles), 3)), len(triangles))
        met = met.reshape(points.shape[:3]) | (grounded & (points[..., 1] < 0))
        return np.asarray(met.any(axis=0).mean(axis=0))

    def _outside(self, points: Floats) -> Array:
        """For points [set, n, 3], bits [piece, set, n / 8] that are 1 where a point is outside a piece."""
        sets, count, _ = points.shape
        padded = np.ones((4, sets, -(-count // 8) * 8), np.float32)
        if not len(self._planes) or len(self._planes) * sets * count > _MOST_TESTS:
            return np.full((1, sets, padded.shape[2] // 8), 255, np.uint8)
        padded[:3, :, :count] = points.transpose(2, 0, 1)
        columns = padded.reshape(4, -1)
        batch = max(_TESTS_AT_ONCE // len(self._planes) // 8, 1) * 8
        beyond = [
            np.packbits(self._planes @ columns[:, first : first + batch] > 0, axis=1)
            for first in range(0, columns.shape[1], batch)
        ]
        return np.bitwise_or.reduceat(np.hstack(beyond), self._starts).reshape(len(self._starts), sets, -1)


def _in_some_piece(outside: Array, count: int) -> Mask:
    return np.asarray(np.unpackbits(np.bitwise_and.reduce(outside), axis=-1, count=count) == 0)
