"""How much of each face can be seen from outside, so that detail isn't spent on a head inside a helmet."""

import numpy as np

from game.base.arrays import Floats
from game.content.meshes.solids import rotation
from game.content.meshes.surfaces import areas_of, spread_over

_SAMPLES = 24_000
_SIDE = 48  # cells across each view
_VIEWS = [rotation(0, pitch) @ rotation(1, yaw + pitch) for pitch in (5, 30, 55) for yaw in range(0, 360, 90)]


def exposure(triangles: Floats) -> Floats:
    """For each, the share of a dozen views from around and above in which it is the nearest."""
    areas = areas_of(triangles)
    counts = (areas * (_SAMPLES / max(areas.sum(), 1e-30))).astype(np.intp) + 1
    centred = triangles - (triangles.min(axis=(0, 1)) + triangles.max(axis=(0, 1))) / 2
    radius = max(float(np.linalg.norm(centred, axis=2).max()), 1e-30)
    points = spread_over((centred * (_SIDE / 2 / radius)).astype(np.float32), counts)
    seen = np.zeros(counts.sum())
    for view in _VIEWS:
        across, up, near = view.astype(np.float32) @ points + _SIDE / 2
        cells = across.astype(np.intp) * (_SIDE + 1) + up.astype(np.intp)
        nearest = np.zeros((_SIDE + 1) ** 2, np.float32)
        np.maximum.at(nearest, cells, near)
        seen += near > nearest[cells] - 1
    return np.asarray(np.add.reduceat(seen, np.cumsum(counts) - counts) / counts / len(_VIEWS))
