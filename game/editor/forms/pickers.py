"""The tools by which a field takes a tile, an area or a thing from the map."""

from game.base.lines import Line, Tone, capitalised
from game.content.scenario.conditions import Area
from game.editor.map_entries import MapEntry
from game.editor.placement import Placement
from game.editor.state import EditorState
from game.scene.indicators import area_outline
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool

_CANCEL = Line("Esc cancels.", Tone.QUIET)


class Picker(Tool):
    """It keeps what was picked until its field is next drawn."""

    prompt = ""

    def __init__(self, state: EditorState, field: str) -> None:
        self.field = field
        self._state = state


class AreaPicker(Picker):
    def __init__(self, state: EditorState, field: str, dragged: bool) -> None:
        """Unless it is `dragged`, the area is one tile."""
        super().__init__(state, field)
        self.picked: Area | None = None
        self.prompt = "Click a tile, or drag an area." if dragged else "Click a tile."
        self._dragged = dragged
        self._start: Tile = (0, 0)
        self._end: Tile = (0, 0)

    def press(self, pointer: Pointer, double: bool) -> None:
        if tile := _tile(pointer):
            self.dragging = True
            self._start = self._end = tile

    def move(self, pointer: Pointer) -> None:
        self._end = _tile(pointer) or self._end

    @property
    def _area(self) -> Area:
        return Area.between(self._start if self._dragged else self._end, self._end)

    def release(self, pointer: Pointer) -> None:
        if self.dragging:
            self.move(pointer)
            self.dragging, self.picked = False, self._area

    def preview(self, pointer: Pointer) -> Preview:
        art = self._state.art
        if self.dragging:
            marks = [area_outline(art, self._area, Tone.GOLD), tile_marks(art, [self._end], Tone.GOLD)]
            return Preview(marks, lines=[Line(area_words(self._area))], grid=True)
        if tile := _tile(pointer):
            return Preview([tile_marks(art, [tile], Tone.GOLD)], lines=[Line(self.prompt), _CANCEL], grid=True)
        return Preview(grid=True)


class ThingPicker(Picker):
    prompt = "Click a unit or a building."
    picked: MapEntry | None = None

    def _thing(self, pointer: Pointer) -> MapEntry | None:
        thing = Placement(self._state).thing_under(pointer)
        return thing if thing and thing.table in ("buildings", "units") else None

    def press(self, pointer: Pointer, double: bool) -> None:
        self.picked = self._thing(pointer)

    def preview(self, pointer: Pointer) -> Preview:
        state = self._state
        if (thing := self._thing(pointer)) is None:
            return Preview(lines=[Line(self.prompt), _CANCEL] if pointer.over_world else [])
        return Preview(
            [tile_marks(state.art, filter(state.terrain.contains, thing.tiles), Tone.GOLD)],
            highlights={state.things.id_of(thing): Tone.GOLD},
            lines=[Line(capitalised(thing.label(state.rules))), _CANCEL],
        )


def area_words(area: Area) -> str:
    width, height = area.right - area.left + 1, area.bottom - area.top + 1
    corner = f"{area.left},{area.top}"
    return f"tile {corner}" if width == height == 1 else f"the {width}×{height} area at {corner}"


def _tile(pointer: Pointer) -> Tile | None:
    return pointer.tile or pointer.tile_over_void
