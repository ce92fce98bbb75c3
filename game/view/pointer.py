"""The mouse over the world."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from game.geometry.ray import Point
from game.picking import Hit
from game.picking.backends import PickSource, Pixel
from game.picking.policy import pick, pick_place, pick_thing, pick_through_cover
from game.terrain import STEP, Tile

if TYPE_CHECKING:
    import pygame


@dataclass(frozen=True)
class Pointer:
    """The mouse, against the frame last shown."""

    source: PickSource
    pixel: Pixel
    shift: bool = False
    over_world: bool = True  # false over a panel or outside the window, where nothing is picked
    crowns: Mapping[int, "pygame.Rect"] = field(default_factory=dict)  # the marks over the leaders

    @cached_property
    def place(self) -> Hit | None:
        return pick_place(self.source, self.pixel) if self.over_world else None

    @cached_property
    def thing(self) -> Hit | None:
        return pick_thing(self.source, self.pixel) if self.over_world else None

    @cached_property
    def exact(self) -> Hit | None:
        """Whatever is drawn at the very pixel."""
        return pick(self.source, self.pixel, "buffer") if self.over_world else None

    @property
    def ground_point(self) -> Point | None:
        """On the land, or beside it at the level of its lowest part."""
        if self.place:
            return self.place.point
        return self.source.ray(self.pixel).hit_plane((0, self.source.terrain.height_range[0] * STEP, 0), (0, 1, 0))

    @property
    def tile(self) -> Tile | None:
        return self.place.tile if self.place else None

    def tile_to_build(self, replaces: Collection[str], kind_of_building: Callable[[int], str]) -> Tile | None:
        """The ground, even through a roof; but a building that can be replaced is aimed at as it shows."""
        hit = self.exact if replaces else None
        return hit.tile if hit and hit.object and kind_of_building(hit.object) in replaces else self.tile

    @property
    def tile_over_void(self) -> Tile | None:
        """The tile at the level of the lowest land, whether or not there is ground on it."""
        terrain = self.source.terrain
        point = self.source.ray(self.pixel).hit_plane((0, terrain.height_range[0] * STEP, 0), (0, 1, 0))
        tile = (math.floor(point[0]), math.floor(point[2])) if point and self.over_world else None
        return tile if tile and terrain.contains(tile) else None

    @property
    def entity(self) -> int:
        """The id of the building or unit under it, or 0."""
        return (self.thing and self.thing.object) or 0

    @cached_property
    def entity_to_select(self) -> int:
        """Likewise, but a leader's crown counts as him, and so does his shape where it shows through the town."""
        bodies = self.source.bodies
        if not (self.over_world and self.crowns and bodies):
            return self.entity
        if crowned := next((key for key, place in self.crowns.items() if place.collidepoint(self.pixel)), 0):
            return crowned
        if self.entity in bodies.ids[bodies.is_unit]:
            return self.entity
        hidden = pick_through_cover(self.source, self.pixel, self.crowns)
        return (hidden and hidden.object) or self.entity
