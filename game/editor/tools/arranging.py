"""The tool that selects things or a region, and carries them."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from game.base.lines import Line, Tone
from game.content.scenario.conditions import Area
from game.editor.ghosts import region_outline
from game.editor.map_entries import MapEntry
from game.editor.placement import Placement
from game.editor.selection.carrying import Carried, Moved
from game.editor.selection.clip import Clip, selected_clip
from game.editor.selection.region import select_region, selected_area, size_of
from game.editor.state import EditorState
from game.editor.tools.drag import TileDrag
from game.picking.backends import Pixel
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.shell.waiting import wait_for
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool

_DRAG_FROM = 5  # pixels; less is a click
_FURTHEST = 100_000  # pixels


class _Gesture:
    """From a press to its release."""

    carried: Carried | None = None

    def move(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> bool:
        """Returns whether it is over."""
        return True

    def preview(self, pointer: Pointer) -> Preview:
        return Preview()


class ArrangeTool(Tool):
    """A double click asks for a thing's form."""

    def __init__(self, state: EditorState, open_form: Callable[[MapEntry], None]) -> None:
        self.takes_regions = False
        self._state = state
        self._open_form = open_form
        self._begun: tuple[_Gesture | None, object] = None, None  # with the revision that it began on

    @property
    def _gesture(self) -> _Gesture | None:
        """It ends if the level changes under it, as when its file is reloaded."""
        if self._begun[1] is not self._state.revision:
            self.cancel()
        return self._begun[0]

    @property
    def carried(self) -> Carried | None:
        return self._gesture.carried if self._gesture else None

    def _begin(self, gesture: _Gesture | None) -> None:
        self._begun = gesture, self._state.revision
        self.dragging = gesture is not None

    def cancel(self) -> None:
        self._begin(None)

    def paste(self, clip: Clip) -> None:
        """It follows the mouse until a click."""
        self._begin(_Pasting(self._state, clip))

    def press(self, pointer: Pointer, double: bool) -> None:
        state = self._state
        area = selected_area(state)
        tile = _land_tile(state, pointer)
        if isinstance(self._gesture, _Pasting):
            self._gesture.pressed = True
        elif area and tile and area.contains(tile):
            self._begin(_Moving(state, tile, None))
        elif self.takes_regions:
            self._begin(_Framing(state, pointer))
        else:
            self._press_for_things(pointer, double)

    def _press_for_things(self, pointer: Pointer, double: bool) -> None:
        state = self._state
        placement = Placement(state)
        thing = placement.thing_under(pointer)
        if thing and double and pointer.shift:
            state.selected = frozenset([*state.selected, *(each.path for each in placement.joined_to(thing))])
        elif thing is None or pointer.shift:
            self._begin(_Boxing(state, pointer, thing))
        elif double:
            state.selected = frozenset([thing.path])
            self._open_form(thing)
        else:
            if thing.path not in state.selected or selected_area(state):
                state.selected = frozenset([thing.path])
            beside_the_map = not state.terrain.contains(thing.at) and not pointer.tile
            self._begin(_Moving(state, thing.at if beside_the_map else pointer.tile, thing))

    def move(self, pointer: Pointer) -> None:
        if self._gesture:
            self._gesture.move(pointer)

    def release(self, pointer: Pointer) -> None:
        if gesture := self._gesture:
            gesture.move(pointer)
            if gesture.release(pointer):
                self.cancel()

    def preview(self, pointer: Pointer) -> Preview:
        state = self._state
        if self._gesture:
            self._gesture.move(pointer)  # the view may have moved under the mouse
            return self._gesture.preview(pointer)
        preview = Preview(grid=self.takes_regions)
        thing = None if self.takes_regions else Placement(state).thing_under(pointer)
        if thing and (drawn := state.things.id_of(thing)):
            preview.highlights[drawn] = Tone.GOLD
        elif thing:
            preview.marks.append(tile_marks(state.art, filter(state.terrain.contains, thing.tiles), Tone.GOLD))
        elif tile := pointer.tile:
            preview.marks.append(tile_marks(state.art, [tile], Tone.PLAIN))
        return preview


def _land_tile(state: EditorState, pointer: Pointer) -> Tile | None:
    """On the level's own land, since land that is carried would lift the tile under the mouse and so move itself."""
    if pointer.source.terrain is not state.terrain:
        pointer = replace(pointer, source=replace(pointer.source, terrain=state.terrain))
    return pointer.tile or pointer.tile_over_void


