"""The pack's panel, beside the map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.editor.dock import dock_place
from game.ui import theme
from game.ui.gui import PADDING, Gui, button_row

_HEADING = 36
_ROW = 33
_GAP = 3
_FINDING = 52
_MOST_FINDINGS = 3


class LevelRow(NamedTuple):
    name: str
    file: str
    is_open: bool
    errors: int


class FindingRow(NamedTuple):
    place: str
    message: str
    is_error: bool


class Button(NamedTuple):
    name: str
    about: str
    primary: bool = False
    enabled: bool = True


class Asked(NamedTuple):
    """A button's name, or for a row a verb and its place in the list."""

    what: str
    place: int = 0


@dataclass
class Shown:
    title: str
    lines: Sequence[Line] = ()
    levels: Sequence[LevelRow] = ()
    editable: bool = False
    buttons: Sequence[Sequence[Button]] = ()  # in rows
    outcome: Sequence[Line] = ()
    findings: Sequence[FindingRow] = ()
    last_buttons: Sequence[Button] = ()


@dataclass
class Scrolled:
    """The first row on show in each list, and where each was last drawn."""

    first: dict[str, int] = field(default_factory=lambda: {"levels": 0, "findings": 0})
    places: dict[str, pygame.Rect] = field(default_factory=dict)
    reveal: int | None = None  # a level to bring into view, once


def draw_pack(gui: Gui, shown: Shown, scrolled: Scrolled) -> Asked | None:
    dock = dock_place(gui)
    width = dock.width / gui.scale - 2 * PADDING
    texts = [
        [gui.words(line.text, line.tone, 13, width=width) for line in each] for each in (shown.lines, shown.outcome)
    ]
    fixed = sum(text.height + gui.px(_GAP) for each in texts for text in each) + gui.px(_HEADING + 2 * PADDING + 8)
    fixed += gui.px(_ROW) * (len(shown.buttons) + bool(shown.last_buttons))
    least_levels = _height(gui, len(shown.levels), 2, _ROW)
    findings = _fitting(gui, len(shown.findings), dock.height - fixed - least_levels, _FINDING, _MOST_FINDINGS)
    fixed += _height(gui, len(shown.findings), findings, _FINDING)
    levels = _fitting(gui, len(shown.levels), dock.height - fixed, _ROW, len(shown.levels))
    dock.height = fixed + _height(gui, len(shown.levels), levels, _ROW)
    rows = _Rows(gui, gui.panel(dock), scrolled)
    rows.draw_heading(shown.title)
    rows.draw_texts(texts[0])
    if scrolled.reveal is not None:
        scrolled.first["levels"] = min(max(scrolled.first["levels"], scrolled.reveal - levels + 1), scrolled.reveal)
        scrolled.reveal = None
    for place, cell in rows.listed("levels", len(shown.levels), levels, _ROW):
        rows.draw_level(shown, place, cell)
    rows.take(4)
    for buttons in shown.buttons:
        rows.draw_buttons(buttons)
    rows.take(4)
    rows.draw_texts(texts[1])
    rows.draw_buttons(shown.last_buttons)
    for place, cell in rows.listed("findings", len(shown.findings), findings, _FINDING):
        rows.draw_finding(shown.findings[place], place, cell)
    return rows.asked


def _height(gui: Gui, count: int, on_show: int, pitch: int) -> int:
    """With the row that turns the page."""
    return min(count, on_show) * gui.px(pitch) + gui.px(_ROW) * (count > on_show)


def _fitting(gui: Gui, count: int, room: int, pitch: int, most: int) -> int:
    on_show = range(min(count, most), 1, -1)
    return next((each for each in on_show if _height(gui, count, each, pitch) <= room), min(count, 1))


