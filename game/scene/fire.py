"""Flames on buildings. None is random, so the same moment always looks the same."""

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes.colours import packed
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.particles import flames

_TONGUES = 6
_SPARKS = 2  # of the tongues, which fly higher and are tiny
_COOLING = np.array([(255, 226, 110), (255, 150, 36), (226, 62, 24)])
_OVER_THE_ROOF = 0.2  # or the slope would hide half of each


def blazes(art: Art, bases: Floats, sizes: Floats, clock: float) -> Array:
    """A steady heart at each base, from which tongues break away, redden and shrink."""
    tongue = np.tile(np.arange(_TONGUES), len(bases))
    starts, size = np.repeat(bases, _TONGUES, axis=0), np.repeat(sizes, _TONGUES)
    is_spark = tongue < _SPARKS
    phase = starts[:, 0] * 5.3 + starts[:, 2] * 3.1 + tongue * 2.4
    age = (clock * np.where(is_spark, 0.7, 1.3) + phase * 0.61) % 1
    spread = size * np.where(is_spark, 0.2 + 0.5 * age, 0.36 * (1 - 0.7 * age))
    rise = size * age * np.where(is_spark, 2.6, 1.25)
    origins = starts + np.stack([np.cos(phase) * spread, rise, np.sin(phase) * spread], axis=1)
    swell = np.where(is_spark, 0.13, 0.75 * np.minimum(age * 6, 1) * (1 - age) ** 0.7)
    axes = turned(phase + clock * 3, size * swell) * (0.6, 1.15, 0.6)
    heat = np.where(is_spark, 0.3, 1) * age
    colours = packed(np.stack([np.interp(heat, (0, 0.3, 0.8), channel) for channel in _COOLING.T], axis=1))
    tongues = instances(art.marks["flame"], origins, axes, unlit=True, tint=colours, opacity=240)
    made = joined([tongues, flames(art, bases, sizes, clock)])
    made["bias"] += _OVER_THE_ROOF
    return made