def _nearest_tile(state: EditorState, pointer: Pointer) -> Tile | None:
    """Beside the map it is a tile of the edge, so that a region is easily drawn right up to that."""
    if pointer.tile or not pointer.over_world or not (point := pointer.ground_point):
        return pointer.tile
    terrain = state.terrain
    return min(max(math.floor(point[0]), 0), terrain.width - 1), min(max(math.floor(point[2]), 0), terrain.height - 1)


class _Boxing(_Gesture):
    """With Shift, a box adds to the selection, and a click adds a thing or takes it out."""

    def __init__(self, state: EditorState, pointer: Pointer, clicked: MapEntry | None) -> None:
        self._state = state
        self._start = pointer.pixel
        self._anchor = pointer.ground_point
        self._clicked = clicked
        self._kept = frozenset(list(state.selected) if pointer.shift else ())

    def _box(self, pointer: Pointer) -> tuple[Pixel, Pixel] | None:
        """Its first corner stays on its ground while the view moves."""
        if self._anchor and (seen := pointer.source.camera.project(self._anchor)):
            i, j = np.clip(np.floor(seen), -_FURTHEST, _FURTHEST).astype(int).tolist()
            self._start = i, j
        return (self._start, pointer.pixel) if math.dist(self._start, pointer.pixel) >= _DRAG_FROM else None

    def release(self, pointer: Pointer) -> bool:
        state = self._state
        if box := self._box(pointer):
            state.selected = self._kept | {thing.path for thing in Placement(state).things_in_box(pointer.source, *box)}
        else:
            state.selected = self._kept ^ {self._clicked.path} if self._clicked else self._kept
        return True

    def preview(self, pointer: Pointer) -> Preview:
        return Preview(box=self._box(pointer))


class _Framing(_Gesture):
    def __init__(self, state: EditorState, pointer: Pointer) -> None:
        self._state = state
        self._start = pointer.pixel
        self._dragged = False
        self._drag = TileDrag(_nearest_tile(state, pointer))
        state.selected = frozenset()

    def _area(self) -> Area | None:
        start, end = self._drag.start, self._drag.end
        return Area.between(start, end) if start and end and self._dragged else None

    def move(self, pointer: Pointer) -> None:
        self._drag.follow(_nearest_tile(self._state, pointer))
        far = math.dist(self._start, pointer.pixel) >= _DRAG_FROM
        self._dragged = self._dragged or far or self._drag.start != self._drag.end

    def release(self, pointer: Pointer) -> bool:
        if area := self._area():
            select_region(self._state, area)
        return True

    def preview(self, pointer: Pointer) -> Preview:
        preview = Preview(grid=True)
        if area := self._area():
            preview.marks.append(region_outline(self._state.art, self._state.terrain, area, Tone.GOOD))
            preview.lines.append(Line("{}×{} tiles".format(*size_of(area))))
        return preview


class _Moving(_Gesture):
    """If it stays a click, only what was `clicked` is left selected."""

    def __init__(self, state: EditorState, start: Tile | None, clicked: MapEntry | None) -> None:
        self._state = state
        self._drag = TileDrag(start)
        self._clicked = clicked

    def move(self, pointer: Pointer) -> None:
        state = self._state
        drag = self._drag
        drag.follow(_land_tile(state, pointer))
        if drag.start and drag.end:
            if not self.carried and drag.start != drag.end and (clip := wait_for(partial(selected_clip, state))):
                self.carried = Moved(state, clip, drag.start)
            if self.carried:
                self.carried.follow(drag.end, pointer.shift)

    def release(self, pointer: Pointer) -> bool:
        if self.carried:
            wait_for(self.carried.put_down)
        else:
            self._state.selected = frozenset([self._clicked.path] if self._clicked else [])
        return True

    def preview(self, pointer: Pointer) -> Preview:
        preview = Preview(grid=self.carried is not None)
        if self.carried:
            preview.add(self.carried.preview())
        return preview


class _Pasting(_Gesture):
    carried: Carried

    def __init__(self, state: EditorState, clip: Clip) -> None:
        self.carried = Carried(state, clip)
        self.pressed = False
        self._state = state
        self._tile = state.middle_tile()

    def move(self, pointer: Pointer) -> None:
        self._tile = _land_tile(self._state, pointer) or self._tile
        self.carried.follow(self._tile, pointer.shift)

    def release(self, pointer: Pointer) -> bool:
        """One that is refused stays in hand."""
        pressed, self.pressed = self.pressed, False
        return pressed and wait_for(self.carried.put_down)

    def preview(self, pointer: Pointer) -> Preview:
        preview = Preview(grid=True)
        preview.add(self.carried.preview(), with_lines=pointer.over_world)
        return preview
