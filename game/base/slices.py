"""Marks the places at which long work can stop for a while, if it is a `SlicedJob`."""

import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

_here = threading.local()


def give_way_by(wait_for_turn: Callable[[], None]) -> None:
    """For the rest of this thread."""
    _here.wait_for_turn = wait_for_turn


def give_way() -> None:
    """In a job, wait here for its next turn if this one is over. Anywhere else it does nothing."""
    if hasattr(_here, "wait_for_turn"):
        _here.wait_for_turn()


def in_slices(items: Iterable[Item], at_once: int = 32) -> Iterable[Item]:
    """The same items, with `give_way` called every so many."""

    def sliced(rest: Iterator[Item]) -> Iterator[Item]:
        while some := list(islice(rest, at_once)):
            give_way()
            yield from some

    return sliced(iter(items)) if hasattr(_here, "wait_for_turn") else items
