"""The panels of the goals, the hints and the triggers."""

from abc import abstractmethod
from functools import partial
from typing import Any

import pygame

from game.base.lines import Line, Tone
from game.editor.forms.entry_forms import show_goal, show_hint, show_trigger
from game.editor.forms.entry_list import EntryList
from game.editor.forms.node import Node
from game.editor.forms.sentence_form import kind_options, swap
from game.editor.forms.sentences import ACTIONS, BLANKS, CONDITIONS
from game.editor.forms.sheet import Sheet
from game.editor.forms.summaries import goal_summary, hint_summary, trigger_summary
from game.editor.forms.vocabulary import Vocabulary
from game.editor.state import EditorState
from game.ui.inputs.drop_down import Option


class _SentenceList(EntryList):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._summaries: dict[int, tuple[str, str]] = {}

    def _arrange(self) -> None:
        self._summaries = {}

    @abstractmethod
    def _summary(self, vocabulary: Vocabulary, node: Node) -> tuple[str, str]: ...

    def _show_add(self, sheet: Sheet, name: str) -> None:
        """It asks for the kind of the new entry's condition."""
        if chosen := sheet.choice(name, Option(name, tone=Tone.GOOD), lambda: kind_options(CONDITIONS)):
            condition, elsewhere = chosen.value.started(sheet.vocabulary, Node.of((self.table, -1), {}))
            self._add(sheet, name, [self._new_entry(sheet.vocabulary, condition)], elsewhere)

    def _new_entry(self, vocabulary: Vocabulary, condition: dict[str, Any]) -> dict[str, Any]:
        return condition

    def _copy_of(self, entry: dict[str, Any]) -> dict[str, Any]:
        return entry

    def _show_commands(self, sheet: Sheet) -> None:
        number = self.number
        self._show_add(sheet, f"Add {self._noun}")
        if sheet.button(name := f"Copy {self._noun}", "Copy", enabled=number is not None) and number is not None:
            self._add(sheet, name, [self._copy_of(self._entries[number])])
        self._show_delete(sheet)
        for sign, step, tip in (("up", -1, "Earlier in the list"), ("down", 1, "Later in the list")):
            name, place = f"Move {self._noun} {sign}", sheet.flow.take(sheet.gui.px(25))
            movable = number is not None and 0 <= number + step < len(self._entries)
            if sheet.sign(name, sign, [Line(tip)], place, enabled=movable) and number is not None:
                sheet.ask(
                    name,
                    swap(self._node(number), self._node(number + step)),
                    partial(self._open_after_renumbering, number + step),
                )

    def _show_row(self, sheet: Sheet, row: int, place: pygame.Rect) -> None:
        gui = sheet.gui
        if row not in self._summaries:
            self._summaries[row] = self._summary(sheet.vocabulary, self._node(row))
        title, more = self._summaries[row]
        self._row_button(gui, row, place, [Line(title), Line(more)] if row != self.number else [])
        left = place.left + gui.px(30)
        most = max(place.right - left - gui.px(4), 1)
        gui.write(str(row + 1), Tone.QUIET, 12, center=(place.left + gui.px(15), place.centery))
        gui.write(title[:90], most=most, bottomleft=(left, place.centery + gui.px(1)))
        gui.write(more[:90], Tone.QUIET, 12, most=most, topleft=(left, place.centery))


class Goals(_SentenceList):
    title = "Goals"
    table = "goals"
    about = "The level is won when all its goals are met. With none it is a sandbox. Triggers can add more."

    def _summary(self, vocabulary: Vocabulary, node: Node) -> tuple[str, str]:
        return goal_summary(vocabulary, node)

    def _show_form(self, sheet: Sheet, node: Node) -> None:
        show_goal(sheet, node)


class Hints(_SentenceList):
    title = "Hints"
    table = "hints"
    about = "The player sees the first hint that is due, until it is done or dismissed."

    def _show_add(self, sheet: Sheet, name: str) -> None:
        if sheet.button(name):
            self._add(sheet, name, [BLANKS["hint_text"].start(sheet.vocabulary, Node.of((), {}))])

    def _summary(self, vocabulary: Vocabulary, node: Node) -> tuple[str, str]:
        return hint_summary(vocabulary, node)

    def _show_form(self, sheet: Sheet, node: Node) -> None:
        show_hint(sheet, node)


class Triggers(_SentenceList):
    title = "Triggers"
    table = "triggers"
    about = "A trigger waits for something to happen, and then acts: someone speaks, changes side, appears or attacks."

    def _new_entry(self, vocabulary: Vocabulary, condition: dict[str, Any]) -> dict[str, Any]:
        return {"when": condition, "do": [ACTIONS[0].started(vocabulary, Node.of((), {}))[0]]}

    def _copy_of(self, entry: dict[str, Any]) -> dict[str, Any]:
        """What waits for the one shouldn't follow the other."""
        return {key: value for key, value in entry.items() if key.lower() != "name"}

    def _summary(self, vocabulary: Vocabulary, node: Node) -> tuple[str, str]:
        return trigger_summary(vocabulary, node)

    def _show_form(self, sheet: Sheet, node: Node) -> None:
        show_trigger(sheet, node)
