"""Draws a scene into a frame: it redraws what the canvas lacks, then lays the rest over it, on several threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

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
from game.render.shade import NO_SHADING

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


class _Drawn(NamedTuple):
    scene: Scene
    lens: Lens
    maps: LightMaps | None  # None while the canvas is unfinished


class _Begun(NamedTuple):
    filling: Future[None]
    rest: Window


class Renderer:
    def __init__(self, threads: int | None = None) -> None:
        self._threads = min(threads or os.cpu_count() or 1, _MOST_THREADS)
        self.quality = "high"  # medium leaves out smoothing, and low shadows and litter too. None changes depth or ids.
        self.redrawn = 0.0  # the share of the canvas that the last frame drew afresh
        self.hurries = False  # a frame that turns or zooms is shaded more coarsely, with the same depth and ids
        self._drawn: _Drawn | None = None
        self._steady = False  # the last scene stood as the one before
        self._shading = NO_SHADING
        self._begun: _Begun | None = None
        self._lighting: Lighting | None = None
        self._size = (0, 0)

    def anticipate(self, camera: Camera) -> None:
        """If the view has turned, begin the canvas on another thread, in case the next scene stands as the last.

        Making a scene may change the last one's land. So call this first, and only filling is left to that thread.
        """
        self._drop_begun()
        steady, self._steady = self._steady, False
        if not (self._drawn and steady and self._threads > 1 and camera.viewport == self._size):
            return
        lens = camera_lens(camera)
        if lens.shares_plane_with(self._drawn.lens):
            return
        scene = self._drawn.scene
        (whole,), _ = self._plan(scene, lens)
        left, top, right, bottom = whole
        middle = top + (bottom - top) // (self._threads + 1) // CELL * CELL
        filling = self._projected(self._pipelines[-1], (left, top, right, middle))
        self._begun = _Begun(_pool().submit(filling), (left, middle, right, bottom))

    def draw(self, scene: Scene, camera: Camera, onto: Array | None = None) -> Frame:
        """`onto` is where the picture goes, if not into an array of the renderer's."""
        lens = camera_lens(camera)
        self._steady = self._drawn is not None and scene.stands_as(self._drawn.scene)
        if not (self._steady and self._drawn and lens is self._drawn.lens and self._has_its_light()):
            self._drop_begun()
        self._prepare(scene, camera.viewport)
        picture = self._picture if onto is None else onto
        assert picture.shape == self._picture.shape and picture.flags.c_contiguous
        begun, self._begun = self._begun, None
        for windows in [[begun.rest]] if begun else self._plan(scene, lens):  # in turn, since they may overlap
            slabs = [slab for window in windows for slab in self._slabs(window)]
            self._share(lambda thread, slab: self._projected(self._pipelines[thread], slab)(), slabs)
        if begun:
            begun.filling.result()
        return Frame(camera, picture, lens, self._canvas.buffers, self._lay_over(scene, lens, picture))

    def _drop_begun(self) -> None:
        if self._begun and self._drawn:
            self._begun.filling.result()
            self._begun = None
            self._drawn = self._drawn._replace(maps=None)

    def _has_its_light(self) -> bool:
        """For the quality."""
        return self._lighting is not None and self._lighting.shadows == (self.quality != "low")

    def _prepare(self, scene: Scene, size: tuple[int, int]) -> None:
        old = self._drawn and self._drawn.scene
        if old is None or old.meshes is not scene.meshes:
            self._pipelines = [Pipeline(scene.land, scene.meshes, scene.outskirts) for _ in range(self._threads + 1)]
        elif old.land is not scene.land or old.outskirts is not scene.outskirts:
            for pipeline in self._pipelines:
                pipeline.use(scene.land, scene.outskirts)
        if not (self._lighting and self._has_its_light() and self._lighting.can_follow(scene)):
            self._lighting, self._drawn, self._shading = None, None, NO_SHADING  # so that the new maps reuse the memory
            self._lighting = Lighting(scene, shadows=self.quality != "low")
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

    def _plan(self, scene: Scene, lens: Lens) -> tuple[list[Window], list[Window]]:
        """Move the canvas and bake its light. Returns the windows that are new, and those of animated tiles."""
        assert self._lighting is not None
        maps = self._lighting.maps_for(pixels_per_unit_on_ground(scene, lens))
        old_scene, old_lens, old_maps = self._drawn or (scene, lens, None)
        turned = not lens.shares_plane_with(old_lens)
        if not (keep := maps is old_maps and scene.stands_as(old_scene) and not (turned or self._shading.hurried)):
            hurried = self.hurries and turned and scene.land is old_scene.land
            self._shading = shading_of(scene, lens, maps)._replace(hurried=hurried)
            self._backdrop = backdrop_of(scene, lens)
        stale = self._canvas.cover(lens.window, keep)
        painted = self._canvas.painted
        for step in self._lighting.steps_for(lens.through(painted), maps) if stale else ():
            self._bake(step)
        animated = []
        if stale != [painted] and scene.tile_art and scene.frames is not old_scene.frames:
            frames = old_scene.frames or scene.meshes, scene.frames or scene.meshes
            animated = scene.tile_art.windows_changed(*frames, lens.through(painted))
        self.redrawn = sum(map(_area, stale + animated)) / _area(painted)
        if self.redrawn:
            self._standing = seen_through(lens.through(painted), scene, scene.standing, scene.decorations)
            self._litter = self.quality != "low" and pixels_per_unit_on_ground(scene, lens) >= _LITTER_FROM
        self._drawn = _Drawn(scene, lens, maps)
        return stale, animated

    def _projected(self, pipeline: Pipeline, window: Window) -> Callable[[], None]:
        """Of the canvas that is planned. Returns the call that fills it."""
        assert self._drawn is not None
        scene, lens, _ = self._drawn
        pipeline.begin(lens.through(window), scene.light, COARSE_STANDING)
        pipeline.add_land(scenery=scene.tile_art is None, litter=self._litter)
        if scene.tile_art:  # which may cover whatever is drawn before it
            pipeline.add_tile_art(scene.tile_art, scene.frames or scene.meshes)
            pipeline.add_land(ground=False)
        pipeline.add(self._standing, light=scene.town_light)
        buffers = self._canvas.buffers
        return partial(repaint, buffers, window, pipeline.batch(), self._backdrop, self._shading, pipeline.spans)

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
