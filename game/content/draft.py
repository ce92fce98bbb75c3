"""A level being edited. It is its file's text, so what is saved is exactly what was changed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from game.content.document import Document
from game.content.footprints import footprint
from game.content.level import Level
from game.content.level_file import salvage_level
from game.content.level_text import with_terrain
from game.content.positions import KeyPath
from game.content.rules import Rules
from game.content.table import Table
from game.content.tiled.importing import Imported
from game.content.toml_edits import Editable
from game.terrain import Terrain, Tile

_PLACE_KEYS = {"buildings": "at", "units": "at", "raids": "from", "goals": "at"}


@dataclass(frozen=True)
class Thing:
    """An entry that has a place on the map, whether or not it may stand there."""

    table: str
    entry: int
    kind: str
    at: Tile
    size: Tile = (1, 1)
    turn: int = 0

    @property
    def tiles(self) -> list[Tile]:
        return footprint(self.at, self.size)


@dataclass(frozen=True)
class Draft:
    text: str
    rules: Rules
    file: str = "level.toml"  # for messages
    stem: str = "level"  # the level's name, if it gives none
    imported: Imported | None = None  # where the text was made from a Tiled map

    @cached_property
    def _reading(self) -> tuple[Document, Level]:
        document = Document.parse(self.file, self.text)
        if self.imported:  # its lines are not the lines of any file
            document = Document(self.file, document.data)
        return document, salvage_level(document, self.rules, self.stem)

    @property
    def document(self) -> Document:
        return self._reading[0]

    @property
    def level(self) -> Level:
        """Without what is wrong in it. Raises `InputError` where there is no land to show."""
        return self._reading[1]

    def sound_level(self) -> Level:
        """Raises `InputError` if anything in it is wrong."""
        self.document.raise_problems()
        return self.level

    def entries(self, table: str) -> list[dict[str, Any]]:
        found = self.level.source.get(table)
        entries = found if isinstance(found, list) and all(isinstance(entry, dict) for entry in found) else []
        return [{key.lower(): value for key, value in entry.items()} for entry in entries]

    @cached_property
    def things(self) -> list[Thing]:
        things = []
        for table, key in _PLACE_KEYS.items():
            for number, entry in enumerate(self.entries(table)):
                fields = Table(Document("", entry))
                if key in fields and (at := fields.tile(key)):
                    name, turn = fields.text("kind", "raid").strip().lower(), fields.integer("turn", 0, high=3)
                    kind = self.level.rules.buildings.get(name) if table == "buildings" else None
                    things.append(Thing(table, number, name, at, kind.turned_size(turn) if kind else (1, 1), turn))
        return things

    def with_terrain(self, terrain: Terrain) -> "Draft":
        return replace(self, text=with_terrain(self.text, self.level.terrain, terrain))

    def with_value(self, path: KeyPath, value: Any) -> "Draft":
        return replace(self, text=Editable(self.text).set(path, value))

    def with_entries(self, table: str, entries: list[dict[str, Any]]) -> "Draft":
        return replace(self, text=Editable(self.text).append(table, entries))

    def moved(self, thing: Thing, to: Tile) -> "Draft":
        return self.with_value((thing.table, thing.entry, _PLACE_KEYS[thing.table]), list(to))

    def without(self, things: list[Thing]) -> "Draft":
        draft = self
        for thing in sorted(things, key=lambda thing: -thing.entry):
            draft = draft.with_value((thing.table, thing.entry), None)
        return draft
