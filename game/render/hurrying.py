"""Judges whether the view moves fast enough to hide a coarser picture."""

import math

from game.render.lens import Lens

# In degrees a frame, averaged over the last few. The gap between them keeps an uneven drag from flickering.
_HURRY_ABOVE = 0.35
_SHARP_BELOW = 0.08
_FASTEST = 1.0  # that one frame counts for, so that a single jump isn't enough
_NEWEST_SHARE = 0.25
_DEGREES_TO_A_DOUBLING = 7.0  # of the zoom; so one notch of the wheel isn't enough either


class ViewSpeed:
    def __init__(self) -> None:
        self.is_fast = False
        self._average = 0.0
        self._last: tuple[Lens, float] | None = None

    def follow(self, lens: Lens, pixels_per_unit: float) -> None:
        """Once a frame."""
        before, scale = self._last or (lens, pixels_per_unit)
        self._last = lens, pixels_per_unit
        moved = 0.0
        if not lens.shares_plane_with(before):
            tilted = abs(float(lens.matrix[4, 1] - before.matrix[4, 1]))
            zoomed = abs(math.log2(max(pixels_per_unit, 1e-9) / max(scale, 1e-9)))
            moved = math.degrees(math.dist(lens.right, before.right) + tilted) + zoomed * _DEGREES_TO_A_DOUBLING
        self._average += (min(moved, _FASTEST) - self._average) * _NEWEST_SHARE
        self.is_fast = self._average > (_SHARP_BELOW if self.is_fast else _HURRY_ABOVE)
