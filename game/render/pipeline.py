"""The steps from a lens and a landscape to sorted triangles, with the working memory they reuse."""

from collections.abc import Callable

import numpy as np

from game.base.arrays import Array
from game.render import ids
from game.render.faces import CORNER, TRIANGLE, Light
from game.render.filling import fill_bands
from game.render.lens import Lens
from game.render.mapping import MAPPING
from game.render.meshes import Land, Meshes
from game.render.project import LAND_CORNERS, Room, project_instances, project_land, visible_chunks
from game.render.raster import BAND, Batch, Buffers, new_spans, sort_into_bands
from game.render.tile_art import TileArt

_BAND_SHIFT = BAND.bit_length() - 1


class Pipeline:
    """Call `begin`, add what there is to draw, and take the `batch`. Each thread needs its own."""

    def __init__(self, land: Land, meshes: Meshes, outskirts: Land | None = None) -> None:
        self.use(land, outskirts)
        self._meshes = meshes
        self._order = np.empty(1 << 15, np.uint32)
        self._one_run = np.zeros((1, 2), np.int64)
        corners = np.empty(max(meshes.most_vertices, LAND_CORNERS) + 4, CORNER)
        self._room = Room(corners, np.empty(1 << 14, TRIANGLE), np.empty(1 << 14, MAPPING))
        self.spans = new_spans()
        self.count = 0

    def use(self, land: Land, outskirts: Land | None) -> None:
        self._land = land
        self._lands = [land] if outskirts is None else [land, outskirts]
        self._chunks = np.empty(len(self._lands[-1].scenery_runs), np.int64)

    @property
    def triangles(self) -> Array:
        return self._room.triangles[: self.count]

    def begin(self, lens: Lens, light: Light, coarse_below: float = 0.0) -> None:
        """Models are drawn coarsely where a unit of length takes fewer pixels than `coarse_below`."""
        self._lens = lens
        self._light = light
        self._coarse_below = coarse_below
        self.count = 0

    def add_land(self, ground: bool = True, scenery: bool = True, litter: bool = False) -> None:
        for land in self._lands:
            chunks = self._chunks[: visible_chunks(self._lens, land, self._chunks)]
            if not len(chunks):
                continue
            if ground:
                self._collect(project_land, self._light, land, chunks, (ids.GROUND, ids.SIDE))
            if litter:  # which writes no depth, so it must come before all that may hide it
                self._add_runs(land.litter, land.litter_runs.take(chunks, 0))
            if scenery:
                self._add_runs(land.scenery, land.scenery_runs.take(chunks, 0))

    def add(self, instances: Array, translucent: bool = False, light: Light | None = None) -> None:
        self._one_run[0, 1] = len(instances)
        self._add_runs(instances, self._one_run, translucent, light)

    def _add_runs(self, instances: Array, runs: Array, translucent: bool = False, light: Light | None = None) -> None:
        if len(instances) and len(runs):
            setting = light or self._light, self._land, self._meshes
            self._collect(project_instances, *setting, instances, runs, self._coarse_below, translucent, 0)

    def add_tile_art(self, art: TileArt, frames: Meshes) -> None:
        """`frames` are its meshes as they are just now."""
        runs = art.runs_in_view(self._lens)
        self._collect(
            project_instances, self._light, self._land, frames, art.pieces, runs, 0.0, False, art.style(self._lens)
        )

    def batch(self, rows: tuple[int, int] | None = None, shift: int = _BAND_SHIFT, margin: int = 0) -> Batch:
        """Sorted as `sort_into_bands` says, from the first of `rows` to the last: by default, the window's."""
        top, bottom = rows or self._lens.window[1::2]
        starts = np.empty(-(top - bottom >> shift) + 1, np.int64)
        batch = Batch(self.triangles, starts, self._order, self._room.mappings, self._meshes.textures)
        while (needed := sort_into_bands(batch, top, shift, margin)) > len(self._order):
            self._order = np.empty(needed * 3 // 2, np.uint32)
            batch = batch._replace(order=self._order)
        return batch

    def fill(self, buffers: Buffers) -> None:
        """Draw over what the buffers hold, unshaded."""
        fill_bands(buffers, self._lens.window, self.batch(), self.spans)

    def _collect(self, project: Callable[..., int], *what: object) -> None:
        while (count := project(self._lens, *what, self._room, self.count)) > len(self._room.triangles):
            old = self._room
            self._room = Room(old.corners, np.empty(count * 3 // 2, TRIANGLE), np.empty(count * 3 // 2, MAPPING))
            self._room.triangles[: self.count] = old.triangles[: self.count]
            self._room.mappings[: self.count] = old.mappings[: self.count]
        self.count = count
