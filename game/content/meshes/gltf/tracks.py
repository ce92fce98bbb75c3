"""The values of animation channels between their keys."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats


@dataclass(frozen=True, eq=False)
class Tracks:
    """Channels of one width and interpolation, with their keys end to end so that all are sampled at once."""

    slots: Array  # [channel, width]: what each sets in the state
    firsts: Array  # each channel's first key
    lasts: Array
    times: Array
    values: Array  # [key, 1, width], or [key, 3, width] between a cubic spline's two tangents
    interpolation: str
    rotates: bool

    def at(self, seconds: float) -> Floats:
        passed = np.add.reduceat(self.times <= np.float32(seconds), self.firsts, dtype=np.intp)
        before = self.firsts + np.maximum(passed - 1, 0)
        after = np.minimum(self.firsts + passed, self.lasts)
        start, end = self.values[before].astype(np.float64), self.values[after].astype(np.float64)
        if self.interpolation == "STEP":
            return np.asarray(start[:, 0])
        began = self.times[before].astype(np.float64)[:, None]
        span = self.times[after][:, None] - began
        share = np.clip((seconds - began) / np.where(span > 0, span, np.inf), 0, 1)
        if self.interpolation == "CUBICSPLINE":
            return _hermite(start[:, 1], start[:, 2] * span, end[:, 1], end[:, 0] * span, share)
        if self.rotates:
            return _along_arc(start[:, 0], end[:, 0], share)
        between: Floats = start[:, 0] + (end[:, 0] - start[:, 0]) * share
        return between


def _hermite(start: Floats, leaving: Floats, end: Floats, arriving: Floats, share: Floats) -> Floats:
    rest = 1 - share
    return start + (end - start) * share**2 * (3 - 2 * share) + (leaving * rest - arriving * share) * share * rest


def _along_arc(start: Floats, end: Floats, share: Floats) -> Floats:
    """The shorter way between two rotations. The result isn't of unit length."""
    cosine = (start * end).sum(axis=1, keepdims=True)
    angle = np.maximum(np.arccos(np.minimum(np.abs(cosine), 1)), 1e-6)
    turned: Floats = start * np.sin((1 - share) * angle) + np.where(cosine < 0, -end, end) * np.sin(share * angle)
    turned /= angle
    return turned
