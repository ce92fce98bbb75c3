"""Words and bars that float over the world: tags, health and the cursor's label."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.base.lines import Tone
from game.geometry import Camera
from game.scene.bodies import Bodies
from game.scene.preview import Preview, Tag
from game.sim.world import World
from game.ui import theme
from game.ui.gui import Gui
from game.ui.surfaces import flame, plate

_MOST_TAGS = 60
_ARROW = 22  # the room that one takes
_MOST_BARS = 1000


def draw_tags(gui: Gui, camera: Camera, tags: Sequence[Tag], room: pygame.Rect) -> None:
    """A pinned tag that a panel would hide goes inside `room`. One that is moved shows the way to its point."""
    if not tags:
        return
    taken: list[pygame.Rect] = []
    labels = []
    for tag, (x, y) in zip(tags, camera.project_many([tag.point for tag in tags]).tolist(), strict=True):
        if np.isnan(x) or len(taken) >= _MOST_TAGS:
            continue
        x = min(max(x, -1e5), 1e5)
        y = min(max(y, -1e5), 1e5)
        if not tag.pinned and not gui.area.collidepoint(x, y):
            continue
        if tag.flame:
            badge = flame(gui.px(13 + 8 * tag.opacity), round(255 * tag.opacity))
            gui.surface.blit(badge, badge.get_rect(midbottom=(x, y)))
            continue
        words = gui.words(tag.line.text, tag.line.tone, 13, bold=True)
        wanted = words.get_rect(center=(x, y)).inflate(gui.px(14), gui.px(4))
        if tag.above:
            wanted.bottom = round(y)
        if tag.optional and wanted.collidelist(taken) >= 0:
            continue
        place = wanted.clamp(gui.area.inflate(0, -2 * gui.px(_ARROW))) if tag.pinned else wanted.copy()
        if tag.pinned and not gui.area.collidepoint(x, y):
            place.clamp_ip(gui.area.inflate(-2 * gui.px(_ARROW), 0))
        if tag.pinned and place.collidelist(gui.covered) >= 0:
            place.clamp_ip(room)
        higher = _stacked(place, taken, -1)
        hidden = not gui.area.contains(higher) or higher.collidelist(gui.covered) >= 0
        place = _stacked(place, taken, 1) if tag.pinned and hidden else higher
        if tag.above and place != wanted and gui.area.collidepoint(x, y) and not gui.covers((round(x), round(y))):
            pygame.draw.aaline(gui.surface, theme.colour(tag.line.tone), place.center, (x, y), max(gui.px(2), 1))
        elif tag.pinned and place != wanted:
            _draw_pointer(gui, place, pygame.Vector2(x, y), tag.line.tone)
        taken.append(place)
        label = plate(place.size, gui.px(8)).copy()
        label.blit(words, words.get_rect(center=label.get_rect().center))
        label.set_alpha(round(255 * tag.opacity))
        labels.append(label)
    gui.surface.fblits(zip(labels, taken, strict=True))  # last, so that no line or arrow crosses one


def _stacked(place: pygame.Rect, taken: list[pygame.Rect], direction: int) -> pygame.Rect:
    while place.collidelist(taken) >= 0:
        place = place.move(0, direction * (place.height + 1))
    return place


def _draw_pointer(gui: Gui, place: pygame.Rect, towards: pygame.Vector2, tone: Tone) -> None:
    rim = place.inflate(gui.px(8), gui.px(8))
    base = pygame.Vector2(min(max(towards.x, rim.left), rim.right), min(max(towards.y, rim.top), rim.bottom))
    if base != towards:
        ahead = (towards - base).normalize() * gui.px(17)
        pygame.draw.polygon(
            gui.surface,
            theme.colour(tone),
            [base + ahead, base + ahead.rotate(90) / 3.5, base - ahead.rotate(90) / 3.5],
        )


def draw_health(gui: Gui, camera: Camera, world: World, bodies: Bodies, selected: Collection[int]) -> None:
    """A bar over whatever is hurt, and over selected units."""
    full = world.full_health()
    shown = (world.units["health"] < full) | np.isin(world.units["id"], list(selected))
    hurt = [world.buildings[key] for key in world.damage if key in selected or not world.buildings[key].kind.neutral]
    if not hurt and not shown.any():
        return
    first_unit = len(bodies.ids) - len(shown)
    rows = np.append(first_unit + np.flatnonzero(shown), bodies.ids[:first_unit].searchsorted([b.id for b in hurt]))
    shares = np.append((world.units["health"] / full)[shown], [world.health_of(b) / b.kind.health for b in hurt])
    enemies = np.append(world.units_that("enemy")[shown], [building.kind.enemy for building in hurt])
    low = bodies.low[rows]
    high = bodies.high[rows]
    tops = np.where([False, True, False], high + 0.12, (low + high) / 2)
    widths = np.clip((high - low)[:, 0] * camera.pixels_per_unit(tops), gui.px(16), gui.px(80)).astype(int)
    places = camera.project_many(tops)
    height = gui.px(3)
    bars = np.column_stack([widths, np.maximum(np.rint(widths * shares), 1), enemies, places - (1, height + 1)])
    bars[:, 3] -= widths // 2
    seen = bars[((places >= 0) & (places < camera.viewport)).all(axis=1)][:_MOST_BARS].astype(int).tolist()
    gui.surface.fblits([(_bar(width, height, filled, enemy), (x, y)) for width, filled, enemy, x, y in seen])


@lru_cache(maxsize=1024)
def _bar(width: int, height: int, filled: int, enemy: bool) -> pygame.Surface:
    bar = pygame.Surface((width + 2, height + 2))
    bar.fill(theme.colour(theme.INK))
    bar.fill(theme.colour(Tone.BAD if enemy else Tone.GOOD), (1, 1, filled, height))
    return bar


def draw_cursor(gui: Gui, preview: Preview, zoom: float = 0.0) -> None:
    """`zoom` is a tile's width in pixels."""
    if preview.box:
        (x0, y0), (x1, y1) = preview.box
        box = pygame.Rect(min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1)
        pygame.draw.rect(gui.surface, theme.colour(Tone.PLAIN), box, max(gui.px(1.5), 1))
    if preview.lines and gui.pointer:
        x, y = gui.pointer
        place = gui.measure(preview.lines, 330).move_to(topleft=(x + gui.px(56), y + gui.px(30)))
        if place.right > gui.area.right:
            place.right = x - gui.px(56)
        if place.bottom > gui.area.bottom - gui.px(110):
            place.bottom = y - gui.px(30)
        if (gap := preview.clearance * zoom * math.sqrt(0.5)) > gui.px(56):
            sides = place.move_to(midleft=(x + gap, y)), place.move_to(midright=(x - gap, y))
            place = next(
                (side for side in sides if gui.area.contains(side) and side.collidelist(gui.covered) < 0), place
            )
        gui.card(preview.lines, place.clamp(gui.area), 330, solid=False)
