"""What can be done with the selection, by a key or from its bar."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller

import numpy as np
import pygame

from game.base.lines import Line, Tone
from game.editor.change import Change
from game.editor.dock import beside_dock
from game.editor.map_entries import PLACE_KEYS
from game.editor.part import Part, Request, ShowEntry
from game.editor.selection import clipboard
from game.editor.selection.adapting import adapted
from game.editor.selection.carrying import Carried, Moved
from game.editor.selection.clip import selected_clip
from game.editor.selection.land import vacated
from game.editor.selection.panels import BarValues, draw_selection_bar
from game.editor.selection.region import covered_land, holds, select_region, selected_area, whole_map
from game.editor.selection.showing import ShownSelection
from game.editor.state import EditorState
from game.editor.tools.arranging import ArrangeTool
from game.scene.preview import Preview
from game.shell.waiting import wait_for
from game.terrain import Terrain
from game.view.pointer import Pointer


class Selecting(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._shown = ShownSelection(state)
        self._underway: Terrain | None = None

    @property
    def _selection(self) -> ShownSelection:
        state = self._state
        if self._shown.selected is state.selected and self._shown.revision is state.revision:
            return self._shown
        if self._shown.selected is state.selected and (area := selected_area(state)):  # another part made the edit
            state.selected = frozenset()
            if holds(whole_map(state.terrain), area):
                select_region(state, area)
        self._shown = ShownSelection(state)
        return self._shown

    @property
    def _tool(self) -> ArrangeTool | None:
        """If it is in hand."""
        tool = self._state.borrowed_tool or self._state.tool
        return tool if isinstance(tool, ArrangeTool) else None

    def _take_tool(self) -> ArrangeTool:
        state = self._state
        state.borrowed_tool = None
        if self._tool is None:
            state.ask("arrange")
        assert self._tool
        self._tool.cancel()
        return self._tool

    def act(self, request: Request) -> bool:
        state = self._state
        match request:
            case "select_things" | "select_region":
                self._take_tool().takes_regions = request == "select_region"
                state.selected = frozenset()
            case "select_all":
                self._select_all()
            case "copy" | "cut" if not self._selection.summary:
                state.tell(Line("Select something first."))
            case "copy" | "cut":
                self._copy(cut=request == "cut")
            case "paste":
                self._paste()
            case "delete":
                self._delete()
            case "edit_selection":
                things = self._selection.things
                if len(things) == 1:
                    state.ask(ShowEntry(things[0].table, things[0].entry))
                else:
                    state.docked = "properties"
            case "rotate" | "mirror" if self._tool is None:
                return False
            case "rotate" | "turn_selection":
                return self._alter(methodcaller("turn"))
            case "mirror" | "mirror_across" | "mirror_down":
                return self._alter(methodcaller("mirror", across=request != "mirror_down"))
            case _:
                return False
        return True

    def _select_all(self) -> None:
        state = self._state
        if self._take_tool().takes_regions:
            select_region(state, whole_map(state.terrain))
        else:
            state.selected = frozenset(thing.path for table in PLACE_KEYS for thing in state.things.of(table))

    def _copy(self, cut: bool) -> None:
        summary = self._selection.summary
        if clip := wait_for(partial(selected_clip, self._state)):
            clipboard.copy(wait_for(partial(clipboard.clip_text, clip)))
            if cut:
                self._delete()
            else:
                self._state.tell(Line(f"Copied: {summary}."))

    def _paste(self) -> None:
        state = self._state
        copied = clipboard.copied()
        if not copied:
            state.tell(Line("There is nothing to paste. Copy something first."))
            return
        clip, notes = wait_for(lambda: adapted(state, clipboard.read_clip(copied)))
        if notes:
            state.tell(*(Line(note, Tone.WARNING) for note in notes))
        if clip:
            self._take_tool().paste(clip)
            state.selected = frozenset()

    def _delete(self) -> None:
        state = self._state
        selection = self._selection
        area = selected_area(state)
        state.tool.cancel()
        land = area and (covered_land(state) or vacated(state.terrain, area))
        if selection.summary and state.apply(Change(land, removed=[thing.path for thing in selection.things])):
            state.selected = frozenset()

    def _alter(self, alter: Callable[[Carried], None]) -> bool:
        """What is being carried, or else the selection. Returns whether there is either."""
        state = self._state
        if self._tool and self._tool.carried:
            wait_for(partial(alter, self._tool.carried))
        elif self._selection.summary and (clip := wait_for(partial(selected_clip, state))):
            state.tool.cancel()
            moved = Moved(state, clip)
            wait_for(partial(alter, moved))
            wait_for(moved.put_down)
        else:
            return False
        return True

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state = self._state
        own = preview.highlights
        preview.highlights = {}
        preview.add(self._selection.preview())
        preview.highlights |= own
        carried = self._tool and self._tool.carried
        land = carried.underway if carried else None
        if land or state.underway is self._underway:
            state.underway = self._underway = land

    def _screen_places(self, carried: Carried) -> list[pygame.Rect]:
        """What it covers of the window, unless it is behind the camera."""
        window = self._state.shell.gui.area
        pixels = self._state.viewport.controller.view.camera.project_many(carried.corners()).clip(0, window.size)
        low, high = pixels.min(axis=0), pixels.max(axis=0)
        return [] if np.isnan(pixels).any() else [pygame.Rect(low.tolist(), (high - low).tolist())]

    def draw_panels(self) -> None:
        state = self._state
        tool = self._tool
        selection = self._selection
        if state.borrowed_tool or not (tool or selection.summary):
            return
        carrying = bool(tool and tool.carried)
        values = BarValues(
            summary=selection.summary or "Pasting" * carrying,
            takes_regions=tool.takes_regions if tool else None,
            carrying=carrying,
            editable=bool(selection.things),
            keys={action: state.shell.controls.key_name(action) for action in ("rotate", "mirror", "delete")},
        )
        gui = state.shell.gui
        if tool and tool.carried:
            gui.keep_visible([], self._screen_places(tool.carried))
        if action := draw_selection_bar(gui, beside_dock(gui, bool(state.docked)), values):
            self.act(action)
