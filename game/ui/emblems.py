"""The tower on its tile: whole for the logo and the icon, crowned with laurel, or broken."""

import math
from collections.abc import Iterator
from functools import lru_cache

import pygame

from game.ui.drawing import Drawing, Point, diamond

Shape = tuple[int, list[Point]]

_OUTLINE = 0x241A24
_GOLD = 0xF7C24F
_SKY = (0, -4), 39  # the middle and the radius of the disc behind the tower


@lru_cache(maxsize=8)
def emblem(side: int) -> pygame.Surface:
    """Day on its left and night on its right."""
    drawing = Drawing((100, 100), side / 100, (50, 50), _OUTLINE)
    _draw_sky(drawing, 0xF7C24F, 0x63B7EA, 0x263B7A)
    drawing.disc(0xFFE9A0, (-25, -13), 6.5)
    drawing.disc(0xF4F1DE, (25, -13), 6.5)
    drawing.disc(0x263B7A, (22, -15.5), 5.6)
    for x, y in ((29, 1), (21, -27), (21, 4)):
        drawing.polygon(0xF4F1DE, diamond(x, y, 1.3, 1.8))
    _draw_outlined(drawing, [*_tile(0x8CC653, 0xA9713F, 0x74492F), *_tower(), *_flag()])
    return drawing.finished()


@lru_cache(maxsize=4)
def laurelled(side: int) -> pygame.Surface:
    """Half as wide again as it is high."""
    drawing = Drawing((150, 100), side / 100, (75, 50), _OUTLINE)
    _draw_outlined(drawing, list(_laurel()), 1.4)
    _draw_sky(drawing, _GOLD, 0xFFE7A6, 0xFFD877)
    _draw_outlined(drawing, [*_tile(0x8CC653, 0xA9713F, 0x74492F), *_tower(), *_flag()])
    return drawing.finished()


@lru_cache(maxsize=4)
def ruined(side: int) -> pygame.Surface:
    drawing = Drawing((100, 100), side / 100, (50, 50), 0x0C0709)
    _draw_sky(drawing, 0x4A1418, 0x8F2224, 0x761B20)
    flames: list[Shape] = [
        (0xF0672E, [(-11, 0), (-14, -17), (-7, -12), (-4, -31), (2, -22), (6, -38), (12, -19), (15, -24), (14, 2)]),
        (0xFFC24A, [(-6, 2), (-4, -17), (1, -11), (6, -24), (11, -6), (8, 4)]),
    ]
    walls: list[Shape] = [
        (0x8A8490, [(-14, 19), (-13, -19), (-9, -17), (-8, -8), (-4, -9), (0, 1), (0, 26)]),
        (0x55505F, [(0, 26), (0, 1), (4, 4), (7, -4), (10, -1), (13, -9), (14, 19)]),
        (0x1A1218, [(-10, 21), (-10, 12), (-7, 10), (-4, 15), (-4, 24)]),
        (0x8A8490, [(17, 23), (18, 17), (24, 16), (27, 21), (22, 25)]),
        (0x6C6674, [(-27, 21), (-24, 16), (-18, 19), (-20, 24)]),
        (0x6C6674, [(3, 32), (6, 28), (11, 30), (8, 34)]),
    ]
    _draw_outlined(drawing, [*_tile(0x4B4340, 0x3A2C2A, 0x281E20), *flames, *walls], outline=0x0C0709)
    drawing.line(0x1A1218, [(7, -3), (5, 8), (9, 12), (7, 19)], 1.1)
    return drawing.finished()


def _draw_sky(drawing: Drawing, rim: int, left: int, right: int) -> None:
    (x, y), radius = _SKY
    drawing.disc(_OUTLINE, (x, y), radius + 2.4)
    drawing.disc(rim, (x, y), radius)
    drawing.disc(left, (x, y), radius - 3)
    half = (pygame.Vector2(0, radius - 3).rotate(-angle) for angle in range(0, 181, 5))
    drawing.polygon(right, [(x + point.x, y + point.y) for point in half])


def _draw_outlined(drawing: Drawing, shapes: list[Shape], width: float = 2.2, outline: int = _OUTLINE) -> None:
    for _, points in shapes:
        drawing.polygon(outline, points, width)
    for colour, points in shapes:
        drawing.polygon(colour, points)


def _block(x: float, y: float, half: float, height: float, colours: tuple[int, int, int]) -> list[Shape]:
    """`y` is the middle of its top. The colours are of its top, its left and its right."""
    top, left, right = colours
    front = y + half / 2
    return [
        (left, [(x - half, y), (x, front), (x, front + height), (x - half, y + height)]),
        (right, [(x + half, y), (x, front), (x, front + height), (x + half, y + height)]),
        (top, diamond(x, y, half, half / 2)),
    ]


def _tile(top: int, left: int, right: int) -> list[Shape]:
    turf = [pygame.Color(top << 8).lerp("black", share) for share in (0.15, 0.35)]
    return _block(0, 20, 38, 8, (top, left, right)) + _block(0, 20, 38, 3, (top, int(turf[0]) >> 8, int(turf[1]) >> 8))


def _tower() -> list[Shape]:
    stone = 0xFFFAEA, 0xF1E4C8, 0xA3A3C0
    shapes: list[Shape] = [(0x5E9A48, [(0, 26), (13, 19), (26, 22), (12, 29.5)])]
    shapes += _block(0, -12, 13, 31, stone)
    shapes += [
        (0xC9B99C, [(-13, -11), (0, -5), (0, -1), (-13, -7.5)]),
        (0x7C7C9E, [(13, -11), (0, -5), (0, -1), (13, -7.5)]),
    ]
    shapes += _block(0, -19, 17, 6, (0x8B8398, *stone[1:]))
    for x, y in ((0, -25), (-12, -19), (12, -19), (0, -13)):
        shapes += _block(x, y - 5, 5, 5, stone)
    shapes.append((0x6B3F2A, [(-10, 20.5), (-10, 11), (-6.8, 8.6), (-3.5, 14), (-3.5, 23.8)]))
    shapes.append((0xFFD34E, [(4.5, 11), (4.5, 4.5), (6.8, 1), (9, 2.3), (9, 8.8)]))
    return shapes


def _flag() -> list[Shape]:
    return [
        (0x6B3F2A, [(-0.8, -30), (-0.8, -47), (0.8, -47), (0.8, -30)]),
        (0xE5483C, [(0.8, -47), (9, -46), (19, -43.5), (10, -41.5), (0.8, -38.5)]),
    ]


def _laurel() -> Iterator[Shape]:
    for side in (-1, 1):
        for number in range(7):
            angle = math.radians(52 - number * 16)
            root = pygame.Vector2(50 * math.cos(angle), 46 * math.sin(angle) + 1)
            for lean, colour in ((44, _GOLD), (-6, 0xD9952E)):
                along = pygame.Vector2(0, -(19 - number)).rotate(math.degrees(angle) + lean)
                aside = along.rotate(90) * 0.2
                leaf = root, root + along * 0.45 + aside, root + along, root + along * 0.45 - aside
                yield colour, [(side * point.x, point.y) for point in leaf]
