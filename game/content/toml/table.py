"""Typed reading of a document's tables. A bad value is reported and replaced, so that reading goes on."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from game.base.problems import quoted, suggestion
from game.base.spelling import POINT_AND_THREE_DIGITS, number_advice
from game.content.toml.document import Document, ThreeDecimals
from game.content.toml.positions import KeyPath
from game.terrain import Tile

LARGEST = 1_000_000
# These fall into the last section if they are typed at the end.
_TOP_LEVEL_KEYS = ("briefing", "ending", "pack", "art", "landscape")
_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,15}(\.[0-9]+)?\s*")


class Table:
    """A key read without a default is required. Keys and choices are read whatever their case."""

    def __init__(self, document: Document, data: dict[str, Any] | None = None, path: KeyPath = ()) -> None:
        self.document = document
        self.path = path
        self._data = document.data if data is None else data
        self._spelling: dict[str, str] = {}
        self._asked: dict[str, None] = {}
        for key in self._data:
            if self._spelling.setdefault(key.lower(), key) != key:
                document.report((*path, key), f"{quoted(key)} is given twice. Remove one.")

    def __contains__(self, key: str) -> bool:
        self._asked[key] = None
        return key in self._spelling

    def __iter__(self) -> Iterator[str]:
        return iter(self._spelling)

    def path_to(self, key: str) -> KeyPath:
        return (*self.path, self._spelling.get(key, key))

    def report(self, key: str, message: str, tile: Tile | None = None, code: str = "bad-value") -> None:
        """A mistake that the game can't run with."""
        self.document.report(self.path_to(key), message, tile, code)

    def advise(self, key: str, message: str, tile: Tile | None = None, code: str = "bad-value") -> bool:
        """A mistake that is safe to play with, and so never locks out a save. Returns whether it was reported."""
        if not self.document.stored:
            self.report(key, message, tile, code)
        return not self.document.stored

    def raw(self, key: str, default: Any = None, example: str = "...") -> Any:
        if key in self and self._data[self._spelling[key]] is not None:
            return self._data[self._spelling[key]]
        if default is None:
            self.report(key, f'"{key}" is missing here. Add {key} = {example}.', code="missing-key")
        return default

    def number(self, key: str, default: float | None = None, low: float = 0, high: float = LARGEST) -> float:
        return self._bounded(key, default, low, high, whole=False)

    def integer(self, key: str, default: int | None = None, low: int = 0, high: int = LARGEST) -> int:
        return int(self._bounded(key, default, low, high, whole=True))

    def _bounded(self, key: str, default: float | None, low: float, high: float, whole: bool) -> float:
        value = self.raw(key, default, str(max(low, 1)))
        number = _as_number(value, whole)
        if number is not None and (low <= number <= high or key not in self):
            self._advise_of_thousands(key, [value], whole)
            return number
        if value is not None:
            wanted = "a whole number" if whole else "a number"
            self.report(
                key, f"{key} must be {wanted} from {low} to {high}, not {_shown(value)}.{_advice([value], whole)}"
            )
        return low

    def _advise_of_thousands(self, key: str, values: Sequence[object], whole: bool) -> None:
        for written in map(_written, values):
            if whole and POINT_AND_THREE_DIGITS.fullmatch(written):
                self.advise(key, f"{key} has the unclear number {quoted(written)}. {number_advice(written)}")

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key, default)
        if not isinstance(value, bool):
            self.report(key, f"{key} must be true or false, without quotes, not {quoted(value)}.")
        return value is True

    def text(self, key: str, default: str | None = None, longest: int | None = None) -> str:
        value = self.raw(key, default, '"..."')
        if value is not None and not isinstance(value, str):
            self.report(key, f"{key} must be text in quotes, not {_shown(value)}.")
        text = value if isinstance(value, str) else ""
        if longest and len(text) > longest and key in self:
            self.report(key, f"{key} has {len(text):,} characters, and the limit is {longest:,}.")
        return text[:longest]

    def texts(self, key: str, most: int) -> tuple[str, ...]:
        value = self.raw(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in values):
            self.report(key, f'{key} must be a list of texts in quotes, such as ["one", "two"].')
        elif len(values) > most:
            self.report(key, f"{key} lists {len(values):,}, and the limit is {most:,}.")
        else:
            return tuple(item.strip() for item in values)
        return ()

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        """One of `choices`, or an empty string after reporting."""
        value = self.raw(key, default, f'"{next(iter(choices), "")}"')
        return self._chosen(key, value, choices) if key in self and value is not None else default or ""

    def choices(self, key: str, choices: Collection[str]) -> tuple[str, ...]:
        values = self.raw(key, [])
        chosen = (self._chosen(key, value, choices) for value in (values if isinstance(values, list) else [values]))
        return tuple(name for name in chosen if name)

    def _chosen(self, key: str, value: object, choices: Collection[str]) -> str:
        name = str(value).strip().lower()
        if name in choices:
            return name
        message = f"unknown {key} {quoted(value)}. {suggestion(name, choices)}"
        self.document.report(self.path_to(key), message, code="unknown-kind", unknown_word=name)
        return ""

    def numbers(
        self, key: str, count: int, default: tuple[float, ...] | None = None, whole: bool = False
    ) -> tuple[float, ...] | None:
        example = str([4, 2, 1][:count])
        value = self.raw(key, default, example)
        if isinstance(value, list | tuple) and len(value) == count:
            read = (_as_number(item, whole) for item in value)
            numbers = tuple(number for number in read if number is not None and abs(number) <= LARGEST)
            if len(numbers) == count:
                self._advise_of_thousands(key, value, whole)
                return numbers
        if value is not None:
            wanted = f"{count} whole numbers" if whole else f"{count} numbers"
            items = value if isinstance(value, list) else []
            advice = _advice(items, whole)
            if len(items) > count and not whole:
                advice = " A fraction takes a decimal point and not a comma."
            self.report(key, f"{key} must be {wanted} in brackets, such as {example}, not {_shown(value)}.{advice}")
        return default

    def tile(self, key: str, default: Tile | None = None) -> Tile | None:
        pair = self.numbers(key, 2, default, whole=True)
        return None if pair is None else (int(pair[0]), int(pair[1]))

    def table(self, key: str) -> "Table":
        value = self.raw(key, {})
        if not isinstance(value, dict):
            self.report(key, f"{key} must be a table, such as {key} = {{ ... }} or a [{key}] section.")
            value = {}
        return self.of(value, self.path_to(key))

    def of(self, data: dict[str, Any], path: KeyPath) -> "Table":
        """Another table of its document, which is read in the same way."""
        return type(self)(self.document, data, path)

    def tables(self, key: str, most: int) -> list["Table"]:
        value = self.raw(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self.report(key, f"{key} must be a list of tables. Start each with [[{key}]], in double brackets.")
            return []
        if len(value) > most:
            self.report(key, f"there are {len(value):,} {key}, and the limit is {most:,}.")
            return []
        return [Table(self.document, item, (*self.path_to(key), index)) for index, item in enumerate(value)]

    def one_or_more(self, key: str, most: int, example: str) -> list["Table"]:
        """A list of tables that can't be empty, or one table by itself."""
        value = self.raw(key, example=example)
        if isinstance(value, dict):
            return [self.table(key)]
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            return self.tables(key, most)
        if value is not None:
            self.report(key, f"{key} must be a list of one or more tables, such as {example}.")
        return []

    def counts(self, key: str, names: Collection[str], high: int = LARGEST) -> dict[str, int]:
        """A table such as { wood = 10 }, in the order of `names` and without its zeros."""
        table = self.table(key)
        counts = {name: table.integer(name, 0, high=high) for name in names}
        table.finish()
        return {name: count for name, count in counts.items() if count}

    def finish(self) -> None:
        """Advise of the keys that nothing asked for."""
        for key in self._spelling:
            if key not in self._asked and not self.document.stored:
                self.document.problem_paths.append(self.path_to(key))
                offset = self.document.span(self.path_to(key)).key
                advice = suggestion(key, self._asked)
                if self.path and key in _TOP_LEVEL_KEYS:
                    advice = "Move it to the top of the file, before any [section]."
                self.document.report_at(offset, f"unknown key {quoted(key)}. {advice}", None, "unknown-key", key)


def _as_number(value: object, whole: bool) -> float | None:
    if isinstance(value, ThreeDecimals) or (isinstance(value, str) and _NUMBER.fullmatch(value)):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return None if whole and value % 1 else value


def _written(value: object) -> str:
    if isinstance(value, ThreeDecimals):
        return f"{value:.3f}"
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _shown(value: object) -> str:
    return quoted(_written(value))


def _advice(values: Sequence[object], whole: bool) -> str:
    """A sentence to append, about the first value whose spelling keeps it from being read as a number."""
    unread = (value for value in values if isinstance(value, str | ThreeDecimals) and _as_number(value, whole) is None)
    return next((f" {advice}" for value in unread if (advice := number_advice(_written(value)))), "")
