"""Giving things or a trigger another name, with all that speaks of them."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from game.content.toml.positions import KeyPath
from game.editor.forms.node import Node, Values, as_word, lowered
from game.editor.forms.vocabulary import Vocabulary
from game.editor.toml_data import find

_KEYS_FOR_THINGS = ("who", "speaker", "portrait")
_KEYS_FOR_TRIGGERS = ("trigger", "after")


def renamed(vocabulary: Vocabulary, node: Node, name: str) -> Values:
    """What speaks of a name that others still bear stays as it is."""
    state = vocabulary.state
    is_trigger = node.path[0] == "triggers" and len(node.path) == 2
    if is_trigger:
        bearers = Counter(map(as_word, vocabulary.trigger_names))
    else:
        bearers = Counter({word: len(things) for word, things in vocabulary.placed.items()})
        bearers.update(spawn.word("name") for spawn in vocabulary.spawns)
    leaving = Counter(as_word(find(state.data, (*path, "name"))[1] or "") for path in node.paths)
    vacated = {word for word, count in leaving.items() if word and count >= bearers[word]}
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
