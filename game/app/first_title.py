"""The title of a first start. Its menu works while the kernels are compiled, over a picture of the living town."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import pygame

from game.app.warmup import FIRST_START, WarmUp, draw_bar
from game.base.folders import data_folder
from game.base.lines import Line, Tone
from game.menus.title import title_menu
from game.menus.title_scene import TitleScreen
from game.shell.screen import Navigator, Screen
from game.shell.shell import Shell
from game.ui.gui import Gui
from game.ui.menu import Action, Menu
from game.ui.menu_parts import Block, Ink

PICTURE = data_folder("assets") / "title" / "town.jpg"

_PROGRESS_HEIGHT = 36
_BETWEEN_FRAMES = 0.03  # seconds that are left to the compilers


class FirstTitleScreen(Screen):
    def __init__(self, shell: Shell, warm_up: WarmUp) -> None:
        self._shell = shell
        self._warm_up = warm_up
        self._wanted: tuple[Menu, Action] | None = None  # what the player chose too soon, and the menu that says so

    def show(self, navigator: Navigator) -> None:
        self._shell.screens.show(self)
        menu = title_menu(self._shell, navigator)
        menu.choices = [replace(each, action=partial(self.when_ready, each.action)) for each in menu.choices]
        self._shell.screens.open_menu(menu)

    def when_ready(self, action: Action) -> None:
        screens = self._shell.screens
        if screens.current is not self:
            action()
            return
        lines = [Line(FIRST_START), Line("What you chose opens as soon as it is ready.")]
        menu = Menu("Getting ready", lines, footer=[screens.closing()], below=[_Progress(self._warm_up)], width=400)
        self._wanted = menu, action
        screens.open_menu(menu)

    @property
    def _awaited(self) -> Action | None:
        return self._wanted[1] if self._wanted and self._shell.screens.menu is self._wanted[0] else None

    def update(self, seconds: float) -> None:
        if not self._warm_up.wait(_BETWEEN_FRAMES):
            return
        screens = self._shell.screens
        screens.current = TitleScreen(self._shell)  # under the menus that are open
        if action := self._awaited:
            screens.close_menu()
            action()

    def draw_world(self, seconds: float) -> None:
        surface = self._shell.gui.surface
        picture = _covering(surface.size)
        surface.blit(picture, picture.get_rect(center=surface.get_rect().center))

    def draw_panels(self) -> None:
        gui = self._shell.gui
        if not self._awaited:
            room = gui.panel(gui.rect(300, _PROGRESS_HEIGHT + 16, bottomright=gui.inside.bottomright))
            _Progress(self._warm_up).draw(gui, room)


@dataclass(frozen=True)
class _Progress:
    warm_up: WarmUp

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        return Block(gui.px(_PROGRESS_HEIGHT + 8), partial(self.draw, gui))

    def draw(self, gui: Gui, room: pygame.Rect) -> None:
        share = self.warm_up.share_done
        gui.write("Compiling", Tone.PLAIN, 14, topleft=room.topleft)
        gui.write(f"{share:.0%}", Tone.GOLD, 14, topright=room.topright)
        draw_bar(gui.surface, pygame.Rect(room.left, room.top + gui.px(25), room.width, gui.px(8)), share)


@lru_cache(maxsize=1)
def _covering(size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.image.load(PICTURE).convert()
    scale = max(size[0] / picture.width, size[1] / picture.height)
    return pygame.transform.smoothscale(picture, [round(side * scale) for side in picture.size])
