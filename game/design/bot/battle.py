"""An estimate of how the coming nights will go, quick enough to ask about every site of every defence.

Raiders who stop at one place on one night are a *front*. Its *strain* is the time that the town needs to kill them all,
over the time that they need to break through, so a front with a strain of 1 should just hold.
"""

import math
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.base.jit import kernel
from game.content.kinds import BuildingKind, UnitKind, Weapon
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.design.bot.maps import gaps_between
from game.design.bot.ways import Stream
from game.sim.entities import ARMS, UNIT_EYE, arms_row
from game.sim.figures import is_wall
from game.sim.layout import Layout
from game.sim.relief import DECK, GROUND, QUARTERS
from game.sim.shots import IN_SIGHT, Land, Spot, judge_shot
from game.terrain import Tile

_SAME_FRONT = 6  # tiles
_LONGEST_ENTRY = 32  # seconds
_UNDER_FIRE = 4.0  # seconds before the first blow
_ABREAST = 3.0  # raiders who strike one piece of wall
_MELEE_REACH = 7  # tiles from a post to the front that it serves
_BEHIND_WALL = 0.15  # the share of a fight in which a blade has work, there
_AFTER_BREACH = 0.4  # and of its health that counts
_LATE_HELP = 0.15  # and at another front
_CROWD = 22  # raiders on a front for each one on a tile at its stop
_DENSEST = 1.8
_BUSY = 1.5  # a shooter needs only some of the raiders in sight
_POWER = 2.5  # how much more the worst front counts


@dataclass
class Front:
    later: int  # nights after tonight
    contact: Tile
    flying: bool
    streams: list[Stream]

    @property
    def ahead(self) -> Tile:
        """A tile on the way of its largest stream, just before the stop."""
        way = max(self.streams, key=lambda stream: stream.count).way
        x, y = way.tiles[max(way.blocked - 2, 0)].tolist()
        return x, y

    @property
    def behind(self) -> Tile:
        """The first tile after the wall, or the last before the keep."""
        way = max(self.streams, key=lambda stream: stream.count).way
        xs, ys = way.tiles[way.blocked :].T
        clear = np.flatnonzero(way.layout.enemies.weights[ys + 1, xs + 1] > 0)
        return (int(xs[clear[0]]), int(ys[clear[0]])) if len(clear) else self.ahead


