"""Small signs that no font has, drawn in a square of 100 and shrunk."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from game.ui import theme

_Painter = Callable[[pygame.Surface, pygame.Color], object]
_MIDDLE = pygame.Vector2(50, 50)
_CLEAR = (0, 0, 0, 0)


def _bars(*bars: tuple[int, int, int, int]) -> _Painter:
    return lambda square, ink: [pygame.draw.rect(square, ink, bar, border_radius=5) for bar in bars]


def _undo(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.circle(square, ink, (60, 58), 32, 15, draw_top_right=True, draw_bottom_right=True)
    _bars((30, 26, 36, 15), (34, 75, 32, 15))(square, ink)
    pygame.draw.polygon(square, ink, [(4, 33), (38, 6), (38, 60)])


def _redo(square: pygame.Surface, ink: pygame.Color) -> None:
    _undo(square, ink)
    mirrored = pygame.transform.flip(square, True, False)
    square.fill(_CLEAR)
    square.blit(mirrored)


def _close(square: pygame.Surface, ink: pygame.Color) -> None:
    for turn in (45, 135):
        corners = ((-50, -8), (50, -8), (50, 8), (-50, 8))
        pygame.draw.polygon(square, ink, [_MIDDLE + pygame.Vector2(corner).rotate(turn) for corner in corners])


def _sun(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.circle(square, ink, _MIDDLE, 25)
    for turn in range(0, 360, 45):
        ray = ((31, -9), (50, 0), (31, 9))
        pygame.draw.polygon(square, ink, [_MIDDLE + pygame.Vector2(corner).rotate(turn) for corner in ray])


def _moon(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.circle(square, ink, _MIDDLE, 42)
    pygame.draw.circle(square, _CLEAR, (70, 36), 35)
    pygame.draw.polygon(square, ink, [(72, 20), (76, 32), (88, 36), (76, 40), (72, 52), (68, 40), (56, 36), (68, 32)])


def _skull(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.ellipse(square, ink, (10, 6, 80, 70))
    pygame.draw.rect(square, ink, (28, 60, 44, 34), border_radius=6)
    for x in (34, 66):
        pygame.draw.circle(square, _CLEAR, (x, 46), 12)
    pygame.draw.polygon(square, _CLEAR, [(50, 56), (57, 70), (43, 70)])
    for x in (40, 55):
        square.fill(_CLEAR, (x, 79, 5, 16))


def _new(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.polygon(square, ink, [(14, 2), (58, 2), (86, 30), (86, 98), (14, 98)])
    for bar in ((29, 53, 42, 12), (44, 38, 12, 42)):
        square.fill(_CLEAR, bar)


def _open(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.polygon(square, ink, [(0, 10), (32, 10), (42, 22), (82, 22), (82, 36), (16, 36), (0, 76)])
    pygame.draw.polygon(square, ink, [(23, 45), (100, 45), (82, 90), (5, 90)])


def _save(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.polygon(square, ink, [(5, 5), (76, 5), (95, 24), (95, 95), (5, 95)])
    square.fill(_CLEAR, (22, 15, 46, 24))
    pygame.draw.circle(square, _CLEAR, (50, 67), 15)


def _save_as(square: pygame.Surface, ink: pygame.Color) -> None:
    _save(square, ink)
    pygame.draw.circle(square, _CLEAR, (78, 78), 36)
    _bars((54, 70, 46, 14), (70, 54, 14, 46))(square, ink)


def _help(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.circle(square, ink, (50, 30), 29, 15)
    square.fill(_CLEAR, (0, 32, 46, 40))
    _bars((42, 45, 16, 25))(square, ink)
    pygame.draw.circle(square, ink, (50, 88), 11)


def _shape(*corners: tuple[int, int]) -> _Painter:
    return lambda square, ink: pygame.draw.polygon(square, ink, corners)


def _target(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.circle(square, ink, _MIDDLE, 36, 11)
    _bars((44, 0, 12, 36), (44, 64, 12, 36), (0, 44, 36, 12), (64, 44, 36, 12))(square, ink)


def _select(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.polygon(square, ink, [(20, 0), (88, 58), (58, 61), (74, 92), (58, 100), (42, 68), (20, 88)])


def _slanted(square: pygame.Surface, ink: pygame.Color, *outlines: list[tuple[int, int]]) -> None:
    """They are given lying down, round the middle, and are drawn rising to the right."""
    for corners in outlines:
        pygame.draw.polygon(square, ink, [_MIDDLE + pygame.Vector2(corner).rotate(-45) for corner in corners])


def _erase(square: pygame.Surface, ink: pygame.Color) -> None:
    _slanted(square, ink, [(-10, -24), (46, -24), (46, 22), (-10, 22)], [(-46, -24), (-19, -24), (-19, 22), (-46, 22)])
    square.fill(_CLEAR, (0, 86, 100, 14))
    _bars((24, 88, 74, 10))(square, ink)


def _eyedropper(square: pygame.Surface, ink: pygame.Color) -> None:
    tube = [(-68, 0), (-46, -10), (6, -10), (6, 10), (-46, 10)]
    _slanted(square, ink, tube, [(12, -26), (23, -26), (23, 26), (12, 26)], [(20, -16), (44, -16), (44, 16), (20, 16)])
    pygame.draw.circle(square, ink, (81, 19), 17)


def _copy(square: pygame.Surface, ink: pygame.Color) -> None:
    pygame.draw.rect(square, ink, (0, 0, 68, 68), 11, border_radius=8)
    pygame.draw.rect(square, ink, (30, 30, 70, 70), border_radius=8)


_PAINTERS: dict[str, _Painter] = {
    "copy": _copy,
    "minus": _bars((4, 39, 92, 22)),
    "plus": _bars((4, 39, 92, 22), (39, 4, 22, 92)),
    "dots": _bars((37, 0, 26, 24), (37, 38, 26, 24), (37, 76, 26, 24)),
    "up": _shape((0, 80), (100, 80), (50, 16)),
    "down": _shape((0, 22), (100, 22), (50, 86)),
    "target": _target,
    "pause": _bars((18, 10, 24, 80), (58, 10, 24, 80)),
    "menu": _bars((8, 14, 84, 14), (8, 43, 84, 14), (8, 72, 84, 14)),
    "undo": _undo,
    "redo": _redo,
    "close": _close,
    "sun": _sun,
    "moon": _moon,
    "skull": _skull,
    "new": _new,
    "open": _open,
    "save": _save,
    "save_as": _save_as,
    "help": _help,
    "select": _select,
    "erase": _erase,
    "eyedropper": _eyedropper,
}


@lru_cache(maxsize=128)
def glyph(name: str, side: int, tone: int) -> pygame.Surface:
    square = pygame.Surface((100, 100), pygame.SRCALPHA)
    _PAINTERS[name](square, theme.colour(tone))
    made = pygame.transform.smoothscale(square, (max(side, 1), max(side, 1)))
    made.fill(theme.colour(tone, 0), special_flags=pygame.BLEND_RGBA_MAX)  # shrinking darkened its rim
    return made
