"""Whether a condition holds, and how near it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection

import numpy as np

from game.base.arrays import Array, Mask
from game.content.kinds import BuildingKind, Kind
from game.content.rules import SUBTILE, Rules
from game.content.scenario.conditions import Area, Condition, Who
from game.content.sides import side_of
from game.sim.entities import Building, tile_of
from game.sim.systems import economy, scoring
from game.sim.world import DAY, World

_FEW = 8


class Whereabouts:
    """Where each `who` stands, for asking about many areas while nothing changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._places: dict[Who | None, tuple[list[int], list[int]]] = {}

    def count(self, who: Who | None, area: Area) -> tuple[int, int]:
        """How many of their units are in it, and how many there are."""
        if (places := self._places.get(who)) is None:
            rows = _rows_of(self._world, who)
            x, y = (self._world.units[axis][rows] // SUBTILE for axis in "xy")
            order = x.argsort()
            places = self._places[who] = x[order].tolist(), y[order].tolist()
        columns, rows_on_map = places
        between = rows_on_map[bisect_left(columns, area.left) : bisect_right(columns, area.right)]
        return sum(map(range(area.top, area.bottom + 1).__contains__, between)) if between else 0, len(columns)


def holds(world: World, condition: Condition, seen: Whereabouts | None = None) -> bool:
    return progress(world, condition, seen) >= condition.amount


def progress(world: World, condition: Condition, seen: Whereabouts | None = None) -> int:
    """Counts up to `condition.amount`."""
    match condition.kind:
        case "survive":
            return world.day - 1
        case "stock":
            return world.stock[condition.subject]
        case "population":
            return economy.population(world) - world.hungry
        case "build":
            return len(buildings_of(world, Who("kind", condition.subject)))
        case "destroy":
            return condition.amount - len(camps_of(world, condition))
        case "reach" | "enter" | "escort":
            return _in_area(condition, seen or Whereabouts(world))
        case "alive" | "protect":
            return living(world, condition.who)
        case "dies":
            return int(has_come(world, condition.who) and not living(world, condition.who))
        case "health":
            return _least_health(world, condition.who)
        case "score":
            return scoring.score(world)
        case "day":
            return world.day
        case "night":
            return world.day - (world.phase == DAY)
        case "phase":
            return int(world.phase == condition.subject)
        case "time":
            return world.timers.get(condition.subject, 0)
        case "fired":
            return int(any(place in world.fired for place in world.level.trigger_places.get(condition.subject, ())))
        case "moved":
            leader = world.leader()
            return int(leader is None or all(unit.at != tile_of(leader) for unit in world.level.units))
        case "not":
            return int(not any(holds(world, part, seen) for part in condition.parts))
        case _:
            return sum(holds(world, part, seen) for part in condition.parts)


def camps_of(world: World, condition: Condition) -> list[Building]:
    """The enemy buildings that are still to be destroyed."""
    at = condition.at
    return world.layout.those(("camps", at), lambda b: b.kind.enemy and (at is None or at in b.tiles))


def has_come(world: World, who: Who | None) -> bool:
    """False for a name that a trigger has yet to bring."""
    return who is None or who.by != "name" or who.word in world.names


def living(world: World, who: Who | None) -> int:
    return len(_rows_of(world, who)) + (len(buildings_of(world, who)) if who else 0)


def _least_health(world: World, who: Who | None) -> int:
    """In percent, of the worst hurt. With nobody there, nobody is hurt."""
    shares = [100]
    if len(rows := _rows_of(world, who)):
        shares.append(int((100 * world.units["health"][rows].astype(np.int64) // world.full_health()[rows]).min()))
    if who and world.damage:
        hurt = (world.buildings[key] for key in world.damage.keys() & _building_ids(world, who))
        shares += (100 * world.health_of(building) // building.kind.health for building in hurt)
    return min(shares)


def _building_ids(world: World, who: Who) -> Collection[int]:
    if who.by == "name":
        return world.names.get(who.word, ())
    return world.layout.derived(("ids of", who), lambda: {building.id for building in buildings_of(world, who)})


def _rows_of(world: World, who: Who | None) -> Array:
    """As `units_of`. The few who share a name are looked up, since a level may ask after hundreds of names a tick."""
    if who is None or who.by != "name" or len(keys := world.names.get(who.word, ())) > _FEW:
        return np.flatnonzero(units_of(world, who))
    ids = world.units["id"]
    places = ((bisect_left(ids, key), key) for key in set(keys))
    return np.array([row for row, key in places if row < len(ids) and ids[row] == key], np.intp)


def units_of(world: World, who: Who | None) -> Mask:
    """Nobody in particular means the hero."""
    if who is None:
        return np.asarray(world.units["id"] == world.leader_id())
    if who.by == "name":
        return np.isin(world.units["id"], world.names.get(who.word, ()))

    def table() -> Mask:
        """Workers come and go by themselves, so they are no part of a side."""
        return np.array(
            [
                [_is_of(kind, who, world.rules) and not (kind.worker and who.by == "side") for kind in kinds]
                for kinds in world.rules.sided_unit_kinds
            ],
            bool,
        )

    return np.asarray(world.layout.derived(("units of", who), table)[world.units["side"], world.units["kind"]])


def buildings_of(world: World, who: Who) -> list[Building]:
    if who.by == "name":
        return [world.buildings[key] for key in world.names.get(who.word, ()) if key in world.buildings]
    return world.layout.those(("buildings of", who), lambda b: _is_of(b.kind, who, world.rules))


def _is_of(kind: Kind, who: Who, rules: Rules) -> bool:
    """A kind's name means those who are on its own side."""
    if who.by == "side":
        return side_of(kind) == who.word
    usual = (rules.units.get(who.word), rules.buildings.get(who.word))
    named = kind.is_among((who.word,)) if isinstance(kind, BuildingKind) else kind.name == who.word
    return named and any(each and side_of(each) == side_of(kind) for each in usual)


def _in_area(condition: Condition, seen: Whereabouts) -> int:
    """How many are there; for an escort, whether all are."""
    area = condition.area
    assert area is not None
    inside, total = seen.count(condition.who, area)
    return int(0 < inside == total) if condition.kind == "escort" else inside
