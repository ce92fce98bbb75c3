"""The plain shapes that marks and effects are drawn with."""

import math

import numpy as np

from game.base.arrays import Floats
from game.content.meshes.solids import normals, rotation, shape_triangles


def coarse_mark_shapes() -> dict[str, Floats]:
    square = shape_triangles("box", 4, (1, 1)) * (0.85, 0, 0.85)
    puff = shape_triangles("cylinder", 4, (0, 0)) - (0, 0.5, 0)
    return {
        "disc": square[normals(square)[:, 1] > 0],
        "ring": _band(8, 0.52, 0.38),
        "puff": puff,
        "pool": _band(12, 0.5, 0),
    }


def mark_shapes() -> dict[str, Floats]:
    """Shapes one unit across. Those from the block on are solid, as the puff is, and the rest are draped."""
    bar = shape_triangles("patch", 4, (1, 1)) * (1, 1, 0.14)
    block = shape_triangles("box", 4, (1, 1))
    spike = shape_triangles("box", 4, (0, 0))
    return {
        "tile": shape_triangles("patch", 4, (1, 1)),
        "frame": _band(4, math.sqrt(0.5), math.sqrt(0.5) * 0.88),
        "streak": bar,
        "puff": shape_triangles("ball", 5, (1, 1)) - (0, 0.5, 0),
        "disc": _band(12, 0.5, 0),
        "ring": _band(20, 0.5, 0.41),
        "range": _band(96, 0.5, 0.492),
        "cross": np.concatenate([bar * 0.8 @ rotation(1, angle).T for angle in (45, -45)]),
        "chevron": np.concatenate(
            [(bar * (0.62, 1, 1.15) - (0.23, 0, 0)) @ rotation(1, angle).T + (0.2, 0, 0) for angle in (45, -45)]
        ),
        # In bands, so that it follows uneven ground.
        "pool": np.concatenate([_band(24, (band + 1) / 8, band / 8) for band in range(4)]),
        "rim": _band(32, 0.5, 0.465),
        "block": block,
        "spike": spike,
        "flame": np.concatenate([spike * (1, 0.75, 1), spike * (-1, -0.25, 1)]) + np.array([0, 0.25, 0]),
        "plus": np.concatenate([(block - (0, 0.5, 0)) * (0.3 + 0.7 * axis) for axis in np.eye(3)[:2]])
        @ rotation(1, 45).T,
        "star": np.concatenate([spike * (0.4, 0.5, 0.4) @ rotation(0, 72 * point).T for point in range(5)]),
    }


def _band(sides: int, outer: float, inner: float) -> Floats:
    angles = (np.arange(sides + 1) + 0.5) * math.tau / sides
    circle = np.stack([np.cos(angles), np.zeros_like(angles), -np.sin(angles)], axis=1)
    this = circle[:-1]
    after = circle[1:]
    halves = ((this * outer, after * outer, after * inner), (this * outer, after * inner, this * inner))
    triangles = np.concatenate([np.stack(corners, axis=1) for corners in halves])
    return np.asarray(triangles[normals(triangles)[:, 1] > 0])
