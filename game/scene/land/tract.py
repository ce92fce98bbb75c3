"""A terrain to be drawn, with the landscape that it is drawn in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.base.arrays import Array, Mask
from game.content.landscapes import Growth, Landscape
from game.render import ids
from game.scene.art import Art
from game.scene.land.noise import drift, eased
from game.terrain import GroundKind, Terrain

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

    @cached_property
    def xs(self) -> Array:
        """Each column's place on the map."""
        return np.arange(self.terrain.width) - self.margin

    @cached_property
    def ys(self) -> Array:
        return np.arange(self.terrain.height) - self.margin

    @cached_property
    def beyond(self) -> Array:
        """How far outside the map each tile is."""
        return distance_outside(self.terrain.ground.shape, self.margin)

    @cached_property
    def shown(self) -> Mask:
        """Its own tiles, in our own look."""
        shown = self.beyond > 0 if self.margin else self.terrain.solid
        return shown if self.bare is None else shown & ~self.bare

    @cached_property
    def haze(self) -> Array:
        """From 0 on the map to 1 at the outskirts' edge."""
        start, stop = self.haze_reach
        far = ((self.beyond - start) / (stop - start)).clip(0, 1)
        return eased(far + drift(self.xs, self.ys, 5, 20) * far * (1 - far) * 0.7)

    @property
    def haze_reach(self) -> tuple[float, float]:
        """How far beyond the map it begins, and is whole."""
        return self.margin * _CLEAR_SHARE, max(self.margin - 2.0, 1.0)

    def owners(self, x: Array, y: Array) -> Array:
        """The id of what stands on each of these columns and rows."""
        return np.full(len(x), ids.SIDE) if self.margin else np.asarray(ids.SCENERY + y * self.terrain.width + x)


def distance_outside(shape: tuple[int, ...], margin: int) -> Array:
    down, across = (np.maximum(abs(np.arange(side) - (side - 1) / 2) - (side - 1) / 2 + margin, 0) for side in shape)
    return np.asarray(np.hypot(across.astype(np.float32), down.astype(np.float32)[:, None]))


def channels(colours: int | Array) -> Array:
    """Red, green and blue, along a new first axis."""
    return np.array([colours >> shift & 255 for shift in (16, 8, 0)], np.float32)


def evened(colours: int | Array) -> Array:
    return np.asarray((channels(colours).T * _FULL_SUN_EVENS).T)


def packed(rgb: Array) -> Array:
    red, green, blue = np.clip(rgb + 0.5, 0, 255).astype(np.uint32)
    return np.asarray(red << 16 | green << 8 | blue)
