"""Short-lived effects that follow from events: dust, flashes, falls and floating numbers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Line, Tone
from game.content.rules import SUBTILE
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.blasts import Moment, style_of
from game.scene.crowds import thinned
from game.scene.footing import flight_heights, walkway_heights
from game.scene.marks import marks
from game.scene.particles import puff_rings
from game.scene.posing import UNIT_SCALE, swing_about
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
    EventType.DESTROYED: 1.1,
    EventType.HIT: 0.16,
    EventType.FELL: 1.3,
    EventType.YIELDED: 3.5,
}
_DUSTY = (
    EventType.BUILT,
    EventType.UPGRADED,
    EventType.REPAIRED,
    EventType.TRAINED,
    EventType.ARRIVED,
    EventType.DEMOLISHED,
    EventType.DESTROYED,
)
_BLASTS = EventType.BLAST, EventType.SPLASHED
_MOST_AT_ONCE = 120
_LONGEST_FALL = 0.8  # seconds, so that it lies on the ground before it fades
_DROP = 0.35  # the share of its fall that a flier spends in the air
_DUST = 0xF1E6CF
_SMOKE = 0xF4F1EA
_SOOT = 0x4A4550


@dataclass(frozen=True)
class _Playing:
    event: Event
    start: float
    seconds: float


class Effects:
    def __init__(self, art: Art, town_builder: TownBuilder) -> None:
        self._art = art
        self._town_builder = town_builder
        self._playing: list[_Playing] = []
        self._clock = 0.0
        self._faces = np.zeros((3, 0), np.int64)  # the units' ids and the ways that they faced, as last shown
        self._fell_facing: dict[int, float] = {}

    @property
    def playing(self) -> bool:
        return bool(self._playing)

    def add(self, events: list[Event]) -> None:
        for event in events:
            if seconds := style_of(event).seconds if event.what in _BLASTS else _SECONDS.get(event.what):
                self._playing.append(_Playing(event, self._clock, seconds))
            if event.what is EventType.FELL:
                for _, x, y in self._faces[:, self._faces[0] == event.subject].T.tolist():
                    self._fell_facing[event.subject] = math.atan2(y, x)
        if len(self._playing) > _MOST_AT_ONCE:
            # In a great fight the oldest flashes and falls give way, and not an ability.
            self._playing.sort(key=lambda one: one.event.what not in (EventType.HIT, EventType.FELL))
            del self._playing[:-_MOST_AT_ONCE]

    def advance(self, clock: float) -> None:
        self._clock = clock
        self._playing = [one for one in self._playing if clock - one.start < one.seconds]

    def _each(self, *kinds: EventType) -> Iterator[tuple[Event, float]]:
        """With how far along each is, from 0 to 1."""
        for one in self._playing:
            if one.event.what in kinds:
                yield one.event, (self._clock - one.start) / one.seconds

    def rising(self) -> dict[int, float]:
        """The buildings that are going up, with the share of its height that each has."""
        going_up = self._each(EventType.BUILT, EventType.UPGRADED)
        left = {event.subject: 1 - min(done * 1.6, 1) for event, done in going_up}
        return {key: 1 - 2.2 * share**3 + 1.5 * share**2 for key, share in left.items()}

    def struck(self) -> list[int]:
        return [event.subject for event, _ in self._each(EventType.HIT)]

    def grow(self, buildings: Iterable[Building]) -> None:
        """They have a new look. That is shown happening only if something is being built, and not on loading."""
        if any(self._each(EventType.BUILT)):
            self.add([Event(EventType.UPGRADED, b.centre, b.id, building=b) for b in buildings])

    def ground_marks(self) -> list[Array]:
        made = []
        for event, done in self._each(*_BLASTS):
            style = style_of(event)
            place = np.array(event.where) / SUBTILE
            size = 2 * event.amount / SUBTILE * min(0.3 + done * style.seconds * 5, 1)
            shape = "rim" if style.filled else "ring"
            made.append(marks(self._art, shape, place, style.colour, int(255 * (1 - done)), size, layer=6))
            if style.filled:
                made.append(marks(self._art, "pool", place, style.colour, int(style.filled * (1 - done)), size))
        return made

    def parts(self, world: World) -> list[Array]:
        made = []
        if dusty := list(self._each(*_DUSTY)):
            radii = np.array([(max(event.building.size) if event.building else 0.6) * 0.6 for event, _ in dusty])
            made.append(puff_rings(self._art, _grounds(world, dusty), radii, np.array([d for _, d in dusty]), _DUST))
        for event, done in self._each(*_BLASTS):
            maker = world.unit(event.subject)
            centre, source = _on_ground(world, [event.where, event.where if maker is None else position_of(maker)])
            made += style_of(event).parts(
                Moment(self._art, world.terrain, centre, event.amount / SUBTILE, done, source)
            )
        for done, group in groupby(self._each(EventType.DEMOLISHED, EventType.DESTROYED), itemgetter(1)):
            ruin = self._town_builder.parts([event.building for event, _ in group if event.building], world.layout)
            ruin["axes"][:, 1] *= 1 - done * done
            ruin["opacity"] = int(255 * (1 - done**3))
            ruin["tint"] = int(160 * done) << 24 | _SOOT
            made.append(ruin)
        if fallen := list(self._each(EventType.FELL)):
            made.append(self._bodies(world, fallen))
        else:
            self._fell_facing.clear()
        if self._art.imported.any():
            self._faces = np.array([world.units[column] for column in ("id", "face_x", "face_y")])
        return made

    def _bodies(self, world: World, fallen: list[tuple[Event, float]]) -> Array:
        """Each plays its fall the way that it faced, or else topples in any direction."""
        figures = [self._art.figure(event.unit_kind.look) for event, _ in fallen if event.unit_kind]
        owner = np.repeat(np.arange(len(fallen)), [len(figure.meshes) for figure in figures])
        angles, done = np.array([(event.subject, done) for event, done in fallen]).T
        toppled = np.minimum(done * 4, 1) ** 2 * math.pi / 2
        poses = np.zeros(len(fallen), np.intp)
        for row, (figure, (event, _)) in enumerate(zip(figures, fallen, strict=True)):
            if fall := figure.model.clips.get("fall"):
                played = min(done[row] * _SECONDS[EventType.FELL] / min(fall.seconds, _LONGEST_FALL), 1)
                poses[row] = fall.first + round(played * (fall.count - 1))
                angles[row] = self._fell_facing.get(event.subject, angles[row])
                toppled[row] = 0
        meshes = np.concatenate([figure.meshes for figure in figures]) + poses[owner]
        bodies = instances(meshes, _where_they_lie(world, fallen)[owner], turned(angles[owner], UNIT_SCALE))
        swing_about(bodies, np.array([0, 0.08, 0]), toppled[owner])
        bodies["opacity"] = 255 * np.minimum(2.5 * (1 - done[owner]), 1)
        return thinned(self._art, bodies)

    def smoke(self, chimneys: Floats, fires: Floats, clock: float) -> Array:
        made = []
        for sources, colour, size in ((chimneys, _SMOKE, 0.2), (fires, _SOOT, 0.45)):
            if not len(sources):
                continue
            starts = np.repeat(sources, 3, axis=0)
            age = (clock * 0.3 + np.arange(len(starts)) % 3 / 3 + starts[:, 0] * 0.37 + starts[:, 2] * 0.61) % 1
            origins = starts + np.outer(age, (0, size * 3.5, 0)) + np.outer(age * age, (0.25, 0, -0.15))
            axes = turned(age * 2, size * (0.4 + age))
            opacity = (170 * (1 - age)).astype(np.uint32)
            made.append(instances(self._art.marks["puff"], origins, axes, opacity=opacity, tint=0xFF000000 | colour))
        return joined(made)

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


def _where_they_lie(world: World, fallen: list[tuple[Event, float]]) -> Floats:
    """A climber stays on its wall, and a flier drops."""
    points = _grounds(world, fallen)
    places = points[:, ::2]
    if climbers := [row for row, (event, _) in enumerate(fallen) if event.unit_kind and event.unit_kind.climbs]:
        points[climbers, 1] += walkway_heights(world.layout, places[climbers])
    if fliers := [row for row, (event, _) in enumerate(fallen) if event.unit_kind and event.unit_kind.flies]:
        dropped = np.minimum(np.array([fallen[row][1] for row in fliers]) / _DROP, 1) ** 2
        points[fliers, 1] += flight_heights(world.layout, places[fliers]) * (1 - dropped)
    return points
