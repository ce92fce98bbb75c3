"""Turns a route of tiles into a few straight legs, so that walking doesn't look stair-stepped."""

import math

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, kernel, trailing_zeros
from game.sim.entities import SubtilePoint
from game.sim.navigation.search import trace

_HALF = 1 << 23


@kernel
def march(
    weights: Array, states: Array, trips: Array, subtile: int, clearance: int, room: Array, out: Array, stops: Array
) -> bool:
    """Write the legs of each trip to `out`, up to its place in `stops`. False if `room` or `out` is too short.

    A trip is a start in subtiles and an end tile. `states` is a search from one goal that has reached them all.
    `room` is [3, n, 2].
    """
    stride = weights.shape[1]
    count = 0
    inward = room[0]
    outward = room[1]
    costs = room[2, :, 0]
    for trip in range(len(trips)):
        x, y, end_x, end_y = trips[trip]
        going = trace(states, stride, (y // subtile + 1) * stride + x // subtile + 1, inward)
        coming = trace(states, stride, (end_y + 1) * stride + end_x + 1, outward)
        if going + coming > min(len(inward), len(out) - count):
            return False
        # Both end at the goal. The unit turns off where they meet.
        while min(going, coming) > 1 and _same(inward, going - 2, outward, coming - 2):
            going = going - 1
            coming = coming - 1
        for step in range(coming - 1):
            inward[going + step, 0], inward[going + step, 1] = outward[coming - 2 - step]
        count += straighten(weights, inward[: going + coming - 1], (x, y), subtile, clearance, costs, out[count:])
        stops[trip] = count
    return True


@helper
def _same(tiles: Array, i: int, others: Array, j: int) -> bool:
    return bool(tiles[i, 0] == others[j, 0] and tiles[i, 1] == others[j, 1])


@kernel
def straighten(
    weights: Array, tiles: Array, start: SubtilePoint, subtile: int, clearance: int, costs: Array, out: Array
) -> int:
    """Write the ends of the legs, in subtiles, and count them. A leg is never slower than the tiles it skips.

    `weights` has a blocked border. `subtile` is a power of two. `costs` is working room as long as `tiles`.
    """
    last = len(tiles) - 1
    costs[0] = 0
    for i in range(last):
        diagonal = tiles[i, 0] != tiles[i + 1, 0] and tiles[i, 1] != tiles[i + 1, 1]
        both = weights[tiles[i, 1] + 1, tiles[i, 0] + 1] + weights[tiles[i + 1, 1] + 1, tiles[i + 1, 0] + 1]
        costs[i + 1] = costs[i] + both * subtile * (577 if diagonal else 408) // 816
    count = 0
    reached = 0
    here = start
    while True:
        # Try the very end first, then ever longer legs, then halve between the best and the first to fail.
        good = min(reached + 1, last)
        bad = last + 1
        attempt = last
        stride = 1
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
        reached = good
        here = _centre(tiles, good, subtile)
        out[count, 0], out[count, 1] = here
        count += 1
        if reached == last:
            return count


@helper
def _centre(tiles: Array, i: int, subtile: int) -> SubtilePoint:
    return tiles[i, 0] * subtile + subtile // 2, tiles[i, 1] * subtile + subtile // 2


@helper
def _leg_cost(weights: Array, start: SubtilePoint, end: SubtilePoint, subtile: int, clearance: int) -> int:
    """The time that a straight leg takes, or -1 if it comes within `clearance` of something."""
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    samples = max(abs(dx), abs(dy)) // clearance + 1
    step_x = (dx << 24) // samples
    step_y = (dy << 24) // samples
    shift = trailing_zeros(subtile)
    total = 0
    for sample in range(1, samples + 1):
        x = start[0] + subtile + (step_x * sample + _HALF >> 24)
        y = start[1] + subtile + (step_y * sample + _HALF >> 24)
        left = np.uint64(x - clearance >> shift)
        right = np.uint64(x + clearance >> shift)
        top = np.uint64(y - clearance >> shift)
        bottom = np.uint64(y + clearance >> shift)
        if min(weights[top, left], weights[top, right], weights[bottom, left], weights[bottom, right]) <= 0:
            return -1
        total += weights[np.uint64(y >> shift), np.uint64(x >> shift)]
    return total * int(math.sqrt(dx * dx + dy * dy)) // samples
