"""The tiles that a brush, a rectangle or a fill covers."""

import math
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Mask
from game.editor.symmetry import Flip
from game.sim.navigation.grid import Grid
from game.terrain import Terrain, Tile, corners_of
from game.terrain.areas import Area, clipped, corners_in, grown, tiles_in

# A place on the map, in whole or half tiles. Sums of those are exact, so mirror images come out alike.
Spot = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Patch:
    """Some of the tiles of an area that lies on the map."""

    area: Area
    tiles: Mask

    @property
    def tile_box(self) -> tuple[slice, slice]:
        return tiles_in(self.area)

    @property
    def corner_box(self) -> tuple[slice, slice]:
        return corners_in(self.area)

    @property
    def corners(self) -> Mask:
        return corners_of(self.tiles)

    def with_margin(self, margin: int, terrain: Terrain) -> "Patch":
        """The same tiles in a larger area."""
        area = clipped(grown(self.area, margin), terrain.area)
        left, top, right, bottom = (abs(new - old) for new, old in zip(area, self.area, strict=True))
        return Patch(area, np.pad(self.tiles, ((top, bottom), (left, right))))

    def flipped(self, flip: Flip) -> "Patch":
        height, width = self.tiles.shape
        x, y = flip.corner(self.area[:2], (width, height))
        return Patch((x, y, x + width, y + height), flip.grid(self.tiles))


def flipped_spot(spot: Spot, flip: Flip) -> Spot:
    return flip.size[0] - spot[0] if flip.across else spot[0], flip.size[1] - spot[1] if flip.down else spot[1]


def brush_centre(place: tuple[float, float], size: int) -> Spot:
    """The middle of a tile, or a corner for a brush of an even size."""
    x, y = (math.floor(part) + 0.5 if size % 2 else float(round(part)) for part in place)
    return x, y


def corners_around(terrain: Terrain, spot: Spot) -> Array:
    """Their heights: a tile's four, or the one at the spot. Off the map, those at the nearest edge."""
    x, y = min(max(spot[0], 0), terrain.width), min(max(spot[1], 0), terrain.height)
    return terrain.heights[math.floor(y) : math.ceil(y) + 1, math.floor(x) : math.ceil(x) + 1]


def area_near(terrain: Terrain, start: Spot, end: Spot, reach: float) -> Area:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    area = math.floor(left - reach), math.floor(top - reach), math.ceil(right + reach), math.ceil(bottom + reach)
    return clipped(area, terrain.area)


def offsets(area: Area, origin: Spot, corners: bool = False) -> tuple[Array, Array]:
    """East and south from the origin to the middle of each tile, or to each corner: a row and a column."""
    left, top, right, bottom = area
    shift = 0 if corners else 0.5
    return (
        np.arange(left, right + corners)[None, :] + (shift - origin[0]),
        np.arange(top, bottom + corners)[:, None] + (shift - origin[1]),
    )


def line(terrain: Terrain, start: Spot, end: Spot, size: int) -> Patch:
    """A round brush, drawn straight from one spot to the other."""
    area = area_near(terrain, start, end, size / 2)
    x, y = offsets(area, start)
    east, south = end[0] - start[0], end[1] - start[1]
    along = np.clip((x * east + y * south) / (east**2 + south**2 or 1), 0, 1)
    return Patch(area, (x - along * east) ** 2 + (y - along * south) ** 2 <= (size / 2) ** 2)


def rectangle(terrain: Terrain, corner: Spot, opposite: Spot) -> Patch:
    """From the middle of one tile to that of another."""
    left, top, right, bottom = area = area_near(terrain, corner, opposite, 0)
    return Patch(area, np.ones((bottom - top, right - left), bool))


def flood(alike: Mask, tile: Tile) -> Patch:
    """The tiles that are joined to `tile` by their sides."""
    tiles = Grid(np.pad(alike.astype(np.int16), 1)).region_mask([tile])
    rows, columns = (np.flatnonzero(tiles.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    area = columns[0], rows[0], columns[-1] + 1, rows[-1] + 1
    return Patch(area, tiles[tiles_in(area)])


def spread(cells: Array, diagonally: bool = True) -> Array:
    """Each cell takes the largest of itself and its neighbours."""
    padded = np.pad(cells, 1)
    across = np.maximum(np.maximum(padded[:, :-2], padded[:, 2:]), padded[:, 1:-1])
    beside = across if diagonally else padded[:, 1:-1]
    return np.asarray(np.maximum(np.maximum(beside[:-2], beside[2:]), across[1:-1]))
