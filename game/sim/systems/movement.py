"""Walks units along their routes, and finds them new ones."""

import math

import numpy as np

from game.base.arrays import Array, Record
from game.content.rules import SUBTILE
from game.sim import versions
from game.sim.entities import (
    ATTACK,
    HOLD,
    IDLE,
    MOVE,
    RAID,
    WORK,
    Building,
    kind_table,
    position_of,
    post_of,
    tile_centre,
    tile_of,
    tiles_of,
)
from game.sim.events import Event, EventType
from game.sim.navigation.grid import Field
from game.sim.navigation.legs import free_tiles, legs
from game.sim.reasons import Cause, Reason
from game.sim.relief import rises
from game.sim.systems import raids, walking
from game.sim.systems.routing import follow, place_to_rest, send, taken_posts
from game.sim.systems.scratch import empty_cells
from game.sim.world import World
from game.terrain import Tile

_ROUTES_PER_TICK = 12  # a count, not a time, so that every machine does the same work in the same tick
_PURSUIT_PAUSE = 10


def walk(world: World, intents: Array) -> None:
    units = world.units
    layout = world.layout
    links = np.empty(len(units), np.int64)
    steps = np.empty((len(units), 2), np.int64)
    reached = np.empty(len(units), np.int64)
    slopes = walking.Slopes(rises(layout.terrain), layout.relief, layout.rules.land.climb_percent)
    cells = empty_cells(*world.terrain.ground.shape)
    count = walking.walk(units, kind_table(layout.rules), layout.weights, slopes, intents, cells, links, steps, reached)
    for index in reached[:count].tolist():
        unit = units[index]
        follow(world, unit, world.routes[int(unit["id"])][1:])
        if not unit["walking"] and not unit["wants_route"] and unit["order"] == MOVE:
            finish_order(world, unit)


def renew_routes(world: World, events: list[Event]) -> None:
    """Those who have waited longest go first."""
    if not world.units["wants_route"].any():
        return
    waiting = np.flatnonzero(world.units["wants_route"])
    waits = world.units["route_wait"]
    waits[waiting] += 1
    for index in waiting[np.argsort(-waits[waiting], kind="stable")[:_ROUTES_PER_TICK]].tolist():
        unit = world.units[index]
        unit["wants_route"] = 0
        unit["route_wait"] = 0
        if unit["order"] == RAID:
            raids.advance(world, unit)
        elif not world.grid_of(unit).is_open(tile_of(unit)):  # only in an old recording
            follow(world, unit, ())
        elif unit["order"] == ATTACK:
            _pursue(world, unit, events)
        else:
            _go_to_post(world, unit, events)


def finish_order(world: World, unit: Record) -> None:
    """Go on to the next queued order that can still be carried out, or rest."""
    unit["order"] = IDLE
    unit["target"] = 0
    queue = list(world.queues.pop(int(unit["id"]), ()))
    while queue and unit["order"] == IDLE:
        order = queue.pop(0)
        if not isinstance(order, int):
            send(unit, IDLE if world.kind_of(unit).enemy else MOVE, order)  # a sentry fights on its way back
        elif order in world.buildings or world.unit(order) is not None:
            send(unit, ATTACK, post_of(unit))
            unit["target"] = order
    if queue:
        world.queues[int(unit["id"])] = tuple(queue)


def end_attack(world: World, unit: Record, post: Tile) -> None:
    unit["post_x"], unit["post_y"] = post
    follow(world, unit, ())
    finish_order(world, unit)


def _no_way(world: World, unit: Record) -> Event:
    kind = world.kind_of(unit)
    return Event(EventType.NOTICE, position_of(unit), int(unit["id"]), unit_kind=kind, reason=Reason(Cause.NO_WAY))


def _go_to_post(world: World, unit: Record, events: list[Event]) -> None:
    grid = world.grid_of(unit)
    here = tile_of(unit)
    post = post_of(unit)
    if grid.region(here) != grid.region(post):
        post = grid.nearest_reachable(here, post)
        if unit["order"] != WORK:
            post = free_tiles(grid, post, 1, _taken_by_others(world, unit))[0]
        if unit["order"] == MOVE:
            events.append(_no_way(world, unit))
        unit["post_x"], unit["post_y"] = post
    route = grid.route(here, post)
    assert route is not None
    follow(world, unit, () if unit["order"] == HOLD and here == post else legs(grid, unit, route))


def _taken_by_others(world: World, unit: Record) -> set[Tile]:
    return taken_posts(world, world.units["id"] == unit["id"])


def _pursue(world: World, unit: Record, events: list[Event]) -> None:
    kind = world.kind_of(unit)
    grid = world.layout.grid(kind)
    here = tile_of(unit)
    foe = world.unit(int(unit["target"]))
    building = world.buildings.get(int(unit["target"]))
    route = None
    if building is not None:
        route = world.layout.recent(
            ("beside", building.id, kind.grid), lambda: Field(grid, building.surroundings)
        ).route(here)
    if route is None:
        goal = building.at if building else tile_of(unit if foe is None else foe)
        nearest = grid.nearest_reachable(here, goal)
        if world.simulation >= versions.ENDING_HOPELESS_ATTACKS and here == nearest:
            gone = foe is None and building is None
            if gone or (here != goal and _gives_up(world, unit, foe, building)):
                if not gone and kind.own:
                    events.append(_no_way(world, unit))
                end_attack(world, unit, place_to_rest(world, unit))
                return
        route = grid.route(here, nearest)
        assert route is not None
    unit["post_x"], unit["post_y"] = route[-1]
    unit["pause"] = _PURSUIT_PAUSE
    follow(world, unit, legs(grid, unit, route))


def _gives_up(world: World, unit: Record, foe: Record | None, building: Building | None) -> bool:
    """On a target out of reach. It awaits a raider, who may yet come, while it has nothing else to do."""
    kind = world.kind_of(unit)
    shot = kind.weapon.range if kind.weapon and kind.weapon.arrows and not kind.weapon.follows_land else 0
    x, y = tile_centre(tile_of(unit))
    there = building.nearest_point((x, y)) if building else position_of(foe)
    if math.isqrt((there[0] - x) ** 2 + (there[1] - y) ** 2) <= shot:
        return False
    if foe is None or foe["order"] != RAID or int(unit["id"]) in world.queues:
        return True
    grid = world.layout.grid(kind)
    gaps = (world.units["x"] - x) ** 2 + (world.units["y"] - y) ** 2
    on_this_side = grid.regions(tiles_of(world.units)) == grid.region(tile_of(unit))
    near = (gaps <= shot**2) | (on_this_side & (gaps <= max(kind.sight, 2 * SUBTILE) ** 2))
    return bool((near & world.units_that("enemy")).any())
