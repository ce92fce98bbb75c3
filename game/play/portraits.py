"""Buildings and people in a frame, and their health in a bar."""

import math
from dataclasses import replace
from functools import lru_cache

import pygame

from game.base.lines import Tone
from game.content.looks import Look
from game.ui import theme
from game.ui.gui import Gui

_BACKING = theme.Skin(0x8F7658, 0x3E3030, theme.BRASS, 100, 2, shine=-0.3, shadow=4)
_BUST = 1.2  # how much larger a figure is drawn, of which only the top shows
_LOW = 0.3
_SOUND_BAR = theme.Skin(0xA8E2FF, 0x3F96DC, 0x5FB0E8, 4, 0, shine=0.4)
_HURT_BAR = replace(_SOUND_BAR, top=0xFFDD80, bottom=0xE89A2E)
_LOW_BAR = replace(_SOUND_BAR, top=0xFF8A70, bottom=0xD8322A)
_LOST_BAR = replace(_SOUND_BAR, top=0xFFFFFF, bottom=0xFFE0D0)


def draw_health(gui: Gui, place: pygame.Rect, name: str, health: int, full: int, trailing: float = 0.0) -> None:
    """The name and the numbers over a bar. What lies between the health and the `trailing` share was just lost."""
    share = min(health / full, 1)
    middle = place.top + gui.px(8)
    tone = Tone.PLAIN if share < 1 else Tone.QUIET
    amount = gui.write(f"{health} / {full}", tone, 12, bold=share < 1, midright=(place.right, middle))
    room = max(amount.left - place.left - gui.px(4), 1)
    size = 14 if gui.words(name, bold=True).width <= room else 12
    gui.write(name, theme.CREAM, size, bold=True, most=room, midleft=(place.left, middle))
    bar = pygame.Rect(place.left, place.top + gui.px(18), place.width, gui.px(12))
    gui.plate(bar, theme.WELL_SKIN)
    fill = _LOW_BAR if share <= _LOW else _HURT_BAR if share <= 2 * _LOW else _SOUND_BAR
    for part, skin in ((trailing, _LOST_BAR), (share, fill)):
        with gui.clipped(pygame.Rect(bar.topleft, (max(math.ceil(bar.width * part), 0), bar.height))):
            gui.plate(bar, skin)


def draw_medallion(gui: Gui, place: pygame.Rect, look: Look, edge: int = theme.BRASS, faded: bool = False) -> None:
    """Round. A tall figure is shown from the knees up."""
    gui.plate(place, _backing(edge, faded))
    inner = place.width / gui.scale - 6
    icon = gui.icon(look, inner)
    if _is_tall(icon):
        icon = gui.icon(look, inner * _BUST)
    picture = _cut_round(icon, gui.px(inner), faded)
    gui.surface.blit(picture, picture.get_rect(center=place.center))


@lru_cache(maxsize=16)
def _backing(edge: int, faded: bool) -> theme.Skin:
    skin = replace(_BACKING, edge=edge)
    return replace(skin, top=0x55505C, bottom=0x2A2630) if faded else skin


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
