"""Keeps what is under the mouse there when a menu changes the interface's scale."""

from dataclasses import dataclass, field

import pygame

from game.ui.gui import Gui


@dataclass
class Anchor:
    _shift: tuple[int, int] = (0, 0)
    _window: tuple[int, int] = (0, 0)  # this and the rest are as last drawn
    _scale: float = 0.0
    _place: pygame.Rect = field(default_factory=pygame.Rect)

    def hold(self, gui: Gui, usual: pygame.Rect) -> pygame.Rect:
        """Where to draw a menu. It grows and shrinks about the mouse."""
        if gui.area.size != self._window:
            self._shift = 0, 0
        elif gui.scale != self._scale and gui.pointer and self._place.collidepoint(gui.pointer):
            mouse = pygame.Vector2(gui.pointer)
            shift = mouse - (mouse - self._place.topleft) * gui.scale / self._scale - usual.topleft
            self._shift = round(shift.x), round(shift.y)
        self._window, self._scale = gui.area.size, gui.scale
        self._place = usual.move(self._shift).clamp(gui.area) if any(self._shift) else usual
        return self._place
