"""Text and panels as surfaces, which are kept from frame to frame."""

from bisect import bisect_left
from functools import lru_cache

import numpy as np
import pygame

from game.base.lines import Tone
from game.base.problems import printable
from game.ui import fonts, theme

_FLAME = ((0, 0), (-16, 4), (-25, 19), (-21, 44), (-12, 35), (-8, 56), (5, 73), (9, 53), (22, 37), (25, 19), (16, 4))


@lru_cache(maxsize=1024)
def rendered(text: str, tone: int, size: int, bold: bool, width: int) -> pygame.Surface:
    safe = "\n".join(printable(line) for line in text.split("\n"))
    font = fonts.font(max(size, 1), bold, safe)
    # SDL refuses to draw text that has no width, such as a lone accent.
    shown = safe if font.size(safe)[0] else " "
    return font.render(shown, True, theme.colour(tone), None, max(width, 0))  # a tiny window leaves less than no room


@lru_cache(maxsize=512)
def shortened(text: str, tone: int, size: int, bold: bool, most: int) -> pygame.Surface:
    shown = text = printable(text)
    while most and text and fonts.font(max(size, 1), bold, shown).size(shown)[0] > most:
        text = text[:-1]
        shown = text + "…"
    return rendered(shown, tone, size, bold, 0)


@lru_cache(maxsize=128)
def fitted(text: str, tone: int, size: int, width: int, height: int) -> str:
    """As much as fits when it is wrapped, with an ellipsis if that isn't all."""

    def overflows(part: str) -> bool:
        return rendered.__wrapped__(part, tone, size, False, width).height > height

    if not overflows(text):
        return text
    length = bisect_left(range(len(text)), True, key=lambda length: overflows(text[:length] + "…"))
    return text[: max(length - 1, 0)].rstrip(" ,.") + "…"


@lru_cache(maxsize=128)
def plate(size: tuple[int, int], radius: int) -> pygame.Surface:
    """A rounded panel with smooth corners."""
    radius = max(min(radius, min(size) // 2), 1)
    large = pygame.Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    large.fill((*theme.PANEL[:3], 0))
    pygame.draw.circle(large, theme.PANEL, (radius * 4, radius * 4), radius * 4)
    disc = pygame.transform.smoothscale(large, (radius * 2, radius * 2))
    made = pygame.Surface((max(size[0], 2), max(size[1], 2)), pygame.SRCALPHA)
    made.fill(theme.PANEL)
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = pygame.Rect(x * radius, y * radius, radius, radius)
        made.blit(disc, (x * (made.width - radius), y * (made.height - radius)), corner, pygame.BLEND_RGBA_MIN)
    made.set_alpha(255, pygame.RLEACCEL)  # its solid middle is then copied, not blended
    return made


@lru_cache(maxsize=16)
def glow(side: int) -> pygame.Surface:
    """Warm light behind an icon, which parts a dark one from its button."""
    made = pygame.Surface((side, side), pygame.SRCALPHA)
    made.fill(theme.colour(theme.CREAM, 0))
    across = np.linspace(-1, 1, side)
    pygame.surfarray.pixels_alpha(made)[:] = 120 * np.clip(1 - across**2 - across[:, None] ** 2, 0, 1) ** 2
    return made


@lru_cache(maxsize=16)
def flame(side: int, opacity: int = 255) -> pygame.Surface:
    """The sign of what raiders will burn."""
    large = pygame.Surface((100, 100), pygame.SRCALPHA)
    large.fill((*theme.PANEL[:3], 0))
    pygame.draw.circle(large, theme.colour(Tone.BAD), (50, 50), 50)
    pygame.draw.circle(large, theme.PANEL, (50, 50), 43)
    for tone, size in ((Tone.BAD, 1.0), (Tone.GOLD, 0.58)):
        pygame.draw.polygon(large, theme.colour(tone), [(50 + x * size, 84 - y * size) for x, y in _FLAME])
    made = pygame.transform.smoothscale(large, (side, side))
    made.set_alpha(opacity)
    return made
