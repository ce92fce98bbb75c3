"""The numbers and capabilities of a kind of building or unit, in the simulation's integer units."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.base.lines import capitalised
from game.content.looks import Look
from game.terrain import GroundKind, Tile

Goods = Mapping[str, int]


@dataclass(frozen=True)
class Weapon:
    damage: int
    range: int
    reload: int  # ticks
    arrows: bool
    siege: int  # damage to buildings
    range_per_step: int
    most_range: int


@dataclass(frozen=True)
class Ability:
    name: str
    damage: int
    range: int
    radius: int
    reload: int


@dataclass(frozen=True)
class Gathering:
    resource: str
    ground: int  # its number, or -1 where only the grounds that give the resource count
    reach: int  # tiles from the footprint
    per_tile: int  # hundredths a day
    open_level: bool

    def grounds(self, grounds: tuple[GroundKind, ...]) -> list[int]:
        return [n for n, ground in enumerate(grounds) if n == self.ground or self.resource in ground.gives]


@dataclass(frozen=True, kw_only=True)
class Kind:
    name: str
    label: str
    plural: str
    about: str
    look: Look
    cost: Goods
    health: int
    weapon: Weapon | None
    enemy: bool
    neutral: bool = False  # no rules key: only a side makes it so

    @property
    def own(self) -> bool:
        """It is the town's."""
        return not self.enemy and not self.neutral

    @property
    def title(self) -> str:
        return capitalised(self.label)

    def counted(self, count: int) -> str:
        return f"{count} {self.label if count == 1 else self.plural}"


@dataclass(frozen=True, kw_only=True)
class BuildingKind(Kind):
    size: Tile
    stands_on: str  # "level", "slope" or "water"
    passes: str  # "nobody", "friends" or "all"; or "enemies", where they hold a gate
    pace: int  # walking speed across it, in percent
    dragged: bool
    buildable: bool
    replaces: tuple[str, ...]
    heart: bool  # goods go to it, raids make for it, and losing it loses the level
    beds: int
    workers: int
    yields: Goods
    gathers: Gathering | None
    trains: tuple[str, ...]
    loot: Goods
    territory: int  # tiles around it where nothing can be built
    upkeep: Goods = field(default_factory=dict)
    grounds: tuple[str, ...] = ()  # the only ones that it stands on, if any

    def turned_size(self, turn: int) -> Tile:
        return (self.size[1], self.size[0]) if turn % 2 else self.size

    def lets_through(self, enemy: bool) -> bool:
        return self.passes in ("all", "enemies" if enemy else "friends")


@dataclass(frozen=True, kw_only=True)
class UnitKind(Kind):
    speed: int  # a tick
    sight: int
    armour: int  # taken off each arrow's damage
    ability: Ability | None
    leader: bool  # takes orders when nothing is selected, and returns at dawn
    worker: bool
    prefers: tuple[str, ...]
