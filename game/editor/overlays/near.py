"""The land near the middle of the view, which is all that is marked."""

from functools import cached_property

import numpy as np

from game.base.arrays import Array, Mask
from game.content.scenario.conditions import Area
from game.scene.art import Art
from game.scene.marks import marks
from game.sim.world import World
from game.terrain import Terrain, Tile

SNAP = 4  # the middle moves in steps of this many tiles, so that the marks can be kept while panning

REACH = 40
_PALE = 600  # red, green and blue together, above which white doesn't show on a ground


def snapped(tile: Tile) -> Tile:
    return round(tile[0] / SNAP) * SNAP, round(tile[1] / SNAP) * SNAP


def area_near(middle: Tile, margin: int = 0) -> Area:
    """It may reach past the east and south edges."""
    x, y = middle
    reach = REACH + margin
    return Area(max(x - reach, 0), max(y - reach, 0), x + reach, y + reach)


def lie_in(area: Area, tiles: Array) -> Mask:
    """Of rows of x and y."""
    return np.asarray(((tiles >= area[:2]) & (tiles <= area[2:])).all(axis=1))


class Near:
    """Its arrays are cut out of the map's with a margin, for what depends on the tiles round about."""

    def __init__(self, art: Art, world: World, middle: Tile, margin: int = 0) -> None:
        self.art = art
        self.world = world
        self.middle = middle = min(middle[0], world.terrain.width - 1), min(middle[1], world.terrain.height - 1)
        self.area = area_near(middle)
        self.cut = area_near(middle, margin)
        self.slices = self.cut.slices

    def with_margin(self, margin: int) -> "Near":
        return Near(self.art, self.world, self.middle, margin)

    @cached_property
    def terrain(self) -> Terrain:
        whole = self.world.terrain
        ground = whole.ground[self.slices]
        return Terrain(ground, whole.corners(self.cut[:2], ground.shape[::-1]), whole.grounds)

    @cached_property
    def pale(self) -> Mask:
        return self.terrain.where(lambda ground: sum(self.art.colour(ground.colour).to_bytes(3)) > _PALE)

    def fill(
        self, where: Mask, tone: int, shape: str = "tile", size: float = 1.0, opacity: Array | int = 130, layer: int = 0
    ) -> Array:
        where = where & self.terrain.solid
        tiles = np.argwhere(where)[:, ::-1] + self.cut[:2]
        shown = lie_in(self.area, tiles)
        opacities = np.broadcast_to(opacity, where.shape)[where][shown]
        return marks(self.art, shape, tiles[shown] + 0.5, tone, opacities, size, layer=layer)
