"""The plain shapes that marks and effects are drawn with."""

import math
from itertools import pairwise

import numpy as np

from game.base.arrays import Floats
from game.content.meshes.solids import normals, rotation, shape_triangles

HALO_HOLE = 0.91  # its inner width, as a share of its outer


def coarse_mark_shapes() -> dict[str, Floats]:
    square = shape_triangles("box", 4, (1, 1)) * (0.85, 0, 0.85)
    puff = shape_triangles("cylinder", 4, (0, 0)) - (0, 0.5, 0)
    return {
        "disc": square[normals(square)[:, 1] > 0],
        "ring": _band(8, 0.52, 0.38),
        "puff": puff,
        "pool": _band(12, 0.5, 0),
        "halo": _band(8, 0.5, 0.5 * HALO_HOLE),
        "slash": _slash(2),
        "cloud": puff,
    }


def mark_shapes() -> dict[str, Floats]:
    """Shapes one unit across. Those from the block on are solid, as the puff is, and the rest are draped."""
    bar = shape_triangles("patch", 4, (1, 1)) * (1, 1, 0.14)
    block = shape_triangles("box", 4, (1, 1))
    spike = shape_triangles("box", 4, (0, 0))
    return {
        "tile": shape_triangles("patch", 4, (1, 1)),
        "facet": np.array([[(0, 0, 0), (1, 0, 0), (0, 0, 1)]], float),  # any triangle, by its axes
        "frame": _band(4, math.sqrt(0.5), math.sqrt(0.5) * 0.88),
        "streak": bar,
        "puff": shape_triangles("ball", 5, (1, 1)) - (0, 0.5, 0),
        "disc": _band(12, 0.5, 0),
        "ring": _band(20, 0.5, 0.4),
        "range": np.concatenate(
            [_band(96, 0.5, 0.494), *(_band(192, 0.48, 0.474, 2) @ rotation(1, 7.5 * dash).T for dash in range(48))]
        ),
        "cross": np.concatenate([bar * 0.8 @ rotation(1, angle).T for angle in (45, -45)]),
        "chevron": _flat([(0.34, 0), (-0.26, 0.3), (-0.1, 0)], [(0.34, 0), (-0.1, 0), (-0.26, -0.3)]),
        "hatch": np.concatenate([_strip(*_diagonal(offset)) for offset in (-0.5, 0.5)]),
        "brackets": np.concatenate([_band(20, 0.5, 0.38, 3) @ rotation(1, 90 * side + 9).T for side in range(4)]),
        # In bands, so that it follows uneven ground.
        "pool": np.concatenate([_band(24, (band + 1) / 8, band / 8) for band in range(4)]),
        "halo": _band(16, 0.5, 0.5 * HALO_HOLE),
        "rim": _band(32, 0.5, 0.465),
        "cracks": np.concatenate([_crack(ray) @ rotation(1, 360 / 7 * ray + 17 * (ray % 3)).T for ray in range(7)]),
        "block": block,
        "spike": spike,
        "flame": np.concatenate([spike * (1, 0.75, 1), spike * (-1, -0.25, 1)]) + np.array([0, 0.25, 0]),
        "plus": np.concatenate([(block - (0, 0.5, 0)) * (0.3 + 0.7 * axis) for axis in np.eye(3)[:2]])
        @ rotation(1, 45).T,
        "cloud": _cloud(),
        "chip": shape_triangles("box", 4, (0.6, 0.8)) * (1.2, 0.7, 0.9) - (0, 0.35, 0),
        "slash": _slash(7),
        "burst": np.concatenate(
            [
                (spike * (0.1, 0.42, 0.1) + (0, 0.1, 0)) @ (rotation(1, 137.5 * ray) @ rotation(2, 15 + 19 * ray)).T
                for ray in range(7)
            ]
        ),
        "wave": _wave(28),
        "star": np.concatenate([spike * (0.4, 0.5, 0.4) @ rotation(0, 72 * point).T for point in range(5)]),
    }


def _flat(*triangles: list[tuple[float, float]]) -> Floats:
    """From corners on the ground, anticlockwise from above with y to the north."""
    return np.insert(np.array(triangles, np.float64) * (1, -1), 1, 0, axis=2)


def _diagonal(offset: float) -> tuple[Floats, Floats]:
    """The edges of a stripe across a tile, which meets those of the next tiles."""

    def edge(sum_of_x_and_z: float) -> Floats:
        ends = np.array([min(sum_of_x_and_z + 0.5, 0.5), max(sum_of_x_and_z - 0.5, -0.5)])
        return np.stack([ends, 0 * ends, sum_of_x_and_z - ends], axis=1)

    return edge(offset - 0.1), edge(offset + 0.1)


def _cloud() -> Floats:
    """Rounder than the puff, since it is drawn unlit and only its outline shows."""
    angles = np.arange(9) * math.tau / 8
    circle = np.stack([np.cos(angles), np.zeros_like(angles), -np.sin(angles)], axis=1) / 2
    rings = [circle * math.cos(up) + (0, math.sin(up) / 2, 0) for up in np.radians([-50, -10, 30, 65, 90])]
    triangles = np.concatenate([_strip(lower, upper) for lower, upper in pairwise(rings)])
    return np.asarray(triangles[np.linalg.norm(normals(triangles), axis=1) > 1e-9])


def _slash(steps: int) -> Floats:
    """A crescent ahead of the origin, one unit out. It slopes, and has two faces, so that it shows from any side."""
    along = np.linspace(0, 1, steps + 1)[:, None]
    angles = (along - 0.5) * 2.3
    outer = np.hstack([np.cos(angles), np.sin(angles) * 0.4, np.sin(angles)])
    width = np.sin(along**0.7 * math.pi)
    inner = outer * (1 - 0.3 * width) + width * (0, 0.12, 0)
    face = _strip(outer, inner)
    return np.concatenate([face, face[:, ::-1]])


def _crack(number: int) -> Floats:
    """A crooked line along +x, which narrows to nothing."""
    along = np.linspace(0, 0.5 - number % 3 * 0.08, 5)
    middle = np.stack([along, 0 * along, along * 0.13 * np.sin(np.arange(5) * 2.6 + number)], axis=1)
    half = np.outer(np.linspace(0.022, 0, 5), (0, 0, 1))
    return _strip(middle + half, middle - half)


def _wave(sides: int) -> Floats:
    """A ring with a jagged crest one unit high, which trails inwards."""
    angles = np.arange(sides + 1) * math.tau / sides
    circle = np.stack([np.cos(angles), np.zeros_like(angles), -np.sin(angles)], axis=1)
    crest = circle * 0.49 + np.outer(1 - np.arange(sides + 1) % 2 * 0.5, (0, 1, 0))
    return np.concatenate([_strip(circle * 0.5, crest), _strip(crest, circle * 0.465)])


def _strip(outer: Floats, inner: Floats) -> Floats:
    halves = ((outer[:-1], outer[1:], inner[1:]), (outer[:-1], inner[1:], inner[:-1]))
    return np.concatenate([np.stack(corners, axis=1) for corners in halves])


def _band(sides: int, outer: float, inner: float, drawn: int = 0) -> Floats:
    """A flat ring, or only so many of its sides as are `drawn`."""
    angles = (np.arange((drawn or sides) + 1) + 0.5) * math.tau / sides
    circle = np.stack([np.cos(angles), np.zeros_like(angles), -np.sin(angles)], axis=1)
    triangles = _strip(circle * outer, circle * inner)
    return np.asarray(triangles[normals(triangles)[:, 1] > 0])
