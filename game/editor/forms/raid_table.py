"""The panel with all the raids, by night."""

from itertools import groupby
from typing import Any, NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.editor.forms.entry_forms import show_raid
from game.editor.forms.entry_list import EntryList
from game.editor.forms.first_places import raid_start
from game.editor.forms.node import Node, as_number, lowered
from game.editor.forms.pickers import AreaPicker
from game.editor.forms.sentences import BLANKS
from game.editor.forms.sheet import Sheet
from game.editor.new_entries import new_raid
from game.editor.state import EditorState
from game.terrain import Tile
from game.ui import theme
from game.words.fronts import named_fronts

_FROM_WIDTH = 92
_DELAY_WIDTH = 44


class _Night(NamedTuple):
    night: int  # 0 for the raids whose night can't be read
    numbers: list[int]


class RaidTable(EntryList):
    title = "Raids"
    table = "raids"
    about = "Nobody attacks yet. Add a raid, and click where it comes from."
    row_height = 26
    list_share = 0.7
    keeps_its_share = True

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._rows: list[_Night | int] = []
        self._fronts: dict[int, dict[Tile, str]] = {}  # by night

    def open(self, number: int | None) -> None:
        """Its banner is selected, so that it can be dragged."""
        if number is not None and self._state.things.get((self.table, number)):
            self._state.selected = frozenset([(self.table, number)])
        super().open(number)

    def _front(self, night: int, tile: Tile) -> str:
        """As the player is told it."""
        if night not in self._fronts:
            fronts = named_fronts(self._state.world.setting, night)
            self._fronts[night] = {start: name for start, (name, _) in fronts.items()}
        return self._fronts[night].get(tile, f"{tile[0]},{tile[1]}")

    def _night(self, number: int) -> int:
        night = lowered(self._entries[number]).get("night")
        return night if type(night) is int else int(as_number(night) or 0)

    def _arrange(self) -> None:
        self._rows, self._fronts = [], {}
        for night, group in groupby(sorted(range(len(self._entries)), key=self._night), self._night):
            numbers = list(group)
            self._rows += [_Night(night, numbers), *numbers]

    def _row_count(self) -> int:
        return len(self._rows)

    def _row_of(self, number: int) -> int:
        return self._rows.index(number)

    def _a_night_later(self, number: int) -> dict[str, Any]:
        return lowered(self._entries[number]) | {"night": self._night(number) + 1}

    def _show_commands(self, sheet: Sheet) -> None:
        state, number = self._state, self.number
        if sheet.button("Add raid", tip="For the next night without one, or else the last"):
            self._add(sheet, "Add raid", [new_raid(state.level, raid_start(state))], then=self._pick_start)
        if sheet.button("Copy to next night", enabled=number is not None) and number is not None:
            self._add(sheet, "Copy to next night", [self._a_night_later(number)])
        self._show_delete(sheet)

    def _pick_start(self) -> None:
        self._state.borrowed_tool = AreaPicker(self._state, "Raid: from", dragged=False)

    def _show_row(self, sheet: Sheet, row: int, place: pygame.Rect) -> None:
        gui, shown = sheet.gui, self._rows[row]
        if isinstance(shown, _Night):
            self._show_night(sheet, shown, place)
            return
        raid = self._node(shown)
        who = BLANKS["raiders"].words(sheet.vocabulary, raid)
        delay = place.right - gui.px(_DELAY_WIDTH)
        start = delay - gui.px(_FROM_WIDTH)
        left, y = place.left + gui.px(7), place.centery
        self._row_button(gui, shown, place, [Line(who)] if gui.words(who, size=13).width > start - left else [])
        gui.write(who[:80], size=13, most=max(start - left - gui.px(4), 1), midleft=(left, y))
        tile = raid.tile("from")
        words = self._front(self._night(shown), tile) if tile else "Nowhere"
        gui.write(words, Tone.QUIET if tile else Tone.BAD, 12, most=max(delay - start, 1), midleft=(start, y))
        if raid.number("delay"):
            gui.write(f"+{raid.number('delay'):g} s", Tone.QUIET, 12, midright=(place.right - gui.px(5), y))

    def _show_night(self, sheet: Sheet, night: _Night, place: pygame.Rect) -> None:
        gui = sheet.gui
        units = (lowered(lowered(self._entries[number]).get("units")) for number in night.numbers)
        counts = (count for each in units for count in each.values())
        total = sum(count if type(count) is int else as_number(count) or 0 for count in counts)
        title = f"Night {night.night}" if night.night else "No night"
        words = gui.write(title, theme.BRASS, bold=True, midleft=(place.left + gui.px(2), place.centery))
        gui.write(f"{total:,.0f} in all", Tone.QUIET, 13, midleft=(words.right + gui.px(10), place.centery))
        name, button = f"Copy night {night.night}", gui.rect(25, 22, midright=place.midright)
        tip = [Line(f"Copy all its raids to night {night.night + 1}")]
        if gui.button(name, button, sign="copy", tip=tip, skins=theme.FLAT_BUTTON):
            self._add(sheet, "Copy to next night", list(map(self._a_night_later, night.numbers)))

    def _show_form(self, sheet: Sheet, node: Node) -> None:
        show_raid(sheet, node)
