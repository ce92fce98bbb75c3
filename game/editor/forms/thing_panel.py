"""The panel of the selected buildings, units and decorations."""

from collections.abc import Mapping
from typing import Any

from game.base.lines import Line, capitalised, counted
from game.content.sides import side_of
from game.content.toml.positions import KeyPath
from game.content.toml.table import LARGEST
from game.editor.forms.following import followed
from game.editor.forms.node import Node
from game.editor.forms.panel import Panel
from game.editor.forms.sentences import BLANKS
from game.editor.forms.sheet import MARGIN, Sheet
from game.editor.forms.slots import Choice, Number, Pair, Slot
from game.editor.forms.vocabulary import SIDE_LABELS, Vocabulary
from game.editor.state import EditorState
from game.ui.inputs.stepper import Steps

TABLES = ("buildings", "units", "decorations")
_THING_KEYS = ("kind", "name", "health", "side", "turn")
_NEEDED = ("kind", "model", "at")
_DECORATION: Mapping[str, Slot] = {
    "Model": Choice("model", lambda known: known.models),
    "Turn, in °": Number("turn", None, Steps(-LARGEST, LARGEST, 15, whole=False), usual=0),
    "Scale": Number("scale", None, Steps(0.01, 20, 0.1, whole=False), usual=1),
    "Tint": Choice("tint", lambda known: known.colours, "none", invent=Vocabulary.own_colour),
    "Offset": Pair("offset", Steps(-1, 1, 0.1, whole=False)),
}


class ThingPanel(Panel):
    """It shows the selection, and goes on showing it when an undo has emptied that."""

    title = "Properties"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._selected: frozenset[KeyPath] = frozenset()
        self._revision: object = None
        self._numbers: dict[str, list[int]] = {table: [] for table in TABLES}
        self._entries: dict[str, list[dict[str, Any]]] = {table: [] for table in TABLES}
        self._things: Node | None = None
        self._decorations: Node | None = None
        self._selections = 0

    @property
    def subject(self) -> object:
        return self._selections

    def follow(self, own_edit: bool) -> None:
        state = self._state
        chosen = state.selected is not self._selected and (bool(state.selected) or self._revision is state.revision)
        self._selected = state.selected
        if not chosen and self._revision is state.revision:
            return
        self._revision = state.revision
        self._selections += chosen
        for table, numbers in self._numbers.items():
            old, new = self._entries[table], list(state.entries(table))
            if chosen:
                numbers = sorted(int(path[1]) for path in state.selected if path[0] == table)
            elif not own_edit:
                numbers = followed(old, new, numbers)
            self._entries[table], self._numbers[table] = new, [number for number in numbers if number < len(new)]
        self._things = self._node(TABLES[:2], _THING_KEYS, "Thing")
        self._decorations = self._node(TABLES[2:], tuple(slot.key for slot in _DECORATION.values()), "Decoration")

    def _node(self, tables: tuple[str, ...], keys: tuple[str, ...], title: str) -> Node | None:
        chosen: dict[KeyPath, Any] = {(t, n): self._entries[t][n] for t in tables for n in self._numbers[t]}
        if len(chosen) == 1:
            return Node.of(*chosen.popitem(), title)
        return Node.of_several(chosen, keys, title) if chosen else None

    def draw(self, sheet: Sheet) -> None:
        self._scrolled(sheet, sheet.flow.room, self._show)

    def _show(self, sheet: Sheet) -> None:
        if self._things:
            self._show_things(sheet, self._things)
        if node := self._decorations:
            sheet.heading("Decoration" if len(node.paths) == 1 else counted(len(node.paths), "decoration"))
            _show_rows(sheet, node, _DECORATION)
        if not self._things and not self._decorations:
            sheet.flow.note("Select buildings, units or decorations on the map.")

    def _show_things(self, sheet: Sheet, node: Node) -> None:
        counts = {table: len(self._numbers[table]) for table in TABLES[:2] if self._numbers[table]}
        kind = sheet.vocabulary.kind_of(node) if len(counts) == 1 else None
        title = " and ".join(counted(count, table.removesuffix("s")) for table, count in counts.items())
        sheet.heading(
            capitalised(title if not kind else kind.label if len(node.paths) == 1 else kind.counted(len(node.paths)))
        )
        usual = f"as usual: {SIDE_LABELS[side_of(kind)]}" if kind else "as usual"
        rows = {
            "Name": BLANKS["name"],
            "Side": Choice("side", lambda known: known.sides, usual),
            "Health": BLANKS["health"],
        }
        if "units" not in counts:
            rows |= {"Kind": Choice("kind", lambda known: known.buildings), "Turn": BLANKS["turn"]}
        elif "buildings" not in counts:
            rows["Kind"] = Choice("kind", lambda known: known.units)
        _show_rows(sheet, node, rows)
        sheet.paragraph(above=4)
        sheet.flow.note("Goals and triggers call things by name, and several may share one.")
        sheet.flow.note("Less health than usual makes a ruin, or a wounded unit.")


def _show_rows(sheet: Sheet, node: Node, rows: Mapping[str, Slot]) -> None:
    alone = len(node.paths) == 1
    for label, slot in {**rows, **({"Place": BLANKS["at"]} if alone else {})}.items():
        sheet.row(label, MARGIN)
        given = slot.key not in _NEEDED and (slot.key in node.data or slot.key in node.mixed)
        name = node.field(f"reset {slot.key}")
        if given and sheet.sign(name, "undo", [Line("Back to the usual")], sheet.flow.margin()):
            sheet.write(name, node.setting({slot.key: None}))
        slot.show(sheet, node)
    if alone:
        sheet.stray_keys(node, ["at", *(slot.key for slot in rows.values())])
