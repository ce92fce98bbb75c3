"""A panel beside the map whose rows are laid out from the top down."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame

from game.base.lines import Line, Tone
from game.editor.dock import dock_place
from game.ui import theme
from game.ui.gui import Gui
from game.ui.inputs.scrolling import Scroll, scrolling

_SMALL = 12


class Column:
    def __init__(self, gui: Gui, place: pygame.Rect, closed: bool) -> None:
        self.gui = gui
        self.closed = closed  # its Close button was just clicked
        self.left, self.y, self.width = place.left, place.top, place.width

    def row(self, height: float, gap: float = 5) -> pygame.Rect:
        place = pygame.Rect(self.left, self.y, self.width, self.gui.px(height))
        self.y = place.bottom + self.gui.px(gap)
        return place

    def text(self, line: Line, size: int = 13, bold: bool = False, gap: float = 3) -> pygame.Rect:
        """It wraps."""
        words = self.gui.words(line.text, line.tone, size, bold, self.width / self.gui.scale)
        place = self.row(words.height / self.gui.scale, gap)
        self.gui.surface.blit(words, place)
        return place

    def rule(self) -> None:
        place = self.row(4)
        self.gui.rule(place.left, place.right, place.centery)

    def legend(self, entries: Sequence[tuple[int, str]], title: str = "") -> None:
        """Colours and what they mean, on one line."""
        gui = self.gui
        place = self.row(16)
        x = gui.write(title, Tone.QUIET, _SMALL, midleft=place.midleft).right + gui.px(8) if title else place.left
        for colour, meaning in entries:
            sample = gui.rect(11, 11, midleft=(x, place.centery))
            pygame.draw.rect(gui.surface, theme.colour(colour), sample, border_radius=gui.px(3))
            x = gui.write(meaning, Tone.QUIET, _SMALL, midleft=(sample.right + gui.px(3), place.centery)).right
            x += gui.px(9)


@contextmanager
def docked_column(gui: Gui, title: str, scroll: Scroll) -> Iterator[Column]:
    room = gui.panel(dock_place(gui))
    gui.write(title, theme.CREAM, 17, bold=True, topleft=room.topleft)
    close = gui.rect(26, 24, topright=room.topright)
    closed = gui.button("Close", close, sign="close")
    top = close.bottom + gui.px(6)
    with scrolling(gui, pygame.Rect(room.left, top, room.width, room.bottom - top), scroll) as content:
        column = Column(gui, content, closed)
        yield column
        scroll.height = column.y - content.top - gui.px(5)
