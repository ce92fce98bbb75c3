"""Draws a scene into a frame, sharing the bands among threads."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from game.arrays import Array
from game.geometry import Camera
from game.render import ids, overlay
from game.render.buffers import Frame, new_buffers
from game.render.lens import camera_lens
from game.render.lighting import Lighting
from game.render.meshes import Land, Meshes, joined
from game.render.pipeline import Pipeline
from game.render.project import Light
from game.render.raster import FAR
from game.render.shade import SCRATCH_ROWS, Finish, shade_rows, smooth_rows

_MOST_THREADS = 8


def _nothing() -> Array:
    return joined([])


@dataclass(frozen=True, eq=False)
class Scene:
    """What to draw. All but the first few fields are arrays of instances."""

    land: Land
    meshes: Meshes
    light: Light
    backdrop: tuple[int, int]  # the colours at the top and the bottom
    grid: float = 0.0
    foam: float = 1.0  # how strongly shores show, which swells and ebbs
    casters: Array = field(default_factory=_nothing)  # only their shadows; the same array until they change
    objects: Array = field(default_factory=_nothing)
    marks: Array = field(default_factory=_nothing)  # this and the rest can't be picked
    effects: Array = field(default_factory=_nothing)
    ghosts: Array = field(default_factory=_nothing)
    silhouettes: Array = field(default_factory=_nothing)  # drawn where something hides them
    highlights: Array = field(default_factory=_nothing)  # outlined where they show


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_THREADS - 1, thread_name_prefix="render")


class Renderer:
    def __init__(self, threads: int | None = None) -> None:
        self._threads = min(threads or os.cpu_count() or 1, _MOST_THREADS)
        self.quality = "high"  # medium leaves out smoothing, and low shadows too. None changes depth or ids.
        self._drawn: Scene | None = None
        self._lighting: Lighting | None = None
        self._size = (0, 0)

    def draw(self, scene: Scene, camera: Camera, onto: Array | None = None) -> Frame:
        """With `onto`, the finished picture goes there, and the frame's own colours lack the smoothing."""
        self._prepare(scene, camera.viewport)
        picture = self._picture if onto is None else onto
        assert picture.shape == self._picture.shape
        lens, pipeline, buffers = camera_lens(camera), self._pipeline, self._buffers
        pipeline.begin(lens, scene.light)
        pipeline.add_ground()
        pipeline.add_scenery()
        pipeline.add(scene.objects)
        pipeline.sort()
        backdrop, finish = _gradient(scene.backdrop, lens.height), _finish(scene, camera)

        def draw_bands(bands: Iterator[int]) -> None:
            scratch = np.empty((SCRATCH_ROWS, buffers.colour.shape[1]), np.float32)
            for band in bands:
                top, bottom = pipeline.redraw(buffers, backdrop, band)
                if self._lighting:
                    shade_rows(buffers, top, bottom, lens.inverse, self._lighting.maps, finish, scratch)

        def smooth_strips(strips: Iterator[int]) -> None:
            for strip in strips:
                top, bottom = (lens.height * edge // self._threads for edge in (strip, strip + 1))
                if self.quality == "high":
                    smooth_rows(buffers.colour, top, bottom, picture)
                else:
                    picture[top:bottom] = buffers.colour[top:bottom, : lens.width]

        self._share(draw_bands, pipeline.band_count)
        for style, instances in enumerate(
            (scene.marks, scene.effects, scene.ghosts, scene.silhouettes, scene.highlights)
        ):
            if len(instances):
                pipeline.begin(lens, scene.light)
                self._lay_over(instances, style)
        self._share(smooth_strips, self._threads)
        colour, depth, owners = (buffer[:, : lens.width] for buffer in buffers)
        return Frame(camera, picture if onto is None else colour, depth, owners)

    def _prepare(self, scene: Scene, size: tuple[int, int]) -> None:
        if self._drawn is None or self._drawn.land is not scene.land or self._drawn.meshes is not scene.meshes:
            self._pipeline = Pipeline(scene.land, scene.meshes)
            if self._lighting and not self._lighting.follow(scene.land, scene.meshes):
                self._lighting = None
        self._lighting = None if self.quality == "low" else self._lighting or Lighting(scene.land, scene.meshes)
        if self._lighting:
            self._lighting.update(scene.casters)
        self._drawn = scene
        if size != self._size:
            self._size = width, height = size
            self._buffers, self._layer = new_buffers(width, height), new_buffers(width, height)
            self._picture = np.empty((height, width), np.uint32)
            self._marked = np.zeros((-(-height // overlay.CELL), -(-width // overlay.CELL)), np.bool_)
            self._cells = np.empty((self._marked.size, 2), np.int64)

    def _lay_over(self, instances: Array, style: int) -> None:
        pipeline = self._pipeline
        pipeline.add(instances)
        pipeline.sort()
        pipeline.fill(self._layer, 0, pipeline.band_count)
        cells = self._cells[: overlay.touched_cells(pipeline.triangles, self._marked, self._cells)]
        overlay.composite(self._buffers, self._layer, cells, style, (ids.SCENERY, ids.UNIT), float(np.float32(FAR)))

    def _share(self, work: Callable[[Iterator[int]], None], count: int) -> None:
        """Every thread takes its next job from one iterator, so none waits while work is left."""
        jobs = iter(range(count))
        helpers = [_pool().submit(work, jobs) for _ in range(self._threads - 1)]
        work(jobs)
        for helper in helpers:
            helper.result()


def _gradient(ends: tuple[int, int], rows: int) -> Array:
    channels = (
        np.linspace(ends[0] >> shift & 255, ends[1] >> shift & 255, rows).astype(np.uint32) << shift
        for shift in (16, 8, 0)
    )
    return np.asarray(sum(channels), np.uint32)


def _finish(scene: Scene, camera: Camera) -> Finish:
    sun, sky = np.array(scene.light.sun), np.array(scene.light.sky)
    red, green, blue = (float(share) for share in sun / (sun + sky))
    pixels_per_unit = float(camera.projection_matrix[1, 1]) * camera.viewport[1] / 2
    ground_ids = (ids.GROUND, ids.GROUND + ids.NUMBER_MASK)
    return Finish(
        float(scene.grid),
        float(scene.foam),
        pixels_per_unit,
        camera.is_perspective,
        ground_ids,
        (min(red / green, 1.25), 1.0, min(blue / green, 1.25)),
    )
