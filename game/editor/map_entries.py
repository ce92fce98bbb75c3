"""The entries of a level's text that have a place on the map, whether or not they may stand there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from game.content.draft import Draft
from game.content.footprints import footprint
from game.content.kinds import BuildingKind, UnitKind
from game.content.rules import Rules
from game.content.scenario.conditions import AREA_KINDS, Area
from game.content.sides import SIDES
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.content.toml.table import Table
from game.editor.toml_data import find
from game.terrain import Tile

FIRST_DECORATION = "oak"  # the model of one that is placed in a level with none
# A later one is picked first.
PLACE_KEYS = {"decorations": "at", "goals": "at", "buildings": "at", "units": "at", "raids": "from"}


@dataclass(frozen=True)
class MapEntry:
    table: str
    entry: int  # -1 until it is in the text
    kind: str
    at: Tile
    size: Tile = (1, 1)
    turn: int = 0
    side: str = ""
    to: Tile | None = None  # the other corner of a goal's area
    part: KeyPath = ()  # where a condition lies within its goal

    @property
    def path(self) -> KeyPath:
        return (self.table, self.entry, *self.part)

    @property
    def area(self) -> Area | None:
        return Area.between(self.at, self.to or self.at) if self.table == "goals" and self.kind in AREA_KINDS else None

    @property
    def tiles(self) -> list[Tile]:
        """An area has only its flag's, so that what stands in it can be picked."""
        return [self.area.middle] if self.area else footprint(self.at, self.size)

    def moved(self, dx: int, dy: int) -> "MapEntry":
        to = (self.to[0] + dx, self.to[1] + dy) if self.to else None
        return replace(self, at=(self.at[0] + dx, self.at[1] + dy), to=to)

    def building(self, rules: Rules) -> BuildingKind | None:
        known = self.table == "buildings" and self.kind in rules.buildings
        return rules.building_kind(self.kind, self.side) if known else None

    def unit(self, rules: Rules) -> UnitKind | None:
        return rules.unit_kind(self.kind, self.side) if self.table == "units" and self.kind in rules.units else None

    def label(self, rules: Rules) -> str:
        kind = self.building(rules) or self.unit(rules)
        if self.table == "decorations" and self.kind:
            return self.kind
        return kind.label if kind else self.table.removesuffix("s")


def entries(draft: Draft, table: str) -> list[dict[str, Any]]:
    """The list that the level reader reads and edits change, should the file spell its name in two ways."""
    found = find(draft.document.data, (table,))[1]
    return found if isinstance(found, list) and all(isinstance(entry, dict) for entry in found) else []


@lru_cache(maxsize=1)
def map_entries(draft: Draft) -> list[MapEntry]:
    """A goal that a trigger adds is not among them: it is part of the trigger."""
    found = []
    for table, key in PLACE_KEYS.items():
        for number, entry in enumerate(entries(draft, table)):
            for part, data in _with_parts(entry) if table == "goals" else [((), entry)]:
                fields = Table(Document("", data))
                if key in fields and (at := fields.tile(key)):
                    name = "raid" if table == "raids" else fields.text("kind", "").strip().lower()
                    turn = fields.integer("turn", 0, high=3)
                    kind = draft.level.rules.buildings.get(name) if table == "buildings" else None
                    size = kind.turned_size(turn) if kind else (1, 1)
                    to = fields.tile("to") if table == "goals" and "to" in fields else None
                    found.append(
                        MapEntry(table, number, name, at, size, turn, fields.choice("side", SIDES, ""), to, part)
                    )
    return found


def _with_parts(condition: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    if isinstance(condition, dict):
        yield path, condition
        parts = find(condition, ("of",))[1]
        yield from _with_parts(parts, (*path, "of"))
        for number, part in enumerate(parts if isinstance(parts, list) else ()):
            yield from _with_parts(part, (*path, "of", number))
