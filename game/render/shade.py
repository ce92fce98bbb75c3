"""What the ground's picture, shadows, lamplight and fog make of a pixel."""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper
from game.render.byte_vectors import mean_of_bytes, mix_of_bytes, product_of_bytes
from game.render.ids import GROUND, NUMBER_MASK
from game.render.lens import Lens
from game.render.light_maps import (
    FIELD_HEIGHT_SCALE,
    NO_MAPS,
    SHORELINE,
    LightMaps,
    Point,
    Step,
    shadow_at,
)
from game.render.raster import SHARP, Buffers, centres, place
from game.render.vectors import (
    Lanes,
    floats,
    integers,
    least,
    load,
    most,
    rounded,
    where,
)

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
    ahead: Step
    grid: float  # how dark the lines between tiles are, 0 to 1
    ground_light: tuple[int, int]  # factors for the picture, in shadow and facing the sun
    greying: int  # this and the next are in 256ths
    lamps: int
    shadow: int  # factors for what the sun alone lit, at `DEEPEST_SHADOW`
    fog: Fog

    def through(self, lens: Lens) -> "Shading":
        return self._replace(inverse=lens.inverse.astype(np.float32), pixels_per_unit=lens.pixels_per_unit)


NO_SHADING = Shading(NO_MAPS, np.zeros((4, 4), np.float32), 1.0, False, (0.0, 0.0), 0.0, (0, 0), 0, 0, 0, NO_FOG)


@helper
def shaded_object(shading: Shading, x: int, y: int, depth: Lanes, paint: Lanes) -> Lanes:
    point = unproject(shading, centres(x), floats(y + 0.5), depth)
    return in_shadow(paint, shadow_at(shading.maps, point, shading.ahead), shading)


@helper
def is_ground(ids: Lanes) -> Lanes:
    return (ids >= GROUND) & (ids < GROUND + NUMBER_MASK)


@helper
def unproject(shading: Shading, column: Lanes, row: Lanes, depth: Lanes) -> Point:
    inverse = shading.inverse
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
def lit_picture(texel: Lanes, fields: Lanes, shading: Shading) -> Lanes:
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
def in_shadow(paint: Lanes, shadow: Lanes, shading: Shading) -> Lanes:
    lost = least(shadow * (paint >> 25) * int(DEEPEST_SHADOW * 16) >> 11, 256)
    factors = mix_of_bytes(integers(_UNCHANGED), integers(shading.shadow), lost)
    return product_of_bytes(paint, factors, integers(0)) | paint & SHARP


@helper
def lamplight_at(fields: Lanes, point: Point, shading: Shading) -> Lanes:
    above = point[1] - floats(fields >> 8 & 255) * (1 / FIELD_HEIGHT_SCALE)
    reach = least(most(most((_LAMP_HEIGHT - above) * 0.75, 1 - above * 4), 0), 1)
    return integers(floats(fields & 255) * reach * (shading.lamps / 256))


@helper
def in_lamplight(colour: Lanes, lamplight: Lanes) -> Lanes:
    """Half of it is amber whatever it falls on: tinting alone would turn grass lime and plaster pink."""
    warm = product_of_bytes(_grey(least(_red_and_green(colour) + 26, 165)), integers(_LAMP), integers(0))
    doubled = product_of_bytes(colour, integers(0xFFFFFF), integers(0))
    warm = mean_of_bytes(warm, product_of_bytes(doubled, integers(_LAMP_TINT), integers(0)))
    return mix_of_bytes(colour, warm | colour & SHARP, lamplight)


@helper
def fog_at(point: Point, fog: Fog) -> Lanes:
    """In 256ths. It lies low, so peaks stand out of it."""
    east = most(most(0 - point[0], point[0] - fog.size[0]), 0)
    south = most(most(0 - point[2], point[2] - fog.size[1]), 0)
    beyond = most(east, south) + least(east, south) * 0.4
    share = (beyond - fog.reach[0]) * (1 / (fog.reach[1] - fog.reach[0])) - most(point[1] - fog.floor, 0) * 0.13
    return integers(least(most(share, 0), 1) * 256)


@helper
def with_lines(colour: Lanes, buffers: Buffers, x: int, y: int, shading: Shading) -> Lanes:
    """The grid, and a contour half way up each step."""
    depth = load(buffers.depth, place(buffers, x, y))
    east, up, south = unproject(shading, centres(x), floats(y + 0.5), depth)
    pixels = (most(depth, 0) if shading.perspective else floats(1)) * shading.pixels_per_unit
    # Lines fade out where tiles are too small to be told apart.
    strength = where(is_ground(load(buffers.ids, place(buffers, x, y))), least(pixels * 8, 256) * shading.grid, 0)
    grid = most(1 - least(_off_whole(east), _off_whole(south)) * pixels * 0.6, 0)
    contour = most(1 - _off_whole(up * (1 / _CONTOUR_EVERY) + 0.5) * most(pixels * 0.4, 6), 0)
    sharp = colour & SHARP
    colour = mix_of_bytes(colour, sharp, integers(grid * strength))
    return mix_of_bytes(colour, sharp | _CONTOUR, integers(least(contour * strength * 3, 256)))


@helper
def _off_whole(value: Lanes) -> Lanes:
    off = value - rounded(value)
    return most(off, 0 - off)
