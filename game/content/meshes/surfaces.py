"""Joins a file's pieces into one surface, and finds where its back can be seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.solids import normals
from game.content.meshes.source import Piece
from game.content.models import Mesh, Paint

_FINEST = 1e-5  # the share of a model's size within which vertices are one
_EVEN_STEPS = np.array([0.7548776662, 0.5698402910])  # multiples of these cover a square evenly
_SHEET = 5.0  # its rim squared over its area: 16 for a square, and 3.2 for a box with no bottom


def welded(pieces: Sequence[Piece], poses: Array) -> tuple[Mesh, Mask]:
    """With which faces have two sides. Files split vertices at every crease, and some write each face twice."""

    def each_face(values: Sequence[object]) -> Array:
        return np.repeat(np.array(values), [len(piece.faces) for piece in pieces])

    faces = np.concatenate([piece.faces for piece in pieces])
    colours = np.concatenate([piece.colours for piece in pieces])
    places = np.hstack([poses[0], poses.mean(axis=0)]).astype(np.float64)
    step = max(float(np.ptp(poses[0][faces].reshape(-1, 3), axis=0).max()) * _FINEST, 1e-30)
    faces = first_alike(np.rint(places / step))[faces]
    textures = tuple(dict.fromkeys(piece.texture for piece in pieces if piece.texture))
    numbers = each_face([textures.index(piece.texture) if piece.texture else -1 for piece in pieces])
    uvs = np.concatenate([np.zeros((len(p.faces), 3, 2), np.float32) if p.uvs is None else p.uvs for p in pieces])
    mesh = Mesh(poses, faces, colours, each_face([piece.glows for piece in pieces]), Paint(textures, numbers, uvs))
    corner_uvs = np.take_along_axis(uvs, faces.argsort(axis=1)[..., None], axis=1).reshape(-1, 6)
    first = first_alike(np.column_stack([np.sort(faces, axis=1), colours, numbers, corner_uvs]))
    rises = (faces < np.roll(faces, 1, axis=1)).sum(axis=1)  # differs for the two windings
    two_sided = each_face([piece.double_sided for piece in pieces])
    two_sided[first[rises != rises[first]]] = True
    kept = (first == np.arange(len(faces))) & is_triangle(faces)
    return mesh.only(kept), two_sided[kept]


def is_triangle(faces: Array) -> Mask:
    a, b, c = faces.T
    return np.asarray((a != b) & (b != c) & (c != a))


def first_alike(rows: Array) -> Array:
    """For each row, the first that equals it."""
    order = np.lexsort(rows.T)
    starts = np.concatenate([[True], (rows[order[1:]] != rows[order[:-1]]).any(axis=1)])[: len(rows)]
    first = np.empty(len(rows), np.intp)
    first[order] = order[starts][np.cumsum(starts) - 1]
    return first


def areas_of(triangles: Floats) -> Floats:
    return np.asarray(np.linalg.norm(normals(triangles), axis=1) / 2)


def spread_over(triangles: Array, counts: Array) -> Array:
    """[axis, point]: so many points evenly on each triangle, one triangle after another."""
    shares = (np.arange(1, counts.max() + 1) * _EVEN_STEPS[:, None] % 1).astype(np.float32)
    shares = np.where(shares.sum(axis=0) > 1, 1 - shares, shares)
    first, second = shares.take(np.arange(counts.sum()) - (np.cumsum(counts) - counts).repeat(counts), axis=1)
    a, b, c = triangles.transpose(1, 2, 0).repeat(counts, axis=2)
    return np.asarray(a + (b - a) * first + (c - a) * second)


def faces_across(faces: Array) -> Array:
    """[face, 3]: the face beyond the edge from each corner to the next, or -1."""
    starts, ends = faces.ravel().astype(np.int64), np.roll(faces, -1, axis=1).ravel().astype(np.int64)
    edges, wanted = starts << 32 | ends, ends << 32 | starts
    order = edges.argsort()
    found = order[edges[order].searchsorted(wanted).clip(max=len(edges) - 1)]
    return np.where(edges[found] == wanted, found // 3, -1).reshape(-1, 3)


def open_faces(mesh: Mesh) -> tuple[Mask, Mask]:
    """Those whose backs may show, since their shell isn't closed, and those whose backs show even from afar."""
    triangles = mesh.triangles
    shells = _shells(mesh.faces)
    lengths = np.linalg.norm(np.roll(triangles, -1, axis=1) - triangles, axis=2)
    rim, area, volume = (
        np.bincount(shells, values)[shells]
        for values in (
            (lengths * (faces_across(mesh.faces) < 0)).sum(axis=1),
            areas_of(triangles),
            ((triangles[:, 0] - mesh.poses[0][shells]) * normals(triangles)).sum(axis=1),
        )
    )
    inside_out = volume < 0
    return (rim > 0) | inside_out, (rim * rim > _SHEET * area) | inside_out


def _shells(faces: Array) -> Array:
    """For each face, the lowest vertex that it is joined to."""
    lowest = np.arange(faces.max() + 1)
    while ((labels := lowest[faces]) != (least := labels.min(axis=1, keepdims=True))).any():
        np.minimum.at(lowest, labels.ravel(), least.repeat(3))
        while ((onward := lowest[lowest]) != lowest).any():
            lowest = onward
    return np.asarray(least[:, 0])


def with_backs(mesh: Mesh, which: Mask) -> Mesh:
    count = len(mesh.faces)
    both = mesh.only(np.concatenate([np.arange(count), np.flatnonzero(which)]))

    def turned_over(corners: Array) -> Array:
        return np.concatenate([corners[:count], corners[count:, ::-1]])

    paint = both.paint and replace(both.paint, uvs=turned_over(both.paint.uvs))
    return replace(both, faces=turned_over(both.faces), paint=paint)
