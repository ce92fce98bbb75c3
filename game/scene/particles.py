"""The small shapes that effects are made of. None is random, so the same moment always looks the same."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art

_DUST = np.array([0xCFC5B6, 0xB4AA9E, 0xE2DACA])
_SMOKE = 0xFFF4F1EA
_GOLDEN_ANGLE = 2.39996
_X_FOR_Y = [1, 0, 2]
_FLAME_LAYERS = ((0xF2541B, 1.0, 0.0), (0xFFA62B, 0.7, 0.12), (0xFFEE9C, 0.4, 0.24))  # colour, size and bias


def scattered(count: int, radius: float) -> Floats:
    """Offsets [count, 3] that cover a disc of ground evenly."""
    return _over_a_unit_disc(count) * radius


@lru_cache(maxsize=64)
def _over_a_unit_disc(count: int) -> Floats:
    each = np.arange(count)
    reach = np.sqrt((each + 0.5) / count)
    return np.stack([np.cos(each * _GOLDEN_ANGLE) * reach, 0 * reach, np.sin(each * _GOLDEN_ANGLE) * reach], axis=1)


def bright(
    art: Art, shape: str, origins: Floats, axes: Floats, colour: ArrayLike, opacity: ArrayLike = 255, bias: float = 0.0
) -> Array:
    """As bright by night as by day."""
    return instances(art.marks[shape], origins, axes, unlit=True, tint=colour, opacity=opacity, bias=bias)


def dust_rings(art: Art, centres: Floats, radii: Floats, progress: Floats) -> Array:
    """A ring of dust that spreads from each centre."""
    if not len(centres):
        return joined([])
    counts = (4 + radii * 8).astype(int)
    burst = np.repeat(np.arange(len(counts)), counts)
    puff = np.arange(len(burst)) - (np.cumsum(counts) - counts)[burst]
    centre = centres[burst]
    radius = radii[burst]
    done = progress[burst]
    angles = puff * math.tau / counts[burst] + centre[:, 0]
    outward = np.stack(
        [np.cos(angles) * radius, 0.25 * done * np.minimum(radius * 2, 1), np.sin(angles) * radius], axis=1
    )
    origins = centre + outward * (0.8 + 0.6 * np.sqrt(done))[:, None]
    axes = turned(angles, (0.2 + 0.13 * (puff % 3)) * np.minimum(0.25 + radius, 1) * np.sqrt(1 - done))
    return bright(art, "cloud", origins, axes, _DUST[puff % 3], 190 * (1 - done))


def debris(
    art: Art, centre: Floats, radius: float, done: float, colours: Sequence[int], count: int = 9, size: float = 0.12
) -> Array:
    """Pieces that are thrown up and outwards, tumble, land and dwindle."""
    each = np.arange(count)
    flown = np.minimum(done * (2.4 - each % 4 * 0.3), 1)
    offsets = scattered(count, radius) @ turned(centre.sum() * 5)[0] * (0.15 + 0.85 * flown)[:, None]
    offsets[:, 1] = (2 + each % 4 * 0.9) * min(radius, 1.3) * flown * (1 - flown)
    tumble = turned(each + flown * 7)[:, _X_FOR_Y][:, :, _X_FOR_Y]
    axes = turned(each * 2, size * (0.6 + each % 3 * 0.3) * min(4 * (1 - done), 1)) @ tumble
    tints = 0xFF000000 | np.resize(colours, count)
    # A unit's id keeps them from going black by night.
    return instances(art.marks["chip"], centre + offsets, axes, opacity=255, tint=tints, id=ids.UNIT)


def chips(art: Art, starts: Floats, angles: Floats, done: Floats) -> Array:
    """A few splinters that spring from each start, about the way of its angle."""
    fan = np.tile((-0.9, 0.1, 1.0), len(starts))
    ways, flown = np.repeat(angles, 3) + fan, np.repeat(done, 3)
    offsets = np.stack([np.cos(ways) * 0.4, 1.5 - 0.4 * fan - 1.1 * flown, np.sin(ways) * 0.4], axis=1) * flown[:, None]
    axes = turned(ways + flown * 6, 0.1 * (1 - flown**3))
    return bright(art, "chip", np.repeat(starts, 3, axis=0) + offsets, axes, np.resize(_DUST, len(fan)), bias=0.2)


def billows(art: Art, base: Floats, radius: float, done: float) -> Array:
    """Dust that boils up from a patch of ground and thins away."""
    each = np.arange(int(5 + 9 * radius))
    age = np.clip(done * 1.3 - each % 4 * 0.1, 0, 1)
    offsets = scattered(len(each), radius) * (0.9 + 0.4 * age)[:, None]
    offsets[:, 1] = 0.1 + age * (0.3 + each[::-1] / len(each) * (0.7 + radius * 0.6))
    sizes = (0.5 + 0.25 * radius) * (0.7 + each % 3 * 0.2) * np.sqrt(np.sin(age**0.7 * math.pi).clip(0))
    return bright(
        art, "cloud", base + offsets, turned(each, sizes), _DUST[each % 3], 225 * np.minimum(1.6 * (1 - age), 1)
    )


def flames(art: Art, bases: Floats, sizes: Floats, clock: float) -> Array:
    phase = bases[:, 0] * 17.3 + bases[:, 2] * 9.1
    axes = turned(phase + clock * 2, sizes * 0.6)
    axes[:, 1, 1] = sizes * (1.45 + 0.3 * np.sin(clock * 11 + phase) + 0.16 * np.sin(clock * 19 + phase * 2))
    axes[:, 0, 1] = sizes * 0.24 * np.sin(clock * 7 + phase)
    return joined([bright(art, "flame", bases, axes * size, colour, 240, bias) for colour, size, bias in _FLAME_LAYERS])


def chimney_smoke(art: Art, chimneys: Floats, clock: float) -> Array:
    if not len(chimneys):
        return joined([])
    starts = np.repeat(chimneys, 3, axis=0)
    age = (clock * 0.3 + np.arange(len(starts)) % 3 / 3 + starts[:, 0] * 0.37 + starts[:, 2] * 0.61) % 1
    origins = starts + np.outer(age, (0, 0.7, 0)) + np.outer(age * age, (0.25, 0, -0.15))
    axes = turned(age * 2, 0.2 * (0.4 + age))
    return instances(art.marks["puff"], origins, axes, opacity=170 * (1 - age), tint=_SMOKE)


def rods(art: Art, shape: str, starts: Floats, ends: Floats, width: float, colour: int, opacity: int = 255) -> Array:
    """A block or a spike from each start to its end."""
    along = np.reshape(ends - starts, (-1, 3))
    across = np.cross(along, (0.6, 0.01, 0.8))
    through = np.cross(across, along)
    across, through = (v * width / np.linalg.norm(v, axis=1, keepdims=True).clip(1e-9) for v in (across, through))
    return bright(art, shape, starts, np.stack([across, along, through], axis=2), colour, opacity)
