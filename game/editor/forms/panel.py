"""What each of the panels beside the map is."""

from collections.abc import Callable

import pygame

from game.editor.forms.sheet import Sheet
from game.editor.state import EditorState
from game.ui.inputs.scrolling import Scroll, scrolling


class Panel:
    title = ""

    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._scroll = Scroll()
        self.wants_view = False  # its places are to be brought into view, once they are known

    @property
    def subject(self) -> object:
        """What its fields are about. A refusal or a pick is dropped when that changes."""
        return None

    def follow(self, own_edit: bool) -> None:
        """Called before it is drawn, and right after an edit of its own."""

    def draw(self, sheet: Sheet) -> None:
        """In the sheet's room."""

    def _scrolled(self, sheet: Sheet, room: pygame.Rect, show: Callable[[Sheet], None]) -> None:
        with scrolling(sheet.gui, room, self._scroll, with_gutter=True) as content:
            inner = sheet.within(content)
            show(inner)
            self._scroll.height = inner.height
