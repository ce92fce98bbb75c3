"""Shadows, ground detail and smooth edges, worked out once for each visible pixel.

Each row goes through several short loops, because the compiler vectorises the arithmetic only when it is kept
apart from the table look-ups.
"""

from typing import NamedTuple

import numpy as np

from game.arrays import Array, Floats
from game.jit import kernel, shading_helper

f32 = np.float32
i32 = np.int32

HEIGHT_SCALE = 2048.0  # the sun map's counts for one unit of height
HEIGHT_FLOOR = 2.0  # how far below zero they start
NEUTRAL_TONE = 128
SCRATCH_ROWS = 9

_FAINT = 0.06  # grid lines lighter than this look the same when two rows share them
_SHADOW_BIAS = 0.07  # a surface this close below a caster is the caster itself
_SHADOW_FADE = 0.12


class LightMaps(NamedTuple):
    """`texels` is uint16 [2, rows, columns].

    Plane 0 is the ground seen from above: sunlight in the low byte and a brightness in the high byte.
    Plane 1 is the world seen from the sun: the height of the first thing that each sunbeam meets.
    """

    texels: Array
    scale: int  # texels along a tile
    corner: tuple[float, float]  # the map position of texel (0, 0)
    lean: tuple[float, float]  # how far the sun lies east and south for each unit up


class Finish(NamedTuple):
    grid: float  # how dark the lines between tiles are, 0 to 1
    foam: float
    pixels_per_unit: float  # times depth, in perspective
    perspective: bool
    ground_ids: tuple[int, int]
    shadow: tuple[float, float, float]  # how much of each channel a shadow takes, relative to green


@kernel
def shade_rows(
    buffers: tuple[Array, Array, Array],
    top: int,
    bottom: int,
    inverse: Floats,
    maps: LightMaps,
    finish: Finish,
    scratch: Array,
) -> None:
    """`scratch` is float32 [SCRATCH_ROWS, row length]."""
    index, upper, lower = scratch[0].view(np.uint32), scratch[1].view(np.uint32), scratch[2].view(np.uint32)
    across, down, height, line = scratch[3], scratch[4], scratch[5], scratch[6]
    xs, ys = scratch[7], scratch[8]
    texels, columns = maps.texels, np.uint32(maps.texels.shape[2])
    # Light changes slowly from row to row, so each pair of rows shares one look-up.
    for row in range(top, bottom, 2):
        last = min(row + 1, bottom - 1)
        (first, stop), (next_first, next_stop) = _drawn_range(buffers[2][row]), _drawn_range(buffers[2][last])
        first, stop = min(first, next_first), max(stop, next_stop)
        if first >= stop:
            continue
        ids = buffers[2][row, first:stop]
        _unproject(buffers[1][row, first:stop], first, row, inverse, across, height, down)
        _grid_lines(buffers[1][row, first:stop], ids, finish, across, down, line)
        _texel_positions(ids, maps, finish, height, across, down, index)
        for x in range(stop - first):
            at = index[x]
            upper[x] = texels.flat[at] | texels.flat[at + np.uint32(1)] << 16
            lower[x] = texels.flat[at + columns] | texels.flat[at + columns + np.uint32(1)] << 16
        _blend_texels(ids, finish, upper, lower, across, down, height)
        _darken(buffers[0][row, first:stop], ids, finish, across, down, line)
        if last != row:
            if finish.grid > _FAINT:
                _unproject(buffers[1][last, first:stop], first, last, inverse, xs, height, ys)
                _grid_lines(buffers[1][last, first:stop], buffers[2][last, first:stop], finish, xs, ys, line)
            _darken(buffers[0][last, first:stop], buffers[2][last, first:stop], finish, across, down, line)


@shading_helper
def _drawn_range(ids: Array) -> tuple[int, int]:
    first, stop = 0, len(ids)
    while first < stop and not ids[np.uint32(first)]:
        first += 1
    while stop > first and not ids[np.uint32(stop - 1)]:
        stop -= 1
    return (first, stop) if first < stop else (len(ids), 0)


