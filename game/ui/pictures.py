"""A picture that takes long to make, and so is made only once it is on show."""

from collections.abc import Callable

import pygame

_WAKE = pygame.event.custom_type()


def ask_for_another_frame() -> None:
    """The loop rests when no event comes."""
    pygame.event.post(pygame.Event(_WAKE))


class LazyPicture:
    def __init__(self, make: Callable[[], pygame.Surface | None]) -> None:
        self._make: Callable[[], pygame.Surface | None] | None = make
        self._whole: pygame.Surface | None = None
        self._fitted: pygame.Surface | None = None

    @property
    def pending(self) -> bool:
        return self._make is not None

    def make(self) -> None:
        make, self._make = self._make, None
        if make:
            self._whole = make()

    def fitted(self, size: tuple[int, int]) -> pygame.Surface | None:
        """Its middle, cut to that shape. None until it is made, or if it can't be."""
        if self._whole is None or min(size) < 1:
            return None
        if self._fitted is None or self._fitted.size != size:
            whole = self._whole.get_rect()
            middle = pygame.Rect((0, 0), size).fit(whole).clip(whole)
            self._fitted = pygame.transform.smoothscale(self._whole.subsurface(middle), size)
        return self._fitted
