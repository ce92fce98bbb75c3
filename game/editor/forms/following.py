"""Finding entries again after an undo, a reload or an edit elsewhere has changed their list."""

from collections.abc import Iterable, Sequence
from typing import Any

_MOST_SEARCHED = 20


def followed(old: Sequence[Any], new: Sequence[Any], numbers: Iterable[int]) -> list[int]:
    """The numbers of those that are still there. In a list that kept its length, one may have changed where it was."""
    found = []
    searches = 0
    for number in (number for number in numbers if number < len(old)):
        entry = old[number]
        if number < len(new) and new[number] == entry:
            found.append(number)
            continue
        searches += 1
        equal = (n for n, each in enumerate(new if searches <= _MOST_SEARCHED else ()) if each == entry)
        moved = next((n for n in equal if n >= len(old) or old[n] != entry), None)
        if moved is not None or len(old) == len(new):
            found.append(number if moved is None else moved)
    return found
