"""The map's picture: its ground, with the road, and the game's own models for woods, hills and towns."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from cachetools import LRUCache, cached

from game.content.looks import Look
from game.content.rules import Rules
from game.menus.campaign.ground import Ground, land_colour, sea_colour
from game.menus.campaign.places import SIZE, Place, stretch
from game.scene.art import Art
from game.scene.icons import IconRenderer
from game.ui import theme
from game.ui.drawing import Drawing, Point

_SAMPLES = 3
_TOWN = ((0, 6, 70), (-42, 9, 42), (42, 10, 42))  # each building's foot from the place, and its size
_CLEARING = pygame.Rect(-62, -22, 124, 92)  # round a place, for its town and its name
_TRIES = 5200
_LANDMARK_TRIES = 900
_LANDMARK = 92


class _Standing(NamedTuple):
    y: float
    x: float
    look: Look
    side: int


@cached(LRUCache(2), lambda art, rules, places, spots, on_the_road, unit: (art, *places, on_the_road, unit))
def paint_country(
    art: Art, rules: Rules, places: Sequence[Place], spots: Sequence[Point], on_the_road: int, unit: float
) -> pygame.Surface:
    """The first places are joined by the road, and the rest are islets."""
    ground = Ground(places, spots, on_the_road)
    picture = ground.painted(art, unit)
    road = [point for ends in pairwise(spots[:on_the_road]) for point in stretch(ends)]
    luck = random.Random(len(places))
    standing = [*_towns(places, spots), *_scenery(art, rules, ground, places, spots, road, luck)]
    drawing = Drawing(SIZE, unit, matte=0x6B5638)
    _draw_waves(drawing, art, ground, luck)
    _draw_road(drawing, art, ground, road)
    picture.blit(drawing.finished())
    icons = IconRenderer(art)

    @cache
    def sprite(look: Look, side: int) -> pygame.Surface:
        pixels = round(side * unit)
        large = pixels * _SAMPLES
        drawn = pygame.image.frombytes(icons.draw(look, large).tobytes(), (large, large), "RGBA")
        small = pygame.transform.smoothscale(drawn, (pixels, pixels))
        return small.subsurface(small.get_bounding_rect())

    shadows = pygame.Surface(picture.size, pygame.SRCALPHA)
    placed = []
    for y, x, look, side in sorted(standing, key=lambda each: each[:2]):
        shown = sprite(look, side)
        place = shown.get_rect(midbottom=(x * unit, y * unit))
        shadow = pygame.Rect(0, 0, place.width * 1.1, place.width * 0.45)
        pygame.draw.ellipse(shadows, (20, 30, 60, 50), shadow.move_to(midbottom=place.midbottom).move(4 * unit, unit))
        placed.append((shown, place))
    picture.blit(shadows)
    picture.blits(placed)
    return picture


def _towns(places: Sequence[Place], spots: Sequence[Point]) -> Iterator[_Standing]:
    for place, (x, y) in zip(places, spots, strict=True):
        for look, (right, down, side) in zip(place.buildings, _TOWN, strict=False):
            yield _Standing(y + down, x + right, look, side)


def _scenery(
    art: Art,
    rules: Rules,
    ground: Ground,
    places: Sequence[Place],
    spots: Sequence[Point],
    road: Sequence[Point],
    luck: random.Random,
) -> Iterator[_Standing]:
    """Hills where the landscape has them, and then woods and rocks in clumps."""
    clearings = [_CLEARING.move(spot) for spot in spots]
    woods, rocks = ground.noise(48, 20), ground.noise(26, 21)
    kinds = [kind for kind in rules.grounds if kind.scenery and not kind.walkable]
    taken: list[pygame.Rect] = []
    for attempt in range(_TRIES):
        x, y = luck.uniform(0, SIZE[0] - 1), luck.uniform(0, SIZE[1] - 1)
        cell = ground.cell((x, y))
        landscape = art.landscape(places[ground.nearest[cell]].landscape)
        if attempt < _LANDMARK_TRIES:
            models = landscape.outskirts.landmarks if landscape.outskirts.rise else ()
            side = luck.choice((_LANDMARK, _LANDMARK * 2 // 3))
            foot = pygame.Rect(0, 0, side * 0.6, side * 0.3)
        elif kinds and (woods[cell] > 0.05 or rocks[cell] > 0.7 or luck.random() < 0.04):
            kind = kinds[0] if woods[cell] > 0.05 or rocks[cell] <= 0.7 else kinds[-1]
            growth = landscape.grounds.get(kind.name)
            models = kind.scenery if growth is None or growth.scenery is None else growth.scenery
            side = 26 if kind is kinds[0] else 19
            foot = pygame.Rect(0, 0, 11, 7)
        else:
            continue
        foot.midbottom = round(x), round(y)
        middle = ground.cell((x, max(foot.centery, 0)))
        dry = min(ground.coast[middle], ground.shore[middle]) > foot.width * 0.5
        if not (models and dry) or foot.collidelist(taken) >= 0 or foot.collidelist(clearings) >= 0:
            continue
        if all(math.dist(point, (x, y - side * 0.3)) > side * 0.3 + 7 for point in road):
            taken.append(foot)
            yield _Standing(y, x, Look(luck.choice(models)), side)


def _draw_waves(drawing: Drawing, art: Art, ground: Ground, luck: random.Random) -> None:
    crest = int(theme.colour(sea_colour(art)).lerp("white", 0.22)) >> 8
    for _ in range(150):
        x, y = luck.uniform(20, SIZE[0] - 20), luck.uniform(10, SIZE[1] - 10)
        if ground.coast[ground.cell((x, y))] < -38:
            drawing.line(crest, [(x + step, y - 2 * abs(math.sin(step * 0.45))) for step in range(-7, 8)], 1.3)


def _draw_road(drawing: Drawing, art: Art, ground: Ground, road: Sequence[Point]) -> None:
    drawing.line(0x8A6C45, road, 9)
    drawing.line(land_colour(art, "", "path"), road, 6.5)
    for start, end in pairwise(road):
        if start != end and ground.shore[ground.cell(start)] < 4:
            along = pygame.Vector2(end) - start
            across = along.normalize().rotate(90) * 6.5
            corners = (start + across, end + across, end - across, start - across)
            drawing.polygon(0x5A3A22, [(point.x, point.y) for point in corners], 0.6)
            plank = (start + across * 0.9 + along / 2, start - across * 0.9 + along / 2)
            drawing.line(0xB98550, [(point.x, point.y) for point in plank], along.length() * 0.75)
