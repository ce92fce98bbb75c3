"""Where the one panel that is open beside the map goes."""

import pygame

from game.ui.gui import MARGIN, SIDE_WIDTH, Gui

DOCK_WIDTH = 340
TOP_BAR = 44


def dock_place(gui: Gui, width: int = DOCK_WIDTH) -> pygame.Rect:
    """All the room that it may take."""
    inside = gui.inside
    top = inside.top + gui.px(TOP_BAR)
    return pygame.Rect(inside.right - gui.px(width), top, gui.px(width), inside.bottom - top)


def beside_dock(gui: Gui, docked: bool) -> pygame.Rect:
    """The toolbar's room, between the findings and the open panel, however wide that was drawn."""
    dock = dock_place(gui)
    left = gui.inside.left + gui.px(SIDE_WIDTH + MARGIN)
    right = gui.inside.right
    if docked:
        panels = [place for place in gui.covered if place.topright == dock.topright]
        right = min(place.left for place in (dock, *panels)) - gui.px(MARGIN)
    return pygame.Rect(left, dock.top, right - left, dock.height)
