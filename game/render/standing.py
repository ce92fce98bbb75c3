"""All that stands still in a view, which is what the canvas holds."""

from typing import NamedTuple

from game.base.arrays import Array
from game.render.lens import Lens
from game.render.pipeline import Pipeline
from game.render.raster import Buffers, Window, new_buffers
from game.render.scene import Scene

COARSE_STANDING = 9.0  # pixels to a unit of length, below which models are coarse: under zoom 13


class Standing(NamedTuple):
    scene: Scene
    lens: Lens
    instances: Array  # those of the scene's that may show on the canvas
    litter: bool

    def project(self, lens: Lens, pipeline: Pipeline, window: Window) -> None:
        """Through its own lens or a halved one, with the same detail."""
        scene = self.scene
        size = lens.pixels_per_unit / self.lens.pixels_per_unit
        pipeline.begin(lens.through(window), scene.light, COARSE_STANDING * size)
        pipeline.add_land(scenery=scene.tile_art is None, litter=self.litter)
        if scene.tile_art:  # which may cover whatever is drawn before it
            pipeline.add_tile_art(scene.tile_art, scene.frames or scene.meshes)
            pipeline.add_land(ground=False)
        pipeline.add(self.instances, light=scene.town_light)

    def depth_and_ids(self, window: Window) -> Buffers:
        pipeline = Pipeline(self.scene.land, self.scene.meshes, self.scene.outskirts)
        left, top, right, bottom = window
        buffers = new_buffers(right - left, bottom - top, left, top)
        self._replace(litter=False).project(self.lens, pipeline, window)
        pipeline.fill(buffers)
        return buffers
