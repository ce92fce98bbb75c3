"""A tick's blows and shots."""

import math

import numpy as np

from game.base.arrays import Array
from game.content.kinds import Kind
from game.sim.entities import ARROW, SubtilePoint, appended, kind_table, position_of, rows_of, unit_arms
from game.sim.events import Event, EventType
from game.sim.shots import Land
from game.sim.systems import burning, economy, targeting
from game.sim.systems.foes import COARSE, NOTES, Crowd
from game.sim.systems.scratch import empty_cells
from game.sim.systems.wounds import splash, wound
from game.sim.world import NIGHT, World

Arrow = tuple[int, ...]


def fight(world: World, events: list[Event]) -> Array:
    """Strike and shoot, and return what each unit means to do with its feet."""
    units = world.units
    layout = world.layout
    rules = layout.rules
    night = rules.night
    intents = np.empty((len(units), 4), np.int64)
    if world.reloads:
        world.reloads = {key: ticks - 1 for key, ticks in world.reloads.items() if ticks > 1}
    idle = economy.uncrewed(world).union(world.reloads, world.unpaid)
    aims = np.array([-1 if tower.id in idle else 0 for tower in layout.armed], np.int64)
    cells = empty_cells(2, layout.terrain.height // COARSE + 1, layout.terrain.width // COARSE + 1)
    crowd = Crowd(units, np.empty((len(units), len(NOTES)), np.int64), cells)
    town = targeting.Town(layout.weights, layout.boxes, burning.kindling(world), layout.towers, layout.tower_arms)
    recharging = night.recharge_by_day or world.phase == NIGHT
    tactics = targeting.Tactics(world.furious, recharging, night.spare_doomed, night.shut_gates, night.help_reach)
    land = Land(layout.relief, layout.occupants)
    due = targeting.engage(crowd, kind_table(rules), unit_arms(rules), town, land, world.arrows, tactics, intents, aims)
    _land_arrows(world, events)
    if due and (loosed := _strike(world, intents, events) + _shoot_from_towers(world, aims, events)):
        world.arrows = appended(world.arrows, np.array(loosed, ARROW))
    return intents


def _strike(world: World, intents: Array, events: list[Event]) -> list[Arrow]:
    loosed = []
    for index in np.flatnonzero(intents[:, 3]).tolist():
        unit = world.units[index]
        feet, x, y, victim = intents[index].tolist()
        kind = world.kind_of(unit)
        source = int(unit["id"])
        torch = feet == targeting.FREE
        weapon = kind.torch if torch else kind.weapon
        assert weapon is not None
        if weapon.arrows or weapon.splash:
            start = position_of(unit)
            unit["stunned"] = weapon.windup
            events.append(Event(EventType.SHOT, start, source, unit_kind=kind, weapon=weapon))
            loosed.append(_arrow(world, kind, torch, source, start, victim, (x, y)))
        else:
            wound(world, source, victim, weapon.siege if victim in world.buildings else weapon.damage, False, events)
    return loosed


def _shoot_from_towers(world: World, aims: Array, events: list[Event]) -> list[Arrow]:
    loosed = []
    for index in np.flatnonzero(aims >= 0).tolist():
        tower = world.layout.armed[index]
        foe = world.units[aims[index]]
        weapon = tower.kind.weapon
        assert weapon is not None
        world.reloads[tower.id] = weapon.reload
        events.append(Event(EventType.SHOT, tower.centre, tower.id, building=tower, weapon=weapon))
        loosed.append(_arrow(world, tower.kind, False, tower.id, tower.centre, int(foe["id"]), position_of(foe)))
    return loosed


def _arrow(
    world: World, kind: Kind, torch: bool, source: int, start: SubtilePoint, victim: int, end: SubtilePoint
) -> Arrow:
    rules = world.rules
    number = rules.weapon_number(kind, torch)
    weapon = rules.weapons[number]
    assert weapon is not None
    flight = math.isqrt((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) // rules.night.arrow_speed + 1
    damage = weapon.siege if victim in world.buildings else weapon.damage
    aim = (max(end[0], 1), end[1], kind.enemy) if weapon.splash else (0, 0, 0)
    return source, *start, victim, damage, 0, weapon.windup or flight, 0 if weapon.is_plain else number, *aim


def _land_arrows(world: World, events: list[Event]) -> None:
    if not len(world.arrows):
        return
    world.arrows["age"] += 1
    landed = world.arrows["age"] >= world.arrows["flight"]
    if not landed.any():
        return
    for source, _, _, target, damage, _, _, number, x, y, enemy in rows_of(world.arrows, landed).tolist():
        weapon = world.rules.weapons[number]
        if not (weapon and weapon.splash):
            wound(world, source, target, damage, not (weapon and weapon.pierces), events)
        elif weapon.arrows or world.exists(source):
            splash(world, source, target, weapon, (x, y), bool(enemy), events)
    world.arrows = rows_of(world.arrows, ~landed)
