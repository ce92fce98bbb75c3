"""The median height of a map's tiles, which an edit changes without going through them all."""

import numpy as np

from game.base.arrays import Array
from game.terrain import Terrain
from game.terrain.areas import corners_in

_SUMS = 4 * 255 + 1


class UsualHeight:
    def __init__(self, terrain: Terrain) -> None:
        self._counts = _counted(terrain.heights)

    def follow(self, old: Terrain, terrain: Terrain) -> None:
        for area in terrain.changes_from(old).areas:
            self._counts += _counted(terrain.heights[corners_in(area)]) - _counted(old.heights[corners_in(area)])

    @property
    def steps(self) -> int:
        totals = self._counts.cumsum()
        middles = totals.searchsorted([(totals[-1] - 1) // 2, totals[-1] // 2], side="right")
        return round(float(middles.mean()) / 4)


def _counted(corners: Array) -> Array:
    """How many tiles there are for each sum of their corners."""
    across = corners[:, 1:].astype(np.int16) + corners[:, :-1]
    return np.bincount((across[1:] + across[:-1]).ravel(), minlength=_SUMS)
