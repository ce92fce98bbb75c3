"""Draws a scene into a frame: it redraws what the canvas lacks, then lays the rest over it, on several threads."""

from functools import partial
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.geometry import Camera
from game.render import ids
from game.render.blending import EFFECTS, MARKS, ComposeOptions
from game.render.canvas import Canvas
from game.render.compose import compose, new_compose_scratch
from game.render.frame import Frame
from game.render.halving import halved
from game.render.hurrying import ViewSpeed
from game.render.lens import Lens, camera_lens
from game.render.light_maps import LightMaps
from game.render.lighting import Lighting, Step
from game.render.meshes import chosen
from game.render.pipeline import Pipeline
from game.render.raster import Batch, Buffers, Window
from game.render.repainting import area_of, begin_repainting
from game.render.scene import Scene, backdrop_of, pixels_per_unit_on_ground, ripples_of, seen_through, shading_of
from game.render.shade import NO_SHADING
from game.render.sheets import APRON, STRIP_SHIFT
from game.render.standing import Standing
from game.render.threads import Threads, Work

COARSE_MOVING = 14.0  # pixels to a unit of length, below which models that move are coarse: under zoom 20
_LITTER_FROM = 20.0  # zoom 28

_SLABS_FOR_EACH = 3  # thread, since in perspective the top of the view has most of the triangles
_HURRY_FROM = 600_000  # pixels for each thread, which are about the most that it can redraw in a frame


class _Drawn(NamedTuple):
    scene: Scene
    lens: Lens
    maps: LightMaps
    hurried: bool


