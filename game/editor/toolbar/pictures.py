"""The pictures on the toolbar's slots."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.content.landscapes import Growth, Landscape
from game.content.looks import Look, ground_icon
from game.scene.art import Art
from game.terrain import GroundKind
from game.ui import theme
from game.ui.gui import Gui

_PLAIN_SLABS = ("", "tool_grass", "tool_sand", "tool_water")
_FACES = (
    (0.6, [(2, 62), (50, 88), (50, 99), (2, 73)]),
    (0.78, [(98, 62), (50, 88), (50, 99), (98, 73)]),
    (1.0, [(2, 62), (50, 36), (98, 62), (50, 88)]),
)


class Sign(NamedTuple):
    glyph: str


class Swatch(NamedTuple):
    colour: int


class Slab(NamedTuple):
    """A tile of ground, and what grows on it."""

    colour: int
    scenery: Look | None


Picture = Look | Sign | Swatch | Slab


def ground_colour(ground: GroundKind, art: Art, landscape: Landscape) -> int:
    return landscape.colours.get(ground.colour, art.colour(ground.colour)) & 0xFFFFFF


def ground_picture(ground: GroundKind, art: Art, landscape: Landscape) -> Picture:
    if ground.icon not in _PLAIN_SLABS and art.has_model(ground.icon):
        return ground_icon(ground)
    grown = landscape.grounds.get(ground.name, Growth()).scenery
    if grown is not None:
        scenery = Look(grown[0]) if grown else None
    else:
        scenery = ground_icon(ground) if ground_icon(ground).model in ground.scenery else None
    return Slab(ground_colour(ground, art, landscape), scenery)


def draw_picture(gui: Gui, picture: Picture, place: pygame.Rect) -> None:
    side = place.height / gui.scale
    match picture:
        case Sign(glyph):
            gui.glyph(glyph, min(side * 0.7, 24), center=place.center)
        case Swatch(colour):
            pygame.draw.rect(gui.surface, theme.colour(colour), place, border_radius=gui.px(3))
        case Slab(colour, scenery):
            gui.surface.blit(_slab(colour, place.height), place.move(0, 0 if scenery else -place.height // 7))
            if scenery:
                icon = gui.icon(scenery, side * 0.76)
                gui.surface.blit(icon, icon.get_rect(midtop=place.midtop))
        case _:
            gui.surface.blit(gui.icon(picture, side), place)


@lru_cache(maxsize=128)
def _slab(colour: int, side: int) -> pygame.Surface:
    square = pygame.Surface((100, 100), pygame.SRCALPHA)
    for light, corners in _FACES:
        pygame.draw.polygon(square, theme.colour(colour).lerp("black", 1 - light), corners)
    return pygame.transform.smoothscale(square, (side, side))
