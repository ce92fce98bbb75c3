"""Compiled searches over a grid of weights with a blocked border, flattened to one dimension.

A weight is the time to cross a tile. Zero is blocked. A negative weight is something to be broken through,
which can only be entered and left squarely.

Two things make it quick. Tiles wait in buckets no wider than the cheapest step, so nothing is sorted. And on even
ground, of all the equally quick routes only the one that takes its diagonal steps first is followed, as in
Sturtevant and Rabin's canonical orderings.

A *way* is one of eight directions: 0 to 3 are straight, and 4 + n lies between n and the next. Each tile has two
bit fields, both 0 until it is met:

    state   63 ... 16 | 15 ......... 8 | 7 ... 5 |    4    |   3    | 2 ..... 0
             cost + 1 | ways that give |         | WAITING | SOURCE | the first
                      |   that cost    |         |         |        | such way

    exits       9   |   8    | 7 .......... 4 | 3 .......... 0
              KNOWN | UNEVEN | open diagonals | open straights
"""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, kernel, signed, subroutine, trailing_zeros

# Their ratio is the square root of two, to one part in a million.
STRAIGHT = 408
DIAGONAL = 577
COST_SHIFT = 16

_DX = np.array([1, 0, -1, 0, 1, -1, -1, 1])
_DY = np.array([0, 1, 0, -1, 1, 1, -1, -1])
_FIRST_DIAGONAL = 4
_ALL_WAYS = 0b1111_1111
# For each straight way, the two diagonals that lead back from it.
_BEHIND = np.array([0b0110_0000, 0b1100_0000, 0b1001_0000, 0b0011_0000, 0, 0, 0, 0])

_SOURCE = 1 << 3
_WAY_OR_SOURCE = 0b1111
_WAITING = 1 << 4
_ARRIVALS_SHIFT = 8

_UNEVEN = 1 << 8
_KNOWN = 1 << 9
_DIAGONALS_AND_UNEVEN = 0b1_1111  # of the exits, once shifted down by `_FIRST_DIAGONAL`
_UNEVEN_ROW = _UNEVEN >> _FIRST_DIAGONAL  # of `_ONWARD`

_LONGEST_RUN = 32  # steps taken without waiting; a run that goes far is more often outdone
_BUCKET, _COUNT, _FREE, _USED = range(4)


class Graph(NamedTuple):
    weights: Array
    stride: int
    exits: Array  # uint16, filled in as tiles are met


class Search(NamedTuple):
    states: Array
    buckets: Array  # a ring: the first entry of each, or 0
    entries: Array  # int32 [n, 2]: a tile and the next entry
    progress: Array  # the bucket in hand, how many entries wait, the first free one, and how many were ever used
    shift: int  # from a cost to its bucket
    pull: int  # the least weight, for A* towards one goal; 0 for Dijkstra's search


def _onward_ways() -> Array:
    """By the open diagonals, or `_UNEVEN_ROW` where the ground is uneven, and by the ways that a tile was reached."""
    table = np.full((_UNEVEN_ROW + 1, _ALL_WAYS + 1), _ALL_WAYS, np.uint8)
    table[:_UNEVEN_ROW, 1:] = 0
    diagonals, reached = np.indices((_UNEVEN_ROW, _ALL_WAYS + 1))
    for way in range(4):
        left = (way + 1) % 4
        right = (way - 1) % 4
        # Going straight, a side is worth turning to only if it has just come out from behind a corner.
        to_the_left = np.where(diagonals >> left & 1, 0, 1 << left | 1 << _FIRST_DIAGONAL + way)
        to_the_right = np.where(diagonals >> (way + 2) % 4 & 1, 0, 1 << right | 1 << _FIRST_DIAGONAL + right)
        after_straight = np.where(reached >> way & 1, 1 << way | to_the_left | to_the_right, 0)
        diagonal = 1 << _FIRST_DIAGONAL + way
        after_diagonal = np.where(reached & diagonal, diagonal | 1 << way | 1 << left, 0)
        table[:_UNEVEN_ROW] |= (after_straight | after_diagonal).astype(np.uint8)
    return table


