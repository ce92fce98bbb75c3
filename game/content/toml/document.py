"""A parsed TOML file that collects its problems, each with its line and column."""

import tomllib
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from game.base.problems import InputError, Problem
from game.base.reading import read_text
from game.base.spelling import POINT_AND_THREE_DIGITS
from game.content.toml.positions import KeyPath, Span, find_spans, line_and_column
from game.content.toml.syntax import syntax_problem
from game.terrain import Tile

MAX_PIECES = 400_000

_MOST_PROBLEMS = 200


class ThreeDecimals(float):
    """A number written like 1.000, whose point may have been meant to mark thousands."""


def parse_toml(text: str) -> dict[str, Any]:
    return tomllib.loads(text, parse_float=_parse_float)


def count_pieces(text: str) -> int:
    return sum(map(text.count, "\n=[{,"))


def _parse_float(text: str) -> float:
    return ThreeDecimals(text) if POINT_AND_THREE_DIGITS.fullmatch(text) else float(text)


class Document:
    """`text` is absent for data that came from no TOML file. A document that was `stored` in a save gets no advice."""

    def __init__(
        self,
        name: str,
        data: dict[str, Any],
        text: str | None = None,
        most_problems: float = _MOST_PROBLEMS,
        stored: bool = False,
    ) -> None:
        self.name = name
        self.data = data
        self.text = text
        self.stored = stored
        self.problems: list[Problem] = []
        self.problem_paths: list[KeyPath] = []
        self._most_problems = most_problems

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls.parse(str(path), read_text(path))

    @classmethod
    def parse(cls, name: str, text: str) -> "Document":
        if count_pieces(text) > MAX_PIECES:  # counted first, because parsing them would be slow
            raise InputError(Problem(name, f"has more than the limit of {MAX_PIECES:,} lines, keys and values."))
        try:
            return cls(name, parse_toml(text), text)
        except tomllib.TOMLDecodeError as error:
            raise InputError(syntax_problem(name, text, str(error))) from error
        except (RecursionError, ValueError) as error:
            message = "has brackets nested too deeply or a number too long to read."
            raise InputError(Problem(name, message, 1, 1)) from error

    @cached_property
    def spans(self) -> dict[KeyPath, Span]:
        return find_spans(self.text or "")

    def span(self, path: KeyPath) -> Span:
        """Where a value stands, or else the nearest table that would hold it."""
        while path and path not in self.spans:
            path = path[:-1]
        return self.spans.get(path, Span(0, 0, 0))

    def report(
        self, path: KeyPath, message: str, tile: Tile | None = None, code: str = "bad-value", unknown_word: str = ""
    ) -> None:
        self.problem_paths.append(path)
        self.report_at(self.span(path).start, message, tile, code, unknown_word)

    def report_at(self, offset: int, message: str, tile: Tile | None, code: str, unknown_word: str = "") -> None:
        self.problems.append(replace(self.problem_at(offset, message, tile, code), unknown_word=unknown_word))
        if len(self.problems) >= self._most_problems:
            self.raise_problems()

    def problem_at(self, offset: int, message: str, tile: Tile | None, code: str) -> Problem:
        line, column = (None, None) if self.text is None else line_and_column(self.text, offset)
        return Problem(self.name, message, line, column, tile, code)

    def raise_problems(self) -> None:
        if self.problems:
            raise InputError(*sorted(self.problems, key=lambda problem: problem.line or 0))
