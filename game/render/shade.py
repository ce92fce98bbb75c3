"""The ground's picture, shadows, lamplight and smooth edges, worked out once for each visible pixel."""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, subroutine
from game.render.byte_vectors import gap_of_bytes, mean_of_bytes, mix_of_bytes, product_of_bytes
from game.render.ids import GROUND, NUMBER_MASK, SIDE
from game.render.light_maps import (
    FIELD_HEIGHT_SCALE,
    LEVEL_SUN,
    NO_MAPS,
    SHORELINE,
    LightMaps,
    Point,
    fields_at,
    ground_at,
    shadow_at,
)
from game.render.raster import PICTURED, PICTURED_NEAR_WATER, SHARP, Buffers, Window, centres, place
from game.render.ripples import ripple_bits
from game.render.vectors import LANES, Lanes, any_lane, floats, integers, least, load, most, rounded, store, where

DEEPEST_SHADOW = 1.25  # the most that a shadow takes of any channel, relative to green
MOONLIT_FLOOR = 26  # added to five eighths of greyed ground, so that snow and forest floor both stay readable

_UNCHANGED = 0x808080
_LAMP = 0xE89C48  # factors, in 128ths of twice a pixel's brightness
_LAMP_TINT = 0xE07828  # and of twice its colour
_LAMP_HEIGHT = 1.25  # units above the ground, where lamplight ends
_CONTOUR = 0x4A2408
_CONTOUR_EVERY = 0.25


class Fog(NamedTuple):
    """What stands on the outskirts fades as their ground does."""

    colour: int
    size: tuple[float, float]  # of the map
    reach: tuple[float, float]  # tiles beyond it at which the fog begins and is whole
    floor: float  # the height above which it thins


NO_FOG = Fog(0, (0.0, 0.0), (1e6, 2e6), 0.0)


class Shading(NamedTuple):
    """All that shading needs besides the buffers. Factors are a byte for each channel, in 128ths."""

    maps: LightMaps
    inverse: Array  # float32. This and the next two are the lens's.
    pixels_per_unit: float
    perspective: bool
    ahead: int  # from a pixel's texel to the one that is wanted a few rows later, to fetch it in good time
    grid: float  # how dark the lines between tiles are, 0 to 1
    ground_light: tuple[int, int]  # factors for the picture, in shadow and facing the sun
    greying: int  # this and the next are in 256ths
    lamps: int
    shadow: int  # factors for what the sun alone lit, at `DEEPEST_SHADOW`
    fog: Fog


NO_SHADING = Shading(NO_MAPS, np.zeros((4, 4), np.float32), 1.0, False, 0, 0.0, (0, 0), 0, 0, 0, NO_FOG)


