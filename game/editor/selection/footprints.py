"""The tiles of many things, of which only so many are marked at once."""

from collections.abc import Sequence

import numpy as np

from game.base.arrays import Array
from game.editor.map_entries import MapEntry
from game.terrain import Tile

_MOST_MARKED = 2500


class Footprints:
    def __init__(self, things: Sequence[MapEntry]) -> None:
        self._corners = np.array([thing.at for thing in things]).reshape(-1, 2)
        self._places = np.array([tile for thing in things for tile in thing.tiles]).reshape(-1, 2) + 0.5

    def nearest_things(self, tile: Tile, most: int) -> list[int]:
        """Their places in the list."""
        return list(_nearest(self._corners, tile, most).tolist())

    def nearest_places(self, tile: Tile) -> Array:
        """The middles of tiles."""
        return np.asarray(self._places[_nearest(self._places, tile, _MOST_MARKED)])


def _nearest(places: Array, tile: Tile, most: int) -> Array:
    if len(places) <= most:
        return np.arange(len(places))
    return np.argpartition((places[:, 0] - tile[0]) ** 2 + (places[:, 1] - tile[1]) ** 2, most)[:most]
