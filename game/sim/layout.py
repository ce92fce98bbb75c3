"""Everything that follows from the setting and the buildings alone. It is a cache, and is never saved."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from game.base.arrays import Array
from game.content.kinds import MOVES, BuildingKind, UnitKind
from game.content.rules import SUBTILE
from game.sim.entities import ARMS, BOX, TOWER, Building, arms_row
from game.sim.navigation.grid import PLAIN, Grid
from game.sim.relief import DECK, GROUND, QUARTERS, TOP, bare_relief
from game.sim.setting import Setting
from game.terrain import MAX_SIDE, Terrain, Tile

Derived = TypeVar("Derived")
_Bounds = tuple[int, int, int, int]  # the left and top tiles, and those just past the right and bottom

_MOST_RECENT_TILES = 6 * 2**20  # in all the searches that are kept, which take about 24 bytes a tile
_CLIMBING_WEIGHT = 2 * PLAIN


class Layout:
    """Immutable: `changed` gives a new one."""

    def __init__(self, setting: Setting, buildings: Mapping[int, Building], occupants: Array, weights: Array) -> None:
        self.setting = setting
        self.rules = setting.rules
        self.terrain = setting.terrain
        self.buildings = buildings
        self.occupants = occupants  # the id of the building on each tile, or 0
        self.weights = weights  # by `UnitKind.grid`
        self._grids = [Grid(layer) for layer in weights]
        self.friends, self.enemies = self._grids[:2]  # of those who walk
        self._derived: dict[Hashable, Any] = {}
        self._local: dict[Hashable, tuple[_Bounds, Any]] = {}
        self._recent: LRUCache[Hashable, Any] = LRUCache(max(_MOST_RECENT_TILES // occupants.size, 4))

    @classmethod
    def of(cls, setting: Setting, buildings: Iterable[Building]) -> "Layout":
        grids = max((kind.grid | 1 for kind in setting.rules.unit_kinds), default=1) + 1
        bare = np.pad(_bare_weights(setting.terrain, np.s_[:, :], grids), ((0, 0), (1, 1), (1, 1)))
        empty = cls(setting, {}, np.zeros(setting.terrain.ground.shape, np.int32), bare)
        return empty.changed(buildings, ())

    def changed(self, added: Iterable[Building], removed: Iterable[int]) -> "Layout":
        added = list(added)
        removed = list(removed)
        buildings = dict(self.buildings)
        occupants = self.occupants.copy()
        weights = self.weights.copy()
        inside = weights[:, 1:-1, 1:-1]
        for building_id in removed:
            rows, columns = _area(buildings.pop(building_id))
            occupants[rows, columns] = 0
            inside[:, rows, columns] = _bare_weights(self.terrain, (rows, columns), len(weights))
        for building in added:
            buildings[building.id] = building
            rows, columns = _area(building)
            occupants[rows, columns] = building.id
            for grid in range(len(weights)):
                inside[grid, rows, columns] = weight_on(building.kind, grid)
        layout = Layout(self.setting, buildings, occupants, weights)
        if self._local:
            changes = np.array([_bounds(b, 0) for b in (*added, *map(self.buildings.__getitem__, removed))]).reshape(
                -1, 4
            )
            left, top = changes[:, :2].min(axis=0, initial=MAX_SIDE).tolist()
            right, bottom = changes[:, 2:].max(axis=0, initial=0).tolist()
            layout._local = {
                key: ((west, north, east, south), value)
                for key, ((west, north, east, south), value) in self._local.items()
                if east <= left or right <= west or south <= top or bottom <= north
            }
        return layout

    def derived(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """Remember something that depends only on this layout and on `key`."""
        if key not in self._derived:
            self._derived[key] = compute()
        return cast(Derived, self._derived[key])

    def local(self, name: str, building: Building, reach: int, compute: Callable[[], Derived]) -> Derived:
        """As `derived`, for what depends only on the tiles near a building. Changes further off keep it."""
        if self.buildings.get(building.id) is not building:
            return compute()
        if (name, building.id) not in self._local:
            self._local[name, building.id] = _bounds(building, reach), compute()
        return cast(Derived, self._local[name, building.id][1])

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

    def grid(self, kind: UnitKind) -> Grid:
        return self._grids[kind.grid]

    def is_built_on(self, site: Building) -> bool:
        return bool(self.occupants[_area(site)].any())

    def building_at(self, tile: Tile) -> Building | None:
        return self.buildings.get(int(self.occupants[tile[1], tile[0]])) if self.terrain.contains(tile) else None

    @cached_property
    def heart(self) -> Building | None:
        return next((building for building in self.buildings.values() if building.kind.heart), None)

    @cached_property
    def boxes(self) -> Array:
        return boxes_of(self.buildings.values())

    @cached_property
    def armed(self) -> list[Building]:
        return [building for building in self.buildings.values() if building.kind.weapon]

    @cached_property
    def towers(self) -> Array:
        return np.array([(b.id, *b.centre, b.kind.enemy) for b in self.armed], TOWER)

    @cached_property
    def tower_arms(self) -> Array:
        return np.array([building_arms(self.terrain, building) for building in self.armed], ARMS)

    @cached_property
    def relief(self) -> Array:
        bare = bare_relief(self.terrain)
        if not any(kind.cover or kind.walkway for kind in self.rules.buildings.values()):
            return bare
        relief = bare.copy()
        rows, columns, covers = self.built_tiles("cover")
        walkways = self.built_tiles("walkway")[2]
        tall = relief[GROUND, rows, columns] + QUARTERS * covers
        relief[TOP, rows, columns] = np.where(covers | walkways, tall, relief[TOP, rows, columns])
        relief[DECK, rows, columns] = QUARTERS * walkways
        return relief

    def built_tiles(self, trait: str) -> tuple[Array, Array, Array]:
        """The rows and columns of all that are built on, and that trait of the kind on each."""
        rows, columns, owners = self._built
        traits = np.fromiter(map(attrgetter(f"kind.{trait}"), self.buildings.values()), np.int64, len(self.buildings))
        return rows, columns, traits[owners]

    @cached_property
    def _built(self) -> tuple[Array, Array, Array]:
        rows, columns = np.nonzero(self.occupants)
        return rows, columns, np.fromiter(self.buildings, np.int64).searchsorted(self.occupants[rows, columns])


def boxes_of(buildings: Iterable[Building]) -> Array:
    rows = [(b.id, *b.at, b.at[0] + b.size[0], b.at[1] + b.size[1]) for b in buildings]
    table = np.array(rows, np.int64).reshape(-1, 5) * (1, SUBTILE, SUBTILE, SUBTILE, SUBTILE)
    return table.view(BOX).ravel()


def building_arms(terrain: Terrain, building: Building) -> tuple[int, ...]:
    weapon = building.kind.weapon
    return arms_row(weapon, building.kind.eye, weapon_range(terrain, building) - (weapon.range if weapon else 0))


def weapon_range(terrain: Terrain, building: Building) -> int:
    """In subtiles. It grows with the building's height above the lowest land in the level."""
    weapon = building.kind.weapon
    if weapon is None:
        return 0
    steps = int(terrain.corners(building.at, building.size).max()) - terrain.height_range[0]
    return min(weapon.range + steps * weapon.range_per_step, max(weapon.most_range, weapon.range))


def weight_on(kind: BuildingKind, grid: int) -> int:
    """Of a building's tiles, on the grid with that number."""
    moves = MOVES[grid // 2]
    enemy = bool(grid % 2)
    if kind.lets_through(enemy):
        return PLAIN if moves == "flies" else PLAIN * 100 // kind.pace
    if kind.walkway and moves == "flies":
        return PLAIN
    return _CLIMBING_WEIGHT if kind.walkway and moves == "climbs" and (enemy or not kind.enemy) else 0


def _bare_weights(terrain: Terrain, area: tuple[slice, slice], grids: int) -> Array:
    weights = np.array([PLAIN * 100 // ground.pace for ground in terrain.grounds], np.int16)
    on_foot = weights[terrain.ground[area]] * terrain.walkable[area]
    flying = terrain.solid[area] * np.int16(PLAIN)
    return np.stack([flying if MOVES[grid // 2] == "flies" else on_foot for grid in range(grids)])


def _bounds(building: Building, reach: int) -> _Bounds:
    x, y = building.at
    width, height = building.size
    return x - reach, y - reach, x + width + reach, y + height + reach


def _area(building: Building) -> tuple[slice, slice]:
    x, y = building.at
    width, height = building.size
    return slice(y, y + height), slice(x, x + width)
