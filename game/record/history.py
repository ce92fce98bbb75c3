"""A game's past: its figures night by night, and its world at each dawn. It is saved, and never hashed."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

from game.content.level import Level
from game.record.codec import conform, decode_world, encode_world
from game.record.losses import Losses
from game.record.safety import require
from game.sim.events import DawnReport, Event, EventType
from game.sim.figures import is_wall_or_road, keep_percent, raiders_on, town_size
from game.sim.systems import economy
from game.sim.world import DAY, NIGHT, PLAYING, Tally, World

MOST_NIGHTS = 1000
MOST_DAWNS = 100
_MOST_THINGS = 50_000  # in all the dawns, so that a save stays within its limit


@dataclass(frozen=True)
class NightFigures:
    """Losses are counted from the dawn before, and the town as the night left it."""

    night: int
    raiders: int
    slain: int
    defenders_lost: int
    buildings_lost: int  # this and `buildings` leave out walls and roads
    keep_percent: int | None  # None on a level without a keep
    people: int
    buildings: int
    income: tuple[tuple[str, int], ...]  # that its dawn paid

    @property
    def total_income(self) -> int:
        return sum(amount for _, amount in self.income)


class Dawn(NamedTuple):
    world: World
    people: int  # counting them later would mean laying out the whole world


@dataclass(frozen=True)
class History:
    """It is never changed, nor are its worlds, so a fork shares it."""

    nights: tuple[NightFigures, ...] = ()
    dawns: tuple[Dawn, ...] = ()
    dusk: World | None = None  # this and the rest start afresh at dawn
    raiders: int = 0
    keep_blows: tuple[tuple[str, int], ...] = ()  # damage by kind, with "" for what can't be told

    def with_dawn(self, world: World) -> "History":
        """Unless it has that day's, or the game can't go on from there."""
        if world.phase != DAY or world.outcome != PLAYING or (self.dawns and self.dawns[-1].world.day >= world.day):
            return self
        dawns = (*self.dawns, Dawn(world.copy(keep_cache=False), economy.population(world)))[-MOST_DAWNS:]
        return replace(self, dawns=dawns[-latest_that_fit([dawn.world for dawn in dawns], _MOST_THINGS) :])

    def after(self, world: World, events: Sequence[Event], losses: Losses) -> "History":
        """`events` are those of one tick or command, and `losses` those of the night, if they end one."""
        history = self
        struck = False
        for event in events:
            if event.building and event.building.kind.heart:
                if event.what is EventType.HIT and event.building.kind.own:
                    history = history._with_blow(event.striker, event.amount)
                    struck = True
                elif event.what is EventType.ENDED and not struck:  # a trigger has razed it
                    history = replace(history, keep_blows=())
            elif event.what is EventType.DUSK:
                history = replace(history, dusk=world.copy(keep_cache=False), raiders=raiders_on(world, world.day))
            elif event.action and world.phase == NIGHT:
                history = replace(history, raiders=raiders_on(world, world.day))
            elif event.report:
                night = history._figures(world, losses, event.report)
                history = History((*history.nights, night)[-MOST_NIGHTS:], history.dawns).with_dawn(world)
        return history

    def nights_so_far(self, world: World, losses: Losses) -> tuple[NightFigures, ...]:
        """With one that isn't over."""
        if world.phase != NIGHT:
            return self.nights
        return *self.nights, replace(self._figures(world, losses), raiders=raiders_on(world, world.day))

    def until(self, dawn: Dawn) -> "History":
        day = dawn.world.day
        nights = tuple(night for night in self.nights if night.night < day)
        return History(nights, tuple(each for each in self.dawns if each.world.day <= day))

    def varied(self, raids_percent: int) -> "History":
        return replace(self, dawns=tuple(Dawn(world.varied(raids_percent), people) for world, people in self.dawns))

    def _with_blow(self, kind: str, damage: int) -> "History":
        blows = dict(self.keep_blows)
        return replace(self, keep_blows=tuple((blows | {kind: blows.get(kind, 0) + damage}).items()))

    def _figures(self, world: World, losses: Losses, report: DawnReport | None = None) -> NightFigures:
        tally = report.tally if report else world.tally
        lost = [world.rules.buildings[each.kind] for each in losses.own if each.is_building]
        return NightFigures(
            world.day - bool(report),
            self.raiders,
            tally.get(Tally.ENEMIES_SLAIN, 0),
            tally.get(Tally.DEFENDERS_LOST, 0),
            sum(not is_wall_or_road(kind) for kind in lost),
            0 if any(kind.heart for kind in lost) else keep_percent(world),
            economy.population(world),
            town_size(world),
            tuple(report.gathered.items()) if report else (),
        )


def latest_that_fit(worlds: Sequence[World], most_things: int) -> int:
    """How many of the last worlds have no more units and buildings than that between them. At least one does."""
    totals = accumulate(len(world.units) + len(world.buildings) for world in reversed(worlds))
    return max(sum(total <= most_things for total in totals), 1)


def encode_history(history: History) -> dict[str, Any]:
    return {
        "nights": [asdict(night) for night in history.nights],
        "dawns": [{"people": people, "world": encode_world(world)} for world, people in history.dawns],
        "dusk": history.dusk and encode_world(history.dusk),
        "raiders": history.raiders,
        "keep_blows": history.keep_blows,
    }


def decode_history(level: Level, stored: Mapping[str, Any]) -> History:
    """An older save has none of its keys."""
    rows, stored_dawns = stored.get("nights", []), stored.get("dawns", [])
    require(len(rows) <= MOST_NIGHTS and len(stored_dawns) <= MOST_DAWNS, "history")
    nights = tuple(map(_decode_night, rows))
    require(all(name in level.rules.resources for night in nights for name, _ in night.income), "nights")
    dawns = tuple(
        Dawn(decode_world(level, each["world"]), conform(each["people"], int, "dawns")) for each in stored_dawns
    )
    days = [dawn.world.day for dawn in dawns]
    require(days == sorted(set(days)), "dawns")
    blows = conform(stored.get("keep_blows", []), tuple[tuple[str, int], ...], "blows")
    require(all((not kind or kind in level.rules.units) and damage >= 0 for kind, damage in blows), "blows")
    dusk = decode_world(level, stored["dusk"]) if stored.get("dusk") else None
    return History(nights, dawns, dusk, conform(stored.get("raiders", 0), int, "raiders"), blows)


def _decode_night(row: dict[str, Any]) -> NightFigures:
    conform(list(row.values()), list[Any], "nights")  # only a list's numbers are checked for their size
    night: NightFigures = conform(row, NightFigures, "nights")
    return night
