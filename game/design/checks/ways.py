"""Where units could ever get to."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from game.base.arrays import Array, Mask
from game.content.kinds import MOVES, BuildingKind, UnitKind
from game.content.rules import SUBTILE
from game.content.scenario.conditions import Area
from game.content.sides import ENEMY, NEUTRAL
from game.content.things import Placed
from game.design.checks.land import Land
from game.design.checks.roster import Group, Roster
from game.sim.entities import Building
from game.sim.navigation.grid import PLAIN, Grid
from game.sim.setting import with_boons
from game.sim.survey import window_sums
from game.sim.world import World
from game.terrain import Tile


def area_of(group: Group, placed: Placed, margin: int = 0) -> Area:
    """What it covers, and some tiles round that."""
    x, y = placed.at
    width, height = group.usual.turned_size(placed.turn) if isinstance(group.usual, BuildingKind) else (1, 1)
    return Area(max(x - margin, 0), max(y - margin, 0), x + width - 1 + margin, y + height - 1 + margin)


class Ways:
    """Of those who move in one way. `of` gives those of any kind."""

    def __init__(self, start: World, land: Land, roster: Roster, moves: str = MOVES[0]) -> None:
        self._start = start
        self._land = land
        self._roster = roster
        self._moves = moves
        self._regions: dict[Group, set[int]] = {}
        self._others: dict[str, Ways] = {}

    def of(self, kind: UnitKind) -> "Ways":
        if kind.moves == self._moves:
            return self
        if kind.moves not in self._others:
            self._others[kind.moves] = Ways(self._start, self._land, self._roster, kind.moves)
        return self._others[kind.moves]

    @cached_property
    def after_bridging(self) -> Grid:
        """For friends who clear nothing of their own."""
        return self._grid(self._bridged, lambda kind: kind.lets_through(enemy=False))

    @cached_property
    def after_works(self) -> Grid:
        """For anyone, after all bridging and clearing."""
        raided = self._raided
        cleared = self._start.rules.is_demolishable
        return self._grid(
            self._bridged,
            lambda kind: kind.passes != "nobody" or cleared(kind) or kind.enemy or (raided and not kind.heart),
        )

    @cached_property
    def for_raiders(self) -> Grid:
        """They break what isn't theirs, and build nothing."""
        return self._grid(self._land.walkable, lambda kind: not kind.enemy or kind.lets_through(enemy=True))

    @cached_property
    def _raided(self) -> bool:
        return any(group.raiding for group in self._roster.groups)

    @cached_property
    def _bridged(self) -> Mask:
        walkable = self._land.walkable.copy()
        for kind in self._roster.buildable:
            if kind.lets_through(enemy=False) and (kind.stands_on == "water" or kind.grounds):
                covered = window_sums(self._land.sites(kind)[::-1, ::-1], (max(kind.size), max(kind.size)))
                walkable |= covered[::-1, ::-1] > 0
        return walkable

    @cached_property
    def upheaval(self) -> Mask:
        """Where a trigger can destroy a building or move a unit."""
        tiles = self._land.closing.copy()
        for group in self._roster.groups:
            for placed in group.brought if group.is_building else ():
                tiles[area_of(group, placed).slices] = True
        return tiles

    def _grid(self, bare: Mask, passable: Callable[[BuildingKind], bool]) -> Grid:
        passes = self._land.where(lambda ground: ground.solid) if self._moves == "flies" else bare.copy()
        crosses_walls = self._moves != "walks"
        buildings = [group for group in self._roster.groups if group.is_building]
        opens = {
            group for group, kind in self._roster.building_kinds() if passable(kind) or (crosses_walls and kind.walkway)
        }
        for group in (group for group in buildings if group not in opens):
            for placed in group.placed:
                slices = area_of(group, placed).slices
                passes[slices] &= self._is_meant_to_fall(group, placed) or self.upheaval[slices].any()
        for group in opens:
            for placed in group.places:
                passes[area_of(group, placed).slices] = True
        return Grid(np.pad(passes, 1).astype(np.int16) * np.int16(PLAIN))

    def _is_meant_to_fall(self, group: Group, placed: Placed) -> bool:
        """As the walls of a prison are. A camp with a territory that shuts someone in is taken for a slip."""
        if len(group.kinds) > 1:
            return True
        if ENEMY in group.kinds:
            return bool(placed.side) or not getattr(group.usual, "territory", 0)
        return NEUTRAL in group.kinds and self._raided

    @cached_property
    def hearts(self) -> list[Building]:
        """Each keep that the town can be given."""
        found = ((group, kind) for group, kind in self._roster.building_kinds() if kind.heart)
        return [Building(0, kind, placed.at, placed.turn) for group, kind in found for placed in group.places]

    def can_enter(self, group: Group, area: Area) -> bool:
        """Of a group of units."""
        if set(group.kinds) != {NEUTRAL} or self._is_moved(group):
            assert isinstance(group.usual, UnitKind)
            ways = self.of(group.usual)
            return ways._touches(ways._regions_of(group), area)
        near = [area_of(group, placed) for placed in group.placed]
        near += [area_of(group, Placed("", tile), int(min(group.count, 99))) for tile in self._arrivals(group)]
        return any(_overlap(area, other) for other in near)

    def can_strike(self, group: Group, placed: Placed) -> bool:
        """Whether any fighter of the town's can get in range of a building."""
        return any(
            ways._touches(ways._fighters[0], area_of(group, placed, ways._fighters[1]))
            for ways in dict.fromkeys(map(self.of, self._start.rules.unit_kinds))
        )

    @cached_property
    def _fighters(self) -> tuple[set[int], int]:
        regions: set[int] = set()
        reach = 0
        rules = self._start.level.rules
        for group in self._roster.groups:
            for kind in group.kinds.values():
                if isinstance(kind, UnitKind) and kind.own and kind.weapon and kind.moves == self._moves:
                    regions |= (
                        self._schooled(kind, self._outside_territories) if group.made else self._regions_of(group)
                    )
                    weapon = with_boons(rules, tuple(rules.boons)).units[kind.name].weapon or kind.weapon
                    reach = max(reach, (weapon.most_range if weapon.follows_land else weapon.range) // SUBTILE)
        return regions, reach + 1

    def _touches(self, regions: set[int], area: Area) -> bool:
        labels = self.after_works.labels[area.slices]
        sample = labels[:: len(labels) // 4 + 1, :: labels.shape[1] // 4 + 1]  # which spares most large searches
        return not regions.isdisjoint(sample.ravel().tolist()) or bool(np.isin(labels, list(regions)).any())

    def _regions_of(self, group: Group) -> set[int]:
        if group not in self._regions:
            kind = group.usual
            assert isinstance(kind, UnitKind)
            if self._is_moved(group) or (group.made and kind.worker):
                found = self._everywhere
            elif group.made:
                found = self._schooled(kind)
            else:
                tiles = [*(placed.at for placed in group.placed), *self._arrivals(group)]
                found = set(map(self.after_works.region, tiles)) - {0}
            self._regions[group] = found
        return self._regions[group]

    @cached_property
    def _everywhere(self) -> set[int]:
        return _numbers_in(self.after_works.labels)

    def _is_moved(self, group: Group) -> bool:
        return any(self.upheaval[placed.at[1], placed.at[0]] for placed in group.places)

    def _arrivals(self, group: Group) -> Iterable[Tile]:
        """Those who are spawned on a closed tile go to the nearest open one."""
        for at in {placed.at for placed in group.brought}:
            yield at
            if not (grid := self._start.layout.friends).is_open(at):
                yield from grid.nearest_open(at)

    def _schooled(self, pupil: UnitKind, free: Mask | None = None) -> set[int]:
        """The regions in which it can be trained."""
        doors = np.zeros(self._land.walkable.shape, bool)
        for group, kind in self._roster.building_kinds():
            if pupil.name in kind.trains and not kind.enemy:
                if group.made:
                    doors |= self._land.sites(kind) if free is None else self._land.sites_within(kind, free)
                for placed in group.places:
                    doors[area_of(group, placed, 1).slices] = True
        return _numbers_in(self.after_works.labels[doors])

    @cached_property
    def _outside_territories(self) -> Mask:
        """Of the camps that no trigger can take away."""
        free = np.ones(self._land.walkable.shape, bool)
        for group, kind in self._roster.building_kinds():
            for placed in group.placed if kind.territory and len(group.kinds) == 1 else ():
                if not self.upheaval[area_of(group, placed).slices].any():
                    x, y = Building(0, kind, placed.at, placed.turn).centre
                    near = area_of(group, placed, kind.territory)
                    ys, xs = np.indices(free[near.slices].shape) + 0.5
                    gaps = np.hypot(xs + near.left - x / SUBTILE, ys + near.top - y / SUBTILE)
                    free[near.slices] &= gaps > kind.territory
        return free


def _numbers_in(labels: Array) -> set[int]:
    return set(np.flatnonzero(np.bincount(labels.ravel())).tolist()) - {0}


def _overlap(one: Area, other: Area) -> bool:
    return one.left <= other.right and other.left <= one.right and one.top <= other.bottom and other.top <= one.bottom
