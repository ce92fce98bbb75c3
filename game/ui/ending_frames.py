"""The two ends of a game: a banner beside the town, and a torn black band across a world gone grey."""

import math
import random
from functools import lru_cache

import pygame

from game.base.lines import Tone
from game.ui import theme
from game.ui.drawing import Drawing, Point, diamond, gradient
from game.ui.emblems import laurelled, ruined
from game.ui.gui import PADDING, Gui
from game.ui.lettering import EMBER
from game.ui.menu_frames import Frame, draw_heading
from game.ui.menu_parts import Part
from game.ui.pictures import ask_for_another_frame

_TITLE = 66
_TAIL = 34
_POLE = 26  # the room that its ends need
_LEAST_CHART = 420
_CONFETTI = (0xFFD666, 0xFFF1D2, 0x63B7EA, 0xE5483C, 0x8CC653)
_EMBERS = (0xF0672E, 0xFFC24A, 0x9C1C22, 0x8A8490)
_SPECKS = 90
_LIVELY_SECONDS = 30


class _Ending(Frame):
    rim = 22
    text_size = 15
    centred = True
    hides_panels = True

    def __init__(self, moving: bool) -> None:
        self._moving = moving
        self._began = pygame.time.get_ticks()

    def _draw_specks(self, gui: Gui, colours: tuple[int, ...], size: float, speed: float) -> None:
        """They fall by `speed` windows a second, thinning out until none is left and the loop can rest."""
        seconds = (pygame.time.get_ticks() - self._began) / 1000 if self._moving else 0
        if self._moving and seconds < _LIVELY_SECONDS:
            ask_for_another_frame()
        for number, (across, down, pace) in enumerate(_specks()):
            scale = gui.scale * size * pace * min(_LIVELY_SECONDS * (1 - number / _SPECKS / 2) - seconds, 1)
            if scale > 0:
                swing = seconds * 2 * pace + number
                x = across * gui.area.width + gui.px(14) * math.sin(swing / 2)
                y = (down + seconds * speed * pace) % 1 * gui.area.height
                shape = diamond(x, y, scale * (0.3 + 0.7 * abs(math.sin(swing))), scale * 0.8)
                pygame.draw.polygon(gui.surface, theme.colour(colours[number % len(colours)]), shape)

    def _parts(self, gui: Gui, header: pygame.Rect) -> tuple[pygame.Rect, int]:
        """The title's room, and the height that is left above it."""
        height = min(gui.px(_TITLE), header.height)
        return pygame.Rect(header.left, header.bottom - height, header.width, height), header.height - height


class VictoryBanner(_Ending):
    """It hangs at the right, and the chart lies along the bottom, so that the rest is the town's."""

    header = (50, 170)
    below = _TAIL

    def __init__(self, moving: bool, chart: Part | None, caption: str) -> None:
        super().__init__(moving)
        self.clear: pygame.Rect | None = None  # what it left uncovered when it was last drawn
        self._chart = chart
        self._caption = caption

    def position(self, gui: Gui, place: pygame.Rect, modal: bool) -> pygame.Rect:
        return place.move_to(right=gui.inside.right - gui.px(_POLE), top=gui.inside.top + gui.px(4)).clamp(gui.area)

    def veil(self, gui: Gui) -> None:
        gui.surface.blit(_glow(gui.area.size))
        self._draw_specks(gui, _CONFETTI, 5, 0.09)

    def draw(self, gui: Gui, place: pygame.Rect, header: pygame.Rect, title: str) -> None:
        words, above = self._parts(gui, header)
        banner = _banner(place.size, gui.scale)
        gui.surface.blit(banner, banner.get_rect(midtop=(place.centerx, place.top - gui.px(10))))
        if above > gui.px(40):
            crest = laurelled(above + gui.px(8))
            gui.surface.blit(crest, crest.get_rect(midbottom=(words.centerx, words.top + gui.px(4))))
        draw_heading(gui, title, words.move(0, -gui.px(4)), words.height / gui.scale * 0.6)
        self.clear = pygame.Rect(0, 0, place.left, gui.area.height)
        width = place.left - gui.inside.left - gui.px(14)
        if self._chart and width >= gui.px(_LEAST_CHART):
            self.clear.height = self._draw_chart(gui, self._chart, width).top

    def _draw_chart(self, gui: Gui, chart: Part, width: int) -> pygame.Rect:
        block = chart.laid_out(gui, width / gui.scale - 2 * PADDING, self.ink)
        place = pygame.Rect(0, 0, width, block.height + gui.px(34)).move_to(bottomleft=gui.inside.bottomleft)
        room = gui.panel(place)
        gui.write(self._caption, Tone.GOLD, 13, bold=True, most=room.width, topleft=room.move(gui.px(4), 0).topleft)
        block.draw(pygame.Rect(room.left, room.top + gui.px(23), room.width, block.height))
        return place


