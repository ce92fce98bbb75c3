"""Closes seams where an edge runs past other faces' corners, as in voxel models. They would gape when simplified."""

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes.surfaces import faces_across, first_alike

_GRAIN = 1e-4  # the share of a model's size within which lines are one


def with_seams_closed(points: Floats, faces: Array) -> tuple[Array, Array]:
    """The faces, split at those corners, and which each was."""
    origins = np.arange(len(faces))
    points = points / max(float(np.abs(points).max()), 1e-30)
    for _ in range(3):  # each round splits one edge of a face
        face, corner = np.nonzero(faces_across(faces) < 0)
        if not len(face):
            break
        start, end, tip = (faces[face, (corner + step) % 3] for step in range(3))
        along, first, last = _along_their_lines(points, start, end)
        passing = np.flatnonzero(np.abs(last - first) > 1)
        split = passing[np.unique(face[passing], return_index=True)[1]]
        counts = np.abs(last - first)[split]
        each = split.repeat(counts)
        step = np.sign(last - first)[each]
        place = first[each] + step * (np.arange(len(each)) - (np.cumsum(counts) - counts).repeat(counts))
        whole = np.ones(len(faces), bool)
        whole[face[split]] = False
        faces = np.concatenate([faces[whole], np.column_stack([along[place], along[place + step], tip[each]])])
        origins = np.concatenate([origins[whole], origins[face[each]]])
    return faces, origins


def _along_their_lines(points: Floats, start: Array, end: Array) -> tuple[Array, Array, Array]:
    """The ends of these edges, in order along one line after another, and each edge's two places among them."""
    way = points[end] - points[start]
    way /= np.maximum(np.linalg.norm(way, axis=1, keepdims=True), 1e-30)
    way *= np.sign(way @ (1, 0.731, 0.377))[:, None]
    lines = first_alike(np.rint(np.hstack([way, np.cross(points[start], way)]) / _GRAIN + 0.123))
    ends = np.concatenate([start, end])
    lines = np.tile(lines, 2)
    order = np.lexsort([ends, (points[ends] * way[lines]).sum(axis=1), lines])
    is_new = np.concatenate([[True], (np.diff(ends[order]) != 0) | (np.diff(lines[order]) != 0)])
    places = np.empty(len(ends), np.intp)
    places[order] = np.cumsum(is_new) - 1
    return ends[order][is_new], places[: len(start)], places[len(start) :]
