"""Lays out the toolbar: the tool's options, the tabs, and a page of slots."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from game.base.lines import Tone
from game.editor.dock import beside_dock
from game.editor.state import EditorState
from game.editor.symmetry import SYMMETRIES
from game.editor.toolbar.option_row import button_width, cells, draw_options
from game.editor.toolbar.pictures import draw_picture
from game.editor.toolbar.slots import CLEAR, TABS, Choice, Slot
from game.editor.toolbar.unused_models import UnusedModels
from game.editor.tools.options import Number, Option
from game.editor.top_bar import tip
from game.ui import theme
from game.ui.gui import Listener
from game.ui.inputs import drop_down
from game.ui.toolbar import digit_key, draw_slot_name

_WIDEST = 786
_RIM = 7
_ROW = 26
_GAP = 3
_SLOT = (60, 62)
_SWATCH = 29.5
_MORE_WIDTH = 44
_MOST_UNFOLDED = 390  # high
_SYMMETRY_WIDTH = 116
# By action: its name, its glyph and what it does.
_ALWAYS = {
    "arrange": ("Select", "select", "Click or drag a box to select, drag to move, double click for a form."),
    "demolish": ("Erase", "erase", "Sweep over buildings, units, raids and decorations."),
    "eyedropper": ("Eyedropper", "eyedropper", "Takes up a thing, ground, colour or height. So does Alt+click."),
}


class ShowTab(NamedTuple):
    name: str
    page: int = 0
    unfolded: bool = False  # into as many rows as it needs


@dataclass(frozen=True)
class ToolbarValues:
    tab: ShowTab
    slots: Sequence[Slot]  # of all its pages
    chosen: Collection[Choice | str]
    options: Sequence[Option]
    size: Number | None
    unused: UnusedModels


def _inner_width(state: EditorState) -> int:
    gui = state.shell.gui
    return min(beside_dock(gui, bool(state.docked)).width, gui.px(_WIDEST)) - 2 * gui.px(_RIM)


def _slot_places(state: EditorState, tab: ShowTab, count: int) -> list[pygame.Rect]:
    """Of one page, from the corner of their room."""
    gui = state.shell.gui
    width, height = (_SWATCH, _SWATCH) if tab.name == "Colours" else _SLOT
    gap = gui.px(_GAP)
    rows = round(_SLOT[1] / height)
    room = _inner_width(state) + gap
    if tab.unfolded or count > rows * (room // gui.px(width + _GAP)):
        room -= gui.px(_MORE_WIDTH) + gap
    columns = max(room // gui.px(width + _GAP), 1)
    if tab.unfolded:
        rows = max(min(-(-count // columns), int(_MOST_UNFOLDED / (height + _GAP))), rows)
    pitch = room // columns
    return [
        pygame.Rect(column * pitch, gui.px(row * (height + _GAP)), pitch - gap, gui.px(height))
        for row in range(rows)
        for column in range(columns)
    ]


def pages_of(state: EditorState, tab: ShowTab, slots: Sequence[Slot]) -> list[Sequence[Slot]]:
    length = len(_slot_places(state, tab, len(slots)))
    return [slots[start : start + length] for start in range(0, len(slots) or 1, length)]


def draw_toolbar(state: EditorState, values: ToolbarValues, wheel: Listener) -> Choice | ShowTab | str | None:
    """Text is an action, as a key would ask for."""
    gui = state.shell.gui
    pitch = gui.px(_ROW + 5)
    slots_height = _slot_places(state, values.tab, len(values.slots))[-1].bottom
    height = slots_height + pitch * (1 + bool(values.options))
    rim = 2 * gui.px(_RIM)
    place = pygame.Rect(0, 0, _inner_width(state) + rim, height + rim).move_to(midbottom=gui.inside.midbottom)
    place.clamp_ip(beside_dock(gui, bool(state.docked)))
    gui.panel(place)
    gui.listen(place, wheel)
    inner = place.inflate(-rim, -rim)
    row = pygame.Rect(*inner.topleft, inner.width, gui.px(_ROW))
    if values.options:
        draw_options(state, values.options, values.size, row)
        row = row.move(0, pitch)
    from_tabs = _draw_tabs(state, values, row)
    return _draw_slots(state, values, pygame.Rect(row.left, row.top + pitch, row.width, slots_height)) or from_tabs


def _draw_tabs(state: EditorState, values: ToolbarValues, row: pygame.Rect) -> ShowTab | str | None:
    gui = state.shell.gui
    asked: ShowTab | str | None = None
    widths = [*[gui.px(34)] * len(_ALWAYS), gui.px(6), *(button_width(gui, name) for name in TABS)]
    *places, symmetry = cells(gui, row, [*widths, gui.px(_SYMMETRY_WIDTH)], _GAP)
    for (action, (name, sign, about)), cell in zip(_ALWAYS.items(), places, strict=False):
        key = "Esc" if action == "arrange" else state.shell.controls.key_name(action)
        if gui.button(name, cell, label="", selected=action in values.chosen, tip=tip(name, key, about)):
            asked = action
        gui.glyph(sign, 17, center=cell.move(0, -gui.px(1)).center)
    for (name, about), cell in zip(TABS.items(), places[-len(TABS) :], strict=True):
        if gui.button(name, cell, selected=values.tab.name == name, tip=tip(name, "Tab", about)):
            asked = ShowTab(name)
    _draw_symmetry(state, symmetry.move_to(right=row.right))
    return asked


def _draw_symmetry(state: EditorState, place: pygame.Rect) -> None:
    gui = state.shell.gui

    def options() -> list[drop_down.Option]:
        return [drop_down.Option(name.capitalize(), name, ticked=name == state.symmetry) for name in SYMMETRIES]

    mirrored = bool(SYMMETRIES[state.symmetry])
    shown = drop_down.Option(state.symmetry.capitalize() if mirrored else "Symmetry")
    if chosen := drop_down.drop_down(gui, "Symmetry", place, shown, options):
        state.symmetry = str(chosen.value)
    if mirrored:
        pygame.draw.rect(gui.surface, theme.colour(Tone.GOLD), place, max(gui.px(1.5), 1), gui.px(5))
    if gui.focus is None:
        key = state.shell.controls.key_name("mirror")
        gui.explain(place, tip("Symmetry", key, "Mirrors what you draw and place, about the middle of the map."))


def _draw_slots(state: EditorState, values: ToolbarValues, room: pygame.Rect) -> Choice | ShowTab | None:
    gui = state.shell.gui
    tab = values.tab
    asked: Choice | ShowTab | None = None
    pages = pages_of(state, tab, values.slots)
    page = tab.page % len(pages)
    places = _slot_places(state, tab, len(values.slots))
    for number, (slot, cell) in enumerate(zip(pages[page], places, strict=False)):
        if _draw_slot(state, values, slot, cell.move(room.topleft), digit_key(number)):
            asked = slot.choice
    unfold = gui.rect(_MORE_WIDTH, _SWATCH, bottomright=room.bottomright)
    about = tip("All", "", "Show as many at once as fit.")
    if (tab.unfolded or pages[1:]) and gui.button("All slots", unfold, "All", selected=tab.unfolded, tip=about):
        asked = ShowTab(tab.name, unfolded=not tab.unfolded)
    more = unfold.move(0, -gui.px(_SWATCH + _GAP))
    if pages[1:] and gui.button("More", more, f"{page + 1}/{len(pages)}", tip=tip("Next page", "Wheel")):
        asked = tab._replace(page=page + 1)
    return asked


def _draw_slot(state: EditorState, values: ToolbarValues, slot: Slot, cell: pygame.Rect, key: str) -> bool:
    gui = state.shell.gui
    about = tip(f"{slot.name}: {slot.note}" if slot.note else slot.name, key, slot.about)
    clicked = gui.button(slot.name, cell, label="", selected=slot.choice in values.chosen, tip=about)
    if slot.choice.tab == "Colours":
        draw_picture(gui, slot.picture, cell.inflate(-gui.px(8), -gui.px(9)).move(0, -gui.px(1)))
        return clicked
    place = gui.rect(38, 38, midtop=(cell.centerx, cell.top + gui.px(3)))
    if slot.choice.tab != "Decorations" or slot.choice.key == CLEAR or state.art.has_model(slot.choice.key):
        draw_picture(gui, slot.picture, place)
    elif picture := values.unused.picture(state.rules, slot.choice.key):
        gui.surface.blit(pygame.transform.smoothscale(picture, place.size), place)
    gui.write(key, Tone.GOLD, 11, bold=True, topleft=(cell.left + gui.px(5), cell.top + gui.px(1)))
    draw_slot_name(gui, slot.note or slot.name, cell.move(0, gui.px(15)))
    return clicked
