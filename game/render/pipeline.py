"""The steps from a lens and a landscape to filled buffers, with the working memory they reuse."""

from collections.abc import Callable

import numpy as np

from game.arrays import Array
from game.render import ids
from game.render.buffers import Buffers
from game.render.lens import Lens
from game.render.meshes import CHUNK, Land, Meshes
from game.render.project import TRIANGLE, Light, project_instances, project_land, visible_chunks
from game.render.raster import BAND, clear_rows, fill_bands, sort_into_bands


class Pipeline:
    """Call `begin`, add what there is to draw, `sort`, then `fill` each band, on any thread."""

    def __init__(self, land: Land, meshes: Meshes) -> None:
        self._land = land
        self._meshes = meshes
        self._triangles = np.empty(1 << 14, TRIANGLE)
        self._order = np.empty(1 << 15, np.uint32)
        self._starts = np.zeros(1, np.int64)
        self._chunks = np.empty(land.chunk_spans[..., 0].size, np.int64)
        self._scratch = np.empty((meshes.most_vertices, 8))
        self._count = 0

    @property
    def triangles(self) -> Array:
        return self._triangles[: self._count]

    @property
    def band_count(self) -> int:
        return len(self._starts) - 1

    def begin(self, lens: Lens, light: Light) -> None:
        self._lens, self._light, self._count = lens, light, 0

    def add_ground(self) -> None:
        arguments = (self._lens, self._light, self._land, self._visible_chunks(), CHUNK, (ids.GROUND, ids.SIDE))
        self._collect(lambda out, count: project_land(*arguments, out, count))

    def add_scenery(self) -> None:
        chunks, starts = self._visible_chunks(), self._land.scenery_starts
        self._add_runs(self._land.scenery, np.stack([starts[chunks], starts[chunks + 1]], axis=1))

    def add(self, instances: Array) -> None:
        self._add_runs(instances, np.array([(0, len(instances))], np.int32))

    def sort(self) -> None:
        self._starts = np.empty(-(-self._lens.height // BAND) + 1, np.int64)
        while (needed := sort_into_bands(self.triangles, self._lens.height, self._starts, self._order)) > len(
            self._order
        ):
            self._order = np.empty(needed * 3 // 2, np.uint32)

    def fill(self, buffers: Buffers, first: int, stop: int) -> None:
        fill_bands(buffers, self._triangles, self._starts, self._order, first, stop)

    def redraw(self, buffers: Buffers, backdrop: Array, band: int) -> tuple[int, int]:
        """Clear and fill one band, and return its first row and the row after its last."""
        top, bottom = band * BAND, min((band + 1) * BAND, self._lens.height)
        clear_rows(buffers, top, bottom, backdrop)
        self.fill(buffers, band, band + 1)
        return top, bottom

    def _visible_chunks(self) -> Array:
        return self._chunks[: visible_chunks(self._lens, self._land, CHUNK, self._chunks)]

    def _add_runs(self, instances: Array, runs: Array) -> None:
        arguments = (self._lens, self._light, self._land, self._meshes, instances, runs, self._scratch)
        self._collect(lambda out, count: project_instances(*arguments, out, count))

    def _collect(self, project: Callable[[Array, int], int]) -> None:
        while (count := project(self._triangles, self._count)) > len(self._triangles):
            larger = np.empty(count * 3 // 2, TRIANGLE)
            larger[: self._count] = self.triangles
            self._triangles = larger
        self._count = count
