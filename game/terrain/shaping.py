"""Operations on whole grids of corners."""

import numpy as np

from game.arrays import Floats, Mask


def corners_of(tiles: Mask) -> Mask:
    """The corners that touch any of the tiles."""
    padded = np.pad(tiles, 1)
    return padded[:-1, :-1] | padded[:-1, 1:] | padded[1:, :-1] | padded[1:, 1:]


def limit_slopes(heights: Floats, steps: float) -> Floats:
    """Lower whatever stands more than `steps` above a neighbouring corner, diagonals included."""
    while True:
        padded = np.pad(heights, 1, mode="edge")
        across = np.minimum(np.minimum(padded[:, :-2], padded[:, 2:]), padded[:, 1:-1])
        lowered = np.minimum(heights, np.minimum(np.minimum(across[:-2], across[2:]), across[1:-1]) + steps)
        if np.array_equal(lowered, heights):
            return heights
        heights = lowered
