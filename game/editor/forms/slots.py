"""The sorts of blank in a sentence. Each knows its keys, its first value, its words and its field."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from game.base.lines import Tone
from game.content.entries.names import LONGEST_NAME
from game.content.toml.table import LARGEST
from game.editor.forms.node import Node, Values, as_number, as_text
from game.editor.forms.renaming import renamed
from game.editor.forms.sheet import Sheet
from game.editor.forms.vocabulary import Vocabulary, Words
from game.ui.inputs.drop_down import Option
from game.ui.inputs.stepper import Steps
from game.ui.inputs.text_box import BoxStyle

MIXED = "mixed"
MISSING = Option("choose…", tone=Tone.BAD)
_COUNT = Steps(1, LARGEST)
_HEALTH = Steps(1, LARGEST, 10)
_NAME = BoxStyle("none", LONGEST_NAME)


@dataclass(frozen=True)
class Slot(ABC):
    key: str

    def keys(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        return (self.key,)

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        """What a new sentence holds in it."""
        return {}

    def start_elsewhere(self, vocabulary: Vocabulary, node: Node) -> Values:
        """What else must be written for that to be valid."""
        return {}

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        return node.text(self.key) or "…"

    @abstractmethod
    def show(self, sheet: Sheet, node: Node) -> None: ...


@dataclass(frozen=True)
class Number(Slot):
    first: float | None = None  # with none, the key may be left out
    steps: Steps = _COUNT
    usual: float | None = None  # what it is if it is left out
    absent: str = ""  # the words for that, if it is no number

    def _usual(self, vocabulary: Vocabulary, node: Node) -> float | None:
        return self.usual

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        return {} if self.first is None else {self.key: self.first}

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        usual = self._usual(vocabulary, node)
        return node.text(self.key) or self.absent or ("…" if usual is None else f"{usual:g}")

    def show(self, sheet: Sheet, node: Node) -> None:
        value, usual = node.number(self.key), self._usual(sheet.vocabulary, node)
        hint = MIXED if self.key in node.mixed else self.absent or ("" if usual is None else f"{usual:g}")
        wrong = self.first is not None and usual is None
        if self.key in node.data:
            wrong = value is None or not self.steps.low <= value <= self.steps.high
        base = (usual or 0) if value is None else value
        name = node.field(self.key)
        steps = self.steps._replace(low=0) if self.absent else self.steps  # below the lowest, it is left out
        if (given := sheet.number(name, node.text(self.key), base, steps, hint, wrong)) is not None:
            sheet.write(name, node.setting({self.key: None if given == "" or (self.absent and not given) else given}))


@dataclass(frozen=True)
class Health(Number):
    key: str = "health"
    steps: Steps = _HEALTH

    def _usual(self, vocabulary: Vocabulary, node: Node) -> float | None:
        kind = vocabulary.kind_of(node)
        return kind.health if kind else None

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        return {self.key: self._usual(vocabulary, node) or 100}


@dataclass(frozen=True)
class Pair(Slot):
    """Two numbers."""

    steps: Steps = _COUNT
    usual: tuple[float, ...] = (0, 0)

    def show(self, sheet: Sheet, node: Node) -> None:
        held = node.data.get(self.key)
        pair = held if isinstance(held, list) and len(held) == 2 else None
        width = (sheet.flow.rest - sheet.gui.px(4)) // 2
        for number, axis in enumerate("xy"):
            value = as_number(pair[number]) if pair else self.usual[number]
            hint = MIXED if self.key in node.mixed else f"{self.usual[number]:g}"
            name, text = node.field(f"{self.key} {axis}"), as_text(pair[number]) if pair else ""
            wrong = value is None or (held is not None and not pair)
            if (given := sheet.number(name, text, value or 0, self.steps, hint, wrong, width)) is not None:
                changed = list(pair or self.usual)
                changed[number] = self.usual[number] if given == "" else given
                sheet.write(name, node.setting({self.key: changed}))


@dataclass(frozen=True)
class Text(Slot):
    style: BoxStyle
    first: str = ""  # with none, the key may be left out
    least_lines: int = 1

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        return {self.key: self.first} if self.first else {}

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        return f"“{' '.join(node.text(self.key).split())}”"

    def show(self, sheet: Sheet, node: Node) -> None:
        name = node.field(self.key)
        style = replace(self.style, hint=MIXED) if self.key in node.mixed else self.style
        wrong = not isinstance(node.data.get(self.key, ""), str)
        if (typed := sheet.text(name, node.text(self.key), style, self.least_lines, wrong)) is not None:
            sheet.write(name, self._values(sheet.vocabulary, node, typed))

    def _values(self, vocabulary: Vocabulary, node: Node, typed: str) -> Values:
        return node.setting({self.key: typed or None})


@dataclass(frozen=True)
class Name(Text):
    """Of things, or of a trigger."""

    key: str = "name"
    style: BoxStyle = _NAME

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        kind = vocabulary.kind_of(node)
        return {self.key: vocabulary.unused_name(kind.label if kind else "stranger")}

    def _values(self, vocabulary: Vocabulary, node: Node, typed: str) -> Values:
        return renamed(vocabulary, node, typed.strip())


@dataclass(frozen=True)
class Choice(Slot):
    among: Callable[[Vocabulary], Words]
    absent: str = ""  # the words for leaving it out, if it may be
    first: Callable[[Vocabulary], Any] | None = None  # by default the first option, unless it may be left out
    invent: Callable[[Vocabulary, str], Option | None] | None = None
    counted: bool = False  # it is a kind, whose plural goes with a count
    zero_is_absent: bool = False

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        options = () if self.absent else self.among(vocabulary).values()
        value = (self.first and self.first(vocabulary)) or next((option.value for option in options), None)
        return {} if value is None else {self.key: value}

    def shown(self, vocabulary: Vocabulary, node: Node) -> Option:
        word = node.word(self.key)
        if self.key in node.mixed:
            return Option(MIXED, tone=Tone.QUIET)
        if self.key not in node.data or (self.zero_is_absent and node.number(self.key) == 0):
            return Option(self.absent) if self.absent else MISSING
        option = self.among(vocabulary).get(word) or (self.invent and self.invent(vocabulary, node.text(self.key)))
        if option and self.counted and node.number("count") not in (None, 1):
            return in_plural(vocabulary, option)
        return option or Option(node.text(self.key), tone=Tone.BAD)

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        return self.shown(vocabulary, node).label

    def options(self, vocabulary: Vocabulary, node: Node) -> list[Option]:
        left_out = self.key not in node.data and self.key not in node.mixed
        options = [Option(self.absent, ticked=left_out)] if self.absent else []
        held = node.word(self.key)
        return options + [replace(each, ticked=word == held) for word, each in self.among(vocabulary).items()]

    def show(self, sheet: Sheet, node: Node) -> None:
        vocabulary, invent = sheet.vocabulary, self.invent
        chosen = sheet.choice(
            node.field(self.key),
            self.shown(vocabulary, node),
            lambda: self.options(vocabulary, node),
            (lambda typed: invent(vocabulary, typed)) if invent else None,
        )
        if chosen and not chosen.ticked:
            self.take(sheet, node, chosen.value)

    def take(self, sheet: Sheet, node: Node, value: Any) -> None:
        sheet.write(node.field(self.key), node.setting({self.key: value}))


@dataclass(frozen=True)
class Sound(Choice):
    def take(self, sheet: Sheet, node: Node, value: Any) -> None:
        sheet.state.shell.sounds.play(value)
        super().take(sheet, node, value)


@dataclass(frozen=True)
class Flag(Slot):
    off: str
    on: str

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        return self.on if node.data.get(self.key) is True else self.off

    def show(self, sheet: Sheet, node: Node) -> None:
        held = node.data.get(self.key, False)
        shown = Option(self.words(sheet.vocabulary, node))
        if not isinstance(held, bool):
            shown = Option(node.text(self.key), tone=Tone.BAD)
        options = [Option(self.off, None, ticked=held is False), Option(self.on, True, ticked=held is True)]
        if (chosen := sheet.choice(node.field(self.key), shown, lambda: options)) and not chosen.ticked:
            sheet.write(node.field(self.key), node.setting({self.key: chosen.value}))


@dataclass(frozen=True)
class Amounts(Slot):
    """So many of this, and so many of that. With no key of its own, they are keys of the sentence."""

    among: Callable[[Vocabulary], Words]
    first: int
    steps: Steps

    def keys(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        return (self.key,) if self.key else tuple(self.among(vocabulary))

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        amounts = dict.fromkeys(list(self.among(vocabulary))[:1], self.first)
        return {self.key: amounts} if self.key else amounts

    def held(self, vocabulary: Vocabulary, node: Node) -> tuple[Node, dict[str, Option]]:
        """Their table, and what each of its keys is called."""
        table, known = node.inner(self.key) if self.key else node, self.among(vocabulary)
        shown = {word: known.get(word, Option(word, tone=Tone.BAD)) for word in table.data if self.key or word in known}
        return table, {
            word: in_plural(vocabulary, each) if self.key and table.number(word) != 1 else each
            for word, each in shown.items()
        }

    def words(self, vocabulary: Vocabulary, node: Node) -> str:
        table, shown = self.held(vocabulary, node)
        return ", ".join(f"{table.text(word)} {option.label}" for word, option in shown.items()) or "nothing"

    def show(self, sheet: Sheet, node: Node) -> None:
        table, shown = self.held(sheet.vocabulary, node)
        unused = [option for word, option in self.among(sheet.vocabulary).items() if word not in shown]
        others = [Option("Remove", tone=Tone.WARNING)] * (len(shown) > 1) + unused
        for number, (word, option) in enumerate(shown.items()):
            sheet.flow.keep_together(sheet.gui.words(option.label).width + sheet.gui.px(150 if number else 120))
            sheet.flow.words("and" if number else "")
            value, name = table.number(word), node.field(f"{word} count")
            given = sheet.number(name, table.text(word), value or 0, self.steps, wrong=value is None)
            if given is not None:
                sheet.write(name, table.setting({word: given or None}))
            if chosen := sheet.choice(name := node.field(f"{word} kind"), option, lambda: others):
                swapped = {chosen.value: table.data[word]} if chosen.value else {}
                sheet.write(name, table.setting(swapped | {word: None}))
        name = node.field("add")
        if unused and (chosen := sheet.menu(name, "plus", "Add another sort", lambda: unused)):
            added = {chosen.value: self.first}
            sheet.write(name, table.setting(added) if table.data else node.setting({self.key: added}))


def in_plural(vocabulary: Vocabulary, option: Option) -> Option:
    kind = vocabulary.rules.units.get(option.value) or vocabulary.rules.buildings.get(option.value)
    return replace(option, label=option.label.replace(kind.label, kind.plural, 1)) if kind else option
