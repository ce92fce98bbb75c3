"""The field for one key of the rules."""

from typing import Any

from game.content.toml.table import LARGEST
from game.editor.forms.node import Node, as_text
from game.editor.forms.rule_keys import RuleKey
from game.editor.forms.sheet import Sheet
from game.editor.forms.slots import Choice, Number, Pair, Slot, Text
from game.editor.forms.vocabulary import Vocabulary, Words, distinct
from game.ui.inputs.drop_down import Option
from game.ui.inputs.stepper import Steps
from game.ui.inputs.text_box import BoxStyle

_MODEL_KEYS = ("model", "icon", "missile", "scenery")
_SENTENCE_KEYS = ("about", "answer")
_LONGEST_TEXT = 400
_YES_OR_NO = distinct([Option("yes", True), Option("no", False)])


def show_rule(sheet: Sheet, table: Node, key: str, rule: RuleKey) -> None:
    """`table` holds the key's present value, and is where a change goes."""
    if rule.sort in ("texts", "choices"):
        _show_list(sheet, table, key, rule)
    else:
        _slot(key, rule).show(sheet, table)


def rule_words(rule: RuleKey) -> str:
    if rule.sort == "flag":
        return "yes" if rule.value else "no"
    return (", ".join(map(as_text, rule.value)) if isinstance(rule.value, tuple) else as_text(rule.value)) or "none"


def _listed(rule: RuleKey) -> Words:
    return distinct(Option(word, word) for word in rule.among)


def _slot(key: str, rule: RuleKey) -> Slot:
    match rule.sort:
        case "number":
            step = 1 if rule.whole else 0.1 if rule.value < 10 else 1
            return Number(key, None, Steps(rule.low, rule.high, step, rule.whole), rule.value)
        case "pair":
            return Pair(key, Steps(1, LARGEST), rule.value)
        case "flag":
            return Choice(key, lambda known: _YES_OR_NO)
        case "choice":
            return Choice(key, lambda known: _listed(rule), "" if rule.value else "none")
        case _ if key.endswith(("colour", "tint")):
            return Choice(key, lambda known: known.colours, "" if rule.value else "none", invent=Vocabulary.own_colour)
        case _ if key in _MODEL_KEYS:
            absent = "" if rule.value else "none"
            return Choice(key, lambda known: known.models, absent, invent=lambda known, typed: Option(typed, typed))
        case _:
            return Text(key, BoxStyle("none", int(rule.high) or _LONGEST_TEXT, wraps=key in _SENTENCE_KEYS))


def _show_list(sheet: Sheet, table: Node, key: str, rule: RuleKey) -> None:
    items: list[Any] = list(rule.value)

    def options() -> list[Option]:
        known = _listed(rule) if rule.sort == "choices" else sheet.vocabulary.models
        removals = [Option(f"Remove {item}", [*items[:n], *items[n + 1 :]]) for n, item in enumerate(items)]
        addable = (word for word in known if rule.sort == "texts" or word not in items)
        return [*{each.label: each for each in removals}.values(), *(Option(f"Add {w}", [*items, w]) for w in addable)]

    if chosen := sheet.choice(table.field(key), Option(rule_words(rule)), options):
        sheet.write(table.field(key), table.setting({key: chosen.value}))
