"""Short-lived sights that follow from events: dust, flashes, falls and floating numbers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.arrays import Array, Floats
from game.content.rules import SUBTILE
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.marks import Line, Tag, Tone, marks
from game.scene.posing import UNIT_SCALE, swing_about
from game.scene.town import Mason
from game.sim.events import Event, Happening
from game.sim.world import World

_SECONDS = {
    Happening.BUILT: 0.45,
    Happening.REPAIRED: 0.45,
    Happening.TRAINED: 0.45,
    Happening.DEMOLISHED: 0.5,
    Happening.DESTROYED: 1.1,
    Happening.HIT: 0.16,
    Happening.BLAST: 0.5,
    Happening.FELL: 1.3,
    Happening.YIELDED: 3.5,
}
_MOST_AT_ONCE = 120
_DUST, _SMOKE, _SOOT = 0xF1E6CF, 0xF4F1EA, 0x4A4550


@dataclass(frozen=True)
class _Playing:
    event: Event
    start: float


class Effects:
    def __init__(self, art: Art, mason: Mason) -> None:
        self._art = art
        self._mason = mason
        self._playing: list[_Playing] = []
        self._clock = 0.0

    def add(self, events: list[Event]) -> None:
        self._playing += [_Playing(event, self._clock) for event in events if event.what in _SECONDS]
        del self._playing[:-_MOST_AT_ONCE]

    def advance(self, clock: float) -> None:
        self._clock = clock
        self._playing = [one for one in self._playing if clock - one.start < _SECONDS[one.event.what]]

    def _each(self, *kinds: Happening) -> Iterator[tuple[Event, float]]:
        """With how far along each is, from 0 to 1."""
        for one in self._playing:
            if one.event.what in kinds:
                yield one.event, (self._clock - one.start) / _SECONDS[one.event.what]

    def animate(self, objects: Array) -> None:
        """Raise new buildings and flash what was hit, in place."""
        owners = objects["id"] & ids.NUMBER_MASK
        for event, done in self._each(Happening.BUILT):
            rise = min(done * 1.6, 1) - 1
            objects["axes"][owners == event.subject, 1] *= 1 + 2.2 * rise**3 + 1.5 * rise**2
        if struck := [event.subject for event, _ in self._each(Happening.HIT)]:
            flashing = np.isin(owners, struck)
            objects["tint"][flashing] = np.where(objects["id"][flashing] >= ids.UNIT, 0xB0FFFFFF, 0x50FFFFFF)

    def ground_marks(self) -> list[Array]:
        made = []
        for event, done in self._each(Happening.BLAST):
            place, size = (np.array(event.where) / SUBTILE, 2 * event.amount / SUBTILE * min(0.3 + done * 2.5, 1))
            made.append(marks(self._art, "ring", place, Tone.GOLD, int(255 * (1 - done)), size, layer=6))
        return made

    def sights(self, world: World) -> list[Array]:
        made = []
        for event, done in self._each(
            Happening.BUILT, Happening.REPAIRED, Happening.TRAINED, Happening.DEMOLISHED, Happening.DESTROYED
        ):
            width = max(event.building.size) if event.building else 0.6
            made.append(self._burst(_ground(world, event), width * 0.6, done, _DUST))
        for event, done in self._each(Happening.BLAST):
            made.append(self._burst(_ground(world, event), event.amount / SUBTILE * 0.7, done, Tone.GOLD))
        for event, done in self._each(Happening.DEMOLISHED, Happening.DESTROYED):
            ruin = self._mason.parts([event.building] if event.building else [], world.layout)
            ruin["axes"][:, 1] *= 1 - done * done
            ruin["id"], ruin["tint"] = int(255 * (1 - done**3)), int(160 * done) << 24 | _SOOT
            made.append(ruin)
        for event, done in self._each(Happening.FELL):
            meshes = self._art.figure(world.rules.units[event.text].model).meshes
            body = instances(meshes, [_ground(world, event)] * len(meshes), turned(event.subject, UNIT_SCALE))
            swing_about(body, np.array([0, 0.08, 0]), min(done * 4, 1) ** 2 * math.pi / 2)
            body["id"] = int(255 * min(2.5 * (1 - done), 1))
            made.append(body)
        return made

    def _burst(self, centre: Floats, radius: float, done: float, colour: int) -> Array:
        count = int(4 + radius * 8)
        angles = np.arange(count) * math.tau / count + centre[0]
        outward = np.stack([np.cos(angles), np.full(count, 0.25 * done / radius), np.sin(angles)], axis=1)
        sizes = (0.2 + 0.16 * (np.arange(count) % 3)) * math.sqrt(1 - done)
        origins = centre + outward * radius * (0.8 + 0.6 * math.sqrt(done))
        return instances(
            self._art.marks["puff"], origins, turned(angles, sizes), id=int(220 * (1 - done)), tint=0xFF000000 | colour
        )

    def smoke(self, chimneys: Floats, fires: Floats, clock: float) -> Array:
        made = []
        for sources, colour, size in ((chimneys, _SMOKE, 0.2), (fires, _SOOT, 0.45)):
            if not len(sources):
                continue
            starts = np.repeat(sources, 3, axis=0)
            age = (clock * 0.3 + np.arange(len(starts)) / 3 + starts[:, 0] * 0.37 + starts[:, 2] * 0.61) % 1
            origins = starts + np.outer(age, (0, size * 3.5, 0)) + np.outer(age * age, (0.25, 0, -0.15))
            axes, opacity = turned(age * 2, size * (0.4 + age)), (170 * (1 - age)).astype(np.uint32)
            made.append(instances(self._art.marks["puff"], origins, axes, id=opacity, tint=0xFF000000 | colour))
        return joined(made)

    def tags(self, world: World) -> list[Tag]:
        made = []
        for event, done in self._each(Happening.YIELDED):
            x, height, y = _ground(world, event)
            text = "  ".join(f"+{amount} {name}" for name, amount in (event.goods or {}).items() if amount)
            made.append(Tag((x, height + 1.3 + done, y), Line(text, Tone.GOLD), min(4 * (1 - done), 1)))
        return made


def _ground(world: World, event: Event) -> Floats:
    x, y = (part / SUBTILE for part in event.where)
    return np.array([x, world.terrain.surface(x, y), y])
