"""Words that float over the world: tags, and the cursor's label."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.base.lines import Tone
from game.geometry import Camera
from game.scene.preview import Preview, Tag
from game.ui import theme
from game.ui.gui import Gui
from game.ui.surfaces import flame, plate

_MOST_TAGS = 60
_NEAR = 16  # round a label, where the mouse makes it faint
_FAINT = 0.3
_ARROW = 16  # the room that one takes


def draw_tags(gui: Gui, camera: Camera, tags: Sequence[Tag]) -> None:
    """A pinned tag keeps to the window and clear of the panels. One that is moved shows the way to its point."""
    if not tags:
        return
    taken: list[pygame.Rect] = []
    pinned = []
    labels = []
    pixels = camera.project_many([tag.point for tag in tags])
    inside = ((pixels > -1) & (pixels < gui.area.bottomright)).all(axis=1)
    rows = np.flatnonzero(np.logical_or(inside, [tag.pinned for tag in tags]))
    for tag, (x, y) in zip(map(tags.__getitem__, rows.tolist()), pixels[rows].tolist(), strict=True):
        if len(taken) >= _MOST_TAGS:
            break
        if math.isnan(x):
            continue
        x = min(max(x, -1e5), 1e5)
        y = min(max(y, -1e5), 1e5)
        in_view = gui.area.collidepoint(x, y) and not gui.covers((round(x), round(y)))
        if not (tag.pinned or in_view):
            continue
        if tag.flame:
            badge = flame(gui.px(13 + 8 * tag.opacity), round(255 * tag.opacity))
            gui.surface.blit(badge, badge.get_rect(midbottom=(x, y)))
            continue
        words = gui.words(tag.line.text if in_view else tag.brief or tag.line.text, tag.line.tone, 13, bold=True)
        wanted = words.get_rect(center=(x, y)).inflate(gui.px(14), gui.px(4))
        if tag.above:
            wanted.bottom = round(y)
        if tag.optional and wanted.collidelist(taken) >= 0:
            continue
        place = _stacked(wanted, taken)
        if tag.pinned and (not gui.area.contains(place) or place.collidelist(gui.covered) >= 0):
            room = 2 * gui.px(_ARROW)
            place = gui.clear_place(wanted.inflate(room, room).clamp(gui.area), taken).inflate(-room, -room)
        if tag.above and place != wanted and in_view:
            pygame.draw.aaline(gui.surface, theme.colour(tag.line.tone), place.center, (x, y), max(gui.px(2), 1))
        elif tag.pinned and place != wanted:
            _draw_pointer(gui, place, pygame.Vector2(x, y), tag.line.tone)
        taken.append(place)
        if tag.pinned:
            pinned.append(place)
        label = plate(place.size, gui.px(8)).copy()
        label.blit(words, words.get_rect(center=label.get_rect().center))
        in_the_way = tag.above and gui.is_hovered(place.inflate(gui.px(_NEAR), gui.px(_NEAR)))
        label.set_alpha(round(255 * tag.opacity * (_FAINT if in_the_way else 1)))
        labels.append(label)
    gui.surface.fblits(zip(labels, taken, strict=True))  # last, so that no line or arrow crosses one
    gui.floating += pinned  # tips and messages keep off them


def _stacked(place: pygame.Rect, taken: list[pygame.Rect]) -> pygame.Rect:
    while place.collidelist(taken) >= 0:
        place = place.move(0, -place.height - 1)
    return place


def _draw_pointer(gui: Gui, place: pygame.Rect, towards: pygame.Vector2, tone: Tone) -> None:
    rim = place.inflate(gui.px(8), gui.px(8))
    base = pygame.Vector2(min(max(towards.x, rim.left), rim.right), min(max(towards.y, rim.top), rim.bottom))
    if base != towards:
        ahead = (towards - base).normalize() * gui.px(14)
        pygame.draw.polygon(
            gui.surface,
            theme.colour(tone),
            [base + ahead, base + ahead.rotate(90) / 2.4, base - ahead.rotate(90) / 2.4],
        )


def draw_cursor(gui: Gui, preview: Preview) -> None:
    if preview.box:
        (x0, y0), (x1, y1) = preview.box
        box = pygame.Rect(min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1)
        pygame.draw.rect(gui.surface, theme.colour(Tone.PLAIN), box, max(gui.px(1.5), 1))
    gui.explain_pointer(preview.lines)
