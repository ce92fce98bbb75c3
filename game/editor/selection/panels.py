"""The bar that says what is selected, and offers what can be done with it."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.ui.gui import Gui

_ROW = 26
_GAP = 4
_EDGE = 6
_LEAST_FOR_WORDS = 110


class BarValues(NamedTuple):
    summary: str  # nothing, if nothing is selected
    takes_regions: bool | None  # None unless the tool in hand is the one that selects
    carrying: bool
    editable: bool
    keys: Mapping[str, str]  # by action


class _Button(NamedTuple):
    action: str
    name: str
    label: str
    tip: str
    enabled: bool = True
    selected: bool = False


def _choices(values: BarValues) -> list[_Button]:
    if values.takes_regions is None:
        return []
    things = "Click, Shift+click or drag a box. Ctrl+click takes a whole wall or road."
    region = "Drag over land to take its ground, heights and colours, and the things on it."
    return [
        _Button("select_things", "Select things", "Things", things, selected=not values.takes_regions),
        _Button("select_region", "Select region", "Region", region, selected=values.takes_regions),
    ]


def _commands(values: BarValues) -> list[_Button]:
    free = not values.carrying
    paste = _Button("paste", "Paste selection", "Paste", "Also from another level. Ctrl+V", free)
    if not values.summary:
        return [paste]
    keys = values.keys
    return [
        _Button("copy", "Copy selection", "Copy", "Ctrl+C", free),
        _Button("cut", "Cut selection", "Cut", "Ctrl+X", free),
        paste,
        _Button("turn_selection", "Turn selection", "Turn", f"A quarter turn clockwise. {keys['rotate']}"),
        _Button("mirror", "Mirror east-west", "Mirror E-W", f"East and west change places. {keys['mirror']}"),
        _Button("mirror_down", "Mirror north-south", "N-S", "North and south change places."),
        _Button("delete", "Delete selection", "Delete", keys["delete"], free),
        _Button("edit_selection", "Edit selection", "Edit", "Name, health, side and more.", free and values.editable),
    ]


def draw_selection_bar(gui: Gui, room: pygame.Rect, values: BarValues) -> str | None:
    """At the top left of the room, on two rows if one is too long. Returns the action that was asked for."""
    gap, edge, height = gui.px(_GAP), gui.px(_EDGE), gui.px(_ROW)
    choices, commands = _choices(values), _commands(values)
    widths = {each: gui.words(each.label, size=12, bold=True).width + gui.px(14) for each in choices + commands}
    before, after = (sum(widths[each] + gap for each in buttons) for buttons in (choices, commands))
    words = gui.words(values.summary, bold=True).width + 3 * gap if values.summary else gap
    inside = room.width - 2 * edge + gap
    one_row = before + min(words, gui.px(_LEAST_FOR_WORDS)) + after <= inside
    words = min(words, inside - before - after * one_row)
    width = before + words + after if one_row else max(before + words, after)
    place = pygame.Rect(room.topleft, (width - gap + 2 * edge, 2 * edge + (height if one_row else 2 * height + gap)))
    gui.panel(place)
    left, top = place.left + edge, place.top + edge
    if values.summary:
        gui.write(
            values.summary, Tone.GOOD, bold=True, most=words - 2 * gap, midleft=(left + before + gap, top + height // 2)
        )
    asked = None
    starts = (left, top), (left + before + words, top) if one_row else (left, top + height + gap)
    for buttons, (x, y) in zip((choices, commands), starts, strict=True):
        for each in buttons:
            cell = pygame.Rect(x, y, widths[each], height)
            if gui.button(
                each.name, cell, each.label, each.selected, each.enabled, tip=[Line(each.name), Line(each.tip)]
            ):
                asked = each.action
            x = cell.right + gap
    return asked
