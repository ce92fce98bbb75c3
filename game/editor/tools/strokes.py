"""What all the tools that are drawn over the land share: the mouse's place, the brush and its mirror images."""

import math
from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Mask
from game.base.lines import Line, Tone
from game.editor.land import shapes
from game.editor.land.shapes import Patch, Spot, flipped_spot
from game.editor.state import EditorState
from game.editor.symmetry import Flip, flips
from game.editor.tools.options import Brush, Option
from game.render.meshes import joined
from game.scene.art import Art
from game.scene.marks import marks
from game.scene.preview import Preview
from game.terrain import SIDES, STEP, Terrain, Tile
from game.view.pointer import Pointer
from game.view.tool import Tool

_FURTHEST_OFF = 64  # tiles from the map
_MOST_EDGES = 5000
_MOST_FILLED = 300


def place_on(terrain: Terrain, pointer: Pointer) -> tuple[float, float] | None:
    """Where the mouse meets that land, whatever is shown. Holes and what lies beyond the edge count too."""
    if hit := replace(pointer, source=replace(pointer.source, terrain=terrain)).place:
        x, y = np.clip(hit.point[::2], hit.tile, np.add(hit.tile, 0.999)).tolist()
        return x, y
    place = _place_at_level(terrain, pointer, terrain.height_range[0] * STEP)
    return place and _place_at_level(terrain, pointer, float(terrain.surface(*place)))


def _place_at_level(terrain: Terrain, pointer: Pointer, level: float) -> tuple[float, float] | None:
    point = pointer.source.ray(pointer.pixel).hit_plane((0, level, 0), (0, 1, 0)) if pointer.over_world else None
    if point is None or max(-point[0], -point[2], point[0] - terrain.width, point[2] - terrain.height) > _FURTHEST_OFF:
        return None
    return point[0], point[2]


def tile_of(spot: Spot) -> Tile:
    return math.floor(spot[0]), math.floor(spot[1])


def outline(art: Art, patch: Patch, tone: Tone) -> Array:
    padded = np.pad(patch.tiles, 1)
    rows, columns = patch.tiles.shape
    origin = np.add(patch.area[:2], 0.5)
    made = []
    for east, south in SIDES:
        edges = patch.tiles & ~padded[1 + south : 1 + south + rows, 1 + east : 1 + east + columns]
        places = np.argwhere(edges)[:_MOST_EDGES, ::-1] + origin + (east * 0.45, south * 0.45)
        rims = marks(art, "streak", places, Tone.SHADOW, 150, angles=east * np.pi / 2, layer=5)  # for snow
        rims["axes"][:, :, 2] *= 1.9
        made.append(rims)
        made.append(marks(art, "streak", places, tone, 240, angles=east * np.pi / 2, layer=6))
    if np.count_nonzero(patch.tiles) <= _MOST_FILLED:
        made.append(marks(art, "tile", np.argwhere(patch.tiles)[:, ::-1] + origin, tone, 36, layer=4))
    return joined(made)


class StrokeTool(Tool):
    """A subclass says what a stroke does in `begin`, `extend` and `finish`."""

    keeps_level = False  # the mouse is followed at the height where it was pressed, so a straight drag stays straight

    def __init__(self, state: EditorState, brush: Brush) -> None:
        self.state = state
        self.brush = brush
        self.start: Spot = (0, 0)
        self.end: Spot = (0, 0)
        self._level = 0.0
        self._revision: object = None

    @property
    def options(self) -> list[Option]:
        return [self.brush.shape, self.brush.size]

    @property
    def shape(self) -> str:
        return self.brush.shape.value

    @property
    def flips(self) -> list[Flip]:
        """The stroke itself comes first."""
        size = self.state.terrain.width, self.state.terrain.height
        return [Flip(False, False, size), *flips(self.state.symmetry, size)]

    def begin(self) -> None:
        pass

    def extend(self, last: Spot) -> None:
        """The stroke has gone on from there to `end`."""

    def finish(self) -> None:
        pass

    def describe(self, spot: Spot) -> list[Line]:
        """Beside the cursor."""
        return []

    def alike(self, tile: Tile) -> Mask:
        """What a fill from that tile may cover."""
        ground = self.state.terrain.ground
        return np.asarray(ground == ground[tile[1], tile[0]])

    def covered(self, last: Spot, flip: Flip) -> Patch:
        """By a brush since `last`, and by the other shapes in all."""
        terrain = self.state.terrain
        if self.shape == "Brush":
            return shapes.line(terrain, last, self.end, self.brush.size.value).flipped(flip)
        start = flipped_spot(self.start, flip)
        if self.shape == "Fill" and terrain.contains(tile := tile_of(start)):
            return shapes.flood(self.alike(tile), tile)
        return shapes.rectangle(terrain, start, start if self.shape == "Fill" else flipped_spot(self.end, flip))

    def cursor(self, spot: Spot) -> Patch:
        terrain = self.state.terrain
        if self.shape == "Brush":
            return shapes.line(terrain, spot, spot, self.brush.size.value)
        return shapes.rectangle(terrain, self.start if self.dragging and self.shape == "Rectangle" else spot, spot)

    def _snapped(self, place: tuple[float, float]) -> Spot:
        return shapes.brush_centre(place, self.brush.size.value if self.shape == "Brush" else 1)

    def press(self, pointer: Pointer, double: bool) -> None:
        terrain = self.state.terrain
        if place := place_on(terrain, pointer):
            self.dragging = True
            self._revision = self.state.revision
            self._level = float(terrain.surface(*place))
            self.start = self.end = self._snapped(place)
            self.begin()
            self.extend(self.start)

    def move(self, pointer: Pointer) -> None:
        if self.dragging and self._revision is not self.state.revision:  # the land that it began on is gone
            self.cancel()
        if not self.dragging or self.shape == "Fill":
            return
        terrain = self.state.terrain
        place = _place_at_level(terrain, pointer, self._level) if self.keeps_level else place_on(terrain, pointer)
        if place and (spot := self._snapped(place)) != self.end:
            last, self.end = self.end, spot
            self.extend(last)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.dragging:
            self.cancel()
            self.finish()

    def preview(self, pointer: Pointer) -> Preview:
        preview = Preview(grid=True)
        place = self.end if self.dragging else place_on(self.state.terrain, pointer)
        if place is None:
            return preview
        spot = self._snapped(place)
        patch = self.cursor(spot)
        if patch.tiles.any():
            for number, flip in enumerate(self.flips):
                preview.marks.append(outline(self.state.art, patch.flipped(flip), Tone.GOLD if number else Tone.PLAIN))
            preview.lines += self.describe(spot)
            if self.dragging and self.shape == "Rectangle":
                preview.lines.append(Line("{1} × {0} tiles".format(*patch.tiles.shape), Tone.QUIET))
        return preview
