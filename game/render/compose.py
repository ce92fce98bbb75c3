"""Copies the canvas to the picture, laying over it whatever moves and whatever is only a sign.

The canvas is left as it is. The parts of a strip that triangles touch are copied to a sheet, each layer is drawn
alone and blended into that, and those parts of the picture are written again. Which parts they are is kept in
`touched`, as a number for each column of vectors with a bit for each of the sheet's rows:

    touched     35 .. 34   | 33 ............ 2 |    1 .. 0
               apron below | the strip's rows  |  apron above

A triangle's colour and id are bit fields too:

    colour      31 ............................. 24 | 23 .. 16 | 15 ... 8 | 7 ... 0
               the sun's share of it, or its opacity |   red    |  green   |  blue
               (the share's lowest bit is `SHARP`; once shaded, the other seven are for `ripples`)

    id          31 .. 30 | 29 .. 27 | 26 ................ 0
                outline  | category | the tile or the entity
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.base.jit import helper, kernel, subroutine, trailing_zeros
from game.render.filling import fill
from game.render.halving import enlarge, enlarged_colours
from game.render.ids import UNIT
from game.render.meshes import OUTLINE_SHIFT
from game.render.raster import (
    CELL,
    FAR,
    SHARP,
    Batch,
    Buffers,
    Window,
    new_buffers,
    new_spans,
    place,
)
from game.render.ripples import Ripples, rippled
from game.render.shade import Shading, shaded_object
from game.render.smoothing import smoothed
from game.render.vectors import (
    LANES,
    Lanes,
    any_lane,
    integers,
    lane_numbers,
    load,
    prefetch,
    shared_range,
    store,
    store_only,
    unforeseen,
    where,
)

OBJECTS, MARKS, EFFECTS, GHOSTS, HIGHLIGHTS = range(5)
STRIP_SHIFT = 5
STRIP = 1 << STRIP_SHIFT  # rows
APRON = 2  # pixels beyond what is shown: smoothing looks at the next, and a rim there at the one after

_SHEET_ROWS = STRIP + 2 * APRON
_ALL_ROWS = (1 << _SHEET_ROWS) - 1
_EVEN_ROWS = _ALL_ROWS // 3
_ALL_BUT_THE_EDGES = _ALL_ROWS & ~(1 | 1 << _SHEET_ROWS - 1)
_OPACITY_SHIFT = 24
_OPAQUE = -1 << _OPACITY_SHIFT  # for a window that has alpha, as on macOS
_WITHOUT_OUTLINE = (1 << OUTLINE_SHIFT) - 1
_RED_AND_BLUE = 0xFF00FF  # far enough apart to be multiplied at once
_GREEN = 0x00FF00
_GHOST_OPACITY = 200
_HIDDEN_GHOST_OPACITY = 90
_SILHOUETTE_OPACITY = 96  # flat and see-through, so that it reads as behind and not as on top
_SILHOUETTE_RIM = 210
_SEPARATION = 150  # how dark a unit is along the edge of one in front of it
_HIGHLIGHT_OPACITY = 36
_SUNK = 0.25  # units by which a foot may dip into a slope and not count as hidden


class ComposeScratch(NamedTuple):
    """One thread's working room."""

    sheet: Buffers
    layer: Buffers
    touched: Array  # [all layers or this one, column]
    spans: Array


class ComposeOptions(NamedTuple):
    smooth: bool
    shaded: bool  # shadows fall on what moves
    outlines: tuple[int, int, int]
    first_standing_id: int  # lower ones are the land's
    ripples: Ripples
    halved: bool = False  # as the canvas is


