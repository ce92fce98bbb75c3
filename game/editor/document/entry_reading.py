"""Reading one entry by itself, whatever is around it."""

import math
from collections.abc import Iterator
from typing import Any

from game.content.entries.decorations import read_decoration
from game.content.entries.names import Names, as_word
from game.content.entries.placing import Placing
from game.content.entries.things import ThingReader
from game.content.rules import Rules
from game.content.sides import SIDES
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.content.toml.table import Table
from game.editor.document.listing import Entry, Read
from game.editor.map_entries import PLACE_KEYS, MapEntry
from game.editor.toml_data import find
from game.terrain import Terrain


def unreported(data: Entry, path: KeyPath = ()) -> Table:
    """Nobody looks at its mistakes."""
    return Table(Document("", data, most_problems=math.inf), data, path)


class EntryReader:
    def __init__(self, rules: Rules, terrain: Terrain) -> None:
        self._rules = rules
        self._terrain = terrain
        self._placing = Placing(terrain, rules, anywhere=True)

    def read(self, table: str, entry: Entry, number: int) -> Iterator[Read]:
        """Nothing if it has no place. A goal has one for each part of its condition that has."""
        for part, data in _with_parts(entry) if table == "goals" else [((), entry)]:
            fields = unreported(data, (table, number))
            if PLACE_KEYS[table] in fields and (at := fields.tile(PLACE_KEYS[table])):
                word = {"raids": "", "decorations": "model"}.get(table, "kind")
                name = as_word(fields.text(word, "")) if word else "raid"
                turn = 0 if table == "decorations" else fields.integer("turn", 0, high=3)
                kind = self._rules.buildings.get(name) if table == "buildings" else None
                size = kind.turned_size(turn) if kind else (1, 1)
                to = fields.tile("to") if table == "goals" and "to" in fields else None
                thing = MapEntry(table, number, name, at, size, turn, fields.choice("side", SIDES, ""), to, part)
                yield self._as_shown(thing, entry, fields)

    def _as_shown(self, thing: MapEntry, entry: Entry, fields: Table) -> Read:
        if thing.table == "decorations":
            return Read(thing, read_decoration(fields, self._placing))
        if thing.table not in ("buildings", "units"):
            return Read(thing)
        names = Names({thing.table: entry} if "name" in fields else {}, self._rules)
        reader = ThingReader(self._rules, names, self._placing)
        placed = (reader.placed_building if thing.table == "buildings" else reader.placed_unit)(fields, "kind")
        building = thing.building(self._rules)
        on_map = all(map(self._terrain.contains, thing.tiles))
        name = as_word(names.given(fields))
        return Read(thing, placed if on_map else None, name, building is not None and building.enemy)


def _with_parts(condition: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Entry]]:
    if isinstance(condition, dict):
        yield path, condition
        parts = find(condition, ("of",))[1]
        yield from _with_parts(parts, (*path, "of"))
        for number, part in enumerate(parts if isinstance(parts, list) else ()):
            yield from _with_parts(part, (*path, "of", number))
