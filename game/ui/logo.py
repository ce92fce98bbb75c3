"""The game's name under its emblem."""

from functools import lru_cache

import pygame

from game.ui.emblems import emblem
from game.ui.lettering import lettered

LOGO_SHAPE = 0.7  # its height, for a width of 1


@lru_cache(maxsize=4)
def logo(width: int) -> pygame.Surface:
    made = pygame.Surface((max(width, 1), max(round(width * LOGO_SHAPE), 1)), pygame.SRCALPHA)
    tower = emblem(round(width * 0.39))
    name = lettered("Tilehold", round(width * 0.205))
    made.blit(tower, tower.get_rect(midtop=made.get_rect().midtop))
    made.blit(name, name.get_rect(midbottom=made.get_rect().midbottom))
    return made