@shading_helper
def _terms(inverse: Floats, axis: int, first: int, row: int) -> tuple[np.float32, np.float32, np.float32]:
    start = inverse[axis, 0] * (first + 0.5) + inverse[axis, 1] * (row + 0.5) + inverse[axis, 3]
    return f32(start), f32(inverse[axis, 0]), f32(inverse[axis, 2])


@shading_helper
def _unproject(depth: Array, first: int, row: int, inverse: Floats, xs: Array, heights: Array, ys: Array) -> None:
    x, h = _terms(inverse, 0, first, row), _terms(inverse, 1, first, row)
    y, w = _terms(inverse, 2, first, row), _terms(inverse, 3, first, row)
    for i in range(len(depth)):
        column, near = f32(i32(i)), max(depth[i], f32(-1e5))
        scale = f32(1) / (w[0] + w[1] * column + w[2] * near)
        xs[i] = (x[0] + x[1] * column + x[2] * near) * scale
        heights[i] = (h[0] + h[1] * column + h[2] * near) * scale
        ys[i] = (y[0] + y[1] * column + y[2] * near) * scale


@shading_helper
def _is_ground(owner: int, finish: Finish) -> bool:
    return bool((i32(owner) >= i32(finish.ground_ids[0])) & (i32(owner) < i32(finish.ground_ids[1])))


@shading_helper
def _grid_lines(depth: Array, ids: Array, finish: Finish, xs: Array, ys: Array, line: Array) -> None:
    fixed = f32(0 if finish.perspective else finish.pixels_per_unit)
    by_depth = f32(finish.pixels_per_unit if finish.perspective else 0)
    strength = f32(finish.grid)
    for i in range(len(depth)):
        pixels = fixed + by_depth * max(depth[i], f32(0))
        off_line = min(abs(xs[i] - np.rint(xs[i])), abs(ys[i] - np.rint(ys[i])))
        # Lines fade out where tiles are too small to be told apart.
        darkness = max(f32(1) - off_line * pixels * f32(0.6), f32(0)) * min(pixels * f32(1 / 32), f32(1))
        line[i] = f32(1) - darkness * strength if _is_ground(ids[i], finish) else f32(1)


@shading_helper
def _texel_positions(
    ids: Array, maps: LightMaps, finish: Finish, heights: Array, xs: Array, ys: Array, index: Array
) -> None:
    """Turn each world position into a texel's index, leaving the fractions in `xs` and `ys`."""
    rows, columns = maps.texels.shape[1], maps.texels.shape[2]
    scale, lean_x, lean_y = f32(maps.scale), f32(maps.lean[0]), f32(maps.lean[1])
    left, top = f32(maps.corner[0] * maps.scale + 0.5), f32(maps.corner[1] * maps.scale + 0.5)
    last_column, last_row, plane = f32(columns - 2), f32(rows - 2), i32(rows * columns)
    for i in range(len(ids)):
        ground = _is_ground(ids[i], finish)
        lift = f32(0) if ground else heights[i]
        u, v = (xs[i] - lift * lean_x) * scale - left, (ys[i] - lift * lean_y) * scale - top
        # Written so that NaN, too, ends up inside the table.
        u, v = u if u > f32(0) else f32(0), v if v > f32(0) else f32(0)
        u, v = u if u < last_column else last_column, v if v < last_row else last_row
        xs[i], ys[i] = u - np.floor(u), v - np.floor(v)
        index[i] = i32(i32(v) * i32(columns)) + i32(u) + (i32(0) if ground else plane)


@shading_helper
def _sunlight(texel: np.int32, ground: bool, limit: np.float32) -> np.float32:
    past_caster = (limit - f32(texel)) * f32(1 / (_SHADOW_FADE * HEIGHT_SCALE))
    return f32(i32(texel & 255)) * f32(1 / 255) if ground else min(max(past_caster, f32(0)), f32(1))


