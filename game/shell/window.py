"""Opens the window, or says why it can't."""

import os

import pygame

from game.base.problems import InputError, Problem
from game.ui.emblems import emblem

_NO_DISPLAY = (
    "there is no display, so no window can open. "
    "These commands need none: info, render, pick, path, run, check, playtest, new, convert and replay --verify."
)
_STOCK_PYGAME = (
    "pygame is installed in place of pygame-ce. Mend it with: "
    "pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
)
_WINDOWED = (1280, 720)
_ICON = 128
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def require_pygame_ce() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise InputError(Problem("tilehold", _STOCK_PYGAME))


def open_window(size: tuple[int, int]) -> None:
    # A click that gives the window focus is still a click.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Otherwise Windows stretches and blurs the picture under display scaling.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
        # SDL falls back on a driver that shows nothing. That is wanted only when it was asked for by name.
        if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise InputError(Problem("tilehold", _NO_DISPLAY))
        if pygame.display.get_driver() == "x11":
            # SDL would show our pixels through OpenGL, which without a GPU takes longer than drawing them.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.font.init()
        pygame.display.set_caption("Tilehold")
        pygame.display.set_icon(emblem(_ICON))
        pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise InputError(Problem("tilehold", f"{_NO_DISPLAY} ({error})")) from error


def window_surface() -> pygame.Surface:
    """Take it anew each frame: a resize makes the old one unsafe."""
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface


def fill_screen(wanted: bool) -> None:
    if wanted != pygame.display.is_fullscreen():
        pygame.display.set_mode(*(((0, 0), pygame.FULLSCREEN) if wanted else (_WINDOWED, pygame.RESIZABLE)))
