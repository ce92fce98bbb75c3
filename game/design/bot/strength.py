"""How the bot weighs fighters against each other."""

import math

import numpy as np

from game.base.arrays import Array
from game.content.kinds import Weapon
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.design.bot.aims import protected
from game.sim.entities import tile_centre
from game.sim.world import World
from game.terrain import Tile

_GUARDED = 12  # tiles


def strength(weapon: Weapon | None, health: int) -> float:
    """The enemy health that a fighter is good for in a night."""
    return 0 if weapon is None else weapon.damage * TICKS_PER_SECOND / weapon.reload * min(health, 120) ** 0.5


def army_strength(world: World) -> float:
    own = (world.kind_of(unit) for unit in world.units[world.units_that("own") & ~protected(world)])
    return sum(strength(kind.weapon, kind.health) for kind in own)


def guard_strength(world: World, place: Tile) -> float:
    """The strength of the enemies who guard a place."""
    near = world.units_that("enemy") & (tiles_from(world.units, tile_centre(place)) < _GUARDED)
    guards = zip(world.units[near], world.full_health()[near].tolist(), strict=True)
    armed = [(world.kind_of(unit).weapon, health) for unit, health in guards]
    towers = (b.kind for b in world.layout.armed if b.kind.enemy and math.dist(b.at, place) < _GUARDED)
    armed += [(kind.weapon, kind.health) for kind in towers]
    return float(sum(strength(weapon, health) + health * 0.7 for weapon, health in armed))


def tiles_from(units: Array, point: tuple[int, int]) -> Array:
    return np.asarray(np.hypot(units["x"] - point[0], units["y"] - point[1]) / SUBTILE)
