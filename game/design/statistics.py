"""What happened where and when in one game, gathered tick by tick."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from game.content.kinds import Goods
from game.content.rules import SUBTILE
from game.design.nights import NightLog
from game.sim.entities import RAID
from game.sim.events import Event, EventType
from game.sim.world import World
from game.terrain import Tile

TRAFFIC_INTERVAL = 4  # ticks between looks at where the raiders are


@dataclass(frozen=True)
class DawnFigures:
    day: int
    keep: int
    stock: Goods


@dataclass
class NightPlaces:
    """Counted by tile."""

    traffic: Counter[Tile] = field(default_factory=Counter)  # ticks that raiders spent there
    kills: Counter[Tile] = field(default_factory=Counter)
    losses: Counter[Tile] = field(default_factory=Counter)
    standing: list[tuple[str, Tile, Tile]] = field(default_factory=list)  # at dusk: kind, place and size
    ruins: list[tuple[str, Tile, Tile]] = field(default_factory=list)


class GameStatistics:
    def __init__(self, world: World) -> None:
        self.log = NightLog()
        self.places: dict[int, NightPlaces] = defaultdict(NightPlaces)  # by night, with the day before it
        self.dawns: list[DawnFigures] = []
        self._note_dawn(world, world.day)

    def __call__(self, world: World, events: list[Event]) -> None:
        self.log(world, events)
        if self.log.tonight and not self.places[world.day].standing:
            self.places[world.day].standing = [(b.kind.name, b.at, b.size) for b in world.buildings.values()]
        if self.log.tonight and world.night_ticks % TRAFFIC_INTERVAL == 0:
            raiders = world.units[world.units["order"] == RAID]
            traffic = self.places[world.day].traffic
            for x, y in (np.stack([raiders["x"], raiders["y"]], axis=1) // SUBTILE).tolist():
                traffic[x, y] += TRAFFIC_INTERVAL
        for event in events:
            if event.what is EventType.FELL and event.unit_kind:
                places = self.places[world.day]
                fallen = places.kills if event.unit_kind.enemy else places.losses
                fallen[event.where[0] // SUBTILE, event.where[1] // SUBTILE] += 1
            elif event.what is EventType.DESTROYED and (building := event.building):
                self.places[world.day].ruins.append((building.kind.name, building.at, building.size))
                if building.kind.heart:
                    self._note_dawn(world, world.day + 1)
            elif event.what is EventType.DAWN:
                self._note_dawn(world, world.day)

    def _note_dawn(self, world: World, day: int) -> None:
        heart = world.layout.heart
        self.dawns.append(DawnFigures(day, world.health_of(heart) if heart else 0, dict(world.stock)))
