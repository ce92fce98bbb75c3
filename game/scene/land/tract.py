"""A terrain to be drawn, with the landscape that it is drawn in."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from game.base.arrays import Array, Mask
from game.content.landscapes import Growth, Landscape
from game.render import ids
from game.scene.art import Art
from game.scene.land.noise import drift, eased
from game.terrain import GroundKind, Terrain
from game.terrain.areas import Area, clipped, grown, is_empty, moved, tiles_in

_CLEAR_SHARE = 0.34  # of the margin, before the haze begins
_FULL_SUN_EVENS = np.array([0.93, 0.95, 0.97], np.float32)  # so that a given colour looks like itself on level ground


@dataclass(frozen=True, eq=False)
class Tract:
    """With a `margin`, it is the outskirts: the terrain is the map with that many tiles more all round."""

    terrain: Terrain
    art: Art
    landscape: Landscape
    margin: int = 0
    bare: Mask | None = None  # where a map's own art lies

    def colour(self, name: str) -> int:
        return self.landscape.colours[name] if name in self.landscape.colours else self.art.colour(name)

    def rgb(self, name: str) -> Array:
        return evened(self.colour(name)) if name.startswith("#") else channels(self.colour(name))

    def growth(self, ground: GroundKind) -> Growth:
        return self.landscape.grounds.get(ground.name, Growth())

    @cached_property
    def at_sea(self) -> bool:
        return any(ground.water and ground.name == self.landscape.outskirts.ground for ground in self.terrain.grounds)

    def within(self, area: Area) -> Area:
        return clipped(area, self.terrain.area)

    def places(self, area: Area) -> tuple[Array, Array]:
        """Where on the map its columns and rows are."""
        left, top, right, bottom = moved(area, -self.margin, -self.margin)
        return np.arange(left, right), np.arange(top, bottom)

    def own_parts(self, area: Area, side: int) -> list[Area]:
        """Areas of whole squares with that side, which hold all the tiles in `area` that the tract draws."""
        left, top, right, bottom = area
        squares = left // side * side, top // side * side, -(-right // side) * side, -(-bottom // side) * side
        return outer_parts(squares, self.terrain.area, self.margin, side) if self.margin else [self.within(squares)]

    @property
    def beyond(self) -> Array:
        """How far outside the map each tile is."""
        return _distances(self.terrain.area, self.margin)[0]

    @property
    def haze(self) -> Array:
        """From 0 on the map to 1 at the outskirts' edge."""
        return _distances(self.terrain.area, self.margin)[1]

    @cached_property
    def shown(self) -> Mask:
        """Its own tiles, in our own look."""
        shown = _distances(self.terrain.area, self.margin)[2] if self.margin else self.terrain.solid
        return shown if self.bare is None else shown & ~self.bare

    @property
    def haze_reach(self) -> tuple[float, float]:
        """How far beyond the map it begins, and is whole."""
        return _haze_reach(self.margin)

    def owners(self, x: Array, y: Array) -> Array:
        """The id of what stands on each of these columns and rows."""
        return np.full(len(x), ids.SIDE) if self.margin else np.asarray(ids.SCENERY + y * self.terrain.width + x)


def outer_parts(area: Area, whole: Area, margin: int, side: int = 1) -> list[Area]:
    """What of it lies within `margin` of the edge of `whole`, in squares with that side, which divides the margin."""
    _, _, width, height = whole
    right, bottom = ((edge - margin) // side * side for edge in (width, height))
    strips = (
        (0, 0, width, margin),
        (0, bottom, width, height),
        (0, margin, margin, bottom),
        (right, margin, width, bottom),
    )
    return [part for strip in strips if not is_empty(part := clipped(area, strip))]


def distance_outside(xs: Array, ys: Array, columns: int, rows: int) -> Array:
    """[y, x]: from a grid with so many columns and rows."""
    across, down = (
        np.maximum(np.maximum(-places, places - (count - 1)), 0).astype(np.float32)
        for places, count in ((xs, columns), (ys, rows))
    )
    return np.asarray(np.hypot(across, down[:, None]))


@lru_cache(maxsize=4)
def _distances(whole: Area, margin: int) -> tuple[Array, Array, Mask]:
    """For each tile: how far beyond the map it is, its haze, and whether it is beyond at all."""
    beyond, haze = np.zeros((2, whole[3], whole[2]), np.float32)
    _, _, columns, rows = grown(moved(whole, -margin, -margin), -margin)
    start, stop = _haze_reach(margin)
    for part in outer_parts(whole, whole, margin):
        xs, ys = np.arange(part[0], part[2]) - margin, np.arange(part[1], part[3]) - margin
        beyond[tiles_in(part)] = distances = distance_outside(xs, ys, columns, rows)
        far = ((distances - start) / (stop - start)).clip(0, 1)
        haze[tiles_in(part)] = eased(far + drift(xs, ys, 5, 20) * far * (1 - far) * 0.7)
    return beyond, haze, beyond > 0


def _haze_reach(margin: int) -> tuple[float, float]:
    return margin * _CLEAR_SHARE, max(margin - 2.0, 1.0)


def channels(colours: int | Array) -> Array:
    """Red, green and blue, along a new first axis."""
    return np.array([colours >> shift & 255 for shift in (16, 8, 0)], np.float32)


def evened(colours: int | Array) -> Array:
    return np.asarray((channels(colours).T * _FULL_SUN_EVENS).T)


def packed(rgb: Array) -> Array:
    red, green, blue = np.clip(rgb + 0.5, 0, 255).astype(np.uint32)
    return np.asarray(red << 16 | green << 8 | blue)
