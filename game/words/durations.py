"""Lengths of time in words."""

from collections.abc import Sequence

from game.base.lines import counted
from game.content.rules import TICKS_PER_SECOND

_MOST_NAMED_NIGHTS = 6
_DAY = 24 * 3600
_UNITS = (("year", 365 * _DAY), ("month", 30 * _DAY), ("week", 7 * _DAY), ("day", _DAY), ("hour", 3600), ("minute", 60))


def time_ago(seconds: float) -> str:
    return next((f"{counted(int(seconds // long), unit)} ago" for unit, long in _UNITS if seconds >= long), "just now")


def describe_nights(nights: Sequence[int]) -> str:
    numbers = ", ".join(map(str, nights[:_MOST_NAMED_NIGHTS])) + "…" * bool(nights[_MOST_NAMED_NIGHTS:])
    return f"night{'s' * bool(nights[1:])} {numbers}"


def clock(ticks: int) -> str:
    """Minutes and seconds."""
    return "{}:{:02}".format(*divmod(ticks // TICKS_PER_SECOND, 60))
