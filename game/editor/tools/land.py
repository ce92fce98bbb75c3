"""The tools that paint and shape the land."""

from abc import ABC, abstractmethod

import numpy as np

from game.base.arrays import Mask
from game.base.lines import Line, Tone, counted
from game.editor.change import Change
from game.editor.land import sculpting
from game.editor.land.ramps import Ramp, lay_ramps, path_ground, plan_ramp
from game.editor.land.resizing import commonest_open_ground
from game.editor.land.rivers import dig_river
from game.editor.land.sculpting import LEAST_CLIFF, Earthwork
from game.editor.land.shapes import Patch, Spot, corners_around, flipped_spot
from game.editor.state import EditorState
from game.editor.symmetry import Flip
from game.editor.tools.options import Brush, Colour, Number, OneOf, Option, brush_size
from game.editor.tools.strokes import StrokeTool
from game.terrain import COLOURED, MAX_HEIGHT, MAX_SLOPE, Terrain, Tile

_EDGES = {
    "Sloped": "The land around follows, as a hill that can be walked.",
    "Sheer": "Only what is covered moves, as a plateau.",
}
_SURFACES = {"Paved": "It gets another ground, by which it shows.", "Bare": "Only what blocks the way is cleared."}
_WAYS = {"Up": "A plateau or a ridge.", "Down": "A pit or a canyon."}


class LandTool(StrokeTool, ABC):
    """Shows the land as the stroke would leave it, and makes one edit of it on release."""

    def __init__(self, state: EditorState, brush: Brush) -> None:
        super().__init__(state, brush)
        self._result: Terrain | None = None

    @abstractmethod
    def draw(self, work: Earthwork, last: Spot) -> None: ...

    @property
    def adds_up(self) -> bool:
        """Otherwise each move of the mouse starts again from the land as it was."""
        return self.shape == "Brush"

    def begin(self) -> None:
        self._result = None

    def extend(self, last: Spot) -> None:
        work = Earthwork(self.state.terrain, self._result if self.adds_up else None)
        self.draw(work, last)
        self.state.underway = self._result = work.finished()

    def cancel(self) -> None:
        super().cancel()
        if self.state.underway is self._result:
            self.state.underway = None

    def finish(self) -> None:
        result, self._result = self._result, None
        if result and not result.matches(self.state.terrain):
            self.state.apply(Change(result))


class PatchTool(LandTool):
    """Changes the tiles that its brush or shape covers."""

    @abstractmethod
    def change(self, work: Earthwork, patch: Patch) -> None: ...

    def draw(self, work: Earthwork, last: Spot) -> None:
        for flip in self.flips:
            if (patch := self.covered(last, flip)).tiles.any():
                self.change(work, patch)


class GroundTool(PatchTool):
    def __init__(self, state: EditorState, brush: Brush, ground: int) -> None:
        super().__init__(state, brush)
        self._ground = ground

    def change(self, work: Earthwork, patch: Patch) -> None:
        sculpting.paint(work, patch, self._ground)


class ColourTool(PatchTool):
    def __init__(self, state: EditorState, brush: Brush, colour: Colour) -> None:
        super().__init__(state, brush)
        self._colour = colour

    @property
    def options(self) -> list[Option]:
        return [*super().options, self._colour]

    def alike(self, tile: Tile) -> Mask:
        colours = self.state.terrain.colours
        if colours is None:
            return super().alike(tile)
        own = colours[tile[1], tile[0]]
        return np.asarray(colours == own if own else super().alike(tile) & (colours == 0))

    def change(self, work: Earthwork, patch: Patch) -> None:
        value = self._colour.value
        sculpting.colour(work, patch, 0 if value is None else COLOURED | value)


class HeightTool(PatchTool):
    def alike(self, tile: Tile) -> Mask:
        """A fill stops at cliffs."""
        steep = self.state.terrain.slope > MAX_SLOPE
        return np.asarray(super().alike(tile) & (steep == steep[tile[1], tile[0]]))

    def height_at(self, spot: Spot) -> int:
        return int(corners_around(self.state.terrain, spot).mean() + 0.5)

    def origin(self, spot: Spot) -> Spot:
        """Where the stroke began, or would."""
        return self.start if self.dragging else spot


class LiftTool(HeightTool):
    """Raises if `sign` is 1, and lowers if it is -1."""

    def __init__(self, state: EditorState, brush: Brush, sign: int) -> None:
        super().__init__(state, brush)
        self._sign = sign
        self._strength = Number("Steps", 1, 1, MAX_HEIGHT, "How far one stroke moves the land.")
        self._edge = OneOf(_EDGES, "Sloped")

    @property
    def options(self) -> list[Option]:
        return [*super().options, self._strength, self._edge]

    def change(self, work: Earthwork, patch: Patch) -> None:
        sculpting.lift(work, patch, self._sign * self._strength.value, self._edge.value == "Sloped")

    def describe(self, spot: Spot) -> list[Line]:
        height = self.height_at(spot)
        return [_from_to(height, min(max(height + self._sign * self._strength.value, 0), MAX_HEIGHT))]


class SetHeightTool(HeightTool):
    keeps_level = True

    def __init__(self, state: EditorState, brush: Brush, height: Number) -> None:
        super().__init__(state, brush)
        self._height = height

    @property
    def options(self) -> list[Option]:
        return [*super().options, self._height]

    def change(self, work: Earthwork, patch: Patch) -> None:
        sculpting.set_height(work, patch, self._height.value)

    def describe(self, spot: Spot) -> list[Line]:
        return [_from_to(self.height_at(spot), self._height.value)]


