"""Raiders who come across a front each keep a lane: a fixed offset from the route that was shown."""

import numpy as np

from game.base.arrays import Array, Record
from game.content.rules import SUBTILE
from game.sim.entities import Building, SubtilePoint, position_of, tile_centre, tile_of
from game.sim.layout import Layout
from game.sim.navigation.grid import Grid, as_tiles
from game.sim.navigation.steps import in_wide_line
from game.sim.world import World
from game.terrain import SIDES, Tile


def draw_lane(world: World) -> SubtilePoint:
    radius = world.rules.night.front // 2
    while True:
        x = world.random_below(2 * radius + 1) - radius
        y = world.random_below(2 * radius + 1) - radius
        if x * x + y * y <= radius * radius:
            return x, y


def shifted(grid: Grid, point: SubtilePoint, lane: SubtilePoint, *seen_from: SubtilePoint) -> SubtilePoint:
    """As far into the lane as leaves a straight way to the point itself, and to the others."""
    for share in (1, 2) if any(lane) else ():
        moved = point[0] + lane[0] // share, point[1] + lane[1] // share
        if grid.is_open(_tile(moved)) and all(
            in_wide_line(grid.weights, moved, other) for other in (point, *seen_from)
        ):
            return moved
    return point


def tile_on_route(grid: Grid, raider: Record) -> Tile:
    """Where it would be without its lane, so that a whole pack takes one route."""
    x, y = position_of(raider)
    lane = _lane(raider)
    tile = _tile((x - lane[0], y - lane[1]))
    reached = any(lane) and grid.is_open(tile) and in_wide_line(grid.weights, (x, y), tile_centre(tile))
    return tile if reached else tile_of(raider)


def lane_legs(grid: Grid, raider: Record, route: Array) -> list[SubtilePoint]:
    """From bend to bend of the route. No corner is cut, so what is walked is what was shown."""
    steps = np.diff(route, axis=0)
    bends = np.flatnonzero((steps[1:] != steps[:-1]).any(axis=1)) + 1
    points = [tile_centre(tile) for tile in as_tiles(route[[*bends, -1]])]
    last = position_of(raider)
    if not in_wide_line(grid.weights, last, points[0]):
        points.insert(0, tile_centre(as_tiles(route[:1])[0]))
    lane = _lane(raider)
    legs = []
    for point, following in zip(points, [*points[1:], points[-1]], strict=True):
        last = shifted(grid, point, lane, last, following)
        legs.append(last)
    return legs


def is_caught(grid: Grid, raider: Record, legs: list[SubtilePoint]) -> bool:
    """On a corner: these new legs only lead it back to try the same one again."""
    way = int(raider["way_x"]), int(raider["way_y"])
    again = raider["walking"] and any(_lane(raider)) and way in legs[1:2]
    return bool(again and not in_wide_line(grid.weights, position_of(raider), way))


def target_in_lane(layout: Layout, end: SubtilePoint, aim: Building) -> Building | None:
    """What stands beside the end of a lane: the building that the route leads to, or more of the same wall."""
    x, y = _tile(end)
    beside = [building for dx, dy in SIDES if (building := layout.building_at((x + dx, y + dy)))]
    walls = (b for b in beside if aim.kind.walkway and b.kind.walkway and b.kind.own and b.kind.passes != "all")
    return aim if any(building is aim for building in beside) else next(walls, None)


def _lane(raider: Record) -> SubtilePoint:
    return int(raider["lane_x"]), int(raider["lane_y"])


def _tile(point: SubtilePoint) -> Tile:
    return point[0] // SUBTILE, point[1] // SUBTILE
