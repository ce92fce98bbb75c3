"""A straight slope that can be walked, between two heights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array
from game.editor.land.resizing import commonest_open_ground
from game.editor.land.sculpting import Earthwork
from game.editor.land.shapes import Patch, Spot, area_near, corners_around, offsets
from game.terrain import MAX_SLOPE, Terrain

_MOST_ADDED = 40  # tiles


@dataclass(frozen=True)
class Ramp:
    """Its foot lies `added` tiles behind the spot `low`, to make it long enough."""

    low: Spot
    high: Spot
    bottom: int
    top: int
    width: int
    added: int = 0

    @property
    def length(self) -> float:
        return math.dist(self.low, self.high) + self.added

    @property
    def heading(self) -> tuple[float, float]:
        drawn = math.dist(self.low, self.high)
        return (self.high[0] - self.low[0]) / drawn, (self.high[1] - self.low[1]) / drawn

    @property
    def tile_span(self) -> float:
        """How far it runs from one corner of a tile to the furthest."""
        return sum(map(abs, self.heading))

    @property
    def walkable(self) -> bool:
        return (self.top - self.bottom) * self.tile_span <= MAX_SLOPE * self.length

    def laid_out(self, terrain: Terrain) -> tuple[Patch, Array]:
        """Its tiles, and a height for each corner of their area."""
        east, south = self.heading
        reach = max(self.width, self.tile_span) / 2  # any narrower, and its tiles would meet only at their corners
        area = area_near(terrain, self.low, self.high, reach + self.added + 1)
        x, y = offsets(area, self.low)
        along = x * east + y * south + self.added
        tiles = (abs(x * south - y * east) <= reach + 1e-9) & (along >= -0.5) & (along <= self.length + 0.5)
        x, y = offsets(area, self.low, corners=True)
        share = np.clip((x * east + y * south + self.added) / self.length, 0, 1)
        return Patch(area, tiles), np.floor(self.bottom + share * (self.top - self.bottom) + 0.5 + 1e-9)


def plan_ramp(terrain: Terrain, start: Spot, end: Spot, width: int) -> Ramp:
    """Between two different spots, in either order. One that would be too steep is lengthened at its foot."""
    low, high = sorted((start, end), key=lambda spot: corners_around(terrain, spot).mean())
    top = int(corners_around(terrain, high).max())
    ramp = Ramp(low, high, int(corners_around(terrain, low).min()), top, width)
    east, south = ramp.heading
    for added in range(1, _MOST_ADDED):
        foot = low[0] - round(east * added), low[1] - round(south * added)
        if ramp.walkable or not (0 <= foot[0] <= terrain.width and 0 <= foot[1] <= terrain.height):
            break
        ramp = Ramp(low, high, min(int(corners_around(terrain, foot).min()), top), top, width, added)
    return ramp


def path_ground(terrain: Terrain) -> int:
    """One that can be walked, and that shows against the commonest if there is another."""
    usual = commonest_open_ground(terrain)
    plain = (n for n, ground in enumerate(terrain.grounds) if ground.walkable and not (ground.water or ground.scenery))
    return next((number for number in plain if number != usual), usual)


def lay_ramps(work: Earthwork, ramps: Sequence[Ramp], ground: int, paved: bool = False) -> None:
    """Where they cross, the higher counts. What can't be walked gets that ground, and if they are `paved` all does."""
    blocks = np.array([paved or not each.walkable for each in work.before.grounds])
    laid = [ramp.laid_out(work.before) for ramp in ramps]
    for patch, _ in laid:
        work.heights[patch.corner_box][patch.corners] = 0
        if (blocked := patch.tiles & blocks[work.before.ground[patch.tile_box]]).any():
            work.ground[patch.tile_box][blocked] = ground
    for patch, wanted in laid:
        heights = work.heights[patch.corner_box]
        heights[:] = np.maximum(heights, wanted * patch.corners)
