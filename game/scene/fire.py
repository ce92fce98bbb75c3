"""Flames, embers, their smoke and their light. None is random, so the same moment always looks the same."""

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes.colours import packed
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.marks import glows
from game.scene.particles import bright, flames, scattered

_TONGUES = 6
_SPARKS = 2  # of the tongues, which fly higher and are tiny
_COOLING = np.array([(255, 226, 110), (255, 150, 36), (226, 62, 24)])
_OVER_THE_ROOF = 0.2  # or the slope would hide half of each
_PUFFS = 7
_SMOKE_BY_DAY = np.array([(70, 62, 66), (104, 98, 104), (150, 146, 150)])  # as it rises
_SMOKE_BY_NIGHT = np.array([(196, 112, 66), (156, 140, 140), (160, 162, 178)])
_WIND = np.array([0.3, 0, -0.2])
_FIRELIGHT = 0xFF9434
_EMBERS = scattered(4, 0.36)


def blazes(art: Art, bases: Floats, sizes: Floats, clock: float) -> Array:
    """A steady heart at each base, from which tongues break away, redden and shrink."""
    tongue = np.tile(np.arange(_TONGUES), len(bases))
    starts, size = np.repeat(bases, _TONGUES, axis=0), np.repeat(sizes, _TONGUES)
    is_spark = tongue < _SPARKS
    phase = starts[:, 0] * 5.3 + starts[:, 2] * 3.1 + tongue * 2.4
    age = (clock * np.where(is_spark, 0.7, 1.3) + phase * 0.61) % 1
    spread = size * np.where(is_spark, 0.2 + 0.5 * age, 0.36 * (1 - 0.7 * age))
    rise = size * age * np.where(is_spark, 3.4, 1.9)
    origins = starts + np.stack([np.cos(phase) * spread, rise, np.sin(phase) * spread], axis=1)
    swell = np.where(is_spark, 0.13, 0.75 * np.minimum(age * 6, 1) * (1 - age) ** 0.7)
    axes = turned(phase + clock * 3, size * swell) * (0.55, 1.5, 0.55)
    heat = np.where(is_spark, 0.3, 1) * age
    colours = _along(_COOLING, heat)
    tongues = instances(art.marks["flame"], origins, axes, unlit=True, tint=colours, opacity=240)
    made = joined([tongues, flames(art, bases, sizes, clock)])
    made["bias"] += _OVER_THE_ROOF
    return made


def embers(art: Art, beds: Floats, strength: float, clock: float) -> Array:
    """Low flames that swell and sink over a tile round each of the `beds`."""
    origins = (beds[:, None] + _EMBERS @ turned(beds[:, 0] * 2.1 + beds[:, 2] * 3.7)).reshape(-1, 3)
    phase = origins[:, 0] * 17.3 + origins[:, 2] * 9.1
    heat = 0.5 + 0.35 * np.sin(clock * 2.3 + phase) + 0.15 * np.sin(clock * 9 + phase * 3)
    axes = turned(phase, 0.18 * strength)
    axes[:, 1, 1] = (0.1 + 0.4 * heat**3) * strength
    return bright(art, "flame", origins, axes, _along(_COOLING, 1 - heat), bias=0.15)


def plumes(art: Art, sources: Floats, size: float, darkness: float, clock: float) -> Array:
    """Smoke, which is dark against the day and pale against the night."""
    if not len(sources):
        return joined([])
    starts = np.repeat(sources, _PUFFS, axis=0)
    puff = np.arange(len(starts)) % _PUFFS
    age = (clock * 0.22 + puff / _PUFFS + starts[:, 0] * 0.37 + starts[:, 2] * 0.61) % 1
    drift = np.outer(age * age * 3 + np.sin(puff * 2.4 + age * 4) * age * 0.7, _WIND)
    origins = starts + (drift + np.outer(age, (0, 3.6, 0))) * size
    axes = turned(puff + age * 2, size * (0.3 + age * 0.8) * (0.85 + puff % 3 * 0.15))
    colours = _along(_SMOKE_BY_DAY + (_SMOKE_BY_NIGHT - _SMOKE_BY_DAY) * darkness, age)
    return bright(art, "cloud", origins, axes, colours, 225 * np.minimum(age * 10, 1) * (1 - age) ** 0.8)


def firelight(art: Art, pools: Floats, darkness: float, clock: float) -> Array:
    """On the ground. Each of the `pools` is a map position, a width and a strength up to 1."""
    if not (darkness and len(pools)):
        return joined([])
    x, y, widths, strengths = pools.T
    phase = x * 5.3 + y * 3.1
    flicker = 0.87 + 0.08 * np.sin(clock * 7 + phase) + 0.05 * np.sin(clock * 13 + phase * 2)
    return glows(art, pools[:, :2], _FIRELIGHT, 235 * darkness * strengths * flicker, widths * (0.6 + 0.4 * flicker))


def _along(colours: Floats, shares: Floats) -> Array:
    """From the first of three colours at 0, through the second, to the last."""
    return packed(np.stack([np.interp(shares, (0, 0.3, 0.8), channel) for channel in colours.T], axis=1))