class FlattenTool(HeightTool):
    keeps_level = True

    def change(self, work: Earthwork, patch: Patch) -> None:
        sculpting.set_height(work, patch, self.height_at(self.start))

    def describe(self, spot: Spot) -> list[Line]:
        return [Line(f"Flatten to {self.height_at(self.origin(spot))}")]


class SmoothTool(HeightTool):
    def change(self, work: Earthwork, patch: Patch) -> None:
        sculpting.smooth(work, patch)


class CliffTool(HeightTool):
    keeps_level = True

    def __init__(self, state: EditorState, brush: Brush) -> None:
        super().__init__(state, brush)
        self._steps = Number("Steps", 4, LEAST_CLIFF, MAX_HEIGHT, "From where the stroke starts.")
        self._way = OneOf(_WAYS, "Up")
        self._dry_ground = 0

    def begin(self) -> None:
        super().begin()
        self._dry_ground = commonest_open_ground(self.state.terrain)

    @property
    def options(self) -> list[Option]:
        return [*super().options, self._steps, self._way]

    def _levels(self, spot: Spot) -> tuple[int, int]:
        """Before and after. A stroke that starts on a cliff's face carries that cliff on."""
        corners = corners_around(self.state.terrain, spot)
        if self._way.value == "Up":
            return int(corners.min()), min(int(corners.min()) + self._steps.value, MAX_HEIGHT)
        return int(corners.max()), max(int(corners.max()) - self._steps.value, 0)

    def change(self, work: Earthwork, patch: Patch) -> None:
        level, upwards = self._levels(self.start)[1], self._way.value == "Up"
        sculpting.cut_cliff(work, patch, level, upwards)
        if upwards:
            sculpting.drain(work, patch, level, self._dry_ground)

    def describe(self, spot: Spot) -> list[Line]:
        before, after = self._levels(self.origin(spot))
        lines = [_from_to(before, after)]
        if abs(after - before) < LEAST_CLIFF:
            text = f"Heights run from 0 to {MAX_HEIGHT}, so the land beside it must give way to make a cliff."
            lines.append(Line(text, Tone.WARNING))
        return lines


class RampTool(LandTool):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state, Brush(brush_size(3, "Width")))
        self._surface = OneOf(_SURFACES, "Paved")
        self._ground = 0

    @property
    def options(self) -> list[Option]:
        return [self.brush.size, self._surface]

    @property
    def adds_up(self) -> bool:
        return False

    def begin(self) -> None:
        super().begin()
        self._ground = (path_ground if self._surface.value == "Paved" else commonest_open_ground)(self.state.terrain)

    def _ramp(self, flip: Flip) -> Ramp:
        ends = (flipped_spot(spot, flip) for spot in (self.start, self.end))
        return plan_ramp(self.state.terrain, next(ends), next(ends), self.brush.size.value)

    def draw(self, work: Earthwork, last: Spot) -> None:
        if self.start != self.end:
            lay_ramps(work, [self._ramp(flip) for flip in self.flips], self._ground, self._surface.value == "Paved")

    def cursor(self, spot: Spot) -> Patch:
        if self.dragging and self.start != self.end:
            return self._ramp(self.flips[0]).laid_out(self.state.terrain)[0]
        return super().cursor(spot)

    def describe(self, spot: Spot) -> list[Line]:
        if not self.dragging or self.start == self.end:
            return [Line(f"Ramp from {corners_around(self.state.terrain, spot).min()}")]
        ramp = self._ramp(self.flips[0])
        lines = [Line(f"Ramp from {ramp.bottom} to {ramp.top}, {counted(round(ramp.length), 'tile')} long")]
        if not ramp.walkable:
            lines.append(Line("Too short to walk, with no room at its foot. Drag further.", Tone.BAD))
        elif ramp.added:
            lines.append(Line(f"{counted(ramp.added, 'tile')} added at its foot, so that it can be walked.", Tone.GOLD))
        return lines

    def finish(self) -> None:
        if self.start == self.end:
            self.state.tell(Line("Drag a ramp from the low land to the high."))
        elif not all(self._ramp(flip).walkable for flip in self.flips):
            self.state.tell(Line("That ramp would be too steep to walk. Draw a longer one.", Tone.BAD))
        else:
            super().finish()


class RiverTool(LandTool):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state, Brush(brush_size(3, "Width")))
        self.water = 0  # the ground that it is made of
        self._beds: dict[Flip, int] = {}

    @property
    def options(self) -> list[Option]:
        return [self.brush.size]

    def begin(self) -> None:
        super().begin()
        self._beds = {}

    def draw(self, work: Earthwork, last: Spot) -> None:
        for flip in self.flips:
            start, end = flipped_spot(last, flip), flipped_spot(self.end, flip)
            bed = self._beds.get(flip, MAX_HEIGHT)
            self._beds[flip] = dig_river(work, start, end, self.brush.size.value, self.water, bed)

    def describe(self, spot: Spot) -> list[Line]:
        land = int(corners_around(self.state.terrain, spot).min())
        if not self.dragging:
            return [Line(f"River from {land}")]
        bed = self._beds.get(self.flips[0], land)
        gorge = [Line("It can't run uphill, so it cuts a gorge.", Tone.GOLD)] * (land - bed > LEAST_CLIFF)
        return [Line(f"River bed at {min(bed, land)}"), *gorge]


def _from_to(before: int, after: int) -> Line:
    return Line(f"Height {before}" if before == after else f"Height {before} to {after}")
