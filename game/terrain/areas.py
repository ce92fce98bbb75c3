"""Rectangles of tiles."""

from collections.abc import Iterable

import numpy as np

from game.base.arrays import Array

Area = tuple[int, int, int, int]  # left, top, right and bottom, in tiles; the last two are just outside it

_CELL = 8  # tiles
_SPARE_CELLS = 12  # that an area may hold for nothing, since each area has a cost of its own


def grown(area: Area, by: int) -> Area:
    return area[0] - by, area[1] - by, area[2] + by, area[3] + by


def moved(area: Area, east: int, south: int) -> Area:
    return area[0] + east, area[1] + south, area[2] + east, area[3] + south


def clipped(area: Area, bounds: Area) -> Area:
    """Empty if they don't meet."""
    west, north, east, south = bounds
    left, top = min(max(area[0], west), east), min(max(area[1], north), south)
    return left, top, max(min(area[2], east), left), max(min(area[3], south), top)


def around_all(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def tile_count(area: Area) -> int:
    return (area[2] - area[0]) * (area[3] - area[1])


def is_empty(area: Area) -> bool:
    return area[0] >= area[2] or area[1] >= area[3]


def tiles_in(area: Area) -> tuple[slice, slice]:
    """An index into a grid of tiles. The area begins on the grid."""
    return slice(area[1], area[3]), slice(area[0], area[2])


def corners_in(area: Area) -> tuple[slice, slice]:
    return slice(area[1], area[3] + 1), slice(area[0], area[2] + 1)


def area_around(x: Array, y: Array) -> Area:
    return int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1


def clusters(x: Array, y: Array) -> list[Array]:
    """Groups of tiles, as indices, such that the areas around them are few, hold little else, and don't overlap."""
    found = []
    waiting = [np.arange(len(x))] if len(x) else []
    while waiting:
        these = waiting.pop()
        columns, rows = (cells - cells.min() for cells in (x[these] // _CELL, y[these] // _CELL))
        used = np.zeros((rows.max() + 1, columns.max() + 1), bool)
        used[rows, columns] = True
        if used.size <= 2 * np.count_nonzero(used) + _SPARE_CELLS:
            found.append(these)
        else:
            first = rows < used.shape[0] // 2 if used.shape[0] > used.shape[1] else columns < used.shape[1] // 2
            waiting += [these[first], these[~first]]
    return found
