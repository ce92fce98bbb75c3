"""Turns, scales and moves a model of any size to suit what it is used as."""

import math
from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Floats
from game.content.looks import Use
from game.content.meshes.solids import rotation
from game.content.meshes.surfaces import areas_of, spread_over
from game.content.models import Mesh
from game.terrain import STEP

_PERSON = 0.78  # as tall as our own
_LONGEST_UNIT = 1.0
_BROADEST_UNIT = 0.62  # the side of a square as large as the ground that it covers
_SLIGHT = 0.2  # of the surface in a usual slice, under which a slice is no part of its bulk
_SLICES = 48
_SAMPLES = 20_000
_MISSILE = 0.45
_THING = (0.9, 1.6, 0.9)
_BUILDING_FILLS = 0.96  # of its footprint, so that neighbours stay apart
_STOREYS = 2.5  # the most that a building rises for each tile of its footprint's side
_SPRITE_FILLS = 1.3  # of its footprint's side; the diagonal that it stands along is 1.41
_FORESHORTENING = 1 / math.cos(math.radians(30))  # makes up for the usual pitch, so that a picture keeps its shape
_OVER_THE_GROUND = 0.02
_STRETCH = (0.6, 1.6)  # of a wall's height, to bring its top to where climbers stand
_FURTHEST = 500  # tiles that a clip may throw a vertex
_TINY = 1e-12


def fitted(mesh: Mesh, use: Use, turn: float | None, scale: float, sprite: bool) -> Mesh:
    """`turn` and `scale` are the designer's."""
    axes = np.diag([1, _FORESHORTENING, 1]) if sprite else _axes(np.ptp(mesh.poses[0], axis=0), use, turn)
    points = mesh.poses[0] @ axes.T
    low, high = points.min(axis=0), points.max(axis=0)
    if use.is_unit and not sprite:
        floor = low[1]
        low, high = _body(points, mesh.faces)
        low[1] = floor
    size = np.maximum(high - low, _TINY)
    factor = float((_room(use, sprite) / size).min())
    if use.is_unit:
        factor = min(factor, _BROADEST_UNIT * _bulk(use) / float(np.sqrt(size[0] * size[2])))
    anchor = (low + high) / 2
    if use.role != "missile":
        anchor[1] = low[1]
    if sprite and use.role == "building":  # the middle of the diamond that it is drawn on
        anchor[1] += min(size[0] / 4 * _FORESHORTENING, size[1] / 2)
    factors = np.full(3, factor)
    if use.walkway and use.role in ("wall", "gate") and (top := top_of_middle((points - anchor)[mesh.faces])):
        factors[1] *= np.clip(use.walkway * STEP / (top * factor), *_STRETCH)
    poses = (mesh.poses @ axes.T.astype(np.float32) - anchor.astype(np.float32)) * (factors * scale).astype(np.float32)
    return replace(mesh, poses=poses.clip(-_FURTHEST, _FURTHEST))


def folded(sprite: Mesh) -> Mesh:
    """With what is below the ground laid forwards on it, which looks the same from the usual pitch."""
    assert sprite.paint
    (left, bottom, _), (right, top, _) = sprite.poses[0].min(axis=0), sprite.poses[0].max(axis=0)
    rows = [(top, 0, 0), (0, 0, top / (top - bottom)), (0, -2 * bottom / _FORESHORTENING, 1)]
    points = np.array([(x, y + _OVER_THE_GROUND, z) for y, z, _ in rows for x in (left, right)], np.float32)
    uvs = np.array([(u, v) for _, _, v in rows for u in (0, 1)], np.float32)
    faces = np.array([(0, 2, 3), (0, 3, 1), (2, 4, 5), (2, 5, 3)])
    paint = replace(sprite.paint, numbers=np.zeros(4, int), uvs=uvs[faces])
    return Mesh(points[None], faces, np.full(4, 0xFFFFFF, np.uint32), np.zeros(4, bool), paint)


def top_of_middle(triangles: Floats, below: float = math.inf) -> float:
    """The height of the uppermost face over the origin, or 0."""
    x, z = triangles[..., 0], triangles[..., 2]
    turns = x * np.roll(z, 1, axis=1) - z * np.roll(x, 1, axis=1)
    over = ((turns >= 0).all(axis=1) | (turns <= 0).all(axis=1)) & turns.any(axis=1)
    heights = triangles[over, :, 1].mean(axis=1)
    return float(heights[heights < below].max(initial=0))


def _axes(size: Floats, use: Use, turn: float | None) -> Floats:
    """Other programs' characters face +z, and ours +x. What is long lies along its footprint, its wall or its way."""
    if use.role == "missile" and size[1] > size[::2].max():
        return rotation(1, turn or 0) @ rotation(2, -90)
    if use.is_unit:
        return rotation(1, 90 + (turn or 0))
    if turn is not None:
        return rotation(1, turn)
    if use.role in ("wall", "gate", "way", "missile"):
        return rotation(1, 90 if size[2] > 1.15 * size[0] else 0)
    room = np.array(use.size)
    return rotation(1, 90 if (size[::2] / room).max() > 1.15 * (size[::-2] / room).max() else 0)


def _bulk(use: Use) -> float:
    """A giant may cover more ground."""
    return max(use.stature / _PERSON, 1)


def _room(use: Use, sprite: bool) -> Floats:
    """The box that it may fill."""
    width, depth = use.size
    tallest = _STOREYS * (width + depth) / 2
    if use.is_unit:
        return np.array([_LONGEST_UNIT * _bulk(use), use.stature or _PERSON, _LONGEST_UNIT * _bulk(use)])
    if use.role == "missile":
        return np.full(3, _MISSILE)
    if use.role == "thing":
        return np.array(_THING)
    if sprite:
        return np.array([_SPRITE_FILLS * (width + depth) / 2, tallest, 1])
    fills = _BUILDING_FILLS if use.role == "building" else 1
    return np.array([width * fills, tallest, depth * fills])


def _body(points: Floats, faces: Array) -> tuple[Floats, Floats]:
    """The box round its bulk, without a spear or a tail: on each axis, the slices that hold a fair part of it."""
    triangles = points[faces]
    areas = areas_of(triangles)
    counts = (areas * (_SAMPLES / max(areas.sum(), _TINY**3))).astype(np.intp) + 1
    weights = (areas / counts).repeat(counts)
    low, high = points.min(axis=0), points.max(axis=0)
    for axis, places in enumerate(spread_over(triangles, counts)):
        if (step := (high[axis] - low[axis]) / _SLICES) > 0:
            slices = np.bincount(((places - low[axis]) / step).astype(np.intp).clip(0, _SLICES - 1), weights)
            usual = np.quantile(slices, 0.5, weights=slices, method="inverted_cdf")
            thick = np.flatnonzero(slices >= _SLIGHT * min(usual, slices.mean() * 2))
            low[axis], high[axis] = low[axis] + step * thick[0], low[axis] + step * (thick[-1] + 1)
    return low, high
