"""Colours as 0xRRGGBB, and as red, green and blue."""

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array

_SHIFTS = np.array([16, 8, 0])


def channels(colours: ArrayLike) -> Array:
    return np.asarray(np.asarray(colours, np.int64)[..., None] >> _SHIFTS & 255)


def packed(rgb: Array) -> Array:
    """Fractions are cut off."""
    return np.asarray((np.clip(rgb, 0, 255).astype(np.int64) << _SHIFTS).sum(axis=-1), np.uint32)
