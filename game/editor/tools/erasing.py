"""The tool that erases things."""

from game.base.lines import Tone
from game.content.toml.positions import KeyPath
from game.editor.change import Change
from game.editor.map_entries import MapEntry
from game.editor.placement import Placement
from game.editor.state import EditorState
from game.editor.symmetry import flips
from game.scene.marks import fault_marks
from game.scene.preview import Preview
from game.view.pointer import Pointer
from game.view.tool import Tool


class EraseTool(Tool):
    """With symmetry, a thing's mirror images go too, where they are of its kind."""

    sweeps = True

    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._swept: dict[KeyPath, MapEntry] = {}

    def _under(self, pointer: Pointer) -> list[MapEntry]:
        state = self._state
        thing = Placement(state).thing_under(pointer)
        if thing is None:
            return []
        size = state.terrain.width, state.terrain.height
        corners = [flip.corner(thing.at, thing.size) for flip in flips(state.symmetry, size)]
        there = (other for at in corners if at != thing.at for other in state.things.at(at) if other.at == at)
        return [thing, *(other for other in there if (other.table, other.kind) == (thing.table, thing.kind))]

    def press(self, pointer: Pointer, double: bool) -> None:
        self.dragging = True
        self._swept = {}
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            self._swept |= {thing.path: thing for thing in self._under(pointer)}

    def release(self, pointer: Pointer) -> None:
        if self.dragging and self._swept and self._state.apply(Change(removed=list(self._swept))):
            self._state.selected = frozenset()
        self.dragging = False

    def preview(self, pointer: Pointer) -> Preview:
        state = self._state
        under = self._under(pointer)
        things = [*(self._swept.values() if self.dragging else ()), *under]
        tiles = filter(state.terrain.contains, (tile for thing in things for tile in thing.tiles))
        drawn = filter(None, map(state.things.id_of, under))
        return Preview([fault_marks(state.art, tiles)], highlights=dict.fromkeys(drawn, Tone.BAD))
