"""The landscape: a kind of ground for each tile and a height for each corner."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats, Mask
from game.terrain.areas import Area, area_around, clusters
from game.terrain.grounds import GroundKind

Tile = tuple[int, int]

STEP = 0.25  # world units in one step of height
MAX_HEIGHT = 35
MAX_SIDE = 1024
COLOURED = 1 << 24
MAX_SLOPE = 2  # steps between corners that can still be walked and built on
SIDES: tuple[Tile, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))  # east, then clockwise


@dataclass(frozen=True, eq=False)
class Changes:
    """Where two terrains of one size differ. A tile is given as y * width + x, and they rise."""

    heights: Array  # the tiles with a corner at another height
    tiles: Array  # those, and the ones with another ground or colour
    areas: list[Area]  # a few, which hold them all


@dataclass(frozen=True, eq=False)
class Terrain:
    """`ground` is uint8 [y, x]; `heights` is uint8 with one more row and column.

    Each move of a brush makes a new one, so its whole-map properties keep to arithmetic on bytes, which costs about
    as much as a copy.
    """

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

    @property
    def area(self) -> Area:
        return 0, 0, self.width, self.height

    def contains(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def matches(self, other: "Terrain") -> bool:
        grids = ("ground", "heights", "colours")
        if self is other or self.grounds != other.grounds:
            return self is other
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in grids)

    def changes_from(self, old: "Terrain") -> Changes:
        """`old` has the same size. Asking again costs nothing."""
        return _changes(old, self)

    def ground_at(self, tile: Tile) -> GroundKind:
        return self.grounds[int(self.ground[tile[1], tile[0]])]

    def where(self, test: Callable[[GroundKind], object]) -> Mask:
        """The tiles whose ground passes the test."""
        passing = np.array([bool(test(ground)) for ground in self.grounds])
        usual = bool(passing.mean() > 0.5)
        found = np.full(self.ground.shape, usual)
        for number in np.flatnonzero(passing != usual).tolist():
            found ^= self.ground == number
        return found

    def corners(self, at: Tile, size: Tile = (1, 1)) -> Array:
        """The heights of all corners of a block of tiles."""
        return self.heights[at[1] : at[1] + size[1] + 1, at[0] : at[0] + size[0] + 1]

    @cached_property
    def slope(self) -> Array:
        """Steps between each tile's highest and lowest corner, as int8."""
        heights = self.heights.astype(np.int8)
        return np.asarray(_of_corners(np.maximum, heights) - _of_corners(np.minimum, heights))

    @cached_property
    def main_diagonal(self) -> Mask:
        """True where a tile is split from north-west to south-east."""
        h = self.heights.astype(np.int8)
        return np.asarray(abs(h[:-1, :-1] - h[1:, 1:]) <= abs(h[:-1, 1:] - h[1:, :-1]))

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
        xs = np.minimum(np.maximum(x, 0), self.width)  # `np.clip` takes several times as long
        ys = np.minimum(np.maximum(y, 0), self.height)
        column = np.minimum(xs.astype(np.intp), self.width - 1)
        row = np.minimum(ys.astype(np.intp), self.height - 1)
        u = xs - column
        v = ys - row
        stride = self.width + 1
        corner = row * stride + column
        nw, ne, sw, se = self.heights.take(np.add.outer((0, 1, stride, stride + 1), corner)).astype(np.float64)
        fold = np.where(abs(nw - se) <= abs(ne - sw), np.minimum(u, v), np.maximum(u + v - 1, 0))
        return np.asarray((nw + (ne - nw) * u + (sw - nw) * v + (nw - ne - sw + se) * fold) * STEP)

    def centre(self, tile: Tile) -> tuple[float, float, float]:
        """The point on the ground in the middle of a tile."""
        x = tile[0] + 0.5
        y = tile[1] + 0.5
        return x, float(self.surface(x, y)), y


def _of_corners(combine: np.ufunc, corners: Array) -> Array:
    """For each tile, its four corners' values combined."""
    across = combine(corners[:, :-1], corners[:, 1:])
    return np.asarray(combine(across[:-1], across[1:]))


@lru_cache(maxsize=2)
def _changes(old: Terrain, new: Terrain) -> Changes:
    changed = np.zeros(new.ground.shape, bool)
    if new.heights is not old.heights:
        changed = _of_corners(np.bitwise_or, new.heights != old.heights)
    heights = np.flatnonzero(changed)
    for before, after in ((old.ground, new.ground), (old.colours, new.colours)):
        if before is not after:
            changed |= np.not_equal(0 if before is None else before, 0 if after is None else after)
    tiles = np.flatnonzero(changed)
    y, x = np.divmod(tiles, new.width)
    return Changes(heights, tiles, [area_around(x[these], y[these]) for these in clusters(x, y)])
