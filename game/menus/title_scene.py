"""The living town behind the first menu."""

import math

from game.base.folders import data_folder
from game.content import load_level
from game.geometry.view import View
from game.shell.pace import Pace
from game.shell.screen import Screen
from game.shell.shell import Shell
from game.shell.viewport.viewport import Viewport
from game.shell.window import window_surface
from game.sim.systems.tick import step
from game.sim.world import World

_MIDDLE = (21.0, 1.6, 21.0)  # of the town
_PLACE = (0.66, 0.53)  # where that shows, as shares of the window
_TILES = (22.5, 12.6)  # that show across and down
_PITCH = 22.0
_YAW = -5.0
_SWAY = 9.0  # degrees each way
_SWAY_SECONDS = 80.0
_DARKNESS = 0.1  # late in the afternoon


class TitleScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._world = World.start(load_level(data_folder("assets") / "title" / "town.toml"))
        self._seconds = 0.0
        self._viewport = Viewport(shell, self._world, self._framed())
        self._viewport.world_view.hurries = False  # it drifts too slowly to hide anything
        self._pace = Pace()

    @property
    def view(self) -> View:
        return self._viewport.controller.view

    def update(self, seconds: float) -> None:
        menu = self._shell.screens.menu
        # A drifting view is drawn anew each frame, which would starve the process that draws a menu's pictures.
        if not (self._shell.settings.reduced_motion or (menu and menu.modal)):
            self._seconds += seconds
        for _ in range(self._pace.ticks(seconds)):
            self._viewport.world_view.before_tick(self._world)
            step(self._world)

    def draw_world(self, seconds: float) -> None:
        if (view := self._framed()) != self.view:
            self._viewport.controller.view = view
        self._viewport.world_view.builder.fixed_darkness = _DARKNESS
        self._viewport.draw_world(self._world, seconds=seconds, between=self._pace.between, captioned=False)

    def _framed(self) -> View:
        width, height = size = window_surface().size
        yaw = _YAW + _SWAY * math.sin(self._seconds / _SWAY_SECONDS * math.tau)
        fits = width / _TILES[0], height / _TILES[1]
        zoom = max(min(fits), max(fits) * 0.8)  # a very wide or tall window would show the land's end
        view = View(_MIDDLE, size, zoom, yaw, _PITCH, perspective=True)
        return view.pinned(_MIDDLE, (width * _PLACE[0], height * _PLACE[1]))
