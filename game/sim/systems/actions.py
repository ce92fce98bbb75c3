"""What each of a trigger's actions does to the world."""

from dataclasses import replace

import numpy as np

from game.content.footprints import footprint, ground_faults
from game.content.scenario.triggers import (
    Action,
    AddGoals,
    ChangeGround,
    ChangeSide,
    End,
    Give,
    JoinRaid,
    SpawnBuilding,
    SpawnUnits,
    StartRaid,
    Unlock,
)
from game.content.sides import side_of
from game.content.things import MAX_BUILDINGS, MAX_RAIDS, MAX_UNITS
from game.sim.entities import IDLE, RAID, position_of, tile_of
from game.sim.events import Event, EventType
from game.sim.navigation.legs import free_tiles
from game.sim.systems import burning, days, deaths, goals, raids
from game.sim.systems.conditions import buildings_of, units_of
from game.sim.systems.routing import follow, taken_posts
from game.sim.world import DAY, LOST, PLAYING, World


def carry_out(world: World, action: Action, events: list[Event]) -> None:
    """Words, sounds and the camera are left to whoever shows the event."""
    match action:
        case End():
            _end(world, action, events)
            return
        case AddGoals():
            new = [number for number in action.goals if number not in world.goals_added]
            world.goals_added = tuple(sorted((*world.goals_added, *new)))
            events += [Event(EventType.GOAL_ADDED, goal=world.level.goals[number]) for number in new]
            return
        case Give():
            action = _give(world, action)
        case SpawnUnits():
            _spawn_units(world, action, events)
        case SpawnBuilding():
            _spawn_building(world, action, events)
        case StartRaid():
            _start_raid(world, action, events)
        case JoinRaid():
            _join_raid(world, action)
        case ChangeSide():
            _change_side(world, action)
        case ChangeGround():
            _change_ground(world, action, events)
        case Unlock():
            world.unlocked = tuple(sorted({*world.unlocked, action.building}))
    events.append(Event(EventType.ACTED, action=action))


def _end(world: World, action: End, events: list[Event]) -> None:
    if world.outcome != PLAYING or world.played_on:
        return
    if action.won:
        goals.win(world, events)
    else:
        world.outcome = LOST
    events.append(Event(EventType.ENDED, action=action))


def _give(world: World, action: Give) -> Give:
    """Returns what changed hands, since no more is taken than there is."""
    goods = {name: max(amount, -world.stock[name]) for name, amount in action.goods.items()}
    people = max(action.people, -world.lodgers)
    for name, amount in goods.items():
        world.stock[name] += amount
    world.lodgers += people
    return Give(goods, people)


def _spawn_units(world: World, action: SpawnUnits, events: list[Event]) -> None:
    placed = action.unit
    kind = world.rules.unit_kind(placed.kind, placed.side)
    grid = world.layout.grid(kind)
    count = min(action.count, MAX_UNITS - len(world.units))
    origins = [placed.at] if grid.is_open(placed.at) else grid.nearest_open(placed.at)
    if count <= 0 or not origins:
        return
    tiles = free_tiles(grid, origins[0], count, taken_posts(world))
    for unit in world.place_units([replace(placed, at=tile) for tile in tiles]):
        events.append(Event(EventType.ARRIVED, position_of(unit), int(unit["id"]), unit_kind=kind))
    if kind.worker:
        world.lodgers += len(tiles)


def _spawn_building(world: World, action: SpawnBuilding, events: list[Event]) -> None:
    """It destroys what is in its way, but gives way to the keep."""
    placed = action.building
    tiles = footprint(placed.at, world.rules.buildings[placed.kind].turned_size(placed.turn))
    in_the_way = {building.id: building for building in map(world.layout.building_at, tiles) if building}
    if len(world.buildings) >= MAX_BUILDINGS or any(building.kind.heart for building in in_the_way.values()):
        return
    deaths.destroy(world, list(in_the_way.values()), events)
    (building,) = world.placed_buildings([placed])
    world.rebuild([building], ())
    events.append(Event(EventType.BUILT, building.centre, building.id, building=building))


def _start_raid(world: World, action: StartRaid, events: list[Event]) -> None:
    raid = action.raid
    sizes = raids.sizes_tonight(world)
    if len(sizes) < MAX_RAIDS and sum(sizes) + sum(raid.units.values()) <= MAX_UNITS:
        started = (world.day, raid.start, tuple(raid.units.items()), world.night_ticks + raid.delay)
        world.change_setting(world.ground_changes, (*world.started_raids, started))
    if world.phase != DAY:
        burning.settle(world)
    elif action.now:
        days.begin_night(world, events)


def _join_raid(world: World, action: JoinRaid) -> None:
    """Only the armed, since a night lasts until its raiders fall."""
    joining = units_of(world, action.raiders) & world.units_that("enemy") & world.units_that("damage")
    world.units["order"][joining] = RAID
    world.units["wants_route"][joining] = 1


def _change_side(world: World, action: ChangeSide) -> None:
    rules = world.rules
    changed = []
    for index in np.flatnonzero(units_of(world, action.who)).tolist():
        unit = world.units[index]
        if side_of(world.kind_of(unit)) == action.side:
            continue
        world.change_side(unit, action.side)
        unit["order"] = IDLE
        unit["post_x"], unit["post_y"] = tile_of(unit)
        for column in ("target", "job", "carrying", "enlisted", "wants_route", "route_wait"):
            unit[column] = 0
        follow(world, unit, ())
        world.queues.pop(int(unit["id"]), None)
        changed.append(int(unit["id"]))
    buildings = []
    for building in buildings_of(world, action.who):
        name = building.kind.name
        side = "" if action.side == side_of(rules.buildings[name]) else action.side
        buildings.append(replace(building, kind=rules.building_kind(name, side, building.full_health), side=side))
    if buildings:
        world.rebuild(buildings, ())
        world.units["wants_route"] |= world.units["order"] == RAID
    changed += [building.id for building in buildings]
    for key, queue in world.queues.items():
        world.queues[key] = tuple(order for order in queue if order not in changed)
    deaths.end_attacks_on(world, changed)


def _change_ground(world: World, action: ChangeGround, events: list[Event]) -> None:
    """A building falls if its ground can now neither be walked on nor carry it."""
    change = ((action.area.left, action.area.top, action.area.right, action.area.bottom), action.ground)
    touched = np.unique(world.layout.occupants[action.area.slices]).tolist()
    world.change_setting((*(other for other in world.ground_changes if other != change), change), world.started_raids)
    if not world.rules.grounds[action.ground].walkable:
        standing = (world.buildings[key] for key in touched if key)
        ruins = [
            b for b in standing if any(map(action.area.contains, ground_faults(world.terrain, b.kind, b.at, b.turn)))
        ]
        deaths.destroy(world, ruins, events)
    world.units["wants_route"] |= world.units["walking"] | (world.units["order"] == RAID)