class DefeatBand(_Ending):
    header = (50, _TITLE)
    rim = 12

    def position(self, gui: Gui, place: pygame.Rect, modal: bool) -> pygame.Rect:
        return place.move_to(bottom=gui.area.bottom - min(gui.px(4), place.top))

    def veil(self, gui: Gui) -> None:
        pygame.transform.grayscale(gui.surface, gui.surface)
        gui.surface.blit(_gloom(gui.area.size))
        self._draw_specks(gui, _EMBERS, 2.8, -0.05)

    def draw(self, gui: Gui, place: pygame.Rect, header: pygame.Rect, title: str) -> None:
        top = header.top - gui.px(40)
        gui.surface.blit(_torn_edge((gui.area.width, gui.px(46))), (0, top))
        gui.surface.fill(theme.colour(0x120A0D), gui.area.clip(gui.area.move(0, max(top + gui.px(46), 0))))
        crest = ruined(header.height + gui.px(26))
        words = draw_heading(gui, title, header.move(crest.width // 2, 0), header.height / gui.scale * 0.6, EMBER)
        gui.surface.blit(crest, crest.get_rect(bottomright=(words.left - gui.px(8), header.bottom)))


@lru_cache(maxsize=1)
def _specks() -> list[tuple[float, float, float]]:
    dice = random.Random(3)
    return [(dice.random(), dice.random(), dice.uniform(0.6, 1.4)) for _ in range(_SPECKS)]


@lru_cache(maxsize=1)
def _glow(size: tuple[int, int]) -> pygame.Surface:
    return gradient(size, *(theme.colour(0xFFD27A, alpha) for alpha in (120, 34, 12, 12, 30)))


@lru_cache(maxsize=2)
def _banner(size: tuple[int, int], scale: float) -> pygame.Surface:
    """Cloth of that size, with its tail below and its pole above."""
    width, height = size[0] / scale, max(size[1] / scale, 1)
    drawing = Drawing((width + 80, height + _TAIL + 16), scale, (40, 10), 0x241A24)

    def cloth(inset: float) -> list[Point]:
        left, right, low = inset, width - inset, height - inset / 2
        return [(left, 0), (right, 0), (right, low), (width / 2, height + _TAIL - inset * 1.1), (left, low)]

    drawing.polygon(0x241A24, cloth(0), 2.5)
    for inset, rgb in ((0, 0x1B3470), (7, 0xF7C24F), (10, 0x24458F)):
        drawing.polygon(rgb, cloth(inset))
    drawing.polygon(0x203E82, [(width / 2, 0), *cloth(10)[1:4]])
    drawing.polygon(0xF7C24F, diamond(width / 2, height + _TAIL / 2 - 12, 11, 6))
    drawing.line(0x241A24, [(-18, 0), (width + 18, 0)], 16)
    drawing.line(0x8A5632, [(-18, 0), (width + 18, 0)], 11)
    for x in (-22, width + 22):
        drawing.polygon(0x241A24, diamond(x, 0, 14, 7.5), 2.2)
        drawing.polygon(0xF7C24F, diamond(x, 0, 14, 7.5))
    return drawing.finished()


@lru_cache(maxsize=1)
def _gloom(size: tuple[int, int]) -> pygame.Surface:
    return gradient(size, theme.colour(0x0C0709, 150), theme.colour(0x4A0C10, 70), theme.colour(0x9C1C14, 170))


@lru_cache(maxsize=1)
def _torn_edge(size: tuple[int, int]) -> pygame.Surface:
    """Smouldering along its top."""
    width, height = size
    dice = random.Random(5)
    drawing = Drawing(size, matte=0xF0672E)
    edge: list[Point] = []
    while not edge or edge[-1][0] < width:
        x = edge[-1][0] + dice.uniform(0.2, 1.3) * height if edge else 0
        edge.append((x, height * (0.42 + 0.2 * math.sin(x / height / 2.3) + dice.uniform(-0.18, 0.18))))
    for drop, rgb in ((0, 0xF0672E), (0.04, 0x6E1518), (0.15, 0x120A0D)):
        drawing.polygon(rgb, [*((x, y + drop * height) for x, y in edge), (edge[-1][0], height + 1), (0, height + 1)])
    return drawing.finished()
