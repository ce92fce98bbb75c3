"""A panel with one of the level's lists, and under it the form of the entry that is open."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from game.base.lines import Line
from game.editor.change import Change
from game.editor.forms.following import followed
from game.editor.forms.node import Node, Values
from game.editor.forms.panel import Panel
from game.editor.forms.sheet import Sheet
from game.editor.state import EditorState
from game.ui import theme
from game.ui.gui import Gui
from game.ui.inputs.scrolling import Scroll, scrolled_rows


class EntryList(Panel):
    table = ""
    about = ""  # shown while it is empty
    row_height = 42
    list_share = 0.3  # of the room, which the list may take while an entry is open

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.number: int | None = None
        self._entries: list[dict[str, Any]] = []
        self._revision: object = None
        self._list_scroll = Scroll()
        self._reveal = False
        self._opened = 0

    @property
    def _noun(self) -> str:
        return self.table.removesuffix("s")

    @property
    def subject(self) -> object:
        return self._opened, self.number is None

    def open(self, number: int | None) -> None:
        self.follow(own_edit=True)
        self.number = number if number is not None and 0 <= number < len(self._entries) else None
        self._opened += 1
        self._scroll.offset = 0
        self._reveal = self.wants_view = True

    def follow(self, own_edit: bool) -> None:
        if self._revision is self._state.revision:
            return
        old, self._entries = self._entries, list(self._state.entries(self.table))
        self._revision = self._state.revision
        if self.number is not None and not own_edit:
            self.number = next(iter(followed(old, self._entries, [self.number])), None)
        self._reveal = own_edit
        self._arrange()

    def _node(self, number: int) -> Node:
        return Node.of((self.table, number), self._entries[number], self._noun.capitalize())

    def draw(self, sheet: Sheet) -> None:
        gui, whole = sheet.gui, sheet.flow.room
        self._show_commands(sheet)
        if not self._entries:
            sheet.flow.note(self.about)
        top = whole.top + sheet.height + gui.px(3)
        room = pygame.Rect(whole.left, top, whole.width, max(whole.bottom - top, 0))
        height, count = gui.px(self.row_height), self._row_count()
        rows = room.copy()
        if self.number is not None:
            rows.height = min(count, int(room.height * self.list_share / height)) * height
            if self._reveal:
                row = self._row_of(self.number)
                self._list_scroll.show(row * height, (row + 1) * height, rows.height)
        self._reveal = False
        opened = self.number
        for row, place in scrolled_rows(gui, rows, self._list_scroll, count, height):
            self._show_row(sheet, row, place.inflate(0, -gui.px(2)))
        if opened is not None and opened == self.number:
            gui.rule(room.left, room.right, rows.bottom + gui.px(6))
            top = rows.bottom + gui.px(12)
            form = pygame.Rect(room.left, top, room.width, max(room.bottom - top, 0))
            self._scrolled(sheet, form, partial(self._show_form, node=self._node(opened)))

    def _row_button(self, gui: Gui, number: int, place: pygame.Rect, tip: list[Line]) -> None:
        name = f"{self._noun.capitalize()} {number + 1}"
        if gui.button(name, place, "", selected=number == self.number, tip=tip, skins=theme.FLAT_BUTTON):
            self.open(number)

    def _add(
        self,
        sheet: Sheet,
        name: str,
        entries: list[dict[str, Any]],
        elsewhere: Values | None = None,
        then: Callable[[], None] | None = None,
    ) -> None:
        first = len(self._entries)

        def open_it() -> None:
            self.open(first)
            if then:
                then()

        sheet.ask(name, Change(values=elsewhere or {}, added={self.table: entries}), open_it)

    def _show_delete(self, sheet: Sheet) -> None:
        """It is never refused, since what spoke of the entry can be mended afterwards."""
        number = self.number
        clicked = sheet.button(f"Delete {self._noun}", "Delete", enabled=number is not None)
        if clicked and number is not None:
            sheet.ask(f"Delete {self._noun}", Change(removed=[(self.table, number)]), self._after_deleting, forced=True)

    def _after_deleting(self) -> None:
        self._state.selected = frozenset(path for path in self._state.selected if path[0] != self.table)
        self.open(None)

    def _arrange(self) -> None:
        """The entries have changed."""

    def _row_count(self) -> int:
        return len(self._entries)

    def _row_of(self, number: int) -> int:
        return number

    def _show_commands(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def _show_row(self, sheet: Sheet, row: int, place: pygame.Rect) -> None:
        raise NotImplementedError

    def _show_form(self, sheet: Sheet, node: Node) -> None:
        raise NotImplementedError
