"""Every key that the rules have, with its sort, its range and its value, learnt by watching the rules reader."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from game.base.problems import InputError
from game.content.rules import Rules
from game.content.rules_file import laid_over
from game.content.toml.document import Document
from game.content.toml.table import Table

RulePath = tuple[str, ...]  # under [rules], in lower case
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class RuleKey:
    sort: Literal["number", "pair", "flag", "text", "texts", "choice", "choices"]
    value: Any
    low: float = 0
    high: float = 0
    whole: bool = True
    among: tuple[str, ...] = ()


def rule_keys(base: Rules, overrides: dict[str, Any]) -> dict[RulePath, RuleKey]:
    """In the order in which they are read. Mistakes in `overrides` don't stop it."""
    document = _Watched(overrides)
    with suppress(InputError):
        laid_over(base, _WatchedTable(document), base.origin)
    return document.keys


class _Watched(Document):
    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__("", data, most_problems=float("inf"))
        self.keys: dict[RulePath, RuleKey] = {}


class _WatchedTable(Table):
    def _noted(self, key: str, sort: Any, value: _Value, **details: Any) -> _Value:
        assert isinstance(self.document, _Watched)
        self.document.keys[(*(str(step).lower() for step in self.path), key)] = RuleKey(sort, value, **details)
        return value

    def _bounded(self, key: str, default: float | None, low: float, high: float, whole: bool) -> float:
        return self._noted(
            key, "number", super()._bounded(key, default, low, high, whole), low=low, high=high, whole=whole
        )

    def numbers(
        self, key: str, count: int, default: tuple[float, ...] | None = None, whole: bool = False
    ) -> tuple[float, ...] | None:
        return self._noted(key, "pair", super().numbers(key, count, default, whole))

    def flag(self, key: str, default: bool = False) -> bool:
        return self._noted(key, "flag", super().flag(key, default))

    def text(self, key: str, default: str | None = None, longest: int | None = None) -> str:
        return self._noted(key, "text", super().text(key, default, longest), high=longest or 0)

    def texts(self, key: str, most: int) -> tuple[str, ...]:
        return self._noted(key, "texts", super().texts(key, most))

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        return self._noted(key, "choice", super().choice(key, choices, default), among=tuple(choices))

    def choices(self, key: str, choices: Collection[str]) -> tuple[str, ...]:
        return self._noted(key, "choices", super().choices(key, choices), among=tuple(choices))
