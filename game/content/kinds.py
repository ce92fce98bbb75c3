"""The numbers and capabilities of a kind of building or unit, in the simulation's integer units."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from game.base.lines import capitalised
from game.content.looks import ARROW, Look
from game.terrain import MAX_HEIGHT, GroundKind, Tile

Goods = Mapping[str, int]

AIMS = ("nearest", "strongest", "buildings")
ABILITY_SLOTS = 2
MOVES = ("walks", "climbs", "flies")


@dataclass(frozen=True)
class Weapon:
    damage: int
    range: int
    reload: int  # ticks
    arrows: bool
    siege: int  # damage to buildings
    range_per_step: int
    most_range: int
    range_per_step_above: int = 0  # its target
    least_range: int = 0
    needs_sight: bool = False
    pierces: bool = False  # armour
    splash: int = 0  # it lands where it was aimed, and hurts every foe this near who isn't flying
    windup: int = 0  # ticks for which its blow is shown before it lands
    aims: str = AIMS[0]
    missile: str = ""  # the model of its shot, if not an arrow

    @property
    def follows_land(self) -> bool:
        """It reaches whole tiles, so that a preview can show exactly which."""
        return bool(self.range_per_step_above or self.needs_sight)

    @property
    def range_from_above(self) -> int:
        """However far below it the target is."""
        return max(self.range, self.most_range) if self.range_per_step_above else self.range

    @property
    def look(self) -> Look:
        """Of its shot."""
        return Look(self.missile, stand_in=ARROW, use=ARROW.use) if self.missile else ARROW

    @property
    def is_plain(self) -> bool:
        return not (self.follows_land or self.pierces or self.splash)


@dataclass(frozen=True)
class Ability:
    name: str
    damage: int
    range: int
    radius: int
    reload: int
    stun: int = 0  # ticks
    heal: int = 0
    repair: int = 0
    key: str = ""  # by which it is chosen
    about: str = ""
    icon: str = ""
    stars: int = 0  # of its pack's campaign, that unlock it

    @property
    def look(self) -> Look:
        return Look(self.icon, stand_in=Look("arrow"))


@dataclass(frozen=True)
class Gathering:
    resource: str
    ground: int  # its number, or -1 where only the grounds that give the resource count
    reach: int  # tiles from the footprint
    per_tile: int  # hundredths a day
    open_level: bool
    within_steps: int = MAX_HEIGHT  # above or below its north-west tile

    def grounds(self, grounds: tuple[GroundKind, ...]) -> list[int]:
        return [n for n, ground in enumerate(grounds) if n == self.ground or self.resource in ground.gives]


@dataclass(frozen=True)
class NeighbourRule:
    """What one kind of building nearby does to a rent. Several of the kind count once."""

    kind: str
    reach: int  # tiles from the footprint; with 0 it must share a side
    amount: int
    joined: int  # more, if paving leads from it to the keep


@dataclass(frozen=True)
class Rent:
    resource: str
    amount: int
    neighbours: tuple[NeighbourRule, ...]
    stages: tuple[tuple[int, Look], ...]  # from each rent upwards, the building has that look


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
    crew: int = 0  # people without whom it doesn't shoot
    eye: int = 0  # this and the next two are steps above the ground
    cover: int = 0
    walkway: int = 0
    burns: bool = False
    rent: Rent | None = None
    rally: bool = False
    crosses_with: str = ""  # the kind that a drag sets wherever only that one can replace what stands there
    upgrade_of: str = ""
    group: str = ""  # of the toolbar

    def is_among(self, names: Container[str]) -> bool:
        """An upgrade counts as what it was, too."""
        return self.name in names or (bool(self.upgrade_of) and self.upgrade_of in names)

    def look_at_rent(self, rent: int) -> Look:
        stages = self.rent.stages if self.rent else ()
        return next((look for least, look in reversed(stages) if rent >= least), self.look)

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
    moves: str = MOVES[0]
    torch: Weapon | None = None  # thrown at what burns, in passing
    abilities: tuple[Ability, ...] = ()  # to choose from, in place of `ability`
    answer: str = ""  # how to meet it
    boss: bool = False  # its health is always on show, and its fall is announced

    @property
    def climbs(self) -> bool:
        return self.moves == "climbs"

    @property
    def flies(self) -> bool:
        return self.moves == "flies"

    @property
    def grid(self) -> int:
        """The number of the grid that it moves on."""
        return 2 * MOVES.index(self.moves) + self.enemy
