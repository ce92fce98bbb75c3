"""The colours of a .vox file, as 0xRRGGBB for each of its 256 numbers. Number 0 is no voxel."""

from itertools import product

import numpy as np

from game.base.arrays import Array


def default_palette() -> Array:
    """The six-level colour cube without black, then the ten levels it lacks in red, green, blue and grey."""
    cube = [red << 16 | green << 8 | blue for red, green, blue in product(range(255, -1, -51), repeat=3)]
    levels = [level for level in range(255, 0, -17) if level % 51]
    ramps = [level * hue for hue in (0x010000, 0x000100, 0x000001, 0x010101) for level in levels]
    return np.array([0, *cube[:-1], *ramps], np.uint32)


def stored_palette(data: memoryview) -> Array:
    """The file's first colour is number 1."""
    return np.asarray(np.roll(np.frombuffer(data, ">u4") >> 8, 1), np.uint32)
