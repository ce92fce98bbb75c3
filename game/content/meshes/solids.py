"""The simple shapes that models are made of, as triangles wound anticlockwise from outside."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.base.arrays import Array, Floats, Mask

SHAPES = ("box", "roof", "cylinder", "ball", "patch", "gable", "arch")

_BALL = ((0.5, 0.0), (1.0, 0.33), (0.88, 0.72), (0.35, 1.0))  # widths and heights
_GEM = ((0.0, -0.2), (1.15, 0.45), (0.0, 1.15))  # stands in for a ball that is far away
_SQUARE = ((0.5, 0.5), (0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5))
_FOOT_TONE = 0.88  # of the lowest of several rows
_HEAD_TONE = 1.06

_Point = tuple[float, float, float]
_Polygon = list[_Point]
_Piece = list[_Polygon]  # closed and convex


@dataclass(frozen=True)
class Shape:
    """It stands on the origin."""

    name: str
    size: tuple[float, ...] = (1, 1, 1)
    sides: int = 6
    top: tuple[float, ...] = (1, 1)
    rows: int = 1
    lap: float = 0.0  # how far each row juts over the one below
    bevel: float = 0.0
    point: float = 0.0  # the height of a tip, which is part of its size
    thickness: float = 0.08  # of a gable


@dataclass(frozen=True, eq=False)
class Surface:
    """Each array has a row for each triangle. Polygons and pieces are numbered in order."""

    triangles: Floats
    polygons: Array
    pieces: Array
    tones: Floats  # by which its colour is multiplied
    drawn: Mask  # the rest only close their pieces


def shape_triangles(shape: str, sides: int, top: Sequence[float]) -> Floats:
    """Triangles [n, 3, 3] of a shape one unit wide, tall and deep, standing on the origin."""
    return surface_of(Shape(shape, sides=sides, top=tuple(top))).triangles.copy()


@lru_cache(512)
def surface_of(shape: Shape) -> Surface:
    made = []
    polygon_count = 0
    for number, (piece, tone) in enumerate(_PIECES.get(shape.name, _stacked)(shape)):
        for place, polygon in enumerate(piece):
            corners = list(dict.fromkeys(polygon))
            drawn = shape.name != "gable" or place > 1  # its underside and its back
            made += [((corners[0], *pair), polygon_count, number, tone, drawn) for pair in pairwise(corners[1:])]
            polygon_count += 1
    columns = [np.array(column) for column in zip(*made, strict=True)]
    if not made:
        return Surface(np.zeros((0, 3, 3)), np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.zeros(0, bool))
    triangles, polygons, pieces, tones, shown = columns
    return Surface(triangles.astype(np.float64), polygons, pieces, tones, shown)


def _outline(shape: Shape) -> list[tuple[float, float]]:
    """From above, one unit across."""
    if shape.name in ("cylinder", "ball", "gem"):
        angles = ((side + 0.5) * math.tau / shape.sides for side in range(shape.sides))
        return [(math.cos(angle) / 2, -math.sin(angle) / 2) for angle in angles]
    if shape.name == "box" and shape.bevel and shape.size[0] and shape.size[2]:
        x, z = (max(0.5 - shape.bevel / abs(length), 0) for length in shape.size[::2])
        return [(0.5, z), (0.5, -z), (x, -0.5), (-x, -0.5), (-0.5, -z), (-0.5, z), (-x, 0.5), (x, 0.5)]
    return list(_SQUARE)


def _tones(rows: int) -> list[float]:
    return [_FOOT_TONE + (_HEAD_TONE - _FOOT_TONE) * row / (rows - 1) for row in range(rows)] if rows > 1 else [1.0]


def _stacked(shape: Shape) -> Iterator[tuple[_Piece, float]]:
    """A box, a roof or a cylinder."""
    width, height, depth = shape.size
    narrowing = 1 - shape.top[0], 1 if shape.name == "roof" else 1 - shape.top[1]
    outline = _outline(shape)

    def ring(share: float, jut: float = 0.0) -> _Polygon:
        across, along = width * (1 - narrowing[0] * share), depth * (1 - narrowing[1] * share)
        across += 2 * jut if narrowing[0] or not narrowing[1] else 0
        return [(x * across, (height - shape.point) * share, z * (along + 2 * jut)) for x, z in outline]

    for row, tone in enumerate(_tones(shape.rows)):
        rings = [ring(row / shape.rows, shape.lap if row else 0), ring((row + 1) / shape.rows)]
        if shape.point and row == shape.rows - 1:
            rings.append([(0, height, 0)] * len(outline))
        yield _closed(rings), tone


def _round(shape: Shape) -> Iterator[tuple[_Piece, float]]:
    width, height, depth = shape.size
    outline = _outline(shape)
    profile = _BALL if shape.name == "ball" else _GEM
    yield (
        _closed([[(x * width * girth, up * height, z * depth * girth) for x, z in outline] for girth, up in profile]),
        1,
    )


def _patch(shape: Shape) -> Iterator[tuple[_Piece, float]]:
    """Four triangles round the centre lie on a tile's surface whichever way the tile is split."""
    corners = [(x * shape.size[0], 0.0, z * shape.size[2]) for x, z in _SQUARE]
    yield [[this, after, (0, 0, 0)] for this, after in pairwise([*corners, corners[0]])], 1


def _gable(shape: Shape) -> Iterator[tuple[_Piece, float]]:
    """Two slabs that meet in a ridge along x, in rows that lap like shingles."""
    width, height, depth = shape.size
    rise = height - shape.thickness
    for row, tone in enumerate(_tones(shape.rows)):
        low, high = ((depth / 2 * (1 - step / shape.rows), rise * step / shape.rows) for step in (row, row + 1))
        section = [low, high, (high[0], high[1] + shape.thickness), (low[0], low[1] + shape.thickness + shape.lap)]
        for side in (1, -1):
            yield _closed([[(x * side, y, z * side) for z, y in section] for x in (-width / 2, width / 2)]), tone


def _arch(shape: Shape) -> Iterator[tuple[_Piece, float]]:
    """A door or a window with a round head, facing along z."""
    width, height, depth = shape.size
    rise = min(width / 2, height)
    angles = [step * math.pi / (shape.sides - 3 or 1) for step in range(max(shape.sides - 2, 2))]
    head = [(math.cos(angle) * width / 2, height - rise + math.sin(angle) * rise) for angle in angles]
    section = [(-width / 2, 0), (width / 2, 0), *head]
    yield _closed([[(x, y, z) for x, y in section] for z in (-depth / 2, depth / 2)]), 1


_PIECES = {"ball": _round, "gem": _round, "patch": _patch, "gable": _gable, "arch": _arch}


def _closed(rings: list[_Polygon]) -> _Piece:
    """The sides between the rings, and the two ends."""
    count = len(rings[0])
    sides = [
        [lower[this], lower[(this + 1) % count], upper[(this + 1) % count], upper[this]]
        for lower, upper in pairwise(rings)
        for this in range(count)
    ]
    return [*sides, rings[-1], rings[0][::-1]]


def normals(triangles: Floats) -> Floats:
    """Outward, and twice as long as each triangle's area."""
    return np.asarray(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), np.float64)


def rotation(axis: int, degrees: float) -> Floats:
    """A right-handed turn about x (0), y (1) or z (2), for column vectors."""
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    first = (axis + 1) % 3
    second = (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = cos
    matrix[first, second] = -sin
    matrix[second, first] = sin
    return matrix
