"""Work that must be done before the next frame, and may take seconds on a large level."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import pygame

from game.shell.window import window_surface
from game.ui import fonts, theme

Result = TypeVar("Result")

_NOTE_AFTER = 0.4  # seconds
_BETWEEN_FRAMES = 0.1


def wait_for(work: Callable[[], Result]) -> Result:
    """It runs on another thread, and so must leave the window alone, which goes on answering the system.

    Input is kept for afterwards, and the window may then have another size.
    """
    if threading.current_thread() is not threading.main_thread():  # it is part of other work
        return work()
    started = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        if not wait([job], _NOTE_AFTER).done:
            picture = window_surface().copy()
            while not wait([job], _BETWEEN_FRAMES).done:
                pygame.event.pump()
                _draw_note(window_surface(), time.monotonic() - started)
                pygame.display.flip()
                window_surface().blit(picture)
        return job.result()


def _draw_note(surface: pygame.Surface, seconds: float) -> None:
    words = fonts.font(18, True).render(f"Working… {seconds:.0f} s", True, "white")
    place = words.get_rect(center=surface.get_rect().center)
    pygame.draw.rect(surface, theme.PANEL[:3], place.inflate(56, 32), border_radius=8)
    surface.blit(words, place)
