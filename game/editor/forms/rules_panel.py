"""The panel in which a level overrides its pack's rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.rules import Rules
from game.editor.forms.node import Node, Values, as_text, lowered
from game.editor.forms.panel import Panel
from game.editor.forms.rule_fields import rule_words, show_rule
from game.editor.forms.rule_keys import RuleKey, RulePath, rule_keys
from game.editor.forms.sheet import MARGIN, Sheet
from game.editor.state import EditorState
from game.editor.toml_data import find, same
from game.ui.inputs.drop_down import Option

_OF_KINDS = ("buildings", "units", "grounds", "resources", "boons")
_GENERAL = "general"
_CHANGED = "changed"
_LABEL_WIDTH = 138


class RulesPanel(Panel):
    title = "Rules"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._section = _OF_KINDS[0]
        self._kind = ""
        self._base: Rules | None = None
        self._own: Any = None  # what the level has under [rules]
        self._revision: object = None
        self._usual: dict[RulePath, RuleKey] = {}
        self._keys: dict[RulePath, RuleKey] = {}
        self._overrides: dict[RulePath, Any] = {}
        self._groups: dict[RulePath, dict[str, list[RulePath]]] = {}

    @property
    def subject(self) -> object:
        return self._section, self._kind

    def follow(self, own_edit: bool) -> None:
        if self._revision is self._state.revision:
            return
        self._revision = self._state.revision
        base, own = self._state.draft.rules, find(self._state.data, ("rules",))[1]
        if base is self._base and same(own, self._own):
            return
        if base is not self._base:
            self._usual = rule_keys(base, {})
        self._base, self._own = base, own
        self._keys = self._usual | rule_keys(base, own) if isinstance(own, dict) else self._usual
        self._overrides = dict(leaves(own, ())) if own not in (None, {}) else {}
        self._groups = {}

    def _kinds(self, section: str) -> list[str]:
        return list(dict.fromkeys(path[1] for path in self._keys if path[0] == section))

    def _changes_under(self, *start: str) -> str:
        count = sum(_section_of(path)[: len(start)] == start for path in self._overrides)
        return f"{count} changed" if count else ""

    def draw(self, sheet: Sheet) -> None:
        room = sheet.flow.room
        self._show_choice_of_page(sheet)
        top = room.top + sheet.height + sheet.gui.px(4)
        page = pygame.Rect(room.left, top, room.width, max(room.bottom - top, 0))
        self._scrolled(sheet, page, self._show_changed if self._section == _CHANGED else self._show_page)

    def _show_choice_of_page(self, sheet: Sheet) -> None:
        def sections() -> list[Option]:
            names = [*filter(self._kinds, _OF_KINDS), _GENERAL]
            notes = {name: self._changes_under(name) for name in names} | {_CHANGED: str(len(self._overrides))}
            return [Option(name.capitalize(), name, note, ticked=name == self._section) for name, note in notes.items()]

        if chosen := sheet.choice("Rules: section", Option(self._section.capitalize()), sections):
            self._section, self._scroll.offset = chosen.value, 0
        if self._section not in _OF_KINDS or not (kinds := self._kinds(self._section)):
            return
        self._kind = self._kind if self._kind in kinds else kinds[0]
        sheet.fills = True
        if chosen := sheet.choice(
            "Rules: kind", self._option(sheet, self._kind), lambda: list(map(partial(self._option, sheet), kinds))
        ):
            self._kind = chosen.value

    def _option(self, sheet: Sheet, kind: str) -> Option:
        known = {} if self._section == "boons" else getattr(sheet.vocabulary, self._section)
        option = known.get(kind) or Option(kind.replace("_", " "), kind)
        return replace(option, note=self._changes_under(self._section, kind), ticked=kind == self._kind)

    def _grouped(self, start: RulePath) -> dict[str, list[RulePath]]:
        """The keys of a page under their headings. Those that the pack's file gives come first."""
        source = self._state.draft.rules.source
        own = 0 if start == (_GENERAL,) else len(start)
        groups: dict[tuple[bool, str], list[RulePath]] = {(False, ""): []}
        for path in (path for path in self._keys if _section_of(path)[: len(start)] == start):
            heading = " ".join(path[own:-1])
            unwritten = find(source, path[:-1] if heading else path)[1] is None
            groups.setdefault((unwritten, heading or "more" * unwritten), []).append(path)
        in_order = sorted(groups, key=lambda group: (group[0], group[1].count(" ")))
        return {heading: groups[later, heading] for later, heading in in_order}

    def _show_page(self, sheet: Sheet) -> None:
        start = (_GENERAL,) if self._section == _GENERAL else (self._section, self._kind)
        if start not in self._groups:
            self._groups[start] = self._grouped(start)
        for heading, paths in self._groups[start].items():
            if heading:
                sheet.heading(_label(heading))
            for path in paths:
                self._show_key(sheet, path)

    def _show_changed(self, sheet: Sheet) -> None:
        if not self._overrides:
            sheet.flow.note("This level changes none of its pack's rules.")
        table: RulePath | None = None
        for path in self._overrides:
            if path[:-1] != table:
                table = path[:-1]
                sheet.heading(_label(": ".join(_section_of(table)[1:] or table)))
            self._show_key(sheet, path)

    def _show_key(self, sheet: Sheet, path: RulePath) -> None:
        key, rule, changed = path[-1] if path else "rules", self._keys.get(path), path in self._overrides
        label = sheet.row(_label(key), MARGIN, _LABEL_WIDTH, Tone.GOLD if changed else Tone.QUIET)
        value = self._overrides[path] if changed else rule.value if rule else ""
        held = {} if value == "" else {key: list(value) if isinstance(value, tuple) else value}
        table = Node((("rules", *path[:-1]),), held, capitalised(" ".join(path[:-1])))
        usual = f"In the pack: {rule_words(self._usual[path])}" if path in self._usual else "The pack has no such key."
        sheet.gui.explain(label, [Line(_label(key)), Line(usual)])
        name = table.field(f"reset {key}")
        if changed and sheet.sign(name, "undo", [Line("Reset it"), Line(usual)], sheet.flow.margin()):
            sheet.write(name, self._reset(path))
        if rule:
            show_rule(sheet, table, key, rule)
        else:
            sheet.flow.label(as_text(value), sheet.flow.rest / sheet.gui.scale, Tone.BAD if value != {} else Tone.QUIET)

    def _reset(self, path: RulePath) -> Values:
        """The tables that it would leave empty go too."""
        while path and len(find(self._own, path[:-1])[1]) == 1:
            path = path[:-1]
        return {("rules", *path): None}


def _section_of(path: RulePath) -> RulePath:
    return path if path[:1] and path[0] in _OF_KINDS else (_GENERAL, *path)


def _label(key: str) -> str:
    return capitalised(key.replace("_", " ").replace("percent", "%"))


def leaves(value: Any, path: RulePath) -> Iterator[tuple[RulePath, Any]]:
    if not isinstance(value, dict) or not value:
        yield path, value
    for key, item in lowered(value).items():
        yield from leaves(item, (*path, key))
