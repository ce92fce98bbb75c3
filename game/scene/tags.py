"""The words that the game itself shows over the world. Of things that may be many, only those in view get one."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from operator import attrgetter
from textwrap import shorten

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Line, Tone, capitalised
from game.base.slices import in_slices
from game.content.sides import ENEMY, NEUTRAL, TOWN, side_of
from game.render.lens import Lens
from game.render.project import in_view
from game.scene.bodies import Bodies
from game.scene.culling import may_show
from game.scene.indicators import building_tag, flame_tag, raid_points
from game.scene.marks import centres
from game.scene.posing import carried_over
from game.scene.preview import Tag
from game.sim.systems import burning, economy, raids
from game.sim.systems.goals import open_goals
from game.sim.world import World
from game.terrain import Tile
from game.words.amounts import describe_units
from game.words.durations import describe_nights
from game.words.fronts import describe_bearings, describe_fronts, named_fronts
from game.words.goals import describe_goal

_MOST_NAMES = 30
_MOST_PINNED = 8  # raid points; of more, only one for each bearing stays at the window's edge
_MOST_RAIDS = 60
_POINTING_REACH = 2.5  # tiles
_SIDE_TONES = {TOWN: Tone.GOOD, ENEMY: Tone.BAD, NEUTRAL: Tone.QUIET}
_BANNER = 1.6  # its height


class DayTags:
    """By day: who comes tonight, and which buildings are idle or in danger. They are kept until the town changes."""

    def __init__(self, world: World) -> None:
        self._tags = coming_tags(world, world.day) + _trouble_tags(world) + _target_tags(world) + _burning_tags(world)
        self._points = np.array([tag.point for tag in self._tags]).reshape(-1, 3)
        self._pinned = np.array([tag.pinned for tag in self._tags], bool)

    @classmethod
    def of(cls, world: World) -> "DayTags":
        return world.layout.derived(("day tags", world.day, economy.staffing(world)), partial(cls, world))

    def shown(self, lens: Lens) -> list[Tag]:
        return [self._tags[row] for row in np.flatnonzero(self._pinned | in_view(lens, self._points, 0)).tolist()]


class NameTags:
    """Over the first that lives of each name."""

    def __init__(self) -> None:
        self._names: Mapping[str, tuple[int, ...]] = {}
        self._words: list[str] = []
        self._keys = self._owners = np.zeros(0, np.int64)  # each id, and the place of its name
        self._rows: tuple[Array, Array, Array] | None = None  # for the ids of some bodies: rows, and their names

    def of(self, world: World, bodies: Bodies, lens: Lens) -> list[Tag]:
        if world.names != self._names:
            self._names, self._words, self._rows = world.names.copy(), list(world.names), None
            self._keys = np.fromiter(chain.from_iterable(world.names.values()), np.int64)
            self._owners = np.arange(len(self._words)).repeat(np.fromiter(map(len, world.names.values()), np.intp))
        if not self._words:
            return []
        if self._rows is None or not np.array_equal(self._rows[0], bodies.ids):
            self._rows = bodies.ids, *self._first_living(bodies)
        _, rows, owners = self._rows
        points = (bodies.low[rows] + bodies.high[rows]) / 2
        points[:, 1] = bodies.high[rows, 1] + 0.2
        tags = []
        for place in np.flatnonzero(in_view(lens, points, 0))[:_MOST_NAMES].tolist():
            if kind := world.kind_with_id(int(bodies.ids[rows[place]])):
                line = Line(capitalised(self._words[owners[place]]), _SIDE_TONES[side_of(kind)])
                tags.append(Tag(tuple(points[place].tolist()), line, 0.9, above=True))
        return tags

    def _first_living(self, bodies: Bodies) -> tuple[Array, Array]:
        rows = np.full(len(self._keys), -1)
        for some in (np.flatnonzero(bodies.is_unit), np.flatnonzero(~bodies.is_unit)):
            rows = carried_over(bodies.ids[some], some, self._keys, rows)
        owners, firsts = np.unique(self._owners[rows >= 0], return_index=True)
        return rows[rows >= 0][firsts], owners


def goal_tags(world: World) -> list[Tag]:
    """Over the flags, and at the window's edge when those are out of view."""
    lines = [
        (goal.area.middle, Line(shorten(describe_goal(goal, world.level), 40, placeholder="…"), Tone.GOLD))
        for _, goal in open_goals(world)
        if goal.area
    ]
    return _over(world, lines, _BANNER, pinned=True)


