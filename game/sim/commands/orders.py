"""Plans for ordering units about."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from game.base.arrays import Array, Mask
from game.content.kinds import UnitKind
from game.sim.commands.kinds import Attack, Cast, Move, Stop
from game.sim.commands.plan import Plan, UnitOrder, refused
from game.sim.entities import (
    ATTACK,
    HOLD,
    IDLE,
    MOVE,
    RECHARGES,
    SubtilePoint,
    kind_table,
    post_of,
    rows_of,
    tile_centre,
    tile_of,
    tiles_of,
)
from game.sim.navigation.grid import Grid, as_tiles
from game.sim.navigation.legs import group_legs, legs
from game.sim.reasons import Cause, Reason
from game.sim.systems.posts import posts_near, walkway_tiles
from game.sim.systems.routing import place_to_rest, taken_posts
from game.sim.systems.wounds import Blast, within
from game.sim.world import NIGHT, World
from game.terrain import Tile


def _own(world: World, unit_ids: Sequence[int]) -> Mask:
    return np.asarray(np.isin(world.units["id"], unit_ids) & world.units_that("own"))


def plan_move(world: World, command: Move) -> Plan:
    chosen = _own(world, command.units) & world.on_open_tiles()
    if not world.terrain.contains(command.to):
        return refused(Cause.OFF_MAP)
    if not chosen.any():
        return refused(Cause.NOBODY_TO_ORDER)
    taken = taken_posts(world, chosen)
    movers = rows_of(world.units, chosen)
    orders: list[UnitOrder] = []
    warning = None
    to_a_wall = command.to in walkway_tiles(world.layout)
    for group in _by_grid_and_region(world, movers):
        kind = world.kind_of(group[0])
        grid = world.layout.grid(kind)
        goal = grid.nearest_reachable(tile_of(group[0]), command.to)
        if goal != command.to and not (to_a_wall and math.dist(goal, command.to) < 2):
            warning = Reason(Cause.NO_WAY)
        # The clicked tile goes to those ordered there, so whoever idles on it makes room.
        others = world.units[~chosen & (world.units["post_x"] == goal[0]) & (world.units["post_y"] == goal[1])]
        gives_way = not command.queued and all(u["order"] == IDLE and world.kind_of(u).own for u in others)
        gives_way = gives_way and all(world.kind_of(other).grid == kind.grid for other in others)
        idlers = others if gives_way else others[:0]
        ends = posts_near(world.layout, kind, goal, len(group) + len(idlers), taken - {goal} if gives_way else taken)
        taken |= set(ends)
        orders += _march(grid, group, goal, ends[: len(group)])
        orders += [UnitOrder(int(unit["id"]), IDLE, end) for unit, end in zip(idlers, ends[len(group) :], strict=True)]
    return _now_or_later(movers, orders, command.queued, warning)


def _by_grid_and_region(world: World, units: Array) -> Iterator[Array]:
    """Those who walk come first, so that they take the front places."""
    grids = kind_table(world.rules)["grid"][units["side"], units["kind"]]
    for number in np.unique(grids):
        alike = rows_of(units, grids == number)
        regions = world.grid_of(alike[0]).regions(tiles_of(alike))
        yield from (rows_of(alike, regions == region) for region in np.unique(regions))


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
    if unit is not None and world.kind_of(unit).flies:
        fighters = rows_of(fighters, np.array([_hits_fliers(world.kind_of(fighter)) for fighter in fighters]))
        if not len(fighters):
            return refused(Cause.OUT_OF_REACH, world.kind_of(unit).label)
    posted = np.isin(fighters["id"], world.units["id"][world.on_walkways()])
    if not posted.all():  # an order to the whole army doesn't empty the walls
        fighters = rows_of(fighters, ~posted)
    reachable = (unit is not None and world.kind_of(unit).flies) or any(
        (grid := world.grid_of(group[0])).region(tile_of(group[0])) in map(grid.region, places)
        for group in _by_grid_and_region(world, fighters)
    )
    orders = tuple(
        UnitOrder(int(fighter["id"]), ATTACK, post_of(fighter), target=command.target) for fighter in fighters
    )
    return _now_or_later(fighters, orders, command.queued, None if reachable else Reason(Cause.NO_WAY))


def _hits_fliers(kind: UnitKind) -> bool:
    return kind.weapon is not None and not kind.weapon.splash and (kind.weapon.arrows or kind.flies)


def plan_cast(world: World, command: Cast) -> Plan:
    caster = world.unit(command.unit)
    if caster is None or world.kind_of(caster).enemy or not (abilities := world.abilities_of(caster)):
        return refused(Cause.NOBODY_TO_ORDER)
    if not 0 <= command.slot < len(abilities):
        return refused(Cause.NOT_EQUIPPED, world.kind_of(caster).label)
    ability = abilities[command.slot]
    if not world.terrain.contains(command.at):
        return refused(Cause.OFF_MAP)
    if ticks := int(caster[RECHARGES[command.slot]]):
        recharging = world.rules.night.recharge_by_day or world.phase == NIGHT
        return refused(Cause.RECHARGING if recharging else Cause.RECHARGES_AT_NIGHT, ability.name, ticks)
    centre = x, y = tile_centre(command.at)
    if (caster["x"] - x) ** 2 + (caster["y"] - y) ** 2 > ability.range**2:
        return refused(Cause.OUT_OF_RANGE, ability.name, ability.range, [command.at])
    near = within(world, centre, ability.radius)
    keys = world.units["id"]
    victims = keys[near & world.units_that("enemy")].tolist() if ability.damage or ability.stun else []
    hurt = near & world.units_that("own") & (world.units["health"] < world.full_health())
    damaged = (world.buildings[key] for key in sorted(world.damage)) if ability.repair else ()
    repaired = (
        b.id for b in damaged if b.kind.own and _gap_squared(b.nearest_point(centre), centre) <= ability.radius**2
    )
    healed = keys[hurt].tolist() if ability.heal else []
    return Plan(blast=Blast(command.unit, centre, tuple(victims), command.slot, tuple(healed), tuple(repaired)))


def _gap_squared(one: SubtilePoint, other: SubtilePoint) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