_ONWARD = _onward_ways()


def new_search(size: int, sources: Array, lightest: int, heaviest: int, towards_one_goal: bool) -> Search:
    shift = (2 * STRAIGHT * lightest).bit_length() - 1
    buckets = np.zeros(1 << ((4 * DIAGONAL * (_LONGEST_RUN + 1) * heaviest >> shift) + 2).bit_length(), np.int32)
    entries = np.empty((len(sources) + 4096, 2), np.int32)
    states = np.zeros(size, np.int64)
    states[sources] = 1 << COST_SHIFT | _WAITING | _SOURCE
    entries[1 : len(sources) + 1, 0] = sources
    entries[1 : len(sources) + 1, 1] = np.arange(len(sources))
    buckets[0] = len(sources)
    progress = np.array([0, len(sources), 0, len(sources)])
    return Search(states, buckets, entries, progress, shift, lightest * towards_one_goal)


@kernel
def settle(graph: Graph, search: Search, goal: int, origin: int) -> bool:
    """Go on until `goal` has its least cost or nothing is left. False if it stopped for want of entries.

    Dijkstra's search can be resumed for another goal, and gives the same answers in whatever order they are asked for.
    A* needs the one source that it began with as `origin`.
    """
    stride = graph.stride
    states, buckets, entries, progress, shift, pull = search
    bucket = progress[_BUCKET]
    count = progress[_COUNT]
    free = progress[_FREE]
    used = progress[_USED]
    ring = len(buckets) - 1
    goal_y, goal_x = divmod(goal, stride)
    head_start = _least_cost(origin % stride - goal_x, origin // stride - goal_y, pull) + 1
    while count and count + 8 < len(entries):
        entry = np.uint64(buckets[np.uint64(bucket & ring)])
        if not entry:
            if states[goal] and (states[goal] >> COST_SHIFT) - head_start >> shift <= bucket:
                break
            bucket += 1
            continue
        here = signed(entries[entry, 0])
        buckets[np.uint64(bucket & ring)] = entries[entry, 1]
        entries[entry, 1] = free
        free = signed(entry)
        count = count - 1
        state = states[np.uint64(here)]
        states[np.uint64(here)] = state & ~_WAITING
        ways = _onward(graph, here, state >> _ARRIVALS_SHIFT & _ALL_WAYS) if state & _WAITING else 0
        while ways:
            way = np.uint64(trailing_zeros(ways))
            ways = ways & ways - 1
            there, cost = _advance(graph, states, here, state >> COST_SHIFT, way)
            if there == 0:
                continue
            if pull:
                y = signed(np.uint32(there) // np.uint32(stride))
                cost += _least_cost(there - y * stride - goal_x, y - goal_y, pull)
            if free:
                entry = np.uint64(free)
                free = signed(entries[np.uint64(free), 1])
            else:
                entry = np.uint64(used + 1)
                used = used + 1
            slot = np.uint64(cost - head_start >> shift & ring)
            entries[entry, 0] = there
            entries[entry, 1] = buckets[slot]
            buckets[slot] = entry
            count += 1
    progress[_BUCKET] = bucket
    progress[_COUNT] = count
    progress[_FREE] = free
    progress[_USED] = used
    return bool(count + 8 < len(entries))


@helper
def _onward(graph: Graph, here: int, arrivals: int) -> int:
    exits = signed(graph.exits[np.uint64(here)]) or _find_exits(graph, here)
    row = min(exits >> _FIRST_DIAGONAL & _DIAGONALS_AND_UNEVEN, _UNEVEN_ROW)
    return int(exits & _ONWARD[np.uint64(row), np.uint64(arrivals)])


@helper
def _advance(graph: Graph, states: Array, here: int, cost: int, way: np.uint64) -> tuple[int, int]:
    """Step one way, and run on while no other leads onward. Returns the tile that must wait, or 0, and its cost."""
    step = _DY[way] * graph.stride + _DX[way]
    length = DIAGONAL if way >= _FIRST_DIAGONAL else STRAIGHT
    bit = 1 << signed(way)
    there = here + step
    weights = graph.weights
    steps_left = _LONGEST_RUN * (way < _FIRST_DIAGONAL)
    cost += length * (abs(weights[np.uint64(here)]) + abs(weights[np.uint64(there)]))
    each = 2 * length * weights[np.uint64(there)]
    behind = _BEHIND[way]
    while np.uint64((states[np.uint64(there)] >> COST_SHIFT) - 1) >= np.uint64(cost):
        exits = signed(graph.exits[np.uint64(there)]) or _find_exits(graph, there)
        states[np.uint64(there)] = state = cost << COST_SHIFT | bit << _ARRIVALS_SHIFT | signed(way)
        if exits & (behind | bit | _UNEVEN) != behind | bit or steps_left == 0:
            onward = _onward(graph, there, bit)
            if onward == 0:
                return 0, cost
            if onward != bit or steps_left == 0 or exits & _UNEVEN:
                states[np.uint64(there)] = state | _WAITING
                return there, cost
        there = there + step
        cost = cost + each
        steps_left = steps_left - 1
    old = states[np.uint64(there)]
    if old >> COST_SHIFT != cost or old & bit << _ARRIVALS_SHIFT:
        return 0, cost
    states[np.uint64(there)] = old | bit << _ARRIVALS_SHIFT | _WAITING
    return 0 if old & _WAITING else there, cost


@helper
def _least_cost(dx: int, dy: int, weight: int) -> int:
    return 2 * weight * (STRAIGHT * max(abs(dx), abs(dy)) + (DIAGONAL - STRAIGHT) * min(abs(dx), abs(dy)))


@subroutine
def _find_exits(graph: Graph, here: int) -> int:
    weights = graph.weights
    found = _KNOWN
    for way in range(8):
        dx = _DX[way]
        there = here + _DY[way] * graph.stride + _DX[way]
        if way < _FIRST_DIAGONAL:
            found |= (weights[there] != 0) << way
        else:
            found |= (min(weights[here], weights[there], weights[here + dx], weights[there - dx]) > 0) << way
        found |= _UNEVEN * ((weights[here] < 0) | (weights[there] != 0) & (weights[there] != weights[here]))
    graph.exits[here] = found
    return found


@kernel
def trace(states: Array, stride: int, start: int, tiles: Array) -> int:
    """Write the (x, y) tiles from `start` back to its source, as far as they fit, and count them."""
    count = 0
    y, x = divmod(start, stride)
    while True:
        if count < len(tiles):
            tiles[count, 0] = x - 1
            tiles[count, 1] = y - 1
        count += 1
        way = states[y * stride + x] & _WAY_OR_SOURCE
        if way == _SOURCE:
            return count
        x = x - _DX[way]
        y = y - _DY[way]


@kernel
def label_regions(weights: Array, stride: int, labels: Array, parents: Array) -> tuple[int, int]:
    """Number the areas that are joined, and return the least and the greatest weight.

    With no corner cutting, sides alone decide what is joined. Each run along a row gets a number, and `parents`
    leads from that to the number of the first run in its area.
    """
    runs = 0
    lightest = 2**15
    heaviest = 1
    for here in range(stride, len(weights) - stride):
        at = np.uint64(here)
        above = np.uint64(here - stride)
        if weights[at]:
            lightest = min(lightest, abs(weights[at]))
            heaviest = max(heaviest, abs(weights[at]))
            begins = weights[here - 1] == 0
            if begins:
                runs += 1
                parents[runs] = runs
            labels[at] = runs
            if labels[above] and (begins or labels[here - stride - 1] == 0):
                one = _root(parents, runs)
                other = _root(parents, labels[above])
                parents[max(one, other)] = min(one, other)
    parents[0] = regions = 0
    for run in range(1, runs + 1):
        regions += parents[run] == run
        parents[run] = regions if parents[run] == run else parents[parents[run]]
    for here in range(len(labels)):
        labels[here] = parents[np.uint64(labels[here])]
    return min(lightest, heaviest), heaviest


@helper
def _root(parents: Array, run: int) -> int:
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run
