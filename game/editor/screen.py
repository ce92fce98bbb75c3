"""The screen where a level is edited."""

from dataclasses import replace
from functools import partial

import pygame

from game.base.lines import Line, Tone
from game.base.problems import Problem
from game.content.draft import Draft
from game.design.check import check_draft
from game.editor import file_menus
from game.editor.entry_fields import usual_decoration
from game.editor.finding_places import place_of
from game.editor.forms import Forms
from game.editor.open_level import OpenLevel
from game.editor.overlays import Overlays
from game.editor.panels import (
    TABS,
    ChangeLand,
    EditorRequest,
    EditorTool,
    EditorValues,
    Place,
    SetBrush,
    ShowTab,
    ToggleOverlay,
    draw_editor_panels,
    draw_file_status,
    tool_slots,
)
from game.editor.state import EditorState
from game.editor.tools.entries import ArrangeTool, EraseTool, PlaceTool
from game.editor.tools.land import LandTool
from game.geometry.view import View
from game.scene.marks import fault_marks
from game.scene.preview import Preview
from game.shell.controls import digit_place
from game.shell.screen import Navigator, Screen, Start
from game.shell.shell import Shell
from game.shell.viewport import captions
from game.shell.viewport.viewport import Viewport
from game.sim.world import World
from game.terrain import Terrain, Tile
from game.view.tool import Tool