def raid_tags(world: World, lens: Lens, pointed_at: Tile | None) -> list[Tag]:
    """The nights of each banner, and who comes on them if it is pointed at."""
    places, _ = raid_points(world.setting)
    near = np.flatnonzero(may_show(lens, places, _BANNER))
    near = near[in_view(lens, _above(world, places[near], _BANNER), 0)][-_MOST_RAIDS:] if len(near) else near
    by_start = defaultdict(list)
    for raid in sorted(map(world.setting.raids.__getitem__, near.tolist()), key=attrgetter("night")):
        by_start[raid.start].append(raid)
    lines = []
    for start, coming in by_start.items():
        texts = [capitalised(describe_nights(sorted({raid.night for raid in coming})))]
        if pointed_at and math.dist(start, pointed_at) < _POINTING_REACH:
            texts = [f"Night {raid.night}: {describe_units(raid.units, world.rules)}" for raid in reversed(coming)]
        lines += [(start, Line(text, Tone.WARNING)) for text in texts]
    return _over(world, lines, _BANNER)


def _above(world: World, places: Floats, lift: float) -> Floats:
    return np.insert(places, 1, world.terrain.surface(*places.T) + lift, axis=1)


def _over(world: World, lines: list[tuple[Tile, Line]], lift: float, pinned: bool = False) -> list[Tag]:
    points = _above(world, centres(tile for tile, _ in lines), lift).tolist() if lines else []
    pairs = in_slices(zip(points, lines, strict=True))
    return [Tag(tuple(point), line, pinned=pinned, above=True) for point, (_, line) in pairs]


def coming_tags(world: World, night: int) -> list[Tag]:
    fronts = describe_fronts(world.setting, night)
    pinned = fronts if len(fronts) <= _MOST_PINNED else describe_bearings(world.setting, night)
    tags = _over(world, [(tile, Line(text, Tone.BAD)) for tile, text in pinned.items()], _BANNER, pinned=True)
    if pinned is fronts:
        named = named_fronts(world.setting, night).values()
        tags = [replace(tag, brief=f"{name}: {who.total()}") for tag, (name, who) in zip(tags, named, strict=True)]
    others = [(tile, Line(text, Tone.BAD)) for tile, text in fronts.items() if tile not in pinned]
    return tags + _over(world, others, _BANNER)


def _trouble_tags(world: World) -> list[Tag]:
    troubles = dict.fromkeys(sorted(economy.cut_off(world.layout)), "Cut off")
    for key, harvest in in_slices(economy.forecast(world).harvests.items()):
        if harvest.workers < harvest.needs and any(harvest.potential.values()):
            troubles[key] = "Short of workers" if harvest.workers else "No workers"
    troubles |= dict.fromkeys(sorted(economy.uncrewed(world)), "No crew")
    troubles |= dict.fromkeys(world.unpaid, "Upkeep unpaid")
    lines = [(world.buildings[key].tiles[-1], Line(text, Tone.WARNING)) for key, text in in_slices(troubles.items())]
    return _over(world, lines, 1.3)


def _target_tags(world: World) -> list[Tag]:
    """Over what raiders come for instead of the keep, since no flame warns of that."""
    attackers: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for way in raids.approaches(world.layout, world.day):
        if way.breaks and not way.breaks[-1].kind.heart:
            attackers[way.breaks[-1].id][way.kind.name] += way.raid.units[way.kind.name]
    return [
        building_tag(
            world, world.buildings[key], Line(f"Target of {describe_units(units, world.rules)}", Tone.BAD), 1.9
        )
        for key, units in in_slices(attackers.items())
    ]


def _burning_tags(world: World) -> list[Tag]:
    danger = burning.danger(world.layout, world.day)
    return [flame_tag(world, world.buildings[key], key in danger.exposed) for key in in_slices(sorted(danger.all), 8)]
