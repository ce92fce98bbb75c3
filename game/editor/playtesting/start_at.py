"""The form that starts play at a later night."""

import re
from collections import Counter

from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError
from game.content.things import MAX_DAY
from game.content.toml.table import LARGEST
from game.editor.state import EditorState
from game.shell.screen import Start
from game.ui.menu import Choice, Menu

_NIGHT = "Night"
_MOST_ROWS = 10


def ask_where_to_start(state: EditorState, day: int | None) -> None:
    navigator, screens = state.navigator, state.shell.screens

    def play() -> None:
        for label, text in menu.fields.items():
            low, high = (1, MAX_DAY) if label == _NIGHT else (0, LARGEST)
            if not re.fullmatch(r"\s*\d{1,9}\s*", text) or not low <= int(text) <= high:
                menu.lines = [Line(f"{label} must be a whole number from {low} to {high}.", Tone.WARNING)]
                menu.refused, menu.refocus = label, True
                return
        before = navigator.start
        navigator.start = Start(int(menu.fields[_NIGHT]), {name: int(menu.fields[labels[name]]) for name in labels})
        try:
            navigator.play_draft(afresh=True)
        except InputError as error:
            navigator.start = before
            menu.lines = [Line(capitalised(error.problems[0].message), Tone.WARNING)]

    titles = {name: capitalised(resource.label) for name, resource in state.rules.resources.items()}
    uses = Counter([_NIGHT, *titles.values()])
    labels = {name: title if uses[title] == 1 else f"stock.{name}" for name, title in titles.items()}
    goods = {**state.level.stock, **(navigator.start.stock or {})}
    fields = {_NIGHT: str(day or navigator.start.day)} | {labels[name]: str(goods.get(name, 0)) for name in labels}
    note = Line("Play from the day before this night. The file doesn't change.", Tone.QUIET)
    footer = [Choice("OK", play, primary=True), screens.closing("Cancel")]
    columns = -(-len(fields) // _MOST_ROWS)
    menu = Menu("Start at", [note], fields=fields, footer=footer, width=760 if columns > 1 else 480, columns=columns)
    screens.open_menu(menu)
