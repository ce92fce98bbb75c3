"""What the map shows of each level, and where."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame

from game.base.problems import InputError
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.level import Level
from game.content.looks import Look
from game.content.opening import open_draft
from game.shell.campaign import WIN_STAR, star_texts
from game.ui.drawing import Point

SIZE = (960, 620)  # of the map, in its own units
MOST_ON_THE_ROAD = 8
MOST_ISLETS = 3

_ROAD_STOPS = ((138, 350), (200, 175), (340, 325), (425, 158), (560, 335), (645, 172), (770, 345), (832, 165))
_SPREAD_TO = 600
_MOST_SPREAD = 3
_ISLET_ROW = 528
_ISLET_PITCH = 235
_BEND = 125  # how far the road runs on eastwards from a stop before it turns
_STRETCH_POINTS = 40
_TOWN_BUILDINGS = 3


@dataclass(frozen=True)
class Place:
    name: str
    about: str
    path: Path | None  # Endless has none
    star_texts: tuple[str, ...] = ()
    landscape: str = DEFAULT_LANDSCAPE
    water: float = 0.0  # its share of the level's tiles
    buildings: tuple[Look, ...] = ()  # the chief one first


def read_place(path: Path) -> Place:
    """One that is being made may have mistakes."""
    try:
        level = open_draft(path).level
    except InputError:
        return Place(path.stem, "Broken: play it to see why.", path, (WIN_STAR,))
    wet = np.array([ground.water for ground in level.rules.grounds])[level.terrain.ground]
    texts = tuple(star_texts(level))
    return Place(level.name, level.about, path, texts, level.landscape, float(wet.mean()), _town_of(level))


def _town_of(level: Level) -> tuple[Look, ...]:
    """Its keep, a camp if it has one, and some of what can be built there."""
    kinds = level.rules.buildings
    placed = [kinds[each.kind] for each in level.buildings]
    built = [kind for kind in kinds.values() if kind.buildable and not kind.dragged]
    built = [kind for kind in built if kind.name not in level.rules.town.without]
    random.Random(level.name).shuffle(built)
    shown = [*[kind for kind in placed if kind.heart][:1], *[kind for kind in placed if kind.enemy][:1], *built]
    return tuple(kind.look for kind in shown[:_TOWN_BUILDINGS])


def road_stops(count: int) -> list[Point]:
    """A short road is spread out about the middle."""
    stops = _ROAD_STOPS[:count]
    middle, length = (stops[0][0] + stops[-1][0]) / 2, stops[-1][0] - stops[0][0]
    spread = min(_SPREAD_TO / max(length, 1), _MOST_SPREAD) if length < _SPREAD_TO else 1
    return [(SIZE[0] / 2 + (x - middle) * spread, y if count > 1 else 270) for x, y in stops]


def islet_spots(count: int) -> list[Point]:
    return [(SIZE[0] / 2 + (number - (count - 1) / 2) * _ISLET_PITCH, _ISLET_ROW) for number in range(count)]


def stretch(ends: Sequence[Point]) -> list[Point]:
    """The winding road between two stops."""
    start, end = map(pygame.Vector2, ends)
    bend = pygame.Vector2(_BEND, 0)
    shares = np.linspace(0, 1, _STRETCH_POINTS)
    points = (
        start * (1 - t) ** 3 + (start + bend) * 3 * t * (1 - t) ** 2 + (end - bend) * 3 * t**2 * (1 - t) + end * t**3
        for t in shares.tolist()
    )
    return [(point.x, point.y) for point in points]
