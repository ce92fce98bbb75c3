"""What happened where and when in one game, gathered tick by tick."""

from dataclasses import dataclass

import numpy as np

from game.content.kinds import Goods
from game.content.rules import SUBTILE
from game.sim.events import Event, EventType
from game.sim.world import World
from game.terrain import Tile


@dataclass(frozen=True)
class DawnFigures:
    day: int
    keep: int
    stock: Goods


class GameStatistics:
    def __init__(self, world: World) -> None:
        self.traffic = np.zeros((2, *world.terrain.ground.shape), np.int32)  # friends, then enemies
        self.deaths = np.zeros_like(self.traffic)
        self.ruins: list[tuple[int, str, Tile]] = []  # night, kind and place
        self.dawns: list[DawnFigures] = []
        self._note_dawn(world, world.day)

    def __call__(self, world: World, events: list[Event]) -> None:
        walking = world.units["walking"] != 0
        units = world.units[walking]
        sides = world.units_that("enemy")[walking].astype(int)
        np.add.at(self.traffic, (sides, units["y"] // SUBTILE, units["x"] // SUBTILE), np.int32(1))
        for event in events:
            if event.what is EventType.FELL and event.unit_kind:
                self.deaths[int(event.unit_kind.enemy), event.where[1] // SUBTILE, event.where[0] // SUBTILE] += 1
            elif event.what is EventType.DESTROYED and event.building:
                self.ruins.append((world.day, event.building.kind.name, event.building.at))
                if event.building.kind.heart:
                    self._note_dawn(world, world.day + 1)
            elif event.what is EventType.DAWN:
                self._note_dawn(world, world.day)

    def _note_dawn(self, world: World, day: int) -> None:
        heart = world.layout.heart
        self.dawns.append(DawnFigures(day, world.health_of(heart) if heart else 0, dict(world.stock)))
