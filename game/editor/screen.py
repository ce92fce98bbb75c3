"""The screen where a level is edited. It hands the mouse to the tool, and everything else to its parts."""

from dataclasses import replace
from functools import partial

import pygame

from game.base.problems import Problem
from game.editor.files import Files
from game.editor.findings import Findings
from game.editor.forms.docked_forms import Forms
from game.editor.open_level import OpenLevel
from game.editor.overlays.part import Overlays
from game.editor.packs.part import PackPart
from game.editor.part import Part, Request
from game.editor.playtesting.part import Playtesting
from game.editor.selecting import Selecting
from game.editor.state import EditorState
from game.editor.toolbox import Toolbox
from game.geometry.view import View
from game.scene.preview import Preview
from game.shell.screen import Navigator, Screen
from game.shell.shell import Shell
from game.shell.viewport import captions
from game.shell.waiting import wait_for
from game.sim.world import World
from game.terrain import Terrain
from game.view.tool import Tool


class EditScreen(Screen):
    def __init__(self, shell: Shell, navigator: Navigator, level: OpenLevel, view: View | None = None) -> None:
        self.state = state = EditorState(shell, navigator, level, view, self._ask)
        self.viewport = state.viewport
        self._shell = shell
        self._findings = Findings(state)
        # In the order in which they are asked. Their panels are drawn the other way round.
        self._parts: tuple[Part, ...] = (
            Forms(state),
            Playtesting(state),
            Overlays(state),
            Files(state),
            PackPart(state),
            Selecting(state),
            self._findings,
            Toolbox(state),
        )
        self._followed: object = None
        self._underway: tuple[Terrain, World] | None = None
        self._preview = Preview()

    @property
    def world(self) -> World:
        return self.state.world

    @property
    def tool(self) -> Tool:
        return self.state.borrowed_tool or self.state.tool

    @property
    def findings(self) -> list[Problem]:
        return self._findings.problems

    @property
    def still(self) -> bool:
        at_rest = self.viewport.world_view.still and not self.tool.dragging
        return at_rest and self.state.revision is self._followed and not any(part.busy for part in self._parts)

    @property
    def view(self) -> View:
        return self.viewport.controller.view

    def interrupt(self) -> None:
        self.tool.cancel()
        self.viewport.interrupt()

    def close(self) -> None:
        for part in self._parts:
            part.close()
        self._shell.writer.finish()

    def handle(self, event: pygame.Event) -> None:
        self._shell.notices.attempt(partial(self._handle, event))  # any edit may be refused
        self._follow_changes()

    def _handle(self, event: pygame.Event) -> None:
        if any(part.handle(event) for part in self._parts) or self.viewport.handle(event, self.world):
            return
        self.viewport.drag(self.tool, event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if (pointer := self.viewport.pointer(event.pos)).over_world:
                self.tool.press(pointer, self._shell.controls.double_click)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._ask("back")
        elif action := self._shell.controls.action(event):
            self._ask(action)

    def _ask(self, request: Request) -> None:
        """For a button, a key or a part."""
        state = self.state
        match request:
            case "back" if self.tool.dragging:
                self.tool.cancel()
            case "back" if state.borrowed_tool:
                state.borrowed_tool = None
            case "undo" | "redo":
                self.tool.cancel()
                state.selected = frozenset()
                wait_for(state.file.history.undo if request == "undo" else state.file.history.redo)
            case "editor":
                state.navigator.play_draft()
            case "help":
                state.navigator.show_menu("editor_controls")
            case _ if any(part.act(request) for part in self._parts):
                pass
            case "rotate":
                self.tool.turn()

    def _follow_changes(self) -> None:
        """Whoever made them."""
        if self.state.revision is not self._followed:
            self._followed = self.state.revision
            self._shell.art.follow(self.state.rules)
            self._shell.writer.add_ready(self.state.file.keep_recovery())

    def update(self, seconds: float) -> None:
        self.viewport.update(seconds, self.tool)
        for part in self._parts:
            self._shell.notices.attempt(partial(part.update, seconds))

    def _shown_world(self) -> World:
        terrain = self.state.underway
        if terrain is None:
            return self.world
        if self._underway is None or self._underway[0] is not terrain:
            self._underway = terrain, self._with_terrain(terrain)
        return self._underway[1]

    def _with_terrain(self, terrain: Terrain) -> World:
        world = self.world
        if terrain.ground.shape != world.terrain.ground.shape:
            return world
        return world.edited(replace(world.level, terrain=terrain), world.buildings, world.units)

    def draw_world(self, seconds: float) -> None:
        self._follow_changes()
        pointer = self.viewport.pointer()
        self._preview = preview = self.tool.preview(pointer)
        for part in self._parts:
            part.add_to(preview, pointer)
        preview.all_raids = True
        preview.pointed_at = None if self.tool.dragging else pointer.tile
        self.viewport.draw_world(self._shown_world(), preview, seconds=seconds, paused=True)

    def draw_panels(self) -> None:
        for part in reversed(self._parts):
            self._shell.notices.attempt(part.draw_panels)
        captions.draw_cursor(self._shell.gui, self._preview)
