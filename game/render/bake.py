"""Kernels that turn overhead depth pictures into the light maps."""

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, kernel


@kernel
def sunlit(
    heights: Array,
    sun_plane: Array,
    finer: int,
    start: tuple[int, int],
    shift: tuple[float, float],
    counts: tuple[float, float],
    out: Array,
) -> None:
    """255 where the sun reaches the ground and 0 where not.

    `heights` begins at texel `start`, and the sun map is `finer` by that factor. `shift` is texels for each unit of
    height, and `counts` the sun map's (scale, floor) for heights.
    """
    rows, columns = sun_plane.shape
    for y in range(out.shape[0]):
        for x in range(out.shape[1]):
            height = max(heights[y, x], -1.0)
            column = min(max(int((start[0] + x + 0.5 - height * shift[0]) * finer), 0), columns - 1)
            row = min(max(int((start[1] + y + 0.5 - height * shift[1]) * finer), 0), rows - 1)
            clearance = height + counts[1] - sun_plane[row, column] / counts[0]
            out[y, x] = 255 if heights[y, x] < -1 else int(min(max(clearance * 10 + 2.0, 0.0), 1.0) * 255)


@kernel
def spread(tiles: Array, weights: Array, rows: Array, out: Array) -> None:
    """Each texel from the nine tiles round it, so `tiles` has a rim of one. `weights` is [3, texels along a tile].

    `rows` is working room, as tall as `tiles` and as wide as `out`.
    """
    scale = weights.shape[1]
    for y in range(tiles.shape[0]):
        for x in range(tiles.shape[1] - 2):
            for i in range(scale):
                value = tiles[y, x] * weights[0, i] + tiles[y, x + 1] * weights[1, i] + tiles[y, x + 2] * weights[2, i]
                rows[y, x * scale + i] = value
    for y in range(out.shape[0]):
        row, i = divmod(y, scale)
        north, here, south = weights[0, i], weights[1, i], weights[2, i]
        for x in range(out.shape[1]):
            out[y, x] = rows[row, x] * north + rows[row + 1, x] * here + rows[row + 2, x] * south


def softened(values: Array, radius: float) -> Array:
    _blur(values, int(radius), np.empty(values.shape[::-1], np.int16))
    return values


@kernel
def _blur(values: Array, radius: int, spare: Array) -> None:
    """Blur whole numbers in place, by two box blurs each way. `spare` has the transposed shape."""
    for _ in range(2):
        _blur_across(values, radius, spare)
        _blur_across(spare, radius, values)


@helper
def _blur_across(source: Array, radius: int, transposed: Array) -> None:
    # Whole numbers keep the running total exact, so a texel's value doesn't depend on where its page starts.
    last = source.shape[1] - 1
    share = (1 << 16) // (2 * radius + 1) + 1
    for y in range(source.shape[0]):
        row = source[y]
        total = 0
        for x in range(-radius, radius):
            total += row[min(max(x, 0), last)]
        for x in range(last + 1):
            total += row[np.uint32(min(x + radius, last))]
            transposed[x, y] = total * share >> 16
            total -= row[np.uint32(max(x - radius, 0))]
