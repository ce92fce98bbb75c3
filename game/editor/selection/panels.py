"""The bar that says what is selected, and offers what can be done with it."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.ui.gui import Gui

_ROW = 26
_GAP = 4
_EDGE = 6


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
    things = "Click, Shift+click or drag a box. Shift+double click takes a whole wall or road."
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
        _Button("mirror_across", "Mirror east-west", "Mirror E-W", f"East and west change places. {keys['mirror']}"),
        _Button("mirror_down", "Mirror north-south", "N-S", "North and south change places."),
        _Button("delete", "Delete selection", "Delete", keys["delete"], free),
        _Button("edit_selection", "Edit selection", "Edit", "Name, health, side and more.", free and values.editable),
    ]


def draw_selection_bar(gui: Gui, room: pygame.Rect, values: BarValues) -> str | None:
    """At the top left of the room, on as many rows as it needs. Returns the action that was asked for.

    The summary comes last, so that no button moves as it changes.
    """
    gap, edge, height = gui.px(_GAP), gui.px(_EDGE), gui.px(_ROW)
    inside = room.inflate(-2 * edge, -2 * edge)
    choices = _choices(values)
    buttons = choices + _commands(values)
    widths = [gui.words(each.label, bold=True).width + gui.px(11) for each in buttons]
    if values.summary:
        widths.append(min(gui.words(values.summary, bold=True).width + 2 * gap, inside.width))
    cells = []
    x, y = inside.topleft
    for number, width in enumerate(widths, 1):
        if x + width > inside.right:
            x, y = inside.left, y + height + gap
        cells.append(pygame.Rect(x, y, width, height))
        x += width + gap * (3 if number == len(choices) else 1)
    gui.panel(cells[0].unionall(cells).inflate(2 * edge, 2 * edge))
    if values.summary:
        gui.write(values.summary, Tone.GOOD, bold=True, most=cells[-1].width, center=cells[-1].center)
    asked = None
    for each, cell in zip(buttons, cells, strict=False):
        if gui.button(each.name, cell, each.label, each.selected, each.enabled, tip=[Line(each.name), Line(each.tip)]):
            asked = each.action
    return asked
