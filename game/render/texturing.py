"""Fills a textured triangle. A texel's alpha is tested before depth and id are written, so holes can't be picked."""

import numpy as np

from game.base.arrays import Array, Record
from game.base.jit import helper, signed
from game.base.texture import Wrap
from game.render.byte_vectors import mix_of_bytes, product_of_bytes
from game.render.mapping import FILTERED, IN_PERSPECTIVE, WRAPS
from game.render.raster import BLOCK_WIDTH, FAR, MOST_LISTED, Buffers, Window, centres, find_spans, place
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
    most,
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
# Parts of the working room. The first have a number for each row, and the rest an entry for each listed vector.
_US, _VS, _QS = (part * LANES for part in (5, 6, 7))
_DEPTHS, _PLACES, _SHARES, _PIXELS = ((8 + part * MOST_LISTED) * LANES for part in range(4))


@helper
def fill_textured(
    buffers: Buffers, window: Window, triangle: Record, mapping: Record, textures: Textures, spans: Array, whole: Array
) -> None:
    """The window lies within the triangle's box, and begins on a whole vector. `whole` is `spans` as integers.

    Finding texels, fetching them and painting are three loops, since the processor overlaps short ones far better.
    """
    left, top, right, bottom = window
    style = signed(mapping["style"])
    level = textures.levels[np.uint64(triangle["level"])]
    while top < bottom:
        first = left
        while first < right:
            block = first, top, min(first + BLOCK_WIDTH, right), min(top + LANES, bottom)
            find_spans(triangle, top, first, block[2], spans, True)
            # The usual case is compiled apart, which takes the tests out of its loop.
            if style & (IN_PERSPECTIVE | WRAPS):
                count = _find_texels(buffers, block, triangle, mapping, level, spans, whole, style)
            else:
                plain = style & (FILTERED | COVERS)
                count = _find_texels(buffers, block, triangle, mapping, level, spans, whole, plain)
            _fetch(textures.texels, signed(level["width"]) + 2, whole, count, style)
            _paint(buffers, triangle, mapping, spans, whole, count)
            first += BLOCK_WIDTH
        top += LANES


@helper
def _find_texels(
    buffers: Buffers,
    block: Window,
    triangle: Record,
    mapping: Record,
    level: Record,
    spans: Array,
    whole: Array,
    style: int,
) -> int:
    """List the vectors in which a pixel passes the depth test, and count them. They begin where their rows do."""
    _, top, right, bottom = block
    size = floats(level["width"] * 256), floats(level["height"] * 256)
    first_texel = integers(level["start"])
    stride = integers(level["width"] + 2)
    # In 256ths of a texel: past the border, and back by half a texel to the first of the four that are mixed.
    shift = floats(128.5 if style & FILTERED else 256 + _NUDGE)
    hiding = floats(FAR if style & COVERS else -FAR)
    x0, depth_dx = triangle["x0"], triangle["depth_dx"]
    ends = size[0] + shift, size[1] + shift
    down = centres(top) - triangle["y0"]
    us, u_dx = down * mapping["u_dy"] + mapping["u"], floats(mapping["u_dx"])
    vs, v_dx = down * mapping["v_dy"] + mapping["v"], floats(mapping["v_dx"])
    q_dx = mapping["q_dx"]
    if not style & (IN_PERSPECTIVE | WRAPS):  # then they can be scaled once for all
        us, u_dx = us * size[0] + shift, u_dx * size[0]
        vs, v_dx = vs * size[1] + shift, v_dx * size[1]
    store(spans, _US, us)
    store(spans, _VS, vs)
    store(spans, _QS, down * mapping["q_dy"] + mapping["q"])
    last_column = right - 1 & -LANES  # beyond its vector, another thread may be drawing
    start = place(buffers, 0, top)
    count = 0
    for row in range(bottom - top):
        column = int(spans[np.uint64(3 * LANES + row)])
        stop = int(spans[np.uint64(4 * LANES + row)])
        while True:
            at = start + min(column, last_column)
            x = centres(at - start)
            across = x - x0
            depth = across * depth_dx + spans[np.uint64(2 * LANES + row)]
            wins = (x >= most(floats(column), spans[np.uint64(row)])) & (x < spans[np.uint64(LANES + row)])
            wins &= depth > least(load(buffers.depth, at), hiding)
            u = across * u_dx + spans[np.uint64(_US + row)]
            v = across * v_dx + spans[np.uint64(_VS + row)]
            if style & IN_PERSPECTIVE:
                w = 1 / (across * q_dx + spans[np.uint64(_QS + row)])
                u *= w
                v *= w
            if style & WRAPS:
                u = _wrapped(u, level["wrap_u"])
                v = _wrapped(v, level["wrap_v"])
            if style & (IN_PERSPECTIVE | WRAPS):
                u = u * size[0] + shift
                v = v * size[1] + shift
            u = integers(least(most(u, shift), ends[0]))  # NaN, too, ends up inside the texture
            v = integers(least(most(v, shift), ends[1]))
            store(spans, _DEPTHS + count * LANES, where(wins, depth, FAR))
            store(whole, _PLACES + count * LANES, (v >> 8) * stride + (u >> 8) + first_texel)
            store(whole, _SHARES + count * LANES, u & 255 | (v & 255) << 8)
            whole[np.uint64(_PIXELS + count)] = at
            count += any_lane(wins)
            column = unforeseen(column + LANES)
            if column >= stop:
                break
        start += buffers.depth.shape[1]
    return count


@helper
def _fetch(texels: Array, stride: int, whole: Array, count: int, style: int) -> None:
    """Each listed place becomes its colour."""
    row = 0
    while row < count * LANES:
        if style & FILTERED:
            a, b, c, d = gather_pairs(texels, whole, _PLACES + row, stride)
            shares = load(whole, _SHARES + row)
            across = shares & 255
            found = mix_of_bytes(mix_of_bytes(a, b, across), mix_of_bytes(c, d, across), shares >> 8 & 255)
        else:
            found = gather(texels, whole, _PLACES + row)
        store(whole, _PLACES + row, found)
        row = unforeseen(row + LANES)


@helper
def _paint(buffers: Buffers, triangle: Record, mapping: Record, spans: Array, whole: Array, count: int) -> None:
    style = mapping["style"]
    top_byte = integers(triangle["colour"]) & _TOP_BYTE
    factor = integers(triangle["colour"]) & ~_TOP_BYTE
    added = integers(mapping["added"]) | top_byte
    owner = integers(triangle["id"])
    number = 0
    while number < count:
        at = signed(whole[np.uint64(_PIXELS + number)])
        depth = load(spans, _DEPTHS + number * LANES)
        found = where(depth > FAR, load(whole, _PLACES + number * LANES), 0)
        colours = product_of_bytes(found, factor, added)
        number = unforeseen(number + 1)
        if not style & (BLENDED | DECAL | COVERS):
            store_where(buffers.colour, at, colours, found < 0)
            store_where(buffers.depth, at, depth, found < 0)
            store_where(buffers.ids, at, owner, found < 0)
            continue
        _blend(buffers.colour, at, colours, found >> 24 if style & BLENDED else where(found < 0, integers(255), 0))
        if not style & DECAL:
            store_where(buffers.depth, at, most(depth, load(buffers.depth, at)), found < 0)
            store_where(buffers.ids, at, owner, found < 0)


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
