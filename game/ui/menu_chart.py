"""Small bar charts side by side, which share their columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.gui import Gui, button_row
from game.ui.menu_parts import Block, Ink

_HEIGHT = 108
_TITLE = 18
_LABEL = 14
_BETWEEN = 12
_WIDEST_BAR = 24
_NARROWEST_BAR = 2
_AXIS = 0x6B6275


@dataclass(frozen=True)
class Series:
    title: str
    values: Sequence[int]
    colour: int
    top: int = 0  # the value of a full bar, if not the greatest


@dataclass(frozen=True)
class Chart:
    """Where there are too many columns to draw, the last are shown."""

    column: str  # what one is, such as "Night"
    numbers: Sequence[int]  # of the columns
    series: Sequence[Series]
    details: Sequence[Sequence[Line]]  # of each column, for its tip

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        return Block(gui.px(_HEIGHT), partial(self._draw, gui))

    def _draw(self, gui: Gui, place: pygame.Rect) -> None:
        cells = button_row(gui, place, len(self.series))
        room = cells[0].width + gui.px(2)
        size = 12 if all(gui.words(each.title, theme.CREAM, 12, True).width <= room for each in self.series) else 11
        for series, cell in zip(self.series, cells, strict=True):
            gui.write(series.title, theme.CREAM, size, bold=True, most=room, midtop=cell.midtop)
            self._draw_series(gui, series, cell.inflate(-gui.px(_BETWEEN - 4), 0))

    def _draw_series(self, gui: Gui, series: Series, cell: pygame.Rect) -> None:
        if cell.width < gui.px(_WIDEST_BAR):
            return
        shown = range(len(self.numbers))[-(cell.width // max(gui.px(_NARROWEST_BAR), 1)) :]
        pitch = min(cell.width / len(shown), gui.px(_WIDEST_BAR))
        left = cell.centerx - pitch * len(shown) / 2
        floor = cell.bottom - gui.px(_LABEL + 8)
        tallest = floor - cell.top - gui.px(_TITLE + _LABEL)
        peak = max(reversed(shown), key=series.values.__getitem__)
        top = max(series.top, series.values[peak], 1)
        gui.surface.fill(theme.colour(_AXIS), (cell.left, floor, cell.width, max(gui.px(1), 1)))
        labels, numbers = [], []
        for place, column in enumerate(shown):
            value = series.values[column]
            start, end = round(left + place * pitch), round(left + (place + 1) * pitch)
            height = max(round(tallest * value / top), value > 0)
            bar = pygame.Rect(start, floor - height, max(end - start - round(pitch / 6), 1), height)
            whole = pygame.Rect(start, cell.top, end - start, cell.height)
            colour = theme.colour(theme.CREAM if gui.is_hovered(whole) else series.colour)
            if height:
                gui.surface.fill(colour, bar)
            gui.explain(whole, [Line(f"{self.column} {self.numbers[column]}"), *self.details[column]])
            rank = column != peak, column != shown[-1], column
            labels.append((rank, _short(value), bar.midtop))
            numbers.append(((column not in (shown[0], shown[-1]),), str(self.numbers[column]), (bar.centerx, floor)))
        _write_apart(gui, [(text, at) for _, text, at in sorted(labels)], Tone.PLAIN, 0, pitch)
        _write_apart(gui, [(text, at) for _, text, at in sorted(numbers)], theme.DISABLED, _LABEL + 1, pitch)


def _write_apart(gui: Gui, texts: list[tuple[str, tuple[int, int]]], tone: int, drop: int, pitch: float) -> None:
    """Over their places: all of them if each fits its column, and otherwise the first two, if those keep apart."""
    fit = pitch >= gui.px(8) and all(gui.words(text, tone, 10).width < pitch - 1 for text, _ in texts)
    taken = pygame.Rect()
    for text, (x, y) in texts if fit else texts[:2]:
        words = gui.words(text, tone, 10)
        place = words.get_rect(midbottom=(x, y + gui.px(drop)))
        if fit or not place.inflate(gui.px(4), 0).colliderect(taken):
            taken = gui.surface.blit(words, place)


def _short(value: int) -> str:
    return f"{value // 1000}k" if value >= 10_000 else str(value)
