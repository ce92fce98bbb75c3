"""The brushes that strew decorations and clear them."""

from collections.abc import Sequence

import numpy as np

from game.base.arrays import Array, Mask
from game.base.lines import Line, Tone, counted
from game.content.scenario.conditions import Area
from game.content.things import MAX_DECORATIONS
from game.content.toml.positions import KeyPath
from game.editor.change import Change
from game.editor.ghosts import ghosts_of
from game.editor.items import Item
from game.editor.land.shapes import Patch, Spot
from game.editor.map_entries import MapEntry
from game.editor.placement import Fit
from game.editor.state import EditorState
from game.editor.tools.options import Brush, Number, Option
from game.editor.tools.strokes import StrokeTool, tile_of
from game.render.meshes import joined
from game.scene.marks import fault_marks
from game.scene.preview import Preview
from game.terrain import MAX_SLOPE, Tile
from game.view.pointer import Pointer

_SCALES = (0.75, 1.25)
_FURTHEST_OFFSET = 0.35
_MOST_SHOWN = 600


def _decorations_in(state: EditorState, patch: Patch) -> list[MapEntry]:
    left, top, right, bottom = patch.area
    near = state.things.within(Area.between((left, top), (right - 1, bottom - 1))) if patch.tiles.any() else []
    return [each for each in near if each.table == "decorations" and patch.tiles[each.at[1] - top, each.at[0] - left]]


class ScatterTool(StrokeTool):
    """At most one to a tile, and none on cliffs or under buildings. It keeps to water or land, as it began."""

    def __init__(self, state: EditorState, brush: Brush, density: Number, models: Sequence[str]) -> None:
        super().__init__(state, brush)
        self._density = density
        self._models = models
        self._random = np.random.default_rng()
        self._tried: Mask = np.zeros((0, 0), bool)
        self._strewn: list[Item] = []
        self._ghosts: list[Array] = []
        self._room = 0
        self._seed = 0

    @property
    def options(self) -> list[Option]:
        return [*super().options, self._density]

    def begin(self) -> None:
        self._room = MAX_DECORATIONS - len(self.state.entries("decorations"))
        self._seed = int(self._random.integers(1 << 32))
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._random = np.random.default_rng(self._seed)
        self._tried = np.zeros(self.state.terrain.ground.shape, bool)
        self._strewn = []
        self._ghosts = []

    def _free(self, patch: Patch) -> Mask:
        """Over the patch's area."""
        terrain = self.state.terrain
        box = patch.tile_box
        wet = terrain.contains(tile_of(self.start)) and terrain.ground_at(tile_of(self.start)).water
        suits = np.array([ground.solid and ground.water == wet for ground in terrain.grounds])
        free = suits[terrain.ground[box]] & (terrain.slope[box] <= MAX_SLOPE)
        free &= self.state.world.layout.occupants[box] <= 0
        for thing in _decorations_in(self.state, patch):
            free[thing.at[1] - patch.area[1], thing.at[0] - patch.area[0]] = False
        return np.asarray(free)

    def extend(self, last: Spot) -> None:
        if self.shape != "Brush":
            self._start_afresh()
        flips = self.flips
        patch = self.covered(last, flips[0])
        chosen = patch.tiles & ~self._tried[patch.tile_box]
        chosen &= self._random.random(chosen.shape) * 100 < self._density.value
        for flip in flips:
            image = patch.flipped(flip)
            self._tried[image.tile_box] |= image.tiles
            chosen &= flip.grid(self._free(image))
        tiles = self._random.permutation(np.argwhere(chosen)[:, ::-1] + patch.area[:2])
        new: dict[Tile, Item] = {}
        for x, y in tiles[: max(self._room - len(self._strewn), 0) // len(flips)].tolist():
            if (x, y) not in new:
                item = self._item((x, y))
                new |= {flip.corner((x, y)): item.mirrored(self.state.rules, flip) for flip in reversed(flips)}
        shown = list(new.values())[: max(_MOST_SHOWN - len(self._strewn), 0)]
        for ghosts, _ in ghosts_of(self.state, shown, [Fit({}, [], False)] * len(shown), self.state.terrain).figures:
            self._ghosts.append(ghosts)
        self._strewn += new.values()

    def _item(self, tile: Tile) -> Item:
        which, turn, scale, east, south = self._random.random(5).tolist()
        model = self._models[int(which * len(self._models))]
        keys = {
            "model": model,
            "at": None,
            "turn": int(turn * 360),
            "scale": round(_SCALES[0] + scale * (_SCALES[1] - _SCALES[0]), 2),
            "offset": [round((2 * part - 1) * _FURTHEST_OFFSET, 2) + 0.0 for part in (east, south)],
        }
        return Item(MapEntry("decorations", -1, model, tile), keys)

    def finish(self) -> None:
        if self._strewn:
            self.state.apply(Change(added={"decorations": [item.entry() for item in self._strewn]}))
        if self._room - len(self._strewn) < len(self.flips):
            self.state.tell(Line(f"A level can have no more than {MAX_DECORATIONS:,} decorations.", Tone.WARNING))

    def describe(self, spot: Spot) -> list[Line]:
        return [Line(counted(len(self._strewn), "decoration"))] if self.dragging else []

    def preview(self, pointer: Pointer) -> Preview:
        preview = super().preview(pointer)
        if self.dragging and self._ghosts:
            preview.figures.append((joined(self._ghosts), Tone.PLAIN))
        return preview


class ClearTool(StrokeTool):
    """Removes decorations, and nothing else."""

    def __init__(self, state: EditorState, brush: Brush) -> None:
        super().__init__(state, brush)
        self._going: dict[KeyPath, Tile] = {}

    def begin(self) -> None:
        self._going = {}

    def extend(self, last: Spot) -> None:
        if self.shape != "Brush":
            self._going = {}
        for flip in self.flips:
            self._going |= {thing.path: thing.at for thing in _decorations_in(self.state, self.covered(last, flip))}

    def finish(self) -> None:
        if self._going:
            self.state.selected = frozenset()
            self.state.apply(Change(removed=list(self._going)))

    def describe(self, spot: Spot) -> list[Line]:
        return [Line(f"Clear {counted(len(self._going), 'decoration')}")] if self.dragging else []

    def preview(self, pointer: Pointer) -> Preview:
        preview = super().preview(pointer)
        if self.dragging:
            preview.marks.append(fault_marks(self.state.art, list(self._going.values())[-_MOST_SHOWN:]))
        return preview
