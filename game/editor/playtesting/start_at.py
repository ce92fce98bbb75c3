"""The form that starts play at a later night."""

from game.content.things import MAX_DAY
from game.content.toml.table import LARGEST
from game.editor.form_fields import Answers, Field, open_form
from game.editor.state import EditorState
from game.shell.screen import Start


def ask_where_to_start(state: EditorState, day: int | None) -> None:
    navigator = state.navigator

    def play(answers: Answers) -> None:
        goods = {field.key: field.whole(answers.texts[field], 0, LARGEST) for field in stock}
        navigator.start = Start(night.whole(answers.texts[night], 1, MAX_DAY), goods)
        navigator.play_draft(afresh=True)

    night = Field(("night",))
    goods = {**state.level.stock, **(navigator.start.stock or {})}
    stock = {
        Field(("stock", name), label=each.label): goods.get(name, 0) for name, each in state.rules.resources.items()
    }
    note = "Play from the day before this night. The file doesn't change."
    open_form(state.shell.screens, "Start at", {night: day or navigator.start.day, **stock}, play, note)
