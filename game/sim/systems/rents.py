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
    rules = home.kind.rent.neighbours if home.kind.rent else ()
    if not rules:
        return ()
    reach = max(max(rule.reach for rule in rules), 1)
    found = []
    for rule, near in layout.local("neighbours", home, reach, lambda: _in_reach(layout, home, rules, reach)):
        joined = next((other for other in near if leads_to_keep(layout, other)), None) if rule.joined else None
        found.append(Neighbour(joined, rule.amount, rule.joined) if joined else Neighbour(near[0], rule.amount))
    return tuple(found)


def rent_from(home: Building, near: tuple[Neighbour, ...]) -> int:
    return max(home.kind.rent.amount + sum(each.amount + each.joined for each in near), 0) if home.kind.rent else 0


def rents(layout: Layout) -> dict[int, int]:
    """By building: what its place earns, which decides how it looks."""
    homes = (b for b in layout.buildings.values() if b.kind.rent)
    return layout.derived("rents", lambda: {b.id: rent_from(b, neighbours(layout, b)) for b in homes})


def _in_reach(
    layout: Layout, home: Building, rules: tuple[NeighbourRule, ...], reach: int
) -> list[tuple[NeighbourRule, list[Building]]]:
    x, y = home.at
    width, height = home.size
    keys = layout.occupants[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
    near = [layout.buildings[key] for key in sorted(set(keys.ravel().tolist()) - {0, home.id})]
    counting = [
        (rule, [b for b in near if rule.kind in (b.kind.name, b.kind.upgrade_of) and _within(home, b, rule.reach)])
        for rule in rules
    ]
    return [(rule, buildings) for rule, buildings in counting if buildings]


def _within(one: Building, other: Building, reach: int) -> bool:
    across = max(one.at[0] - other.at[0] - other.size[0], other.at[0] - one.at[0] - one.size[0]) + 1
    down = max(one.at[1] - other.at[1] - other.size[1], other.at[1] - one.at[1] - one.size[1]) + 1
    return max(across, down) <= reach if reach else max(across, 0) + max(down, 0) == 1


def leads_to_keep(layout: Layout, building: Building) -> bool:
    """Over buildings that can be walked on, such as roads, gates and bridges."""

    def paving() -> tuple[Grid, set[int]]:
        grid = Grid((layout.friends.weights * np.pad(layout.occupants > 0, 1)).astype(np.int16))
        return grid, set(map(grid.region, layout.heart.surroundings if layout.heart else ())) - {0}

    grid, regions = layout.derived("paving", paving)
    if region := grid.region(building.at):
        return region in regions
    return any(grid.region(tile) in regions for tile in building.surroundings)
