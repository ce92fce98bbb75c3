"""The places that the bot's aims send it to."""

from dataclasses import dataclass

import numpy as np

from game.content.scenario.conditions import Area, Condition
from game.design.bot.aims import aims
from game.design.bot.strength import guard_strength
from game.sim.entities import RAID, Building, tile_of
from game.sim.systems.conditions import buildings_of, camps_of, holds, units_of
from game.sim.world import World
from game.terrain import Tile


@dataclass(frozen=True)
class Errand:
    aim: Condition
    place: Tile
    camp: Building | None = None
    foe: int = 0  # the id of the building or unit to destroy there

    def is_over(self, world: World) -> bool:
        if self.foe:
            return not world.exists(self.foe)
        return holds(world, self.aim) or not units_of(world, self.aim.who).any()


def errands(world: World) -> list[Errand]:
    """The least guarded first."""
    found = []
    for aim in aims(world):
        if aim.area:
            walkers = world.units[units_of(world, aim.who) & world.units_that("own")]
            found += [Errand(aim, _spot_in(world, aim.area, tile_of(walker))) for walker in walkers[:1]]
        elif aim.kind == "destroy":
            found += [_against(world, aim, camp) for camp in camps_of(world, aim)]
        elif aim.kind == "dies" and aim.who:
            found += [_against(world, aim, camp) for camp in buildings_of(world, aim.who) if camp.kind.enemy]
            foes = world.units[units_of(world, aim.who) & world.units_that("enemy") & (world.units["order"] != RAID)]
            found += [Errand(aim, tile_of(foe), foe=int(foe["id"])) for foe in foes]
    return sorted(found, key=lambda errand: guard_strength(world, errand.place))


def _against(world: World, aim: Condition, camp: Building) -> Errand:
    return Errand(aim, next(filter(world.layout.friends.is_open, camp.surroundings), camp.at), camp, camp.id)


def _spot_in(world: World, area: Area, start: Tile) -> Tile:
    """Near its middle, and if possible one that can be walked to."""
    grid = world.layout.friends
    labels = grid.labels[area.slices]
    for fit in (labels == grid.region(start), labels > 0):
        if len(tiles := np.argwhere(fit)[:, ::-1] + (area.left, area.top)):
            x, y = tiles[((tiles - area.middle) ** 2).sum(axis=1).argmin()].tolist()
            return x, y
    return area.middle
