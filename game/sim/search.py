"""Compiled searches over a grid of weights with a blocked border, flattened to one dimension.

A weight is the time to cross a tile. Zero is blocked. A negative weight is something to be broken through,
which can only be entered and left squarely.
"""

import numpy as np

from game.arrays import Array
from game.jit import helper, kernel

STRAIGHT, DIAGONAL = 408, 577  # their ratio is the square root of two, to one part in a million
SETTLED = 16  # a flag in `marks`, whose low bits say which way the tile was reached
SOURCE = 8

_DX = np.array([1, 0, -1, 0, 1, -1, -1, 1])
_DY = np.array([0, 1, 0, -1, 1, 1, -1, -1])


@kernel
def seed(costs: Array, marks: Array, heap: Array, sources: Array) -> int:
    """Start a search, and return the heap's size. Costs count from 1, so that 0 means not reached."""
    size = 0
    for source in sources:
        costs[source], marks[source] = 1, SOURCE
        size = _push(heap, size, 0, source)
    return size


@kernel
def settle(
    weights: Array, stride: int, costs: Array, marks: Array, heap: Array, size: int, goal: int, lightest: int
) -> int:
    """Go on until `goal` is settled or nothing is left, and return the heap's size.

    With `lightest` above zero this is A* towards `goal`. With zero it is Dijkstra's search, which can be
    resumed for another goal and gives the same answers in whatever order they are asked for.
    """
    goal_y, goal_x = divmod(goal, stride)
    while size and not marks[goal] & SETTLED:
        here = heap[0, 1]
        size = _pop(heap, size)
        if marks[here] & SETTLED:
            continue
        marks[here] |= SETTLED
        y, x = divmod(here, stride)
        for way in range(8):
            there = here + _DY[way] * stride + _DX[way]
            if weights[there] == 0 or marks[there] & SETTLED:
                continue
            if (
                way >= 4
                and min(weights[here], weights[there], weights[here + _DX[way]], weights[there - _DX[way]]) <= 0
            ):
                continue
            cost = costs[here] + (DIAGONAL if way >= 4 else STRAIGHT) * (abs(weights[here]) + abs(weights[there]))
            if costs[there] == 0 or cost < costs[there]:
                costs[there], marks[there] = cost, way
                across, down = abs(x + _DX[way] - goal_x), abs(y + _DY[way] - goal_y)
                ahead = 2 * lightest * (STRAIGHT * max(across, down) + (DIAGONAL - STRAIGHT) * min(across, down))
                nearness = min(across + down, 4095) if lightest else 0
                size = _push(heap, size, (cost + ahead) << 12 | nearness, there)
    return size


@helper
def _push(heap: Array, size: int, key: int, node: int) -> int:
    slot = size
    while slot and heap[(slot - 1) >> 1, 0] > key:
        parent = (slot - 1) >> 1
        heap[slot, 0], heap[slot, 1] = heap[parent, 0], heap[parent, 1]
        slot = parent
    heap[slot, 0], heap[slot, 1] = key, node
    return size + 1


@helper
def _pop(heap: Array, size: int) -> int:
    size -= 1
    key, node = heap[size, 0], heap[size, 1]
    slot = 0
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        child += heap[child + 1, 0] < heap[child, 0]  # may be the entry being moved, which stops the loop
        if heap[child, 0] >= key:
            break
        heap[slot, 0], heap[slot, 1] = heap[child, 0], heap[child, 1]
        slot = child
    heap[slot, 0], heap[slot, 1] = key, node
    return size


@kernel
def trace(marks: Array, stride: int, start: int, tiles: Array) -> int:
    """Write the (x, y) tiles from `start` back to its source, as far as they fit, and count them."""
    count, here = 0, start
    while True:
        if count < len(tiles):
            tiles[count, 0], tiles[count, 1] = here % stride - 1, here // stride - 1
        count += 1
        if marks[here] & SOURCE:
            return count
        way = marks[here] & 7
        here -= _DY[way] * stride + _DX[way]


@kernel
def label_regions(weights: Array, stride: int, labels: Array, stack: Array) -> None:
    """Number the areas that are joined. With no corner cutting, sides alone decide that."""
    region = 0
    for first in range(len(weights)):
        if weights[first] == 0 or labels[first]:
            continue
        region += 1
        labels[first], stack[0], size = region, first, 1
        while size:
            size -= 1
            here = stack[size]
            for there in (here - stride, here + stride, here - 1, here + 1):
                if weights[there] and not labels[there]:
                    labels[there], stack[size] = region, there
                    size += 1
