"""The choice of tool, and the bars that offer the tools and the commands."""

from functools import partial

import pygame

from game.editor.dock import beside_dock
from game.editor.entry_fields import usual_decoration
from game.editor.forms import Forms
from game.editor.panels import (
    TABS,
    ChangeLand,
    EditorRequest,
    EditorTool,
    EditorValues,
    Place,
    SetBrush,
    ShowTab,
    draw_editor_panels,
    tool_slots,
)
from game.editor.part import Part, Request, ShowEntry
from game.editor.state import EditorState
from game.editor.tools.entries import ArrangeTool, EraseTool, PlaceTool
from game.editor.tools.land import LandTool
from game.editor.top_bar import draw_top_bar
from game.scene.preview import Preview
from game.shell.controls import digit_place
from game.terrain import Tile
from game.view.pointer import Pointer


class Toolbox(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._arrange = state.tool = ArrangeTool(state, lambda thing: state.ask(ShowEntry(thing.table, thing.entry)))
        self._choice: EditorTool = "arrange"
        self._tab = ShowTab(TABS[0])
        self._hovered: Tile | None = None

    def handle(self, event: pygame.Event) -> bool:
        if (place := digit_place(event)) is not None:
            for slot in tool_slots(self._state.rules, self._tab)[place : place + 1]:
                self._choose(slot.value)
        return place is not None

    def _choose(self, choice: EditorTool) -> None:
        state = self._state
        state.tool.cancel()
        self._choice = choice
        match choice:
            case ChangeLand(what):
                state.tool = LandTool(state, what)
            case Place("decorations"):
                state.tool = PlaceTool(state, "decorations", usual_decoration(state.level))
                Forms(state).choose_model(self._decorate_with)
            case Place(table, kind):
                state.tool = PlaceTool(state, table, kind)
            case "demolish":
                state.tool = EraseTool(state)
            case "arrange":
                state.tool = self._arrange

    def _decorate_with(self, model: str) -> None:
        self._state.tool = PlaceTool(self._state, "decorations", model)

    def act(self, request: Request) -> bool:
        match request:
            case "arrange" | "demolish":
                self._choose(request)
            case "back":
                self._choose("arrange")
                self._state.selected = frozenset()
            case _:
                return False
        return True

    def _take(self, request: EditorRequest) -> None:
        match request:
            case ChangeLand() | Place():
                self._choose(request)
            case ShowTab():
                if request != self._tab and self._choice != "demolish":  # its slot is no longer shown
                    self._choose("arrange")
                self._tab = request
            case SetBrush(shape, width):
                self._state.shape = shape
                self._state.width = width
            case _:
                self._state.ask(request)

    def update(self, seconds: float) -> None:
        state = self._state
        tools = [slot.value for slot in tool_slots(state.rules, self._tab)]
        if isinstance(self._choice, ChangeLand | Place) and self._choice not in tools:  # the rules have changed
            self._choose("arrange")
        state.underway = state.tool.underway if isinstance(state.tool, LandTool) else None

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        self._hovered = pointer.tile

    def draw_panels(self) -> None:
        state = self._state
        gui = state.shell.gui
        bar, action = draw_top_bar(state)
        room = beside_dock(gui, bool(state.docked))
        values = EditorValues(state.rules, self._tab, self._choice, state.shape, state.width, room)
        request = draw_editor_panels(gui, values) or action
        if not state.docked:
            state.viewport.draw_panels(state.world, below=bar)
        if request:
            state.shell.notices.attempt(partial(self._take, request))
