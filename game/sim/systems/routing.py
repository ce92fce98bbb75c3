"""Setting units on their way."""

from collections.abc import Container, Sequence
from typing import cast

import numpy as np

from game.base.arrays import Array, Mask, Record
from game.sim.entities import HOLD, MOVE, NO_GAP, SubtilePoint, tile_of
from game.sim.navigation.legs import free_tiles
from game.sim.world import World
from game.terrain import MAX_SIDE, Tile


def taken_posts(world: World, ignoring: Mask | None = None) -> set[Tile]:
    """The tiles where units stand, or will when they arrive."""
    settled = world.units["order"] <= max(MOVE, HOLD)
    these = settled if ignoring is None else settled & ~ignoring
    return set(zip(world.units["post_x"][these].tolist(), world.units["post_y"][these].tolist(), strict=True))


class TakenPosts:
    """As `taken_posts`, for asking about a few tiles among many units."""

    def __init__(self, world: World) -> None:
        units = world.units
        places = units["post_y"] * MAX_SIDE + units["post_x"]
        self._places = places[units["order"] <= max(MOVE, HOLD)]

    def __contains__(self, tile: object) -> bool:
        x, y = cast(Tile, tile)
        return y * MAX_SIDE + x in self._places

    def add(self, tile: Tile) -> None:
        self._places = np.append(self._places, tile[1] * MAX_SIDE + tile[0])


def follow_all(world: World, rows: Array, routes: Sequence[tuple[SubtilePoint, ...]]) -> None:
    """As `follow`, for many rows of the unit table at once."""
    units = world.units
    walking = np.array([bool(route) for route in routes])
    units["walking"][rows] = walking
    units["stuck"][rows] = 0
    units["best_gap"][rows] = NO_GAP
    ahead = np.array([(*route[0], *route[:2][-1]) for route in routes if route], np.int64).reshape(-1, 4)
    for column, values in zip(("way_x", "way_y", "next_x", "next_y"), ahead.T, strict=True):
        units[column][rows[walking]] = values
    for key, route in zip(units["id"][rows].tolist(), routes, strict=True):
        if route:
            world.routes[key] = route
        else:
            world.routes.pop(key, None)


def follow(world: World, unit: Record, route: tuple[SubtilePoint, ...]) -> None:
    """Set the unit walking along `route`, or halt it if that is empty."""
    unit["walking"] = bool(route)
    unit["stuck"] = 0
    unit["best_gap"] = NO_GAP
    if route:
        world.routes[int(unit["id"])] = route
        (unit["way_x"], unit["way_y"]) = route[0]
        (unit["next_x"], unit["next_y"]) = route[:2][-1]
    else:
        world.routes.pop(int(unit["id"]), None)


def send(unit: Record, order: int, post: Tile) -> None:
    """Give an order whose route is found when the unit next thinks."""
    unit["order"] = order
    unit["post_x"], unit["post_y"] = post
    unit["wants_route"] = 1
    unit["route_wait"] = 0


def place_to_rest(world: World, unit: Record, taken: Container[Tile] | None = None) -> Tile:
    """The nearest tile that isn't `taken`, by default by anyone."""
    here = tile_of(unit)
    free = free_tiles(world.grid_of(unit), here, 1, TakenPosts(world) if taken is None else taken)
    return free[0] if free else here
