"""A row of large buttons, each with a picture and a few lines, to choose from."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import pygame

from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.badges import padlock
from game.ui.gui import MARGIN, PADDING, SIDE_WIDTH, Gui, button_row
from game.ui.surfaces import glow

_WIDTH = 250
_NARROWEST = 90
_HEADING = 33
_ICON = 44


@dataclass(frozen=True)
class Card:
    name: str
    icon: Hashable
    lines: Sequence[Line]
    selected: bool = False
    key: str = ""
    locked: bool = False


def draw_cards(
    gui: Gui, title: str, cards: Sequence[Card], way_out: str, bottom: int, wait_for_mouse: bool = False
) -> tuple[int | None, bool]:
    """Returns the card that the mouse is on, and whether that was clicked. A click on none is one on `way_out`."""
    between_panels = gui.area.width / gui.scale - 2 * (SIDE_WIDTH + 2 * MARGIN + PADDING)
    width = max(min(_WIDTH, between_panels // len(cards)), _NARROWEST)
    texts = [[gui.words(line.text, line.tone, 12, width=width - 22) for line in card.lines] for card in cards]
    height = gui.px(_ICON + 16) + max(sum(text.height + gui.px(3) for text in stack) for stack in texts)
    place = gui.rect(width * len(cards) + 2 * PADDING, _HEADING + 2 * PADDING - 2)
    place.height += height
    place.midbottom = gui.area.centerx, bottom - gui.px(6)
    place.top = max(place.top, 0)
    room = gui.panel(place)
    leave = gui.rect(140, 28, topright=room.topright)
    gui.write(title, Tone.GOLD, 17, bold=True, most=room.width - leave.width, midleft=(room.left, leave.centery))
    clicked = gui.button(way_out, leave)
    hovered = None
    cells = button_row(gui, pygame.Rect(room.left, room.top + gui.px(_HEADING), room.width, height), len(cards))
    for number, (card, cell, stack) in enumerate(zip(cards, cells, texts, strict=True)):
        chosen = gui.button(card.name, cell, "", card.selected, not card.locked, irreversible=wait_for_mouse)
        if chosen or gui.is_hovered(cell):
            hovered = number
        clicked |= chosen
        _draw_face(gui, card, cell, stack)
    return hovered, clicked


def _draw_face(gui: Gui, card: Card, cell: pygame.Rect, texts: Sequence[pygame.Surface]) -> None:
    left = cell.left + gui.px(9)
    picture = gui.rect(_ICON, _ICON, topleft=(left - gui.px(3), cell.top + gui.px(5)))
    light = glow(gui.px(_ICON + 10))
    gui.surface.blit(light, light.get_rect(center=picture.center))
    icon = gui.icon(card.icon, _ICON)
    gui.surface.blit(pygame.transform.grayscale(icon) if card.locked else icon, picture)
    if card.locked:
        gui.surface.blit(padlock(gui.px(22)), gui.rect(22, 22, bottomright=picture.bottomright))
    gui.write(card.key, Tone.GOLD, 12, bold=True, topright=(cell.right - gui.px(7), cell.top + gui.px(2)))
    room = max(cell.right - picture.right - gui.px(8), 1)
    size = 16 if gui.words(card.name, size=16, bold=True).width <= room else 12
    gui.write(card.name, theme.CREAM, size, bold=True, most=room, midleft=(picture.right + gui.px(4), picture.centery))
    y = picture.bottom + gui.px(3)
    for text in texts:
        gui.surface.blit(text, (left, y))
        y += text.height + gui.px(3)
