"""What a building pays by its neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from game.content.kinds import NeighbourRule
from game.sim.changes import Change
from game.sim.entities import Building
from game.sim.layout import Layout, weight_on
from game.sim.navigation.grid import Grid

_USUAL_TOWN = 64  # tiles from the keep
_NO_RENTS: dict[int, int] = {}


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
    """By building: what its place earns, which decides how it looks. It is the same dict until one changes."""

    def of(buildings: Iterable[Building]) -> dict[int, int]:
        return {b.id: rent_from(b, neighbours(layout, b)) for b in buildings if b.kind.rent}

    def update(old: tuple[dict[int, int], frozenset[int]], change: Change) -> tuple[dict[int, int], frozenset[int]]:
        known, paving = old
        now = _paving(layout)
        rejoined = () if now is paving else filter(None, map(layout.buildings.get, paving ^ now))
        tiles = Change(change.shape, change.gone, [*change.come, *rejoined]).tiles
        # Paving counts for the building that it touches, which may be a home's neighbour by its far side.
        reach = max([rule.reach for rule in rules], default=0) + max(max(kind.size) for kind in kinds) + 1
        fresh = of(map(layout.buildings.__getitem__, {*layout.near(tiles, reach), *(b.id for b in change.come)}))
        lost = (known.keys() & change.keys) - fresh.keys()
        if lost or not fresh.items() <= known.items():
            known = known | fresh
            for key in lost:
                del known[key]
        return known, now

    kinds = layout.rules.buildings.values()
    if not any(kind.rent for kind in kinds):
        return _NO_RENTS
    rules = [rule for kind in kinds if kind.rent for rule in kind.rent.neighbours]
    return layout.carried("rents", lambda: (of(layout.buildings.values()), _paving(layout)), update)[0]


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
    paving = _paving(layout)
    places = [building.at] if weight_on(building.kind, 0) else building.surroundings
    return any(other.id in paving for other in map(layout.building_at, places) if other)


def _paving(layout: Layout) -> frozenset[int]:
    """The buildings that can be walked on, and are joined to the keep by others that can."""

    def find() -> frozenset[int]:
        heart = layout.heart
        reach = _USUAL_TOWN
        while heart:
            left, top = (max(part - reach, 0) for part in heart.at)
            window = np.s_[top : heart.at[1] + reach, left : heart.at[0] + reach]
            keys = layout.occupants[window]
            grid = Grid(np.pad(layout.friends.weights[1:-1, 1:-1][window] * (keys > 0), 1))
            joined = grid.region_mask((x - left, y - top) for x, y in heart.surroundings)
            rows, columns = np.nonzero(joined)
            if np.abs(np.append(rows + top - heart.at[1], columns + left - heart.at[0])).max(initial=0) < reach - 1:
                return frozenset(keys[joined].tolist())
            reach *= 2
        return frozenset()

    def update(old: frozenset[int], change: Change) -> frozenset[int]:
        gone_or_come = (*change.gone, *change.come)
        return find() if any(b.kind.heart or b.id in old or weight_on(b.kind, 0) for b in gone_or_come) else old

    return layout.carried("paving", find, update)
