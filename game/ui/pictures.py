"""A picture that takes long to make, and so is made in steps, and only once it is on show."""

from collections.abc import Generator
from dataclasses import dataclass

import pygame

from game.base.lines import Line
from game.ui import theme
from game.ui.gui import Gui

Steps = Generator[None, None, pygame.Surface | None]  # it pauses between them, so that input is taken

_WAKE = pygame.event.custom_type()


def ask_for_another_frame() -> None:
    """The loop rests when no event comes."""
    pygame.event.post(pygame.Event(_WAKE))


class LazyPicture:
    def __init__(self, source: pygame.Surface | Steps) -> None:
        self._whole = source if isinstance(source, pygame.Surface) else None
        self._steps = None if isinstance(source, pygame.Surface) else source
        self._fitted: pygame.Surface | None = None

    @property
    def pending(self) -> bool:
        return self._steps is not None

    @property
    def stand_in(self) -> str:
        """What to say where there is none to show."""
        return "Drawing…" if self.pending else "No picture"

    def work_on(self) -> None:
        try:
            if self._steps:
                next(self._steps)
        except StopIteration as end:
            self._whole, self._steps = end.value, None

    def fitted(self, size: tuple[int, int]) -> pygame.Surface | None:
        """Its middle, cut to that shape. None until it is made, or if it can't be."""
        if self._whole is None or min(size) < 1:
            return None
        if self._fitted is None or self._fitted.size != size:
            whole = self._whole.get_rect()
            middle = pygame.Rect((0, 0), size).fit(whole).clip(whole)
            self._fitted = pygame.transform.smoothscale(self._whole.subsurface(middle), size)
        return self._fitted


@dataclass
class Illustration:
    picture: LazyPicture | None = None
    caption: Line | None = None  # on the picture, so that nothing moves when it changes
    dimmed: bool = False  # it is out of date


def draw_illustration(gui: Gui, illustration: Illustration, place: pygame.Rect) -> None:
    if min(place.size) < gui.px(40):
        return
    gui.plate(place, theme.WELL_SKIN)
    inner = place.inflate(-gui.px(4), -gui.px(4))
    if illustration.picture and (picture := illustration.picture.fitted(inner.size)):
        gui.surface.blit(picture, inner)
        if illustration.dimmed:
            gui.surface.fill((130, 126, 146), inner, pygame.BLEND_RGB_MULT)
    elif illustration.picture:
        gui.write(illustration.picture.stand_in, theme.DISABLED, center=inner.center)
    if illustration.caption:
        width = inner.width / gui.scale - 36
        label = gui.measure([illustration.caption], width, heading=False)
        label.midbottom = inner.centerx, inner.bottom - gui.px(8)
        gui.card([illustration.caption], label, width, heading=False, skin=theme.LABEL_SKIN)
