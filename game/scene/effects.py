"""Short-lived effects that follow from events: dust, flashes, falls and floating numbers."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Line, Tone
from game.content.rules import SUBTILE
from game.render.lens import Lens
from game.render.project import in_view
from game.scene import collapses, falls
from game.scene.art import Art
from game.scene.blasts import Moment, Style, style_of
from game.scene.falls import Fall
from game.scene.particles import dust_rings
from game.scene.posing_kernels import Poses
from game.scene.preview import Tag
from game.scene.town import TownBuilder
from game.sim.entities import Building, SubtilePoint, position_of
from game.sim.events import Event, EventType
from game.sim.world import World
from game.words.amounts import describe_goods

_SECONDS = {
    EventType.BUILT: 0.45,
    EventType.UPGRADED: 0.45,
    EventType.REPAIRED: 0.45,
    EventType.TRAINED: 0.45,
    EventType.ARRIVED: 0.45,
    EventType.DEMOLISHED: 0.5,
    EventType.DESTROYED: collapses.SECONDS,
    EventType.HIT: 0.1,
    EventType.FELL: falls.SECONDS,
    EventType.YIELDED: 3.5,
}
_DUSTY = (
    EventType.BUILT,
    EventType.UPGRADED,
    EventType.REPAIRED,
    EventType.TRAINED,
    EventType.ARRIVED,
    EventType.DEMOLISHED,
)
_BLASTS = EventType.BLAST, EventType.SPLASHED
_MOST_AT_ONCE = 120
_BLAST_REACH = 5.5  # beyond twice its radius, for its glow and a bolt from the sky
_KNOCK_SECONDS = 0.6
_UNDER_ATTACK_SECONDS = 4.0
_LEAST_THROW = 0.22  # tiles, of whoever falls


@dataclass(frozen=True)
class _Playing:
    event: Event
    start: float
    seconds: float
    style: Style | None = None
    fall: Fall | None = None


@dataclass(frozen=True)
class _Knock:
    start: float
    angle: float
    distance: float


class Effects:
    def __init__(self, art: Art, town_builder: TownBuilder) -> None:
        self._art = art
        self._town_builder = town_builder
        self._playing: list[_Playing] = []
        self._clock = 0.0
        self._poses: Poses | None = None  # as last shown
        self._knocks: dict[int, _Knock] = {}
        self._last_struck: dict[int, float] = {}  # when each building was
        self.calm = False  # nothing flashes or is thrown

    @property
    def playing(self) -> bool:
        return bool(self._playing or self._knocks)

    @property
    def under_attack(self) -> Collection[int]:
        """The buildings that were struck in the last few seconds."""
        return self._last_struck.keys()

    @property
    def collapsing(self) -> list[Building]:
        return [event.building for event, _ in self._each(EventType.DESTROYED) if event.building]

    def add(self, events: list[Event]) -> None:
        forceful: list[tuple[Event, float]] = []
        for event in events:
            if event.what in _BLASTS:
                if style := style_of(event):
                    self._playing.append(_Playing(event, self._clock, style.seconds, style))
                    forceful += [(event, style.force)] if style.force else []
            elif seconds := _SECONDS.get(event.what):
                fall = self._fall(event, forceful) if event.what is EventType.FELL else None
                self._playing.append(_Playing(event, self._clock, seconds, fall=fall))
            if event.what is EventType.HIT:
                if event.building:
                    self._last_struck[event.subject] = self._clock
                elif knock := self._knock(event, forceful):
                    self._knocks[event.subject] = knock
        if len(self._playing) > _MOST_AT_ONCE:
            # In a great fight the oldest flashes and falls give way, and not an ability.
            self._playing.sort(key=lambda one: one.event.what not in (EventType.HIT, EventType.FELL))
            del self._playing[:-_MOST_AT_ONCE]

    def _knock(self, event: Event, forceful: list[tuple[Event, float]]) -> _Knock | None:
        """Away from the last of the blasts that reaches it."""
        for blast, force in reversed(forceful):
            dx, dy = (here - there for here, there in zip(event.where, blast.where, strict=True))
            if math.hypot(dx, dy) <= blast.amount and not self.calm:
                return _Knock(self._clock, math.atan2(dy, dx), force)
        return None

    def _fall(self, event: Event, forceful: list[tuple[Event, float]]) -> Fall:
        """From where it was last drawn, and the way that it faced."""
        assert event.unit_kind
        x, y = (part / SUBTILE for part in event.where)
        facing = float(event.subject)
        if self._poses and len(rows := np.flatnonzero(self._poses.ids == event.subject)):
            drawn = self._poses.feet[rows[0], ::2].tolist()
            x, y = drawn if math.dist(drawn, (x, y)) < 1 else (x, y)
            facing = float(np.nan_to_num(self._poses.facing[rows[0]], nan=facing))
        if knock := self._knock(event, forceful):
            return Fall(event.unit_kind, (x, y), knock.angle + math.pi, _LEAST_THROW + knock.distance * 1.4)
        return Fall(event.unit_kind, (x, y), facing, 0 if self.calm else _LEAST_THROW)

    def knock_back(self, poses: Poses) -> None:
        """Throws, in place, those whom a blast has hit. They land, and come back to where they really are."""
        self._poses = poses
        for key, knock in self._knocks.items():
            row = int(poses.ids.searchsorted(key))
            if row < len(poses.ids) and poses.ids[row] == key and not poses.perch[row]:
                done = (self._clock - knock.start) / _KNOCK_SECONDS
                out = math.sin(math.sqrt(done) * math.pi) * knock.distance
                hop = max(math.sin(done * math.tau), 0) * knock.distance * 0.5
                poses.feet[row] += math.cos(knock.angle) * out, hop, math.sin(knock.angle) * out
                poses.recoil[row] = out * 3

    def advance(self, clock: float) -> None:
        self._clock = clock
        self._playing = [one for one in self._playing if clock - one.start < one.seconds]
        self._knocks = {key: one for key, one in self._knocks.items() if clock - one.start < _KNOCK_SECONDS}
        self._last_struck = {key: at for key, at in self._last_struck.items() if clock - at < _UNDER_ATTACK_SECONDS}

    def _each(self, *kinds: EventType) -> Iterator[tuple[Event, float]]:
        """With how far along each is, from 0 to 1."""
        for one in self._playing:
            if one.event.what in kinds:
                yield one.event, self._done(one)

    def _done(self, one: _Playing) -> float:
        return (self._clock - one.start) / one.seconds

    def rising(self) -> dict[int, float]:
        """The buildings that are going up, with the share of its height that each has."""
        going_up = self._each(EventType.BUILT, EventType.UPGRADED)
        left = {event.subject: 1 - min(done * 1.6, 1) for event, done in going_up}
        return {key: 1 - 2.2 * share**3 + 1.5 * share**2 for key, share in left.items()}

    def struck(self) -> list[int]:
        """The units that flash. A building doesn't, since under siege it would never stop."""
        return [event.subject for event, _ in self._each(EventType.HIT) if not event.building]

    def grow(self, buildings: Iterable[Building]) -> None:
        """They have a new look. That is shown happening only if something is being built, and not on loading."""
        if any(self._each(EventType.BUILT)):
            self.add([Event(EventType.UPGRADED, b.centre, b.id, building=b) for b in buildings])

    def _blasts(self, world: World, lens: Lens) -> Iterator[tuple[Style, Moment]]:
        """Those that may show."""
        blasts = [(one, one.style, world.unit(one.event.subject)) for one in self._playing if one.style]
        if not blasts:
            return
        ends = [(one.event.where, one.event.where if by is None else position_of(by)) for one, _, by in blasts]
        centres, sources = _on_ground(world, [end for both in ends for end in both]).reshape(-1, 2, 3).swapaxes(0, 1)
        radii = np.array([one.event.amount for one, _, _ in blasts]) / SUBTILE
        seen = in_view(lens, centres, 2 * radii + _BLAST_REACH)
        for (one, style, _), centre, source, radius, near in zip(blasts, centres, sources, radii, seen, strict=True):
            if near or style.from_its_maker:
                yield style, Moment(self._art, world.terrain, centre, float(radius), self._done(one), source, self.calm)

    def shown(self, world: World, lens: Lens) -> tuple[list[Array], list[Array]]:
        """The parts, and the marks on the ground."""
        blasts = list(self._blasts(world, lens))
        parts = [part for style, now in blasts for part in style.parts(now)] + self._other_parts(world)
        return parts, [made for style, now in blasts for made in style.ground_marks(now)]

    def _other_parts(self, world: World) -> list[Array]:
        art = self._art
        made = []
        if dusty := list(self._each(*_DUSTY)):
            radii = np.array([(max(event.building.size) if event.building else 0.4) * 0.6 for event, _ in dusty])
            made.append(dust_rings(art, _grounds(world, dusty), radii, np.array([d for _, d in dusty])))
        for done, group in groupby(self._each(EventType.DEMOLISHED), itemgetter(1)):
            parts = self._town_builder.parts([event.building for event, _ in group if event.building], world.layout)
            made.append(collapses.flattened(parts, done))
        for event, done in self._each(EventType.DESTROYED):
            if building := event.building:
                parts = self._town_builder.parts([building], world.layout)
                (base,) = _on_ground(world, [building.centre])
                made += collapses.collapse_parts(art, building, parts, base, done, self.calm)
        if fallen := [(one.fall, self._done(one)) for one in self._playing if one.fall]:
            made.append(falls.fall_parts(art, world, [fall for fall, _ in fallen], np.array([d for _, d in fallen])))
        return made

    def tags(self, world: World) -> list[Tag]:
        made = []
        yields = list(self._each(EventType.YIELDED))
        for (event, done), (x, height, y) in zip(
            yields, _grounds(world, yields).tolist() if yields else (), strict=True
        ):
            text = describe_goods(event.goods or {}, world.rules, "+").replace(", ", "  ")
            opacity = min(4 * (1 - done), 1)
            made.append(Tag((x, height + 1.3 + done, y), Line(text, Tone.GOLD), opacity, optional=True))
        return made


def _grounds(world: World, playing: list[tuple[Event, float]]) -> Floats:
    return _on_ground(world, [event.where for event, _ in playing])


def _on_ground(world: World, points: list[SubtilePoint]) -> Floats:
    x, y = np.array(points).T / SUBTILE
    return np.stack([x, world.terrain.surface(x, y), y], axis=1)
