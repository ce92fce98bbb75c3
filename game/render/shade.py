"""Shadows, ground detail and smooth edges, worked out once for each visible pixel."""

from typing import NamedTuple

from game.base.arrays import Array
from game.base.jit import helper, subroutine
from game.render.byte_vectors import gap_of_bytes, mean_of_bytes
from game.render.raster import SHARP, Buffers, Window, centres, place
from game.render.vectors import (
    LANES,
    Lanes,
    any_lane,
    floats,
    gather_squares,
    integers,
    least,
    load,
    most,
    rounded,
    store,
    where,
)

HEIGHT_SCALE = 2048.0  # the sun map's counts for one unit of height
HEIGHT_FLOOR = 2.0  # how far below zero they start
NEUTRAL_TONE = 128

_FAINT = 0.06  # grid lines lighter than this look the same when two rows share them
_SHADOW_BIAS = 0.07  # a surface this close below a caster is the caster itself
_SHADOW_FADE = 0.12


class LightMaps(NamedTuple):
    """`texels` is uint16 [2, rows, columns], or empty to leave out all shading.

    Plane 0 is the ground seen from above: sunlight in the low byte and a brightness in the high byte.
    Plane 1 is the world seen from the sun: the height of the first thing that each sunbeam meets.
    """

    texels: Array
    scale: int  # texels along a tile
    corner: tuple[float, float]  # the map position of texel (0, 0)
    lean: tuple[float, float]  # how far the sun lies east and south for each unit up


class Shading(NamedTuple):
    """All that shading needs besides the buffers."""

    maps: LightMaps
    inverse: Array  # float32. This and the next two are the lens's.
    pixels_per_unit: float
    perspective: bool
    ahead: int  # from a pixel's texel to the one that is wanted a few rows later, to fetch it in good time
    grid: float  # how dark the lines between tiles are, 0 to 1
    foam: float
    ground_ids: tuple[int, int]
    shadow: tuple[float, float, float]  # how much of each channel a shadow takes, relative to green


@subroutine
def shade_rows(buffers: Buffers, window: Window, shading: Shading) -> None:
    """Light changes slowly from row to row, so each pair shares one look-up. The window holds whole pairs."""
    left, top, right, bottom = window
    for y in range(top, bottom, 2):
        for x in range(left, right, LANES):
            upper = place(buffers, x, y)
            lower = place(buffers, x, y + 1)
            ids = load(buffers.ids, upper)
            next_ids = load(buffers.ids, lower)
            if not any_lane((ids | next_ids) != 0):
                continue
            ground = _is_ground(ids, shading)
            depth = load(buffers.depth, upper)
            point = _unproject(shading.inverse, x, y, depth)
            sunlight, tone = _look_up(shading.maps, point, ground, shading.ahead)
            sunlight = where(ids != 0, sunlight, 1)
            lift = most(tone - 1, 0) * shading.foam
            line = where(ground, _grid_line(shading, point, depth), 1)
            _darken_drawn(buffers, upper, ids, shading, sunlight, least(tone, 1) * line, lift)
            if shading.grid > _FAINT:
                depth = load(buffers.depth, lower)
                line = _grid_line(shading, _unproject(shading.inverse, x, y + 1, depth), depth)
                line = where(_is_ground(next_ids, shading), line, 1)
            _darken_drawn(buffers, lower, next_ids, shading, sunlight, least(tone, 1) * line, lift)


@helper
def shaded_object(shading: Shading, x: int, y: int, depth: Lanes, paint: Lanes) -> Lanes:
    sunlight, _ = _look_up(shading.maps, _unproject(shading.inverse, x, y, depth), integers(0) != 0, 0)
    return _darkened(paint, shading, sunlight, floats(1), floats(0))


@helper
def _is_ground(ids: Lanes, shading: Shading) -> Lanes:
    return (ids >= shading.ground_ids[0]) & (ids < shading.ground_ids[1])


