"""Adding and cutting land at the map's sides."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from game.base.arrays import Array
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.content.toml.table import Table
from game.terrain import Terrain, Tile
from game.terrain.areas import Area

_PLACED_TABLES = ("buildings", "units", "decorations", "raids", "goals", "hints", "triggers")
_TILE_KEYS = ("at", "to", "from")


class Margins(NamedTuple):
    """Tiles to add at each side, or to cut if negative."""

    west: int = 0
    north: int = 0
    east: int = 0
    south: int = 0

    def around(self, terrain: Terrain) -> Area:
        """The new map, in the old one's tiles."""
        return -self.west, -self.north, terrain.width + self.east, terrain.height + self.south

    def size_of(self, terrain: Terrain) -> Tile:
        return self.west + terrain.width + self.east, self.north + terrain.height + self.south


def commonest_open_ground(terrain: Terrain) -> int:
    walkable = (number for number, ground in enumerate(terrain.grounds) if ground.walkable)
    return max(walkable, key=lambda number: int(np.count_nonzero(terrain.ground == number)), default=0)


def resized(terrain: Terrain, margins: Margins, continued: bool = False) -> Terrain:
    """New land has the old edge's height. If `continued` it has its ground and colour too, and is otherwise open."""
    left, top, right, bottom = margins.around(terrain)

    def taken(grid: Array, more: int = 0) -> Array:
        rows = grid.take(np.arange(top, bottom + more), axis=0, mode="clip")
        return np.asarray(rows.take(np.arange(left, right + more), axis=1, mode="clip"))

    ground = taken(terrain.ground)
    colours = None if terrain.colours is None else taken(terrain.colours)
    if not continued:
        y, x = np.ogrid[top:bottom, left:right]
        new = (x < 0) | (x >= terrain.width) | (y < 0) | (y >= terrain.height)
        ground[new] = commonest_open_ground(terrain)
        colours = None if colours is None else colours * ~new
    return Terrain(ground, taken(terrain.heights, 1), terrain.grounds, colours)


def moved_tiles(data: dict[str, Any], margins: Margins) -> dict[KeyPath, list[int]]:
    """Every tile that a level's data names, as it is numbered afterwards."""
    if not (margins.west or margins.north):
        return {}
    return {
        path: [x + margins.west, y + margins.north]
        for table, entries in data.items()
        if table.lower() in _PLACED_TABLES
        for path, (x, y) in _tiles_in(entries, (table,))
    }


def _tiles_in(data: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Tile]]:
    for step, value in data.items() if isinstance(data, dict) else enumerate(data if isinstance(data, list) else ()):
        if str(step).lower() in _TILE_KEYS and (tile := _tile(value)):
            yield (*path, step), tile
        elif isinstance(value, dict | list):
            yield from _tiles_in(value, (*path, step))


def _tile(value: Any) -> Tile | None:
    match value:
        case [int(x), int(y)]:
            return x, y
    return Table(Document("", {"at": value})).tile("at")  # the reader takes other spellings too
