"""Fills a textured triangle. A texel's alpha is tested before depth and id are written, so holes can't be picked."""

import numpy as np

from game.base.arrays import Array, Record
from game.base.jit import helper, signed, subroutine
from game.base.texture import Wrap
from game.render.mapping import FILTERED, IN_PERSPECTIVE, WRAPS
from game.render.raster import FAR, WAITING, Buffers, Window, centres, find_spans, place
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
    store,
    store_where,
    unforeseen,
    where,
)

_REPEAT = int(Wrap.REPEAT)
_MIRROR = int(Wrap.MIRROR)
_TOP_BYTE = -1 << 24
_NUDGE = 4.0  # so that pixel centres on the texels' edges all fall the same way
# A waiting vector of pixels is a row in each of these parts of the working room.
_DEPTHS, _PLACES, _SHARES, _PIXELS = (5 * LANES + part * WAITING * LANES for part in range(4))


@subroutine
def fill_textured(
    buffers: Buffers, window: Window, triangle: Record, mapping: Record, textures: Textures, spans: Array
) -> None:
    """The window lies within the triangle's box, and begins on a whole vector.

    Finding texels and painting with them are two loops, since the processor overlaps short ones far better.
    """
    left, top, right, bottom = window
    style = mapping["style"]
    level = textures.levels[np.uint64(triangle["level"])]
    size = floats(level["width"] * 256), floats(level["height"] * 256)
    first_texel = integers(level["start"])
    stride = signed(level["width"]) + 2
    # In 256ths of a texel: past the border, and back by half a texel to the first of the four that are mixed.
    shift = floats(128.5 if style & FILTERED else 256 + _NUDGE)
    whole = spans.view(np.int32)
    x0, y0, depth_dx = triangle["x0"], triangle["y0"], triangle["depth_dx"]
    u_dx, v_dx, q_dx = mapping["u_dx"], mapping["v_dx"], mapping["q_dx"]
    last_column = right - 1 & -LANES  # beyond its vector, another thread may be drawing
    count = 0
    while top < bottom:
        find_spans(triangle, top, left, right, spans, True)
        for row in range(min(LANES, bottom - top)):
            down = np.float32(top + row) + np.float32(0.5) - y0
            u_row = mapping["u"] + mapping["u_dy"] * down
            v_row = mapping["v"] + mapping["v_dy"] * down
            q_row = mapping["q"] + mapping["q_dy"] * down
            begin = spans[np.uint64(row)]
            column = int(spans[np.uint64(3 * LANES + row)])
            stop = int(spans[np.uint64(4 * LANES + row)])
            start = place(buffers, 0, top + row)
            while column < stop:
                begin = max(begin, np.float32(column))
                at = start + min(column, last_column)
                x = centres(at - start)
                column = unforeseen(column + LANES)
                across = x - x0
                depth = across * depth_dx + spans[np.uint64(2 * LANES + row)]
                wins = (x >= begin) & (x < spans[np.uint64(LANES + row)])
                if not style & COVERS:
                    wins &= depth > load(buffers.depth, at)
                u = across * u_dx + u_row
                v = across * v_dx + v_row
                if style & IN_PERSPECTIVE:
                    w = 1 / (across * q_dx + q_row)
                    u *= w
                    v *= w
                if style & WRAPS:
                    u = _wrapped(u, level["wrap_u"])
                    v = _wrapped(v, level["wrap_v"])
                u = integers(least(most(u, 0), 1) * size[0] + shift)  # NaN, too, ends up inside the texture
                v = integers(least(most(v, 0), 1) * size[1] + shift)
                store(spans, _DEPTHS + count * LANES, where(wins, depth, FAR))
                store(whole, _PLACES + count * LANES, (v >> 8) * stride + (u >> 8) + first_texel)
                store(whole, _SHARES + count * LANES, u & 255 | (v & 255) << 8)
                whole[np.uint64(_PIXELS + count)] = at
                count += any_lane(wins)
                if count == WAITING:
                    _paint_waiting(buffers, triangle, mapping, textures.texels, stride, spans, count)
                    count = 0
        top += LANES
    _paint_waiting(buffers, triangle, mapping, textures.texels, stride, spans, count)


@subroutine
def _paint_waiting(
    buffers: Buffers, triangle: Record, mapping: Record, texels: Array, stride: int, spans: Array, count: int
) -> None:
    style = mapping["style"]
    whole = spans.view(np.int32)
    factor = integers(triangle["colour"])
    added = integers(mapping["added"])
    owner = integers(triangle["id"])
    for row in range(0, count * LANES, LANES):
        if style & FILTERED:
            a, b, c, d = gather_pairs(texels, whole, _PLACES + row, stride)
            shares = load(whole, _SHARES + row)
            across = shares & 255
            found = mix_of_bytes(mix_of_bytes(a, b, across), mix_of_bytes(c, d, across), shares >> 8)
        else:
            found = gather(texels, whole, _PLACES + row)
        store(whole, _PLACES + row, found)
    for number in range(count):
        at = signed(whole[np.uint64(_PIXELS + number)])
        found = load(whole, _PLACES + number * LANES)
        depth = load(spans, _DEPTHS + number * LANES)
        colours = product_of_bytes(found, factor, added) & ~_TOP_BYTE | factor & _TOP_BYTE
        solid = where(depth > FAR, found, 0) < 0
        if style & BLENDED:
            _blend(buffers.colour, at, colours, where(depth > FAR, found >> 24, 0))
        else:
            store_where(buffers.colour, at, colours, solid)
        if not style & DECAL:
            store(buffers.depth, at, most(where(solid, depth, FAR), load(buffers.depth, at)))
            store_where(buffers.ids, at, owner, solid)


@helper
def _wrapped(place: Lanes, wrap: int) -> Lanes:
    if wrap == _REPEAT:
        return place + rounded_up(0 - place)
    if wrap == _MIRROR:
        twice = place + rounded_up(place * -0.5) * 2
        return least(twice, 2 - twice)
    return place


@helper
def _blend(colour: Array, at: int, over: Lanes, alpha: Lanes) -> None:
    under = load(colour, at)
    mixed = mix_of_bytes(under, over, alpha + (alpha >> 7)) & ~_TOP_BYTE
    store(colour, at, mixed | where(alpha >= 128, over, under) & _TOP_BYTE)
