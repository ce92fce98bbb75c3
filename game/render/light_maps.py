"""Pictures of the world from above and from the sun, and how a point looks itself up in them."""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper
from game.render.byte_vectors import mix_of_bytes
from game.render.vectors import Lanes, floats, gather_squares, gather_wide_squares, integers, least, most

Point = tuple[Lanes, Lanes, Lanes]
Step = tuple[float, float]  # east and south, to what will be looked up a little later, so that it is fetched in time

HEIGHT_SCALE = 2048.0  # the sun map's counts for one unit of height
HEIGHT_FLOOR = 2.0  # how far below zero they start
LEVEL_SUN = 185  # of 255: how squarely the sun strikes level ground
FIELD_HEIGHT_SCALE = 24.0  # the fields' counts for one unit of height
SHORELINE = 128
SHORE_SCALE = 40  # the fields' counts for one tile from the shore

_SHADOW_BIAS = 0.07  # a surface this close below a caster is the caster itself
_SHADOW_FADE = 0.12


class LightMaps(NamedTuple):
    """Three maps of one area, each with its number of texels along a tile. `ground` is empty to leave out all shading.

    ground    uint32    sunlight | red | green | blue
    fields    uint32    swell | distance from the shore | the ground's height | lamplight
    sun       uint16    the height of the first thing that each sunbeam meets; empty for no shadows
    """

    ground: Array
    ground_scale: int
    fields: Array
    field_scale: int
    sun: Array
    sun_scale: int
    corner: tuple[float, float]  # the map position of texel (0, 0)
    lean: tuple[float, float]  # how far the sun lies east and south for each unit up


NO_MAPS = LightMaps(
    np.zeros((0, 0), np.uint32),
    1,
    np.zeros((0, 0), np.uint32),
    1,
    np.zeros((0, 0), np.uint16),
    1,
    (0.0, 0.0),
    (0.0, 0.0),
)


@helper
def ground_at(maps: LightMaps, point: Point, ahead: Step) -> Lanes:
    return _mixed_texels(maps.ground, maps.ground_scale, maps.corner, point, ahead)


@helper
def fields_at(maps: LightMaps, point: Point, ahead: Step) -> Lanes:
    return _mixed_texels(maps.fields, maps.field_scale, maps.corner, point, ahead)


@helper
def shadow_at(maps: LightMaps, point: Point, ahead: Step) -> Lanes:
    """From 0 in the sun to 256."""
    east = point[0] - point[1] * maps.lean[0]
    south = point[2] - point[1] * maps.lean[1]
    at, u, v = _texel(maps.sun, maps.sun_scale, maps.corner, east, south)
    upper, lower = gather_squares(maps.sun, at, maps.sun.shape[1], _texels_to(ahead, maps.sun, maps.sun_scale))
    limit = (point[1] + (HEIGHT_FLOOR + _SHADOW_BIAS)) * HEIGHT_SCALE
    above = _hidden_between(upper, limit, u)
    return integers(above + (_hidden_between(lower, limit, u) - above) * v)


@helper
def _hidden_between(casters: Lanes, limit: Lanes, share: Lanes) -> Lanes:
    first = _hidden(casters & 0xFFFF, limit)
    return first + (_hidden(casters >> 16, limit) - first) * share


@helper
def _hidden(caster: Lanes, limit: Lanes) -> Lanes:
    return least(most((floats(caster) - limit) * (256 / (_SHADOW_FADE * HEIGHT_SCALE)), 0), 256)


@helper
def _mixed_texels(texels: Array, scale: int, corner: tuple[float, float], point: Point, ahead: Step) -> Lanes:
    at, u, v = _texel(texels, scale, corner, point[0], point[2])
    a, b, c, d = gather_wide_squares(texels, at, texels.shape[1], _texels_to(ahead, texels, scale))
    across = integers(u * 256)
    return mix_of_bytes(mix_of_bytes(a, b, across), mix_of_bytes(c, d, across), integers(v * 256))


@helper
def _texel(texels: Array, scale: int, corner: tuple[float, float], east: Lanes, south: Lanes) -> Point:
    """The place of the one to the north-west, and how far past it the point lies each way."""
    rows, columns = texels.shape
    u = least(most(east * scale - (corner[0] * scale + 0.5), 0), columns - 2)
    v = least(most(south * scale - (corner[1] * scale + 0.5), 0), rows - 2)  # NaN, too, ends up inside the table
    return integers(v) * columns + integers(u), u - floats(integers(u)), v - floats(integers(v))


@helper
def _texels_to(ahead: Step, texels: Array, scale: int) -> int:
    return int(int(ahead[1] * scale) * texels.shape[1] + int(ahead[0] * scale))
