"""The landscape: a kind of ground for each tile and a height for each corner."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats, Mask
from game.terrain.grounds import GroundKind

Tile = tuple[int, int]

STEP = 0.25  # world units in one step of height
MAX_HEIGHT = 35
MAX_SIDE = 1024
COLOURED = 1 << 24
MAX_SLOPE = 2  # steps between corners that can still be walked and built on
SIDES: tuple[Tile, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))  # east, then clockwise


@dataclass(frozen=True, eq=False)
class Terrain:
    """`ground` is uint8 [y, x]; `heights` is uint8 with one more row and column."""

    ground: Array
    heights: Array
    grounds: tuple[GroundKind, ...]  # what the numbers in `ground` mean
    colours: Array | None = None  # uint32 [y, x]: COLOURED | 0xRRGGBB, or 0 for the ground's own

    def __post_init__(self) -> None:
        if self.heights.shape != (self.height + 1, self.width + 1):
            raise ValueError("heights need one more row and one more column than the ground")

    @property
    def width(self) -> int:
        return int(self.ground.shape[1])

    @property
    def height(self) -> int:
        return int(self.ground.shape[0])

    def contains(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def matches(self, other: "Terrain") -> bool:
        grids = ("ground", "heights", "colours")
        if self is other or self.grounds != other.grounds:
            return self is other
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in grids)

    def ground_at(self, tile: Tile) -> GroundKind:
        return self.grounds[int(self.ground[tile[1], tile[0]])]

    def where(self, test: Callable[[GroundKind], object]) -> Mask:
        """The tiles whose ground passes the test."""
        return np.asarray(np.array([bool(test(ground)) for ground in self.grounds])[self.ground])

    def corners(self, at: Tile, size: Tile = (1, 1)) -> Array:
        """The heights of all corners of a block of tiles."""
        return self.heights[at[1] : at[1] + size[1] + 1, at[0] : at[0] + size[0] + 1]

    @cached_property
    def _tile_corners(self) -> Array:
        """North-west, north-east, south-west and south-east heights, as [corner, y, x]."""
        h = self.heights.astype(np.int8)
        return np.stack([h[:-1, :-1], h[:-1, 1:], h[1:, :-1], h[1:, 1:]])

    @cached_property
    def slope(self) -> Array:
        """Steps between each tile's highest and lowest corner."""
        return np.asarray(np.ptp(self._tile_corners, axis=0))

    @cached_property
    def main_diagonal(self) -> Mask:
        """True where a tile is split from north-west to south-east."""
        north_west, north_east, south_west, south_east = self._tile_corners
        return np.asarray(abs(north_west - south_east) <= abs(north_east - south_west))

    @cached_property
    def solid(self) -> Mask:
        return self.where(lambda ground: ground.solid)

    @cached_property
    def water(self) -> Mask:
        return self.where(lambda ground: ground.water)

    @cached_property
    def walkable(self) -> Mask:
        return np.asarray(self.where(lambda ground: ground.walkable) & (self.slope <= MAX_SLOPE))

    @cached_property
    def height_range(self) -> tuple[int, int]:
        return int(self.heights.min()), int(self.heights.max())

    def surface(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The height of the tiles' triangles in world units. Points off the map take the nearest edge's."""
        xs = np.clip(x, 0, self.width)
        ys = np.clip(y, 0, self.height)
        column = np.minimum(xs.astype(np.intp), self.width - 1)
        row = np.minimum(ys.astype(np.intp), self.height - 1)
        u = xs - column
        v = ys - row
        nw, ne, sw, se = self._tile_corners[:, row, column].astype(np.float64)
        fold = np.where(self.main_diagonal[row, column], np.minimum(u, v), np.maximum(u + v - 1, 0))
        return np.asarray((nw + (ne - nw) * u + (sw - nw) * v + (nw - ne - sw + se) * fold) * STEP)

    def centre(self, tile: Tile) -> tuple[float, float, float]:
        """The point on the ground in the middle of a tile."""
        x = tile[0] + 0.5
        y = tile[1] + 0.5
        return x, float(self.surface(x, y)), y
