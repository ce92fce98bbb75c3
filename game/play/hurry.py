"""Shows the night faster until the raiders are about to meet someone. It changes only how often the game is ticked."""

from collections.abc import Sequence

import numpy as np

from game.base.arrays import Array
from game.content.kinds import UnitKind
from game.content.rules import SUBTILE
from game.play.previews.sights import sight_of
from game.sim.entities import RAID, Building, rows_of, tile_centre
from game.sim.events import FIGHTING, Event, EventType
from game.sim.systems import raids
from game.sim.world import NIGHT, World

_WARNING = 3 * SUBTILE // 2  # how far short of a fight time slows again


class Hurry:
    def __init__(self) -> None:
        self._over = False  # for this night

    def speed(self, world: World) -> int:
        return world.rules.night.hurry if world.phase == NIGHT and not self._over else 1

    def stop(self) -> None:
        self._over = True

    def follow(self, world: World, events: Sequence[Event]) -> None:
        for event in events:
            self._over = event.what is not EventType.DUSK and (self._over or event.what in FIGHTING)
        if self.speed(world) > 1 and _contact_is_near(world):
            self.stop()


def _contact_is_near(world: World) -> bool:
    raiders = _unit_reaches(world, rows_of(world.units, world.units["order"] == RAID))
    if not len(raiders):
        return False
    soldiers = _unit_reaches(world, rows_of(world.units, world.units_that("own") & ~world.units_that("worker")))
    places = world.layout.derived(("contact", world.day, world.endangered), lambda: _building_reaches(world))
    town = np.concatenate([soldiers, places])
    gaps = np.hypot(*(raiders[:, None, axis] - town[:, axis] for axis in (0, 1)))
    return bool((gaps <= np.maximum(raiders[:, None, 2], town[:, 2]) + _WARNING).any())


def _unit_reaches(world: World, units: Array) -> Array:
    """Rows of x, y and how far each starts a fight."""
    reaches = np.array([_reach(kind) for kind in world.rules.unit_kinds])
    return np.column_stack([units["x"], units["y"], reaches[units["kind"]]])


def _reach(kind: UnitKind) -> int:
    return max([kind.sight, *(weapon.range for weapon in (kind.weapon, kind.torch) if weapon)])


def _building_reaches(world: World) -> Array:
    """Of those that shoot, will burn or stand in the raiders' way."""
    layout = world.layout
    met = [building for way in raids.approaches(layout, world.day) for building in way.breaks]
    met += filter(None, map(world.buildings.get, world.endangered))
    rows = [(*building.centre, max(building.size) * SUBTILE // 2) for building in met]
    rows += [(*tower.centre, _furthest_shot(world, tower)) for tower in layout.armed if tower.kind.own]
    return np.array(rows, np.int64).reshape(-1, 3)


def _furthest_shot(world: World, tower: Building) -> int:
    seen = np.array([tower.centre, *map(tile_centre, sight_of(world.layout, tower).tiles)])
    return int(np.hypot(*(seen - tower.centre).T).max())
