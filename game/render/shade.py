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
from game.render.vectors import (
    LANES,
    Lanes,
    any_lane,
    evens,
    floats,
    integers,
    least,
    load,
    most,
    odds,
    rounded,
    store,
    where,
)

DEEPEST_SHADOW = 1.25  # the most that a shadow takes of any channel, relative to green
MOONLIT_FLOOR = 26  # added to five eighths of greyed ground, so that snow and forest floor both stay readable

_ANYTHING, _UNPICTURED, _FOGGED = 1, 2, 4  # what a `_Sample` holds, besides sky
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
    ahead: int  # from a pixel's texel to the one that is wanted a few columns later, to fetch it in good time
    grid: float  # how dark the lines between tiles are, 0 to 1
    ground_light: tuple[int, int]  # factors for the picture, in shadow and facing the sun
    greying: int  # this and the next are in 256ths
    lamps: int
    shadow: int  # factors for what the sun alone lit, at `DEEPEST_SHADOW`
    fog: Fog
    hurried: bool = False


NO_SHADING = Shading(NO_MAPS, np.zeros((4, 4), np.float32), 1.0, False, 0, 0.0, (0, 0), 0, 0, 0, NO_FOG)


class _Sample(NamedTuple):
    """In each lane, a few pixels that share their look-ups, which are made for the one that is pictured."""

    column: Lanes
    row: Lanes
    depth: Lanes
    owner: Lanes
    kind: Lanes  # the highest top byte of their colours
    holds: Lanes  # bits for what is among them


class _Light(NamedTuple):
    picture: Lanes
    shadow: Lanes
    fog: Lanes
    lamplight: Lanes
    ripples: Lanes


@subroutine
def shade_rows(buffers: Buffers, window: Window, shading: Shading) -> None:
    """Each pair of rows shares its look-ups, and in a hurry each pair of columns too. The window holds whole pairs."""
    left, top, right, bottom = window
    x = left
    while x < right:  # down each column, which keeps its texels in the processor's nearest cache
        two = shading.hurried and x + LANES < right
        for y in range(top, bottom, 2):
            if two:
                _shade_two_vectors(buffers, x, y, shading)
            else:
                _shade_vector(buffers, x, y, shading)
        x += 2 * LANES if two else LANES


@helper
def _shade_vector(buffers: Buffers, x: int, y: int, shading: Shading) -> None:
    sample = _sample(buffers, x, y)
    if any_lane(sample.holds != 0):
        _paint(buffers, x, y, _look_up(shading, sample), shading)


@helper
def _shade_two_vectors(buffers: Buffers, x: int, y: int, shading: Shading) -> None:
    at = place(buffers, x, y)
    if not (shading.grid or any_lane(_more_than_dry_ground(buffers, at) | _more_than_dry_ground(buffers, at + LANES))):
        depth = evens(load(buffers.depth, at), load(buffers.depth, at + LANES))
        colour = _dry_ground(shading, evens(centres(x), centres(x + LANES)), y, depth)
        _store_in_both_rows(buffers, at, evens(colour, colour))
        _store_in_both_rows(buffers, at + LANES, odds(colour, colour))
        return
    sample = _merged(_sample(buffers, x, y), _sample(buffers, x + LANES, y))
    if any_lane(sample.holds != 0):
        a, b, c, d, e = _look_up(shading, sample)
        _paint(buffers, x, y, _Light(evens(a, a), evens(b, b), evens(c, c), evens(d, d), evens(e, e)), shading)
        _paint(buffers, x + LANES, y, _Light(odds(a, a), odds(b, b), odds(c, c), odds(d, d), odds(e, e)), shading)


@helper
def _more_than_dry_ground(buffers: Buffers, at: int) -> Lanes:
    below = at + buffers.colour.shape[1]
    return (load(buffers.colour, at) >> 24 != PICTURED) | (load(buffers.colour, below) >> 24 != PICTURED)


@helper
def _dry_ground(shading: Shading, column: Lanes, y: int, depth: Lanes) -> Lanes:
    """What `_look_up` and `_paint` would give, without their tests."""
    point = _unproject(shading, column, floats(y + 0.5), depth)
    colour = _lit_picture(ground_at(shading.maps, point, shading.ahead), integers(0), shading)
    if shading.lamps:
        fields = fields_at(shading.maps, point)
        if any_lane(fields & 255 != 0):
            colour = _in_lamplight(colour, _lamplight(fields, point, shading))
    return colour


@helper
def _store_in_both_rows(buffers: Buffers, at: int, colour: Lanes) -> None:
    store(buffers.colour, at, colour)
    store(buffers.colour, at + buffers.colour.shape[1], colour)


