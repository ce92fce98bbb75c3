"""Chance that is fixed for each place, so that an edit elsewhere moves nothing, and smoothing over tiles."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats
from game.render.scene import Area

_PERIOD = 16  # tiles, after which fine noise repeats


def chance(x: ArrayLike, y: ArrayLike, salt: int) -> Floats:
    """From 0 to 1, for whole numbers."""
    east, south = (np.atleast_1d(part).astype(np.int64).astype(np.uint32) for part in (x, y))
    mixed = east * 0x9E3779B1 ^ south * 0x85EBCA77 ^ (salt * 0x27D4EB2F & 0xFFFFFFFF)
    for multiplier in (0x7FEB352D, 0x846CA68B):
        mixed = (mixed ^ mixed >> 15) * multiplier
    return np.asarray((mixed >> 8) / 2**24)


def drift(xs: Array, ys: Array, length: float, salt: int) -> Array:
    """[y, x] from -1 to 1, changing smoothly over `length` tiles. `xs` and `ys` rise."""
    (columns, across), (rows, down) = (np.divmod(part / length, 1) for part in (xs, ys))
    lattice = chance(np.arange(columns[0], columns[-1] + 2), np.arange(rows[0], rows[-1] + 2)[:, None], salt)
    values = (lattice * 2 - 1).astype(np.float32)
    for cells, shares in ((columns, across), (rows, down)):
        at = (cells - cells[0]).astype(np.intp)
        values = (values[:, at] + (values[:, at + 1] - values[:, at]) * eased(shares).astype(np.float32)).T
    return values


def fine_noise(area: Area, scale: int, length: float, salt: int = 0) -> Array:
    """For each texel of an area, mostly from -2 to 2, in blobs of about `length` tiles."""
    left, top, right, bottom = (edge * scale for edge in area)
    table = _fine_table(scale, length, salt)
    return table.take(np.arange(top, bottom), 0, mode="wrap").take(np.arange(left, right), 1, mode="wrap")


@lru_cache(maxsize=16)
def _fine_table(scale: int, length: float, salt: int) -> Array:
    places = np.arange(_PERIOD * scale)
    waves = np.fft.fftfreq(len(places), 1 / scale) ** 2
    spectrum = np.fft.rfft2(chance(places, places[:, None], 100 + salt) - 0.5)
    table = np.fft.irfft2(spectrum * np.exp(-(waves[:, None] + waves[: spectrum.shape[1]]) * 2 * length**2))
    return np.asarray(table / table.std(), np.float32)


def eased(values: Array) -> Array:
    """Held between 0 and 1, and slow at both ends."""
    held = np.clip(values, 0, 1)
    return np.asarray(held * held * (3 - 2 * held))


def mean_around(values: Array, reach: int) -> Array:
    """Over the square that reaches so far each way."""
    padded = np.pad(values.astype(np.float32), reach, mode="edge")
    side = 2 * reach + 1
    across = np.asarray(sum(padded[:, i : i + values.shape[1]] for i in range(side)))
    return np.asarray(sum(across[i : i + values.shape[0]] for i in range(side)) / np.float32(side * side))


def at_corners(tiles: Array) -> Array:
    """The mean of the four tiles round each corner."""
    padded = np.pad(tiles.astype(np.float32), 1, mode="edge")
    return np.asarray((padded[1:, 1:] + padded[1:, :-1] + padded[:-1, 1:] + padded[:-1, :-1]) / 4)
