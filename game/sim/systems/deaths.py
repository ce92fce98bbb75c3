"""What follows when units fall and buildings are destroyed."""

import numpy as np

from game.sim.entities import ATTACK, RAID, Building, position_of, rows_of
from game.sim.events import Event, EventType
from game.sim.systems.movement import end_attack
from game.sim.systems.routing import place_to_rest
from game.sim.world import LOST, Tally, World


def remove_the_dead(world: World, events: list[Event]) -> None:
    struck = {event.subject for event in events if event.what is EventType.HIT}
    if not struck:
        return
    ruins = [b for key in sorted(struck) if (b := world.buildings.get(key)) and world.health_of(b) <= 0]
    destroy(world, ruins, events)


def destroy(world: World, ruins: list[Building], events: list[Event]) -> None:
    """These buildings, and the units that have no health left."""
    dead = world.units["health"] <= 0
    gone = world.units["id"][dead].tolist() + [building.id for building in ruins]
    if not gone:
        return
    for unit in rows_of(world.units, dead):
        kind = world.kind_of(unit)
        events.append(Event(EventType.FELL, position_of(unit), int(unit["id"]), unit_kind=kind))
        if not kind.neutral:
            world.count(Tally.ENEMIES_SLAIN if kind.enemy else Tally.DEFENDERS_LOST)
        if unit["enlisted"] and (days := world.rules.town.mourning_days):
            world.mourned += (days + 1,)
        if kind.leader:
            world.fallen += (int(unit["kind"]),)
    world.remove_units(dead)
    if ruins:
        _collapse(world, ruins, events)
    end_attacks_on(world, gone)


def end_attacks_on(world: World, targets: list[int]) -> None:
    gone = set(targets)
    for index in np.flatnonzero(world.units["order"] == ATTACK).tolist():
        unit = world.units[index]
        if unit["target"] in gone:
            end_attack(world, unit, place_to_rest(world, unit))


def _collapse(world: World, ruins: list[Building], events: list[Event]) -> None:
    for building in ruins:
        kind = building.kind
        events.append(Event(EventType.DESTROYED, building.centre, building.id, building=building))
        if not kind.neutral:
            world.count(Tally.CAMPS_DESTROYED if kind.enemy else Tally.BUILDINGS_LOST)
        for name, amount in kind.loot.items():
            world.stock[name] += amount
        if kind.loot:
            events.append(Event(EventType.YIELDED, building.centre, building.id, building=building, goods=kind.loot))
        if kind.heart:
            world.outcome = LOST
            events.append(Event(EventType.ENDED, building.centre, building.id, building=building))
    world.rebuild((), [building.id for building in ruins])
    if world.rules.town.rebuild_percent:
        world.ruins += tuple((b.kind.name, *b.at, b.turn) for b in ruins if world.rules.is_demolishable(b.kind))
    world.units["wants_route"] |= world.units["order"] == RAID
