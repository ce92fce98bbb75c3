"""Finding the entries that have a place on the map."""

from game.content.draft import Draft
from game.content.scenario.conditions import Area
from game.content.toml.positions import KeyPath
from game.editor.map_entries import MapEntry, map_entries
from game.terrain import Tile


class Things:
    """Each question costs what it finds. Lists are in the order of `PLACE_KEYS`, and then of the file."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def within(self, area: Area) -> list[MapEntry]:
        """Those with a tile in it."""
        return [
            thing
            for thing in map_entries(self._draft)
            if any(area.left <= x <= area.right and area.top <= y <= area.bottom for x, y in thing.tiles)
        ]

    def at(self, tile: Tile) -> list[MapEntry]:
        return self.within(Area.between(tile, tile))

    def of(self, table: str) -> list[MapEntry]:
        """Also those off the map."""
        return [thing for thing in map_entries(self._draft) if thing.table == table]

    def get(self, path: KeyPath) -> MapEntry | None:
        return next((thing for thing in map_entries(self._draft) if thing.path == path), None)

    def _drawn(self) -> list[KeyPath]:
        level = self._draft.level
        return [("buildings", b.entry) for b in level.buildings] + [("units", unit.entry) for unit in level.units]

    def with_id(self, key: int) -> MapEntry | None:
        """The building or the unit that is drawn with it."""
        drawn = self._drawn()
        return self.get(drawn[key - 1]) if 0 < key <= len(drawn) else None

    def id_of(self, thing: MapEntry) -> int:
        """0 unless it is a building or a unit that is drawn."""
        drawn = self._drawn()
        return drawn.index(thing.path) + 1 if thing.path in drawn else 0