class Battle:
    """`rates` is the health that each stream loses in a second, and `delays` the seconds that each front is held."""

    def __init__(self, layout: Layout, streams: list[Stream]) -> None:
        self.layout = layout
        self.fronts = _fronts(streams)
        self.streams = streams = [stream for front in self.fronts for stream in front.streams]
        self._front_of = np.array([n for n, front in enumerate(self.fronts) for _ in front.streams], np.int64)
        self._members = (self._front_of[:, None] == np.arange(len(self.fronts))).astype(float)
        self.later = np.array([front.later for front in self.fronts], np.int64)
        self.healths = np.array([stream.count * stream.way.kind.health for stream in streams], float)
        self._contacts = np.array([front.contact for front in self.fronts]).reshape(-1, 2)
        self._walled = np.array([any(is_wall(s.way.breaks[0].kind) for s in f.streams) for f in self.fronts], bool)
        self._crowds = np.array([sum(stream.count for stream in front.streams) for front in self.fronts], float)
        self._blows = np.array([_blows(front, siege=False) for front in self.fronts])
        self.sieges = np.array([_blows(front, siege=True) for front in self.fronts])
        self.rates = np.zeros(len(streams))
        self.delays = np.array([self._first_delay(front, place) for place, front in enumerate(self.fronts)])
        presences = [stream.way.presence for stream in streams]
        numbers = np.unique(np.concatenate([tiles for tiles, _ in presences] or [np.zeros(0, np.int64)]))
        self._tiles = np.column_stack(np.divmod(numbers, layout.terrain.width)[::-1]).astype(np.int64)
        self._presence = np.zeros((len(numbers), len(streams)), np.float32)
        for place, (tiles, shares) in enumerate(presences):
            np.add.at(self._presence[:, place], numbers.searchsorted(tiles), shares)

    def _first_delay(self, front: Front, place: int) -> float:
        entry = min(max(stream.entry for stream in front.streams) / TICKS_PER_SECOND, _LONGEST_ENTRY)
        way = max(front.streams, key=lambda stream: stream.count).way
        walls = sum(building.kind.health for building in way.breaks[:-1])
        last = way.breaks[-1].kind.health * 0.4 / max(self.sieges[place] * 3, 1)
        return float(0.8 * entry + _UNDER_FIRE + self.wall_delay(walls)[place] + min(last, 6))

    def wall_delay(self, health: float) -> Floats:
        return np.asarray(np.minimum(health / np.maximum(self.sieges, 1), health / 12))

    def share_of_night(self) -> Floats:
        """Of each front: its part of its night's raiders."""
        healths = self.healths @ self._members
        return np.asarray(healths / np.bincount(self.later, healths)[self.later])

    def by_stream(self, of_fronts: Array) -> Array:
        return np.asarray(of_fronts[..., self._front_of])

    def strains(self, rates: Array | float = 0, delays: Array | float = 0) -> Floats:
        """By front, with these added. They may have a row for each of many choices."""
        return np.asarray((self.healths / (self.rates + rates + 1)) @ self._members / (self.delays + delays))

    def risk(self, weights: Floats, rates: Array | float = 0, delays: Array | float = 0) -> Floats:
        return np.asarray(self.strains(rates, delays) ** _POWER @ weights)

    def effect(self, weapon: Weapon) -> Floats:
        """By stream: the health that it takes in a second while it has a target."""
        found = []
        for stream, front in zip(self.streams, self._front_of.tolist(), strict=True):
            foe = stream.way.kind
            damage = max(weapon.damage - foe.armour * (weapon.arrows and not weapon.pierces), 1)
            rate = foe.health / math.ceil(foe.health / damage) * TICKS_PER_SECOND / weapon.reload
            if weapon.splash:
                density = min(self._crowds[front] / _CROWD, _DENSEST) * (1 if self._walled[front] else 0.7)
                density *= 0.3 if foe.weapon and foe.weapon.arrows else min(60 / foe.health, 1)
                rate *= 1 + density * math.pi * (weapon.splash / SUBTILE) ** 2
            found.append(0 if foe.flies and (weapon.splash or not weapon.arrows) else rate)
        return np.array(found)

    def from_tower(self, kind: BuildingKind, tiles: Array) -> Floats:
        """[tile, stream]: the rates of a tower on each of the tiles."""
        weapon = kind.weapon
        assert weapon is not None
        arms = np.array([arms_row(weapon, kind.eye)], ARMS).repeat(len(tiles))
        steps = self.layout.relief[GROUND, tiles[:, 1], tiles[:, 0]] // QUARTERS - self.layout.terrain.height_range[0]
        if weapon.range_per_step:
            arms["range"] = np.minimum(weapon.range + steps * np.int64(weapon.range_per_step), arms["most"])
        owners = self.layout.occupants[tiles[:, 1], tiles[:, 0]]
        spots = np.column_stack(
            [tiles * SUBTILE + np.array(kind.size) * SUBTILE // 2, 0 * owners, owners - (owners == 0)]
        )
        return self._covered(arms, spots, weapon)

    def from_post(self, kind: UnitKind, tiles: Array, deck: int = 0) -> tuple[Floats, Floats]:
        """The rates and delays of a soldier on each of the tiles, who stands at least `deck` steps up."""
        weapon = kind.weapon
        assert weapon is not None
        gaps = gaps_between(tiles, self._contacts)
        decks = np.maximum(self.layout.relief[DECK, tiles[:, 1], tiles[:, 0]], deck * QUARTERS) * kind.climbs
        there = np.where(gaps <= _MELEE_REACH, 1, _LATE_HELP)
        delays = there * kind.health * (1 + kind.armour / 20) / np.maximum(self._blows, 1) * (decks == 0)[:, None]
        delays *= np.where(self._walled, _AFTER_BREACH, 1)
        if weapon.arrows:
            arms = np.array([arms_row(weapon, UNIT_EYE)], ARMS).repeat(len(tiles))
            spots = np.column_stack([tiles * SUBTILE + SUBTILE // 2, decks, 0 * decks])
            exposed = np.where(decks > 0, 0.9, 0.7)[:, None] * np.where(gaps < 1.5, 0.8, 1)
            return self._covered(arms, spots, weapon) * self.by_stream(exposed), delays / 2
        stopped = self.by_stream(self._walled) & ~np.array([stream.way.kind.climbs for stream in self.streams], bool)
        return self.by_stream(there) * np.where(stopped, _BEHIND_WALL, 0.8) * self.effect(weapon), delays

    def _covered(self, arms: Array, spots: Array, weapon: Weapon) -> Floats:
        seen = np.zeros((len(spots), len(self._tiles)), np.float32)
        _mark_in_sight(Land(self.layout.relief, self.layout.occupants), arms, spots.astype(np.int64), self._tiles, seen)
        shares = np.einsum("ij,jk->ik", seen, self._presence).astype(float)
        busy = shares * 1.2 if weapon.splash else 1 - (1 - shares.clip(0, 1)) ** (1 + _BUSY)
        return np.asarray(busy * self.effect(weapon))


@kernel
def _mark_in_sight(land: Land, arms: Array, spots: Array, tiles: Array, seen: Array) -> None:
    for i in range(len(spots)):
        start = Spot(spots[i, 0], spots[i, 1], spots[i, 2], spots[i, 3])
        for j in range(len(tiles)):
            end = Spot(tiles[j, 0] * SUBTILE + SUBTILE // 2, tiles[j, 1] * SUBTILE + SUBTILE // 2, 0, 0)
            if max(abs(end.x - start.x), abs(end.y - start.y)) <= arms[i]["most"]:
                seen[i, j] = judge_shot(land, arms[i], start, end) == IN_SIGHT


def _fronts(streams: list[Stream]) -> list[Front]:
    fronts: list[Front] = []
    for stream in sorted(streams, key=lambda stream: (stream.later, -stream.count)):
        way = stream.way
        alike = (f for f in fronts if f.later == stream.later and f.flying == way.kind.flies)
        if front := next((f for f in alike if math.dist(f.contact, way.contact) <= _SAME_FRONT), None):
            front.streams.append(stream)
        else:
            fronts.append(Front(stream.later, way.contact, way.kind.flies, [stream]))
    return fronts


def _blows(front: Front, siege: bool) -> float:
    """The damage that it does in a second to one piece of wall, or to the soldiers in its way."""
    near = far = 0.0
    blades = 0
    for stream in front.streams:
        if weapon := stream.way.kind.weapon:
            rate = stream.count * (weapon.siege if siege else weapon.damage) * TICKS_PER_SECOND / weapon.reload
            if weapon.arrows:
                far += rate
            else:
                near += rate * (stream.way.kind.health / 30) ** 0.5  # the tough ones last longer at the front
                blades += stream.count
    return near / max(blades, 1) * min(blades, _ABREAST * (1 if siege else 4)) + far * (0.15 if siege else 0.3)
