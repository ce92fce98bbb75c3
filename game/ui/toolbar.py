"""The row of buttons along the bottom."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import pygame

from game.base.lines import Line, Tone
from game.ui.gui import MARGIN, SIDE_WIDTH, Gui

_SLOT = (66, 84)
_NARROWEST = 56
_GAP = 3
_NAME_SIZES = (12, 11, 10)
_SIDE_PANELS = 2 * (SIDE_WIDTH + 2 * MARGIN)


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


def digit_key(place: int) -> str:
    """The key for a slot, counted from 0: the first ten have 1 to 0."""
    return str((place + 1) % 10) if place < 10 else ""


def draw_toolbar(gui: Gui, slots: Sequence[Slot[Value]], selected: object) -> tuple[pygame.Rect, Value | None]:
    """Returns its place, and the value of the slot that was clicked.

    The slots narrow, and then wrap into more rows, where one doesn't fit between the side panels.
    """
    height = gui.px(_SLOT[1])
    gap = gui.px(_GAP)
    room = gui.area.width - gui.px(_SIDE_PANELS) - 3 * gap
    rows = -(-len(slots) // max(room // (gui.px(_NARROWEST) + gap), 1))
    columns = -(-len(slots) // max(rows, 1))
    width = max(min(gui.px(_SLOT[0]), room // max(columns, 1) - gap), gui.px(_NARROWEST))
    place = pygame.Rect(0, 0, columns * (width + gap) + 3 * gap, rows * (height + gap) + 3 * gap)
    place.midbottom = gui.inside.midbottom
    gui.panel(place)
    asked = None
    for index, slot in enumerate(slots):
        row, column = divmod(index, columns)
        cell = pygame.Rect(
            place.left + 2 * gap + column * (width + gap), place.top + 2 * gap + row * (height + gap), width, height
        )
        if gui.button(slot.name, cell, label="", selected=slot.value == selected, tip=slot.tip):
            asked = slot.value
        icon = gui.icon(slot.icon, 44)
        icon.set_alpha(70 if slot.dim else 255)
        gui.surface.blit(icon, gui.rect(44, 44, midtop=(cell.centerx, cell.top + gui.px(5))))
        gui.write(slot.key, Tone.QUIET, 11, bold=True, topleft=(cell.left + gui.px(5), cell.top + gui.px(1)))
        _draw_name(gui, slot.name, cell)
        if slot.prices:
            _draw_prices(gui, slot.prices, cell.centerx, cell.bottom - gui.px(11), width + gap)
        else:
            gui.write(slot.note, Tone.QUIET, 12, most=width, center=(cell.centerx, cell.bottom - gui.px(11)))
    return place, asked


def _draw_name(gui: Gui, name: str, cell: pygame.Rect) -> None:
    """Smaller where it doesn't fit, and then on two lines."""
    room = cell.width - 2
    sizes = _NAME_SIZES[cell.width < gui.px(_SLOT[0]) :]
    size = next((size for size in sizes if gui.words(name, size=size, bold=True).width <= room), None)
    lines = [name] if size else name.rsplit(" ", 1)
    for above, line in enumerate(reversed(lines)):
        middle = cell.centerx, cell.bottom - gui.px(27 + 10 * above - 2 * (len(lines) - 1))
        gui.write(line, size=size or _NAME_SIZES[-1], bold=True, most=room, center=middle)


def _draw_prices(gui: Gui, prices: Sequence[tuple[Hashable, Line]], middle: int, y: int, most: int) -> None:
    pieces = []
    for icon, amount in prices:
        pieces += [gui.icon(icon, 13), gui.words(f"{amount.text} ", amount.tone, 12)]
    if (width := sum(piece.width for piece in pieces)) > most:
        pieces = [pygame.transform.smoothscale_by(piece, most / width) for piece in pieces]
    x = middle - sum(piece.width for piece in pieces) // 2 + gui.px(1)
    for piece in pieces:
        gui.surface.blit(piece, piece.get_rect(midleft=(x, y)))
        x += piece.width
