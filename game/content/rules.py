"""A game's resources, grounds, kinds and numbers, in the simulation's integer units."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from game.base.folders import is_local_path
from game.content.boons import Boon
from game.content.kinds import BuildingKind, Goods, Kind, UnitKind, Weapon
from game.content.looks import Look, ground_icon
from game.content.sides import SIDE_NUMBERS, building_on_side, unit_on_side
from game.terrain import GroundKind

TICKS_PER_SECOND = 20
SUBTILE = 256  # positions, ranges and speeds count 256ths of a tile
CLASSIC = "classic"


@dataclass(frozen=True)
class PackOrigin:
    """Enough to find a pack's art again."""

    id: str = CLASSIC
    name: str = "Classic"
    path: str = ""  # of one that is neither built in nor installed
    built_in: str = CLASSIC  # the pack under all its bases, whose art stands in if it has gone
    colours: Mapping[str, int] = field(default_factory=dict, compare=False)  # what it adds to that one's palette

    @property
    def is_local(self) -> bool:
        return is_local_path(self.path)


@dataclass(frozen=True)
class Resource:
    name: str
    label: str
    colour: str  # of a worker's load, and in charts
    icon: str  # the model that the rules ask for, if they do
    look: Look


@dataclass(frozen=True)
class TownRules:
    refund_percent: int
    repair_percent: int
    meal: int
    free_walk: int
    loss_per_tile: int  # thousandths
    least_percent: int
    eats: str = "food"
    damage_loss_percent: int = 0  # of its yield, for a building that is all but destroyed
    rebuild_percent: int = 0  # of its cost; with 0, what falls leaves no ruin
    mourning_days: int = 0  # for which a fallen soldier's bed stays empty
    boon_every: int = 0  # dawns
    without: tuple[str, ...] = ()  # buildings and upgrades that can't be had, unless a trigger unlocks them


@dataclass(frozen=True)
class NightRules:
    fury: int  # ticks until raiders ignore all but the keep
    spawn_gap: int
    arrow_speed: int
    breach_percent: int
    sentry_sight: int
    pack_size: int = 1  # raiders who enter together
    front: int = 0  # the width over which they spread
    help_reach: int = 0  # how much further than its sight a unit goes to a foe who is fighting
    rouse_reach: int = 0
    spare_doomed: bool = False
    shut_gates: bool = False  # nobody strikes from inside one
    recharge_by_day: bool = True
    hurry: int = 1  # how many times faster the night is shown before the first contact


@dataclass(frozen=True)
class LandRules:
    climb_percent: int = 0  # more time for each step that a tile rises


@dataclass(frozen=True)
class Scoring:
    """Points for each."""

    night: int = 0  # that is held
    raider: int = 0  # of those nights
    income: tuple[tuple[str, int], ...] = ()  # by resource: what the next dawn will bring of it


@dataclass(frozen=True, eq=False)
class Rules:
    stock: Goods
    town: TownRules
    night: NightRules
    resources: Mapping[str, Resource]
    grounds: tuple[GroundKind, ...]
    buildings: Mapping[str, BuildingKind]
    units: Mapping[str, UnitKind]
    origin: PackOrigin
    source: dict[str, Any]  # as written, for embedding in a save
    land: LandRules = LandRules()
    score: Scoring = Scoring()
    boons: Mapping[str, Boon] = field(default_factory=dict)
    level_looks: tuple[Look, ...] = ()  # of a level's decorations and portraits, so that their art is loaded
    landscapes: tuple[str, ...] = ()  # that a level may name; none if they are not known, as in a save

    @cached_property
    def unit_kinds(self) -> tuple[UnitKind, ...]:
        """Indexed by the `kind` column of the unit table."""
        return tuple(self.units.values())

    @cached_property
    def sided_unit_kinds(self) -> tuple[tuple[UnitKind, ...], ...]:
        """Indexed by its columns `side` and `kind`."""
        return tuple(tuple(unit_on_side(kind, side) for kind in self.unit_kinds) for side in SIDE_NUMBERS)

    @property
    def is_scored(self) -> bool:
        return self.score != Scoring()

    def unit_number(self, name: str) -> int:
        return list(self.units).index(name)

    def unit_kind(self, name: str, side: str) -> UnitKind:
        return unit_on_side(self.units[name], side)

    def building_kind(self, name: str, side: str, health: int = 0) -> BuildingKind:
        """A `health` above the kind's own takes its place."""
        kind = building_on_side(self.buildings[name], side)
        return replace(kind, health=health) if health > kind.health else kind

    def upgrades_of(self, kind: BuildingKind) -> list[BuildingKind]:
        return [other for other in self.buildings.values() if other.upgrade_of == kind.name] if kind.own else []

    def worth(self, kind: BuildingKind) -> Goods:
        """All that it took to build, from which refunds, repairs and rebuilding are priced."""
        if not kind.upgrade_of:
            return kind.cost
        return dict(Counter(self.buildings[kind.upgrade_of].cost) + Counter(kind.cost))

    def is_demolishable(self, kind: BuildingKind) -> bool:
        return kind.buildable or (kind.own and bool(kind.upgrade_of) and self.buildings[kind.upgrade_of].buildable)

    def with_boon(self, boon: Boon) -> "Rules":
        return replace(
            self,
            buildings={name: boon.changed_building(kind) for name, kind in self.buildings.items()},
            units={name: boon.changed_unit(kind) for name, kind in self.units.items()},
            land=LandRules(self.land.climb_percent + boon.climb_percent),
        )

    @cached_property
    def weapons(self) -> tuple[Weapon | None, ...]:
        """Indexed by the `weapon` column of the arrow table, where 0 is any plain one."""
        armed = (kind.weapon for kind in self.buildings.values())
        return None, *armed, *(weapon for kind in self.unit_kinds for weapon in (kind.weapon, kind.torch))

    def weapon_number(self, kind: Kind, torch: bool = False) -> int:
        if isinstance(kind, BuildingKind):
            return 1 + list(self.buildings).index(kind.name)
        return 1 + len(self.buildings) + 2 * self.unit_number(kind.name) + torch

    @cached_property
    def ground_numbers(self) -> Mapping[str, int]:
        return {ground.name: number for number, ground in enumerate(self.grounds)}

    @cached_property
    def buildable(self) -> tuple[BuildingKind, ...]:
        """In toolbar order."""
        return tuple(kind for kind in self.buildings.values() if kind.buildable)

    @property
    def models(self) -> list[str]:
        """Those that the rules ask for by name."""
        names = [kind.look.model for kind in (*self.buildings.values(), *self.unit_kinds)]
        names += [look.model for look in self._extra_looks]
        names += [resource.icon for resource in self.resources.values()]
        names += [name for ground in self.grounds for name in (ground.icon, *ground.scenery)]
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def looks(self) -> tuple[Look, ...]:
        """All that may be drawn."""
        looks = [kind.look for kind in self.buildings.values()] + [kind.look for kind in self.unit_kinds]
        looks += [resource.look for resource in self.resources.values()]
        return tuple(dict.fromkeys([*looks, *map(ground_icon, self.grounds), *self._extra_looks]))

    @property
    def _extra_looks(self) -> list[Look]:
        looks = [look for kind in self.buildings.values() if kind.rent for _, look in kind.rent.stages]
        looks += [weapon.look for weapon in self.weapons if weapon and weapon.missile]
        looks += [ability.look for kind in self.unit_kinds for ability in kind.abilities if ability.icon]
        return looks + [boon.look for boon in self.boons.values()] + list(self.level_looks)
