"""Words and widgets that follow each other as in a paragraph."""

import pygame

from game.base.lines import Tone
from game.ui.gui import Gui

ROW = 25
_GAP = 4
_LEADING = 3


class Flow:
    """Lengths are in pixels, but for indents."""

    def __init__(self, gui: Gui, room: pygame.Rect) -> None:
        self.gui = gui
        self.room = room
        self.y = room.top
        self._left = self._x = room.left
        self._right = room.right
        self._height = 0  # of the line so far
        self._notes: list[tuple[str, int]] = []

    @property
    def width(self) -> int:
        """Of a whole line."""
        return max(self._right - self._left, 1)

    @property
    def rest(self) -> int:
        """What is left of this line."""
        return max(self._right - self._x, 1)

    def begin(self, indent: float = 0, right: float = 0, above: float = 0) -> None:
        """A paragraph."""
        self.next_line()
        self.y += self.gui.px(above)
        self._left = self._x = self.room.left + self.gui.px(indent)
        self._right = self.room.right - self.gui.px(right)

    def next_line(self) -> None:
        self.y += self._height and self._height + self.gui.px(_LEADING)
        self._x, self._height = self._left, 0
        for text, tone in self._notes:
            words = self.gui.words(text, tone, 13, width=max(self.room.right - self._left, 1) / self.gui.scale)
            self.gui.surface.blit(words, (self._left, self.y))
            self.y += words.height + self.gui.px(_LEADING)
        self._notes = []

    def keep_together(self, width: int) -> None:
        """What follows, so wide, goes on one line."""
        if self._x + width > self._right and self._x > self._left:
            self.next_line()

    def take(self, width: int, height: int = 0) -> pygame.Rect:
        """Room for a widget, on the next line if this one lacks it."""
        width = max(min(width, self.width), 1)
        self.keep_together(width)
        place = pygame.Rect(self._x, self.y, width, height or self.gui.px(ROW))
        self._x = place.right + self.gui.px(_GAP)
        self._height = max(self._height, place.height)
        return place

    def margin(self) -> pygame.Rect:
        """What the paragraph leaves free at the right of this line."""
        left = self._right + self.gui.px(_GAP)
        return pygame.Rect(left, self.y, max(self.room.right - left, 1), self.gui.px(ROW))

    def words(self, text: str, tone: int = Tone.PLAIN, bold: bool = False) -> None:
        for word in text.split():
            picture = self.gui.words(word, tone, bold=bold)
            self.gui.surface.blit(picture, picture.get_rect(midleft=self.take(picture.width).midleft))

    def label(self, text: str, width: float, tone: int = Tone.QUIET) -> pygame.Rect:
        """In a column of that width."""
        place = self.take(self.gui.px(width))
        self.gui.write(text, tone, most=place.width, midleft=place.midleft)
        return place

    def note(self, text: str, tone: int = Tone.QUIET) -> None:
        """Small words under this line."""
        self._notes.append((text, tone))
