"""Colours from model files, as the numbers that faces carry."""

import numpy as np

from game.base.arrays import Array


def from_linear(linear: Array) -> Array:
    linear = np.clip(linear, 0, 1)
    return np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def packed(colours: Array) -> Array:
    """[n, 3] from 0 to 1 as 0xRRGGBB."""
    levels = np.rint(np.clip(colours, 0, 1) * 255).astype(np.uint32)
    return np.asarray(levels[:, 0] << 16 | levels[:, 1] << 8 | levels[:, 2])
