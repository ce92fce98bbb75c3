"""A game's figures night by night, and why it was lost."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from game.content.rules import TICKS_PER_SECOND
from game.content.scenario.triggers import End
from game.sim.entities import RAID, tile_of
from game.sim.events import Event, EventType
from game.sim.figures import enemies_at, is_wall_or_road, keep_percent, kinds_of, raiders_on
from game.sim.systems.raids import still_to_come
from game.sim.world import LOST, NIGHT, PLAYING, Tally, World
from game.words.endings import listed_units
from game.words.events import describe_event

_PATIENCE_A_TILE = 10 * TICKS_PER_SECOND  # of the map's width and height, for the slowest raider's longest way


@dataclass
class Night:
    """Its fields are keys in the JSON of `playtest --measure`."""

    night: int
    seconds: float = 0
    first_blow_seconds: float | None = None
    keep_health_percent: int | None = None  # at its end
    keep_damage_percent: int = 0
    enemies: int = 0
    defenders: int = 0  # at dusk
    kills: int = 0
    losses: int = 0  # of defenders
    buildings_lost: int = 0  # other than walls and roads
    walls_lost: int = 0
    why_lost: str | None = None


class NightLog:
    """Call it after each tick."""

    def __init__(self) -> None:
        self.nights: list[Night] = []
        self.why_lost: str | None = None
        self.tonight: Night | None = None
        self._ticks = 0
        self._last_blow = 0  # the tick
        self._keep_damage = 0
        self._tally_by_day: Mapping[str, int] = {}

    @property
    def fought(self) -> list[Night]:
        """Without the quiet nights at the end, or one that isn't over."""
        last = max((night.night for night in self.nights if night.enemies or night.first_blow_seconds), default=0)
        return [night for night in self.nights if (night.night <= last or night.why_lost) and night is not self.tonight]

    def __call__(self, world: World, events: list[Event]) -> None:
        if world.outcome == LOST:
            self.why_lost = _why_lost(world, events)
        dawn = next((event.report for event in events if event.report), None)
        if self.tonight is None and (dawn or world.phase == NIGHT):
            self._begin(world, world.day - bool(dawn), dawn.tally if dawn else world.tally)
        if self.tonight is None:
            return
        self._note(self.tonight, world, events)
        if dawn or world.outcome != PLAYING:
            self._end(self.tonight, world, dawn.tally if dawn else world.tally)

    def end_if_stalled(self, world: World) -> bool:
        """Whether nothing has been struck for so long that tonight will never end."""
        if self.tonight is None or self._ticks % TICKS_PER_SECOND:
            return False
        patience = world.rules.night.fury + _PATIENCE_A_TILE * (world.terrain.width + world.terrain.height)
        if still_to_come(world):
            self._last_blow = self._ticks
        if self._ticks - self._last_blow < patience:
            return False
        x, y = next(map(tile_of, world.units[world.units["order"] == RAID]), (0, 0))
        self.why_lost = f"The night never ended: a raider at {x},{y} got nowhere."
        self._end(self.tonight, world, world.tally)
        return True

    def _begin(self, world: World, day: int, tally: Mapping[str, int]) -> None:
        defenders = world.units_that("own") & world.units_that("damage")
        self.tonight = Night(day, defenders=int(defenders.sum()))
        self.nights.append(self.tonight)
        self._ticks = self._last_blow = self._keep_damage = 0
        self._tally_by_day = dict(tally)

    def _note(self, night: Night, world: World, events: list[Event]) -> None:
        self._ticks += 1
        if world.phase == NIGHT and (self._ticks == 1 or world.started_raids):
            night.enemies = raiders_on(world, night.night)
        for event in events:
            own = event.building if event.building and event.building.kind.own else None
            if event.what is EventType.HIT:
                self._last_blow = self._ticks
                night.first_blow_seconds = night.first_blow_seconds or self._ticks / TICKS_PER_SECOND
                if own and own.kind.heart:
                    self._keep_damage += event.amount
                    night.keep_damage_percent = min(math.ceil(100 * self._keep_damage / own.kind.health), 100)
            elif event.what is EventType.DESTROYED and own:
                night.walls_lost += is_wall_or_road(own.kind)
                night.buildings_lost += not is_wall_or_road(own.kind)
                if own.kind.heart:
                    night.keep_health_percent = 0

    def _end(self, night: Night, world: World, tally: Mapping[str, int]) -> None:
        night.seconds = self._ticks / TICKS_PER_SECOND
        night.kills, night.losses = (
            tally.get(key, 0) - self._tally_by_day.get(key, 0) for key in (Tally.ENEMIES_SLAIN, Tally.DEFENDERS_LOST)
        )
        night.keep_health_percent = keep_percent(world) or night.keep_health_percent
        night.why_lost = self.why_lost
        self.tonight = None


def _why_lost(world: World, events: list[Event]) -> str | None:
    endings = (event for event in events if event.what is EventType.ENDED or isinstance(event.action, End))
    if (ending := next(endings, None)) is None:
        return None
    if ending.building is None or not (attackers := kinds_of(world, enemies_at(world, ending.building))):
        return " ".join(line.text for line in describe_event(ending, world.level))
    others = int((world.units["order"] == RAID).sum()) + still_to_come(world) - attackers.total()
    names = listed_units(attackers, world.rules)
    return f"The {ending.building.kind.label} fell to {names}{f', with {others} more on the way' * (others > 0)}."
