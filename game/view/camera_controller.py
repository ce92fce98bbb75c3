"""Moves the player's view: panning, zooming and turning, with easing."""

import math
from dataclasses import replace

from game.geometry.ray import Point
from game.geometry.view import MAX_PITCH, MAX_ZOOM, MIN_PITCH, MIN_ZOOM, UP, View
from game.picking import pick_ground
from game.terrain import Terrain, Tile

ScreenPoint = tuple[float, float]

_ZOOM_STEP = 2**0.25
_EASING = 18.0  # the share of the way that is left shrinks by e this many times a second
_GLIDING = 4.5  # likewise, but slow enough for the player to see where the view is going
_DEGREES_PER_PIXEL = 0.3


class CameraController:
    def __init__(self, terrain: Terrain, view: View) -> None:
        self.terrain = terrain
        self.view = view
        self.eased = True
        self._wanted_yaw: float | None = None
        self._wanted_target: Point | None = None
        self._zoom_left = 0.0  # as a logarithm
        self._anchor: tuple[Point, ScreenPoint, bool] | None = None  # what zooming holds still; is it ground?
        self._unpanned = (0.0, 0.0)  # the fractions of a pixel left over
        self._grabbed: Point | None = None

    def resize(self, viewport: tuple[int, int]) -> None:
        self.view = replace(self.view, viewport=viewport)
        self._anchor = None

    def look_at(self, tile: Tile) -> None:
        self.view = replace(self.view, target=self.terrain.centre(tile))
        self._anchor = None
        self._wanted_target = None

    def glide_to(self, tile: Tile, above: float = 0) -> None:
        """Until the player moves the view. It ends that share of the window's height `above` the middle."""
        centred = replace(self.view, target=self.terrain.centre(tile))
        self._wanted_target = centred.panned(0, above * centred.viewport[1]).target
        self._anchor = None

    def pan(self, right: float, down: float) -> None:
        """By pixels on screen. Only whole ones are taken, so that the picture slides and needn't be redrawn."""
        view = self.view
        rise = math.sin(math.radians(self.view.pitch))
        right = right + self._unpanned[0]
        down = down * min(2 * rise, 1) + self._unpanned[1]
        self._unpanned = (right - round(right), down - round(down))
        self._anchor = None
        self._move(view.panned(round(right), round(down)))

    def grab(self, position: ScreenPoint) -> None:
        self._grabbed = self._under(position)[0]

    def drag(self, position: ScreenPoint) -> None:
        """Keeps the ground that was grabbed under the cursor."""
        if self._grabbed is not None:
            self._anchor = None
            self._move(self.view.pinned(self._grabbed, position))

    def zoom(self, notches: float, position: ScreenPoint) -> None:
        now = math.log(self.view.zoom)
        wanted = now + self._zoom_left + notches * math.log(_ZOOM_STEP)
        self._zoom_left = min(max(wanted, min(math.log(MIN_ZOOM), now)), max(math.log(MAX_ZOOM), now)) - now
        if self._anchor is None or self._anchor[1] != position:
            point, on_ground = self._under(position)
            self._anchor = None if point is None else (point, position, on_ground)

    def turn_quarter(self, direction: int) -> None:
        """To the next of the four square views."""
        self._centre_on_ground()
        quarters = (self.view.yaw if self._wanted_yaw is None else self._wanted_yaw) / 90
        wanted = math.floor(quarters + 1e-6) + 1 if direction > 0 else math.ceil(quarters - 1e-6) - 1
        self._wanted_yaw = wanted * 90.0

    def begin_orbit(self) -> None:
        self._centre_on_ground()
        self._wanted_yaw = None

    def orbit(self, right: float, down: float) -> None:
        pitch = min(max(self.view.pitch + down * _DEGREES_PER_PIXEL, MIN_PITCH), MAX_PITCH)
        self.view = replace(self.view, yaw=self.view.yaw - right * _DEGREES_PER_PIXEL, pitch=pitch)

    def reset_tilt(self) -> None:
        self._centre_on_ground()
        self.view = replace(self.view, pitch=View.pitch)

    def switch_projection(self) -> None:
        self._centre_on_ground()
        self.view = replace(self.view, perspective=not self.view.perspective)

    def update(self, seconds: float) -> None:
        share = 1 - math.exp(-_EASING * seconds) if self.eased else 1.0
        if wanted := self._wanted_target:
            left = math.exp(-_GLIDING * seconds) if self.eased and math.dist(wanted, self.view.target) > 0.05 else 0
            x, height, y = (end + (now - end) * left for now, end in zip(self.view.target, wanted, strict=True))
            self.view = replace(self.view, target=(x, height, y))
            self._wanted_target = wanted if left else None
        if self._wanted_yaw is not None:
            left = (self._wanted_yaw - self.view.yaw) * (1 - share)
            left = left if abs(left) > 0.2 else 0
            self.view = replace(self.view, yaw=self._wanted_yaw - left)
            self._wanted_yaw = self._wanted_yaw if left else None
        if self._zoom_left:
            change = self._zoom_left * (share if abs(self._zoom_left) > 0.004 else 1)
            self._zoom_left -= change
            self.view = replace(self.view, zoom=self.view.zoom * math.exp(change))
            if self._anchor is not None:
                point, position, on_ground = self._anchor
                if on_ground:  # the map stays in sight, and holding the view to it would make the zoom creep
                    self.view = self.view.pinned(point, position)
                else:
                    self._move(self.view.pinned(point, position))

    def _under(self, position: ScreenPoint) -> tuple[Point | None, bool]:
        ray = self.view.camera.ray(position)
        hit = pick_ground(self.terrain, ray)
        return (hit.point, True) if hit else (ray.hit_plane(self.view.target, UP), False)

    def _centre_on_ground(self) -> None:
        """Turning goes round what is in the middle of the window, which on a hill is not at the target's height."""
        point, on_ground = self._under((self.view.viewport[0] / 2, self.view.viewport[1] / 2))
        self._anchor = None
        if point is not None and on_ground:
            self.view = self.view.refocused(point)

    def _move(self, view: View) -> None:
        """Take a new view, but go no further off the map than now."""
        self._wanted_target = None
        x, height, y = view.target
        old_x, _, old_y = self.view.target
        x = min(max(x, min(old_x, 0)), max(old_x, self.terrain.width))
        y = min(max(y, min(old_y, 0)), max(old_y, self.terrain.height))
        self.view = replace(view, target=(x, height, y))
