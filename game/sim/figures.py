"""What is counted of a town and a night, for the player's endings and the designer's playtests alike."""

import math
from collections import Counter

from game.base.arrays import Record
from game.content.kinds import BuildingKind, Weapon
from game.content.rules import SUBTILE
from game.sim.entities import Building, position_of
from game.sim.systems.raids import raids_on
from game.sim.world import World


def is_wall(kind: BuildingKind) -> bool:
    """Gates too."""
    in_lines = kind.passes == "friends" or (kind.passes == "nobody" and kind.dragged)
    return in_lines and kind.size == (1, 1) and not kind.weapon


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


def _reaches(unit: Record, weapon: Weapon, building: Building) -> bool:
    gap = math.dist(position_of(unit), building.nearest_point(position_of(unit)))
    return gap <= weapon.range_from_above + SUBTILE
