"""Everything that follows from the setting and the buildings alone. It is a cache, and is never saved."""

from bisect import bisect_left, insort
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from game.base.arrays import Array, Mask
from game.base.slices import give_way
from game.base.splicing import KeyedRows
from game.content.kinds import MOVES, BuildingKind, UnitKind
from game.content.rules import SUBTILE
from game.sim.changes import Change, boxes_near, gone_and_come, in_one
from game.sim.entities import ARMS, BOX, TOWER, Building, arms_row
from game.sim.navigation.grid import PLAIN, Field, Grid
from game.sim.relief import DECK, GROUND, QUARTERS, TOP, Tiles, relief_at
from game.sim.setting import Setting
from game.terrain import Terrain, Tile

Derived = TypeVar("Derived")

_MOST_RECENT_TILES = 6 * 2**20  # in all the searches that are kept, which take about 24 bytes a tile
_MOST_STEPS = 32  # changes for which an answer is handed on while nobody asks for it
_ID = attrgetter("id")
_CLIMBING_WEIGHT = 2 * PLAIN


class Layout:
    """Immutable: `changed` and `edited` give a new one, which is handed what need only be brought up to date."""

    def __init__(self, setting: Setting, buildings: Mapping[int, Building], occupants: Array) -> None:
        self.setting = setting
        self.rules = setting.rules
        self.terrain = setting.terrain
        self.buildings = buildings
        self.occupants = occupants  # the id of the building on each tile, or 0; the highest, if they overlap
        self._derived: dict[Hashable, Any] = {}
        self._carried: dict[Hashable, tuple[Any, tuple[Change, ...]]] = {}  # each with what has changed since
        self._recent: LRUCache[Hashable, Any] = LRUCache(max(_MOST_RECENT_TILES // occupants.size, 4))
        self._token = object()  # stands for it in another's `_compared`, which must not keep it alive
        self._compared: tuple[object, Change] | None = None

    @classmethod
    def of(cls, setting: Setting, buildings: Iterable[Building]) -> "Layout":
        layout = cls(setting, {each.id: each for each in buildings}, np.zeros(setting.terrain.ground.shape, np.int32))
        for building in layout.buildings.values():
            layout.occupants[_area(building)] = building.id
        return layout

    def changed(self, added: Iterable[Building], removed: Iterable[int]) -> "Layout":
        """What is added is newer than the rest, or takes the place of the building with its id."""
        come = list(added)
        buildings = dict(self.buildings)
        gone = [buildings.pop(key) for key in removed]
        gone += [buildings[each.id] for each in come if each.id in buildings]
        buildings.update((each.id, each) for each in come)
        return self._after(Change(self.occupants.shape, gone, come), self.setting, buildings)

    def edited(self, setting: Setting, buildings: Mapping[int, Building]) -> "Layout":
        """For any setting and buildings in order of id, also such as overlap. It costs what differs from this one."""
        change = self._change_to(setting, buildings)
        if change is None:
            return Layout.of(setting, buildings.values())
        layout = self._after(change, setting, buildings)
        if change.gone or change.come:
            for key in layout.near(replace(change, land=change.land[:0]).tiles, 0):
                area = layout.occupants[_area(buildings[key])]
                np.maximum(area, key, out=area)
        return layout

    def _after(self, change: Change, setting: Setting, buildings: Mapping[int, Building]) -> "Layout":
        occupants = self.occupants.copy() if change.gone or change.come else self.occupants
        for building in change.gone:
            occupants[_area(building)] = 0
        for building in change.come:
            occupants[_area(building)] = building.id
        layout = Layout(setting, buildings, occupants)
        layout._carried = {
            key: (value, (*steps, change)) for key, (value, steps) in self._carried.items() if len(steps) < _MOST_STEPS
        }
        layout._compared = self._token, change
        return layout

    def twin(self) -> "Layout":
        """An equal one for another thread, with all that this one knows but what grows as it is asked."""
        twin = self._after(Change(self.occupants.shape), self.setting, self.buildings)
        twin._derived = {key: value for key, value in self._derived.items() if not isinstance(value, Field | Grid)}
        return twin

    def learn_from(self, twin: "Layout") -> None:
        """Take over what a twin has worked out. Its thread must have done with it."""
        self._derived = twin._derived | self._derived
        self._carried |= {key: (value, ()) for key, (value, steps) in twin._carried.items() if not steps}
        self._recent.update(twin._recent)

    def knows(self, key: Hashable) -> bool:
        """Whether `derived` has an answer."""
        return key in self._derived

    def changes_from(self, old: "Layout | None") -> Change | None:
        """None if all must be taken as new: its size, its kinds or its grounds differ."""
        if old is None:
            return None
        if self._compared and self._compared[0] is old._token:
            return self._compared[1]
        if (change := old._change_to(self.setting, self.buildings)) is not None:
            self._compared = old._token, change
        return change

    def _change_to(self, setting: Setting, buildings: Mapping[int, Building]) -> Change | None:
        rules, terrain = setting.rules, setting.terrain
        same_kinds = rules.buildings is self.rules.buildings and rules.units is self.rules.units
        if not same_kinds or terrain.grounds != self.terrain.grounds or terrain.ground.shape != self.occupants.shape:
            return None
        change = Change(self.occupants.shape)
        if buildings is not self.buildings:
            change = Change(change.shape, *gone_and_come(list(self.buildings.values()), list(buildings.values())))
        return change if terrain is self.terrain else replace(change, land=terrain.changes_from(self.terrain).tiles)

    def derived(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """Remember something that depends only on this layout and on `key`."""
        if key not in self._derived:
            self._derived[key] = compute()
        return cast(Derived, self._derived[key])

    def latest(self, key: Hashable, state: object, compute: Callable[[], Derived]) -> Derived:
        """As `derived`, for what depends on a `state` too. Only the last answer is kept."""
        if key not in self._derived or self._derived[key][0] != state:
            self._derived[key] = state, compute()
        return cast(Derived, self._derived[key][1])

    def carried(
        self, key: Hashable, compute: Callable[[], Derived], update: Callable[[Derived, Change], Derived]
    ) -> Derived:
        """As `derived`, for what `update` can make from an earlier layout's answer, which it must leave as it is."""
        value, steps = self._carried.get(key, (None, None))
        if steps != ():
            value = compute() if steps is None else update(cast(Derived, value), in_one(steps, self.buildings))
            self._carried[key] = value, ()
        return cast(Derived, value)

    def those(self, key: Hashable, test: Callable[[Building], object]) -> list[Building]:
        """The buildings that pass a test, which asks only about them. It is the same list until they change."""

        def update(old: list[Building], change: Change) -> list[Building]:
            gone, come = (list(filter(test, some)) for some in (change.gone, change.come))
            found = old.copy() if gone or come else old
            for building in gone:
                place = bisect_left(found, building.id, key=_ID)
                if place < len(found) and found[place].id == building.id:
                    del found[place]
            for building in come:
                insort(found, building, key=_ID)
            return found

        return self.carried(key, lambda: list(filter(test, self.buildings.values())), update)

    def local(self, name: str, building: Building, reach: int, compute: Callable[[], Derived]) -> Derived:
        """As `derived`, for what depends only on the tiles near a building. Changes further off keep it."""
        if self.buildings.get(building.id) is not building:
            return compute()

        def update(old: dict[int, Derived], change: Change) -> dict[int, Derived]:
            kept = old.copy()
            for key in (*change.keys, *self.near(change.tiles, reach)):
                kept.pop(key, None)
            return kept

        known = self.carried((name, reach), dict[int, Derived], update)
        if building.id not in known:
            known[building.id] = compute()
        return known[building.id]

    def by_tile(self, key: Hashable, values: Callable[[Tiles], Array], border: int = 0) -> Array:
        """Layers [n, y, x] in which each tile's values depend only on its own land and building."""

        def update(old: Array, change: Change) -> Array:
            rows, columns = np.divmod(change.tiles, self.terrain.width)
            fresh = values((rows, columns))
            if np.array_equal(fresh, old[:, rows + border, columns + border]):
                return old
            new = old.copy()
            new[:, rows + border, columns + border] = fresh
            return new

        return self.carried(key, lambda: np.pad(values(np.s_[:, :]), ((0, 0), (border,) * 2, (border,) * 2)), update)

    def near(self, tiles: Array, reach: int) -> list[int]:
        """The buildings within `reach` of tiles given as y * width + x, and perhaps a few more."""
        y, x = np.divmod(tiles, self.terrain.width)
        return list(self.boxes["id"][boxes_near(self.boxes, x, y, reach)].tolist())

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
        return next(iter(self.those("hearts", attrgetter("kind.heart"))), None)

    @cached_property
    def boxes(self) -> Array:
        def rows(buildings: Iterable[Building]) -> KeyedRows:
            boxes = boxes_of(buildings)
            return KeyedRows(boxes["id"].copy(), (boxes,))

        def update(old: KeyedRows, change: Change) -> KeyedRows:
            return old.replaced(change.keys, rows(sorted(change.come, key=_ID)))

        return self.carried("boxes", lambda: rows(self.buildings.values()), update).columns[0]

    @cached_property
    def armed(self) -> list[Building]:
        return self.those("armed", attrgetter("kind.weapon"))

    @property
    def towers(self) -> Array:
        return self._armed_rows.columns[0]

    @property
    def tower_arms(self) -> Array:
        return self._armed_rows.columns[1]

    @cached_property
    def _armed_rows(self) -> KeyedRows:
        def rows(armed: list[Building]) -> KeyedRows:
            towers = np.array([(b.id, *b.centre, b.kind.enemy) for b in armed], TOWER)
            arms = np.array([building_arms(self.terrain, building) for building in armed], ARMS)
            return KeyedRows(towers["id"].copy(), (towers, arms))

        def update(old: KeyedRows, change: Change) -> KeyedRows:
            if len(change.land):  # a range goes by the lowest land anywhere
                return rows(self.armed)
            return old.replaced(change.keys, rows(sorted((b for b in change.come if b.kind.weapon), key=_ID)))

        return self.carried("towers", lambda: rows(self.armed), update)

    @cached_property
    def weights(self) -> Array:
        """By `UnitKind.grid`."""
        grids = range(max((kind.grid | 1 for kind in self.rules.unit_kinds), default=1) + 1)

        def values(tiles: Tiles) -> Array:
            weights = _bare_weights(self.terrain, tiles, len(grids))
            built, kinds = self._kinds_on(tiles)
            weights[:, built] = [[weight_on(kind, grid) for kind in kinds] for grid in grids]
            return weights

        return self.by_tile("weights", values, border=1)

    @cached_property
    def _grids(self) -> list[Grid]:
        return [Grid(layer) for layer in self.weights]

    @cached_property
    def friends(self) -> Grid:
        """Of those who walk, as is `enemies`."""
        return self._grids[0]

    @cached_property
    def enemies(self) -> Grid:
        return self._grids[1]

    @cached_property
    def relief(self) -> Array:
        def values(tiles: Tiles) -> Array:
            relief = relief_at(self.terrain, tiles)
            built, kinds = self._kinds_on(tiles)
            covers, walkways = np.array([(kind.cover, kind.walkway) for kind in kinds], np.int64).reshape(-1, 2).T
            tall = relief[GROUND][built] + QUARTERS * covers
            relief[TOP][built] = np.where(covers | walkways, tall, relief[TOP][built])
            relief[DECK][built] = QUARTERS * walkways
            return relief

        return self.by_tile("relief", values)

    def _kinds_on(self, tiles: Tiles) -> tuple[Mask, list[BuildingKind]]:
        """Which of them are built on, and with what."""
        keys = self.occupants[tiles]
        built = keys != 0
        return built, [self.buildings[key].kind for key in keys[built].tolist()]

    def built_tiles(self, trait: str) -> tuple[Array, Array, Array]:
        """The rows and columns of all that are built on, and that trait of the kind on each."""
        rows, columns, owners = self._built
        give_way()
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


def _bare_weights(terrain: Terrain, area: Tiles, grids: int) -> Array:
    weights = np.array([PLAIN * 100 // ground.pace for ground in terrain.grounds], np.int16)
    on_foot = weights[terrain.ground[area]] * terrain.walkable[area]
    flying = terrain.solid[area] * np.int16(PLAIN)
    return np.stack([flying if MOVES[grid // 2] == "flies" else on_foot for grid in range(grids)])


def _area(building: Building) -> tuple[slice, slice]:
    x, y = building.at
    width, height = building.size
    return slice(max(y, 0), max(y + height, 0)), slice(max(x, 0), max(x + width, 0))
