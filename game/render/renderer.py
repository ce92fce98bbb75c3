"""Draws a scene into a frame: it redraws what the canvas lacks, then lays the rest over it, on several threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numpy as np

from game.base.arrays import Array
from game.geometry import Camera
from game.render import ids
from game.render.canvas import Canvas, repaint
from game.render.compose import APRON, EFFECTS, MARKS, STRIP_SHIFT, ComposeOptions, compose, new_compose_scratch
from game.render.frame import Frame
from game.render.lens import Lens, camera_lens
from game.render.light_maps import LightMaps
from game.render.lighting import Lighting, Step
from game.render.meshes import chosen
from game.render.pipeline import Pipeline
from game.render.raster import CELL, Batch, Window
from game.render.scene import Scene, backdrop_of, pixels_per_unit_on_ground, ripples_of, seen_through, shading_of

Job = TypeVar("Job")

# Pixels to a unit of length, below which models are coarse: under zoom 13 if they stand, and 20 if they move.
COARSE_STANDING = 9.0
COARSE_MOVING = 14.0
_LITTER_FROM = 20.0  # zoom 28

_MOST_THREADS = 8
_JOBS_FOR_EACH = 3  # so that no thread waits long for the last
_LEAST_JOB = 100_000  # pixels


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_THREADS - 1, thread_name_prefix="render")


class Renderer:
    def __init__(self, threads: int | None = None) -> None:
        self._threads = min(threads or os.cpu_count() or 1, _MOST_THREADS)
        self.quality = "high"  # medium leaves out smoothing, and low shadows and litter too. None changes depth or ids.
        self.redrawn = 0.0  # the share of the canvas that the last frame drew afresh
        self._drawn: tuple[Scene, Lens, LightMaps] | None = None
        self._lighting: Lighting | None = None
        self._size = (0, 0)

    def draw(self, scene: Scene, camera: Camera, onto: Array | None = None) -> Frame:
        """`onto` is where the picture goes, if not into an array of the renderer's."""
        self._prepare(scene, camera.viewport)
        picture = self._picture if onto is None else onto
        assert picture.shape == self._picture.shape and picture.flags.c_contiguous
        lens = camera_lens(camera)
        self._update_canvas(scene, lens)
        return Frame(camera, picture, lens, self._canvas.buffers, self._lay_over(scene, lens, picture))

    def _prepare(self, scene: Scene, size: tuple[int, int]) -> None:
        if self._drawn is None or self._drawn[0].meshes is not scene.meshes:
            self._pipelines = [Pipeline(scene.land, scene.meshes, scene.outskirts) for _ in range(self._threads)]
        elif self._drawn[0].land is not scene.land or self._drawn[0].outskirts is not scene.outskirts:
            for pipeline in self._pipelines:
                pipeline.use(scene.land, scene.outskirts)
        shadows = self.quality != "low"
        if self._lighting is None or self._lighting.shadows != shadows or not self._lighting.can_follow(scene):
            self._lighting = Lighting(scene, shadows)
        self._lighting.follow(scene)
        if size != self._size:
            self._size = size
            self._drawn = None
            self._canvas = Canvas(size)
            self._picture = np.empty(size[::-1], np.uint32)
            self._scratches = [new_compose_scratch(self._canvas.buffers.depth.shape[1]) for _ in range(self._threads)]

    def _bake(self, step: Step) -> None:
        bake, pages = step
        self._share(lambda thread, page: bake(self._pipelines[thread], page), pages)

    def _update_canvas(self, scene: Scene, lens: Lens) -> None:
        assert self._lighting is not None
        maps = self._lighting.maps_for(pixels := pixels_per_unit_on_ground(scene, lens))
        litter = self.quality != "low" and pixels >= _LITTER_FROM
        old_scene, old_lens, old_maps = self._drawn or (scene, lens, None)
        if not (keep := maps is old_maps and scene.stands_as(old_scene) and lens.shares_plane_with(old_lens)):
            self._shading = shading_of(scene, lens, maps)
            self._backdrop = backdrop_of(scene, lens)
        stale = self._canvas.cover(lens.window, keep)
        for step in self._lighting.steps_for(lens.through(self._canvas.painted), maps) if stale else ():
            self._bake(step)
        buffers = self._canvas.buffers
        animated = []
        if stale != [self._canvas.painted] and scene.tile_art and scene.frames is not old_scene.frames:
            frames = old_scene.frames or scene.meshes, scene.frames or scene.meshes
            animated = scene.tile_art.windows_changed(*frames, lens.through(self._canvas.painted))
        self.redrawn = sum(map(_area, stale + animated)) / _area(self._canvas.painted)
        standing = scene.standing
        if self.redrawn:
            standing = seen_through(lens.through(self._canvas.painted), scene, standing, scene.decorations)

        def redraw(thread: int, window: Window) -> None:
            pipeline = self._pipelines[thread]
            pipeline.begin(lens.through(window), scene.light, COARSE_STANDING)
            pipeline.add_land(scenery=scene.tile_art is None, litter=litter)
            if scene.tile_art:  # which may cover whatever is drawn before it
                pipeline.add_tile_art(scene.tile_art, scene.frames or scene.meshes)
                pipeline.add_land(ground=False)
            pipeline.add(standing, light=scene.town_light)
            repaint(buffers, window, pipeline.batch(), self._backdrop, self._shading, pipeline.spans)

        for windows in (stale, animated):  # one after the other, since they may overlap
            self._share(redraw, [slab for window in windows for slab in self._slabs(window)])
        self._drawn = scene, lens, maps

    def _lay_over(self, scene: Scene, lens: Lens, picture: Array) -> Batch:
        """Returns the triangles of the objects."""
        pipeline = self._pipelines[0]
        left, top, right, bottom = lens.window
        ends = []
        pipeline.begin(
            lens.through((left - APRON, top - APRON, right + APRON, bottom + APRON)), scene.light, COARSE_MOVING
        )
        for style, layer in enumerate((scene.objects, scene.marks, scene.effects, scene.ghosts, scene.highlights)):
            translucent = style in (MARKS, EFFECTS)
            if scene.unit_light and (units := layer["id"] >= ids.UNIT).any():
                pipeline.add(chosen(layer, units), translucent, scene.unit_light)
                layer = chosen(layer, ~units)
            pipeline.add(layer, translucent, scene.town_light)
            ends.append(pipeline.count)
        batch = pipeline.batch((top, bottom), STRIP_SHIFT, APRON)
        shaded = self.quality != "low" and (lens.perspective or lens.pixels_per_unit >= COARSE_MOVING)
        options = ComposeOptions(self.quality == "high", shaded, scene.outlines, ids.SCENERY, ripples_of(scene, lens))
        setting = self._canvas.buffers, lens.window, batch, tuple(ends), self._shading, options
        strips = self._cuts(len(batch.starts) - 1, _area(lens.window))
        self._share(lambda thread, some: compose(*setting, some, self._scratches[thread], picture), strips)
        return batch._replace(triangles=batch.triangles[: ends[0]])

    def _slabs(self, window: Window) -> list[Window]:
        left, top, right, bottom = window
        cuts = self._cuts((bottom - top) // CELL, _area(window))
        return [(left, top + first * CELL, right, top + stop * CELL) for first, stop in cuts]

    def _cuts(self, count: int, pixels: int) -> list[tuple[int, int]]:
        jobs = max(min(self._threads * _JOBS_FOR_EACH, pixels // _LEAST_JOB, count), 1) if self._threads > 1 else 1
        return list(pairwise(count * job // jobs for job in range(jobs + 1)))

    def _share(self, work: Callable[[int, Job], None], jobs: Sequence[Job]) -> None:
        """Every thread takes its next job from one iterator, so none waits while work is left."""
        waiting = iter(jobs)

        def take_jobs(thread: int) -> None:
            for job in waiting:
                work(thread, job)

        helpers = [_pool().submit(take_jobs, thread) for thread in range(1, min(self._threads, len(jobs)))]
        take_jobs(0)
        for helper in helpers:
            helper.result()


def _area(window: Window) -> int:
    return (window[2] - window[0]) * (window[3] - window[1])