@subroutine
def shade_rows(buffers: Buffers, window: Window, shading: Shading) -> None:
    """Each pair of rows shares its look-ups, made for the pixel that is pictured. The window holds whole pairs."""
    left, top, right, bottom = window
    maps = shading.maps
    for y in range(top, bottom, 2):
        for x in range(left, right, LANES):
            upper = place(buffers, x, y)
            lower = place(buffers, x, y + 1)
            ids = load(buffers.ids, upper), load(buffers.ids, lower)
            if not any_lane((ids[0] | ids[1]) != 0):
                continue
            paints = load(buffers.colour, upper), load(buffers.colour, lower)
            kinds = paints[0] >> 24, paints[1] >> 24
            by_lower = (kinds[0] < PICTURED) & ((kinds[1] >= PICTURED) | (ids[0] == 0))
            depth = where(by_lower, load(buffers.depth, lower), load(buffers.depth, upper))
            point = _unproject(shading, x, where(by_lower, floats(y + 1.5), y + 0.5), depth)
            kind = most(kinds[0], kinds[1])
            ground = (kind >= PICTURED) | _is_ground(where(by_lower, ids[1], ids[0]))
            texel = ground_at(maps, point, shading.ahead) if any_lane(ground) else integers(0)
            wet = any_lane(kind >= PICTURED_NEAR_WATER)
            fields = fields_at(maps, point) if wet or shading.lamps else integers(0)
            first = second = _lit_picture(texel, where(kind >= PICTURED_NEAR_WATER, fields, 0), shading)
            if any_lane(least(kinds[0], kinds[1]) < PICTURED):
                shadow = where(ground, most(LEVEL_SUN - (texel >> 24), 0) * (65536 // LEVEL_SUN) >> 8, 0)
                if maps.sun.size and any_lane(where(ground, 0, ids[0] | ids[1]) != 0):
                    shadow = where(ground, shadow, shadow_at(maps, point))
                first = where(kinds[0] >= PICTURED, first, _in_shadow(paints[0], shadow, shading))
                second = where(kinds[1] >= PICTURED, second, _in_shadow(paints[1], shadow, shading))
                fogged = (ids[0] == SIDE) & (kinds[0] < PICTURED), (ids[1] == SIDE) & (kinds[1] < PICTURED)
                if any_lane(fogged[0] | fogged[1]):
                    fog = _fog_at(point, shading.fog)
                    first = mix_of_bytes(first, integers(shading.fog.colour), where(fogged[0], fog, 0))
                    second = mix_of_bytes(second, integers(shading.fog.colour), where(fogged[1], fog, 0))
            if shading.grid:
                first = _with_lines(first, buffers, x, y, shading)
                second = _with_lines(second, buffers, x, y + 1, shading)
            if shading.lamps and any_lane(fields & 255 != 0):
                lamplight = _lamplight(fields, point, shading)
                first = _in_lamplight(first, lamplight)
                second = _in_lamplight(second, lamplight)
            if wet:
                ripples = ripple_bits(fields, point)
                first |= where(kinds[0] >= PICTURED_NEAR_WATER, ripples, 0)
                second |= where(kinds[1] >= PICTURED_NEAR_WATER, ripples, 0)
            store(buffers.colour, upper, where(ids[0] != 0, first, paints[0] & 0xFFFFFF))
            store(buffers.colour, lower, where(ids[1] != 0, second, paints[1] & 0xFFFFFF))


@helper
def shaded_object(shading: Shading, x: int, y: int, depth: Lanes, paint: Lanes) -> Lanes:
    return _in_shadow(paint, shadow_at(shading.maps, _unproject(shading, x, floats(y + 0.5), depth)), shading)


@helper
def _is_ground(ids: Lanes) -> Lanes:
    return (ids >= GROUND) & (ids < GROUND + NUMBER_MASK)


@helper
def _unproject(shading: Shading, x: int, row: Lanes, depth: Lanes) -> Point:
    inverse = shading.inverse
    column = centres(x)
    near = most(depth, -1e5)
    east = _term(inverse, 0, column, row, near)
    up = _term(inverse, 1, column, row, near)
    south = _term(inverse, 2, column, row, near)
    if not shading.perspective:
        return east, up, south
    scale = 1 / _term(inverse, 3, column, row, near)
    return east * scale, up * scale, south * scale


@helper
def _term(inverse: Array, axis: int, column: Lanes, row: Lanes, depth: Lanes) -> Lanes:
    return column * inverse[axis, 0] + depth * inverse[axis, 2] + (row * inverse[axis, 1] + inverse[axis, 3])


@helper
def _lit_picture(texel: Lanes, fields: Lanes, shading: Shading) -> Lanes:
    """Water keeps half its hue under the moon, or it would look like land."""
    light = mix_of_bytes(integers(shading.ground_light[0]), integers(shading.ground_light[1]), texel >> 24)
    if shading.greying:
        dry = 8 - least(most((fields >> 16 & 255) - SHORELINE, 0), 4)
        texel = mix_of_bytes(texel, _grey((_red_and_green(texel) * 5 >> 4) + MOONLIT_FLOOR), dry * shading.greying >> 3)
    return product_of_bytes(texel, light, integers(0))


@helper
def _red_and_green(colour: Lanes) -> Lanes:
    return (colour >> 16 & 255) + (colour >> 8 & 255)


@helper
def _grey(level: Lanes) -> Lanes:
    return level << 16 | level << 8 | level


@helper
def _in_shadow(paint: Lanes, shadow: Lanes, shading: Shading) -> Lanes:
    lost = least(shadow * (paint >> 25) * int(DEEPEST_SHADOW * 16) >> 11, 256)
    factors = mix_of_bytes(integers(_UNCHANGED), integers(shading.shadow), lost)
    return product_of_bytes(paint, factors, integers(0)) | paint & SHARP


@helper
def _lamplight(fields: Lanes, point: Point, shading: Shading) -> Lanes:
    above = point[1] - floats(fields >> 8 & 255) * (1 / FIELD_HEIGHT_SCALE)
    reach = least(most(most((_LAMP_HEIGHT - above) * 0.75, 1 - above * 4), 0), 1)
    return integers(floats(fields & 255) * reach * (shading.lamps / 256))


@helper
def _in_lamplight(colour: Lanes, lamplight: Lanes) -> Lanes:
    """Half of it is amber whatever it falls on: tinting alone would turn grass lime and plaster pink."""
    warm = product_of_bytes(_grey(least(_red_and_green(colour) + 26, 165)), integers(_LAMP), integers(0))
    doubled = product_of_bytes(colour, integers(0xFFFFFF), integers(0))
    warm = mean_of_bytes(warm, product_of_bytes(doubled, integers(_LAMP_TINT), integers(0)))
    return mix_of_bytes(colour, warm | colour & SHARP, lamplight)


@helper
def _fog_at(point: Point, fog: Fog) -> Lanes:
    """In 256ths. It lies low, so peaks stand out of it."""
    east = most(most(0 - point[0], point[0] - fog.size[0]), 0)
    south = most(most(0 - point[2], point[2] - fog.size[1]), 0)
    beyond = most(east, south) + least(east, south) * 0.4
    share = (beyond - fog.reach[0]) * (1 / (fog.reach[1] - fog.reach[0])) - most(point[1] - fog.floor, 0) * 0.13
    return integers(least(most(share, 0), 1) * 256)


@helper
def _with_lines(colour: Lanes, buffers: Buffers, x: int, y: int, shading: Shading) -> Lanes:
    """The grid, and a contour half way up each step."""
    depth = load(buffers.depth, place(buffers, x, y))
    east, up, south = _unproject(shading, x, floats(y + 0.5), depth)
    pixels = (most(depth, 0) if shading.perspective else floats(1)) * shading.pixels_per_unit
    # Lines fade out where tiles are too small to be told apart.
    strength = where(_is_ground(load(buffers.ids, place(buffers, x, y))), least(pixels * 8, 256) * shading.grid, 0)
    grid = most(1 - least(_off_whole(east), _off_whole(south)) * pixels * 0.6, 0)
    contour = most(1 - _off_whole(up * (1 / _CONTOUR_EVERY) + 0.5) * most(pixels * 0.4, 6), 0)
    sharp = colour & SHARP
    colour = mix_of_bytes(colour, sharp, integers(grid * strength))
    return mix_of_bytes(colour, sharp | _CONTOUR, integers(least(contour * strength * 3, 256)))


@helper
def _off_whole(value: Lanes) -> Lanes:
    off = value - rounded(value)
    return most(off, 0 - off)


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
