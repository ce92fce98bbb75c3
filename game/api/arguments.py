"""Checks a caller's arguments before anything is changed, and gives them back as plain values."""

import os
import reprlib
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from numbers import Integral, Real
from typing import Any, cast

import numpy as np

from game.base.problems import printable, quoted, suggestion
from game.content.kinds import Goods
from game.content.toml.table import LARGEST

_LARGEST = 2**31


def whole(value: Any, name: str, low: int = -_LARGEST, high: int = _LARGEST) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}")
    return int(value)


def number(value: Any, name: str, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {reprlib.repr(value)}")
    if not low <= cast(float, value) <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}")
    return float(value)


def flag(value: Any, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


def items(value: Any, name: str, example: str, count: int | None = None) -> list[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        found = list(islice(value, None if count is None else count + 1))
        if count in (None, len(found)):
            return found
    raise TypeError(f"{name} must be {example}, not {reprlib.repr(value)}")


def whole_pair(value: Any, name: str, low: int = -_LARGEST, high: int = _LARGEST) -> tuple[int, int]:
    first, second = items(value, name, "two whole numbers, such as (4, 5)", 2)
    return whole(first, f"each part of {name}", low, high), whole(second, f"each part of {name}", low, high)


def number_pair(value: Any, name: str) -> tuple[float, float]:
    first, second = items(value, name, "two numbers, such as (400, 300)", 2)
    return number(first, f"each part of {name}"), number(second, f"each part of {name}")


def ids(value: Any, name: str = "units") -> tuple[int, ...]:
    return tuple(whole(item, f"each id in {name}", 0) for item in items(value, name, "a list of ids, such as [7]"))


def text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"the {name} must be named in text, not {reprlib.repr(value)}")
    return value


def known_name(value: Any, name: str, known: Collection[str]) -> str:
    if text(value, name).lower() not in known:
        advice = suggestion(value, known) if known else "These rules have none."
        raise ValueError(printable(f"unknown {name} {quoted(value)}. {advice}"))
    return str(value).lower()


def goods(value: Any, name: str) -> Goods:
    if not isinstance(value, Mapping):
        raise TypeError(f'{name} must be a dict, such as {{"wood": 200}}, not {reprlib.repr(value)}')
    return {text(key, "resource").lower(): whole(amount, key, 0, LARGEST) for key, amount in value.items()}


def raiders(value: Any, name: str, enemies: Collection[str]) -> tuple[tuple[str, int], ...]:
    if not isinstance(value, Mapping):
        raise TypeError(f'{name} must be a dict, such as {{"raider": 10}}, not {reprlib.repr(value)}')
    return tuple((known_name(key, "enemy", enemies), whole(count, key, 0)) for key, count in value.items())


def file_name(value: Any, name: str) -> str:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text or a Path, not {reprlib.repr(value)}")
    return text
