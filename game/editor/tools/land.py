"""The tool that paints and sculpts the land."""

import numpy as np

from game.base.arrays import Mask
from game.base.lines import Tone
from game.content.footprints import footprint
from game.editor import sculpting
from game.editor.edits import with_terrain
from game.editor.state import EditorState
from game.scene.marks import marks
from game.scene.preview import Preview
from game.terrain import Terrain, Tile
from game.view.pointer import Pointer
from game.view.tool import Tool

_MOST_MARKED = 6000
_MOST_SHOWN_LIVE = 128 * 128  # on larger maps a stroke shows as marks until it is released


class LandTool(Tool):
    """Paints the ground of that number, or raises, lowers, levels or smooths."""

    def __init__(self, state: EditorState, what: int | str) -> None:
        self._what = what
        self._state = state
        self._start: Tile = (0, 0)
        self._last: Tile = (0, 0)
        self._area: Mask = np.zeros((0, 0), bool)
        self._result: Terrain | None = None

    @property
    def underway(self) -> Terrain | None:
        """The land as the gesture would leave it."""
        return self._result if self.dragging and self._area.size <= _MOST_SHOWN_LIVE else None

    def _covered(self, start: Tile, end: Tile) -> Mask:
        state = self._state
        if state.shape == "fill":
            return sculpting.flood(state.terrain, start)
        if state.shape == "rectangle":
            return sculpting.rectangle(state.terrain, start, end)
        return sculpting.stroke(state.terrain, start, end, state.width)

    def _set_area(self, area: Mask) -> None:
        terrain = self._state.terrain
        self._area = area
        if isinstance(self._what, int):
            self._result = sculpting.painted(terrain, area, self._what)
        else:
            self._result = sculpting.sculpted(
                terrain, area, self._what, round(float(terrain.corners(self._start).mean()))
            )

    def _tile(self, pointer: Pointer) -> Tile | None:
        """Void has no top to pick, but must be paintable."""
        return pointer.tile or pointer.tile_over_void

    def press(self, pointer: Pointer, double: bool) -> None:
        if tile := self._tile(pointer):
            self.dragging = True
            self._start = tile
            self._last = tile
            self._set_area(self._covered(tile, tile))

    def move(self, pointer: Pointer) -> None:
        tile = self._tile(pointer)
        if self.dragging and tile and tile != self._last:
            brushing = self._state.shape == "brush"
            self._set_area(
                self._area | self._covered(self._last, tile) if brushing else self._covered(self._start, tile)
            )
            self._last = tile

    def release(self, pointer: Pointer) -> None:
        if self.dragging and self._result:
            self.dragging = False
            self._state.commit(with_terrain(self._state.draft, self._result))

    def preview(self, pointer: Pointer) -> Preview:
        preview = Preview(grid=True)
        tile = self._tile(pointer)
        if tile is None and not self.dragging:
            return preview
        if self.dragging and self.underway is None:
            tiles = np.argwhere(self._area)[-_MOST_MARKED:, ::-1]
        else:
            x, y = tile or self._last
            reach = self._state.width // 2 if self._state.shape == "brush" else 0
            around = footprint((x - reach, y - reach), (2 * reach + 1, 2 * reach + 1))
            tiles = np.array(
                [
                    (u, v)
                    for u, v in around
                    if (u - x) ** 2 + (v - y) ** 2 <= (reach + 0.5) ** 2 and self._state.terrain.contains((u, v))
                ]
            )
        preview.marks.append(marks(self._state.art, "frame", tiles + 0.5, Tone.PLAIN, layer=4))
        return preview
