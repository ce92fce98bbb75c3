"""The pack's panel, beside the map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.editor.dock import dock_place
from game.ui import fonts, theme
from game.ui.gui import PADDING, Gui, button_row
from game.ui.inputs.scrolling import Scroll, scrolled_rows

_HEADING = 36
_ROW = 33
_GAP = 3
_FINDING = 66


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
class Scrolls:
    levels: Scroll = field(default_factory=Scroll)
    findings: Scroll = field(default_factory=Scroll)
    reveal: int | None = None  # a level to bring into view, once


def draw_pack(gui: Gui, shown: Shown, scrolls: Scrolls) -> Asked | None:
    dock = dock_place(gui)
    width = dock.width / gui.scale - 2 * PADDING
    about, outcome = (
        [gui.words(line.text, line.tone, 13, width=width) for line in lines] for lines in (shown.lines, shown.outcome)
    )
    row, finding = gui.px(_ROW), gui.px(_FINDING)
    fixed = sum(text.height + gui.px(_GAP) for text in (*about, *outcome)) + gui.px(_HEADING + 2 * PADDING + 6)
    fixed += row * (len(shown.buttons) + bool(shown.last_buttons))
    room = max(dock.height - fixed, row)
    findings = min(len(shown.findings) * finding, max(room - len(shown.levels) * row, room // 2))
    levels = min(len(shown.levels) * row, room - findings)
    dock.height = fixed + levels + findings
    if scrolls.reveal is not None:
        scrolls.levels.show(scrolls.reveal * row, (scrolls.reveal + 1) * row, levels)
        scrolls.reveal = None
    rows = _Rows(gui, gui.panel(dock))
    rows.draw_heading(shown.title)
    rows.draw_texts(about)
    for place, cell in rows.listed(levels, scrolls.levels, len(shown.levels), row):
        rows.draw_level(shown, place, cell)
    rows.take(4)
    for buttons in shown.buttons:
        rows.draw_buttons(buttons)
    rows.take(4)
    rows.draw_texts(outcome)
    rows.draw_buttons(shown.last_buttons)
    for place, cell in rows.listed(findings, scrolls.findings, len(shown.findings), finding):
        rows.draw_finding(shown.findings[place], place, cell)
    return rows.asked


class _Rows:
    """Draws from the top down."""

    def __init__(self, gui: Gui, room: pygame.Rect) -> None:
        self.asked: Asked | None = None
        self._gui = gui
        self._room = room
        self._y = room.top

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

    def listed(self, height: int, scroll: Scroll, count: int, pitch: int) -> Iterator[tuple[int, pygame.Rect]]:
        place = pygame.Rect(self._room.left, self._y, self._room.width, height)
        self._y += height
        for number, cell in scrolled_rows(self._gui, place, scroll, count, pitch):
            yield number, cell.move_to(height=pitch - self._gui.px(_GAP))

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
        below = gui.write(heading, tone, 13, bold=True, most=face.width, topleft=face.topleft).bottom
        words = gui.words(finding.message, size=12, width=face.width / gui.scale)
        gui.surface.blit(words, (face.left, below), (0, 0, face.width, 2 * fonts.font(gui.px(12)).get_linesize()))
