"""Giving things or a trigger another name, with all that speaks of them."""

from collections.abc import Collection, Iterator
from typing import Any

from game.content.toml.positions import KeyPath
from game.editor.forms.node import Node, Values, as_word, lowered
from game.editor.forms.vocabulary import Vocabulary

_KEYS_FOR_THINGS = ("who", "speaker", "portrait")
_KEYS_FOR_TRIGGERS = ("trigger", "after")


def renamed(vocabulary: Vocabulary, node: Node, name: str) -> Values:
    """What speaks of a name that others still bear stays as it is."""
    state = vocabulary.state
    is_trigger = node.path[0] == "triggers" and len(node.path) == 2
    tables = ("triggers",) if is_trigger else ("buildings", "units")
    bearers: Values = {(table, n): entry for table in tables for n, entry in enumerate(state.entries(table))}
    bearers |= {} if is_trigger else {spawn.path: spawn.data for spawn in vocabulary.spawns}
    names = {path: as_word(lowered(entry).get("name", "")) for path, entry in bearers.items()}
    vacated = {names.pop(path, "") for path in node.paths} - {"", *names.values()}
    values = node.setting({"name": name or None})
    keys = _KEYS_FOR_TRIGGERS if is_trigger else _KEYS_FOR_THINGS
    for table in ("goals", "hints", "triggers") if name and vacated else ():
        values |= dict.fromkeys(_mentions(state.entries(table), (table,), keys, vacated), name)
    return values


def _mentions(value: Any, path: KeyPath, keys: Collection[str], names: Collection[str]) -> Iterator[KeyPath]:
    for step, item in enumerate(value) if isinstance(value, list) else lowered(value).items():
        if isinstance(item, dict | list):
            yield from _mentions(item, (*path, step), keys, names)
        elif step in keys and as_word(item) in names:
            yield (*path, step)