@shading_helper
def _bilinear(a: np.float32, b: np.float32, c: np.float32, d: np.float32, u: np.float32, v: np.float32) -> np.float32:
    above = a + (b - a) * u
    return above + (c + (d - c) * u - above) * v


@shading_helper
def _blend_texels(ids: Array, finish: Finish, upper: Array, lower: Array, us: Array, vs: Array, heights: Array) -> None:
    """Leave each pixel's sunlight in `us` and its brightness in `vs`."""
    for i in range(len(ids)):
        ground, u, v = _is_ground(ids[i], finish), us[i], vs[i]
        limit = (heights[i] + f32(HEIGHT_FLOOR + _SHADOW_BIAS + _SHADOW_FADE)) * f32(HEIGHT_SCALE)
        a, b, c, d = i32(upper[i] & 0xFFFF), i32(upper[i] >> 16), i32(lower[i] & 0xFFFF), i32(lower[i] >> 16)
        us[i] = _bilinear(
            _sunlight(a, ground, limit),
            _sunlight(b, ground, limit),
            _sunlight(c, ground, limit),
            _sunlight(d, ground, limit),
            u,
            v,
        )
        tone = _bilinear(f32(i32(a >> 8)), f32(i32(b >> 8)), f32(i32(c >> 8)), f32(i32(d >> 8)), u, v)
        vs[i] = tone * f32(1 / NEUTRAL_TONE) if ground else f32(1)
        us[i] = us[i] if ids[i] else f32(1)


@shading_helper
def _darken(colour: Array, ids: Array, finish: Finish, sunlight: Array, tones: Array, line: Array) -> None:
    for i in range(len(colour)):
        paint = colour[i]
        shadow = (f32(1) - sunlight[i]) * f32(i32(paint >> 24)) * f32(1 / 255)
        tone, lift = min(tones[i], f32(1)) * line[i], max(tones[i] - f32(1), f32(0)) * f32(finish.foam)
        red = _channel(paint >> 16, tone * (f32(1) - shadow * f32(finish.shadow[0])), lift)
        green = _channel(paint >> 8, tone * (f32(1) - shadow * f32(finish.shadow[1])), lift)
        blue = _channel(paint, tone * (f32(1) - shadow * f32(finish.shadow[2])), lift)
        colour[i] = np.uint32(red << 16 | green << 8 | blue) if ids[i] else paint


@shading_helper
def _channel(value: int, factor: np.float32, lift: np.float32) -> np.int32:
    """A brightness above neutral pales the colour, as shallows and foam do."""
    level = f32(i32(value & 255))
    return i32((level + (f32(255) - level) * lift) * factor)


@kernel
def smooth_rows(colour: Array, top: int, bottom: int, picture: Array) -> None:
    """Copy to `picture`, blending each pixel with its two neighbours along any edge that runs through it."""
    height, width = picture.shape
    for row in range(top, bottom):
        above, here, below = colour[max(row - 1, 0)], colour[row], colour[min(row + 1, height - 1)]
        out = picture[row]
        out[0], out[width - 1] = here[0], here[width - 1]
        for i in range(width - 2):
            left, right, up, down = here[i], here[i + 2], above[i + 1], below[i + 1]
            along = _mean(left, right) if _contrast(left, right) <= _contrast(up, down) else _mean(up, down)
            out[i + 1] = _mean(here[i + 1], along)


@shading_helper
def _mean(a: np.uint32, b: np.uint32) -> np.uint32:
    return np.uint32((a & b) + (np.uint32((a ^ b) & 0xFEFEFE) >> np.uint32(1)))


@shading_helper
def _contrast(a: np.uint32, b: np.uint32) -> np.int32:
    return i32(abs(i32(i32(a >> 8 & 255) + i32(a >> 16 & 255) - i32(b >> 8 & 255) - i32(b >> 16 & 255))))
