"""Finding the entries that have a place on the map, whether or not they may stand there."""

from collections.abc import Mapping

import numpy as np

from game.content.scenario.conditions import Area
from game.content.toml.positions import KeyPath
from game.editor.document.listing import Listing
from game.editor.map_entries import MapEntry
from game.terrain import Tile


class Things:
    """Lists are in the order of `PLACE_KEYS`, and then of the file. A goal that a trigger adds is not among them."""

    def __init__(self, listings: Mapping[str, Listing]) -> None:
        self._listings = listings

    def within(self, area: Area) -> list[MapEntry]:
        """Those with a tile in it."""
        return [listing.thing(row) for listing in self._listings.values() for row in listing.within(*area).tolist()]

    def at(self, tile: Tile) -> list[MapEntry]:
        return self.within(Area.between(tile, tile))

    def of(self, table: str) -> list[MapEntry]:
        """Also those off the map."""
        listing = self._listings[table]
        return list(map(listing.thing, range(len(listing.rows))))

    def misplaced(self, area: Area) -> list[MapEntry]:
        """Those in it that can't stand where they are."""
        found: list[MapEntry] = []
        for listing in self._listings.values():
            rows = listing.within(*area)
            found += map(listing.thing, rows[listing.rows["misplaced"][rows]].tolist())
        return found

    def of_entry(self, table: str, number: int) -> list[MapEntry]:
        """Only a goal may have more than one."""
        listing = self._listings.get(table)
        return list(map(listing.thing, listing.rows_of(number))) if listing else []

    def get(self, path: KeyPath) -> MapEntry | None:
        return next((thing for thing in self.of_entry(str(path[0]), int(path[1])) if thing.path == path), None)

    def with_id(self, key: int) -> MapEntry | None:
        """The building or the unit that is drawn with it."""
        listings = (self._listings["buildings"], self._listings["units"]) if key else ()
        return next((each.thing(int(row)) for each in listings for row in np.flatnonzero(each.rows["id"] == key)), None)

    def id_of(self, thing: MapEntry) -> int:
        """0 unless it is a building or a unit that is drawn."""
        listing = self._listings[thing.table]
        return next((int(listing.rows["id"][row]) for row in listing.rows_of(thing.entry)), 0)
