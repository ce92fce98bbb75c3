"""A map's own pictures on the canvas: instances that are drawn in their order, some of them animated."""

import math
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.render import styles
from game.render.lens import Lens
from game.render.meshes import Meshes
from game.render.project import in_view
from game.render.raster import CELL, Window

RUN = 16  # pieces that are culled together

_NEAR_THE_USUAL_ANGLE = math.cos(math.radians(10))
_ROWS = 8 * CELL  # of each window that an animation repaints


@dataclass(frozen=True, eq=False)
class Spheres:
    centres: Floats
    radii: Floats

    def in_view(self, lens: Lens) -> Array:
        return np.flatnonzero(in_view(lens, self.centres, self.radii))


@dataclass(frozen=True, eq=False)
class TileArt:
    pieces: Array  # instances
    runs: Spheres  # round each `RUN` of them
    animated: Array  # the mesh of each piece that is
    animated_bounds: Spheres
    level: bool  # the land has no hills

    def runs_in_view(self, lens: Lens) -> Array:
        """Their starts and stops."""
        starts = self.runs.in_view(lens) * RUN
        return np.column_stack([starts, np.minimum(starts + RUN, len(self.pieces))])

    def style(self, lens: Lens) -> int:
        """From the side that it was painted for, the painter's order holds. From any other, depth must decide."""
        as_painted = (lens.right[0] - lens.right[1]) / math.sqrt(2) > _NEAR_THE_USUAL_ANGLE
        return styles.COVERS if as_painted and self.level else 0

    def windows_changed(self, before: Meshes, after: Meshes, lens: Lens) -> list[Window]:
        """The parts of the lens's window, which lies on whole cells, in which a piece has gone on to another frame."""
        seen = self.animated_bounds.in_view(lens)
        meshes = self.animated[seen]
        seen = seen[before.table["first_textured"][meshes] != after.table["first_textured"][meshes]]
        if not len(seen) or lens.perspective:
            return [lens.window] if len(seen) else []
        x, y = lens.matrix[:2, :3] @ self.animated_bounds.centres[seen].T + lens.matrix[:2, 3:]
        reach = self.animated_bounds.radii[seen] * lens.pixels_per_unit + 1
        left, top, right, bottom = lens.window
        windows = []
        for row in range(top, bottom, _ROWS):
            if (near := (y + reach > row) & (y - reach < row + _ROWS)).any():
                first = max(int((x - reach)[near].min() // CELL) * CELL, left)
                stop = min(int((x + reach)[near].max() // CELL + 1) * CELL, right)
                windows += [(first, row, stop, min(row + _ROWS, bottom))] if first < stop else []
        return windows