@helper
def _unproject(inverse: Array, x: int, y: int, depth: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    column = centres(x)
    row = floats(y + 0.5)
    near = most(depth, -1e5)
    scale = 1 / _term(inverse, 3, column, row, near)
    east = _term(inverse, 0, column, row, near)
    up = _term(inverse, 1, column, row, near)
    return east * scale, up * scale, _term(inverse, 2, column, row, near) * scale


@helper
def _term(inverse: Array, axis: int, column: Lanes, row: Lanes, depth: Lanes) -> Lanes:
    return column * inverse[axis, 0] + depth * inverse[axis, 2] + (row * inverse[axis, 1] + inverse[axis, 3])


@helper
def _grid_line(shading: Shading, point: tuple[Lanes, Lanes, Lanes], depth: Lanes) -> Lanes:
    pixels = (most(depth, 0) if shading.perspective else floats(1)) * shading.pixels_per_unit
    east = point[0] - rounded(point[0])
    south = point[2] - rounded(point[2])
    off_line = least(most(east, 0 - east), most(south, 0 - south))
    # Lines fade out where tiles are too small to be told apart.
    return 1 - most(1 - off_line * pixels * 0.6, 0) * least(pixels * (1 / 32), 1) * shading.grid


@helper
def _look_up(maps: LightMaps, point: tuple[Lanes, Lanes, Lanes], ground: Lanes, ahead: int) -> tuple[Lanes, Lanes]:
    """Each point's sunlight and brightness."""
    rows, columns = maps.texels.shape[1:]
    lift = where(ground, 0, point[1])
    u = (point[0] - lift * maps.lean[0]) * maps.scale - (maps.corner[0] * maps.scale + 0.5)
    v = (point[2] - lift * maps.lean[1]) * maps.scale - (maps.corner[1] * maps.scale + 0.5)
    u = least(most(u, 0), columns - 2)
    v = least(most(v, 0), rows - 2)  # NaN, too, ends up inside the table
    at = integers(v) * columns + integers(u) + where(ground, integers(0), rows * columns)
    u = u - floats(integers(u))
    v = v - floats(integers(v))
    upper, lower = gather_squares(maps.texels, at, columns, ahead)
    a = upper & 0xFFFF
    b = upper >> 16
    c = lower & 0xFFFF
    d = lower >> 16
    sunlight = _bilinear(floats(a & 255), floats(b & 255), floats(c & 255), floats(d & 255), u, v) * (1 / 255)
    tone = _bilinear(floats(a >> 8), floats(b >> 8), floats(c >> 8), floats(d >> 8), u, v) * (1 / NEUTRAL_TONE)
    if any_lane(at >= rows * columns):
        limit = (point[1] + (HEIGHT_FLOOR + _SHADOW_BIAS + _SHADOW_FADE)) * HEIGHT_SCALE
        past = _bilinear(_clear(a, limit), _clear(b, limit), _clear(c, limit), _clear(d, limit), u, v)
        sunlight = where(ground, sunlight, past)
        tone = where(ground, tone, 1)
    return sunlight, tone


@helper
def _clear(caster: Lanes, limit: Lanes) -> Lanes:
    return least(most((limit - floats(caster)) * (1 / (_SHADOW_FADE * HEIGHT_SCALE)), 0), 1)


@helper
def _bilinear(a: Lanes, b: Lanes, c: Lanes, d: Lanes, u: Lanes, v: Lanes) -> Lanes:
    above = a + (b - a) * u
    return above + (c + (d - c) * u - above) * v


@helper
def _darken_drawn(
    buffers: Buffers, at: int, ids: Lanes, shading: Shading, sunlight: Lanes, tone: Lanes, lift: Lanes
) -> None:
    paint = load(buffers.colour, at)
    store(buffers.colour, at, where(ids != 0, _darkened(paint, shading, sunlight, tone, lift), paint))


@helper
def _darkened(paint: Lanes, shading: Shading, sunlight: Lanes, tone: Lanes, lift: Lanes) -> Lanes:
    """`lift` pales the colour, as shallows and foam do."""
    shadow = (1 - sunlight) * tone * (1 / 255) * floats(paint >> 24)
    red = _channel(paint >> 16, tone - shadow * shading.shadow[0], lift)
    green = _channel(paint >> 8, tone - shadow * shading.shadow[1], lift)
    return paint & SHARP | red << 16 | green << 8 | _channel(paint, tone - shadow * shading.shadow[2], lift)


@helper
def _channel(value: Lanes, factor: Lanes, lift: Lanes) -> Lanes:
    level = floats(value & 255)
    return integers((level + (255 - level) * lift) * factor)


@helper
def smoothed(colour: Array, at: int) -> Lanes:
    """Each pixel blended with its two neighbours along any edge that runs through it."""
    left = load(colour, at - 1)
    right = load(colour, at + 1)
    up = load(colour, at - colour.shape[1])
    down = load(colour, at + colour.shape[1])
    level = gap_of_bytes(left, right) & 0xFF00 <= gap_of_bytes(up, down) & 0xFF00
    own = load(colour, at)
    beside = where(level, mean_of_bytes(left, right), mean_of_bytes(up, down))
    return where(own & SHARP != 0, own, mean_of_bytes(own, beside))
