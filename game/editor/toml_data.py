"""Finding, comparing and changing parsed TOML. A change gives a copy."""

from collections.abc import Collection
from typing import Any

from game.content.toml.positions import KeyPath


def find(data: Any, path: KeyPath) -> tuple[KeyPath, Any]:
    """The path as the file spells it, and its value or None. Like the level reader, it takes the first of any case."""
    spelled: KeyPath = ()
    for step in path:
        if isinstance(data, dict):
            step = next((key for key in data if key.lower() == str(step).lower()), step)
            data = data.get(step)
        else:
            present = isinstance(data, list) and isinstance(step, int) and -len(data) <= step < len(data)
            data = data[step] if present else None
        spelled += (step,)
    return spelled, data


def listed(data: dict[str, Any], table: str) -> list[dict[str, Any]]:
    """The list that the level reader reads and edits change, should the file spell its name in two ways."""
    found = find(data, (table,))[1]
    return found if isinstance(found, list) and set(map(type, found)) == {dict} else []


def same(first: Any, second: Any) -> bool:
    """Unlike ==, it tells 1 from 1.0 and true, and finds nan equal to itself."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(same(first[key], second[key]) for key in first)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(same, first, second))
    return type(first) is type(second) and (first == second or repr(first) == repr(second))


def laid_under(data: Any, more: Any) -> Any:
    """With the keys of `more` that it lacks, at any depth."""
    if not isinstance(data, dict) or not isinstance(more, dict):
        return more if data is None else data
    found = {key: find(data, (key,)) for key in more}
    return data | {spelled[0]: laid_under(own, more[key]) for key, (spelled, own) in found.items()}


def with_item(data: Any, path: KeyPath, value: Any) -> Any:
    changed = data.copy()
    changed[path[0]] = with_item(data[path[0]], path[1:], value) if path[1:] else value
    return changed


def without_items(data: Any, paths: Collection[KeyPath]) -> Any:
    if not paths:
        return data
    below: dict[str | int, list[KeyPath]] = {}
    for path in paths:
        below.setdefault(path[0], []).append(path[1:])
    items = data.items() if isinstance(data, dict) else enumerate(data)
    kept = {step: without_items(item, below.get(step, ())) for step, item in items if () not in below.get(step, ())}
    return kept if isinstance(data, dict) else list(kept.values())
