"""Giving units places to stand and straight-legged routes to them."""

from collections.abc import Container
from itertools import islice

import numpy as np

from game.arrays import Array, Mask, Record
from game.content.rules import SUBTILE
from game.sim.crowd import CLEARANCE, FAR, HOLD, MOVE
from game.sim.entities import Point, position_of
from game.sim.paths import Grid, as_tiles
from game.sim.straighten import straighten
from game.sim.world import World
from game.terrain import Tile

_MOST_TRIED = 20_000


def taken_posts(world: World, ignoring: Mask | None = None) -> set[Tile]:
    """The tiles where units stand, or will when they arrive."""
    settled = world.units["order"] <= max(MOVE, HOLD)
    units = world.units[settled if ignoring is None else settled & ~ignoring]
    return set(zip(units["post_x"].tolist(), units["post_y"].tolist(), strict=True))


def free_tiles(
    grid: Grid, origin: Tile, count: int, taken: Container[Tile], closed: Container[Tile] = ()
) -> list[Tile]:
    """The nearest `count` tiles that aren't taken. Where there are too few, some are shared; never `closed` ones."""
    free: list[Tile] = []
    passed: list[Tile] = []
    for tile in islice(grid.spread(origin), _MOST_TRIED + count):
        if tile not in closed:
            (passed if tile in taken else free).append(tile)
        if len(free) == count:
            return free
    usable = free + passed
    return [usable[i % len(usable)] for i in range(count)] if usable else []


def legs(grid: Grid, unit: Record, tiles: Array) -> tuple[Point, ...]:
    """The straight legs along a route that starts on the unit's tile."""
    tiles = np.ascontiguousarray(tiles)
    out = np.empty_like(tiles)
    count = straighten(
        grid.weights, tiles, position_of(unit), SUBTILE, CLEARANCE - 2, np.empty(len(tiles), np.int64), out
    )
    return tuple(as_tiles(out[:count]))


def follow(world: World, unit: Record, route: tuple[Point, ...]) -> None:
    """Set the unit walking along `route`, or halt it if that is empty."""
    unit["walking"], unit["stuck"], unit["best_gap"] = bool(route), 0, FAR
    if route:
        world.routes[int(unit["id"])] = route
        (unit["way_x"], unit["way_y"]), (unit["next_x"], unit["next_y"]) = route[0], route[:2][-1]
    else:
        world.routes.pop(int(unit["id"]), None)


def send(unit: Record, order: int, post: Tile) -> None:
    """Give an order whose route is found when the unit next thinks."""
    unit["order"], (unit["post_x"], unit["post_y"]), unit["lost"] = order, post, 1
