"""Steering the camera with the mouse and the keys."""

import pygame

from game.picking.backends import Pixel
from game.scene.framing import home_tile
from game.shell.shell import Shell
from game.shell.viewport.minimap import Minimap
from game.sim.world import World
from game.view.camera_controller import CameraController, ScreenPoint

_PAN_SPEED = 1.1  # window heights a second
_EDGE = 3  # pixels
_EDGE_DELAY = 0.15  # seconds, so that a mouse on its way out doesn't pan
_SIDEWAYS_SCROLL = 40


class CameraInput:
    def __init__(self, shell: Shell, controller: CameraController, minimap: Minimap) -> None:
        self.gesture: tuple[str, int] | None = None  # its name, and the button that holds it
        self.last_position: Pixel = (0, 0)
        self._shell = shell
        self._controller = controller
        self._minimap = minimap
        self._seconds_at_edge = 0.0

    def handle(self, event: pygame.Event, world: World) -> bool:
        """Returns whether the event was the camera's."""
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(event)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and self.gesture is None:
            return self._begin_gesture(event.button, event.pos)
        if event.type == pygame.MOUSEMOTION:
            self._continue_gesture(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and self.gesture and self.gesture[1] == event.button:
            self.gesture = None
            return True
        return self._act(self._shell.controls.action(event), world)

    def update(self, seconds: float) -> None:
        controls = self._shell.controls
        if self._shell.screens.menu is None and self.gesture is None:
            right, down = self._edge_push(seconds)
            if self._shell.gui.focus is None:
                right += controls.held("pan_right") - controls.held("pan_left")
                down += controls.held("pan_down") - controls.held("pan_up")
            if right or down:
                step = (
                    pygame.Vector2(right, down).normalize() * _PAN_SPEED * self._controller.view.viewport[1] * seconds
                )
                self._controller.pan(step.x, step.y)
        self._controller.eased = not self._shell.settings.reduced_motion
        self._controller.update(seconds)

    def _scroll(self, event: pygame.Event) -> None:
        position = self._shell.controls.position
        if position is None or not self._shell.gui.covers(position):
            # Not `precise_y`: pygame-ce drops a trackpad's small steps, and only `y` carries their sum.
            self._controller.zoom(event.y, self._aim(position))
            if event.x and not event.y:
                self._controller.pan(event.x * _SIDEWAYS_SCROLL, 0)

    def _aim(self, position: Pixel | None) -> ScreenPoint:
        width, height = self._controller.view.viewport
        return (width / 2, height / 2) if position is None else (position[0] + 0.5, position[1] + 0.5)

    def _begin_gesture(self, button: int, position: Pixel) -> bool:
        controls = self._shell.controls
        self.last_position = position
        if self._minimap.place.collidepoint(position) and button == pygame.BUTTON_LEFT:
            self.gesture = "minimap", button
            self._continue_gesture(position)
        elif self._shell.gui.covers(position) or button > pygame.BUTTON_RIGHT:
            return False
        elif controls.alt:
            self.gesture = "orbit", button
            self._controller.begin_orbit()
        elif button == pygame.BUTTON_MIDDLE or (controls.ctrl and button == pygame.BUTTON_LEFT):
            self.gesture = "grab", button
            self._controller.grab(self._aim(position))
        return self.gesture is not None

    def _continue_gesture(self, position: Pixel) -> None:
        match self.gesture:
            case ("minimap", _):
                self._controller.look_at(self._minimap.tile_at(position))
            case ("orbit", _):
                self._controller.orbit(position[0] - self.last_position[0], position[1] - self.last_position[1])
            case ("grab", _):
                self._controller.drag(self._aim(position))
        self.last_position = position

    def _act(self, action: str | None, world: World) -> bool:
        match action:
            case "turn_left" | "turn_right":
                self._controller.turn_quarter(1 if action == "turn_right" else -1)
            case "zoom_in" | "zoom_out":
                self._controller.zoom(2 if action == "zoom_in" else -2, self._aim(None))
            case "perspective":
                self._controller.switch_projection()
            case "usual_tilt":
                self._controller.reset_tilt()
            case "home":
                self._controller.look_at(home_tile(world))
            case _:
                return False
        return True

    def _edge_push(self, seconds: float) -> tuple[int, int]:
        width, height = self._controller.view.viewport
        x, y = self._shell.controls.position or (width // 2, height // 2)
        push = (x >= width - _EDGE) - (x < _EDGE), (y >= height - _EDGE) - (y < _EDGE)
        self._seconds_at_edge = self._seconds_at_edge + seconds if any(push) else 0.0
        return push if self._seconds_at_edge > _EDGE_DELAY and self._shell.settings.edge_scrolling else (0, 0)
