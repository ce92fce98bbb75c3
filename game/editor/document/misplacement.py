"""Which things can't stand where they are. Only those near a change are judged again."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Mask
from game.content.entries.placing import Placing
from game.content.rules import Rules
from game.content.toml.table import LARGEST
from game.editor.document.entry_reading import unreported
from game.editor.document.listing import Listing
from game.terrain import Terrain

JUDGED = ("buildings", "units", "raids")  # in the order in which the level reader places them
_CELL = 8  # tiles, which no footprint is longer than


class ChangedCells:
    def __init__(self, terrain: Terrain) -> None:
        self.cells: Mask = np.zeros((terrain.height // _CELL + 1, terrain.width // _CELL + 1), bool)

    def add_tiles(self, x: Array, y: Array) -> None:
        self.cells[y // _CELL, x // _CELL] = True

    def add_rows(self, rows: Array) -> None:
        for corner in self._corners(rows):
            self.cells.flat[corner] = True

    def _corners(self, rows: Array) -> list[Array]:
        height, width = self.cells.shape
        xs = [np.clip(rows[side] // _CELL, 0, width - 1) for side in ("left", "right")]
        ys = [np.clip(rows[side] // _CELL, 0, height - 1) * width for side in ("top", "bottom")]
        return [x + y for x in xs for y in ys]

    def rows_of(self, listing: Listing) -> Array:
        """Those that touch a changed cell. The outermost cells go on beyond the map."""
        y, x = np.nonzero(self.cells)
        across, down = ([-LARGEST, *range(_CELL, count * _CELL, _CELL), LARGEST] for count in self.cells.shape[::-1])
        near = listing.within(across[x.min()], down[y.min()], across[x.max() + 1], down[y.max() + 1])
        corners = self._corners(listing.rows[near])
        return np.asarray(near[np.any([self.cells.flat[corner] for corner in corners], axis=0)])


def judged(
    listings: Mapping[str, Listing], changed: ChangedCells, terrain: Terrain, rules: Rules
) -> dict[str, Listing]:
    """By the level reader's own `Placing`."""
    result = dict(listings)
    if not changed.cells.any():
        return result
    asked = {table: changed.rows_of(listings[table]) for table in JUDGED}
    for table, rows in asked.items():
        changed.add_rows(listings[table].rows[rows])  # for the buildings that these may overlap
    placing = Placing(terrain, rules)
    for table, rows in asked.items():
        listing = listings[table]
        placed = changed.rows_of(listing) if table == "buildings" else rows
        faults = np.array([not _stands(placing, listing, row, rules) for row in placed.tolist()], bool)
        faults = faults[np.isin(placed, rows)]
        if (listing.rows["misplaced"][rows] != faults).any():
            result[table] = replace(listing, rows=listing.rows.copy())
            result[table].rows["misplaced"][rows] = faults
    return result


def _stands(placing: Placing, listing: Listing, row: int, rules: Rules) -> bool:
    thing = listing.things[row]
    placed = listing.shown[row]
    if thing.table == "raids":
        return placing.check_standing(unreported({}), "from", "", thing.at, enemy=True)
    if placed is None:
        return False
    if thing.table == "buildings":
        return placing.add_building(unreported({}), placed, alone=True)
    return placing.check_standing(unreported({}), "at", "", thing.at, rules.unit_kind(placed.kind, placed.side).enemy)
