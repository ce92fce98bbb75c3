"""Turns, scales and moves a model of any size to suit what it is used as."""

import math
from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Floats
from game.content.looks import Use
from game.content.meshes.solids import rotation
from game.content.meshes.surfaces import areas_of
from game.content.models import Mesh

_PERSON = 0.78  # as tall as our own
_LONGEST_UNIT = 1.0
_BROADEST_UNIT = 0.62  # the side of a square as large as the ground that it covers
_SLIGHT = 0.015  # the share of a unit's surface, such as a spear, that may stick out on each side
_MISSILE = 0.45
_THING = (0.9, 1.6, 0.9)
_BUILDING_FILLS = 0.96  # of its footprint, so that neighbours stay apart
_STOREYS = 2.5  # the most that a building rises for each tile of its footprint's side
_SPRITE_FILLS = 1.3  # of its footprint's side; the diagonal that it stands along is 1.41
_FORESHORTENING = 1 / math.cos(math.radians(30))  # makes up for the usual pitch, so that a picture keeps its shape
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
        factor = min(factor, _BROADEST_UNIT / float(np.sqrt(size[0] * size[2])))
    anchor = (low + high) / 2
    if use.role != "missile":
        anchor[1] = low[1]
    if sprite and use.role == "building":  # the foot of its picture is its nearest corner
        anchor[2] -= sum(use.size) / 4 / factor
    factor *= scale
    return replace(mesh, poses=mesh.poses @ (axes.T * factor).astype(np.float32) - (anchor * factor).astype(np.float32))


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


def _room(use: Use, sprite: bool) -> Floats:
    """The box that it may fill."""
    width, depth = use.size
    tallest = _STOREYS * (width + depth) / 2
    if use.is_unit:
        return np.array([_LONGEST_UNIT, _PERSON, _LONGEST_UNIT])
    if use.role == "missile":
        return np.full(3, _MISSILE)
    if use.role == "thing":
        return np.array(_THING)
    if sprite:
        return np.array([_SPRITE_FILLS * (width + depth) / 2, tallest, 1])
    fills = _BUILDING_FILLS if use.role == "building" else 1
    return np.array([width * fills, tallest, depth * fills])


def _body(points: Floats, faces: Array) -> tuple[Floats, Floats]:
    """The box round nearly all its surface."""
    weights = areas_of(points[faces]).repeat(3) + _TINY
    corners = points[faces.ravel()]
    low, high = np.quantile(corners, [_SLIGHT, 1 - _SLIGHT], axis=0, weights=weights, method="inverted_cdf")
    return low, high
