"""The buildings near an area, and those that have changed, found without going through them all."""

from collections.abc import Sequence

import numpy as np

from game.base.arrays import Array
from game.sim.entities import Building
from game.sim.layout import Layout
from game.terrain import Terrain
from game.terrain.areas import Area, clipped, clusters, grown, tiles_in


def buildings_near(layout: Layout, area: Area, reach: int) -> list[Building]:
    """Those with a tile within `reach` of it."""
    return _buildings(layout, layout.occupants[tiles_in(clipped(grown(area, reach), layout.terrain.area))])


def areas_around(buildings: Sequence[Building]) -> list[Area]:
    """A few, which hold them all."""
    starts = np.array([building.at for building in buildings]).reshape(-1, 2)
    stops = starts + np.array([building.size for building in buildings]).reshape(-1, 2)
    return [(*starts[these].min(axis=0).tolist(), *stops[these].max(axis=0).tolist()) for these in clusters(*starts.T)]


def buildings_changed(old: Layout | None, layout: Layout) -> list[Building]:
    """Those that have come or gone, but for any that another just like it has replaced."""
    if (change := layout.changes_from(old)) is not None:
        sides = change.gone, change.come
    else:
        sides = [*old.buildings.values()] if old else [], [*layout.buildings.values()]
    gone, come = ({(each.kind.name, each.kind.look, each.at, each.size): each for each in side} for side in sides)
    return [gone.get(key) or come[key] for key in gone.keys() ^ come.keys()]


def buildings_flooded_or_drained(old: Terrain, layout: Layout) -> list[Building]:
    tiles = layout.terrain.changes_from(old).tiles
    occupants = layout.occupants.take(tiles[old.water.take(tiles) != layout.terrain.water.take(tiles)])
    return _buildings(layout, occupants)


def _buildings(layout: Layout, occupants: Array) -> list[Building]:
    return [layout.buildings[key] for key in np.unique(occupants[occupants > 0]).tolist()]


def longest_side(layout: Layout) -> int:
    """Of any building that it may have."""
    return max((max(kind.size) for kind in layout.rules.buildings.values()), default=1)
