"""Pictures of buildings and people in a frame."""

from dataclasses import replace
from functools import lru_cache

import pygame

from game.content.looks import Look
from game.ui import theme
from game.ui.gui import Gui

_BACKING = theme.Skin(0xFBEFD0, 0xC9A56A, theme.BRASS, 100, 2, shine=-0.3, shadow=4)
_BUST = 1.7  # how much larger a figure is drawn, of which only the top shows


def draw_medallion(gui: Gui, place: pygame.Rect, look: Look, edge: int = theme.BRASS, faded: bool = False) -> None:
    """Round. A tall figure is shown from the waist up."""
    skin = replace(_BACKING, edge=edge)
    gui.plate(place, replace(skin, top=0x55505C, bottom=0x2A2630) if faded else skin)
    inner = place.width / gui.scale - 6
    icon = gui.icon(look, inner)
    if _is_tall(icon):
        icon = gui.icon(look, inner * _BUST)
    picture = _cut_round(icon, gui.px(inner), faded)
    gui.surface.blit(picture, picture.get_rect(center=place.center))


@lru_cache(maxsize=64)
def _is_tall(icon: pygame.Surface) -> bool:
    figure = icon.get_bounding_rect()
    return figure.height > 1.25 * figure.width


@lru_cache(maxsize=64)
def _cut_round(icon: pygame.Surface, side: int, faded: bool) -> pygame.Surface:
    picture = icon.subsurface(pygame.Rect(0, 0, side, side).move_to(centerx=icon.width // 2).clip(icon.get_rect()))
    picture = pygame.transform.grayscale(picture) if faded else picture.copy()
    disc = pygame.Surface((128, 128), pygame.SRCALPHA)
    disc.fill((255, 255, 255, 0))
    pygame.draw.circle(disc, (255, 255, 255, 110 if faded else 255), (64, 64), 64)
    picture.blit(pygame.transform.smoothscale(disc, picture.size), special_flags=pygame.BLEND_RGBA_MULT)
    return picture
