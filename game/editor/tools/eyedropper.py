"""The tool that takes up what is under the mouse, for one click."""

from collections.abc import Callable

from game.base.lines import Line, Tone
from game.editor.state import EditorState
from game.editor.tools.strokes import place_on, tile_of
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool

Sample = tuple[str, Callable[[], None]]  # what it is, and how to take it up


def tile_under(state: EditorState, pointer: Pointer) -> Tile | None:
    """A hole's too."""
    place = place_on(state.terrain, pointer)
    return tile_of(place) if place and state.terrain.contains(tile_of(place)) else None


class EyedropperTool(Tool):
    def __init__(self, state: EditorState, sample: Callable[[Pointer], Sample | None]) -> None:
        self._state = state
        self._sample = sample

    def press(self, pointer: Pointer, double: bool) -> None:
        if sample := self._sample(pointer):
            self._state.borrowed_tool = None
            sample[1]()

    def preview(self, pointer: Pointer) -> Preview:
        sample = self._sample(pointer)
        tiles = filter(None, [tile_under(self._state, pointer)])
        lines = [Line(f"Take up {sample[0]}")] if sample else []
        return Preview([tile_marks(self._state.art, tiles, Tone.GOLD)], lines=lines)
