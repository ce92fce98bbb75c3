"""A panel with one of the level's lists, and under it the form of the entry that is open."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from game.base.lines import Line, Tone
from game.editor.change import Change
from game.editor.forms.following import followed
from game.editor.forms.node import Node, Values
from game.editor.forms.panel import Panel
from game.editor.forms.sheet import Sheet
from game.editor.state import EditorState
from game.editor.toml_data import find
from game.ui import theme
from game.ui.gui import Gui
from game.ui.inputs.scrolling import Scroll, scrolled_rows


class EntryList(Panel, ABC):
    table = ""
    about = ""  # shown while it is empty
    row_height = 42
    list_share = 0.3  # of the room, which the list may take while an entry is open
    keeps_its_share = False  # even while it is short, since its form changes its length

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.number: int | None = None
        self._entries: list[dict[str, Any]] = []
        self._revision: object = None
        self._list_scroll = Scroll()
        self._reveal = False
        self._opened = 0
        self._selected = state.selected

    @property
    def _noun(self) -> str:
        return self.table.removesuffix("s")

    @property
    def subject(self) -> object:
        return self._opened, self.number is None

    def open(self, number: int | None) -> None:
        self._take_entries(own_edit=True)
        self._selected = self._state.selected
        self.number = number if number is not None and 0 <= number < len(self._entries) else None
        self._opened += 1
        self._scroll.offset = 0
        self._reveal = self.wants_view = True

    def follow(self, own_edit: bool) -> None:
        """An entry that is selected on the map is opened."""
        self._take_entries(own_edit)
        before, self._selected = self._selected, self._state.selected
        if before is not self._selected and len(self._selected) == 1:
            [(table, number, *_)] = self._selected
            if table == self.table and number != self.number:
                self.open(int(number))
                self.wants_view = False

    def _take_entries(self, own_edit: bool) -> None:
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
            self._show_empty(sheet)
        top = whole.top + sheet.height + gui.px(3)
        room = pygame.Rect(whole.left, top, whole.width, max(whole.bottom - top, 0))
        height, count = gui.px(self.row_height), self._row_count()
        rows = room.copy()
        if self.number is not None:
            most = int(room.height * self.list_share / max(height, 1))
            rows.height = (most if self.keeps_its_share else min(count, most)) * height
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

    def _show_empty(self, sheet: Sheet) -> None:
        held = find(self._state.data, (self.table,))[1]
        if held is None or held == []:
            sheet.flow.note(self.about)
            return
        sheet.flow.note(f"The file's {self.table} are not a list of tables. Mending keeps those that are.", Tone.BAD)
        sheet.paragraph()
        if isinstance(held, list):
            mended: Values = {(self.table, n): None for n, item in enumerate(held) if not isinstance(item, dict)}
        else:
            mended = {(self.table,): [held] if isinstance(held, dict) else None}
        if sheet.button("Mend the list"):
            sheet.ask("Mend the list", Change(values=mended), forced=True)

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
            sheet.ask(
                f"Delete {self._noun}",
                Change(removed=[(self.table, number)]),
                self._open_after_renumbering,
                forced=True,
            )

    def _open_after_renumbering(self, number: int | None = None) -> None:
        self._state.selected = frozenset(path for path in self._state.selected if path[0] != self.table)
        self.open(number)

    def _arrange(self) -> None:
        """The entries have changed."""

    def _row_count(self) -> int:
        return len(self._entries)

    def _row_of(self, number: int) -> int:
        return number

    @abstractmethod
    def _show_commands(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def _show_row(self, sheet: Sheet, row: int, place: pygame.Rect) -> None: ...

    @abstractmethod
    def _show_form(self, sheet: Sheet, node: Node) -> None: ...