def new_compose_scratch(width: int) -> ComposeScratch:
    sheet, layer = (new_buffers(width, _SHEET_ROWS) for _ in range(2))
    return ComposeScratch(sheet, layer, np.zeros((2, width // LANES + 2), np.int64), new_spans())


@kernel
def compose(
    canvas: Buffers,
    view: Window,
    batch: Batch,
    ends: tuple[int, ...],
    shading: Shading,
    options: ComposeOptions,
    picture: Array,
    taken: Array,
    scratch: ComposeScratch,
) -> None:
    """`ends` says where each layer's triangles stop. Strips begin on an even row. Threads share `taken`."""
    left = view[0] - APRON & -2 * CELL if options.halved else canvas.left
    for strip in shared_range(taken, len(batch.starts) - 1):
        top = (view[1] & -2) + strip * STRIP
        rows = (view[0], max(top, view[1]), view[2], min(top + STRIP, view[3]))
        first = batch.starts[strip]
        stop = batch.starts[strip + 1]
        sheet = _moved(scratch.sheet, left, top - APRON)
        layer = _moved(scratch.layer, left, top - APRON)
        touched = scratch.touched[0]
        _find_touched(sheet, batch, first, stop, touched)
        if options.halved:
            _enlarge_rows(canvas, rows, options, view, picture)
            _enlarge_touched(canvas, sheet, touched)
        else:
            _copy_rows(canvas, rows, options, view, picture)
            _copy_touched(canvas, sheet, touched, first < stop and batch.order[stop - 1] >= ends[EFFECTS])
        for style in range(len(ends)):
            end = first
            while end < stop and batch.order[end] < ends[style]:
                end += 1
            if end > first:
                _draw_layer(layer, batch, first, end, scratch.touched[1], scratch.spans)
                _blend_layer(sheet, layer, scratch.touched[1], style, shading, options)
            first = end
        for column in range(1, len(touched) - 1):
            for row in _rows(touched[column] & _row_bits(rows[1] - sheet.top, rows[3] - sheet.top)):
                _show(sheet, left + (column - 1) * LANES, sheet.top + row, options, view, picture)


@subroutine
def _copy_rows(canvas: Buffers, rows: Window, options: ComposeOptions, view: Window, picture: Array) -> None:
    for y in range(rows[1], rows[3]):
        for x in range(rows[0] & -LANES, rows[2], LANES):
            prefetch(canvas.colour, place(canvas, x, y + 2))
            prefetch(picture, (y + 1 - view[1]) * picture.shape[1] + x - view[0])
            _show(canvas, x, y, options, view, picture)


@subroutine
def _enlarge_rows(half: Buffers, rows: Window, options: ComposeOptions, view: Window, picture: Array) -> None:
    for y in range(rows[1] & -2, rows[3], 2):
        for x in range(rows[0] & -LANES, rows[2], LANES):
            upper, lower = enlarged_colours(half, x, y)
            if y >= rows[1]:
                _put(upper, upper, (x, y), options, view, picture)
            if y + 1 < rows[3]:
                _put(lower, lower, (x, y + 1), options, view, picture)


@helper
def _show(source: Buffers, x: int, y: int, options: ComposeOptions, view: Window, picture: Array) -> None:
    at = place(source, x, y)
    own = load(source.colour, at)
    _put(smoothed(source.colour, at) if options.smooth else own, own, (x, y), options, view, picture)


@helper
def _put(
    colours: Lanes, shaded: Lanes, pixel: tuple[int, int], options: ComposeOptions, view: Window, picture: Array
) -> None:
    x, y = pixel
    to = (y - view[1]) * picture.shape[1] + x - view[0]
    colours = rippled(colours, shaded, options.ripples) | _OPAQUE
    if view[0] <= x <= view[2] - LANES:
        store(picture, to, colours)
    else:
        store_only(picture, to, colours, (lane_numbers() + x >= view[0]) & (lane_numbers() + x < view[2]))


@helper
def _moved(buffers: Buffers, left: int, top: int) -> Buffers:
    return Buffers(buffers.colour, buffers.depth, buffers.ids, left, top)


@helper
def _row_bits(first: int, stop: int) -> int:
    return (1 << stop) - (1 << first)


@helper
def _rows(bits: int) -> Iterator[int]:
    while bits:
        yield trailing_zeros(bits)
        bits &= bits - 1


@subroutine
def _find_touched(sheet: Buffers, batch: Batch, first: int, stop: int, touched: Array) -> None:
    """Each triangle's box, and a pixel more each way. The first and last columns stay empty."""
    touched[:] = 0
    height, width = sheet.depth.shape
    for entry in range(first, stop):
        triangle = batch.triangles[batch.order[np.uint64(entry)]]
        top = max(triangle["top"] - 1 - sheet.top, 0)
        bottom = min(triangle["bottom"] + 1 - sheet.top, height)
        x = min(max(triangle["left"] - 1 - sheet.left, 0), width - 1)
        last = min(max(triangle["right"] - sheet.left, 0), width - 1)
        touched[np.uint64(last // LANES + 1)] |= _row_bits(top, bottom)
        touched[np.uint64(x // LANES + 1)] |= _row_bits(top, bottom)
        while x + LANES < last:
            x = unforeseen(x + LANES)
            touched[np.uint64(x // LANES + 1)] |= _row_bits(top, bottom)


@subroutine
def _copy_touched(canvas: Buffers, sheet: Buffers, touched: Array, with_ids: bool) -> None:
    """Only ghosts and highlights look at the ids."""
    height, width = canvas.depth.shape
    for column in range(1, len(touched) - 1):
        for row in _rows(touched[column]):
            prefetch(canvas.depth, place(canvas, canvas.left + (column - 1) * LANES, sheet.top + row))
    for column in range(1, len(touched) - 1):
        x = (column - 1) * LANES
        for row in _rows(_around(touched, column)):
            at = min(max(sheet.top + row - canvas.top, 0), height - 1) * width + x
            store(sheet.colour, row * width + x, load(canvas.colour, at))
        for row in _rows(touched[column]):
            at = min(max(sheet.top + row - canvas.top, 0), height - 1) * width + x
            store(sheet.depth, row * width + x, load(canvas.depth, at))
            if with_ids:
                store(sheet.ids, row * width + x, load(canvas.ids, at))


@subroutine
def _enlarge_touched(half: Buffers, sheet: Buffers, touched: Array) -> None:
    for column in range(1, len(touched) - 1):
        around = _around(touched, column)
        for row in _rows((around | around >> 1) & _EVEN_ROWS):
            enlarge(half, sheet, sheet.left + (column - 1) * LANES, sheet.top + row)


@helper
def _around(touched: Array, column: int) -> int:
    """Smoothing also reads the colours round what it writes."""
    here = touched[column]
    return int((here << 1 | here >> 1 | touched[column - 1] | touched[column + 1] | here) & _ALL_ROWS)


@subroutine
def _draw_layer(layer: Buffers, batch: Batch, first: int, stop: int, touched: Array, spans: Array) -> None:
    height, width = layer.depth.shape
    _find_touched(layer, batch, first, stop, touched)
    for column in range(1, len(touched) - 1):
        for row in _rows(touched[column]):
            store(layer.depth, row * width + (column - 1) * LANES, FAR)
            store(layer.ids, row * width + (column - 1) * LANES, 0)
    fill(layer, (layer.left, layer.top, layer.left + width, layer.top + height), batch, first, stop, spans)


@subroutine
def _blend_layer(
    sheet: Buffers, layer: Buffers, touched: Array, style: int, shading: Shading, options: ComposeOptions
) -> None:
    width = layer.depth.shape[1]
    for column in range(1, len(touched) - 1):
        for row in _rows(touched[column] & _ALL_BUT_THE_EDGES):
            at = row * width + (column - 1) * LANES
            depth = load(layer.depth, at)
            if not any_lane(depth > FAR):
                continue
            if style == OBJECTS:
                _blend_objects(sheet, layer, at, (layer.left + (column - 1) * LANES, layer.top + row), shading, options)
                continue
            paint = load(layer.colour, at)
            owner = load(layer.ids, at)
            under = load(sheet.ids, at)
            in_front = depth >= load(sheet.depth, at)
            if style == MARKS:
                opacity = where(in_front & (load(sheet.depth, at) > FAR), paint >> _OPACITY_SHIFT, 0)
            elif style == EFFECTS:
                opacity = where(in_front, paint >> _OPACITY_SHIFT, 0)
            elif style == GHOSTS:
                # It shows through buildings and trees, but its foundations stay underground.
                hidden = where(under >= options.first_standing_id, integers(_HIDDEN_GHOST_OPACITY), 0)
                opacity = where(in_front, _GHOST_OPACITY, hidden)
            else:
                opacity = where(under == owner, _outlined(sheet.ids, at, owner, _HIGHLIGHT_OPACITY), 0)
            store(sheet.colour, at, _mixed(load(sheet.colour, at), paint, where(depth > FAR, opacity, 0)))
    if style == OBJECTS:  # on the outermost rows, a highlight's rim needs the ids and nothing needs the colours
        for column in range(1, len(touched) - 1):
            for row in _rows(touched[column] & ~_ALL_BUT_THE_EDGES):
                _take_nearer(sheet, layer, row * width + (column - 1) * LANES)


@helper
def _blend_objects(
    sheet: Buffers, layer: Buffers, at: int, pixel: tuple[int, int], shading: Shading, options: ComposeOptions
) -> None:
    depth = load(layer.depth, at)
    owner = load(layer.ids, at)
    colours = load(sheet.colour, at)
    sunk = depth * depth * _SUNK + depth if shading.perspective else depth + _SUNK
    outline = where(sunk < load(sheet.depth, at), owner >> OUTLINE_SHIFT, 0)
    if any_lane(outline != 0):
        tone = where(
            outline == 1, options.outlines[0], where(outline == 2, integers(options.outlines[1]), options.outlines[2])
        )
        # A crowd makes one shape. The other two outlines are for the few, and are twice as strong.
        alike = _surrounded(layer.ids, at, owner, OUTLINE_SHIFT)
        opacity = where(alike, integers(_SILHOUETTE_OPACITY) << (outline & 1), _SILHOUETTE_RIM)
        colours = _mixed(colours, tone, where(outline != 0, opacity, 0))
    in_front = _take_nearer(sheet, layer, at)
    paint = load(layer.colour, at)
    if options.shaded and any_lane(in_front):
        paint = shaded_object(shading, pixel[0], pixel[1], depth, paint)
    paint = _mixed(paint, integers(0), where(_just_behind_a_unit(layer, at, owner, depth), integers(_SEPARATION), 0))
    store(sheet.colour, at, where(in_front, paint & (SHARP | 0xFFFFFF), colours))


@helper
def _take_nearer(sheet: Buffers, layer: Buffers, at: int) -> Lanes:
    depth = load(layer.depth, at)
    behind = load(sheet.depth, at)
    store(sheet.depth, at, where(depth > behind, depth, behind))
    store(sheet.ids, at, where(depth > behind, load(layer.ids, at) & _WITHOUT_OUTLINE, load(sheet.ids, at)))
    return depth > behind


@helper
def _outlined(ids: Array, at: int, owner: Lanes, opacity: int) -> Lanes:
    """`opacity` within an owner's pixels, and solid on their rim."""
    return where(_surrounded(ids, at, owner, 0), integers(opacity), 255)


@helper
def _surrounded(ids: Array, at: int, owner: Lanes, shift: int) -> Lanes:
    """By pixels whose ids are the same, from the bit `shift` up."""
    own = owner >> shift
    beside = (load(ids, at - 1) >> shift == own) & (load(ids, at + 1) >> shift == own)
    return beside & (load(ids, at - ids.shape[1]) >> shift == own) & (load(ids, at + ids.shape[1]) >> shift == own)


@helper
def _just_behind_a_unit(layer: Buffers, at: int, owner: Lanes, depth: Lanes) -> Lanes:
    width = layer.ids.shape[1]
    beside = _in_front(layer, at - 1, owner, depth) | _in_front(layer, at + 1, owner, depth)
    return (beside | _in_front(layer, at + width, owner, depth)) & (owner & _WITHOUT_OUTLINE >= UNIT)


@helper
def _in_front(layer: Buffers, at: int, owner: Lanes, depth: Lanes) -> Lanes:
    return (load(layer.ids, at) != owner) & (load(layer.depth, at) > depth)


@helper
def _mixed(under: Lanes, over: Lanes, opacity: Lanes) -> Lanes:
    red_blue = ((under & _RED_AND_BLUE) * (256 - opacity) + (over & _RED_AND_BLUE) * opacity) >> 8
    green = ((under & _GREEN) * (256 - opacity) + (over & _GREEN) * opacity) >> 8
    return red_blue & _RED_AND_BLUE | green & _GREEN | under & SHARP
