"""The things in a world: buildings as dataclasses, and units and arrows as rows of integers."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np

from game.base.arrays import Array, Record
from game.content.footprints import footprint
from game.content.kinds import AIMS, BuildingKind, Weapon
from game.content.rules import SUBTILE, Rules
from game.content.sides import SIDE_NUMBERS
from game.content.things import Placed
from game.terrain import Tile

SubtilePoint = tuple[int, int]
Ruin = tuple[str, int, int, int]  # the kind, x, y and turn of a building that fell
QueuedOrder = Tile | int  # a tile to move to, or the id of an enemy to attack

IDLE, MOVE, HOLD, ATTACK, WORK, RAID = ORDERS = range(6)
NO_GAP = 1 << 30  # further than anything can be


def _columns(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, "<i8") for name in names])


# Rows are in order of id. A new column starts as 0, and is saved and hashed only where it isn't.
UNIT = _columns(
    "id",
    "kind",
    "x",
    "y",
    "face_x",
    "face_y",
    "health",
    "order",
    "post_x",  # the tile where it stands or is going
    "post_y",
    "walking",
    "way_x",  # the end of this leg of its route
    "way_y",
    "next_x",  # the end of the leg after
    "next_y",
    "best_gap",  # the nearest it has come to the end of this leg
    "stuck",  # ticks since then
    "wants_route",
    "route_wait",  # ticks for which it has wanted one
    "target",  # the unit or building that it means to attack
    "reload",  # ticks until its next blow
    "recharge",  # ticks until its ability is ready
    "pause",  # ticks until it next thinks
    "job",  # a villager's workplace
    "carrying",
    "enlisted",  # was one of the town's people
    "side",  # its place in SIDE_NUMBERS
    "full_health",  # if it was given more than its kind's
    "second_recharge",
    "stunned",  # ticks for which it does nothing
    "lane_x",  # how far from the shown route a raider keeps
    "lane_y",
)
ARROW = _columns("source", "x", "y", "target", "damage", "age", "flight", "weapon", "aim_x", "aim_y", "enemy")
RECHARGES = ("recharge", "second_recharge")  # by ability slot

_TRAITS = ("enemy", "own", "leader", "worker", "speed", "sight", "armour", "grid", "climbs", "flies")
_KIND = _columns(*_TRAITS, "watch", "damage", "range", "reload", "arrows", "torch_reload")
ARMS = _columns(
    "damage", "range", "per_step", "least", "most", "by_tile", "needs_sight", "eye", "pierces", "splash", "aims"
)
UNIT_EYE = 2  # steps above its feet, where a unit shoots from and is hit
BOX = _columns("id", "left", "top", "right", "bottom")
TOWER = _columns("id", "x", "y", "enemy")


@dataclass(frozen=True)
class Building:
    id: int
    kind: BuildingKind
    at: Tile
    turn: int = 0
    side: str = ""  # if it isn't its kind's own
    full_health: int = 0  # if it was given more than its kind's; `kind` has both built in

    @cached_property
    def size(self) -> Tile:
        return self.kind.turned_size(self.turn)

    @property
    def tiles(self) -> list[Tile]:
        return footprint(self.at, self.size)

    @cached_property
    def centre(self) -> SubtilePoint:
        width, height = self.size
        return (2 * self.at[0] + width) * SUBTILE // 2, (2 * self.at[1] + height) * SUBTILE // 2

    def nearest_point(self, point: SubtilePoint) -> SubtilePoint:
        x, y = (
            min(max(part, at * SUBTILE), (at + side) * SUBTILE)
            for part, at, side in zip(point, self.at, self.size, strict=True)
        )
        return x, y

    @property
    def surroundings(self) -> list[Tile]:
        """The tiles that share a side with it, the south side first."""
        x, y = self.at
        width, height = self.size
        rows = [(x + dx, row) for row in (y + height, y - 1) for dx in range(width)]
        return rows + [(column, y + dy) for column in (x + width, x - 1) for dy in range(height)]


def new_building(key: int, rules: Rules, placed: Placed) -> Building:
    kind = rules.building_kind(placed.kind, placed.side, placed.health)
    full_health = placed.health if placed.health > rules.buildings[placed.kind].health else 0
    return Building(key, kind, placed.at, placed.turn, side=placed.side, full_health=full_health)


@lru_cache(maxsize=8)
def kind_table(rules: Rules) -> Array:
    """What the kernels need to know of each kind of unit, by side and kind."""
    rows = []
    for kind in chain.from_iterable(rules.sided_unit_kinds):
        weapon = kind.weapon
        watch = rules.night.sentry_sight if kind.enemy else kind.sight
        arms = (weapon.damage, weapon.range, weapon.reload, weapon.arrows) if weapon else (0, 0, 0, 0)
        rows.append((*attrgetter(*_TRAITS)(kind), watch, *arms, kind.torch.reload if kind.torch else 0))
    return np.array(rows, _KIND).reshape(len(SIDE_NUMBERS), -1)


@lru_cache(maxsize=8)
def unit_arms(rules: Rules) -> Array:
    """By kind: its weapon, and its torch as a raider throws it from anywhere across the front."""
    slack = rules.night.front // 2
    rows = [(arms_row(k.weapon, UNIT_EYE), arms_row(k.torch, UNIT_EYE, slack)) for k in rules.unit_kinds]
    return np.array([row for pair in rows for row in pair], ARMS).reshape(-1, 2)


def arms_row(weapon: Weapon | None, eye: int, extra_range: int = 0) -> tuple[int, ...]:
    if weapon is None:
        return (0,) * len(ARMS.names or ())
    reach = weapon.range + extra_range
    limits = min(weapon.least_range, reach), max(weapon.most_range, reach)
    sight = weapon.follows_land, weapon.needs_sight, eye
    effect = weapon.pierces, weapon.splash, AIMS.index(weapon.aims)
    return weapon.damage, reach, weapon.range_per_step_above, *limits, *sight, *effect


def tile_centre(tile: Tile) -> SubtilePoint:
    return tile[0] * SUBTILE + SUBTILE // 2, tile[1] * SUBTILE + SUBTILE // 2


def position_of(unit: Record) -> SubtilePoint:
    return int(unit["x"]), int(unit["y"])


def tile_of(unit: Record) -> Tile:
    return int(unit["x"]) // SUBTILE, int(unit["y"]) // SUBTILE


def tiles_of(units: Array) -> Array:
    return np.asarray(np.column_stack([units["x"], units["y"]]) // SUBTILE)


def post_of(unit: Record) -> Tile:
    return int(unit["post_x"]), int(unit["post_y"])


def appended(table: Array, rows: Array) -> Array:
    # As plain integers, because numpy joins structured arrays field by field, which is many times slower.
    return np.concatenate([table.view("<i8"), rows.view("<i8")]).view(table.dtype)


def rows_of(table: Array, which: Array) -> Array:
    """As `table[which]`, and faster for the same reason."""
    return np.asarray(table.view("<i8").reshape(-1, table.itemsize // 8)[which].view(table.dtype).ravel())
