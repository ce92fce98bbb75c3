"""Shades a filled band of the canvas, with as few look-ups as its pixels can share."""

from typing import NamedTuple

from game.base.jit import helper, subroutine
from game.render.byte_vectors import mix_of_bytes
from game.render.ids import SIDE
from game.render.light_maps import (
    LEVEL_SUN,
    fields_at,
    ground_at,
    shadow_at,
)
from game.render.raster import PICTURED, PICTURED_NEAR_WATER, Buffers, Window, centres, place
from game.render.ripples import ripple_bits
from game.render.shade import (
    Shading,
    fog_at,
    in_lamplight,
    in_shadow,
    is_ground,
    lamplight_at,
    lit_picture,
    unproject,
    with_lines,
)
from game.render.vectors import (
    LANES,
    Lanes,
    any_lane,
    floats,
    integers,
    load,
    most,
    store,
    where,
)

_ANYTHING, _UNPICTURED, _FOGGED = 1, 2, 4  # what a `_Sample` holds, besides sky


class _Sample(NamedTuple):
    """In each lane, two pixels that share their look-ups, which are made for the one that is pictured."""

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
    """Each pair of rows shares its look-ups. The window holds whole pairs."""
    left, top, right, bottom = window
    for x in range(left, right, LANES):  # down each column, which keeps its texels in the processor's nearest cache
        for y in range(top, bottom, 2):
            if not (shading.grid or any_lane(_more_than_dry_ground(buffers, place(buffers, x, y)))):
                _shade_dry_ground(buffers, x, y, shading)
                continue
            sample = _shared(_pixels(buffers, x, y), _pixels(buffers, x, y + 1))
            if any_lane(sample.holds != 0):
                _paint(buffers, x, y, _look_up(shading, sample), shading)


@helper
def _more_than_dry_ground(buffers: Buffers, at: int) -> Lanes:
    below = at + buffers.colour.shape[1]
    return (load(buffers.colour, at) >> 24 != PICTURED) | (load(buffers.colour, below) >> 24 != PICTURED)


@helper
def _shade_dry_ground(buffers: Buffers, x: int, y: int, shading: Shading) -> None:
    """As `_look_up` and `_paint` would, without their tests."""
    at = place(buffers, x, y)
    point = unproject(shading, centres(x), floats(y + 0.5), load(buffers.depth, at))
    colour = lit_picture(ground_at(shading.maps, point, shading.ahead), integers(0), shading)
    if shading.lamps:
        fields = fields_at(shading.maps, point, shading.ahead)
        if any_lane(fields & 255 != 0):
            colour = in_lamplight(colour, lamplight_at(fields, point, shading))
    store(buffers.colour, at, colour)
    store(buffers.colour, at + buffers.colour.shape[1], colour)


@helper
def _pixels(buffers: Buffers, x: int, y: int) -> _Sample:
    at = place(buffers, x, y)
    owner = load(buffers.ids, at)
    kind = load(buffers.colour, at) >> 24
    unpictured = where(owner == SIDE, integers(_UNPICTURED | _FOGGED), _UNPICTURED)
    holds = where(owner != 0, where(kind < PICTURED, unpictured, 0) | _ANYTHING, 0)
    return _Sample(centres(x), floats(y + 0.5), load(buffers.depth, at), owner, kind, holds)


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
    point = unproject(shading, sample.column, sample.row, sample.depth)
    ground = (sample.kind >= PICTURED) | is_ground(sample.owner)
    near_water = sample.kind >= PICTURED_NEAR_WATER
    texel = fields = shadow = fog = lamplight = ripples = integers(0)
    if any_lane(ground):
        texel = ground_at(maps, point, shading.ahead)
    if shading.lamps or any_lane(near_water):
        fields = fields_at(maps, point, shading.ahead)
    if any_lane(sample.holds & _UNPICTURED != 0):
        shadow = where(ground, most(LEVEL_SUN - (texel >> 24), 0) * (65536 // LEVEL_SUN) >> 8, 0)
        if maps.sun.size and any_lane(where(ground, 0, sample.owner) != 0):
            shadow = where(ground, shadow, shadow_at(maps, point, shading.ahead))
        if any_lane(sample.holds & _FOGGED != 0):
            fog = fog_at(point, shading.fog)
    if shading.lamps and any_lane(fields & 255 != 0):
        lamplight = lamplight_at(fields, point, shading)
    if any_lane(near_water):
        ripples = ripple_bits(fields, point)
    return _Light(lit_picture(texel, where(near_water, fields, 0), shading), shadow, fog, lamplight, ripples)


@helper
def _paint(buffers: Buffers, x: int, top: int, light: _Light, shading: Shading) -> None:
    """Two rows."""
    for y in range(top, top + 2):
        at = place(buffers, x, y)
        paint = load(buffers.colour, at)
        kind = paint >> 24
        colour = light.picture
        if any_lane(kind < PICTURED):
            shaded = in_shadow(paint, light.shadow, shading)
            if any_lane(light.fog != 0):
                fog = where(load(buffers.ids, at) == SIDE, light.fog, 0)
                shaded = mix_of_bytes(shaded, integers(shading.fog.colour), fog)
            colour = where(kind < PICTURED, shaded, colour)
        if shading.grid:
            colour = with_lines(colour, buffers, x, y, shading)
        if any_lane(light.lamplight != 0):
            colour = in_lamplight(colour, light.lamplight)
        colour |= where(kind >= PICTURED_NEAR_WATER, light.ripples, 0)
        store(buffers.colour, at, where(load(buffers.ids, at) != 0, colour, paint & 0xFFFFFF))
