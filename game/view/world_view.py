"""A world through a camera. The screens, `render`, `pick` and other people's programs all draw and pick with it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from game.base.arrays import Array
from game.geometry.view import View
from game.picking.backends import PickSource
from game.render.frame import Frame
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.scene.art import Art
from game.scene.builder import SceneBuilder
from game.scene.level_art import LevelArt
from game.scene.preview import Preview, Tag
from game.sim.events import Event
from game.sim.world import World
from game.view.camera_controller import CameraController
from game.view.surfaces import SurfacePixels

if TYPE_CHECKING:
    import pygame


@dataclass
class Graphics:
    """What views can share, if only one of them is shown at a time."""

    art: Art
    renderer: Renderer = field(default_factory=Renderer)
    level_art: LevelArt = field(default_factory=LevelArt)


class WorldView:
    """Each frame: `prepare`, then `draw` or `render`. Pick against `shown`, which is what the user saw."""

    def __init__(self, graphics: Graphics, world: World, view: View) -> None:
        self.controller = CameraController(world.terrain, view)
        map_art = graphics.level_art.shown_for(world.level)
        self.builder = SceneBuilder(graphics.art, world.terrain, map_art, world.level.landscape)
        self.shown = PickSource(world.terrain, view.camera)
        self.tags: list[Tag] = []
        self.reduced_motion = False
        self.hurries = False  # see `Renderer.hurries`
        self.still = False  # the last frame had the same view as the one before, and no passing effect
        self._graphics = graphics
        self._scene: Scene | None = None
        self._pixels = SurfacePixels()

    @property
    def view(self) -> View:
        return self.controller.view

    def before_tick(self, world: World) -> None:
        """So that units glide from where they are now."""
        self.builder.motion.remember(world)

    def add_events(self, events: list[Event]) -> None:
        self.builder.effects.add(events)

    def anticipate(self) -> None:
        """Once the view is as it will be drawn. The sooner it is called, the more other threads do meanwhile."""
        self._graphics.renderer.hurries = self.hurries
        self._graphics.renderer.anticipate(self.view.camera)

    def prepare(
        self,
        world: World,
        preview: Preview | None = None,
        selected: Collection[int] = (),
        seconds: float = 0.0,
        between: float = 1.0,
        paused: bool = False,
    ) -> None:
        """`seconds` have passed since the last frame, and `between` is how far on the next tick is."""
        camera = self.view.camera
        self.anticipate()
        art = self._graphics.art
        map_art = self._graphics.level_art.shown_for(world.level)
        builder = self.builder
        same_art = builder.art is art and builder.map_art is map_art and builder.landscape == world.level.landscape
        if not (same_art and builder.take_terrain(world.terrain)):
            self.builder = SceneBuilder(art, world.terrain, map_art, world.level.landscape)
        self.controller.terrain = world.terrain
        self.builder.reduced_motion = self.reduced_motion
        self.builder.paused = paused
        built = self.builder.build(world, preview, selected, seconds, between, camera)
        self.still = camera is self.shown.camera and self.builder.settled
        self.shown = PickSource(world.terrain, camera, built.bodies)
        self.tags = built.tags
        self._scene = built.scene

    def render(self, onto: Array | None = None) -> Frame:
        """Into `onto`, or else an array of the renderer's."""
        assert self._scene is not None
        frame = self._graphics.renderer.draw(self._scene, self.shown.camera, onto)
        self.shown = replace(self.shown, frame=frame)
        return frame

    def draw(self, surface: "pygame.Surface") -> None:
        with self._pixels.of(surface) as pixels:
            self.render(pixels)


def picture_of(graphics: Graphics, world: World, view: View) -> Array:
    """One frame, as RGB [y, x, 3]."""
    world_view = WorldView(graphics, world, view)
    world_view.prepare(world)
    return world_view.render().rgb()
