"""Lays out the panels of the editor."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.looks import Look, ground_icon
from game.content.rules import Rules
from game.editor.map_entries import FIRST_DECORATION
from game.editor.sculpting import BRUSH_SHAPES
from game.ui.gui import Gui, button_row
from game.ui.toolbar import Slot, digit_key, draw_toolbar

TABS = ("Ground", "Height", "Buildings", "Units")

_WIDTHS = (1, 3, 5, 9)
_ROW = 27
_PAGE = 18  # slots, which is two rows in a small window
_SCULPTING_TIPS = {
    "raise": "One step up for each stroke.",
    "lower": "One step down for each stroke.",
    "level": "To the height where the stroke starts.",
    "smooth": "Evens out steep places.",
}


@dataclass(frozen=True)
class ChangeLand:
    what: int | str  # the number of a ground to paint, or a way to sculpt


@dataclass(frozen=True)
class Place:
    table: str
    kind: str


@dataclass(frozen=True)
class ShowTab:
    name: str
    page: int = 0


@dataclass(frozen=True)
class SetBrush:
    shape: str
    width: int


# Text is an action, as a key would ask for.
EditorTool = ChangeLand | Place | Literal["arrange", "demolish"]
EditorRequest = ChangeLand | Place | ShowTab | SetBrush | str


@dataclass(frozen=True)
class EditorValues:
    rules: Rules
    tab: ShowTab
    tool: EditorTool
    brush_shape: str
    brush_width: int
    room: pygame.Rect


def draw_editor_panels(gui: Gui, values: EditorValues) -> EditorRequest | None:
    """All but the file's status and the viewport's own."""
    toolbar, from_toolbar = draw_toolbar(gui, tool_slots(values.rules, values.tab), values.tool, room=values.room)
    row = gui.rect(600, _ROW + 2, midbottom=(toolbar.centerx, toolbar.top - gui.px(4)))
    from_tabs = _draw_tabs(gui, values, row)
    from_brushes = None
    if isinstance(values.tool, ChangeLand):
        from_brushes = _draw_brushes(gui, values, row.move(0, -row.height - gui.px(4)))
    return from_toolbar or from_tabs or from_brushes


def tool_slots(rules: Rules, tab: ShowTab) -> list[Slot[EditorTool]]:
    """Those of one page. Where two share a label, each shows its name in the rules too."""
    tools = list(_tools(rules, tab.name))
    uses = Counter(capitalised(label) for _, label, *_ in tools)
    first = tab.page % _pages(rules, tab.name) * _PAGE
    slots = []
    for place, (name, label, icon, tool, about) in enumerate(tools[first : first + _PAGE]):
        title = capitalised(label)
        note = name if uses[title] > 1 else ""
        tip = [Line(f"{title} ({note})" if note else title), *([Line(about, Tone.QUIET)] if about else [])]
        slots.append(Slot[EditorTool](title, icon, digit_key(place), tool, tip, note=note))
    return slots


def _pages(rules: Rules, tab: str) -> int:
    return max(-(-len(list(_tools(rules, tab))) // _PAGE), 1)


def _tools(rules: Rules, tab: str) -> Iterator[tuple[str, str, str | Look, EditorTool, str]]:
    """Each with its name, its label, its icon and what it is for."""
    if tab == "Ground":
        for number, ground in enumerate(rules.grounds):
            yield ground.name, ground.label, ground_icon(ground), ChangeLand(number), ""
    elif tab == "Height":
        for how, about in _SCULPTING_TIPS.items():
            yield how, "flatten" if how == "level" else how, f"tool_{how}", ChangeLand(how), about
    elif tab == "Buildings":
        for building in sorted(rules.buildings.values(), key=lambda kind: not kind.buildable):
            yield building.name, building.label, building.look, Place("buildings", building.name), building.about
    else:
        for unit in rules.unit_kinds:
            yield unit.name, unit.label, unit.look, Place("units", unit.name), unit.about
        about = "A new raid. Double click it afterwards to say who comes, and when."
        yield "raid", "raid", "raid_banner", Place("raids", "raid"), about
        about = "Any of the pack's models, only as art. To change one, double click it with Move."
        yield "decoration", "decoration", FIRST_DECORATION, Place("decorations", ""), about


def _draw_tabs(gui: Gui, values: EditorValues, row: pygame.Rect) -> EditorRequest | None:
    asked: EditorRequest | None = None
    pages = _pages(values.rules, values.tab.name)
    move, erase, *tabs = button_row(gui, row, len(TABS) + 2 + (pages > 1))
    if pages > 1 and gui.button("More", tabs.pop(), f"More {values.tab.page % pages + 1}/{pages}"):
        asked = ShowTab(values.tab.name, values.tab.page + 1)
    how = "Click to select, drag to move, R to turn, Delete to remove, double click for its form."
    if gui.button("Select", move, selected=values.tool == "arrange", tip=[Line("Select (Esc)"), Line(how, Tone.QUIET)]):
        asked = "arrange"
    if gui.button("Erase", erase, selected=values.tool == "demolish", tip=[Line("Erase (X)")]):
        asked = "demolish"
    for name, cell in zip(TABS, tabs, strict=True):
        if gui.button(name, cell, selected=values.tab.name == name):
            asked = ShowTab(name)
    return asked


def _draw_brushes(gui: Gui, values: EditorValues, row: pygame.Rect) -> SetBrush | None:
    asked = None
    shapes, widths = button_row(gui, row, 2)
    for shape, cell in zip(BRUSH_SHAPES, button_row(gui, shapes, len(BRUSH_SHAPES)), strict=True):
        if gui.button(shape.capitalize(), cell, selected=values.brush_shape == shape):
            asked = SetBrush(shape, values.brush_width)
    for width, cell in zip(_WIDTHS, button_row(gui, widths, len(_WIDTHS)), strict=True):
        if gui.button(
            f"Size {width}", cell, selected=values.brush_width == width, enabled=values.brush_shape == "brush"
        ):
            asked = SetBrush(values.brush_shape, width)
    return asked