class _Rows:
    """Draws from the top down."""

    def __init__(self, gui: Gui, room: pygame.Rect, scrolled: Scrolled) -> None:
        self.asked: Asked | None = None
        self._gui = gui
        self._room = room
        self._y = room.top
        self._scrolled = scrolled

    def take(self, pitch: int) -> pygame.Rect:
        row = pygame.Rect(self._room.left, self._y, self._room.width, self._gui.px(pitch - _GAP))
        self._y += self._gui.px(pitch)
        return row

    def draw_heading(self, title: str) -> None:
        gui, row = self._gui, self.take(_HEADING)
        close = gui.rect(28, 28, midright=row.midright)
        gui.write(title, Tone.GOLD, 17, bold=True, most=row.width - close.width - gui.px(6), midleft=row.midleft)
        if gui.button("Close", close, sign="close"):
            self.asked = Asked("Close")

    def draw_texts(self, texts: Sequence[pygame.Surface]) -> None:
        for text in texts:
            self._gui.surface.blit(text, (self._room.left, self._y))
            self._y += text.height + self._gui.px(_GAP)

    def draw_buttons(self, buttons: Sequence[Button]) -> None:
        cells = button_row(self._gui, self.take(_ROW), len(buttons)) if buttons else []
        for button, cell in zip(buttons, cells, strict=True):
            tip = [Line(button.name), Line(button.about, Tone.QUIET)]
            if self._gui.button(button.name, cell, enabled=button.enabled, primary=button.primary, tip=tip):
                self.asked = Asked(button.name)

    def listed(self, name: str, count: int, on_show: int, pitch: int) -> list[tuple[int, pygame.Rect]]:
        gui, firsts = self._gui, self._scrolled.first
        first = firsts[name] = max(min(firsts[name], count - on_show), 0)
        top = self._y
        cells = [(place, self.take(pitch)) for place in range(first, first + on_show)]
        if count > on_show:
            earlier, middle, later = button_row(gui, self.take(_ROW), 3)
            gui.write(f"{first + 1} to {first + on_show} of {count}", Tone.QUIET, 12, center=middle.center)
            firsts[name] -= on_show * gui.button(f"Earlier {name}", earlier, "Earlier", enabled=first > 0)
            firsts[name] += on_show * gui.button(f"Later {name}", later, "Later", enabled=first + on_show < count)
        self._scrolled.places[name] = pygame.Rect(self._room.left, top, self._room.width, self._y - top)
        return cells

    def draw_level(self, shown: Shown, place: int, cell: pygame.Rect) -> None:
        gui, level, last = self._gui, shown.levels[place], len(shown.levels) - 1
        verbs = (
            ("Take off", "close", last > 0, "Off the list. Its file stays."),
            ("Move down", "down", place < last, "It is played later."),
            ("Move up", "up", place > 0, "It is played sooner."),
        )
        for verb, sign, enabled, about in verbs if shown.editable else ():
            square = pygame.Rect(0, 0, cell.height, cell.height).move_to(topright=cell.topright)
            cell.width -= square.width + gui.px(_GAP)
            tip = [Line(verb), Line(about, Tone.QUIET)]
            if gui.button(f"{verb} {level.file}", square, enabled=enabled, tip=tip, sign=sign):
                self.asked = Asked(verb, place)
        tip = [
            Line(level.name),
            Line(f"{level.file}. {'It is open.' if level.is_open else 'Click to edit it.'}", Tone.QUIET),
        ]
        if gui.button(f"Edit {level.file}", cell, "", selected=level.is_open, tip=tip):
            self.asked = Asked("Edit", place)
        face = cell.inflate(-gui.px(16), 0).move(0, -gui.px(1))
        if level.errors:
            face.width -= gui.write(f"{level.errors} to mend", Tone.WARNING, 12, midright=face.midright).width + 4
        gui.write(f"{place + 1}.  {level.name}", theme.CREAM, bold=True, most=face.width, midleft=face.midleft)

    def draw_finding(self, finding: FindingRow, place: int, cell: pygame.Rect) -> None:
        gui = self._gui
        heading = f"{'Error' if finding.is_error else 'Warning'} in {finding.place}"
        if gui.button(f"Pack finding {place + 1}", cell, "", tip=[Line(heading), Line(finding.message, Tone.QUIET)]):
            self.asked = Asked("Finding", place)
        face = cell.inflate(-gui.px(16), -gui.px(10))
        tone = Tone.WARNING if finding.is_error else Tone.QUIET
        gui.write(heading, tone, 13, bold=True, most=face.width, topleft=face.topleft)
        gui.write(finding.message, size=12, most=face.width, bottomleft=face.move(0, -gui.px(2)).bottomleft)
