"""What a blow, a splash or an ability does to those it meets."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Mask
from game.content.kinds import Weapon
from game.sim.entities import ATTACK, IDLE, RECHARGES, SubtilePoint, position_of, post_of, rows_of
from game.sim.events import Event, EventType
from game.sim.systems.deaths import remove_the_dead
from game.sim.world import World


@dataclass(frozen=True)
class Blast:
    caster: int
    centre: SubtilePoint
    victims: tuple[int, ...]
    slot: int = 0
    healed: tuple[int, ...] = ()
    repaired: tuple[int, ...] = ()


def within(world: World, centre: SubtilePoint, radius: int) -> Mask:
    return np.asarray((world.units["x"] - centre[0]) ** 2 + (world.units["y"] - centre[1]) ** 2 <= radius**2)


def wound(world: World, source: int, victim: int, damage: int, armour_counts: bool, events: list[Event]) -> None:
    if building := world.buildings.get(victim):
        world.damage[victim] = world.damage.get(victim, 0) + damage
        striker = by.name if (by := world.kind_with_id(source)) else ""
        events.append(Event(EventType.HIT, building.centre, victim, damage, building=building, striker=striker))
        if building.kind.enemy:
            _rouse(world, building.centre, source)
    elif (unit := world.unit(victim)) is not None:
        kind = world.kind_of(unit)
        damage = max(damage - kind.armour, 1) if armour_counts else damage
        unit["health"] -= damage
        events.append(Event(EventType.HIT, position_of(unit), victim, damage, kind))
        if kind.enemy and unit["order"] == IDLE:
            _rouse(world, position_of(unit), source)


def _rouse(world: World, where: SubtilePoint, attacker: int) -> None:
    """The sentries round one who is struck go for whoever did it, and then back to their posts."""
    reach = world.rules.night.rouse_reach
    if reach and (kind := world.kind_with_id(attacker)) and kind.own:
        units = world.units
        roused = (
            within(world, where, reach)
            & (units["order"] == IDLE)
            & world.units_that("enemy")
            & world.units_that("damage")
        )
        for sentry in rows_of(units, roused):  # or a cheap tower would draw them off for good
            world.queues[int(sentry["id"])] = (post_of(sentry),)
        units["order"][roused] = ATTACK
        units["target"][roused] = attacker
        units["wants_route"][roused] = 1


def splash(
    world: World, source: int, target: int, weapon: Weapon, centre: SubtilePoint, by_enemy: bool, events: list[Event]
) -> None:
    events.append(Event(EventType.SPLASHED, centre, source, weapon.splash, weapon=weapon))
    foes = world.units_that("own" if by_enemy else "enemy") & ~world.units_that("worker") & ~world.units_that("flies")
    for victim in world.units["id"][foes & within(world, centre, weapon.splash)].tolist():
        wound(world, source, victim, weapon.damage, weapon.arrows and not weapon.pierces, events)
    if target in world.buildings:
        wound(world, source, target, weapon.siege, False, events)


def blast(world: World, blast: Blast, events: list[Event]) -> None:
    caster = world.unit(blast.caster)
    assert caster is not None
    ability = world.abilities_of(caster)[blast.slot]
    caster[RECHARGES[blast.slot]] = ability.reload
    events.append(
        Event(EventType.BLAST, blast.centre, blast.caster, ability.radius, world.kind_of(caster), ability=ability)
    )
    for victim in blast.victims if ability.damage else ():
        wound(world, blast.caster, victim, ability.damage, False, events)
    if ability.stun:
        _stun(world, blast.victims, ability.stun)
    healed = np.isin(world.units["id"], blast.healed)
    world.units["health"][healed] = np.minimum(world.units["health"] + ability.heal, world.full_health())[healed]
    for key in blast.repaired:
        if (left := world.damage.pop(key) - ability.repair) > 0:
            world.damage[key] = left
        events.append(Event(EventType.REPAIRED, world.buildings[key].centre, key, building=world.buildings[key]))
    remove_the_dead(world, events)


def _stun(world: World, victims: tuple[int, ...], ticks: int) -> None:
    """It also breaks off a blow that is being wound up."""
    world.units["stunned"][np.isin(world.units["id"], victims)] = ticks
    blows = [n for n, weapon in enumerate(world.rules.weapons) if weapon and weapon.windup and not weapon.arrows]
    broken = np.isin(world.arrows["source"], victims) & np.isin(world.arrows["weapon"], blows)
    world.arrows = rows_of(world.arrows, ~broken)
