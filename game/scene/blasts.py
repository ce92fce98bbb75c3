"""How abilities and splashes look, chosen by what they do."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Tone
from game.content.kinds import Ability
from game.content.rules import SUBTILE
from game.render.meshes import turned
from game.scene.art import Art
from game.scene.marks import glows, marks
from game.scene.particles import bright, debris, dust_rings, flames, rods, scattered
from game.sim.events import Event
from game.terrain import Terrain

_LIGHTNING = 0x9CDCFF
_HEALING = 0xA8FFD4
_TIMBER = 0xF0C078
_STEEL = 0xF2F6FA
_FIRE = 0xFF8A2A
_EARTH = (0xB9B4AC, 0x96704F, 0xD8C8A8)
_SCORCH = 0x2A2230
_UP = np.array([0, 1.0, 0])
_ZIGZAG = np.array(
    [(0, 0, 0), (0.3, 0.9, -0.3), (-0.2, 1.3, 0.2), (0.35, 2.4, -0.35), (-0.1, 2.8, 0.1), (0.4, 5, -0.4)]
)


@dataclass(frozen=True)
class Moment:
    """Of one blast."""

    art: Art
    terrain: Terrain
    centre: Floats
    radius: float
    done: float  # from 0 to 1
    source: Floats  # where its maker stands
    calm: bool  # nothing flashes or flies

    def spots(self, count: int, share: float = 0.9) -> Floats:
        """On the ground that it covers."""
        spots = self.centre + scattered(count, self.radius * share)
        spots[:, 1] = self.terrain.surface(spots[:, 0], spots[:, 2])
        return spots

    @property
    def spread(self) -> float:
        """How far its front has come, which is quick at first."""
        return self.radius * (1 - max(1 - self.done * 2.5, 0) ** 3)


@dataclass(frozen=True)
class Style:
    seconds: float
    colour: int  # of the ground that it covers
    parts: Callable[[Moment], list[Array]]
    filled: int  # the opacity of that
    force: float = 0.0  # tiles that it throws those whom it hits
    from_its_maker: bool = False  # so it may show while its place is out of view

    def ground_marks(self, now: Moment) -> list[Array]:
        """A forceful one cracks the ground, and the others colour it. Each lights what lies round it."""
        place = now.centre[::2]
        left = 1 - now.done
        if self.force:
            opacity = int(190 * min(3 * left, 1))
            made = [marks(now.art, "cracks", place, _SCORCH, opacity, 1.6 * now.spread, place.sum() * 5, layer=3)]
        else:
            made = [marks(now.art, "pool", place, self.colour, int(self.filled * left), 2 * now.spread)]
        if not now.calm:
            made.append(glows(now.art, place, self.colour, self.filled * left**1.5, 3 + 3.5 * now.radius))
        return made


def _front(now: Moment, colour: int, share: float = 1.0, opacity: int = 240) -> list[Array]:
    """A crest that races out to this share of the radius, and sinks."""
    left = 1 - now.done * 2.2
    if left <= 0:
        return []
    axes = turned(share * 3, 2 * now.spread * share)
    axes[:, 1, 1] = 0.7 * left**0.7 * share**2 * min(now.spread, 1)
    crest = bright(now.art, "wave", now.centre * (1, 0, 1), axes, colour, int(opacity * min(6 * left, 1)))
    crest["draped"] = True
    return [crest]


def _wave(now: Moment, colour: int) -> list[Array]:
    """A flash, its front, and the dust and earth that it throws up."""
    art = now.art
    made = [*_front(now, colour), *_front(now, 0xFFFFFF, 0.72)]
    if (settling := (now.done - 0.2) / 0.8) > 0:
        made.append(dust_rings(art, now.centre[None], np.array([now.radius * 0.75]), np.array([settling])))
    if not now.calm:
        made.append(debris(art, now.centre, now.radius * 1.15, now.done, _EARTH, int(6 + 8 * now.radius)))
        if (glare := 1 - now.done * 6) > 0:
            made.append(bright(art, "burst", now.centre, turned(0, (now.radius + 1) * glare**0.5), 0xFFFFFF))
    return made


def _shock(now: Moment) -> list[Array]:
    return _wave(now, Tone.GOLD)


def _lightning(now: Moment) -> list[Array]:
    left = max(1 - now.done * 2, 0)
    opacity = int(255 * min(6 * left, 1))
    width = 0.16 * left + 0.01
    bolt = now.centre + _ZIGZAG
    tips = now.centre + (now.spots(7, 1.1) - now.centre) * min(0.3 + now.done * 4, 1) + (0, 0.15, 0)
    knees = (tips + now.centre) / 2 + scattered(7, 0.4)[::-1] + (0, 0.45, 0)
    wave = _wave(now, _LIGHTNING)
    if not left:
        return wave
    return [
        *wave,
        rods(now.art, "block", bolt[:-1], bolt[1:], width, 0xFFFFFF, opacity),
        rods(now.art, "block", np.tile(now.centre, (7, 1)), knees, width * 0.4, _LIGHTNING, opacity),
        rods(now.art, "spike", knees, tips, width * 0.5, _LIGHTNING, opacity),
    ]


def _spear(now: Moment) -> list[Array]:
    """It is there almost at once, since its wound is, and then stands in the ground."""
    way = now.centre - now.source - (0, 0.35, 0)
    flown = min(0.25 + now.done * 6, 1)
    tip = now.centre - way * (1 - flown) + (0, 2 * flown * (1 - flown), 0)
    back = -way / max(float(np.linalg.norm(way)), 1e-9) + (0, 0.7 * flown, 0)
    opacity = int(255 * min(3 * (1 - now.done), 1))
    return [
        rods(now.art, "block", tip + back * 0.3, tip + back * 1.15, 0.06, Tone.GOLD, opacity),
        rods(now.art, "spike", tip + back * 0.36, tip, 0.17, _STEEL, opacity),
        rods(now.art, "spike", tip + 0.4 * _UP, now.centre - way, 0.07, _STEEL, int(150 * max(1 - now.done * 2.5, 0))),
        *_wave(now, Tone.GOLD),
    ]


def _healing(now: Moment) -> list[Array]:
    spots = now.spots(12)
    spots[:, 1] += 0.3 + now.done * (0.8 + np.arange(12) % 3 * 0.3)
    size = 0.3 * min(6 * now.done + 0.3, 3 * (1 - now.done), 1)
    return [bright(now.art, "plus", spots, turned(0, size), _HEALING), *_front(now, _HEALING, opacity=130)]


def _mending(now: Moment) -> list[Array]:
    """Hammers that knock."""
    grips = now.spots(5, 0.75) + _UP
    angles = 0.2 + 1.2 * np.abs(np.sin(now.done * 9 + np.arange(5)))
    level = np.array([0.707, 0, -0.707])
    along = np.outer(np.cos(angles), level) + np.outer(np.sin(angles), (0, 1, 0))
    across = np.outer(np.sin(angles), level) - np.outer(np.cos(angles), (0, 1, 0))
    heads = grips + along * 0.4
    opacity = int(255 * min(4 * (1 - now.done), 1))
    return [
        rods(now.art, "block", grips, heads, 0.05, _TIMBER, opacity),
        rods(now.art, "block", heads - across * 0.13, heads + across * 0.13, 0.12, _STEEL, opacity),
        *_front(now, _TIMBER, opacity=130),
    ]


def _burning(now: Moment) -> list[Array]:
    sizes = (0.45 + np.arange(9) % 3 * 0.14) * min(0.4 + now.done * 8, 2 * (1 - now.done), 1)
    return [flames(now.art, now.spots(9, min(0.4 + now.done * 4, 0.9)), sizes, now.done)]


def _smash(now: Moment) -> list[Array]:
    return _wave(now, _FIRE)


_FOR_ABILITIES = {
    "damage": Style(1.1, 0xFFF0B8, _shock, 220, 0.55),
    "stun": Style(1.1, _LIGHTNING, _lightning, 220, 0.45),
    "throw": Style(1.0, Tone.GOLD, _spear, 160, 0.3, from_its_maker=True),
    "heal": Style(1.2, _HEALING, _healing, 90),
    "repair": Style(1.2, _TIMBER, _mending, 70),
}
_BURN = Style(1.0, _FIRE, _burning, 170)
_SMASH = Style(0.9, _FIRE, _smash, 170, 0.45)


def style_of(event: Event) -> Style | None:
    """Of a blast or a splash. The sweep of a blade has none, since its arc shows it."""
    if weapon := event.weapon:
        if weapon.arrows and weapon.pierces:
            return _BURN
        return _SMASH if weapon.arrows or weapon.windup else None
    return _FOR_ABILITIES[chief_effect(event.ability) if event.ability else "damage"]


def chief_effect(ability: Ability) -> str:
    """By which it is seen and heard. Damage to less than a tile around is a throw at one foe."""
    effects = {"stun": ability.stun, "heal": ability.heal, "repair": ability.repair, "throw": ability.radius < SUBTILE}
    return next((name for name, applies in effects.items() if applies), "damage")
