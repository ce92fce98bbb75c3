"""The cheapest line of tiles that parts some tiles from others, by a maximum flow."""

import numpy as np

from game.base.arrays import Array, Mask
from game.base.jit import kernel

UNCUTTABLE = 1 << 30
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


def cheapest_cut(open_tiles: Mask, costs: Array, sources: Mask, losses: Array) -> tuple[Mask, Mask] | None:
    """The line, and the tiles on the sources' side of it. None if every line has an `UNCUTTABLE` price.

    A line costs its tiles' `costs`, and the `losses` of the tiles that it doesn't shelter. Its tiles share sides.
    """
    count = int(open_tiles.sum())
    numbers = np.full(open_tiles.shape, -1, np.int64)
    numbers[open_tiles] = entries = np.arange(count)
    source, sink = 2 * count, 2 * count + 1  # before them, each tile's entry, and then each tile's exit
    losing = open_tiles & (losses > 0)
    starts = numbers[sources & open_tiles]
    edges: list[tuple[Array | int, Array | int, Array | int]] = [
        (entries, entries + count, costs[open_tiles]),
        (source, starts, UNCUTTABLE),
        (numbers[losing], sink, losses[losing]),
    ]
    padded = np.pad(numbers, 1, constant_values=-1)
    height, width = open_tiles.shape

    def beside(dx: int, dy: int) -> Array:
        return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    for dx, dy in _STEPS:
        joined = open_tiles & (beside(dx, dy) >= 0) & ((beside(dx, 0) >= 0) | (beside(0, dy) >= 0))
        edges.append((numbers[joined] + count, beside(dx, dy)[joined], UNCUTTABLE))
    tails, heads, room = np.concatenate([np.stack(np.broadcast_arrays(*edge)) for edge in edges], axis=1)
    # Edges 2n and 2n + 1 are each other's reverse.
    ends = np.column_stack([heads, tails]).ravel().astype(np.int64)
    room = np.column_stack([room, 0 * room]).ravel().astype(np.int64)
    origins = np.column_stack([tails, heads]).ravel()
    order = np.argsort(origins, kind="stable")
    firsts = np.searchsorted(origins[order], np.arange(sink + 2))
    arrivals = np.empty(sink + 1, np.int64)
    if _fill(firsts, order, ends, room, arrivals, np.empty_like(arrivals)) >= UNCUTTABLE:
        return None
    entered, left = (open_tiles & (arrivals[numbers + offset] >= 0) for offset in (0, count))
    return entered & ~left, left


@kernel
def _fill(firsts: Array, order: Array, ends: Array, room: Array, arrivals: Array, queue: Array) -> int:
    """Returns the flow, and leaves in `arrivals` the edge by which each node can still be reached, or -1."""
    sink = len(arrivals) - 1
    source = sink - 1
    flow = 0
    while flow < UNCUTTABLE:
        for node in range(len(arrivals)):
            arrivals[node] = -1
        arrivals[source] = 0
        queue[0] = source
        done = 0
        queued = 1
        before = flow
        while done < queued:
            node = queue[done]
            done += 1
            for place in range(firsts[node], firsts[node + 1]):
                edge = order[place]
                if room[edge] and ends[edge] == sink:
                    amount = room[edge]
                    back = node
                    while back != source and amount:
                        amount = min(amount, room[arrivals[back]])
                        back = ends[arrivals[back] ^ 1]
                    flow += amount
                    while amount:
                        room[edge] -= amount
                        room[edge ^ 1] += amount
                        if ends[edge ^ 1] == source:
                            break
                        edge = arrivals[ends[edge ^ 1]]
                elif room[edge] and arrivals[ends[edge]] < 0:
                    arrivals[ends[edge]] = edge
                    queue[queued] = ends[edge]
                    queued += 1
        if flow == before:
            break
    return flow
