"""What a menu offers, and how each sort is drawn: a button, a row with a note, a setting or a card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar, overload

import pygame

from game.base.lines import Line, Tone
from game.ui import fonts, theme
from game.ui.badges import draw_stars
from game.ui.gui import Gui
from game.ui.pictures import LazyPicture
from game.ui.surfaces import fitted

Action = Callable[[], object]
Item = TypeVar("Item")

_CARD_RIM = 6
_CARD_NAME = 28
_NOTE_LINE = 17
_LONGEST_NOTE = 400
_TAG = theme.Skin(0x2B2733, 0x211E28, 0x5E5040, 9)
_GOLD_TAG = theme.Skin(0xFFD873, 0xE9A232, 0xFFE39A, 9)
_LIT = theme.Skin(0xFFD873, 0xE9A232, 0xFFE39A, 3)
_UNLIT = theme.Skin(0x17141C, 0x211E28, 0x17141C, 3)


@dataclass(frozen=True)
class Setting:
    """One of `count` values in a row."""

    index: int
    count: int
    step: Callable[[int], object]  # by 1 or -1
    is_switch: bool = False  # off, then on


@dataclass(frozen=True)
class Card:
    picture: LazyPicture
    title: str
    tag: str = ""  # on the picture
    won: bool = False
    stars: Sequence[bool] = ()  # whether each is held; they stand in for "Won"


@dataclass(frozen=True)
class Choice:
    name: str
    action: Action
    note: str = ""  # shown at the button's right, or under a card's title
    primary: bool = False
    irreversible: bool = False
    group: str = ""  # the heading that it stands under
    card: Card | None = None
    setting: Setting | None = None
    cells: Sequence[tuple[str, float]] = ()  # it is a table's row: each text with its share of the width


class LazyList(Sequence[Item]):
    """Each is made when it is first asked for."""

    def __init__(self, count: int, make: Callable[[int], Item]) -> None:
        self._places = range(count)
        self._make = cache(make)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return list(map(self._make, self._places[index]))
        return self._make(self._places[index])


def card_text_height(note_lines: int) -> int:
    """All of a card but its picture."""
    return 2 * _CARD_RIM + _CARD_NAME + _NOTE_LINE * note_lines + 4


def draw_choice(gui: Gui, choice: Choice, cell: pygame.Rect, note_lines: int = 1) -> Choice | None:
    """Returns what was clicked: the choice, or a step of its setting."""
    if choice.setting:
        return _draw_setting(gui, choice, choice.setting, cell)
    plain = not (choice.note or choice.card or choice.cells)
    primary = choice.primary and not choice.card
    clicked = gui.button(choice.name, cell, None if plain else "", primary=primary, irreversible=choice.irreversible)
    if choice.card:
        _draw_card(gui, choice.card, choice.note, cell, note_lines)
    elif choice.cells:
        _write_cells(gui, choice.cells, _face(gui, cell))
    elif choice.note:
        _write_row(gui, choice, _face(gui, cell), theme.INK if primary else Tone.QUIET)
    return choice if clicked else None


def _face(gui: Gui, cell: pygame.Rect) -> pygame.Rect:
    return cell.inflate(-gui.px(22), 0).move(0, -gui.px(1))


def _write_row(gui: Gui, choice: Choice, room: pygame.Rect, tone: int) -> None:
    note = gui.write(choice.note, tone, 13, most=room.width * 3 // 5, midright=room.midright)
    most = note.left - room.left - gui.px(8)
    gui.write(choice.name, theme.INK if choice.primary else theme.CREAM, bold=True, most=most, midleft=room.midleft)


def _write_cells(gui: Gui, cells: Sequence[tuple[str, float]], room: pygame.Rect) -> None:
    left = room.left
    for number, (text, share) in enumerate(cells):
        width = round(room.width * share)
        tone, size = (Tone.PLAIN, 13) if number else (Tone.GOLD, 15)
        gui.write(text, tone, size, not number, max(width - gui.px(6), 1), midleft=(left, room.centery))
        left += width


def _draw_setting(gui: Gui, choice: Choice, setting: Setting, cell: pygame.Rect) -> Choice | None:
    arrow = cell.height + gui.px(3)
    is_switch = setting.is_switch
    row = cell if is_switch else pygame.Rect(cell.topleft, (cell.width - 2 * arrow, cell.height))
    clicked = choice if gui.button(choice.name, row, "") else None
    room = _face(gui, row)
    gauge = _draw_switch(gui, bool(setting.index), room) if is_switch else _draw_gauge(gui, setting, room)
    room.width -= gauge.width + gui.px(10)
    _write_row(gui, choice, room, Tone.GOLD)
    for number, (word, sign, step) in enumerate(
        () if is_switch else (("Less", "\N{MINUS SIGN}", -1), ("More", "+", 1))
    ):
        place = pygame.Rect(0, cell.top, cell.height, cell.height).move_to(right=row.right + (number + 1) * arrow)
        name = f"{choice.name}: {word}"
        if gui.button(name, place, sign, enabled=0 <= setting.index + step < setting.count):
            clicked = Choice(name, partial(setting.step, step))
    return clicked


def _draw_switch(gui: Gui, on: bool, room: pygame.Rect) -> pygame.Rect:
    track = gui.rect(42, 20, midright=room.midright)
    gui.plate(track, _GOLD_TAG if on else _TAG)
    knob = track.right - gui.px(10) if on else track.left + gui.px(10), track.centery
    pygame.draw.aacircle(gui.surface, theme.colour(theme.INK if on else theme.DISABLED), knob, gui.px(6))
    return track


def _draw_gauge(gui: Gui, setting: Setting, room: pygame.Rect) -> pygame.Rect:
    whole = gui.rect(84, 14, midright=room.midright)
    pitch = whole.width // setting.count
    for number in range(setting.count):
        pip = pygame.Rect(whole.left + number * pitch, whole.top, pitch - gui.px(2), whole.height)
        gui.plate(pip, _LIT if number <= setting.index else _UNLIT)
    return whole


def _draw_card(gui: Gui, card: Card, note: str, cell: pygame.Rect, note_lines: int) -> None:
    frame = cell.inflate(-2 * gui.px(_CARD_RIM), 0).move(0, gui.px(_CARD_RIM))
    frame.height -= gui.px(card_text_height(note_lines))
    gui.plate(frame.inflate(2, 2), theme.WELL_SKIN)
    if picture := card.picture.fitted(frame.size):
        gui.surface.blit(picture, frame)
    else:
        gui.write(card.picture.stand_in, theme.DISABLED, center=frame.center)
    corner = frame.inflate(-gui.px(10), -gui.px(10))
    if card.stars:
        place = gui.rect(10 + 19 * len(card.stars), 24, topright=corner.topright)
        gui.plate(place, _TAG)
        draw_stars(gui, card.stars, 19, place.center)
    elif card.won:
        _draw_tag(gui, "Won", _GOLD_TAG, theme.INK, corner.width, topright=corner.topright)
    if card.tag:
        _draw_tag(gui, card.tag, _TAG, theme.CREAM, corner.width, bottomleft=corner.bottomleft)
    left, width = frame.left + gui.px(4), frame.width - gui.px(8)
    tone = Tone.GOLD if card.won else theme.CREAM
    gui.write(card.title, tone, 16, bold=True, most=width, topleft=(left, frame.bottom + gui.px(4)))
    below = left, frame.bottom + gui.px(_CARD_NAME)
    height = note_lines * fonts.font(gui.px(12)).get_linesize()
    shown = fitted(note[:_LONGEST_NOTE], Tone.QUIET, gui.px(12), width, height + gui.px(4))
    gui.surface.blit(gui.words(shown, Tone.QUIET, 12, width=width / gui.scale), below, (0, 0, width, height))
    gui.explain(cell, [Line(card.title), Line(note, Tone.QUIET)] if shown != note else ())


def _draw_tag(gui: Gui, text: str, skin: theme.Skin, tone: int, most: int, **anchor: tuple[int, int]) -> None:
    place = gui.rect(18, 21)
    place.width = min(place.width + gui.words(text, tone, 12, bold=True).width, most)
    place = place.move_to(**anchor)
    gui.plate(place, skin)
    gui.write(text, tone, 12, bold=True, most=place.width - gui.px(12), center=place.center)
