"""The first menu, and the living scene behind it."""

from dataclasses import replace
from functools import partial

from game.base.lines import Line, Tone
from game.content import load_level
from game.content.packs.library import shipped_levels
from game.menus.levels import levels_menu, offered_packs
from game.menus.recordings import replays_menu
from game.record import slots
from game.shell.pace import Pace
from game.shell.screen import Navigator, Screen
from game.shell.shell import Shell
from game.shell.viewport.viewport import Viewport
from game.sim.systems.tick import step
from game.sim.world import World
from game.ui.menu import Choice, Menu

_LEVEL = "sandbox"
_DEGREES_PER_SECOND = 2.0


class TitleScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        self._world = World.start(load_level(shipped_levels()[_LEVEL]))
        self._viewport = Viewport(shell, self._world)
        self._pace = Pace()
        self._viewport.controller.switch_projection()

    def update(self, seconds: float) -> None:
        world_view = self._viewport.world_view
        if not world_view.reduced_motion:
            view = world_view.view
            world_view.controller.view = replace(view, yaw=view.yaw + _DEGREES_PER_SECOND * seconds)
        for _ in range(self._pace.ticks(seconds)):
            world_view.before_tick(self._world)
            step(self._world)

    def draw_world(self, seconds: float) -> None:
        self._viewport.draw_world(self._world, seconds=seconds, between=self._pace.between, captioned=False)


def title_menu(shell: Shell, navigator: Navigator) -> Menu:
    packs = offered_packs()
    not_won = (path for pack in packs for path in pack.levels if pack.progress_key(path) not in shell.settings.won)
    upcoming = next(not_won, shipped_levels()[_LEVEL])
    saved = slots.newest_first("saves", ".save")

    def open_newest_good_save() -> None:
        for path in saved:
            if navigator.open(path):
                return

    choices = [
        Choice("Play", partial(navigator.open, upcoming), primary=not saved),
        Choice("Levels", lambda: shell.screens.open_menu(levels_menu(shell, navigator, packs[0].id))),
        Choice("Load", partial(navigator.show_menu, "saves")),
        Choice("Replays", lambda: shell.screens.open_menu(replays_menu(shell, navigator))),
        Choice("Settings", partial(navigator.show_menu, "settings")),
        Choice("Controls", partial(navigator.show_menu, "controls")),
        Choice("Quit", navigator.quit),
    ]
    if saved:
        choices.insert(0, Choice("Continue", open_newest_good_save, primary=True))
    motto = [Line("Build a town by day, hold it by night.", Tone.QUIET)]
    return Menu("Tilehold", motto, choices, width=300, modal=False, closable=False)
