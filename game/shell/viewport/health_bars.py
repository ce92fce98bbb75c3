"""Health bars, where they tell the player something, and the pointer over the hero."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import numpy as np
import pygame

from game.base.arrays import among
from game.base.lines import Tone
from game.content.rules import Rules
from game.geometry import Camera
from game.render.lens import camera_lens
from game.render.project import in_view
from game.scene.bodies import Bodies
from game.sim.world import NIGHT, World
from game.ui import theme
from game.ui.gui import Gui

_STRONG = 3.5  # times the health of a weak kind of enemy, from which a foe's own is worth showing
_BADLY_HURT = 0.5
_MOST_BARS = 200
_EMPTY = 0x4A4452
_SMOOTHING = 4

# Which bar gives way where two would overlap: the later.
_LEADER, _WATCHED, _STRONG_FOE, _IN_TROUBLE = range(4)


def draw_health(
    gui: Gui, camera: Camera, world: World, bodies: Bodies, watched: Collection[int], under_attack: Collection[int]
) -> dict[int, pygame.Rect]:
    """The `watched` are selected or under the mouse. Returns where each leader's crown can be clicked."""
    bars = sorted([*_unit_bars(world, camera, bodies, watched), *_building_bars(world, bodies, watched, under_attack)])
    crowns: dict[int, pygame.Rect] = {}
    if not bars:
        return crowns
    rows = [row for _, _, row, _ in bars]
    low, high = bodies.low.take(rows, 0), bodies.high.take(rows, 0)
    tops = (low + high) / 2
    tops[:, 1] = high[:, 1] + 0.06
    breadths = (high[:, 0] - low[:, 0]) * 0.55 * camera.pixels_per_unit(tops)
    taken: list[pygame.Rect] = []
    pictures = []
    right, bottom = camera.viewport
    placed = zip(bars, breadths.tolist(), camera.project_many(tops).tolist(), strict=True)
    for (rank, share, row, enemy), breadth, (x, y) in placed:
        if len(taken) >= _MOST_BARS:
            break
        if not (0 <= x < right and 0 <= y < bottom):
            continue
        width = int(min(max(breadth, gui.px(14)), gui.px(56)))
        tone = Tone.BAD if enemy else Tone.GOOD if share >= _BADLY_HURT else Tone.WARNING
        width = max(width, gui.px(22)) if rank == _LEADER else width
        bar = _bar(width, gui.px(4 if rank == _LEADER else 3), max(round(width * share), 1), tone)
        place = bar.get_rect(midbottom=(round(x), round(y)))
        if rank == _LEADER:
            barred = share < 1 or world.phase == NIGHT or world.leader_id() in watched
            pointer = _pointer(gui.px(17))
            taken.append(pointer.get_rect(midbottom=place.midtop if barred else place.midbottom))
            pictures.append(pointer)
            crowns[int(bodies.ids[row])] = taken[-1].union(place).inflate(gui.px(4), gui.px(4))
            if not barred:
                continue
        if rank <= _WATCHED or place.collidelist(taken) < 0:
            taken.append(place)
            pictures.append(bar)
    gui.surface.fblits(zip(reversed(pictures), reversed(taken), strict=True))
    return crowns


def _unit_bars(
    world: World, camera: Camera, bodies: Bodies, watched: Collection[int]
) -> Iterator[tuple[int, float, int, bool]]:
    """The rank, the share of its health, the row in `bodies`, and whether it is an enemy."""
    units = world.units
    full = world.full_health()
    shares = units["health"] / full
    enemies = world.units_that("enemy")
    own = world.units_that("own")
    ranks = np.full(len(units), -1)
    ranks[own & (shares < _BADLY_HURT)] = _IN_TROUBLE
    ranks[enemies & (shares < 1) & (full >= _strong_health(world.rules))] = _STRONG_FOE
    if watched:
        ranks[among(units["id"], watched)] = _WATCHED
    ranks[own & world.units_that("leader")] = _LEADER
    shown = np.flatnonzero(ranks >= 0)
    if len(shown) > _MOST_BARS:
        shown = shown[in_view(camera_lens(camera), bodies.high[shown + len(bodies.ids) - len(units)], 2)]
    rows = shown + len(bodies.ids) - len(units)
    return zip(ranks[shown].tolist(), shares[shown].tolist(), rows.tolist(), enemies[shown].tolist(), strict=True)


@lru_cache(maxsize=1)
def _strong_health(rules: Rules) -> float:
    healths = sorted(kind.health for kind in rules.unit_kinds if kind.enemy)
    return _STRONG * healths[len(healths) // 3] if healths else 0


def _building_bars(
    world: World, bodies: Bodies, watched: Collection[int], under_attack: Collection[int]
) -> Iterator[tuple[int, float, int, bool]]:
    keys = bodies.ids[: len(bodies.ids) - len(world.units)]
    for key in filter(world.damage.__contains__, {*watched, *under_attack}):
        building = world.buildings[key]
        rank = _WATCHED if key in watched or building.kind.heart else _IN_TROUBLE
        yield rank, world.health_of(building) / building.kind.health, int(keys.searchsorted(key)), building.kind.enemy


@lru_cache(maxsize=1024)
def _bar(width: int, height: int, filled: int, tone: Tone) -> pygame.Surface:
    bar = pygame.Surface((width + 2, height + 2), pygame.SRCALPHA)
    pygame.draw.rect(bar, theme.colour(theme.INK), bar.get_rect(), border_radius=2)
    bar.fill(theme.colour(_EMPTY), (1, 1, width, height))
    bar.fill(theme.colour(tone), (1, 1, filled, height))
    return bar


@lru_cache(maxsize=4)
def _pointer(side: int) -> pygame.Surface:
    """A crown that comes to a point below."""
    outline = np.array([(0, 0.08), (0.27, 0.3), (0.5, 0), (0.73, 0.3), (1, 0.08), (0.88, 0.62), (0.5, 1), (0.12, 0.62)])
    large = pygame.Surface((side * _SMOOTHING,) * 2, pygame.SRCALPHA)
    corners = (outline * 0.8 + 0.1) * large.width
    for shift in ((1, 0), (0, 1), (-1, 0), (0, -1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)):
        pygame.draw.polygon(large, theme.colour(theme.INK), (corners + np.multiply(shift, large.width * 0.1)).tolist())
    pygame.draw.polygon(large, theme.colour(Tone.GOLD), corners.tolist())
    return pygame.transform.smoothscale(large, (side, side))
