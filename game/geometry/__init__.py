"""Cameras and rays in float64. Usable from any program: nothing here opens a window."""

from game.geometry.camera import Camera
from game.geometry.ray import Ray

__all__ = ["Camera", "Ray"]
