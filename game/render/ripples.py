"""Moving water on a canvas that stands still.

Shading leaves a number in the top seven bits of each wet pixel, and each frame lightens the numbers under a crest:

    1 to 63      the distance from the shore, for surf
    64 to 127    in open water, the place between two crests, and 32 more where they are strong
"""

from typing import NamedTuple

from game.base.jit import helper
from game.render.byte_vectors import mix_of_bytes
from game.render.light_maps import SHORELINE, Point
from game.render.vectors import Lanes, any_lane, integers, least, most, where

_SHIFT = 25
_OPEN_WATER = 64
_WAVE = 32  # numbers from crest to crest
_CREST = 40  # half its width, in 256ths of a wave
_WEAK_SWELL = 150
_STRONG_SWELL = 180


class Ripples(NamedTuple):
    phase: int  # in 256ths of a wave
    colour: int
    opacity: int  # of the highest crest, in 256ths


@helper
def ripple_bits(fields: Lanes, point: Point) -> Lanes:
    swell = fields >> 24
    offshore = (fields >> 16 & 255) - SHORELINE
    surf = least(offshore + (swell >> 5), _OPEN_WATER - 1)
    between = integers((point[0] + point[2]) * 30) + (swell >> 2) & _WAVE - 1
    open_water = where(swell > _WEAK_SWELL, between + where(swell > _STRONG_SWELL, integers(96), _OPEN_WATER), 0)
    return where(offshore > 2, where(offshore < 36, surf, open_water), 0) << _SHIFT


@helper
def rippled(colours: Lanes, shaded: Lanes, ripples: Ripples) -> Lanes:
    number = shaded >> _SHIFT
    if not any_lane(number != 0):
        return colours
    along = (number * (256 // _WAVE) + ripples.phase & 255) - 128
    crest = most(_CREST - most(along, 0 - along), 0)
    strength = where(number < _OPEN_WATER, least(most(44 - number, 0), 25), (number >> 5) * 5 - 6)
    return mix_of_bytes(
        colours, integers(ripples.colour), where(number != 0, crest * strength * ripples.opacity >> 10, 0)
    )
