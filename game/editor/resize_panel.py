"""The panel that adds or cuts land at each side, and shows the new border on the map."""

from dataclasses import replace
from itertools import pairwise

import pygame

from game.base.lines import Line, Tone, counted
from game.content.scenario.conditions import Area
from game.content.toml.positions import KeyPath
from game.editor.change import Change
from game.editor.dock import DOCK_WIDTH, dock_place
from game.editor.guides import guide_line
from game.editor.land.resizing import Margins, moved_tiles, resized
from game.editor.part import Part, Request
from game.editor.state import EditorState
from game.editor.symmetry import SYMMETRIES
from game.editor.toml_data import find
from game.editor.top_bar import tip
from game.scene.preview import Preview, Tag
from game.terrain import MAX_SIDE
from game.terrain.areas import clipped
from game.ui import theme
from game.ui.gui import Gui, button_row
from game.ui.inputs.stepper import stepper
from game.view.pointer import Pointer

_NEW_LAND = {
    "Open ground": "New land is of the level's commonest ground that can be walked.",
    "Like the edge": "Rivers, woods and colours go on into the new land.",
}
_PLACES = {"north": (1, 0), "west": (0, 1), "east": (2, 1), "south": (1, 2)}  # in the panel


class ResizePanel(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._margins = Margins()
        self._new_land = "Open ground"
        self._cut_off: tuple[object, int] = (None, 0)

    def act(self, request: Request) -> bool:
        state = self._state
        if state.docked == "resize" and request in ("resize", "back"):
            state.docked = ""
        elif request == "resize":
            state.docked = "resize"
            self._margins = Margins()
        else:
            return False
        return True

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state = self._state
        if state.docked != "resize":
            return
        left, top, right, bottom = self._margins.around(state.terrain)
        corners = pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
        for side, (start, end) in zip(("north", "east", "south", "west"), corners, strict=True):
            added = getattr(self._margins, side)
            tone = Tone.WARNING if added < 0 else Tone.GOOD if added else Tone.PLAIN
            preview.marks.append(guide_line(state.art, start, end, tone, 0.25))
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            words = Line(side.capitalize() + (f" {added:+}" if added else ""), tone)
            preview.tags.append(Tag((x, float(state.terrain.surface(x, y)), y), words, pinned=True))

    def _count_cut_off(self) -> int:
        """Of the things that are wholly on the map now."""
        state = self._state
        if self._cut_off[0] != (key := (state.revision, self._margins)):
            width, height = state.terrain.width, state.terrain.height
            left, top, right, bottom = clipped(self._margins.around(state.terrain), state.terrain.area)
            strips = (0, 0, left, height), (right, 0, width, height), (0, 0, width, top), (0, bottom, width, height)
            areas = (Area.between((x0, y0), (x1 - 1, y1 - 1)) for x0, y0, x1, y1 in strips if x0 < x1 and y0 < y1)
            self._cut_off = key, len({thing.path for area in areas for thing in state.things.within(area)})
        return self._cut_off[1]

    def _refusal(self) -> str:
        terrain = self._state.terrain
        left, top, right, bottom = clipped(self._margins.around(terrain), terrain.area)
        if left >= right or top >= bottom:
            return "That would cut all the land away."
        if max(self._margins.size_of(terrain)) > MAX_SIDE:
            return f"A side can be no longer than {MAX_SIDE} tiles."
        if self._shifts_art and find(self._state.data, ("art",))[1] is None:
            return "A Tiled map's art can't move with the land. Resize its north or west in Tiled."
        return ""

    @property
    def _shifts_art(self) -> bool:
        return bool(self._state.level.art and (self._margins.west or self._margins.north))

    def _note(self) -> Line:
        if refusal := self._refusal():
            return Line(refusal, Tone.BAD)
        if self._shifts_art:
            text = "The Tiled art can't move with the land, so the level will lose it. East and south keep it."
            return Line(text, Tone.WARNING)
        if count := self._count_cut_off():
            return Line(f"This leaves {counted(count, 'thing')} off the map, but still in the file.", Tone.WARNING)
        symmetry = self._state.symmetry
        west, north, east, south = self._margins
        if any((across and west != east) or (down and north != south) for across, down in SYMMETRIES[symmetry]):
            return Line("Symmetry is about the middle of the map, which this moves.", Tone.WARNING)
        return Line("Tiles to add at each side, or less than 0 to cut. Everything moves with the land.", Tone.QUIET)

    def draw_panels(self) -> None:
        state = self._state
        if state.docked != "resize":
            return
        gui = state.shell.gui
        room = gui.panel(gui.rect(DOCK_WIDTH, 328, topright=dock_place(gui).topright))
        gui.write("Resize", theme.CREAM, 17, bold=True, topleft=room.topleft)
        if gui.button("Close", gui.rect(26, 26, topright=room.topright), sign="close", tip=tip("Close", "Esc")):
            state.docked = ""
        self._draw_sides(gui, pygame.Rect(room.left, room.top + gui.px(28), room.width, gui.px(150)))
        row = pygame.Rect(room.left, room.top + gui.px(188), room.width, gui.px(26))
        for (name, about), cell in zip(_NEW_LAND.items(), button_row(gui, row, 2), strict=True):
            if gui.button(name, cell, selected=name == self._new_land, tip=tip(name, "", about)):
                self._new_land = name
        note = self._note()
        gui.surface.blit(gui.words(note.text, note.tone, 13, width=DOCK_WIDTH - 20), row.move(0, gui.px(32)))
        button = pygame.Rect(0, 0, room.width, gui.px(30)).move_to(bottomleft=room.bottomleft)
        label = "Resize, without the art" if self._shifts_art else "Resize"
        possible = any(self._margins) and not self._refusal()
        if gui.button("Resize the map", button, label, enabled=possible, primary=True):
            self._resize()

    def _draw_sides(self, gui: Gui, room: pygame.Rect) -> None:
        def cell(column: int, row: int) -> pygame.Rect:
            width, height = room.width // 3, room.height // 3
            return pygame.Rect(room.left + column * width, room.top + row * height, width, height).inflate(-8, 0)

        for side, at in _PLACES.items():
            name = side.capitalize()
            place = cell(*at)
            gui.write(name, Tone.QUIET, 13, midtop=place.move(0, gui.px(3)).midtop)
            box = pygame.Rect(0, 0, place.width, gui.px(26)).move_to(bottomleft=place.bottomleft)
            value = stepper(gui, name, box, getattr(self._margins, side), -MAX_SIDE, MAX_SIDE)
            self._margins, before = self._margins._replace(**{side: value}), self._margins
            if self._margins != before and self._refusal():
                gui.refuse_entry()
        terrain = self._state.terrain
        middle = cell(1, 1).move(0, gui.px(6))
        gui.write("{} × {}".format(*self._margins.size_of(terrain)), size=16, bold=True, midtop=middle.midtop)
        gui.write(
            f"now {terrain.width} × {terrain.height}", Tone.QUIET, 12, midbottom=middle.move(0, -gui.px(6)).midbottom
        )

    def _resize(self) -> None:
        state = self._state
        margins = self._margins
        values: dict[KeyPath, list[int] | None] = {**moved_tiles(state.data, margins)}
        if self._shifts_art:
            values["art",] = None
        if state.apply(Change(resized(state.terrain, margins, self._new_land != "Open ground"), values)):
            state.docked = ""
            controller = state.viewport.controller
            x, height, y = controller.view.target
            controller.view = replace(controller.view, target=(x + margins.west, height, y + margins.north))