class Renderer:
    def __init__(self, threads: int | None = None) -> None:
        self._threads = Threads(threads)
        self.quality = "high"  # medium leaves out smoothing, and low shadows and litter too. None changes depth or ids.
        self.redrawn = 0.0  # the share of the canvas that the last frame drew afresh
        self.hurries = False  # while a large view turns quickly, its canvas is halved. That changes no depth or id.
        self._drawn: _Drawn | None = None
        self._steady = False  # the last scene stood as the one before
        self._speed = ViewSpeed()
        self._shading = self._canvas_shading = NO_SHADING
        self._begun: Work | None = None
        self._triangles = 0  # on the canvas, when it was last redrawn whole
        self._lighting: Lighting | None = None
        self._size = (0, 0)
        self._standing: Standing

    def anticipate(self, camera: Camera) -> None:
        """If the view has turned, begin the canvas on the other threads, in case the next scene stands as the last.

        Making a scene may change the last one's land. So call this first, and only filling is left to those threads.
        The last frame can still be picked.
        """
        steady, self._steady = self._steady, False
        if not (self._drawn and steady and self._threads.count > 1 and camera.viewport == self._size):
            return
        lens = camera_lens(camera)
        if not lens.shares_plane_with(self._drawn.lens):
            (whole,) = self._plan(self._drawn.scene, lens)
            self._begin(whole).let_begin()

    def draw(self, scene: Scene, camera: Camera, onto: Array | None = None) -> Frame:
        """`onto` is where the picture goes, if not into an array of the renderer's."""
        lens = camera_lens(camera)
        self._steady = self._drawn is not None and scene.stands_as(self._drawn.scene)
        if not (self._steady and self._drawn and lens is self._drawn.lens and self._has_its_light()):
            self._finish_begun()
        self._prepare(scene, camera.viewport)
        picture = self._picture if onto is None else onto
        assert picture.shape == self._picture.shape and picture.flags.c_contiguous
        for window in [] if self._begun else self._plan(scene, lens):  # in turn, since they may overlap
            self._begin(window)
        batch, ends = self._project_layers(scene, lens)
        self._finish_begun()
        self._compose(scene, lens, batch, ends, picture)
        standing = partial(self._depth_and_ids, self._standing)
        return Frame(camera, picture, lens, standing, batch._replace(triangles=batch.triangles[: ends[0]]))

    def _finish_begun(self) -> None:
        begun, self._begun = self._begun, None
        if begun:
            begun.finish()

    def _has_its_light(self) -> bool:
        """For the quality."""
        return self._lighting is not None and self._lighting.shadows == (self.quality != "low")

    def _prepare(self, scene: Scene, size: tuple[int, int]) -> None:
        old = self._drawn and self._drawn.scene
        if old is None or old.meshes is not scene.meshes:
            count = self._threads.count * _SLABS_FOR_EACH + 1  # the last is for what is laid over the canvas
            self._pipelines = [Pipeline(scene.land, scene.meshes, scene.outskirts) for _ in range(count)]
        elif old.land is not scene.land or old.outskirts is not scene.outskirts:
            for pipeline in self._pipelines:
                pipeline.use(scene.land, scene.outskirts)
        if not (self._lighting and self._has_its_light() and self._lighting.can_follow(scene)):
            self._lighting = self._drawn = None  # so that the new maps reuse the memory
            self._shading = self._canvas_shading = NO_SHADING
            self._lighting = Lighting(scene, shadows=self.quality != "low")
        self._lighting.follow(scene)
        if size != self._size:
            self._size = size
            self._drawn = None
            self._canvas = Canvas(size)
            self._picture = np.empty(size[::-1], np.uint32)
            width = self._canvas.buffers.depth.shape[1]
            self._scratches = [new_compose_scratch(width) for _ in range(self._threads.count)]

    def _bake(self, step: Step) -> None:
        bake, pages = step
        self._threads.share(lambda thread, page: bake(self._pipelines[thread], page), pages)

    def _plan(self, scene: Scene, lens: Lens) -> list[Window]:
        """Move the canvas and bake its light. Returns the windows that are new, and then those of animated tiles."""
        assert self._lighting is not None
        pixels_per_unit = pixels_per_unit_on_ground(scene, lens)
        maps = self._lighting.maps_for(pixels_per_unit)
        old = self._drawn or _Drawn(scene, lens, maps, False)
        turned = not lens.shares_plane_with(old.lens)
        self._speed.follow(lens, pixels_per_unit)
        is_large = area_of(lens.window) > _HURRY_FROM * self._threads.count
        hurried = self.hurries and is_large and self._speed.is_fast
        self._canvas_lens = seen = halved(lens) if hurried else lens
        alike = maps is old.maps and scene.stands_as(old.scene) and hurried == old.hurried
        if not (keep := self._drawn is not None and alike and not turned):
            self._shading = shading_of(scene, lens, maps)
            self._canvas_shading = self._shading.through(seen)
            self._backdrop = backdrop_of(scene, seen)
        stale = self._canvas.cover(seen.window, keep)
        painted = self._canvas.painted
        animates = stale != [painted] and scene.frames is not old.scene.frames
        seen = seen.through(painted) if stale or animates else seen
        for step in self._lighting.steps_for(seen, maps) if stale else ():
            self._bake(step)
        if animates and scene.tile_art:
            frames = old.scene.frames or scene.meshes, scene.frames or scene.meshes
            stale += scene.tile_art.windows_changed(*frames, seen)
        self.redrawn = sum(map(area_of, stale)) / area_of(painted)
        near = seen_through(seen, scene, scene.standing, scene.decorations) if stale else self._standing.instances
        self._standing = Standing(scene, lens, near, self.quality != "low" and pixels_per_unit >= _LITTER_FROM)
        self._drawn = _Drawn(scene, lens, maps, hurried)
        return stale

    def _begin(self, window: Window) -> Work:
        self._finish_begun()
        project = partial(self._standing.project, self._canvas_lens)
        paint = self._canvas.buffers, self._backdrop, self._canvas_shading
        share = area_of(window) / area_of(self._canvas.painted)
        expected = self._triangles * share
        self._begun, count = begin_repainting(window, project, paint, self._threads, self._pipelines[:-1], expected)
        self._triangles = count if share == 1 else self._triangles
        return self._begun

    def _depth_and_ids(self, standing: Standing, window: Window) -> Buffers:
        """They are drawn again if the canvas is halved, or is already another frame's."""
        if standing is self._standing and self._canvas_lens is standing.lens:
            return self._canvas.copy_of(window)
        return standing.depth_and_ids(window)

    def _project_layers(self, scene: Scene, lens: Lens) -> tuple[Batch, tuple[int, ...]]:
        """With where each layer's triangles stop."""
        pipeline = self._pipelines[-1]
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
        return pipeline.batch((top & -2, bottom), STRIP_SHIFT, APRON), tuple(ends)

    def _compose(self, scene: Scene, lens: Lens, batch: Batch, ends: tuple[int, ...], picture: Array) -> None:
        assert self._drawn is not None
        shaded = self.quality != "low" and (lens.perspective or lens.pixels_per_unit >= COARSE_MOVING)
        ripples = ripples_of(scene, lens)
        options = ComposeOptions(
            self.quality == "high", shaded, scene.outlines, ids.SCENERY, ripples, self._drawn.hurried
        )
        strips_taken = np.zeros(1, np.int64)
        setting = self._canvas.buffers, lens.window, batch, ends, self._shading, options, picture, strips_taken
        Work(lambda thread: compose(*setting, self._scratches[thread]), self._threads.worth(picture.size)).finish()
