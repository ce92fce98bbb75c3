from itertools import combinations

import numpy as np
import pytest

from game.design.bot.min_cut import UNCUTTABLE, cheapest_cut


def reached(open_tiles, line, sources):
    """By steps to any of the eight neighbours, but not between two closed tiles."""
    height, width = open_tiles.shape
    found = set(map(tuple, np.argwhere(sources & open_tiles).tolist())) - line
    edge = list(found)
    for y, x in edge:
        for row in range(max(y - 1, 0), min(y + 2, height)):
            for column in range(max(x - 1, 0), min(x + 2, width)):
                joined = open_tiles[row, column] and (open_tiles[y, column] or open_tiles[row, x])
                if joined and (row, column) not in found | line:
                    found.add((row, column))
                    edge.append((row, column))
    return found


@pytest.mark.parametrize("seed", range(12))
def test_no_other_line_is_cheaper(seed):
    random = np.random.default_rng(seed)
    open_tiles = random.random((3, 4)) > 0.15
    costs, losses = random.integers(1, 9, (2, 3, 4))
    sources = np.arange(4) == np.zeros((3, 1))

    def price(line):
        return sum(costs[tile] + losses[tile] for tile in line) + sum(
            losses[t] for t in reached(open_tiles, line, sources)
        )

    tiles = list(map(tuple, np.argwhere(open_tiles).tolist()))
    least = min(price(set(line)) for size in range(len(tiles) + 1) for line in combinations(tiles, size))
    line, _ = cheapest_cut(open_tiles, costs, sources, losses)
    assert price(set(map(tuple, np.argwhere(line).tolist()))) == least


def test_there_is_no_line_where_nothing_can_be_built():
    everywhere = np.ones((1, 3), bool)
    losses = np.array([[0, 0, UNCUTTABLE]])
    assert cheapest_cut(everywhere, np.full((1, 3), UNCUTTABLE), np.array([[True, False, False]]), losses) is None
