"""Everything that follows from the setting and the buildings alone. It is a cache, and is never saved."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from game.base.arrays import Array
from game.content.rules import SUBTILE
from game.sim.entities import BOX, TOWER, Building
from game.sim.navigation.grid import PLAIN, Grid
from game.sim.setting import Setting
from game.terrain import Terrain, Tile

Derived = TypeVar("Derived")

_MOST_RECENT_TILES = 6 * 2**20  # in all the searches that are kept, which take about 24 bytes a tile


class Layout:
    """Immutable: `changed` gives a new one."""

    def __init__(self, setting: Setting, buildings: Mapping[int, Building], occupants: Array, weights: Array) -> None:
        self.setting = setting
        self.rules = setting.rules
        self.terrain = setting.terrain
        self.buildings = buildings
        self.occupants = occupants  # the id of the building on each tile, or 0
        self._weights = weights
        self.friends = Grid(weights[0])
        self.enemies = Grid(weights[1])
        self._derived: dict[Hashable, Any] = {}
        self._recent: LRUCache[Hashable, Any] = LRUCache(max(_MOST_RECENT_TILES // occupants.size, 4))

    @classmethod
    def of(cls, setting: Setting, buildings: Iterable[Building]) -> "Layout":
        bare = np.pad(_bare_weights(setting.terrain, np.s_[:, :]), 1)
        empty = cls(setting, {}, np.zeros(setting.terrain.ground.shape, np.int32), np.stack([bare, bare]))
        return empty.changed(buildings, ())

    def changed(self, added: Iterable[Building], removed: Iterable[int]) -> "Layout":
        buildings = dict(self.buildings)
        occupants = self.occupants.copy()
        weights = self._weights.copy()
        inside = weights[:, 1:-1, 1:-1]
        for building_id in removed:
            rows, columns = _area(buildings.pop(building_id))
            occupants[rows, columns] = 0
            inside[:, rows, columns] = _bare_weights(self.terrain, (rows, columns))
        for building in added:
            buildings[building.id] = building
            rows, columns = _area(building)
            kind = building.kind
            weight = PLAIN * 100 // building.kind.pace
            occupants[rows, columns] = building.id
            inside[0, rows, columns] = weight if kind.lets_through(enemy=False) else 0
            inside[1, rows, columns] = weight if kind.lets_through(enemy=True) else 0
        return Layout(self.setting, buildings, occupants, weights)

    def derived(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """Remember something that depends only on this layout and on `key`."""
        if key not in self._derived:
            self._derived[key] = compute()
        return cast(Derived, self._derived[key])

    def recent(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """As `derived`, for searches as large as the map, of which only the latest are kept."""
        if key not in self._recent:
            self._recent[key] = compute()
        return cast(Derived, self._recent[key])

    def leads_to_keep(self, tile: Tile) -> bool:
        """Whether a friend could walk there from the tile."""
        return self.friends.region(tile) in self.keep_regions

    @cached_property
    def keep_regions(self) -> set[int]:
        return set(map(self.friends.region, self.heart.surroundings if self.heart else ())) - {0}

    def grid(self, enemy: bool) -> Grid:
        return self.enemies if enemy else self.friends

    def building_at(self, tile: Tile) -> Building | None:
        return self.buildings.get(int(self.occupants[tile[1], tile[0]])) if self.terrain.contains(tile) else None

    @cached_property
    def heart(self) -> Building | None:
        return next((building for building in self.buildings.values() if building.kind.heart), None)

    @cached_property
    def boxes(self) -> Array:
        rows = [(b.id, *b.at, b.at[0] + b.size[0], b.at[1] + b.size[1]) for b in self.buildings.values()]
        table = np.array(rows, np.int64).reshape(-1, 5) * (1, SUBTILE, SUBTILE, SUBTILE, SUBTILE)
        return table.view(BOX).ravel()

    @cached_property
    def towers(self) -> Array:
        armed = (building for building in self.buildings.values() if building.kind.weapon)
        return np.array([(b.id, *b.centre, weapon_range(self.terrain, b), b.kind.enemy) for b in armed], TOWER)


def weapon_range(terrain: Terrain, building: Building) -> int:
    """In subtiles. It grows with the building's height above the lowest land in the level."""
    weapon = building.kind.weapon
    if weapon is None:
        return 0
    steps = int(terrain.corners(building.at, building.size).max()) - terrain.height_range[0]
    return min(weapon.range + steps * weapon.range_per_step, max(weapon.most_range, weapon.range))


def _bare_weights(terrain: Terrain, area: tuple[slice, slice]) -> Array:
    weights = np.array([PLAIN * 100 // ground.pace for ground in terrain.grounds], np.int16)
    return np.asarray(weights[terrain.ground[area]] * terrain.walkable[area])


def _area(building: Building) -> tuple[slice, slice]:
    x, y = building.at
    width, height = building.size
    return slice(y, y + height), slice(x, x + width)
