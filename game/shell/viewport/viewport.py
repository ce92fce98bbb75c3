"""A `WorldView` that fills the window, with its controls and captions."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import pygame

from game.base.lines import Line
from game.content.level import Level
from game.geometry.view import View
from game.picking.backends import Pixel
from game.picking.policy import pixels_crossed
from game.scene.framing import home_tile, with_keep_clear
from game.scene.preview import Preview
from game.shell.shell import Shell
from game.shell.viewport import captions
from game.shell.viewport.camera_input import CameraInput
from game.shell.viewport.health_bars import draw_health
from game.shell.viewport.minimap import Minimap
from game.shell.viewport.picking_panel import PickingPanel
from game.shell.waiting import wait_for
from game.shell.window import window_surface
from game.sim.world import World
from game.view.pointer import Pointer
from game.view.tool import Tool
from game.view.world_view import WorldView

_MOST_NOTICES = 3


class Viewport:
    def __init__(self, shell: Shell, world: World, view: View | None = None) -> None:
        shell.art.follow(world.rules)
        size = window_surface().size
        if view is None:
            home = View(world.terrain.centre(home_tile(world)), size, zoom=64 * max(size[1] / 800, 1))
            view = with_keep_clear(shell.graphics.art, world, home)
        self.world_view = wait_for(partial(WorldView, shell.graphics, world, replace(view, viewport=size)))
        self.world_view.hurries = True
        self.controller = self.world_view.controller
        self.minimap = Minimap()
        self.picking = PickingPanel()
        self.camera_input = CameraInput(shell, self.controller, self.minimap)
        self._shell = shell
        self._level: Level | None = None  # as last drawn
        self._all_raids = False
        self._swept_to: Pixel = (0, 0)
        self._crowns: dict[int, pygame.Rect] = {}  # as last drawn, by leader

    def pointer(self, position: Pixel | None = None) -> Pointer:
        shell = self._shell
        shown = self.world_view.shown
        menu = shell.screens.menu
        position = position or shell.controls.position
        inside = position is not None and pygame.Rect((0, 0), shown.camera.viewport).collidepoint(position)
        clear = position is not None and inside and not shell.gui.covers(position)
        free = self.camera_input.gesture is None and not (menu and menu.modal) and shown.frame is not None
        pixel = position or self.camera_input.last_position
        return Pointer(shown, pixel, shell.controls.shift, clear and free, self._crowns)

    def interrupt(self) -> None:
        self.camera_input.gesture = None

    def handle(self, event: pygame.Event, world: World) -> bool:
        """Returns whether the event was the viewport's."""
        match self._shell.controls.action(event):
            case "picking":
                self.picking.toggle()
            case "freeze":
                self.picking.toggle_freeze()
            case "timings":
                self._shell.timings.shown = not self._shell.timings.shown
            case "map_art":
                self._switch_map_art(world)
            case _:
                return self.camera_input.handle(event, world)
        return True

    def _switch_map_art(self, world: World) -> None:
        level_art = self._shell.graphics.level_art
        if level_art.of(world.level) is None:
            self._shell.notices.tell(Line("This level has no Tiled art of its own."))
            return
        level_art.shown = not level_art.shown
        self._shell.notices.tell(Line("Showing the map's art." if level_art.shown else "Showing the game's own look."))

    def drag(self, tool: Tool, event: pygame.Event) -> bool:
        """Returns whether the event was a move or a release of the left button, which go to the tool."""
        released = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._swept_to = event.pos
        if event.type != pygame.MOUSEMOTION and not released:
            return False
        if tool.sweeps and tool.dragging and self.world_view.shown.frame is not None:
            for pixel in pixels_crossed(self.world_view.shown, self._swept_to, event.pos):
                tool.move(self.pointer(pixel))
        self._swept_to = event.pos
        if released:
            tool.release(self.pointer(event.pos))
        else:
            tool.move(self.pointer(event.pos))
        return True

    def update(self, seconds: float, tool: Tool | None = None) -> None:
        if tool and tool.sweeps and tool.dragging:  # the land may be sliding under a mouse that keeps still
            tool.move(self.pointer())
        self._fit_window()
        self.camera_input.update(seconds)
        self.world_view.anticipate()

    def _fit_window(self) -> bool:
        """Returns whether its size had changed."""
        if changed := self.controller.view.viewport != window_surface().size:
            self.controller.resize(window_surface().size)
        return changed

    def draw_world(
        self,
        world: World,
        preview: Preview | None = None,
        selected: Collection[int] = (),
        seconds: float = 0.0,
        between: float = 1.0,
        paused: bool = False,
        captioned: bool = True,
    ) -> None:
        shell = self._shell
        self._fit_window()
        shell.art.follow(world.rules)
        self.world_view.reduced_motion = shell.settings.reduced_motion
        prepare = partial(self.world_view.prepare, world, preview, selected, seconds, between, paused)
        if world.level is self._level:
            prepare()
        else:  # all of it may be new
            wait_for(prepare)
            if self._fit_window():  # meanwhile
                prepare()
        self._level, self._all_raids = world.level, bool(preview and preview.all_raids)
        for notice in shell.graphics.level_art.take_notices()[:_MOST_NOTICES]:
            shell.notices.warn(notice)
        shell.timings.lap("Scene")
        self.world_view.draw(shell.gui.surface)
        shell.timings.lap("World")
        if self.picking.shown:
            pointer = self.pointer()
            self.picking.draw_in_world(shell.gui, world, pointer.source, pointer.pixel if pointer.over_world else None)
        self._crowns = {}
        if captioned:
            self._draw_captions(world, {*selected, *(preview.highlights if preview else ())})

    def _draw_captions(self, world: World, watched: Collection[int]) -> None:
        gui = self._shell.gui
        shown = self.world_view.shown
        assert shown.bodies is not None
        under_attack = self.world_view.builder.effects.under_attack
        self._crowns = draw_health(gui, shown.camera, world, shown.bodies, watched, under_attack)
        captions.draw_tags(gui, shown.camera, self.world_view.tags)

    def draw_panels(self, world: World, below: pygame.Rect, minimap: pygame.Rect | None = None) -> None:
        """The minimap, in its corner or the given place, and the picking panel `below` another."""
        gui = self._shell.gui
        self.minimap.draw(gui, world, self.world_view.builder.land, self.controller.view, minimap, self._all_raids)
        if self.picking.shown:
            top = below.bottom + gui.px(8)
            self.picking.draw(gui, self.world_view.shown, top, self._shell.controls.key_name("freeze"))
