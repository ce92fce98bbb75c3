"""Chance that is fixed for each place, so that an edit elsewhere moves nothing, and smoothing over tiles."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats
from game.terrain.areas import Area, grown

_PERIOD = 16  # tiles, after which fine noise repeats


def chance(x: ArrayLike, y: ArrayLike, salt: ArrayLike) -> Floats:
    """From 0 to 1, for whole numbers."""
    east, south = (np.atleast_1d(part).astype(np.int64).astype(np.uint32) for part in (x, y))
    mixed = east * 0x9E3779B1 ^ south * 0x85EBCA77 ^ (np.atleast_1d(salt).astype(np.uint32) * 0x27D4EB2F)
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
    held = values.clip(0, 1)
    return np.asarray(held * held * (3 - 2 * held))


def with_rim(grid: Array, area: Area, rim: int, outside: bool | None = None) -> Array:
    """An area of it, and `rim` more all round. Off the grid is what is on its edge, or else `outside`."""
    left, top, right, bottom = grown(area, rim)
    rows, columns = grid.shape
    part = grid[max(top, 0) : bottom, max(left, 0) : right]
    if left >= 0 and top >= 0 and right <= columns and bottom <= rows:
        return part
    if outside is not None:
        lacking = np.maximum([(-top, bottom - rows), (-left, right - columns)], 0)
        return np.pad(part, lacking, constant_values=outside)
    part = part.take(np.arange(top, bottom) - max(top, 0), 0, mode="clip")
    return part.take(np.arange(left, right) - max(left, 0), 1, mode="clip")


def padded(grid: Array, rim: int) -> Array:
    """With its edges repeated. `np.pad` takes many times as long over a small one."""
    return with_rim(grid, (0, 0, grid.shape[1], grid.shape[0]), rim)


def mean_around(values: Array, reach: int) -> Array:
    """Over the square that reaches so far each way."""
    wider = padded(values, reach).astype(np.float32)
    side = 2 * reach + 1
    across = np.asarray(sum(wider[:, i : i + values.shape[1]] for i in range(side)))
    return np.asarray(sum(across[i : i + values.shape[0]] for i in range(side)) / np.float32(side * side))


def at_corners(tiles: Array) -> Array:
    """The mean of the four tiles round each corner."""
    wider = padded(tiles, 1).astype(np.float32)
    return np.asarray((wider[1:, 1:] + wider[1:, :-1] + wider[:-1, 1:] + wider[:-1, :-1]) / 4)
