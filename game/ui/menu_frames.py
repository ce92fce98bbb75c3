"""What a menu stands on, and how its title is shown: a panel, a scroll, or the logo over the open scene."""

from functools import lru_cache

import pygame

from game.ui import theme
from game.ui.alphabet import can_spell
from game.ui.drawing import Drawing, diamond, gradient
from game.ui.gui import TEXT, Gui
from game.ui.lettering import GOLD, Finish, lettered
from game.ui.logo import LOGO_SHAPE, logo

_LONGEST_LETTERED = 40
_KNOB_ROOM = 18
_ROLLER_ROOM = 8
_STOCK_ROOM = 60
_TOOLBAR_ROOM = 112
_ROLLER = theme.Skin(0xF6E6BE, 0xB98F50, 0x8A6430, 9, outline=0x3A2712, shine=0.5, shadow=4)
_KNOB = theme.Skin(0x8A5632, 0x4E2E1A, 0x4E2E1A, 5, shine=0.3)


class Frame:
    """A panel in the middle, or at the left if play goes on beside it."""

    header: tuple[int, int] = (48, 48)  # its least height, and its height where there is room
    below = 0  # what it draws under the menu's place
    rim = 18
    text_size = TEXT
    centred = False  # the lines of text
    hides_panels = False  # those of the screen under it

    def ink(self, tone: int) -> int:
        return tone

    def room(self, gui: Gui) -> pygame.Rect:
        """That it keeps within."""
        return gui.inside

    def position(self, gui: Gui, place: pygame.Rect, modal: bool) -> pygame.Rect:
        return place if modal else place.move_to(left=gui.inside.left)

    def veil(self, gui: Gui) -> None:
        """Sets back whatever is behind a modal menu."""
        gui.surface.fill((128, 124, 150), special_flags=pygame.BLEND_RGB_MULT)

    def draw(self, gui: Gui, place: pygame.Rect, header: pygame.Rect, title: str) -> None:
        gui.panel(place)
        words = draw_heading(gui, title, header.move(0, -gui.px(6)), 25)
        _draw_flourishes(gui, words, header, theme.BRASS)


class Scroll(Frame):
    """At one side, above the toolbar."""

    header = (42, 54)
    below = 10
    rim = 22
    text_size = 15

    def __init__(self, at_right: bool = False) -> None:
        self._at_right = at_right

    def room(self, gui: Gui) -> pygame.Rect:
        room = gui.inside.inflate(-2 * gui.px(_KNOB_ROOM), 0).move(0, gui.px(_ROLLER_ROOM))
        room.height -= gui.px(_ROLLER_ROOM + _TOOLBAR_ROOM)
        return room

    def position(self, gui: Gui, place: pygame.Rect, modal: bool) -> pygame.Rect:
        room = self.room(gui)
        top = min(room.top + gui.px(_STOCK_ROOM), room.bottom - gui.px(self.below) - place.height)
        return place.move_to(top=top, left=room.right - place.width if self._at_right else room.left).clamp(gui.area)

    def ink(self, tone: int) -> int:
        return theme.TIP_INKS.get(tone, tone)

    def draw(self, gui: Gui, place: pygame.Rect, header: pygame.Rect, title: str) -> None:
        gui.panel(place, skin=theme.TIP_SKIN)
        for y in (place.top - gui.px(2), place.bottom + gui.px(2)):
            roller = pygame.Rect(0, 0, place.width + gui.px(20), gui.px(22)).move_to(center=(place.centerx, y))
            gui.plate(roller.inflate(gui.px(26), -gui.px(8)), _KNOB)
            gui.plate(roller, _ROLLER)
        words = draw_heading(gui, title, header, 29, Finish(0xC7402F, 0x8E1F1F, 0xE8795C, 0x4A1410, 0xF9ECCD))
        _draw_flourishes(gui, words, header, 0xB08440)


class UnderLogo(Frame):
    """No panel: the scene is only shaded at the left."""

    header = (90, 270)
    centred = True

    def position(self, gui: Gui, place: pygame.Rect, modal: bool) -> pygame.Rect:
        return place.move_to(centerx=max(gui.px(216), gui.area.width * 9 // 50)).clamp(gui.area)

    def draw(self, gui: Gui, place: pygame.Rect, header: pygame.Rect, title: str) -> None:
        gui.surface.blit(_shade((place.centerx + gui.px(320), gui.area.height)))
        picture = logo(round(header.height / LOGO_SHAPE))
        gui.floating += [gui.surface.blit(picture, picture.get_rect(midbottom=header.midbottom)), place]


def draw_heading(gui: Gui, title: str, room: pygame.Rect, capital: float, finish: Finish = GOLD) -> pygame.Rect:
    """In the game's own letters if it has them and they fit, and otherwise in the usual font."""
    if len(title) <= _LONGEST_LETTERED and can_spell(title):
        words = lettered(title, gui.px(capital), finish)
        if words.width <= room.width:
            place = words.get_rect(center=room.center)
            gui.surface.blit(words, place)
            return place
    return gui.write(title, finish.top, 24, bold=True, most=room.width, center=room.center)


def _draw_flourishes(gui: Gui, words: pygame.Rect, header: pygame.Rect, rgb: int) -> None:
    gap = gui.px(12)
    length = min(words.left - header.left - gap, gui.px(260))
    if length > gui.px(24):
        left, right = _flourishes(length, gui.px(12), rgb)
        gui.surface.blit(left, left.get_rect(midright=(words.left - gap, words.centery)))
        gui.surface.blit(right, right.get_rect(midleft=(words.right + gap, words.centery)))


@lru_cache(maxsize=8)
def _flourishes(length: int, height: int, rgb: int) -> tuple[pygame.Surface, pygame.Surface]:
    """A tile, and a line that tapers away from it."""
    drawing = Drawing((length, height), matte=rgb)
    middle = height / 2
    drawing.polygon(rgb, diamond(height * 0.7, middle, height * 0.7, height * 0.4))
    drawing.polygon(rgb, [(height * 1.7, middle - height / 10), (length, middle), (height * 1.7, middle + height / 10)])
    right = drawing.finished()
    return pygame.transform.flip(right, True, False), right


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    return gradient(
        size, *(theme.colour(0x141228, alpha) for alpha in (200, 195, 185, 160, 105, 40, 8, 0)), sideways=True
    )
