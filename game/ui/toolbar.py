"""The row of buttons along the bottom."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, Generic, TypeVar

import pygame

from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.gui import MARGIN, SIDE_WIDTH, Gui
from game.ui.surfaces import glow

SLOT_WIDTH = 66

_HEIGHT = 77
_ICON = 40
_NARROWEST = 56
_GAP = 3
_PARTING = 10  # between groups
_CAPTION = 6  # the part of its tab that lies on the panel
_NAME_SIZES = (12, 11, 10)
_SIDE_PANELS = 2 * (SIDE_WIDTH + 2 * MARGIN)
_TAB_SKIN = replace(theme.PANEL_SKIN, radius=6, edge_width=1, shadow=0)
_NEW_SKIN = theme.Skin(0xA8E2FF, 0x5FB0E8, 0xD8F2FF, 7)

Value = TypeVar("Value")


@dataclass(frozen=True)
class Slot(Generic[Value]):
    name: str
    icon: Hashable
    key: str
    value: Value  # what choosing it asks for
    tip: Sequence[Line]
    prices: Sequence[tuple[Hashable, Line]] = ()  # each an icon and an amount
    note: str = ""  # shown where there is no price
    dim: bool = False
    charge: float | None = None  # 0 to 1, while it is getting ready
    group: str = ""  # the caption over it and its neighbours
    new: bool = False


def digit_key(place: int) -> str:
    """The key for a slot, counted from 0: the first ten have 1 to 0."""
    return str((place + 1) % 10) if place < 10 else ""


def slots_in_a_row(gui: Gui, groups: int) -> int:
    return max(_room(gui, groups) // (gui.px(_NARROWEST) + gui.px(_GAP)), 1)


def _room(gui: Gui, groups: int) -> int:
    """A toolbar with groups may also take the bottom left corner."""
    taken = _SIDE_PANELS - SIDE_WIDTH - MARGIN + groups * _PARTING if groups else _SIDE_PANELS
    return gui.area.width - gui.px(taken) - 3 * gui.px(_GAP)


def draw_toolbar(
    gui: Gui, slots: Sequence[Slot[Value]], selected: object, widest: int = SLOT_WIDTH
) -> tuple[pygame.Rect, Value | None]:
    """Returns its place, and the value of the slot that was clicked.

    The slots narrow, and then wrap into more rows, where one doesn't fit beside the side panels.
    """
    groups = len({slot.group for slot in slots} - {""})
    caption = gui.px(_CAPTION) if groups else 0
    height = gui.px(_HEIGHT)
    gap = gui.px(_GAP)
    count = -(-len(slots) // slots_in_a_row(gui, groups))
    columns = -(-len(slots) // count)
    width = max(min(gui.px(widest), _room(gui, groups) // columns - gap), gui.px(_NARROWEST))
    rows = [slots[start : start + columns] for start in range(0, len(slots), columns)]
    runs = [[list(run) for _, run in groupby(row, attrgetter("group"))] for row in rows]
    partings = (max(map(len, runs)) - 1) * gui.px(_PARTING)
    pitch = caption + height + gap
    place = pygame.Rect(0, 0, columns * (width + gap) + partings + 3 * gap, len(rows) * pitch + 3 * gap)
    place.midbottom = gui.inside.midbottom
    if groups and place.right > (right := gui.area.right - gui.px(_SIDE_PANELS / 2)):
        place.right = max(right, place.width)
    gui.panel(place)
    asked = None
    for number, row in enumerate(runs):
        cell = pygame.Rect(place.left + 2 * gap, place.top + 2 * gap + number * pitch + caption, width, height)
        for run in row:
            span = cell.union(cell.move((len(run) - 1) * (width + gap), 0))
            _draw_caption(gui, run[0].group, span)
            for slot in run:
                if _draw_slot(gui, slot, cell, slot.value == selected):
                    asked = slot.value
                cell = cell.move(width + gap, 0)
            cell = cell.move(gui.px(_PARTING), 0)
    return place, asked


def _draw_caption(gui: Gui, text: str, slots: pygame.Rect) -> None:
    if text:
        width = min(gui.words(text, size=11, bold=True).width + gui.px(18), slots.width)
        tab = pygame.Rect(0, 0, width, gui.px(18)).move_to(midbottom=(slots.centerx, slots.top - gui.px(1)))
        gui.panel(tab, skin=_TAB_SKIN)
        gui.write(text, theme.BRASS, 11, bold=True, most=width - gui.px(4), center=tab.center)


def _draw_slot(gui: Gui, slot: Slot[Value], cell: pygame.Rect, selected: bool) -> bool:
    clicked = gui.button(slot.name, cell, label="", selected=selected, tip=slot.tip)
    gui.paint_kept(cell, (slot, selected), partial(_paint_slot, gui, slot, cell))
    return clicked


def _paint_slot(gui: Gui, slot: Slot[Value], cell: pygame.Rect) -> None:
    if slot.charge is not None:
        inner = cell.inflate(-gui.px(4), -gui.px(4))
        gui.surface.fill(
            (110, 110, 120),
            (*inner.topleft, inner.width, round(inner.height * (1 - slot.charge))),
            pygame.BLEND_RGB_MULT,
        )
    if not slot.dim:
        light = glow(gui.px(_ICON + 12))
        gui.surface.blit(light, light.get_rect(midtop=(cell.centerx, cell.top - gui.px(2))))
    icon = gui.icon(slot.icon, _ICON)
    icon.set_alpha(70 if slot.dim else 255)
    gui.surface.blit(icon, gui.rect(_ICON, _ICON, midtop=(cell.centerx, cell.top + gui.px(3))))
    icon.set_alpha(255)
    gui.write(slot.key, Tone.GOLD, 11, bold=True, topleft=(cell.left + gui.px(5), cell.top + gui.px(1)))
    if slot.new:
        tag = gui.rect(32, 15, topright=(cell.right - gui.px(1), cell.top + gui.px(1)))
        gui.plate(tag, _NEW_SKIN)
        gui.write("New", theme.INK, 11, bold=True, center=tag.center)
    draw_slot_name(gui, slot.name, cell)
    if slot.prices:
        draw_prices(gui, slot.prices, cell.width - gui.px(2), center=(cell.centerx, cell.bottom - gui.px(13)))
    else:
        gui.write(slot.note, Tone.QUIET, 12, most=cell.width, center=(cell.centerx, cell.bottom - gui.px(13)))


def draw_slot_name(gui: Gui, name: str, cell: pygame.Rect) -> None:
    """Smaller where it doesn't fit, and then on two lines."""
    room = cell.width - 2
    sizes = _NAME_SIZES[cell.width < gui.px(SLOT_WIDTH) :]
    size = next((size for size in sizes if gui.words(name, size=size, bold=True).width <= room), None)
    lines = [name] if size else name.rsplit(" ", 1)
    for above, line in enumerate(reversed(lines)):
        middle = cell.centerx, cell.bottom - gui.px(28 + 10 * above - 2 * (len(lines) - 1))
        gui.write(line, theme.CREAM, size=size or _NAME_SIZES[-1], bold=True, most=room, center=middle)


def draw_prices(gui: Gui, prices: Sequence[tuple[Hashable, Line]], most: int, **anchor: Any) -> pygame.Rect:
    """Smaller where they would be wider than `most` pixels, and never cut."""
    pieces = []
    for number, (icon, amount) in enumerate(prices, 1):
        space = " " if number < len(prices) else ""
        pieces += [gui.icon(icon, 14), gui.words(amount.text + space, amount.tone, 12)]
    if (width := sum(piece.width for piece in pieces)) > most > 0:
        pieces = [pygame.transform.smoothscale_by(piece, most / width) for piece in pieces]
    place = pygame.Rect(0, 0, sum(piece.width for piece in pieces), gui.px(14)).move_to(**anchor)
    x = place.left
    for piece in pieces:
        gui.surface.blit(piece, piece.get_rect(midleft=(x, place.centery)))
        x += piece.width
    return place
