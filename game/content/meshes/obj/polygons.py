"""Cutting faces of any shape into triangles."""

import mapbox_earcut
import numpy as np

from game.base.arrays import Array, Floats


def triangulated(corners: Floats, counts: Array) -> Array:
    """[n, 3] into `corners`, which holds each face's in turn. A face of n corners gives n - 2, in its own winding."""
    starts, first_triangles = np.cumsum(counts) - counts, np.cumsum(counts - 2) - (counts - 2)
    face = np.repeat(np.arange(len(counts)), counts - 2)
    second = starts[face] + 1 + np.arange(len(face)) - first_triangles[face]
    triangles = np.column_stack([starts[face], second, second + 1])
    if counts.max() == 3:
        return triangles

    # A fan from the first corner is right unless one of its triangles faces the other way.
    apex = corners[triangles[:, 0]]
    normals = np.cross(corners[second] - apex, corners[second + 1] - apex)
    face_normals = np.add.reduceat(normals, first_triangles)
    concave = np.unique(face[(normals * face_normals[face]).sum(axis=1) < 0])
    flat = _flattened(corners, np.repeat(face_normals, counts, axis=0)) if len(concave) else corners
    for start, count, first in np.column_stack([starts, counts, first_triangles])[concave].tolist():
        cut = mapbox_earcut.triangulate_float64(flat[start : start + count], np.array([count], np.uint32))
        triangles[first : first + count - 2] = start  # earcut leaves out those of no area
        triangles[first : first + len(cut) // 3] += cut.reshape(-1, 3)
    return triangles


def _flattened(corners: Floats, normals: Floats) -> Floats:
    """Seen from the front, along the nearest axis. Each face is then anticlockwise, as earcut's triangles are."""
    rows, axis = np.arange(len(corners)), np.abs(normals).argmax(axis=1)
    across = corners[rows, (axis + 1) % 3] * np.sign(normals[rows, axis])
    return np.column_stack([across, corners[rows, (axis + 2) % 3]])
