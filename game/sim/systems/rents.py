"""What a building pays by its neighbours."""

from dataclasses import dataclass

import numpy as np

from game.content.kinds import NeighbourRule
from game.sim.entities import Building
from game.sim.layout import Layout
from game.sim.navigation.grid import Grid


@dataclass(frozen=True)
class Neighbour:
    """One plus or minus."""

    building: Building
    amount: int
    joined: int = 0  # more, since paving leads from it to the keep


def neighbours(layout: Layout, home: Building) -> tuple[Neighbour, ...]:
    """For each kind that counts, the one that counts most."""
    found = []
    for rule in home.kind.rent.neighbours if home.kind.rent else ():
        near = [
            b for b in _buildings_near(layout, home, rule.reach) if b.kind.is_among((rule.kind,)) and b.id != home.id
        ]
        if near:
            found.append(max((_neighbour(layout, rule, b) for b in near), key=lambda each: each.joined))
    return tuple(found)


def rent_from(home: Building, near: tuple[Neighbour, ...]) -> int:
    return max(home.kind.rent.amount + sum(each.amount + each.joined for each in near), 0) if home.kind.rent else 0


def rents(layout: Layout) -> dict[int, int]:
    """By building: what its place earns, which decides how it looks."""
    homes = (b for b in layout.buildings.values() if b.kind.rent)
    return layout.derived("rents", lambda: {b.id: rent_from(b, neighbours(layout, b)) for b in homes})


def _neighbour(layout: Layout, rule: NeighbourRule, building: Building) -> Neighbour:
    return Neighbour(building, rule.amount, rule.joined if rule.joined and leads_to_keep(layout, building) else 0)


def _buildings_near(layout: Layout, home: Building, reach: int) -> list[Building]:
    if not reach:
        return [building for tile in home.surroundings if (building := layout.building_at(tile))]
    x, y = home.at
    width, height = home.size
    keys = layout.occupants[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
    return [layout.buildings[key] for key in sorted(set(keys[keys > 0].tolist()))]


def leads_to_keep(layout: Layout, building: Building) -> bool:
    """Over buildings that can be walked on, such as roads, gates and bridges."""

    def paving() -> tuple[Grid, set[int]]:
        grid = Grid((layout.friends.weights * np.pad(layout.occupants > 0, 1)).astype(np.int16))
        return grid, set(map(grid.region, layout.heart.surroundings if layout.heart else ())) - {0}

    grid, regions = layout.derived("paving", paving)
    return any(grid.region(tile) in regions for tile in (building.at, *building.surroundings))
