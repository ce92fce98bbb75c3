"""Pictures of parts of panels, which stand in for painting them while what they show stays the same."""

from collections.abc import Callable

import pygame

_Kept = dict[tuple[int, ...], tuple[object, pygame.Surface]]


class KeptPictures:
    def __init__(self) -> None:
        self._before: _Kept = {}
        self._now: _Kept = {}

    def begin_frame(self) -> None:
        """What the last frame didn't use is forgotten."""
        self._before, self._now = self._now, {}

    def paint(self, surface: pygame.Surface, values: object, paint: Callable[[], object]) -> None:
        """Of the surface's clipping area."""
        place = surface.get_clip()
        kept = self._before.get(key := tuple(place))
        if kept and kept[0] == values:
            surface.blit(kept[1], place)
        elif min(place.size) > 0:  # one outside the window comes out negative
            paint()
            kept = values, surface.subsurface(place).copy()
            kept[1].set_alpha(None)  # where the window has alpha, as on macOS, it would be blended
        if kept:
            self._now[key] = kept
