"""The view that the game's own screens draw and pick with, tied to a `Game`."""

import reprlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from game.api import arguments
from game.api.game import Game
from game.base.view_limits import LARGEST_PICTURE, PITCH_LIMITS, ZOOM_LIMITS
from game.geometry import Camera
from game.geometry.ray import Point
from game.geometry.view import View
from game.picking import Hit
from game.picking.backends import PickSource, Pixel
from game.picking.policy import pick_place, pick_thing
from game.scene.framing import home_tile
from game.scene.level_art import LevelArt
from game.scene.pack_art import art_for
from game.sim.events import Event
from game.sim.world import World
from game.terrain import Tile
from game.view import world_view

if TYPE_CHECKING:
    import pygame


class WorldView:
    """The options are those of `tilehold render`. Use it on the thread that uses its game."""

    __slots__ = ("__weakref__", "_animated", "_game", "_level_art", "_view")

    def __init__(
        self,
        game: Game,
        size: Sequence[int] = (1280, 720),
        look_at: Sequence[int] | None = None,
        zoom: float = 64,
        yaw: float = 0,
        pitch: float = 30,
        perspective: bool = False,
        map_art: bool = True,
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"game must be a Game, from Game.open, not {reprlib.repr(game)}")
        self._game = game
        home = View(self._world.terrain.centre(home_tile(self._world)))
        self._level_art = LevelArt(arguments.flag(map_art, "map_art"))
        graphics = world_view.Graphics(art_for(self._world.rules).art, level_art=self._level_art)
        self._view = world_view.WorldView(graphics, self._world, home)
        self.adjust(size=size, look_at=look_at, zoom=zoom, yaw=yaw, pitch=pitch, perspective=perspective)
        self._animated = False
        game._listeners.add(self)

    @property
    def _world(self) -> World:
        return self._game._session.world

    @property
    def camera(self) -> Camera:
        """For placing your own drawing over the world."""
        return self._view.view.camera

    def adjust(
        self,
        *,
        size: Sequence[int] | None = None,
        look_at: Sequence[int] | None = None,
        zoom: float | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        perspective: bool | None = None,
        map_art: bool | None = None,
    ) -> None:
        """Change the options that are given, and keep the rest."""
        view = self._view.view
        if size is not None:
            view = replace(view, viewport=arguments.whole_pair(size, "size", 1, LARGEST_PICTURE))
        if look_at is not None:
            view = replace(view, target=self._centre_of(arguments.whole_pair(look_at, "look_at")))
        if zoom is not None:
            view = replace(view, zoom=arguments.number(zoom, "zoom", *ZOOM_LIMITS))
        if yaw is not None:
            view = replace(view, yaw=arguments.number(yaw, "yaw"))
        if pitch is not None:
            view = replace(view, pitch=arguments.number(pitch, "pitch", *PITCH_LIMITS))
        if perspective is not None:
            view = replace(view, perspective=arguments.flag(perspective, "perspective"))
        if map_art is not None:
            self._level_art.shown = arguments.flag(map_art, "map_art")
        self._view.controller.view = view

    def pan(self, right: float, down: float) -> None:
        """Move the camera by pixels, as the game's keys do. It stops at the map's edge."""
        self._view.controller.pan(arguments.number(right, "right"), arguments.number(down, "down"))

    def draw(self, surface: "pygame.Surface", seconds: float | None = None, *, selected: Iterable[int] = ()) -> None:
        """The game as it stands, exactly as `tilehold render` draws it.

        Given the `seconds` since the last frame, it is animated: units glide and stride, smoke rises and dusk fades.
        The `selected` units and buildings are marked as in the game.
        """
        import pygame

        if not isinstance(surface, pygame.Surface):
            raise TypeError(f"surface must be a pygame Surface, not {reprlib.repr(surface)}")
        if surface.size != self.camera.viewport:
            sizes = "the surface is {}×{} and the view {}×{}".format(*surface.size, *self.camera.viewport)
            raise ValueError(f"{sizes}. Call view.adjust(size={surface.size}) first.")
        if seconds is not None:
            seconds = arguments.number(seconds, "seconds", 0)
        self._prepare(seconds, arguments.ids(selected, "selected"))
        self._view.draw(surface)

    def pick(self, pixel: Sequence[float]) -> Hit | None:
        """The ground under a pixel, even through a roof. None for the sky, or outside the picture."""
        inside = self._inside(pixel)
        return pick_place(PickSource(self._world.terrain, self.camera), inside) if inside else None

    def pick_object(self, pixel: Sequence[float]) -> Hit | None:
        """The building or unit that a click there would select in the game, with its id as `object`; or None.

        It goes by the frame last drawn, which is what your user saw, or if there is none by the game as it stands.
        """
        inside = self._inside(pixel)
        hit = pick_thing(self._last_frame(), inside) if inside else None
        return hit if hit and hit.object else None

    def bounds(self, id: int) -> tuple[Point, Point] | None:
        """The low and high corners of the box round a building or a unit, in the frame last drawn."""
        key = arguments.whole(id, "id", 0)
        bodies = self._last_frame().bodies
        assert bodies is not None
        rows = np.flatnonzero(bodies.ids == key)
        return (tuple(bodies.low[rows[0]].tolist()), tuple(bodies.high[rows[0]].tolist())) if len(rows) else None

    def _last_frame(self) -> PickSource:
        if self._view.shown.frame is None:
            self._prepare(None)
            self._view.render()
        return self._view.shown

    def _prepare(self, seconds: float | None, selected: Collection[int] = ()) -> None:
        self._animated = seconds is not None
        if seconds is None:
            self._view.builder.reset_animation()
            self._view.prepare(self._world, selected=selected)
        else:
            self._view.prepare(self._world, selected=selected, seconds=seconds, between=self._game._part_tick + 0.5)

    def _centre_of(self, tile: Tile) -> Point:
        terrain = self._world.terrain
        if not terrain.contains(tile):
            raise ValueError(
                f"look_at {tile} is off the map, which runs from (0, 0) to {terrain.width - 1, terrain.height - 1}"
            )
        return terrain.centre(tile)

    def _inside(self, pixel: Sequence[float]) -> Pixel | None:
        x, y = arguments.number_pair(pixel, "pixel")
        width, height = self.camera.viewport
        return (int(x), int(y)) if 0 <= x < width and 0 <= y < height else None

    def _before_tick(self) -> None:
        if self._animated:
            self._view.before_tick(self._world)

    def _on_events(self, events: list[Event]) -> None:
        if self._animated:
            self._view.add_events(events)
