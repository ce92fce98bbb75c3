"""Frames the player's town in the room that a menu leaves, and turns slowly round it."""

import math
from dataclasses import replace

import numpy as np
import pygame

from game.content.rules import SUBTILE
from game.geometry.ray import Point, as_point, vector
from game.geometry.view import View
from game.scene.framing import home_tile
from game.sim.figures import town_buildings
from game.sim.world import World
from game.view.camera_controller import CameraController

_ARRIVAL = 1.6  # seconds
_TURNING = 30.0  # seconds, after which the loop can rest
_TURN = 90.0  # degrees in that time
_MARGIN = 2.0  # tiles
_TALLEST = 2.0
_FRAMED_PERCENT = 85  # of the buildings, so that one far sawmill doesn't make the rest tiny
_ZOOMS = (24, 96)  # in a window 720 pixels high


class TownTour:
    def __init__(self, camera: CameraController, world: World, moving: bool) -> None:
        self._camera = camera
        self._before = camera.view
        self._moving = moving
        self._seconds = 0.0
        self._middle, self._radius = _extent(world)

    def update(self, seconds: float, room: pygame.Rect | None) -> None:
        if not room:
            return
        self._seconds = min(self._seconds + seconds, _TURNING)
        before = replace(self._before, viewport=self._camera.view.viewport)
        turned = _TURN * math.sin(self._seconds / _TURNING * math.pi / 2) * self._moving
        wanted = self._framed(replace(before, yaw=before.yaw + turned), room)
        left = (1 + math.cos(math.pi * min(self._seconds / _ARRIVAL, 1))) / 2 * self._moving
        self._camera.view = replace(
            wanted,
            target=as_point(vector(wanted.target) + (vector(before.target) - vector(wanted.target)) * left),
            zoom=wanted.zoom * (before.zoom / wanted.zoom) ** left,
            pitch=wanted.pitch + (before.pitch - wanted.pitch) * left,
        )

    def end(self) -> None:
        self._camera.view = replace(self._before, viewport=self._camera.view.viewport)

    def _framed(self, view: View, room: pygame.Rect) -> View:
        width, height = view.viewport
        rise = math.sin(math.radians(View.pitch))
        pixels_a_tile = min(room.width / (2 * self._radius), room.height / (2 * self._radius * rise + _TALLEST))
        least, most = (zoom * max(height / 720, 0.5) for zoom in _ZOOMS)
        zoom = min(max(pixels_a_tile * math.sqrt(2), least), most)
        centred = replace(view, target=self._middle, zoom=zoom, pitch=View.pitch)
        return centred.panned(width / 2 - room.centerx, height / 2 - room.centery - zoom / 2)


def _extent(world: World) -> tuple[Point, float]:
    """The town's middle and its radius."""
    places = np.array([building.centre for building in town_buildings(world)]) / SUBTILE
    if not len(places):
        return world.terrain.centre(home_tile(world)), _MARGIN
    gaps = np.hypot(*(places - np.median(places, axis=0)).T)
    places = places[gaps <= np.percentile(gaps, _FRAMED_PERCENT, method="higher")]
    x, y = ((places.min(axis=0) + places.max(axis=0)) / 2).tolist()
    height = float(np.mean([world.terrain.centre((int(i), int(j)))[1] for i, j in places[:100]]))
    return (x, height, y), float(np.hypot(*(places - (x, y)).T).max()) + _MARGIN
