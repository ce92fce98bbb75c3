"""Puts the town's people on the map: they leave home, carry goods by day and shelter at night.

The yields themselves come from `economy`, so no jam or detour can make a forecast untrue.
"""

from collections import Counter

import numpy as np

from game.base.arrays import Array, Record
from game.base.slices import in_slices
from game.content.rules import TICKS_PER_SECOND
from game.sim.entities import IDLE, WORK, post_of, tile_centre, tile_of
from game.sim.navigation.grid import Field
from game.sim.navigation.legs import free_tiles
from game.sim.systems import economy
from game.sim.systems.routing import TakenPosts, place_to_rest, send
from game.sim.world import NIGHT, World
from game.terrain import Tile

_WORKING = 2 * TICKS_PER_SECOND
_UNLOADING = TICKS_PER_SECOND // 2
_SHELTERING = -1  # in the `job` column
_MOST_SHOWN = 2000


def update(world: World) -> None:
    workers = np.flatnonzero(world.units_that("worker"))
    if world.phase == NIGHT:
        _shelter(world, workers)
        return
    outdoors = economy.civilians(world) - economy.crew_members(world)
    if len(workers) < min(outdoors, _MOST_SHOWN):
        _come_out(world, len(workers))
    elif len(workers) > outdoors:
        world.remove_units(np.arange(len(world.units)) == workers[np.argmin(world.units["job"][workers])])
    elif len(workers):
        forecast = economy.forecast(world)
        _assign(world, workers)
        units = world.units
        free = (
            world.units_that("worker")
            & (units["job"] > 0)
            & (units["walking"] | units["wants_route"] | units["pause"] == 0)
        )
        for index in np.flatnonzero(free & ((units["order"] == WORK) | (units["order"] == IDLE))).tolist():
            _work(world, units[index], forecast.harvests[int(units[index]["job"])].door)


def doors(world: World) -> list[Tile]:
    """One for each bed, or else the keep's."""
    layout = world.layout

    def find() -> list[Tile]:
        homes = economy.homes(world) or ([layout.heart] if layout.heart else [])
        found = ((next(filter(layout.friends.is_open, home.surroundings), None), home) for home in in_slices(homes))
        return [door for door, home in found if door for _ in range(max(home.kind.beds, 1))]

    return layout.derived("doors", find)


def _come_out(world: World, number: int) -> None:
    exits = doors(world)
    kind = next((i for i, kind in enumerate(world.rules.unit_kinds) if kind.worker), None)
    if exits and kind is not None:
        door = exits[number % len(exits)]
        post = free_tiles(world.layout.friends, door, 1, TakenPosts(world))[0]
        villager = world.spawn([(kind, tile_centre(door))])[0]
        send(villager, IDLE, post)
        villager["pause"] = world.random_below(_WORKING)


def _assign(world: World, workers: Array) -> None:
    """Match the villagers' jobs to the forecast's, moving as few as possible."""
    jobs = world.units["job"][workers].tolist()
    if Counter(filter(None, jobs)).items() == economy.jobs(world).items():
        return
    places = economy.jobs(world).copy()
    spare = []
    for index, job in zip(workers.tolist(), jobs, strict=True):
        if places[job] > 0:
            places[job] -= 1
        else:
            spare.append(world.units[index])
    vacancies = places.elements()
    for villager in spare:
        had_job = villager["job"] != 0
        villager["job"] = next(vacancies, 0)
        villager["carrying"] = 0
        if had_job and not villager["job"]:
            send(villager, IDLE, place_to_rest(world, villager))


def _work(world: World, villager: Record, door: Tile | None) -> None:
    """A villager has arrived somewhere, or has finished waiting there."""
    home = economy.way_home(world.layout)
    if door is None:
        return
    if villager["carrying"] and post_of(villager) != door:
        villager["carrying"] = 0
        villager["pause"] = _UNLOADING
    elif post_of(villager) != door or villager["order"] != WORK:
        send(villager, WORK, door)
        villager["pause"] = _WORKING  # also spaces out the tries of one who is walled in
    elif not villager["carrying"]:
        villager["carrying"] = 1
        villager["pause"] = _WORKING + world.random_below(_WORKING)
    elif home is not None and (route := home.route(door)) is not None and len(route) > 1:
        send(villager, WORK, (int(route[-1, 0]), int(route[-1, 1])))
    else:
        villager["carrying"] = 0
        villager["pause"] = _WORKING


def _shelter(world: World, workers: Array) -> None:
    if not len(workers):
        return
    layout = world.layout
    units = world.units
    inside = (units["job"] == _SHELTERING) & (units["order"] == WORK) & (units["walking"] | units["wants_route"] == 0)
    for index in workers[units["job"][workers] != _SHELTERING].tolist():
        villager = units[index]
        villager["job"] = _SHELTERING
        villager["carrying"] = 0
        if (route := layout.derived("shelter", lambda: _way_to_shelter(world)).route(tile_of(villager))) is not None:
            send(villager, WORK, (int(route[-1, 0]), int(route[-1, 1])))
        else:
            send(villager, IDLE, tile_of(villager))
    if inside.any():
        world.remove_units(inside)


def _way_to_shelter(world: World) -> Field:
    homes = {home.id for home in economy.homes(world)}
    shelters = (b for b in world.buildings.values() if b.id in homes or b.kind.heart)
    return Field(world.layout.friends, (tile for shelter in shelters for tile in shelter.surroundings))
