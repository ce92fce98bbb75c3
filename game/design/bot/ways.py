"""The coming raids, as they would meet a layout: where each kind goes, where it stops, and what it burns."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.base.arrays import Array, Floats
from game.content.kinds import BuildingKind, UnitKind
from game.content.rules import SUBTILE
from game.sim.entities import Building
from game.sim.layout import Layout
from game.sim.relief import DECK, GROUND, QUARTERS
from game.sim.systems import raids
from game.sim.world import World
from game.terrain import Tile

NIGHTS_AHEAD = 7

_UNDER_FIRE = 8  # tiles of a way before its stop
_AT_THE_STOP = 0.55  # the share of a raider's time under fire
_BEYOND_THE_STOP = 0.1
_TORCHES_EACH = 2.5  # that a raider throws at a building in passing


@dataclass(frozen=True, eq=False)
class Way:
    layout: Layout
    kind: UnitKind
    tiles: Array  # (x, y)
    breaks: tuple[Building, ...]

    @cached_property
    def blocked(self) -> int:
        """The place of the first tile that it must break or climb."""
        xs, ys = self.tiles.T
        closed = self.layout.grid(self.kind).weights[ys + 1, xs + 1] <= 0
        climbed = (self.layout.relief[DECK, ys, xs] > 0) & self.kind.climbs
        return int((closed | climbed).argmax())

    @property
    def contact(self) -> Tile:
        x, y = self.tiles[self.blocked].tolist()
        return x, y

    @cached_property
    def stop(self) -> int:
        """The place of the tile from which it strikes."""
        weapon = self.kind.weapon
        if weapon is None or not weapon.arrows or not self.blocked:
            return max(self.blocked - 1, 0)
        before = self.tiles[: self.blocked]
        x, y = self.contact
        relief = self.layout.relief
        target = relief[GROUND, y, x] + (0 if weapon.aims == "buildings" else relief[DECK, y, x])
        above = (relief[GROUND, before[:, 1], before[:, 0]] - target) / QUARTERS
        reach = weapon.range + above * weapon.range_per_step_above
        reach = reach.clip(min(weapon.least_range, weapon.range), max(weapon.most_range, weapon.range))
        in_range = np.hypot(*(before - (x, y)).T) * SUBTILE <= reach
        return int(in_range.argmax()) if in_range.any() else self.blocked - 1

    @cached_property
    def presence(self) -> tuple[Array, Floats]:
        """The flat numbers of the tiles where it can be shot, with the share of its time on each."""
        stop = self.stop
        first = max(stop - _UNDER_FIRE, 0)
        last = len(self.tiles) - 1 if self.kind.flies or self.kind.climbs else min(stop + 4, len(self.tiles) - 1)
        shares = np.zeros(last + 1)
        shares[first:stop] = (1 - _AT_THE_STOP - _BEYOND_THE_STOP) / _UNDER_FIRE
        shares[stop] = _AT_THE_STOP
        shares[stop + 1 :] = _BEYOND_THE_STOP / max(last - stop, 1)
        spread = np.array([(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])
        tiles = self.tiles[first : last + 1, None] + spread
        standing = self.layout.grid(self.kind).weights[tiles[..., 1] + 1, tiles[..., 0] + 1] > 0
        if not (self.kind.flies or self.kind.climbs):  # nobody is across the wall from the stop
            labels = np.pad(self.layout.enemies.labels, 1)[tiles[..., 1] + 1, tiles[..., 0] + 1]
            standing &= labels == labels[:, 4:5]
        each = shares[first:, None] * standing / np.maximum(standing.sum(axis=1, keepdims=True), 1)
        return (tiles[..., 1] * self.layout.terrain.width + tiles[..., 0])[standing], each[standing] / max(
            each.sum(), 1e-9
        )


@dataclass(frozen=True)
class Stream:
    """The raiders of one kind from one raid."""

    later: int  # nights after tonight
    count: int
    way: Way
    entry: int  # the ticks that its raid takes to come in


def streams_on(layout: Layout, today: int, nights: range) -> list[Stream]:
    """`nights` count from tonight."""
    ways: dict[tuple[str, Tile], Way] = {}
    found = []
    rules = layout.rules.night
    for later in nights:
        for approach in raids.approaches(layout, today + later):
            if approach.breaks:
                key = approach.kind.name, approach.raid.start
                if key not in ways:
                    ways[key] = Way(layout, approach.kind, np.array(approach.tiles), approach.breaks)
                packs = math.ceil(sum(approach.raid.units.values()) / rules.pack_size)
                entry = (packs - 1) * rules.spawn_gap
                found.append(Stream(later, approach.raid.units[approach.kind.name], ways[key], entry))
    return found


def torch_damage(world: World, streams: list[Stream]) -> Floats:
    """[night, y, x]: what a building that burns would take, before the raiders have anything to break."""
    height, width = world.terrain.ground.shape
    damage = np.zeros((max((stream.later for stream in streams), default=0) + 1, height, width))
    reached: dict[Way, Array] = {}
    for stream in streams:
        way = stream.way
        if torch := way.kind.torch:
            if way not in reached:
                reach = torch.range // SUBTILE
                disc = np.argwhere(np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) <= reach + 0.5) - reach
                tiles = (way.tiles[: way.blocked, None] + disc).reshape(-1, 2).clip(0, (width - 1, height - 1))
                reached[way] = np.zeros((height, width), bool)
                reached[way][tiles[:, 1], tiles[:, 0]] = True
            damage[stream.later] += reached[way] * (stream.count * torch.siege * _TORCHES_EACH)
    return damage


def hunters(streams: list[Stream], kind: BuildingKind, later: int) -> int:
    """How many raiders come that night for buildings of the kind."""
    return sum(each.count for each in streams if each.later == later and kind.is_among(each.way.kind.prefers))
