"""How far above the ground units are: on walkways, in the air, or stooping under a gate."""

from operator import attrgetter

import numpy as np

from game.base.arrays import Array, Floats
from game.scene.posing_kernels import Poses
from game.sim.layout import Layout
from game.sim.relief import DECK, GROUND, QUARTERS, TOP
from game.sim.world import World
from game.terrain import STEP

_LEAST_FLIGHT = 1.4
_CLEARANCE = 0.15  # of a flier, over what it crosses
_CLIMB = 0.4  # tiles across a wall's edge over which a climber rises
_BEAMS = 0.1  # the thickness of a walkway
_SOUTH, _EAST = np.indices((2, 2)).reshape(2, 4, 1)


def lift_units(world: World, poses: Poses, statures: Floats, roofs: tuple[Array, Floats]) -> None:
    """Fill in `perch` and `stoop`, and raise the feet. `statures` is by kind, and `roofs` by building id."""
    layout = world.layout
    places = poses.feet[:, ::2]
    fliers = np.zeros(len(places), bool)
    if any(kind.flies for kind in world.rules.unit_kinds) and (fliers := world.units_that("flies")).any():
        poses.feet[fliers, 1] += flight_heights(layout, places[fliers], roofs)
    if not layout.those("with walkways", attrgetter("kind.walkway")):
        return
    climbers = world.units_that("climbs")
    poses.perch[climbers] = walkway_heights(layout, places[climbers])
    poses.feet[:, 1] += poses.perch
    decks = layout.relief[DECK, places[:, 1].astype(np.intp), places[:, 0].astype(np.intp)]
    if (under := (decks > 0) & ~climbers & ~fliers).any():
        overhead = decks[under] * (STEP / QUARTERS)
        lowest = np.clip((overhead - _BEAMS) / statures[world.units["kind"][under]], 0.5, 1)
        inside = np.minimum(2 * walkway_heights(layout, places[under]) / overhead - 1, 1).clip(0)
        poses.stoop[under] = (1 - lowest) * inside


def walkway_heights(layout: Layout, places: Floats) -> Floats:
    """Of a climber at each map position. It follows from the place alone, so a loaded game shows the same."""
    tiles, shares = _tiles_around(layout, places, _CLIMB)
    return np.asarray((layout.relief[DECK][tiles] * shares).sum(axis=0) * (STEP / QUARTERS))


def flight_heights(layout: Layout, places: Floats, roofs: tuple[Array, Floats] | None = None) -> Floats:
    """Above the ground, and clear of whatever grows or stands there."""
    tiles, shares = _tiles_around(layout, places, 1.0)
    tops = (layout.relief[TOP][tiles] - layout.relief[GROUND][tiles]) * (STEP / QUARTERS)
    if roofs is not None and len(roofs[0]):
        occupants = layout.occupants[tiles]
        tops = np.maximum(tops, np.where(occupants > 0, roofs[1][roofs[0].searchsorted(occupants)], 0))
    return np.asarray((np.maximum(tops + _CLEARANCE, _LEAST_FLIGHT) * shares).sum(axis=0))


def _tiles_around(layout: Layout, places: Floats, blend: float) -> tuple[tuple[Array, Array], Floats]:
    """The rows and columns [4, n] of the tiles nearest each place, and their shares, which change over `blend`."""
    rows, columns = layout.occupants.shape
    first = np.floor(places - 0.5)
    u, v = np.clip((places - first - 1) / blend + 0.5, 0, 1).T
    x, y = first.astype(np.intp).T
    tiles = (y + _SOUTH).clip(0, rows - 1), (x + _EAST).clip(0, columns - 1)
    return tiles, np.stack([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v])


def under_feet(marks: Array, poses: Poses) -> Array:
    """Lifts, in place, the marks that lie at the feet of someone on a walkway."""
    if poses.perch.any():
        perched = poses.perch > 0
        feet = poses.feet[perched, ::2].astype(np.float32) @ (1, 1j)
        order = feet.argsort()
        places = marks["origin"][:, ::2] @ (1, 1j)
        nearest = order[feet[order].searchsorted(places).clip(max=len(feet) - 1)]
        marks["origin"][:, 1] += np.where(feet[nearest] == places, poses.perch[perched][nearest], 0)
    return marks
