"""Room that scrolls with the wheel, or by its bar."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from game.ui import theme
from game.ui.gui import Gui

_BAR = 10
_NOTCH = 60
_LEAST_THUMB = 28


class Scroll:
    """How far something is scrolled. Whoever shows it keeps this from frame to frame."""

    def __init__(self) -> None:
        self.offset = 0
        self.height = 0  # of all that it holds

    def show(self, top: int, bottom: int, room: int) -> None:
        """Scroll as little as brings these heights of its content into a room so high."""
        self.offset = min(max(self.offset, bottom - room), top)


@contextmanager
def scrolling(gui: Gui, place: pygame.Rect, scroll: Scroll, with_gutter: bool = False) -> Iterator[pygame.Rect]:
    """Gives the place of the whole content, which is `scroll.height` high. Only what lies in `place` shows and works.

    `with_gutter` keeps the bar's room free even when there is no bar, for content whose height follows from its width.
    """
    most = max(scroll.height - place.height, 0)
    scroll.offset = min(max(scroll.offset, 0), most)

    def follow_wheel(event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            scroll.offset -= event.y * gui.px(_NOTCH)
        return bool(event.type == pygame.MOUSEWHEEL)

    gui.listen(place, follow_wheel)
    if most:
        _draw_bar(gui, place, scroll, most)
    top = place.top - scroll.offset
    gui.wanted_in_view = None
    with gui.clipped(place):
        yield pygame.Rect(place.left, top, place.width - gui.px(_BAR) * bool(most or with_gutter), scroll.height)
    if wanted := gui.wanted_in_view:
        scroll.show(wanted.top - top, wanted.bottom - top, place.height)


def scrolled_rows(
    gui: Gui, place: pygame.Rect, scroll: Scroll, count: int, height: int
) -> Iterator[tuple[int, pygame.Rect]]:
    """The number and the place of each row that shows. Take them all, without a break."""
    height = max(height, 1)
    scroll.height = count * height
    with scrolling(gui, place, scroll) as content:
        for row in range(scroll.offset // height, min(-(-(scroll.offset + place.height) // height), count)):
            yield row, pygame.Rect(content.left, content.top + row * height, content.width, height)


def _draw_bar(gui: Gui, place: pygame.Rect, scroll: Scroll, most: int) -> None:
    track = pygame.Rect(place.right - gui.px(_BAR), place.top, gui.px(_BAR), place.height)
    length = max(place.height * place.height // max(scroll.height, 1), gui.px(_LEAST_THUMB))
    travel = max(place.height - length, 1)

    def follow_mouse(event: pygame.Event) -> bool:
        if event.type != pygame.MOUSEWHEEL:
            scroll.offset = (event.pos[1] - place.top - length // 2) * most // travel
        return bool(event.type != pygame.MOUSEWHEEL)

    gui.listen(track, follow_mouse)
    width = max(gui.px(6), 1)
    groove = pygame.Rect(track.right - width, track.top, width, track.height)
    thumb = pygame.Rect(groove.left, place.top + travel * scroll.offset // most, width, length)
    pygame.draw.rect(gui.surface, theme.colour(theme.INK), groove, border_radius=width)
    tone = theme.BRASS if gui.is_hovered(track) else theme.EDGE
    pygame.draw.rect(gui.surface, theme.colour(tone), thumb, border_radius=width)