@helper
def _sample(buffers: Buffers, x: int, y: int) -> _Sample:
    return _shared(_pixels(buffers, x, y), _pixels(buffers, x, y + 1))


@helper
def _pixels(buffers: Buffers, x: int, y: int) -> _Sample:
    at = place(buffers, x, y)
    owner = load(buffers.ids, at)
    kind = load(buffers.colour, at) >> 24
    unpictured = where(owner == SIDE, integers(_UNPICTURED | _FOGGED), _UNPICTURED)
    holds = where(owner != 0, where(kind < PICTURED, unpictured, 0) | _ANYTHING, 0)
    return _Sample(centres(x), floats(y + 0.5), load(buffers.depth, at), owner, kind, holds)


@helper
def _merged(one: _Sample, other: _Sample) -> _Sample:
    """The even lanes stand for pairs of the one, and the odd for pairs of the other."""
    a, b, c, d, e, f = one
    g, h, i, j, k, m = other
    return _shared(
        _Sample(evens(a, g), evens(b, h), evens(c, i), evens(d, j), evens(e, k), evens(f, m)),
        _Sample(odds(a, g), odds(b, h), odds(c, i), odds(d, j), odds(e, k), odds(f, m)),
    )


@helper
def _shared(first: _Sample, second: _Sample) -> _Sample:
    by_second = (first.kind < PICTURED) & ((second.kind >= PICTURED) | (first.owner == 0))
    return _Sample(
        where(by_second, second.column, first.column),
        where(by_second, second.row, first.row),
        where(by_second, second.depth, first.depth),
        where(by_second, second.owner, first.owner),
        most(first.kind, second.kind),
        first.holds | second.holds,
    )


@helper
def _look_up(shading: Shading, sample: _Sample) -> _Light:
    maps = shading.maps
    point = _unproject(shading, sample.column, sample.row, sample.depth)
    ground = (sample.kind >= PICTURED) | _is_ground(sample.owner)
    near_water = sample.kind >= PICTURED_NEAR_WATER
    texel = fields = shadow = fog = lamplight = ripples = integers(0)
    if any_lane(ground):
        texel = ground_at(maps, point, shading.ahead)
    if shading.lamps or any_lane(near_water):
        fields = fields_at(maps, point)
    if any_lane(sample.holds & _UNPICTURED != 0):
        shadow = where(ground, most(LEVEL_SUN - (texel >> 24), 0) * (65536 // LEVEL_SUN) >> 8, 0)
        if maps.sun.size and any_lane(where(ground, 0, sample.owner) != 0):
            shadow = where(ground, shadow, shadow_at(maps, point))
        if any_lane(sample.holds & _FOGGED != 0):
            fog = _fog_at(point, shading.fog)
    if shading.lamps and any_lane(fields & 255 != 0):
        lamplight = _lamplight(fields, point, shading)
    if any_lane(near_water):
        ripples = ripple_bits(fields, point)
    return _Light(_lit_picture(texel, where(near_water, fields, 0), shading), shadow, fog, lamplight, ripples)


@helper
def _paint(buffers: Buffers, x: int, top: int, light: _Light, shading: Shading) -> None:
    """Two rows."""
    for y in range(top, top + 2):
        at = place(buffers, x, y)
        paint = load(buffers.colour, at)
        kind = paint >> 24
        colour = light.picture
        if any_lane(kind < PICTURED):
            shaded = _in_shadow(paint, light.shadow, shading)
            if any_lane(light.fog != 0):
                fog = where(load(buffers.ids, at) == SIDE, light.fog, 0)
                shaded = mix_of_bytes(shaded, integers(shading.fog.colour), fog)
            colour = where(kind < PICTURED, shaded, colour)
        if shading.grid:
            colour = _with_lines(colour, buffers, x, y, shading)
        if any_lane(light.lamplight != 0):
            colour = _in_lamplight(colour, light.lamplight)
        colour |= where(kind >= PICTURED_NEAR_WATER, light.ripples, 0)
        store(buffers.colour, at, where(load(buffers.ids, at) != 0, colour, paint & 0xFFFFFF))


@helper
def shaded_object(shading: Shading, x: int, y: int, depth: Lanes, paint: Lanes) -> Lanes:
    return _in_shadow(paint, shadow_at(shading.maps, _unproject(shading, centres(x), floats(y + 0.5), depth)), shading)


@helper
def _is_ground(ids: Lanes) -> Lanes:
    return (ids >= GROUND) & (ids < GROUND + NUMBER_MASK)


@helper
def _unproject(shading: Shading, column: Lanes, row: Lanes, depth: Lanes) -> Point:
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
    east, up, south = _unproject(shading, centres(x), floats(y + 0.5), depth)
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
