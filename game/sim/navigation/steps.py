"""Compiled geometry of single steps, in subtiles.

Square roots are exact here, since IEEE rounds them correctly and the numbers stay far below 2**53.
"""

import math

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel, subroutine
from game.content.rules import SUBTILE
from game.sim.entities import SubtilePoint

CLEARANCE = 56  # between a unit's centre and a blocked tile


@helper
def length(dx: int, dy: int) -> int:
    return int(math.sqrt(dx * dx + dy * dy))


@helper
def scaled(value: int, times: int, over: int) -> int:
    """Rounds towards zero, so that no direction is favoured."""
    return value * times // over if value >= 0 else -(-value * times // over)


@helper
def weight_at(weights: Array, column: int, row: int) -> int:
    return int(weights[row + 1, column + 1])


@helper
def may_step(weights: Array, column: int, row: int, to_column: int, to_row: int) -> bool:
    sides = min(weight_at(weights, to_column, row), weight_at(weights, column, to_row))
    return min(sides, weight_at(weights, to_column, to_row)) > 0


@subroutine
def in_line(weights: Array, start: SubtilePoint, end: SubtilePoint) -> bool:
    """Whether the straight way is open."""
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    samples = max(abs(dx), abs(dy)) // (SUBTILE // 4) + 1
    column = start[0] // SUBTILE
    row = start[1] // SUBTILE
    for sample in range(1, samples + 1):
        to_column = (start[0] + dx * sample // samples) // SUBTILE
        to_row = (start[1] + dy * sample // samples) // SUBTILE
        if not may_step(weights, column, row, to_column, to_row):
            return False
        column = to_column
        row = to_row
    return True


@kernel
def in_wide_line(weights: Array, start: SubtilePoint, end: SubtilePoint) -> bool:
    """Whether it is open for a unit's whole width, so that no corner can catch it."""
    for dx in (2 - CLEARANCE, CLEARANCE - 2):
        for dy in (2 - CLEARANCE, CLEARANCE - 2):
            if not in_line(weights, (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy)):
                return False
    return True


@helper
def position(unit: Record) -> SubtilePoint:
    return unit["x"], unit["y"]


@helper
def post_centre(unit: Record) -> SubtilePoint:
    return unit["post_x"] * SUBTILE + SUBTILE // 2, unit["post_y"] * SUBTILE + SUBTILE // 2


@helper
def distance(one: SubtilePoint, other: SubtilePoint) -> int:
    return length(one[0] - other[0], one[1] - other[1])


@helper
def ask_for_route(unit: Record) -> None:
    """It goes to the back of the queue."""
    unit["wants_route"] = 1
    unit["route_wait"] = 0
