"""The editor's forms. What is typed goes through the level reader, which is the one judge of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.base.problems import InputError
from game.content.draft import Draft
from game.content.things import MAX_DAY
from game.content.toml.positions import KeyPath
from game.content.toml.table import LARGEST
from game.editor import edits
from game.editor.form_fields import Answers, FormError, field_text, open_form, typed_count, typed_value, typed_whole
from game.editor.sculpting import resized
from game.editor.state import EditorState
from game.editor.toml_data import find, same
from game.shell.screen import Start
from game.shell.screens import Screens
from game.terrain import MAX_SIDE, Tile
from game.ui.menu import Choice, Menu

_RAID_KEYS = ("night", "from", "delay")
_GOAL_KEYS: dict[str, dict[str, Any]] = {
    "survive": {"nights": 5},
    "stock": {"wood": 100, "stone": None, "food": None},
    "population": {"people": 12},
    "build": {"building": "barracks", "count": None},
    "reach": {"at": [0, 0]},
    "destroy": {"at": None},
}


class Forms:
    def __init__(self, screens: Screens, state: EditorState, middle_tile: Callable[[], Tile]) -> None:
        self._screens = screens
        self._state = state
        self._middle_tile = middle_tile  # of the view, where a new raid or goal starts

    def level(self) -> None:
        level = self._state.draft.level

        def apply(answers: Answers) -> None:
            draft = self._state.draft
            for key, text in answers.changed.items():
                if key in (*level.rules.resources, "people"):
                    # A level without a stock gets its whole default first, since a stock's missing keys are zeros.
                    draft = edits.with_value(draft, ("stock",), _stock(draft))
                    draft = _with_count(draft, ("stock", key), text)
                else:
                    draft = edits.with_value(draft, (key,), text or None)
            self._commit_if_no_worse(draft)

        stock = {name: _at(_stock(self._state.draft), name) or 0 for name in (*level.rules.resources, "people")}
        open_form(self._screens, "Level", {"name": level.name, "about": level.about, **stock}, apply)

    def resize(self) -> None:
        def apply(answers: Answers) -> None:
            width = typed_whole(answers.texts, "width", 1, MAX_SIDE)
            height = typed_whole(answers.texts, "height", 1, MAX_SIDE)
            self._state.commit(edits.with_terrain(self._state.draft, resized(self._state.terrain, width, height)))

        terrain = self._state.terrain
        note = "Land is added or cut at the east and south. Whatever ends up off the map is listed as an error."
        open_form(self._screens, "Resize", {"width": terrain.width, "height": terrain.height}, apply, note)

    def start_at(self, start: Start, play_from: Callable[[Start], None]) -> None:
        def apply(answers: Answers) -> None:
            night = typed_whole(answers.texts, "night", 1, MAX_DAY)
            play_from(
                Start(
                    night,
                    {
                        name: typed_whole(answers.texts, name, 0, LARGEST)
                        for name in self._state.draft.level.rules.resources
                    },
                )
            )

        stock = start.stock or {
            name: self._state.draft.level.stock.get(name, 0) for name in self._state.draft.level.rules.resources
        }
        note = "Play from the day before this night. The file doesn't change."
        open_form(self._screens, "Start at", {"night": start.day, **stock}, apply, note)

    def listing(self, table: str) -> None:
        """Of the raids or the goals."""
        entries = edits.entries(self._state.draft, table)
        choices = []
        for number, spelled in enumerate(entries):
            entry = {key.lower(): _at(spelled, key) for key in spelled}
            title = (
                f"Night {field_text(entry.get('night'))}"
                if table == "raids"
                else field_text(entry.get("kind")).capitalize()
            )
            note = ", ".join(
                f"{key} {field_text(value)}" for key, value in entry.items() if key not in ("night", "kind")
            )
            choices.append(Choice(f"{number + 1}. {title}", partial(self.entry, table, number), note))
        add = partial(self.entry, table, len(entries)) if table == "raids" else partial(self._new_goal, len(entries))
        footer = [Choice("Add", add, primary=True), self._screens.closing("Close")]
        self._screens.open_menu(Menu(table.capitalize(), choices=choices, footer=footer, width=620))

    def _new_goal(self, number: int) -> None:
        choices = [Choice(kind.capitalize(), partial(self.entry, "goals", number, kind)) for kind in _GOAL_KEYS]
        self._screens.open_menu(Menu("New goal", choices=choices, footer=[self._screens.closing("Cancel")]))

    def _entry_at(self, table: str, number: int) -> Any:
        return _at(edits.entries(self._state.draft, table), number)

    def entry(self, table: str, number: int, new_kind: str = "") -> None:
        """The form of one building, unit, raid or goal. A number past the end makes a new one."""
        old = self._entry_at(table, number)
        kind = new_kind or field_text(_at(old, "kind")).strip().lower()
        enemies = [name for name, unit in self._state.draft.level.rules.units.items() if unit.enemy]
        paths = _entry_fields(table, kind, enemies)
        shown = _new_entry(table, kind, enemies, self._middle_tile()) if old is None else old

        def draft_with_this_entry() -> Draft:
            if not same(old, self._entry_at(table, number)):
                raise FormError("Another program has changed this entry. Cancel, and open it again.")
            return self._state.draft

        def apply(answers: Answers) -> None:
            draft = draft_with_this_entry()
            if old is None:
                draft = edits.with_entries(draft, table, [shown])
            entry = table, len(edits.entries(draft, table)) - 1 if old is None else number
            for key, text in answers.changed.items():
                if paths[key][0] == "units":
                    draft = _with_count(draft, (*entry, *paths[key]), text)
                else:
                    draft = edits.with_value(draft, (*entry, *paths[key]), typed_value(text))
            self._commit_if_no_worse(draft)

        def delete() -> None:
            self._state.commit(edits.with_value(draft_with_this_entry(), (table, number), None))
            self._state.selected = None

        title = {"raids": "Raid", "goals": f"Goal: {kind}"}.get(table, kind.capitalize())
        values = {key: _at(shown, *path) for key, path in paths.items()}
        open_form(self._screens, title, values, apply, delete=None if old is None else delete)

    def _commit_if_no_worse(self, draft: Draft) -> None:
        """Refuses a draft that has a mistake which the last one didn't."""
        known = {problem.message for problem in self._state.draft.document.problems}
        if new := [problem for problem in draft.document.problems if problem.message not in known]:
            raise InputError(*new)
        self._state.commit(draft)


