"""Coarser forms of a mesh, by Garland and Heckbert's quadrics. Vertices only merge, so a form has every pose."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.colours import channels
from game.content.meshes.exposure import exposure
from game.content.meshes.seams import with_seams_closed
from game.content.meshes.solids import normals
from game.content.meshes.surfaces import faces_across, is_triangle

_STEP = 0.72  # each form has at most this share of the last one's faces
_FEWEST_FACES = 24
_MOST_DEVIATION = 0.3  # tiles, beyond which a form would never be shown
_CHEAPEST = 0.3  # the share of the vertices that may merge in one round
_ANCHOR = 0.04  # the weight of a vertex's own place, without which thin things lose their tips
_BORDER = 0.5  # and of an edge between black and white, or with nothing beyond it
_HIDDEN = 0.01  # and of a face that is never seen
_ROWS, _COLUMNS = np.triu_indices(4)
_TWICE_OFF_THE_DIAGONAL = 2 - (_ROWS == _COLUMNS)


@dataclass(frozen=True, eq=False)
class Form:
    origins: Array  # the face of the whole mesh that each of its own was
    faces: Array
    deviation: float  # about how far its surface has moved


def coarser_forms(poses: Floats, faces: Array, colours: Array) -> Iterator[Form]:
    """Ever coarser. `poses` are the few whose shapes it keeps."""
    count = poses.shape[1]
    last_count = len(faces)
    if last_count * _STEP < _FEWEST_FACES:
        return
    faces, origins = with_seams_closed(poses[0], faces)
    shown = np.mean([exposure(points[faces]) for points in poses], axis=0) + _HIDDEN
    sums = [_quadrics(points, faces, colours[origins], shown) for points in poses]
    quadrics = np.ascontiguousarray(np.hstack([quadric for quadric, _ in sums]))
    weights = np.sum([weight for _, weight in sums], axis=0)
    terms = np.hstack([_products(np.column_stack([points, np.ones(count)])) for points in poses])
    terms *= np.tile(_TWICE_OFF_THE_DIAGONAL, len(poses))
    refused = np.zeros(16 * count + 1, bool)  # merges that would fold the surface, by a hash of the two vertices
    deviation = 0.0
    while last_count * _STEP >= _FEWEST_FACES and deviation < _MOST_DEVIATION:
        movers, targets, costs = _cheapest_merges(faces, quadrics, terms, weights, refused)
        if not len(movers):
            return
        merged = np.arange(count)
        merged[movers] = targets
        folding = _folding(poses[0], faces, merged)[movers]
        refused[_hashed(movers[folding], targets[folding], refused)] = True
        chosen = np.flatnonzero(~folding)[_apart(faces, movers[~folding], count)]
        movers, targets = movers[chosen], targets[chosen]
        if len(chosen):
            moved = np.sqrt(np.maximum(costs[chosen], 0) / np.maximum(weights[movers], 1e-30))
            deviation = max(deviation, float(np.average(moved, weights=weights[movers] + 1e-30)))
        np.add.at(quadrics, targets, quadrics[movers])
        np.add.at(weights, targets, weights[movers])
        merged = np.arange(count)
        merged[movers] = targets
        faces = merged[faces]
        kept = is_triangle(faces)
        faces, origins = faces[kept], origins[kept]
        if not len(faces):
            return
        if len(faces) <= last_count * _STEP:
            last_count = len(faces)
            refused[:] = False
            yield Form(origins, faces, deviation)


def _products(planes: Floats) -> Floats:
    return np.asarray(planes[:, _ROWS] * planes[:, _COLUMNS])


def _quadrics(points: Floats, faces: Array, colours: Array, shown: Floats) -> tuple[Floats, Floats]:
    """For each vertex, the weighted squares of the distances to the planes that it should stay on, and their weight."""
    triangles = points[faces]
    facing = normals(triangles)
    areas = np.linalg.norm(facing, axis=1) / 2 * shown
    each_corner = np.repeat(_plane_products(facing, triangles[:, 0])[:, None] * areas[:, None, None], 3, axis=1)
    across = faces_across(faces)
    rgb = channels(colours)
    contrast = np.where(across < 0, 1, np.abs(rgb[across] - rgb[:, None]).max(axis=2) / 255)
    face, corner = np.nonzero(contrast > 0.1)
    edges = triangles[face, (corner + 1) % 3] - triangles[face, corner]
    borders = _plane_products(np.cross(edges, facing[face]), triangles[face, corner])
    borders *= (_BORDER * contrast[face, corner] * shown[face] * (edges * edges).sum(axis=1))[:, None]
    each_corner[face, corner] += borders
    each_corner[face, (corner + 1) % 3] += borders
    columns = (areas.repeat(3), *each_corner.reshape(-1, len(_ROWS)).T)
    sums = np.array([np.bincount(faces.ravel(), column, len(points)) for column in columns], np.float64)
    weights, quadrics = sums[0], sums[1:].T
    for axis in np.eye(3):
        quadrics += _plane_products(np.broadcast_to(axis, points.shape), points) * (_ANCHOR * weights[:, None])
    return quadrics, weights


def _plane_products(facing: Floats, through: Floats) -> Floats:
    unit = facing / np.maximum(np.linalg.norm(facing, axis=1, keepdims=True), 1e-30)
    return _products(np.column_stack([unit, -(unit * through).sum(axis=1)]))


def _hashed(movers: Array, targets: Array, table: Mask) -> Array:
    return np.asarray((movers * 1_000_003 + targets) % len(table))


def _cheapest_merges(
    faces: Array, quadrics: Floats, terms: Floats, weights: Floats, refused: Mask
) -> tuple[Array, Array, Floats]:
    """Vertices, the neighbour that each would best merge into, and what that costs, from the cheapest up."""
    movers, targets = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    allowed = ~refused[_hashed(movers, targets, refused)]
    movers, targets = movers[allowed], targets[allowed]
    costs = np.einsum("ij,ij->i", quadrics.take(movers, axis=0), terms.take(targets, axis=0))
    least = np.full(len(quadrics), np.inf)
    np.minimum.at(least, movers, costs)
    best = np.full(len(quadrics), -1)
    cheapest = costs == least[movers]
    best[movers[cheapest]] = targets[cheapest]
    able = np.flatnonzero(best >= 0)
    # The root lets a thin limb count for more than its area.
    able = able[(least[able] / np.sqrt(weights[able] + 1e-30)).argsort(kind="stable")[: int(len(able) * _CHEAPEST) + 1]]
    return able, best[able], least[able]


def _folding(points: Floats, faces: Array, merged: Array) -> Mask:
    """For each vertex, whether its merge alone would turn a face over."""
    face, corner = np.nonzero(merged[faces] != faces)
    mover, second, third = (faces[face, (corner + step) % 3] for step in range(3))
    target = merged[mover]
    side = points[third] - points[second]
    before, after = (np.cross(side, points[tip] - points[second]) for tip in (mover, target))
    folding = np.zeros(len(points), bool)
    folding[mover[((before * after).sum(axis=1) < 0) & (target != second) & (target != third)]] = True
    return folding


def _apart(faces: Array, movers: Array, count: int) -> Mask:
    """As many of `movers` as share no face. They are ranked in few classes, or on even ground each would wait."""
    waiting = len(movers) * 4
    ranks = np.full(count, waiting)
    places = np.arange(len(movers))
    ranks[movers] = places * 4 // max(len(movers), 1) * len(movers) + np.random.default_rng(0).permutation(places)
    chosen = np.zeros(count, bool)
    for _ in range(3):
        faces = faces[np.logical_or.reduce((ranks < waiting)[faces.T])]
        around = ranks[faces.T]
        beaten = np.zeros(count, bool)
        beaten[faces.T[around > np.minimum.reduce(around)]] = True
        chosen |= (ranks < waiting) & ~beaten
        ranks[faces[np.logical_or.reduce(chosen[faces.T])]] = waiting
    return chosen[movers]
