"""Plans for ordering units about."""

import math
from collections.abc import Sequence

import numpy as np

from game.base.arrays import Array, Mask
from game.sim.commands.kinds import Attack, Cast, Move, Stop
from game.sim.commands.plan import Plan, UnitOrder, refused
from game.sim.entities import ATTACK, HOLD, IDLE, MOVE, post_of, rows_of, tile_centre, tile_of, tiles_of
from game.sim.navigation.grid import Grid, as_tiles
from game.sim.navigation.legs import free_tiles, group_legs, legs
from game.sim.reasons import Cause, Reason
from game.sim.systems.combat import Blast
from game.sim.systems.routing import place_to_rest, taken_posts
from game.sim.world import World
from game.terrain import Tile


def _own(world: World, unit_ids: Sequence[int]) -> Mask:
    return np.asarray(np.isin(world.units["id"], unit_ids) & world.units_that("own"))


def plan_move(world: World, command: Move) -> Plan:
    chosen = _own(world, command.units) & world.on_open_tiles()
    grid = world.layout.friends
    if not world.terrain.contains(command.to):
        return refused(Cause.OFF_MAP)
    if not chosen.any():
        return refused(Cause.NOBODY_TO_ORDER)
    taken = taken_posts(world, chosen)
    movers = rows_of(world.units, chosen)
    regions = grid.regions(tiles_of(movers))
    orders: list[UnitOrder] = []
    warning = None
    for region in np.unique(regions):
        group = rows_of(movers, regions == region)
        goal = grid.nearest_reachable(tile_of(group[0]), command.to)
        if goal != command.to:
            warning = Reason(Cause.NO_WAY)
        # The clicked tile goes to those ordered there, so whoever idles on it makes room.
        others = world.units[~chosen & (world.units["post_x"] == goal[0]) & (world.units["post_y"] == goal[1])]
        gives_way = not command.queued and all(u["order"] == IDLE and world.kind_of(u).own for u in others)
        idlers = others if gives_way else others[:0]
        ends = free_tiles(grid, goal, len(group) + len(idlers), taken - {goal} if gives_way else taken)
        orders += _march(grid, group, goal, ends[: len(group)])
        orders += [UnitOrder(int(unit["id"]), IDLE, end) for unit, end in zip(idlers, ends[len(group) :], strict=True)]
    return _now_or_later(movers, orders, command.queued, warning)


def _now_or_later(units: Array, orders: Sequence[UnitOrder], queued: bool, warning: Reason | None) -> Plan:
    busy = set(units["id"][np.isin(units["order"], (MOVE, ATTACK))].tolist()) if queued else set()
    return Plan(
        warning=warning,
        orders=tuple(order for order in orders if order.unit not in busy),
        queued={order.unit: order.target or order.post for order in orders if order.unit in busy},
    )


def _march(grid: Grid, group: Array, goal: Tile, ends: list[Tile]) -> list[UnitOrder]:
    """Routes for a whole group out of one flow field."""
    if len(group) == 1:
        route = grid.route(tile_of(group[0]), ends[0])
        assert route is not None
        return [UnitOrder(int(group[0]["id"]), MOVE, ends[0], legs(grid, group[0], route))]
    starts = tiles_of(group)
    places = np.array(ends)
    heading = np.array(goal) * len(group) - starts.sum(axis=0)
    group = rows_of(group, _in_ranks(starts, heading))
    places = places[_in_ranks(places, heading)]
    trips = zip(group["id"].tolist(), as_tiles(places), group_legs(grid, goal, group, places), strict=True)
    return [UnitOrder(key, MOVE, post, route) for key, post, route in trips]


def _in_ranks(tiles: Array, heading: Array) -> Array:
    """Indices from front to back and left to right, so that a group keeps its shape and its paths don't cross."""
    ahead, aside = (tiles @ axis for axis in (heading, heading[::-1] * (1, -1)))
    rank = np.argsort(np.argsort(ahead, kind="stable"), kind="stable") // math.isqrt(len(tiles))
    return np.lexsort((aside, rank))


def plan_stop(world: World, command: Stop) -> Plan:
    chosen = _own(world, command.units)
    if not chosen.any():
        return refused(Cause.NOBODY_TO_ORDER)
    taken = taken_posts(world, chosen)
    orders = []
    for unit in world.units[chosen]:
        post = place_to_rest(world, unit, taken)
        taken.add(post)
        orders.append(UnitOrder(int(unit["id"]), HOLD if command.hold else IDLE, post))
    return Plan(orders=tuple(orders))


def plan_attack(world: World, command: Attack) -> Plan:
    fighters = world.units[_own(world, command.units) & world.units_that("damage")]
    unit = world.unit(command.target)
    building = world.buildings.get(command.target)
    if unit is not None and world.kind_of(unit).enemy:
        places = [tile_of(unit)]
    elif building is not None and building.kind.enemy:
        places = building.surroundings
    else:
        return refused(Cause.NO_ENEMY)
    if not len(fighters):
        return refused(Cause.NO_FIGHTER)
    grid = world.layout.friends
    reachable = {grid.region(tile) for tile in places} & {grid.region(tile_of(fighter)) for fighter in fighters}
    orders = tuple(
        UnitOrder(int(fighter["id"]), ATTACK, post_of(fighter), target=command.target) for fighter in fighters
    )
    return _now_or_later(fighters, orders, command.queued, None if reachable else Reason(Cause.NO_WAY))


def plan_cast(world: World, command: Cast) -> Plan:
    caster = world.unit(command.unit)
    if caster is None or world.kind_of(caster).enemy or (ability := world.kind_of(caster).ability) is None:
        return refused(Cause.NOBODY_TO_ORDER)
    if not world.terrain.contains(command.at):
        return refused(Cause.OFF_MAP)
    if caster["recharge"]:
        return refused(Cause.RECHARGING, ability.name, int(caster["recharge"]))
    x, y = tile_centre(command.at)
    if (caster["x"] - x) ** 2 + (caster["y"] - y) ** 2 > ability.range**2:
        return refused(Cause.OUT_OF_RANGE, ability.name, ability.range, [command.at])
    within = (world.units["x"] - x) ** 2 + (world.units["y"] - y) ** 2 <= ability.radius**2
    victims = world.units["id"][within & world.units_that("enemy")]
    return Plan(blast=Blast(command.unit, (x, y), tuple(victims.tolist())))
