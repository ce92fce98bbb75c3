"""Blows, arrows and their consequences."""

import math
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array
from game.content.kinds import Weapon
from game.sim.entities import ARROW, ATTACK, RAID, Building, SubtilePoint, appended, kind_table, position_of
from game.sim.events import Event, EventType
from game.sim.systems import targeting
from game.sim.systems.movement import end_attack
from game.sim.systems.routing import place_to_rest
from game.sim.systems.scratch import empty_cells
from game.sim.systems.targeting import COARSE
from game.sim.world import LOST, Tally, World

Arrow = tuple[int, ...]


@dataclass(frozen=True)
class Blast:
    caster: int
    centre: SubtilePoint
    victims: tuple[int, ...]


def fight(world: World, events: list[Event]) -> Array:
    """Strike and shoot, and return what each unit means to do with its feet."""
    units = world.units
    layout = world.layout
    intents = np.empty((len(units), 4), np.int64)
    aims = np.empty(len(layout.towers), np.int64)
    cells = empty_cells(2, world.terrain.height // COARSE + 1, world.terrain.width // COARSE + 1)
    grids = (layout.friends.weights, layout.enemies.weights)
    links = np.empty(len(units), np.int64)
    kinds = kind_table(world.rules)
    due = targeting.engage(units, kinds, layout.boxes, layout.towers, grids, world.furious, cells, links, intents, aims)
    if world.reloads:
        world.reloads = {key: ticks - 1 for key, ticks in world.reloads.items() if ticks > 1}
    _land_arrows(world, events)
    if due and (loosed := _strike(world, intents, events) + _shoot_from_towers(world, aims, events)):
        world.arrows = appended(world.arrows, np.array(loosed, ARROW))
    return intents


def _strike(world: World, intents: Array, events: list[Event]) -> list[Arrow]:
    loosed = []
    for index in np.flatnonzero(intents[:, 3]).tolist():
        unit = world.units[index]
        _, x, y, victim = intents[index].tolist()
        kind = world.kind_of(unit)
        weapon = kind.weapon
        assert weapon is not None
        if weapon.arrows:
            events.append(Event(EventType.SHOT, position_of(unit), int(unit["id"]), unit_kind=kind))
            loosed.append(_arrow(world, int(unit["id"]), position_of(unit), victim, (x, y), weapon))
        else:
            _wound(world, victim, weapon.siege if victim in world.buildings else weapon.damage, False, events)
    return loosed


def _shoot_from_towers(world: World, aims: Array, events: list[Event]) -> list[Arrow]:
    loosed = []
    for index in np.flatnonzero(aims >= 0).tolist():
        tower = world.buildings[int(world.layout.towers[index]["id"])]
        foe = world.units[aims[index]]
        if tower.id not in world.reloads and tower.id not in world.unpaid and (weapon := tower.kind.weapon):
            world.reloads[tower.id] = weapon.reload
            events.append(Event(EventType.SHOT, tower.centre, tower.id, building=tower))
            loosed.append(_arrow(world, tower.id, tower.centre, int(foe["id"]), position_of(foe), weapon))
    return loosed


def _arrow(world: World, source: int, start: SubtilePoint, victim: int, end: SubtilePoint, weapon: Weapon) -> Arrow:
    flight = math.isqrt((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) // world.rules.night.arrow_speed + 1
    return source, *start, victim, weapon.siege if victim in world.buildings else weapon.damage, 0, flight


def _land_arrows(world: World, events: list[Event]) -> None:
    if not len(world.arrows):
        return
    world.arrows["age"] += 1
    landed = world.arrows["age"] >= world.arrows["flight"]
    for arrow in world.arrows[landed]:
        _wound(world, int(arrow["target"]), int(arrow["damage"]), True, events)
    world.arrows = world.arrows[~landed]


def _wound(world: World, victim: int, damage: int, by_arrow: bool, events: list[Event]) -> None:
    if building := world.buildings.get(victim):
        world.damage[victim] = world.damage.get(victim, 0) + damage
        events.append(Event(EventType.HIT, building.centre, victim, damage, building=building))
    elif (unit := world.unit(victim)) is not None:
        kind = world.kind_of(unit)
        damage = max(damage - kind.armour, 1) if by_arrow else damage
        unit["health"] -= damage
        events.append(Event(EventType.HIT, position_of(unit), victim, damage, kind))


def blast(world: World, blast: Blast, events: list[Event]) -> None:
    caster = world.unit(blast.caster)
    assert caster is not None
    kind = world.kind_of(caster)
    ability = kind.ability
    assert ability is not None
    caster["recharge"] = ability.reload
    events.append(Event(EventType.BLAST, blast.centre, blast.caster, ability.radius, kind))
    for victim in blast.victims:
        _wound(world, victim, ability.damage, False, events)
    remove_the_dead(world, events)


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
    for unit in world.units[dead]:
        kind = world.kind_of(unit)
        events.append(Event(EventType.FELL, position_of(unit), int(unit["id"]), unit_kind=kind))
        if not kind.neutral:
            world.count(Tally.ENEMIES_SLAIN if kind.enemy else Tally.DEFENDERS_LOST)
        if kind.leader:
            world.fallen += (int(unit["kind"]),)
    world.remove_units(dead)
    if ruins:
        _collapse(world, ruins, events)
    end_attacks_on(world, gone)


def end_attacks_on(world: World, targets: list[int]) -> None:
    for index in np.flatnonzero(np.isin(world.units["target"], targets) & (world.units["order"] == ATTACK)).tolist():
        unit = world.units[index]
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
    world.units["wants_route"] |= world.units["order"] == RAID
