"""Forest and rock: a little at home, most by the raiders' ways, and the rest as country."""

import numpy as np

from game.base.arrays import Floats, Mask
from game.design.lands.sketch import Plan, Sketch, block_around, by_tile
from game.design.lands.ways import Ways
from game.sim.survey import window_sums
from game.terrain import MAX_SLOPE, Ground, Terrain

_AT_HOME = {Ground.FOREST: 11, Ground.ROCK: 7}  # tiles
_RICH = {Ground.FOREST: 42, Ground.ROCK: 30}
_TOWN = 19  # from the keep; within it, the town finds only what is planted for it


def plant(sketch: Sketch, plan: Plan, ways: Ways, bare: Terrain) -> None:
    free = (bare.slope <= MAX_SLOPE) & (sketch.ground != Ground.WATER)
    reachable = ways.reach_over(free)
    free &= ~ways.clear
    heights = by_tile(sketch.heights)
    from_home = ways.from_home * sketch.tile
    from_raiders = ways.from_raiders
    patches = _Patches(sketch, ways, free & reachable)

    at_home = np.abs(heights - heights[ways.keep[::-1]]) <= 2
    for ground, count in _AT_HOME.items():
        merit = np.minimum(from_raiders, 5) / 2 - np.abs(from_home - sketch.at_least(8.5, 5.5)) - 20 * ~at_home
        patches.add(ground, round(count / sketch.tile**0.3), merit)
    below = ~at_home & (heights < heights[ways.keep[::-1]])
    sites = [(Ground.FOREST, 14), (Ground.ROCK, 14), (Ground.ROCK, 22), (Ground.FOREST, 21)]
    for ground, distance in sites[: 2 if sketch.tile > 1.7 else 4]:
        merit = -np.abs(from_raiders - 4 / sketch.tile**0.5) - np.abs(from_home - distance) / 2 + 5 * below
        patches.add(ground, round(_RICH[ground] / sketch.tile**0.7), merit)

    wild = free & (sketch.ground == Ground.GRASS) & ~(reachable & ((from_home < _TOWN) | (from_raiders < 3.5)))
    wild &= ~reachable | (window_sums(patches.planted, (1, 1), 2) == 0)
    ragged = sketch.random.random(wild.shape)
    stony = by_tile(sketch.noise(5)) + np.minimum(heights, 20) / 14 + ragged * 0.5
    wooded = by_tile(sketch.noise(9) + 0.4 * sketch.noise(4) + sketch.noise(40) * sketch.remoteness()) + ragged * 0.4
    wooded -= np.maximum(heights - 14, 0) / 4
    sketch.ground[_highest(wooded, wild, plan.forest) | (wild & (ragged < 0.015))] = Ground.FOREST
    sketch.ground[_highest(stony, wild, plan.rock)] = Ground.ROCK


def _highest(values: Floats, among: Mask, share: float) -> Mask:
    return np.asarray(among & (values > np.quantile(values[among], 1 - share))) if among.any() else among


class _Patches:
    """Those that the town will work. They are counted out by the tile, so that every seed has as much."""

    def __init__(self, sketch: Sketch, ways: Ways, free: Mask) -> None:
        self.planted = np.zeros(free.shape, bool)
        self._near = block_around([complex(*ways.keep)], 36)
        self._random = sketch.random
        self._ground = sketch.ground[self._near]
        self._heights = by_tile(sketch.heights)[self._near]
        self._free = free[self._near]

    def add(self, ground: Ground, count: int, merit: Floats) -> None:
        """Round the best tile that has room, and apart from the others."""
        planted = self.planted[self._near]
        free = self._free & ~planted
        room = window_sums(free, (1, 1), 2 if count > 15 else 1) / (25 if count > 15 else 9)
        crowding = window_sums(planted, (1, 1), 4) > 0
        score = merit[self._near] + 7 * room - 5 * crowding + self._random.random(free.shape) * 1.5
        y, x = np.unravel_index(np.argmax(np.where(free, score, -np.inf)), free.shape)
        rows, columns = np.indices(free.shape)
        offsets = (columns - x + 1j * (rows - y)) * np.exp(1j * self._random.uniform(0, np.pi))
        gaps = np.hypot(offsets.real * 0.8, offsets.imag * 1.2) + self._random.random(free.shape) * 1.6
        gaps += 2 * np.maximum(np.abs(self._heights - self._heights[y, x]) - 1, 0)
        gaps[~free] = np.inf
        chosen = (gaps <= np.sort(gaps, axis=None)[count - 1]) & (gaps < count**0.5 + 2.5)
        self._ground[chosen] = ground
        planted |= chosen
