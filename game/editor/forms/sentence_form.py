"""Conditions, goals and actions as sentences whose blanks are fields, with the menus that rearrange them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from game.base.lines import Tone
from game.editor.change import Change
from game.editor.forms.node import Node, Values
from game.editor.forms.sentences import ACTIONS, BLANKS, CONDITIONS, GOAL_KEYS
from game.editor.forms.sheet import MARGIN, Sheet
from game.editor.forms.slots import MISSING, Slot
from game.editor.forms.templates import Inner, Piece, Sentence, Verb, sentence_for
from game.ui import theme
from game.ui.inputs.drop_down import Option

_INDENT = 14
_DEEPEST = 9  # one more than the reader takes, so that the one too many can be deleted
_MOST_LAID_OUT = 32  # in a longer list, those out of view are passed over
_USUAL_HEIGHT = 60
_JOINING = {"all": "and", "any": "or", "not": "nor"}


@dataclass(frozen=True)
class Position:
    """Where a sentence stands in its form."""

    lead: str = ""  # the word before it
    depth: int = 0
    is_goal: bool = False
    removable: bool = False
    before: Node | None = None
    after: Node | None = None


def show_pieces(sheet: Sheet, node: Node, pieces: Sequence[Piece], verb: Callable[[str], None] | None = None) -> None:
    for piece in pieces:
        if isinstance(piece, str):
            sheet.flow.words(piece)
        elif isinstance(piece, Verb) and verb:
            verb(piece.text)
        elif isinstance(piece, Slot):
            piece.show(sheet, node)


def kind_options(sentences: Sequence[Sentence], current: Sentence | None = None) -> list[Option]:
    return [Option(each.title, each, ticked=each is current) for each in sentences]


def show_sentence(sheet: Sheet, node: Node, sentences: Sequence[Sentence], position: Position) -> None:
    sentence = sentence_for(sentences, node)
    indent = position.depth * _INDENT
    sheet.paragraph(indent, MARGIN, above=3)
    menu = partial(_menu_options, sheet, node, sentence, sentences is CONDITIONS, position)
    if chosen := sheet.menu(
        name := node.field("more"), "dots", "Add to it, move it or delete it", menu, sheet.flow.margin()
    ):
        sheet.ask(name, chosen.value())
    sheet.flow.words(position.lead, theme.BRASS, bold=True)
    if position.is_goal:
        BLANKS["optional"].show(sheet, node)

    def show_kind(text: str) -> None:
        shown = Option(text, tone=theme.CREAM if sentence else Tone.BAD)
        chosen = sheet.choice(node.field("kind"), shown, lambda: kind_options(sentences, sentence))
        if chosen and not chosen.ticked:
            sheet.write(node.field("kind"), _of_another_kind(sheet, node, chosen.value, position))

    if sentence is None:
        show_kind(node.text("kind") or MISSING.label)
        return
    show_pieces(sheet, node, list(sentence.pieces(node)), show_kind)
    deeper = Position(depth=position.depth + 1)
    for inner in (slot for slot in sentence.slots if isinstance(slot, Inner) and position.depth < _DEEPEST):
        if inner.key == "goal":
            show_sentence(sheet, node.inner("goal", f"{node.title} goal"), CONDITIONS, replace(deeper, is_goal=True))
        else:
            show_list(sheet, node, inner.key, f"{node.title}.", CONDITIONS, ("", _JOINING[sentence.kind]), deeper.depth)
    if position.is_goal:
        sheet.paragraph(indent, MARGIN)
        show_pieces(sheet, node, ["by the end of day", BLANKS["last_day"], BLANKS["goal_text"]])
    sheet.stray_keys(node, ["kind", *sentence.keys(sheet.vocabulary), *GOAL_KEYS * position.is_goal], indent)


def show_list(
    sheet: Sheet,
    node: Node,
    key: str,
    title: str,
    sentences: Sequence[Sentence],
    leads: tuple[str, str],
    depth: int = 0,
) -> None:
    """The sentences under a key, and the button that adds one. `leads` go before the first, and before the others."""
    items = node.items(key, title)
    for number, item in enumerate(items):
        if len(items) > _MOST_LAID_OUT and sheet.pass_over(item.title, _USUAL_HEIGHT):
            continue
        before, after = items[number - 1] if number else None, items[number + 1] if number + 1 < len(items) else None
        position = Position(leads[number > 0], depth, False, len(items) > 1, before, after)
        show_sentence(sheet, item, sentences, position)
    sheet.paragraph(depth * _INDENT, above=3)
    label = "Add an action" if sentences is ACTIONS else "Add a condition"
    name = label if sentences is ACTIONS else node.field("add a condition")
    if chosen := sheet.choice(name, Option(label, tone=Tone.GOOD), lambda: kind_options(sentences)):
        path = (*node.path, key, len(items))
        table, elsewhere = chosen.value.started(sheet.vocabulary, Node.of(path, {}))
        sheet.write(name, elsewhere | ({path: table} if items else node.setting({key: [table]})))


def _goal_keys(node: Node, position: Position) -> dict[str, Any]:
    return {key: node.data[key] for key in GOAL_KEYS if key in node.data and position.is_goal}


def _of_another_kind(sheet: Sheet, node: Node, sentence: Sentence, position: Position) -> Values:
    own = _goal_keys(node, position)
    table, elsewhere = sentence.started(sheet.vocabulary, node)
    if "of" in table and "of" not in node.data and sentence_for(CONDITIONS, node):  # it becomes the first part
        table["of"] = [{key: value for key, value in node.data.items() if key not in own}]
    return elsewhere | {node.path: table | own}


def _menu_options(
    sheet: Sheet, node: Node, sentence: Sentence | None, is_condition: bool, position: Position
) -> list[Option]:
    """The value of each gives its change."""

    def setting(label: str, values: Callable[[], Values], tone: int = Tone.PLAIN) -> Option:
        return Option(label, lambda: Change(values=values()), tone=tone)

    def toggled(slot: Slot) -> Values:
        return node.setting({slot.key: None} if slot.key in node.data else slot.start(sheet.vocabulary, node))

    options = [
        setting(f"{'Remove' if each.is_in(node) else 'Add'} “{each.label}”", partial(toggled, each.slots[0]))
        for each in (sentence.clauses if sentence else ())
        if each.optional
    ]
    parts = node.items("of", "")
    if len(parts) == 1:
        options.append(setting("Keep only its part", lambda: {node.path: parts[0].data | _goal_keys(node, position)}))
    elif is_condition and sentence and not parts:
        for label, kind in (("And another…", "all"), ("Or another…", "any"), ("The opposite", "not")):
            group = next(each for each in CONDITIONS if each.kind == kind)
            options.append(setting(label, partial(_of_another_kind, sheet, node, group, position)))
    for label, other in (("Move up", position.before), ("Move down", position.after)):
        if other:
            options.append(Option(label, partial(swap, node, other)))
    if position.removable:
        options.append(setting("Delete", lambda: {node.path: None}, Tone.WARNING))
    return options


def swap(one: Node, other: Node) -> Change:
    return Change(swapped=(one.path, other.path))