def _at(data: Any, *path: str | int) -> Any:
    return find(data, path)[1]


def _stock(draft: Draft) -> dict[str, Any]:
    """The file's own table, or else what the level starts with."""
    stock = _at(draft.document.data, "stock")
    level = draft.level
    return stock if isinstance(stock, dict) else {**level.stock, **({"people": level.people} if level.people else {})}


def _with_count(draft: Draft, path: KeyPath, text: str) -> Draft:
    return edits.with_value(draft, path, typed_count(text, _at(draft.document.data, *path)))


def _entry_fields(table: str, kind: str, enemies: list[str]) -> dict[str, KeyPath]:
    """Where in an entry each field of its form is."""
    if table == "raids":
        counts = {f"{name} units" if name in _RAID_KEYS else name: ("units", name) for name in enemies}
        return {**{key: (key,) for key in _RAID_KEYS}, **counts}
    if table == "goals" and kind in _GOAL_KEYS:
        return {key: (key,) for key in (*_GOAL_KEYS[kind], "last_day")}
    return {key: (key,) for key in (("kind", "at", "turn") if table == "buildings" else ("kind", "at"))}


def _new_entry(table: str, kind: str, enemies: list[str], here: Tile) -> dict[str, Any]:
    """A raid or a goal."""
    if table == "raids":
        return {"night": 1, "from": here, "units": dict.fromkeys(enemies[:1], 3)}
    return {"kind": kind} | {key: here if key == "at" else value for key, value in _GOAL_KEYS[kind].items() if value}
