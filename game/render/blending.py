"""Blends a layer into a sheet, in the way of its style.

A triangle's colour and id are bit fields:

    colour      31 ............................. 24 | 23 .. 16 | 15 ... 8 | 7 ... 0
               the sun's share of it, or its opacity |   red    |  green   |  blue
               (the share's lowest bit is `SHARP`; once shaded, the other seven are for `ripples`)

    id          31 .. 30 | 29 .. 27 | 26 ................ 0
                outline  | category | the tile or the entity
"""

from typing import NamedTuple

from game.base.arrays import Array
from game.base.jit import helper, subroutine
from game.render.ids import UNIT
from game.render.meshes import OUTLINE_SHIFT
from game.render.raster import FAR, SHARP, Buffers
from game.render.ripples import Ripples
from game.render.shade import Shading, shaded_object
from game.render.sheets import ALL_BUT_THE_EDGES, rows_in
from game.render.vectors import LANES, Lanes, any_lane, integers, load, store, where

OBJECTS, MARKS, EFFECTS, GHOSTS, HIGHLIGHTS = range(5)

_OPACITY_SHIFT = 24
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


class ComposeOptions(NamedTuple):
    smooth: bool
    shaded: bool  # shadows fall on what moves
    outlines: tuple[int, int, int]
    first_standing_id: int  # lower ones are the land's
    ripples: Ripples
    halved: bool = False  # as the canvas is


@subroutine
def blend_layer(
    sheet: Buffers, layer: Buffers, touched: Array, style: int, shading: Shading, options: ComposeOptions
) -> None:
    width = layer.depth.shape[1]
    for column in range(1, len(touched) - 1):
        for row in rows_in(touched[column] & ALL_BUT_THE_EDGES):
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
            for row in rows_in(touched[column] & ~ALL_BUT_THE_EDGES):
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
