"""The one place that ranks hits."""

import math
from collections.abc import Container

import numpy as np

from game.base.arrays import Floats
from game.picking.backends import METHODS, PickSource, Pixel
from game.picking.hit import Hit

_AT_ITS_FEET = 1.2  # ground this much nearer than a unit's centre doesn't hide the unit


def pick(source: PickSource, pixel: Pixel, method: str) -> Hit | None:
    """One method's answer: its nearest hit."""
    return min(METHODS[method](source, pixel), key=lambda hit: (hit.distance, hit.object or 0), default=None)


def pick_place(source: PickSource, pixel: Pixel) -> Hit | None:
    """For placing and for move orders: the ground, even through a roof."""
    return pick(source, pixel, "ground")


def pick_thing(source: PickSource, pixel: Pixel) -> Hit | None:
    """For hover, selection, demolishing and attacking: the exact pixel, or else a unit that was just missed."""
    bodies = source.bodies
    exact = pick(source, pixel, "buffer")
    assert bodies is not None

    def centre(hit: Hit) -> Floats | None:
        """If it is on a unit."""
        rows = np.flatnonzero((bodies.ids == (hit.object or 0)) & bodies.is_unit)
        return (bodies.low[rows[0]] + bodies.high[rows[0]]) / 2 if len(rows) else None

    if exact and centre(exact) is not None:
        return exact
    # Trees hide no unit, so one in a wood can still be picked. Buildings and hills do.
    cover = exact if exact and exact.object else pick_place(source, pixel)
    limit = math.inf if cover is None else cover.distance + (0 if cover.object else _AT_ITS_FEET)
    near = (hit for hit in METHODS["plane"](source, pixel) if hit.distance <= limit)
    missed = {hit: math.dist(hit.point, middle) for hit in near if (middle := centre(hit)) is not None}
    return min(missed, key=missed.__getitem__, default=exact)


def pick_through_cover(source: PickSource, pixel: Pixel, units: Container[int]) -> Hit | None:
    """One of these units, whatever stands in front of it."""
    hits = (hit for hit in METHODS["hitbox"](source, pixel) if hit.object in units)
    return min(hits, key=lambda hit: hit.distance, default=None)


def units_in_box(source: PickSource, corner: Pixel, opposite: Pixel) -> list[int]:
    bodies = source.bodies
    assert bodies is not None
    centres = ((bodies.low + bodies.high) / 2)[bodies.is_unit]
    places = source.camera.project_many(centres)
    slack = source.camera.pixels_per_unit(centres)[:, None] * 0.2
    inside = (places >= np.minimum(corner, opposite) - slack) & (places <= np.maximum(corner, opposite) + 1 + slack)
    return list(bodies.ids[bodies.is_unit][inside.all(axis=1)].tolist())


def pixels_crossed(source: PickSource, start: Pixel, end: Pixel) -> list[Pixel]:
    """One on each thing and each tile that shows along a straight stroke, in order."""
    assert source.frame is not None
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    pixels = np.linspace(start, end, count).round().astype(np.int64)
    pixels = pixels[((pixels >= 0) & (pixels < source.camera.viewport)).all(axis=1)]
    owners = source.frame.ids[pixels[:, 1], pixels[:, 0]].astype(np.int64)
    return [(i, j) for i, j in pixels[np.diff(owners, prepend=-1) != 0].tolist()]
