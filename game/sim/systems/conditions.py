"""Whether a condition holds, and how near it is."""

import numpy as np

from game.base.arrays import Mask
from game.content.kinds import BuildingKind, Kind
from game.content.rules import SUBTILE, Rules
from game.content.scenario.conditions import Condition, Who
from game.content.sides import side_of
from game.sim.entities import Building, tile_of
from game.sim.systems import economy
from game.sim.world import DAY, World


def holds(world: World, condition: Condition) -> bool:
    return progress(world, condition) >= condition.amount


def progress(world: World, condition: Condition) -> int:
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
            return _in_area(world, condition)
        case "alive" | "protect":
            return living(world, condition.who)
        case "dies":
            return int(has_come(world, condition.who) and not living(world, condition.who))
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
            return int(not any(holds(world, part) for part in condition.parts))
        case _:
            return sum(holds(world, part) for part in condition.parts)


def camps_of(world: World, condition: Condition) -> list[Building]:
    """The enemy buildings that are still to be destroyed."""
    at = condition.at
    return world.layout.derived(
        ("camps", at), lambda: [b for b in world.buildings.values() if b.kind.enemy and (at is None or at in b.tiles)]
    )


def has_come(world: World, who: Who | None) -> bool:
    """False for a name that a trigger has yet to bring."""
    return who is None or who.by != "name" or who.word in world.names


def living(world: World, who: Who | None) -> int:
    return int(np.count_nonzero(units_of(world, who))) + (len(buildings_of(world, who)) if who else 0)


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
    return world.layout.derived(
        ("buildings of", who), lambda: [b for b in world.buildings.values() if _is_of(b.kind, who, world.rules)]
    )


def _is_of(kind: Kind, who: Who, rules: Rules) -> bool:
    """A kind's name means those who are on its own side."""
    if who.by == "side":
        return side_of(kind) == who.word
    usual = (rules.units.get(who.word), rules.buildings.get(who.word))
    named = kind.is_among((who.word,)) if isinstance(kind, BuildingKind) else kind.name == who.word
    return named and any(each and side_of(each) == side_of(kind) for each in usual)


def _in_area(world: World, condition: Condition) -> int:
    """How many are there; for an escort, whether all are."""
    area = condition.area
    assert area is not None
    chosen = units_of(world, condition.who)
    x = world.units["x"][chosen] // SUBTILE
    y = world.units["y"][chosen] // SUBTILE
    inside = (area.left <= x) & (x <= area.right) & (area.top <= y) & (y <= area.bottom)
    return int(inside.any() and inside.all()) if condition.kind == "escort" else int(np.count_nonzero(inside))
