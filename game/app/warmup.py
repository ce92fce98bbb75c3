"""Gets every kernel ready behind a window that stays alive."""

import gc
import threading

import pygame

from game.app.compilation import Compilation, usable_cores
from game.app.kernel_stages import STAGES
from game.content.rules import Rules
from game.scene.pack_art import load_art
from game.shell.window import window_surface
from game.ui import fonts, theme
from game.ui.logo import logo

FIRST_START = "The first start compiles the game for this computer. Later ones are quick."

_LOADING_SHARE = 0.06  # of a first start


class WarmUp:
    """Other processes compile what the cache lacks, and then a thread loads it all, with the art for some rules."""

    def __init__(self, rules: Rules | None = None) -> None:
        self._compilation = Compilation(STAGES)
        self.compiles = bool(self._compilation.stages)
        self._loaded = 0
        self._failure: BaseException | None = None
        self._compilation.start(usable_cores())
        self._loader = threading.Thread(target=self._load, args=(rules,), daemon=True)
        self._loader.start()

    def _load(self, rules: Rules | None) -> None:
        try:
            self._compilation.wait()
            for stage in STAGES.values():
                stage.run()
                self._loaded += 1
            self.art = load_art(rules)
            # numba leaves half a million objects, and a full collection that went through them would drop frames.
            gc.collect()
            gc.freeze()
        except BaseException as error:
            self._failure = error

    @property
    def share_done(self) -> float:
        loading = _LOADING_SHARE if self.compiles else 1
        return self._compilation.share_done * (1 - loading) + self._loaded / len(STAGES) * loading

    def wait(self, seconds: float = 0) -> bool:
        """For that long at most. Returns whether the kernels are ready."""
        self._loader.join(seconds)
        if self._failure:
            raise self._failure
        return not self._loader.is_alive()

    def show_progress(self) -> bool:
        """Until the kernels are ready. False if the player closed the window meanwhile."""
        while not pygame.event.get(pygame.QUIT):  # other events wait for the game
            _draw(window_surface(), self.share_done, FIRST_START if self.compiles else "")
            pygame.display.flip()
            if self.wait(0.2):
                return True
        return False

    def close(self) -> None:
        self._compilation.close()


def draw_bar(surface: pygame.Surface, bar: pygame.Rect, share: float) -> None:
    filled = bar.height + (bar.width - bar.height) * share
    pygame.draw.rect(surface, "#110f16", bar, border_radius=bar.height // 2)
    pygame.draw.rect(surface, "#f2bd4a", (*bar.topleft, filled, bar.height), border_radius=bar.height // 2)


def _draw(surface: pygame.Surface, share: float, note: str) -> None:
    surface.fill(theme.PANEL[:3])
    x, y = surface.get_rect().center
    draw_bar(surface, pygame.Rect(0, 0, 360, 8).move_to(center=(x, y + 30)), share)
    emblem = logo(360)
    surface.blit(emblem, emblem.get_rect(midbottom=(x, y + 10)))
    words = fonts.font(14, False).render(note, True, "#b9c2d0")
    surface.blit(words, words.get_rect(center=(x, y + 62)))
