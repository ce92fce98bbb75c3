"""Reading all of a level but its land and its long lists of things, of which it needs only a few."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.base.problems import Problem
from game.content.draft import Draft
from game.content.entries.names import as_word
from game.content.level import Level
from game.content.toml.document import Document
from game.editor.document.listing import Entry, Listing
from game.editor.toml_data import listed
from game.terrain import Terrain

LONG_LISTS = ("buildings", "units", "decorations")


@dataclass(frozen=True, eq=False)
class Scenario:
    data: dict[str, Any]  # without the map and the long lists
    words: list[int]  # the hashes of all that it says, among which are the names that it uses

    @classmethod
    def of(cls, data: dict[str, Any], previous: "Scenario | None") -> "Scenario":
        """The previous one itself, if nothing in it has changed."""
        own = {key: value for key, value in data.items() if key.lower() not in (*LONG_LISTS, "map")}
        if previous and own.keys() == previous.data.keys() and all(own[key] is previous.data[key] for key in own):
            return previous
        said = (word for table in ("goals", "hints", "triggers") for word in _texts(listed(own, table)))
        return cls(own, [hash(word) for word in map(as_word, set(said)) if word])

    def needs(self, listings: Mapping[str, Listing]) -> dict[str, list[int]]:
        """The numbers of the entries that it names, or may ask to be destroyed."""
        found = {}
        for table in ("buildings", "units"):
            rows = listings[table].rows
            needed = np.isin(rows["name"], self.words) | (rows["enemy"] & (hash("destroy") in self.words))
            found[table] = rows["number"][needed].tolist()
        return found

    def level(self, draft: Draft, terrain: Terrain, things: Mapping[str, list[Entry]]) -> Level:
        return draft.salvage(self._document(draft, things), terrain, anywhere=True)

    def problems(self, draft: Draft, terrain: Terrain, things: Mapping[str, list[Entry]]) -> list[Problem]:
        document = self._document(draft, things)
        draft.salvage(document, terrain)
        return document.problems

    def _document(self, draft: Draft, things: Mapping[str, list[Entry]]) -> Document:
        return Document(draft.file, self.data | dict(things), most_problems=math.inf)


def entries_numbered(listings: Mapping[str, Listing], numbers: Mapping[str, Collection[int]]) -> dict[str, list[Entry]]:
    return {table: [listings[table].entries[number] for number in sorted(these)] for table, these in numbers.items()}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    else:
        yield str(value)
