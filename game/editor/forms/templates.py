"""A sentence's template, taken apart."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.editor.forms.node import Node, Values
from game.editor.forms.sheet import Sheet
from game.editor.forms.slots import Number, Slot
from game.editor.forms.vocabulary import Vocabulary


@dataclass(frozen=True)
class Inner(Slot):
    """Sentences of its own, which whoever shows a sentence puts under it."""

    first: Any

    def start(self, vocabulary: Vocabulary, node: Node) -> dict[str, Any]:
        return {self.key: self.first}

    def show(self, sheet: Sheet, node: Node) -> None:
        """It takes no room in its own sentence."""


@dataclass(frozen=True)
class Verb:
    """The words on the button that chooses the kind."""

    text: str


Piece = str | Verb | Slot


@dataclass(frozen=True)
class Clause:
    pieces: tuple[Piece, ...]
    optional: bool

    @property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]

    @property
    def label(self) -> str:
        return " ".join(_agreeing(piece, True) if isinstance(piece, str) else "…" for piece in self.pieces)

    def is_in(self, node: Node) -> bool:
        return not self.optional or self.slots[0].key in node.data


@dataclass(frozen=True)
class Sentence:
    kind: str
    title: str  # in the list of kinds
    clauses: tuple[Clause, ...]
    marker: str  # the key that tells it from the other sentence of its kind

    @classmethod
    def parse(cls, kind: str, title: str, template: str, blanks: Mapping[str, Slot], marker: str) -> "Sentence":
        def piece(text: str) -> Piece:
            return blanks[text[1:-1]] if text[0] == "{" else Verb(text[1:-1]) if text[0] == "[" else text.strip()

        parts = (re.findall(r"\{\w+\}|\[.*?\]|[^{\[ ][^{\[]*", part) for part in re.split(r"[()]", template))
        return cls(
            kind, title, tuple(Clause(tuple(map(piece, each)), n % 2 == 1) for n, each in enumerate(parts)), marker
        )

    @property
    def slots(self) -> list[Slot]:
        return [slot for clause in self.clauses for slot in clause.slots]

    def keys(self, vocabulary: Vocabulary) -> list[str]:
        return [key for slot in self.slots for key in slot.keys(vocabulary)]

    def pieces(self, node: Node) -> Iterator[Piece]:
        """Those that it has there, with their words in agreement."""
        several = False
        for piece in (piece for clause in self.clauses if clause.is_in(node) for piece in clause.pieces):
            if isinstance(piece, Slot):
                several = node.number(piece.key) not in (None, 1) if isinstance(piece, Number) else several
                several |= isinstance(piece, Number) and piece.usual == 0 and piece.key not in node.data
                yield piece
            else:
                yield Verb(_agreeing(piece.text, several)) if isinstance(piece, Verb) else _agreeing(piece, several)

    def started(self, vocabulary: Vocabulary, node: Node) -> tuple[dict[str, Any], Values]:
        """A valid table of this kind in place of that one, and what else it needs. It keeps what the two share."""
        table: dict[str, Any] = {"kind": self.kind}
        elsewhere: Values = {}
        for clause in self.clauses:
            for slot in clause.slots:
                kept = {key: node.data[key] for key in slot.keys(vocabulary) if key in node.data}
                if kept and not (clause.optional and slot.key == "at"):
                    table |= kept
                elif not clause.optional:
                    table |= slot.start(vocabulary, node)
                    elsewhere |= slot.start_elsewhere(vocabulary, node)
        return table, elsewhere


def sentence_for(sentences: Sequence[Sentence], node: Node) -> Sentence | None:
    kind = node.word("kind")
    fitting = (each for each in sentences if each.kind == kind and (not each.marker or each.marker in node.data))
    return max(fitting, key=lambda each: bool(each.marker), default=None)


def _agreeing(text: str, several: bool) -> str:
    return re.sub(r"(\w+)\|(\w+)", r"\2" if several else r"\1", text)
