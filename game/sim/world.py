"""All mutable game state."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from itertools import compress, repeat
from operator import contains

import numpy as np

from game.base.arrays import Array, Mask, Record
from game.content.kinds import ABILITY_SLOTS, Ability, BuildingKind, Goods, Kind, UnitKind
from game.content.level import Level
from game.content.rules import SUBTILE, Rules
from game.content.sides import SIDE_NUMBERS
from game.content.things import Placed
from game.sim.entities import (
    ARROW,
    IDLE,
    UNIT,
    Building,
    QueuedOrder,
    Ruin,
    SubtilePoint,
    appended,
    kind_table,
    new_building,
    rows_of,
    tile_centre,
)
from game.sim.layout import Layout
from game.sim.navigation.grid import Grid
from game.sim.relief import DECK
from game.sim.setting import GroundChange, Setting, StartedRaid, setting_of
from game.sim.versions import SIMULATION_VERSION
from game.terrain import Terrain, Tile

DAY = "day"
NIGHT = "night"
PLAYING = "playing"
WON = "won"
LOST = "lost"

_MODULUS = 2**31 - 1
_SEED_STRIDE = 742938285  # another generator's multiplier, so that seeds give unrelated draws


class Tally(StrEnum):
    """What is counted for the report at dawn. The values are keys in saves and hashes."""

    BUILDINGS_LOST = "buildings lost"
    CAMPS_DESTROYED = "camps destroyed"
    DEFENDERS_LOST = "defenders lost"
    ENEMIES_SLAIN = "enemies slain"


@dataclass(eq=False)
class World:
    """There is no running clock here, only countdowns, so a world at rest keeps its hash.

    Every field but `level`, `simulation` and the cache is saved and hashed, and holds only
    immutable values or flat containers.
    """

    level: Level
    day: int = 1
    phase: str = DAY
    outcome: str = PLAYING
    night_ticks: int = 0
    next_id: int = 1
    random_state: int = 1
    lodgers: int = 0  # people who need no house
    hungry: int = 0  # people who went unfed at dawn, and won't work today
    stock: dict[str, int] = field(default_factory=dict)
    tally: dict[str, int] = field(default_factory=dict)  # by `Tally`
    goals_met: tuple[int, ...] = ()
    fallen: tuple[int, ...] = ()  # the kinds of the leaders who return at dawn
    buildings: Mapping[int, Building] = field(default_factory=dict)  # changed only by `rebuild`
    damage: dict[int, int] = field(default_factory=dict)  # by building
    reloads: dict[int, int] = field(default_factory=dict)  # by building
    units: Array = field(default_factory=lambda: np.zeros(0, UNIT))
    arrows: Array = field(default_factory=lambda: np.zeros(0, ARROW))
    routes: dict[int, tuple[SubtilePoint, ...]] = field(default_factory=dict)  # by unit: the legs still to walk
    queues: dict[int, tuple[QueuedOrder, ...]] = field(default_factory=dict)  # by unit: what to do after that
    unpaid: tuple[int, ...] = ()  # the buildings whose upkeep went unpaid at dawn
    names: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the ids that have had each, living or not
    goals_added: tuple[int, ...] = ()
    goals_failed: tuple[int, ...] = ()
    fired: tuple[int, ...] = ()  # triggers, by their place
    still_true: tuple[int, ...] = ()  # repeating triggers whose conditions have held since they fired
    timers: dict[str, int] = field(default_factory=dict)  # ticks since a trigger fired, up to `Level.timers`
    periods: dict[int, int] = field(default_factory=dict)  # by periodic trigger: the ticks since it was last due
    unlocked: tuple[str, ...] = ()
    ground_changes: tuple[GroundChange, ...] = ()  # this and the next are changed only by `change_setting`
    started_raids: tuple[StartedRaid, ...] = ()
    raids_percent: int = 100
    boons: tuple[str, ...] = ()  # changed only by `take_boon`
    offer: tuple[str, ...] = ()  # boons to choose one of
    equipped: tuple[str, ...] = ()  # the leader's abilities, once they are chosen
    ruins: tuple[Ruin, ...] = ()
    endangered: tuple[int, ...] = ()  # the buildings that were shown at dusk as those that raiders will burn
    mourned: tuple[int, ...] = ()  # for each fallen soldier, the dawns until the bed is filled again
    rallies: dict[int, Tile] = field(default_factory=dict)  # by building
    withheld: tuple[str, ...] = ()  # the abilities and boons that the player has too few stars for
    played_on: bool = False  # after the win, so goals no longer end the game
    trial: bool = False  # a designer began it otherwise than its file says, so it earns nothing
    simulation: int = SIMULATION_VERSION
    _layout: Layout | None = None
    _traits: tuple[Array, Rules, dict[str, Mask]] | None = None  # as asked of that table of units

    @classmethod
    def start(cls, level: Level, day: int = 1, stock: Goods | None = None) -> "World":
        """`day` and `stock` let a designer try a later night."""
        goods = {**level.stock, **(stock or {})}
        world = cls(level, day, stock={name: goods.get(name, 0) for name in level.rules.resources})
        world.trial = day != 1 or any(amount != level.stock.get(name, 0) for name, amount in world.stock.items())
        world.buildings = {building.id: building for building in world.placed_buildings(level.buildings)}
        world.place_units(level.units)
        world.lodgers = level.people + int(world.units_that("worker").sum())
        return world

    def copy(self, keep_cache: bool = True) -> "World":
        twin = replace(self, _layout=self._layout if keep_cache else None, _traits=None)
        for name in STATE_FIELDS:
            if name != "buildings" and isinstance(value := getattr(self, name), dict | np.ndarray):
                setattr(twin, name, value.copy())
        return twin

    def for_another_thread(self) -> "World":
        """A copy that starts with what this one has worked out."""
        twin = self.copy()
        twin._layout = self.layout.twin()
        return twin

    def lay_out_from(self, other: "World") -> None:
        """Make its layout at the cost of how it differs from the other's, as after an undo."""
        self._layout = other.layout.edited(self.setting, self.buildings)

    def edited(self, level: Level, buildings: Mapping[int, Building], units: Array) -> "World":
        """The start of a level that a designer has changed, at the cost of what differs from this one.

        Unchanged buildings are the same objects. The names and the damage of what is left are kept.
        """
        keys = [] if buildings is self.buildings else list(buildings)
        if keys != (in_order := sorted(keys)):
            buildings = dict(zip(in_order, map(buildings.__getitem__, in_order), strict=True))
        layout = self.layout.edited(setting_of(level), buildings)
        change = layout.changes_from(self.layout)
        gone = self.buildings.values() if change is None else change.gone
        stock = {name: level.stock.get(name, 0) for name in level.rules.resources}
        world = World(level, stock=stock, buildings=buildings, units=units, _layout=layout, _traits=self._traits)
        world.next_id = max([self.next_id, *(key + 1 for key in in_order[-1:] + units["id"][-1:].tolist())])
        world.lodgers = level.people + int(world.units_that("worker").sum())
        world.names = self.names.copy()
        world.damage = self.damage.copy()
        for building in gone:
            if building.id not in buildings:
                world.damage.pop(building.id, None)
        return world

    def varied(self, raids_percent: int, seed: int = 0) -> "World":
        """A copy whose raids are that share of the level's, and whose luck is another unless the seed is 0."""
        twin = self.copy(keep_cache=False)
        twin.raids_percent = raids_percent
        twin.random_state = self.random_state * pow(_SEED_STRIDE, seed, _MODULUS) % _MODULUS
        return twin

    @property
    def setting(self) -> Setting:
        if self._layout:
            return self._layout.setting
        return setting_of(self.level, self.ground_changes, self.started_raids, self.boons, self.raids_percent)

    @property
    def terrain(self) -> Terrain:
        return self.setting.terrain

    @property
    def rules(self) -> Rules:
        """With the boons' changes. Art goes by the level's own."""
        return self.setting.rules if self.boons else self.level.rules

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = Layout.of(self.setting, self.buildings.values())
        return self._layout

    @property
    def furious(self) -> bool:
        return self.night_ticks >= self.rules.night.fury

    def rebuild(self, added: Iterable[Building], removed: Iterable[int]) -> None:
        """Change the buildings, and have everyone on the move look for a route again."""
        self._layout = self.layout.changed(added, removed)
        self.buildings = self._layout.buildings
        self.next_id = max(self.next_id, next(reversed(list(self.buildings)), 0) + 1)
        self.damage = {key: value for key, value in self.damage.items() if key in self.buildings}
        self.unpaid = tuple(key for key in self.unpaid if key in self.buildings)
        self.rallies = {key: tile for key, tile in self.rallies.items() if key in self.buildings}
        self.ruins = tuple(ruin for ruin in self.ruins if not self._layout.is_built_on(self.as_it_stood(ruin)))
        self.units["wants_route"] |= self.units["walking"]

    def as_it_stood(self, ruin: Ruin) -> Building:
        name, x, y, turn = ruin
        return Building(0, self.rules.buildings[name], (x, y), turn)

    def ruin_at(self, tile: Tile) -> Ruin | None:
        return next((ruin for ruin in self.ruins if tile in self.as_it_stood(ruin).tiles), None)

    def take_boon(self, name: str) -> None:
        before = self.full_health()
        self.boons += (name,)
        self._layout = None
        kind_of = self.rules.building_kind
        self.buildings = {
            key: replace(b, kind=kind_of(b.kind.name, b.side, b.full_health)) for key, b in self.buildings.items()
        }
        self.units["health"] += self.full_health() - before

    def change_setting(self, ground_changes: tuple[GroundChange, ...], started_raids: tuple[StartedRaid, ...]) -> None:
        self.ground_changes = ground_changes
        self.started_raids = started_raids
        self._layout = None

    def placed_buildings(self, placed: Sequence[Placed]) -> list[Building]:
        """With their ids, names and damage noted, to be put among the buildings."""
        made = [new_building(key, self.rules, each) for key, each in enumerate(placed, self.next_id)]
        self.next_id += len(made)
        for building, each in zip(made, placed, strict=True):
            if 0 < each.health < building.kind.health:
                self.damage[building.id] = building.kind.health - each.health
        self._name(placed, [building.id for building in made])
        return made

    def place_units(self, placed: Sequence[Placed]) -> Array:
        """Returns their rows."""
        rows = self.spawn([(self.rules.unit_number(each.kind), tile_centre(each.at)) for each in placed])
        health = np.array([each.health for each in placed], np.int64)
        rows["side"] = [SIDE_NUMBERS.index(each.side) for each in placed]
        rows["full_health"] = np.where(health > rows["health"], health, 0)
        rows["health"] = np.where(health > 0, health, rows["health"])
        self._name(placed, rows["id"].tolist())
        return rows

    def _name(self, placed: Sequence[Placed], keys: Sequence[int]) -> None:
        newcomers: dict[str, list[int]] = {}
        for each, key in zip(placed, keys, strict=True):
            if each.name:
                newcomers.setdefault(each.name, []).append(key)
        for name, added in newcomers.items():
            self.names[name] = (*filter(self.exists, self.names.get(name, ())), *added)

    def exists(self, key: int) -> bool:
        return key in self.buildings or self.unit(key) is not None

    def name_of(self, key: int) -> str:
        return next(compress(self.names, map(contains, self.names.values(), repeat(key))), "")

    def kind_with_id(self, key: int) -> Kind | None:
        if building := self.buildings.get(key):
            return building.kind
        unit = self.unit(key)
        return None if unit is None else self.kind_of(unit)

    def is_locked(self, kind: BuildingKind) -> bool:
        return kind.name in self.level.locked and kind.name not in self.unlocked

    def spawn(self, newcomers: list[tuple[int, SubtilePoint]], order: int = IDLE) -> Array:
        """Add units by kind and position, and return their rows for filling in further."""
        rows = np.zeros(len(newcomers), UNIT)
        for row, (kind, (x, y)) in zip(rows, newcomers, strict=True):
            row["kind"] = kind
            row["x"] = x
            row["y"] = y
            row["health"] = self.rules.unit_kinds[kind].health
        rows["id"] = self.next_id + np.arange(len(rows))
        rows["post_x"] = rows["x"] // SUBTILE
        rows["post_y"] = rows["y"] // SUBTILE
        rows["order"] = order
        rows["face_y"] = SUBTILE
        self.next_id += len(rows)
        self.units = appended(self.units, rows)
        return self.units[len(self.units) - len(rows) :]

    def remove_units(self, gone: Mask) -> None:
        for unit_id in self.units["id"][gone].tolist():
            self.routes.pop(unit_id, None)
            self.queues.pop(unit_id, None)
        self.units = rows_of(self.units, ~gone)

    def unit(self, unit_id: int) -> Record | None:
        """A live row of the unit table, good until units come or go."""
        keys = self.units["id"]
        index = bisect_left(keys, unit_id)  # numpy's own search would first copy the column
        return self.units[index] if index < len(keys) and keys[index] == unit_id else None

    def kind_of(self, unit: Record) -> UnitKind:
        return self.rules.sided_unit_kinds[int(unit["side"])][int(unit["kind"])]

    def grid_of(self, unit: Record) -> Grid:
        return self.layout.grid(self.kind_of(unit))

    def abilities_of(self, unit: Record) -> tuple[Ability, ...]:
        """By slot. Until the player chooses, a kind has the first that it lists."""
        kind = self.kind_of(unit)
        if not kind.abilities:
            return (kind.ability,) if kind.ability else ()
        choices = self.abilities_open_to(kind)
        chosen = tuple(ability for key in self.equipped for ability in choices if ability.key == key)
        return (chosen or choices)[:ABILITY_SLOTS]

    def abilities_open_to(self, kind: UnitKind) -> tuple[Ability, ...]:
        return tuple(ability for ability in kind.abilities if ability.key not in self.withheld)

    def units_that(self, trait: str) -> Mask:
        """Which units are of a kind with `enemy`, `own`, `leader`, `worker`, `climbs`, `flies` or `damage`.

        Or which are `enlisted`. The answer is kept, since reading a column of a large table is slow.
        """
        units, rules = self.units, self.rules
        if self._traits is None or self._traits[0] is not units or self._traits[1] is not rules:
            self._traits = units, rules, {}
        known = self._traits[2]
        if trait not in known:
            values = units[trait] if trait == "enlisted" else kind_table(rules)[trait][units["side"], units["kind"]]
            known[trait] = values != 0
        return known[trait].copy()

    def change_side(self, unit: Record, side: str) -> None:
        unit["side"] = SIDE_NUMBERS.index(side)
        self._traits = None

    def full_health(self) -> Array:
        """Of each unit."""
        usual = np.array([kind.health for kind in self.rules.unit_kinds], np.int64)[self.units["kind"]]
        return np.asarray(np.maximum(usual, self.units["full_health"]))

    def on_open_tiles(self) -> Mask:
        """Which units stand where they can move."""
        units = self.units
        grids = kind_table(self.rules)["grid"][units["side"], units["kind"]]
        return np.asarray(self.layout.weights[grids, units["y"] // SUBTILE + 1, units["x"] // SUBTILE + 1] > 0)

    def on_walkways(self) -> Mask:
        """Which units stand on top of a wall."""
        decks = self.layout.relief[DECK, self.units["y"] // SUBTILE, self.units["x"] // SUBTILE]
        return np.asarray(self.units_that("climbs") & (decks > 0))

    def leader(self) -> Record | None:
        found = np.flatnonzero(self.units_that("leader"))
        return self.units[found[0]] if len(found) else None

    def leader_id(self) -> int:
        """Or 0, which is nobody's."""
        leader = self.leader()
        return 0 if leader is None else int(leader["id"])

    def health_of(self, building: Building) -> int:
        return building.kind.health - self.damage.get(building.id, 0)

    def count(self, what: Tally) -> None:
        self.tally[what.value] = self.tally.get(what, 0) + 1

    def random_below(self, limit: int) -> int:
        self.random_state = self.random_state * 48271 % _MODULUS
        return self.random_state % limit


STATE_FIELDS = tuple(
    entry.name for entry in fields(World) if entry.name not in ("level", "simulation", "_layout", "_traits")
)
