"""The editor's forms. What is typed goes through the level reader, which is the one judge of it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from game.base.lines import Line, Tone, capitalised, counted
from game.base.problems import InputError
from game.content.draft import Draft
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.packs.finding import pack_or_its_base
from game.content.scenario.conditions import CONDITION_KINDS
from game.content.things import MAX_DAY
from game.content.toml.positions import KeyPath
from game.content.toml.table import LARGEST
from game.editor import edits
from game.editor.entry_fields import GOAL_KINDS, entry_fields, entry_note, new_entry, resource_fields
from game.editor.form_fields import Answers, Field, FormError, field_text, open_form
from game.editor.map_entries import entries
from game.editor.part import Part, Request, ShowEntry
from game.editor.sculpting import resized
from game.editor.state import EditorState
from game.editor.toml_data import find, same
from game.shell.screen import Start
from game.terrain import MAX_SIDE
from game.ui.menu import Choice, Menu


class Forms(Part):
    def __init__(self, state: EditorState) -> None:
        self._screens = state.shell.screens
        self._state = state
        self._middle_tile = state.middle_tile  # of the view, where a new raid or goal starts

    def act(self, request: Request) -> bool:
        navigator = self._state.navigator
        match request:
            case ShowEntry(table, number):
                self.entry(table, number)
            case "level":
                self.level()
            case "raids" | "goals":
                self.listing(request)
            case "resize":
                self.resize()
            case "start_at":
                self.start_at(navigator.start, self._play_from)
            case _:
                return False
        return True

    def _play_from(self, start: Start) -> None:
        self._state.navigator.start = start
        self._state.navigator.play_draft(afresh=True)

    def level(self) -> None:
        def apply(answers: Answers) -> None:
            draft = self._state.draft
            if any(field in stock for field in answers.changed):
                # A level without a stock gets its whole default first, since a stock's missing keys are zeros.
                draft = edits.with_value(draft, ("stock",), _stock(draft))
            self._commit_if_no_worse(_with_answers(draft, (), answers))

        opened = self._state.draft
        stock = [*resource_fields(opened.level.rules, "stock"), Field(("stock", "people"), "count")]
        values: dict[Field, Any] = {Field((key,), "text"): getattr(opened.level, key) for key in ("name", "about")}
        values |= {Field((key,), "story"): _at(opened.document.data, key) for key in ("briefing", "ending")}
        values |= {field: _at(_stock(opened), field.key) or 0 for field in stock}
        note = r"In the briefing and the ending, \n\n starts a paragraph."
        open_form(self._screens, "Level", values, apply, note, onward=[Choice("Landscape…", self.landscape)])

    def landscape(self) -> None:
        """It stands aside and stays open, so that each choice is seen on the land."""

        def choose(name: str) -> None:
            draft = self._state.draft
            if name != (_at(draft.document.data, "landscape") or DEFAULT_LANDSCAPE):
                self._commit_if_no_worse(edits.with_value(draft, ("landscape",), name))
            menu.choices = choices()

        def choices() -> list[Choice]:
            chosen = self._state.draft.level.landscape
            landscapes = [
                each for name, each in self._state.art.landscapes.items() if name in self._state.rules.landscapes
            ]
            uses = Counter(each.label for each in landscapes)
            return [
                Choice(
                    each.label if uses[each.label] == 1 else f"{each.label} ({each.name})",
                    partial(choose, each.name),
                    primary=each.name == chosen,
                )
                for each in landscapes
            ]

        menu = Menu("Landscape", choices=choices(), footer=[self._screens.closing("Close")], width=300, modal=False)
        self._screens.open_menu(menu)

    def resize(self) -> None:
        def apply(answers: Answers) -> None:
            width, height = (field.whole(text, 1, MAX_SIDE) for field, text in answers.texts.items())
            self._state.commit(edits.with_terrain(self._state.draft, resized(self._state.terrain, width, height)))

        terrain = self._state.terrain
        note = "Land is added or cut at the east and south. Whatever ends up off the map is listed as an error."
        values = {Field(("width",)): terrain.width, Field(("height",)): terrain.height}
        open_form(self._screens, "Resize", values, apply, note)

    def start_at(self, start: Start, play_from: Callable[[Start], None]) -> None:
        def apply(answers: Answers) -> None:
            day = night.whole(answers.texts[night], 1, MAX_DAY)
            play_from(Start(day, {field.key: field.whole(answers.texts[field], 0, LARGEST) for field in stock}))

        night = Field(("night",))
        goods = {**self._state.draft.level.stock, **(start.stock or {})}
        stock = {field: goods.get(field.key, 0) for field in resource_fields(self._state.rules, "stock")}
        note = "Play from the day before this night. The file doesn't change."
        open_form(self._screens, "Start at", {night: start.day, **stock}, apply, note)

    def listing(self, table: str) -> None:
        """Of the raids or the goals."""
        listed = entries(self._state.draft, table)
        choices = []
        for number, spelled in enumerate(listed):
            entry = {key.lower(): _at(spelled, key) for key in spelled}
            title = (
                f"Night {field_text(entry.get('night'))}"
                if table == "raids"
                else field_text(entry.get("kind")).capitalize()
            )
            titled = "night" if table == "raids" else "kind"
            details = [f"{key} {field_text(value)}" for key, value in entry.items() if key not in (titled, "text")]
            words = [field_text(entry.get("text")), *details]
            choices.append(
                Choice(f"{number + 1}. {title}", partial(self.entry, table, number), ", ".join(filter(None, words)))
            )
        added = sum(goal.added for goal in self._state.draft.level.goals) if table == "goals" else 0
        lines = [Line(f"Triggers add {counted(added, 'more goal')}, to be changed in the file.", Tone.QUIET)]
        add = partial(self.entry, table, len(listed)) if table == "raids" else partial(self._new_goal, len(listed))
        footer = [Choice("Add", add, primary=True), self._screens.closing("Close")]
        self._screens.open_menu(Menu(table.capitalize(), lines if added else [], choices, footer, width=620))

    def _new_goal(self, number: int) -> None:
        choices = [
            Choice(kind.capitalize(), partial(self.entry, "goals", number, kind), GOAL_KINDS[kind].about)
            for kind in CONDITION_KINDS
        ]
        footer = [self._screens.closing("Cancel")]
        self._screens.open_menu(Menu("New goal", choices=choices, footer=footer, width=760, columns=2))

    def choose_model(self, take: Callable[[str], None]) -> None:
        """Those that the level has come first, and then the pack's own."""

        def choose(name: str) -> None:
            take(name)
            self._screens.close_menus()

        level = self._state.draft.level
        names = [each.look.model for each in reversed(level.decorations)]
        names += pack_or_its_base(level.rules.origin).model_files.names
        choices = [Choice(name, partial(choose, name)) for name in dict.fromkeys(names)]
        footer = [self._screens.closing("Cancel")]
        self._screens.open_menu(Menu("Decoration", choices=choices, footer=footer, width=860, columns=4))

    def _entry_at(self, table: str, number: int) -> Any:
        return _at(entries(self._state.draft, table), number)

    def entry(self, table: str, number: int, new_kind: str = "") -> None:
        """The form of one building, unit, raid, goal or decoration. A number past the end makes a new one."""
        old = self._entry_at(table, number)
        kind = new_kind or field_text(_at(old, "kind")).strip().lower()
        level = self._state.draft.level
        shown = new_entry(table, kind, level, self._middle_tile()) if old is None else old

        def draft_with_this_entry() -> Draft:
            if not same(old, self._entry_at(table, number)):
                raise FormError("Another program has changed this entry. Cancel, and open it again.")
            return self._state.draft

        def apply(answers: Answers) -> None:
            draft = draft_with_this_entry()
            if old is None:
                draft = edits.with_entries(draft, table, [shown])
            entry = table, len(entries(draft, table)) - 1 if old is None else number
            self._commit_if_no_worse(_with_answers(draft, entry, answers))

        def delete() -> None:
            self._state.commit(edits.with_value(draft_with_this_entry(), (table, number), None))
            self._state.selected = frozenset()

        known = (level.rules.buildings if table == "buildings" else level.rules.units).get(kind)
        titles = {"raids": "Raid", "goals": f"Goal: {kind}", "decorations": "Decoration"}
        title = titles.get(table, known.title if known else capitalised(kind))
        values = {field: _at(shown, *field.path) for field in entry_fields(table, kind, level.rules)}
        open_form(self._screens, title, values, apply, entry_note(table, kind), None if old is None else delete)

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


def _with_answers(draft: Draft, within: KeyPath, answers: Answers) -> Draft:
    data = draft.document.data
    for field, text in answers.changed.items():
        path = (*within, *field.path)
        draft = edits.with_value(draft, path, field.read(text, _at(data, *path)))
    return draft
