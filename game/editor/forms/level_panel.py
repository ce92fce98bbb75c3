"""The panel of the level's name, story, landscape and starting stock."""

from dataclasses import replace

from game.base.lines import capitalised
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.level_file import LONGEST_STORY
from game.content.toml.table import LARGEST
from game.editor.forms.node import Node
from game.editor.forms.panel import Panel
from game.editor.forms.sheet import Sheet
from game.editor.forms.slots import Choice, Text
from game.ui.inputs.stepper import Steps
from game.ui.inputs.text_box import BoxStyle

_STORY = BoxStyle("", LONGEST_STORY, wraps=True, paragraphs=True)
_TEXTS = {
    "About": Text("about", replace(_STORY, hint="Shown in the list of levels", paragraphs=False)),
    "Briefing": Text("briefing", replace(_STORY, hint="Shown before the level starts"), least_lines=4),
    "Ending": Text("ending", replace(_STORY, hint="Shown with the victory"), least_lines=3),
}
_LANDSCAPE = Choice("landscape", lambda known: known.landscapes)


class LevelPanel(Panel):
    title = "Level"

    def draw(self, sheet: Sheet) -> None:
        self._scrolled(sheet, sheet.flow.room, self._show)

    def _show(self, sheet: Sheet) -> None:
        top = Node.of((), self._state.data, "Level")
        sheet.row("Name")
        Text("name", BoxStyle(self._state.draft.stem)).show(sheet, top)
        sheet.row("Landscape")
        _LANDSCAPE.show(sheet, replace(top, data={"landscape": DEFAULT_LANDSCAPE} | top.data))
        for heading, slot in _TEXTS.items():
            sheet.heading(heading)
            slot.show(sheet, top)
        sheet.heading("The town starts with")
        _show_stock(sheet, top)


def _show_stock(sheet: Sheet, top: Node) -> None:
    """A level without a stock gets the whole of the rules' first, since a stock's missing keys are zeros."""
    own = isinstance(top.data.get("stock"), dict)
    stock = top.inner("stock", "Stock") if own else Node.of(("stock",), dict(sheet.state.level.stock), "Stock")
    known = sheet.vocabulary.resources_and_people
    for key, option in known.items():
        sheet.row(capitalised(option.label))
        name, value = stock.field(key), stock.number(key)
        steps, wrong = Steps(0, LARGEST, 1 if key == "people" else 10), key in stock.data and value is None
        if (given := sheet.number(name, stock.text(key), value or 0, steps, "0", wrong)) is not None:
            changed = {key: None if given == "" else given}
            whole = {word: amount for word, amount in (stock.data | changed).items() if amount is not None}
            sheet.write(name, stock.setting(changed) if own else {stock.path: whole})
    sheet.stray_keys(stock, known)
