"""Things, and perhaps the land under them, apart from the level."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.content.rules import Rules
from game.content.scenario.conditions import Area
from game.editor.items import Item, extent
from game.editor.map_entries import PLACE_KEYS
from game.editor.selection.land import land_in, regridded
from game.editor.selection.region import selected_area, size_of
from game.editor.state import EditorState
from game.editor.symmetry import Flip
from game.terrain import Terrain


@dataclass(frozen=True, eq=False)
class Clip:
    area: Area  # of its land, or else around its things
    items: Sequence[Item]
    land: Terrain | None = None

    @classmethod
    def around(cls, items: Sequence[Item]) -> "Clip":
        """There is at least one."""
        left, top, right, bottom = zip(*(extent(item.thing) for item in items), strict=True)
        return cls(Area(min(left), min(top), max(right), max(bottom)), items)

    def turned(self, rules: Rules) -> "Clip":
        """A quarter about its middle. Half tiles are rounded so that four turns bring it back."""
        width, height = size_of(self.area)
        if (width, height, len(self.items)) == (1, 1, 1) and self.land is None:
            return Clip(self.area, [self.items[0].turned_in_place()])
        shift = int((width - height) / 2)
        left, top = self.area.left + shift, self.area.top - shift
        area = Area(left, top, left + height - 1, top + width - 1)
        land = self.land and regridded(self.land, partial(np.rot90, k=-1))
        return Clip(area, [item.turned(rules, self.area, area) for item in self.items], land)

    def mirrored(self, rules: Rules, across: bool) -> "Clip":
        """From east to west, or else from north to south."""
        area = self.area
        flip = Flip(across, not across, (area.left + area.right + 1, area.top + area.bottom + 1))
        land = self.land and regridded(self.land, flip.grid)
        return Clip(area, [item.mirrored(rules, flip) for item in self.items], land)


def selected_clip(state: EditorState) -> Clip | None:
    entries = {table: state.entries(table) for table in PLACE_KEYS}
    items = [Item.of(thing, entries[thing.table]) for thing in state.selection]
    if area := selected_area(state):
        return Clip(area, items, land_in(state.terrain, area))
    return Clip.around(items) if items else None
