"""Headings in the game's own letters, raised and outlined."""

from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.ui import theme
from game.ui.alphabet import outlines
from game.ui.drawing import Drawing, gradient

_ABOVE = 17.4  # the baseline, in the alphabet's units
_HEIGHT = 25.0
_CAPITAL = 15.0
_OUTLINE = 0.95
_DEPTH = 1.1
_BEVEL = 0.38


@dataclass(frozen=True)
class Finish:
    top: int
    bottom: int
    shine: int
    side: int
    outline: int


GOLD = Finish(0xFFF3C4, 0xF2A93B, 0xFFFFFF, 0xA4571F, 0x241A24)
EMBER = Finish(0xF2694A, 0x9C1C22, 0xFFB08A, 0x4A0E14, 0x0C0709)


@lru_cache(maxsize=32)
def lettered(text: str, capital: int, finish: Finish = GOLD) -> pygame.Surface:
    """`capital` is the height of one in pixels. The text must be one that the alphabet `can_spell`."""
    shapes = outlines(text)
    across = [x for shape in shapes for x, _ in shape]
    size = max(across) - min(across) + 3 * _OUTLINE, _HEIGHT
    face, back = (
        Drawing(size, capital / _CAPITAL, (1.5 * _OUTLINE - min(across), _ABOVE), finish.outline) for _ in range(2)
    )
    for shape in shapes:
        face.polygon(0xFFFFFF, shape)
        back.polygon(finish.outline, shape, _OUTLINE)
    letters = face.surface
    depth, bevel = round(_DEPTH * face.unit), max(round(_BEVEL * face.unit), 1)
    back.surface.blit(back.surface.copy(), (0, depth))
    side = _filled(letters, finish.side, finish.side)
    back.surface.blits([(side, (0, depth * step // 3)) for step in (3, 2, 1)])
    back.surface.blit(_filled(letters, finish.shine, finish.top))
    lower = _filled(letters, finish.top, finish.bottom)
    lower.blit(letters, (0, bevel), special_flags=pygame.BLEND_RGBA_MULT)  # which bares the upper edges
    back.surface.blit(lower)
    return back.finished()


def _filled(letters: pygame.Surface, top: int, bottom: int) -> pygame.Surface:
    made = gradient(letters.size, *map(theme.colour, (top, top, bottom, bottom)))
    made.blit(letters, special_flags=pygame.BLEND_RGBA_MULT)
    return made
