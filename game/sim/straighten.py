"""Turns a route of tiles into a few straight legs, so that walking doesn't look stair-stepped."""

import math

from game.arrays import Array
from game.jit import helper, kernel

Point = tuple[int, int]


@kernel
def straighten(
    weights: Array, tiles: Array, start: Point, subtile: int, clearance: int, costs: Array, out: Array
) -> int:
    """Write the ends of the legs, in subtiles, and count them. A leg is never slower than the tiles it skips.

    `weights` has a blocked border. `costs` is working room as long as `tiles`.
    """
    last = len(tiles) - 1
    costs[0] = 0
    for i in range(last):
        diagonal = tiles[i, 0] != tiles[i + 1, 0] and tiles[i, 1] != tiles[i + 1, 1]
        both = weights[tiles[i, 1] + 1, tiles[i, 0] + 1] + weights[tiles[i + 1, 1] + 1, tiles[i + 1, 0] + 1]
        costs[i + 1] = costs[i] + both * subtile * (577 if diagonal else 408) // 816
    count, reached, here = 0, 0, start
    while True:
        # Try the very end first, then ever longer legs, then halve between the best and the first to fail.
        good, bad, attempt, stride = min(reached + 1, last), last + 1, last, 1
        while attempt > good:
            allowed = (
                costs[attempt] - costs[reached] + weights[tiles[reached, 1] + 1, tiles[reached, 0] + 1] * subtile // 2
            )
            if 0 <= _leg_cost(weights, here, _centre(tiles, attempt, subtile), subtile, clearance) <= allowed:
                good = attempt
            else:
                bad = attempt
            attempt = min(good + stride, (good + bad) // 2)
            stride *= 2
        reached, here = good, _centre(tiles, good, subtile)
        out[count, 0], out[count, 1] = here
        count += 1
        if reached == last:
            return count


@helper
def _centre(tiles: Array, i: int, subtile: int) -> Point:
    return tiles[i, 0] * subtile + subtile // 2, tiles[i, 1] * subtile + subtile // 2


@helper
def _leg_cost(weights: Array, start: Point, end: Point, subtile: int, clearance: int) -> int:
    """The time that a straight leg takes, or -1 if it comes within `clearance` of something."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    samples = max(abs(dx), abs(dy)) // clearance + 1
    total = 0
    for sample in range(1, samples + 1):
        x, y = start[0] + dx * sample // samples + subtile, start[1] + dy * sample // samples + subtile
        left, right = (x - clearance) // subtile, (x + clearance) // subtile
        top, bottom = (y - clearance) // subtile, (y + clearance) // subtile
        if min(weights[top, left], weights[top, right], weights[bottom, left], weights[bottom, right]) <= 0:
            return -1
        total += weights[y // subtile, x // subtile]
    return total * int(math.sqrt(dx * dx + dy * dy)) // samples
