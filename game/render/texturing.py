"""Fills a textured triangle. A texel's alpha is tested before depth and id are written, so holes can't be picked."""

import numpy as np

from game.base.arrays import Array, Record
from game.base.jit import helper, signed, subroutine
from game.base.texture import Wrap
from game.render.mapping import FILTERED, IN_PERSPECTIVE, WRAPS
from game.render.raster import Buffers, Window, centres, find_spans, place
from game.render.styles import BLENDED, COVERS, DECAL
from game.render.textures import Textures
from game.render.vectors import (
    LANES,
    Lanes,
    any_lane,
    floats,
    gather,
    gather_pairs,
    integers,
    least,
    load,
    mix_of_bytes,
    most,
    product_of_bytes,
    rounded_up,
    store_where,
    unforeseen,
    where,
)

_REPEAT = int(Wrap.REPEAT)
_MIRROR = int(Wrap.MIRROR)
_TOP_BYTE = -1 << 24
_NUDGE = 1 / 64  # of a texel, so that pixel centres on the texels' edges all fall the same way


@subroutine
def fill_textured(
    buffers: Buffers, window: Window, triangle: Record, mapping: Record, textures: Textures, spans: Array
) -> None:
    """The window lies within the triangle's box, and begins on a whole vector."""
    # The usual styles are compiled apart, which takes their tests out of the loop.
    style = mapping["style"] & (FILTERED | IN_PERSPECTIVE | WRAPS | BLENDED | DECAL | COVERS)
    if style == 0:
        _fill(buffers, window, triangle, mapping, textures, spans, signed(0))
    elif style == FILTERED:
        _fill(buffers, window, triangle, mapping, textures, spans, signed(FILTERED))
    else:
        _fill(buffers, window, triangle, mapping, textures, spans, signed(style))


@helper
def _fill(
    buffers: Buffers, window: Window, triangle: Record, mapping: Record, textures: Textures, spans: Array, style: int
) -> None:
    left, top, right, bottom = window
    level = textures.levels[np.uint64(triangle["level"])]
    size = floats(level["width"]), floats(level["height"])
    layout = signed(level["start"]), signed(level["width"]) + 2
    wraps = level["wrap_u"], level["wrap_v"]
    factor = integers(triangle["colour"])
    added = integers(mapping["added"])
    owner = integers(triangle["id"])
    x0, y0, depth_dx = triangle["x0"], triangle["y0"], triangle["depth_dx"]
    u_dx, v_dx, q_dx = mapping["u_dx"], mapping["v_dx"], mapping["q_dx"]
    while top < bottom:
        find_spans(triangle, top, left, right, spans, True)
        for row in range(min(LANES, bottom - top)):
            down = np.float32(top + row) + np.float32(0.5) - y0
            u_row = mapping["u"] + mapping["u_dy"] * down
            v_row = mapping["v"] + mapping["v_dy"] * down
            q_row = mapping["q"] + mapping["q_dy"] * down
            column = int(spans[np.uint64(3 * LANES + row)]) & -LANES
            stop = int(spans[np.uint64(4 * LANES + row)])
            start = place(buffers, 0, top + row)
            while column < stop:
                x = centres(column)
                across = x - x0
                at = start + column
                column = unforeseen(column + LANES)
                depth = across * depth_dx + spans[np.uint64(2 * LANES + row)]
                behind = load(buffers.depth, at)
                wins = (x >= spans[np.uint64(row)]) & (x < spans[np.uint64(LANES + row)])
                if not style & COVERS:
                    wins &= depth > behind
                if not any_lane(wins):
                    continue
                u = across * u_dx + u_row
                v = across * v_dx + v_row
                if style & IN_PERSPECTIVE:
                    w = 1 / (across * q_dx + q_row)
                    u *= w
                    v *= w
                if style & WRAPS:
                    u = _wrapped(u, wraps[0])
                    v = _wrapped(v, wraps[1])
                u = least(most(u, 0), 1) * size[0]  # NaN, too, ends up inside the texture
                v = least(most(v, 0), 1) * size[1]
                texels = _filtered(textures, layout, u, v) if style & FILTERED else _nearest(textures, layout, u, v)
                colours = product_of_bytes(texels, factor, added) & ~_TOP_BYTE | factor & _TOP_BYTE
                solid = wins & (texels < 0)
                if style & BLENDED:
                    _blend(buffers.colour, at, colours, texels >> 24, wins)
                else:
                    store_where(buffers.colour, at, colours, solid)
                if not style & DECAL:
                    store_where(buffers.depth, at, most(depth, behind) if style & COVERS else depth, solid)
                    store_where(buffers.ids, at, owner, solid)
        top += LANES


@helper
def _wrapped(place: Lanes, wrap: int) -> Lanes:
    if wrap == _REPEAT:
        return place + rounded_up(0 - place)
    if wrap == _MIRROR:
        twice = place + rounded_up(place * -0.5) * 2
        return least(twice, 2 - twice)
    return place


@helper
def _nearest(textures: Textures, layout: tuple[int, int], u: Lanes, v: Lanes) -> Lanes:
    start, stride = layout
    return gather(textures.texels, integers(v + (1 + _NUDGE)) * stride + integers(u + (1 + _NUDGE)) + start)


@helper
def _filtered(textures: Textures, layout: tuple[int, int], u: Lanes, v: Lanes) -> Lanes:
    """Between the four nearest texels, in 256ths."""
    start, stride = layout
    across = integers(u * 256 + 128.5)
    down = integers(v * 256 + 128.5)
    a, b, c, d = gather_pairs(textures.texels, (down >> 8) * stride + (across >> 8) + start, stride)
    return mix_of_bytes(mix_of_bytes(a, b, across & 255), mix_of_bytes(c, d, across & 255), down & 255)


@helper
def _blend(colour: Array, at: int, over: Lanes, alpha: Lanes, wins: Lanes) -> None:
    under = load(colour, at)
    mixed = mix_of_bytes(under, over, alpha + (alpha >> 7)) & ~_TOP_BYTE
    store_where(colour, at, mixed | where(alpha >= 128, over, under) & _TOP_BYTE, wins)
