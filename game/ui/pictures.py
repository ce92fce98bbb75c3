"""A picture that takes long to make, and so is made in steps, and only once it is on show."""

from collections.abc import Generator

import pygame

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
