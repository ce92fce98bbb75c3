"""Every unit's step in a tick, compiled: walk, give way and keep out of walls."""

from typing import NamedTuple

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel
from game.content.rules import SUBTILE
from game.sim.entities import HOLD, IDLE, NO_GAP, SubtilePoint
from game.sim.navigation.grid import PLAIN
from game.sim.navigation.steps import (
    CLEARANCE,
    ask_for_route,
    distance,
    in_line,
    length,
    may_step,
    position,
    post_centre,
    scaled,
    weight_at,
)
from game.sim.relief import DECK
from game.sim.systems.targeting import FREE, STAND

_PERSONAL_SPACE = 140
_LOOK_AHEAD = 240
_AT_POST = 96
_PATIENCE = 12  # ticks without progress before asking for a new route
_MOST_NEIGHBOURS = 10
_LEAST_SPEED = 3


class Slopes(NamedTuple):
    rises: Array
    relief: Array
    climb_percent: int


@kernel
def walk(
    units: Array,
    kinds: Array,
    grids: Array,
    slopes: Slopes,
    intents: Array,
    cells: Array,
    links: Array,
    steps: Array,
    reached: Array,
) -> int:
    """Move every unit. The indices of those that reached a waypoint go in `reached`, and are counted.

    All steps are chosen before any is taken. `cells` is [y, x], all zero before and after.
    """
    for i in range(len(units)):
        column = units[i]["x"] // SUBTILE
        row = units[i]["y"] // SUBTILE
        links[i] = cells[row, column]
        cells[row, column] = i + 1
    for i in range(len(units)):
        unit = units[i]
        kind = kinds[units[i]["side"], units[i]["kind"]]
        weights = grids[kind["grid"]]
        speed = min(
            kind["speed"] * PLAIN // max(weight_at(weights, unit["x"] // SUBTILE, unit["y"] // SUBTILE), 1),
            SUBTILE // 2,
        )
        if slopes.climb_percent and not kind["flies"]:
            speed = _climbing_speed(unit, speed, slopes)
        dx, dy = _wish(unit, intents[i], weights, speed)
        posted = (
            kind["climbs"] and not unit["walking"] and slopes.relief[DECK, unit["y"] // SUBTILE, unit["x"] // SUBTILE]
        )
        push_x, push_y = (
            (0, 0) if posted or unit["order"] == HOLD else _give_way(units, i, (dx, dy), speed, cells, links)
        )
        steps[i, 0] = dx + push_x
        steps[i, 1] = dy + push_y
    for unit in units:
        cells[unit["y"] // SUBTILE, unit["x"] // SUBTILE] = 0
    count = 0
    for i in range(len(units)):
        unit = units[i]
        weights = grids[kinds[units[i]["side"], units[i]["kind"]]["grid"]]
        _advance(unit, weights, steps[i, 0], steps[i, 1])
        if intents[i, 0] != FREE:
            unit["best_gap"] = NO_GAP
            unit["stuck"] = 0
        elif unit["walking"] and _reached_waypoint(unit, weights):
            reached[count] = i
            count += 1
    return count


@helper
def _climbing_speed(unit: Record, speed: int, slopes: Slopes) -> int:
    column = unit["x"] // SUBTILE
    row = unit["y"] // SUBTILE
    rise = slopes.rises[0, row, column] * unit["face_x"] + slopes.rises[1, row, column] * unit["face_y"]
    level = 200 * SUBTILE  # rises are in half steps, and a face is a tile long
    return int(max(speed * level // (level + slopes.climb_percent * max(rise, 0)), min(speed, _LEAST_SPEED)))


@helper
def _wish(unit: Record, intent: Array, weights: Array, speed: int) -> SubtilePoint:
    """The step that the unit would take alone."""
    here = position(unit)
    if intent[0] != FREE:
        goal = intent[1], intent[2]
    elif unit["walking"]:
        goal = unit["way_x"], unit["way_y"]
    elif unit["order"] == IDLE and distance(here, post_centre(unit)) > _AT_POST:
        goal = post_centre(unit)
        if distance(here, goal) > SUBTILE or not in_line(weights, here, goal):
            ask_for_route(unit)
            return 0, 0
    else:
        return 0, 0
    dx = goal[0] - here[0]
    dy = goal[1] - here[1]
    gap = length(dx, dy)
    if gap:
        unit["face_x"] = scaled(dx, SUBTILE, gap)
        unit["face_y"] = scaled(dy, SUBTILE, gap)
    if intent[0] == STAND:
        return 0, 0
    if gap <= speed:
        return dx, dy
    return (scaled(dx, 2 * speed, gap) + (dx > 0)) >> 1, (scaled(dy, 2 * speed, gap) + (dy > 0)) >> 1


@helper
def _give_way(units: Array, i: int, wish: SubtilePoint, speed: int, cells: Array, links: Array) -> SubtilePoint:
    """A push away from neighbours. It is weaker than a walker's own step, so no crowd can jam."""
    x, y = position(units[i])
    pace = length(wish[0], wish[1])
    reach = _LOOK_AHEAD if pace else _PERSONAL_SPACE
    push_x = push_y = met = 0
    for row in range(max((y - reach) // SUBTILE, 0), min((y + reach) // SUBTILE + 1, cells.shape[0])):
        for column in range(max((x - reach) // SUBTILE, 0), min((x + reach) // SUBTILE + 1, cells.shape[1])):
            other = cells[row, column] - 1
            while other >= 0 and met < _MOST_NEIGHBOURS:
                dx = x - units[other]["x"]
                dy = y - units[other]["y"]
                if dx == 0 and dy == 0:
                    dx, dy = (3, 2 - (i + other) % 5) if other < i else (-3, (i + other) % 5 - 2)
                if other != i and dx * dx + dy * dy < reach * reach:
                    met += 1
                    push = _push_from(dx, dy, wish, pace)
                    push_x = push_x + push[0]
                    push_y = push_y + push[1]
                other = links[other] - 1
    limit = pace * 2 // 3 if pace else speed
    strength = length(push_x, push_y)
    if strength > limit:
        return scaled(push_x, limit, strength), scaled(push_y, limit, strength)
    return push_x, push_y


@helper
def _push_from(dx: int, dy: int, wish: SubtilePoint, pace: int) -> SubtilePoint:
    """The push on a unit that stands (dx, dy) from another."""
    gap = length(dx, dy)
    apart = max(_PERSONAL_SPACE - gap, 0) // 3
    x = scaled(dx, apart, gap)
    y = scaled(dy, apart, gap)
    to_the_right = dy * wish[0] - dx * wish[1]
    if dx * wish[0] + dy * wish[1] < 0 and abs(to_the_right) < _PERSONAL_SPACE * pace:
        # Step round whoever is in the way; dead ahead, both keep right.
        aside = (_LOOK_AHEAD - gap) // 4 * (1 if to_the_right >= 0 else -1)
        x = x + scaled(-wish[1] * aside, 1, pace)
        y = y + scaled(wish[0] * aside, 1, pace)
    return x, y


@helper
def _advance(unit: Record, weights: Array, dx: int, dy: int) -> None:
    """Take a step, sliding along whatever is in the way."""
    x, y = position(unit)
    column = x // SUBTILE
    row = y // SUBTILE
    if may_step(weights, column, row, (x + dx) // SUBTILE, (y + dy) // SUBTILE):
        x = x + dx
        y = y + dy
    elif weight_at(weights, (x + dx) // SUBTILE, row) > 0:
        x = x + dx
        y = min(max(y + dy, row * SUBTILE), row * SUBTILE + SUBTILE - 1)
    elif weight_at(weights, column, (y + dy) // SUBTILE) > 0:
        y += dy
    column = x // SUBTILE
    row = y // SUBTILE
    over_x = _overhang(x)
    over_y = _overhang(y)
    side_x = column + (1 if over_x > 0 else -1)
    side_y = row + (1 if over_y > 0 else -1)
    if weight_at(weights, side_x, row) <= 0:
        x = x - over_x
        over_x = 0
    if weight_at(weights, column, side_y) <= 0:
        y = y - over_y
        over_y = 0
    if over_x and over_y and weight_at(weights, side_x, side_y) <= 0:
        x, y = (x - over_x, y) if abs(over_x) < abs(over_y) else (x, y - over_y)
    unit["x"] = x
    unit["y"] = y


@helper
def _overhang(position: int) -> int:
    """How far a unit's clearance reaches into the next tile; negative for the previous one."""
    within = position % SUBTILE
    return min(within - CLEARANCE, 0) + max(within + CLEARANCE - (SUBTILE - 1), 0)


@helper
def _reached_waypoint(unit: Record, weights: Array) -> bool:
    here = position(unit)
    way = (unit["way_x"], unit["way_y"])
    after = (unit["next_x"], unit["next_y"])
    gap = distance(here, way)
    unit["stuck"] = 0 if gap < unit["best_gap"] else unit["stuck"] + 1
    unit["best_gap"] = min(gap, unit["best_gap"])
    if gap == 0 or (gap <= _AT_POST and unit["stuck"] > 1):
        return True
    if unit["stuck"] > _PATIENCE:
        ask_for_route(unit)
        unit["stuck"] = 0
    # Rounding a corner early keeps a crowd from squeezing through one point.
    return after != way and gap <= _AT_POST and in_line(weights, here, after)
