"""A level's text, with as much of the level as can be read from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from game.content.entries.art import LevelPlace
from game.content.level import Level
from game.content.level_file import salvage_level
from game.content.rules import Rules
from game.content.tiled.importing import Imported
from game.content.toml.document import Document
from game.terrain import Terrain


@dataclass(frozen=True, eq=False)
class Draft:
    text: str
    rules: Rules
    file: str = "level.toml"  # for messages
    stem: str = "level"  # the level's name, if it gives none
    imported: Imported | None = None  # where the text was made from a Tiled map
    place: LevelPlace | None = None  # of its file, if it has one

    @cached_property
    def _reading(self) -> tuple[Document, Level]:
        document = Document.parse(self.file, self.text)
        if self.imported:  # its lines are not the lines of any file
            document = Document(self.file, document.data)
        return document, self.salvage(document)

    def salvage(self, document: Document, terrain: Terrain | None = None, anywhere: bool = False) -> Level:
        """As `salvage_level`, of a document that stands for this file."""
        level = salvage_level(document, self.rules, self.stem, terrain, self.place, anywhere)
        if self.imported and self.place and not level.art:
            level = replace(level, art=self.place.remembered(Path(self.file).name))
        return level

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
