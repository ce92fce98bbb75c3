"""The small shapes that effects are made of. None is random, so the same moment always looks the same."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats
from game.render.meshes import instances, joined, turned
from game.scene.art import Art

_GOLDEN_ANGLE = 2.39996
_FLAME_LAYERS = ((0xF2541B, 1.0, 0.0), (0xFFA62B, 0.7, 0.12), (0xFFEE9C, 0.4, 0.24))  # colour, size and bias


def scattered(count: int, radius: float) -> Floats:
    """Offsets [count, 3] that cover a disc of ground evenly."""
    each = np.arange(count)
    reach = np.sqrt((each + 0.5) / count) * radius
    return np.stack([np.cos(each * _GOLDEN_ANGLE) * reach, 0 * reach, np.sin(each * _GOLDEN_ANGLE) * reach], axis=1)


def bright(
    art: Art, shape: str, origins: Floats, axes: Floats, colour: int, opacity: ArrayLike = 255, bias: float = 0.0
) -> Array:
    """As bright by night as by day."""
    return instances(art.marks[shape], origins, axes, unlit=True, tint=colour, opacity=opacity, bias=bias)


def puff_rings(art: Art, centres: Floats, radii: Floats, progress: Floats, colour: int) -> Array:
    """A ring of puffs that spreads from each centre."""
    counts = (4 + radii * 8).astype(int)
    burst = np.repeat(np.arange(len(counts)), counts)
    puff = np.arange(len(burst)) - (np.cumsum(counts) - counts)[burst]
    centre = centres[burst]
    radius = radii[burst]
    done = progress[burst]
    angles = puff * math.tau / counts[burst] + centre[:, 0]
    outward = np.stack([np.cos(angles) * radius, 0.25 * done, np.sin(angles) * radius], axis=1)
    origins = centre + outward * (0.8 + 0.6 * np.sqrt(done))[:, None]
    axes = turned(angles, (0.2 + 0.16 * (puff % 3)) * np.sqrt(1 - done))
    return instances(art.marks["puff"], origins, axes, opacity=220 * (1 - done), tint=0xFF000000 | colour)


def chips(art: Art, centre: Floats, radius: float, done: float, colour: int) -> Array:
    """Thrown up and outwards."""
    offsets = scattered(9, radius) * done
    offsets[:, 1] = (2.4 + np.arange(9) % 3) * done * (1 - done)
    axes = turned(np.arange(9) + done * 5, 0.17 * min(4 * (1 - done), 1))
    return bright(art, "block", centre + offsets, axes, colour)


def flames(art: Art, bases: Floats, sizes: Floats, clock: float) -> Array:
    phase = bases[:, 0] * 17.3 + bases[:, 2] * 9.1
    axes = turned(phase + clock * 2, sizes * 0.62)
    axes[:, 1, 1] = sizes * (1 + 0.22 * np.sin(clock * 11 + phase) + 0.12 * np.sin(clock * 19 + phase * 2))
    axes[:, 0, 1] = sizes * 0.16 * np.sin(clock * 7 + phase)
    return joined([bright(art, "flame", bases, axes * size, colour, 240, bias) for colour, size, bias in _FLAME_LAYERS])


def rods(art: Art, shape: str, starts: Floats, ends: Floats, width: float, colour: int, opacity: int = 255) -> Array:
    """A block or a spike from each start to its end."""
    along = np.reshape(ends - starts, (-1, 3))
    across = np.cross(along, (0.6, 0.01, 0.8))
    through = np.cross(across, along)
    across, through = (v * width / np.linalg.norm(v, axis=1, keepdims=True).clip(1e-9) for v in (across, through))
    return bright(art, shape, starts, np.stack([across, along, through], axis=2), colour, opacity)
