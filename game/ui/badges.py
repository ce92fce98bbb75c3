"""The star that a level gives, and the padlock of what is still shut."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

import pygame

from game.ui.drawing import Drawing, Point
from game.ui.gui import Gui

_OUTLINE = 0x241A24


class StarState(Enum):
    """Each point's lit half, its shaded half, and the outline."""

    EARNED = 0xFFD95E, 0xEDA52F, _OUTLINE
    HELD = 0xE4EAF4, 0x9FABC2, _OUTLINE  # from an earlier game
    MISSING = 0x2C2834, 0x2C2834, 0x8A8392


def star(side: int, held: bool) -> pygame.Surface:
    return star_in(side, StarState.EARNED if held else StarState.MISSING)


@lru_cache(maxsize=32)
def star_in(side: int, state: StarState) -> pygame.Surface:
    lit, shaded, outline = state.value
    drawing = Drawing((100, 100), side / 100, (50, 53), _OUTLINE)
    turned = (pygame.Vector2(0, -21 if number % 2 else -42).rotate(number * 36) for number in range(10))
    corners: list[Point] = [(corner.x, corner.y) for corner in turned]
    drawing.polygon(outline, corners, 4 if state is StarState.MISSING else 7)
    drawing.polygon(lit, corners)
    for number in range(0, 10, 2):
        drawing.polygon(shaded, [(0, 0), corners[number], corners[number + 1]])
    return drawing.finished()


@lru_cache(maxsize=8)
def padlock(side: int) -> pygame.Surface:
    drawing = Drawing((100, 100), side / 100, (50, 50), _OUTLINE)
    bow = (pygame.Vector2(-18, 0).rotate(angle) for angle in range(0, 181, 20))
    shackle: list[Point] = [(-18, 0), *((point.x, point.y - 18) for point in bow), (18, 0)]
    body: list[Point] = [(-26, 0), (26, 0), (26, 34), (-26, 34)]
    drawing.line(_OUTLINE, shackle, 25)
    drawing.line(0xD5D2DC, shackle, 11)
    drawing.polygon(_OUTLINE, body, 12)
    drawing.polygon(0xC9A05C, body, 5)
    drawing.disc(_OUTLINE, (0, 12), 7)
    drawing.line(_OUTLINE, [(0, 12), (0, 26)], 6)
    return drawing.finished()


def draw_stars(gui: Gui, held: Sequence[bool], side: float, middle: tuple[int, int]) -> None:
    pitch = gui.px(side)
    for number, is_held in enumerate(held):
        left = middle[0] + (2 * number - len(held)) * pitch // 2
        gui.surface.blit(star(pitch, is_held), (left, middle[1] - pitch // 2))
