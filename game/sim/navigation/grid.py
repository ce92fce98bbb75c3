"""Routes over tiles: eight directions, and no cutting of corners."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from game.base.arrays import Array
from game.sim.navigation import search
from game.terrain import Tile

PLAIN = 36  # the weight of bare ground


def as_tiles(route: Array) -> list[Tile]:
    return list(zip(*route.T.tolist(), strict=True))


def route_length(tiles: Sequence[Tile]) -> float:
    return math.fsum(math.dist(one, other) for one, other in pairwise(tiles))


class Grid:
    """Weights as `search` defines them, int16 [y + 1, x + 1]. They must not change afterwards."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights
        self.stride = int(weights.shape[1])

    @cached_property
    def graph(self) -> search.Graph:
        return search.Graph(self.weights.ravel(), self.stride, np.zeros(self.weights.size, np.uint16))

    @cached_property
    def _survey(self) -> tuple[Array, tuple[int, int]]:
        labels = np.zeros(self.weights.shape, np.int32)
        runs = np.empty(self.weights.size // 2 + 1, np.int32)
        return labels[1:-1, 1:-1], search.label_regions(self.weights.ravel(), self.stride, labels.ravel(), runs)

    @cached_property
    def _regions(self) -> Array:
        return self._survey[0]

    @property
    def labels(self) -> Array:
        """The region of each tile, as [y, x]."""
        return self._regions

    @property
    def weight_range(self) -> tuple[int, int]:
        return self._survey[1]

    def contains(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.stride - 2 and 0 <= tile[1] < len(self.weights) - 2

    def is_open(self, tile: Tile) -> bool:
        return self.contains(tile) and bool(self.weights[tile[1] + 1, tile[0] + 1] > 0)

    def region(self, tile: Tile) -> int:
        """Equal for tiles with a route between them, and 0 for blocked ones."""
        x, y = tile
        height, width = self._regions.shape
        region: int = self._regions.item(y, x) if 0 <= x < width and 0 <= y < height else 0
        return region

    def regions(self, tiles: Array) -> Array:
        """Of (x, y) tiles on the map."""
        return np.asarray(self._regions[tiles[:, 1], tiles[:, 0]])

    def region_sizes(self) -> Array:
        """Tiles in each region, by its number."""
        return np.asarray(np.bincount(self._regions.ravel(), self._regions.ravel() > 0))

    def region_mask(self, tiles: Iterable[Tile]) -> Array:
        """Everywhere that can be reached from any of `tiles`."""
        return np.isin(self._regions, [region for tile in tiles if (region := self.region(tile))])

    def route(self, start: Tile, goal: Tile) -> Array | None:
        """The quickest route as an array of (x, y). A goal out of reach is answered without a search."""
        return Field(self, [goal], once=True).route(start) if self.region(start) == self.region(goal) != 0 else None

    def nearest_reachable(self, start: Tile, goal: Tile) -> Tile:
        """The tile closest to `goal` that can be walked to; among equals, the one closest to `start`."""
        region = self.region(start)
        reach = 2
        if not region or region == self.region(goal):
            return goal if region else start
        while True:
            left = max(goal[0] - reach, 0)
            top = max(goal[1] - reach, 0)
            ys, xs = np.nonzero(self._regions[top : goal[1] + reach + 1, left : goal[0] + reach + 1] == region)
            xs = xs + left
            ys = ys + top
            gaps = (xs - goal[0]) ** 2 + (ys - goal[1]) ** 2
            if len(gaps) and gaps.min() <= reach * reach:
                best = np.argmin(gaps << 24 | (xs - start[0]) ** 2 + (ys - start[1]) ** 2)
                return int(xs[best]), int(ys[best])
            reach *= 2

    def nearest_open(self, tile: Tile) -> list[Tile]:
        """All the open tiles that are equally near, which are none only if the whole map is closed."""
        reach = 1
        while True:
            left = max(tile[0] - reach, 0)
            top = max(tile[1] - reach, 0)
            found = np.argwhere(self.weights[top + 1 : tile[1] + reach + 2, left + 1 : tile[0] + reach + 2] > 0)
            tiles = found[:, ::-1] + (left, top)
            gaps = ((tiles - tile) ** 2).sum(axis=1)
            if len(gaps) and gaps.min() <= reach * reach:
                return as_tiles(tiles[gaps == gaps.min()])
            if reach > sum(self.weights.shape):
                return []
            reach *= 2

    def spread(self, origin: Tile) -> Iterator[Tile]:
        """The open tiles joined to `origin`, nearest first."""
        weights = self.weights.data
        left, top = origin
        frontier = [(0, origin)]
        seen = {origin}
        while frontier and self.contains(origin):
            x, y = tile = heapq.heappop(frontier)[1]
            if weights[y + 1, x + 1] > 0:
                yield tile
            for beside in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
                if beside not in seen and weights[beside[1] + 1, beside[0] + 1] > 0:
                    seen.add(beside)
                    heapq.heappush(frontier, ((beside[0] - left) ** 2 + (beside[1] - top) ** 2, beside))


class Field:
    """A flow field: the quickest way from anywhere to the nearest of some tiles. It grows as it is asked.

    With `once`, it has one goal, searches towards the first tile that it is asked about, and must be asked no other.
    """

    def __init__(self, grid: Grid, goals: Iterable[Tile], once: bool = False) -> None:
        self._grid = grid
        sources = {tile: region for tile in goals if (region := grid.region(tile))}
        self._regions = set(sources.values())
        nodes = [self._node(tile) for tile in sources]
        self._origin = nodes[0] if nodes else 0
        self._search = search.new_search(grid.weights.size, np.array(nodes, np.int64), *grid.weight_range, once)

    def _node(self, tile: Tile) -> int:
        return (tile[1] + 1) * self._grid.stride + tile[0] + 1

    def _settle(self, node: int) -> None:
        while not search.settle(self._grid.graph, self._search, node, self._origin):
            self._search = self._search._replace(entries=np.tile(self._search.entries, (2, 1)))

    def cost(self, tile: Tile) -> int | None:
        """The time to the nearest goal, in tiles × weight × 2 × `STRAIGHT`; None if there is no way."""
        if self._grid.region(tile) not in self._regions:
            return None
        self._settle(node := self._node(tile))
        return (int(self._search.states[node]) >> search.COST_SHIFT) - 1

    def cheapest(self, tiles: Iterable[Tile]) -> tuple[int, Tile] | None:
        """The least `cost` of any of them, with its tile."""
        if not (in_reach := [tile for tile in tiles if self._grid.region(tile) in self._regions]):
            return None
        nodes = np.array([self._node(tile) for tile in in_reach])
        costs: list[int] = ((self.grown_over(nodes)[nodes] >> search.COST_SHIFT) - 1).tolist()
        return min(zip(costs, in_reach, strict=True))

    def grown_over(self, nodes: Array | None = None) -> Array:
        """The search's states, final for `nodes`, which must be in reach, or else for the whole map."""
        states = self._search.states
        if nodes is None:
            self._settle(0)  # the border is never reached
            return states
        while len(unreached := nodes[states[nodes] == 0]):
            self._settle(int(unreached[-1]))
        self._settle(int(nodes[states[nodes].argmax()]))
        return states

    def route(self, start: Tile) -> Array | None:
        if self.cost(start) is None:
            return None
        tiles = np.empty((1024, 2), np.int64)
        while (count := search.trace(self._search.states, self._grid.stride, self._node(start), tiles)) > len(tiles):
            tiles = np.empty((count, 2), np.int64)
        return tiles[:count]
