"""Where the one panel that is open beside the map goes."""

import pygame

from game.ui.gui import Gui

DOCK_WIDTH = 340
TOP_BAR = 44


def dock_place(gui: Gui, width: int = DOCK_WIDTH) -> pygame.Rect:
    """All the room that it may take."""
    inside = gui.inside
    top = inside.top + gui.px(TOP_BAR)
    return pygame.Rect(inside.right - gui.px(width), top, gui.px(width), inside.bottom - top)
