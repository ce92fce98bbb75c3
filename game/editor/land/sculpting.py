"""Painting and shaping. Each gives the same land in whatever order its patches come, so a mirrored stroke is exact."""

from functools import cached_property

import numpy as np

from game.base.arrays import Array
from game.editor.land.shapes import Patch, spread
from game.terrain import MAX_HEIGHT, MAX_SLOPE, Terrain

LEAST_CLIFF = MAX_SLOPE + 1


class Earthwork:
    """One more part of a stroke. A grid is copied when it is first asked for, and the others are shared."""

    def __init__(self, before: Terrain, so_far: Terrain | None = None) -> None:
        self.before = before  # the whole stroke
        self._so_far = so_far or before

    @cached_property
    def ground(self) -> Array:
        return self._so_far.ground.copy()

    @cached_property
    def heights(self) -> Array:
        return self._so_far.heights.copy()

    @cached_property
    def colours(self) -> Array:
        colours = self._so_far.colours
        return np.zeros(self.before.ground.shape, np.uint32) if colours is None else colours.copy()

    def finished(self) -> Terrain:
        ground, heights, colours = (
            vars(self).get(name, getattr(self._so_far, name)) for name in ("ground", "heights", "colours")
        )
        return Terrain(ground, heights, self.before.grounds, colours)


def paint(work: Earthwork, patch: Patch, ground: int) -> None:
    work.ground[patch.tile_box][patch.tiles] = ground


def colour(work: Earthwork, patch: Patch, value: int) -> None:
    """As `Terrain.colours` holds it, so 0 clears."""
    if value or work.before.colours is not None:
        work.colours[patch.tile_box][patch.tiles] = value


def set_height(work: Earthwork, patch: Patch, height: int) -> None:
    work.heights[patch.corner_box][patch.corners] = height


def lift(work: Earthwork, patch: Patch, steps: int, sloped: bool) -> None:
    """Down, if `steps` is negative. If `sloped`, the land around follows by a step less for each tile."""
    skirt = abs(steps) - 1 if sloped else 0
    patch = patch.with_margin(skirt, work.before)
    amounts = patch.corners * np.int8(abs(steps))
    for ring in range(skirt):
        amounts = np.maximum(amounts, spread(amounts, diagonally=bool(ring % 2)) - 1)
    wanted = np.clip(work.before.heights[patch.corner_box] + amounts * np.sign(steps), 0, MAX_HEIGHT)
    heights = work.heights[patch.corner_box]
    heights[:] = (np.maximum if steps > 0 else np.minimum)(heights, wanted)


def smooth(work: Earthwork, patch: Patch) -> None:
    patch = patch.with_margin(1, work.before)
    padded = np.pad(work.before.heights[patch.corner_box].astype(np.int16), 1, mode="edge")
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    means = (across[:-2] + across[1:-1] + across[2:] + 4) // 9
    work.heights[patch.corner_box][patch.corners] = means[patch.corners]


def cut_cliff(work: Earthwork, patch: Patch, level: int, upwards: bool) -> None:
    """A plateau or a pit at that level. Land beside it that could be walked from gives way, to leave a sheer edge.

    Land that is at the level already, or beyond it, stays. So ridges join, and a plateau can lean on a mountain.
    """
    patch = patch.with_margin(1, work.before)
    heights = work.heights[patch.corner_box]
    sign = 1 if upwards else -1
    short = (level - heights.astype(np.int16)) * sign
    covered = patch.corners
    heights[spread(covered) & (short > 0) & (short < LEAST_CLIFF)] = np.clip(level - sign * LEAST_CLIFF, 0, MAX_HEIGHT)
    heights[covered & (short > 0)] = level


def drain(work: Earthwork, patch: Patch, level: int, ground: int) -> None:
    """Water that a plateau at that level would lift or tilt becomes that ground."""
    patch = patch.with_margin(1, work.before)
    raised = patch.corners & (work.before.heights[patch.corner_box] < level)
    moved = raised[:-1, :-1] | raised[:-1, 1:] | raised[1:, :-1] | raised[1:, 1:]
    is_water = np.array([each.water for each in work.before.grounds])
    if (dried := moved & is_water[work.before.ground[patch.tile_box]]).any():
        paint(work, Patch(patch.area, dried), ground)