class EditScreen(Screen):
    def __init__(self, shell: Shell, navigator: Navigator, level: OpenLevel, view: View | None = None) -> None:
        self.world = World.start(level.draft.level)
        self.viewport = Viewport(shell, self.world, view)
        self.findings: list[Problem] = []
        self._shell = shell
        self._navigator = navigator
        self._level = level
        self._state = EditorState(shell.graphics, level.history, shell.notices)
        self._forms = Forms(shell.screens, self._state, self._middle_tile)
        self._overlays = Overlays()
        self._arrange = ArrangeTool(self._state, lambda thing: self._forms.entry(thing.table, thing.entry))
        self.tool: Tool = self._arrange
        self._choice: EditorTool = "arrange"
        self._tab = ShowTab(TABS[0])
        self._checked: Draft | None = None
        self._underway: tuple[Terrain, World] | None = None
        self._preview = Preview()
        self._hovered: Tile | None = None

    @property
    def still(self) -> bool:
        return self.viewport.world_view.still and not self.tool.dragging and self._level.draft is self._checked

    @property
    def view(self) -> View:
        return self.viewport.controller.view

    def _middle_tile(self) -> Tile:
        return int(self.view.target[0]), int(self.view.target[2])

    def interrupt(self) -> None:
        self.tool.cancel()
        self.viewport.interrupt()

    def handle(self, event: pygame.Event) -> None:
        self._shell.notices.attempt(partial(self._handle, event))  # any edit may be refused

    def _handle(self, event: pygame.Event) -> None:
        if self.viewport.handle(event, self.world):
            return
        self.viewport.drag(self.tool, event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if (pointer := self.viewport.pointer(event.pos)).over_world:
                self.tool.press(pointer, self._shell.controls.double_click)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._back_out()
        elif (place := digit_place(event)) is not None:
            for slot in tool_slots(self.world.rules, self._tab)[place : place + 1]:
                self._choose(slot.value)
        elif action := self._shell.controls.action(event):
            self._act(action)
        self._follow_draft()

    def _choose(self, choice: EditorTool) -> None:
        self.tool.cancel()
        self._choice = choice
        match choice:
            case ChangeLand(what):
                self.tool = LandTool(self._state, what)
            case Place("decorations"):
                self.tool = PlaceTool(self._state, "decorations", usual_decoration(self._state.draft.level))
                self._forms.choose_model(self._decorate_with)
            case Place(table, kind):
                self.tool = PlaceTool(self._state, table, kind)
            case "demolish":
                self.tool = EraseTool(self._state)
            case "arrange":
                self.tool = self._arrange

    def _decorate_with(self, model: str) -> None:
        self.tool = PlaceTool(self._state, "decorations", model)

    def _back_out(self) -> None:
        if self.tool.dragging:
            self.tool.cancel()
        else:
            self._choose("arrange")
            self._state.selected = None

    def _act(self, request: EditorRequest) -> None:
        """For a button or a key."""
        match request:
            case ChangeLand() | Place() | "arrange" | "demolish":
                self._choose(request)
            case ShowTab():
                if request != self._tab and self._choice != "demolish":  # its slot is no longer shown
                    self._choose("arrange")
                self._tab = request
            case SetBrush(shape, width):
                self._state.shape = shape
                self._state.width = width
            case ToggleOverlay(name):
                self._overlays.toggle(name)
            case Problem():
                self._go_to(request)
            case "back":
                self._back_out()
            case "rotate":
                self.tool.turn()
            case _:
                self.tool.cancel()
                self._command(request)

    def _command(self, action: str) -> None:
        match action:
            case "delete":
                self._state.delete_selection()
            case "undo":
                self._level.history.undo()
            case "redo":
                self._level.history.redo()
            case "save" | "quick_save":
                file_menus.save(self._shell, self._level)
            case "save_as":
                file_menus.save_as(self._shell, self._level)
            case "open":
                file_menus.choose_level(self._shell, self._level, self._navigator.edit_file)
            case "level":
                self._forms.level()
            case "raids" | "goals":
                self._forms.listing(action)
            case "resize":
                self._forms.resize()
            case "start_at":
                self._forms.start_at(self._navigator.start, self._play_from)
            case "editor":
                self._shell.notices.attempt(self._navigator.play_draft)
            case "leave":
                self._navigator.title()
            case "help":
                self._navigator.show_menu("editor_controls")

    def _play_from(self, start: Start) -> None:
        self._navigator.start = start
        self._navigator.play_draft(afresh=True)

    def _go_to(self, finding: Problem) -> None:
        place = place_of(self._level.draft, finding)
        self._state.selected = place.thing.path if place.thing else None
        if place.tile:
            terrain = self.world.terrain
            x = min(max(place.tile[0], 0), terrain.width - 1)
            y = min(max(place.tile[1], 0), terrain.height - 1)
            self.viewport.controller.look_at((x, y))
        if place.thing is None and place.entry:
            self._forms.entry(*place.entry)
        elif place.thing is None:  # it can only be mended in the text
            self._shell.notices.tell(Line(str(finding), Tone.WARNING))

    def _follow_draft(self) -> None:
        """Whoever changed it."""
        draft = self._level.draft
        if draft is not self._checked:
            self._checked = draft
            tools = [slot.value for slot in tool_slots(draft.level.rules, self._tab)]
            if isinstance(self._choice, ChangeLand | Place) and self._choice not in tools:  # the rules have changed
                self._choose("arrange")
            self._shell.art.follow(draft.level.rules)
            self.world = World.start(draft.level)
            self.findings = check_draft(draft)
            self._shell.notices.attempt(self._level.keep_recovery)

    def update(self, seconds: float) -> None:
        self.viewport.update(seconds, self.tool)

    def _shown_world(self) -> World:
        terrain = self.tool.underway if isinstance(self.tool, LandTool) else None
        if terrain is None:
            return self.world
        if self._underway is None or self._underway[0] is not terrain:
            self._underway = terrain, World.start(replace(self.world.level, terrain=terrain, raids=()))
        return self._underway[1]

    def draw_world(self, seconds: float) -> None:
        self._follow_draft()
        world = self._shown_world()
        pointer = self.viewport.pointer()
        self._hovered = pointer.tile
        self._preview = preview = self.tool.preview(pointer)
        self._overlays.add_to(preview, self._state.art, self.world, self._middle_tile())
        faulty = (finding.tile for finding in self.findings if finding.tile and world.terrain.contains(finding.tile))
        preview.marks.append(fault_marks(self._shell.graphics.art, faulty))
        preview.all_raids = True
        self.viewport.draw_world(world, preview, seconds=seconds, paused=True)

    def draw_panels(self) -> None:
        gui = self._shell.gui
        name = self._level.path.name if self._level.path else self.world.level.name or "New level"
        states = {"unsaved": self._level.unsaved, "changed outside": self._level.out_of_date}
        warning = ", ".join(state for state, holds in states.items() if holds)
        file_status = draw_file_status(gui, name, warning, self.world.terrain, self._hovered)
        request = draw_editor_panels(gui, self._panel_values())
        self.viewport.draw_panels(self.world, below=file_status)
        captions.draw_cursor(gui, self._preview)
        if request:
            self._shell.notices.attempt(partial(self._act, request))

    def _panel_values(self) -> EditorValues:
        return EditorValues(
            rules=self.world.rules,
            tab=self._tab,
            tool=self._choice,
            brush_shape=self._state.shape,
            brush_width=self._state.width,
            overlays=self._overlays.shown,
            findings=self.findings,
            can_undo=self._level.history.can_undo,
            can_redo=self._level.history.can_redo,
            play_key=self._shell.controls.key_name("editor"),
        )
