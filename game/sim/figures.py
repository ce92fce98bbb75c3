"""What is counted of a town and a night, for the player's endings and the designer's playtests alike."""

import math
from collections import Counter

import numpy as np

from game.base.arrays import Record
from game.content.kinds import BuildingKind, UnitKind, Weapon
from game.content.rules import SUBTILE
from game.sim.entities import Building, position_of
from game.sim.systems.raids import raids_on
from game.sim.world import World


def is_wall_or_road(kind: BuildingKind) -> bool:
    """Gates and bridges are among them."""
    return kind.dragged or kind.passes != "nobody"


def town_buildings(world: World) -> list[Building]:
    return [each for each in world.buildings.values() if each.kind.own and not is_wall_or_road(each.kind)]


def town_size(world: World) -> int:
    return len(town_buildings(world))


def raiders_on(world: World, night: int) -> int:
    """Those that triggers send count only until dawn."""
    return sum(sum(raid.units.values()) for raid in raids_on(world.setting, night))


def keep_percent(world: World) -> int | None:
    """Of its health. None where no keep stands."""
    heart = world.layout.heart
    return max(100 * world.health_of(heart) // heart.kind.health, 1) if heart else None


def enemies_at(world: World, building: Building) -> list[Record]:
    """Those with it in their reach, or nearly."""
    enemies = world.units[world.units_that("enemy")]
    return [unit for unit in enemies if (weapon := world.kind_of(unit).weapon) and _reaches(unit, weapon, building)]


def kinds_of(world: World, units: list[Record]) -> Counter[str]:
    return Counter(world.kind_of(unit).name for unit in units)


def striker_of(world: World, building: Building, damage: int) -> str:
    """The kind that has dealt a building this blow in this tick, or "" if more than one could have.

    An event doesn't name it, but few kinds strike equally hard, and fewer at once.
    """
    could = [
        (kind, weapon)
        for kind in world.rules.unit_kinds
        for weapon in (kind.weapon, kind.torch if building.kind.burns else None)
        if weapon and weapon.siege == damage
    ]
    if len(could) > 1:
        units = world.units
        reloads = [weapon.reload for _, weapon in could]
        just_struck = [units[row] for row in np.flatnonzero(units["reload"] >= min(reloads)).tolist()]
        could = [(kind, weapon) for kind, weapon in could if _may_have(world, kind, weapon, building, just_struck)]
    return could[0][0].name if len(could) == 1 else ""


def _may_have(world: World, kind: UnitKind, weapon: Weapon, building: Building, just_struck: list[Record]) -> bool:
    number = world.rules.unit_number(kind.name)
    if weapon.arrows or weapon.splash or weapon is kind.torch:  # it was loosed earlier, by one who may have fallen
        here = (world.units["kind"] == number) & world.units_that("enemy")
        return bool(here.any()) or any(kind.name in raid.units for raid in raids_on(world.setting, world.day))
    return any(
        unit["kind"] == number
        and unit["reload"] == weapon.reload
        and world.kind_of(unit).enemy
        and _reaches(unit, weapon, building)
        for unit in just_struck
    )


def _reaches(unit: Record, weapon: Weapon, building: Building) -> bool:
    gap = math.dist(position_of(unit), building.nearest_point(position_of(unit)))
    return gap <= weapon.range_from_above + SUBTILE
