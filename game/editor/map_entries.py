"""An entry of a level's text that has a place on the map, whether or not it may stand there."""

from dataclasses import dataclass, replace

from game.content.footprints import footprint
from game.content.kinds import BuildingKind, UnitKind
from game.content.rules import Rules
from game.content.scenario.conditions import AREA_KINDS, Area
from game.content.toml.positions import KeyPath
from game.terrain import Tile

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
