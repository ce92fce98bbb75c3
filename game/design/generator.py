"""Makes a playable level from a seed."""

import math
from typing import Any

import numpy as np
from PIL import Image

from game.base.arrays import Floats, Mask
from game.content.level_text import level_text
from game.content.packs.pack import classic_rules
from game.sim.navigation.grid import Field, Grid
from game.sim.survey import window_sums
from game.terrain import MAX_HEIGHT, MAX_SLOPE, Ground, Terrain, Tile, corners_of, limit_slopes

_NIGHTS = 5
_MARCH = 26  # tiles that raiders walk, where the map has room
_NAMES = (
    ("Alder", "Ash", "Bram", "Elder", "Fern", "Hazel", "Heron", "Lark", "Otter", "Raven", "Thorn", "Willow"),
    ("brook", "combe", "dale", "fell", "ford", "holt", "mere", "moor", "stead", "wick"),
)


def generate_level(size: tuple[int, int], seed: int, landscape: str = "") -> str:
    land = _Land(size, np.random.default_rng([abs(seed), seed < 0]))
    random = land.random
    x, y = land.home
    land.shape_hills()
    land.plant()
    gates = land.raid_points()
    data = {
        "name": "".join(str(random.choice(part)) for part in _NAMES),
        "about": f"Generated from seed {seed}.",
        **({"landscape": landscape} if landscape else {}),
        "stock": {"wood": 90, "stone": 30, "food": 20},
        "buildings": [{"kind": "keep", "at": [x - 1, y - 1]}],
        "units": [{"kind": "hero", "at": [x + 2, y + 2]}],
        "raids": _raids(random, gates),
        "goals": [{"kind": "survive", "nights": _NIGHTS}],
    }
    return level_text(land.terrain(), data)


def _raids(random: np.random.Generator, gates: list[Tile]) -> list[dict[str, Any]]:
    raids = []
    for night in range(1, _NIGHTS + 1):
        units = {
            "raider": 1 + 2 * night + int(random.integers(2)),
            "runner": 3 if night in (3, 5) else 0,
            "brute": max(night - 3, 0),
        }
        raids.append(
            {"night": night, "from": gates[(night - 1) % len(gates)], "units": {k: n for k, n in units.items() if n}}
        )
    return [*raids, {"night": _NIGHTS, "from": gates[_NIGHTS % len(gates)], "units": {"raider": 4}, "delay": 10}]


class _Land:
    def __init__(self, size: tuple[int, int], random: np.random.Generator) -> None:
        self.random = random
        self._size = width, height = size
        self.home = int(width * random.uniform(0.42, 0.58)), int(height * random.uniform(0.42, 0.58))
        self._xs, self._ys = np.meshgrid(np.arange(width), np.arange(height))
        self._from_home = np.hypot(self._xs - self.home[0], self._ys - self.home[1])
        self._scale = min(min(size) / 40, 1)  # small maps get smaller features
        self._bearing = random.uniform(0, math.tau)
        self._ground = np.zeros((height, width), np.uint8)
        self._heights: Floats = np.zeros((height + 1, width + 1))

    def terrain(self) -> Terrain:
        return Terrain(
            self._ground.copy(),
            np.clip(np.floor(self._heights), 0, MAX_HEIGHT).astype(np.uint8),
            classic_rules().grounds,
        )

    def _noise(self, wavelength: float, corners: bool = False) -> Floats:
        width, height = (side + corners for side in self._size)
        coarse = self.random.normal(size=(int(height / wavelength) + 2, int(width / wavelength) + 2)).astype(np.float32)
        smooth = np.asarray(Image.fromarray(coarse).resize((width, height), Image.Resampling.BICUBIC), np.float64)
        return np.asarray((smooth - smooth.mean()) / smooth.std())

    def _patch(self, turn: float, distance: float, radius: float) -> Mask:
        """A rough round patch at a bearing from home."""
        angle = self._bearing + turn * math.tau
        reach = 4 + distance * self._scale
        x = np.clip(self.home[0] + math.cos(angle) * reach, 1, self._size[0] - 2)
        y = np.clip(self.home[1] + math.sin(angle) * reach, 1, self._size[1] - 2)
        edge = np.maximum(radius * (0.5 + 0.5 * self._scale) * (1 + 0.16 * self._noise(3)), 1.3)
        return np.asarray((np.hypot(self._xs - x, self._ys - y) < edge) & (self._from_home > 3.7))

    def shape_hills(self) -> None:
        relief = self._noise(17, corners=True) + 0.35 * self._noise(7, corners=True)
        from_home = np.pad(self._from_home, ((0, 1), (0, 1)), mode="edge")
        wild = np.clip((from_home - 4.5) / (3 + 8 * self._scale), 0, 1)
        water = self._patch(0, 11, 4.5) | ((relief[:-1, :-1] < -1.15) & (wild[:-1, :-1] == 1))
        self._ground[(window_sums(water, (1, 1), 1) > 0) & (self._noise(5) > -0.6)] = Ground.SAND
        self._ground[water] = Ground.WATER
        heights = 3.5 + wild * np.maximum(relief * 3.4 + np.maximum(relief, 0) ** 2 * 1.6, -2)
        self._heights = limit_slopes(np.where(corners_of(water), 0, heights), MAX_SLOPE)
        x, y = self.home
        yard = self._heights[y - 2 : y + 5, x - 2 : x + 5]
        yard[:] = yard.min()
        self._heights = limit_slopes(self._heights, MAX_SLOPE)

    def plant(self) -> None:
        """A little of each resource lies near the keep, and more further out."""
        far = self._from_home > 6 + 5 * self._scale
        ragged = self.random.random(self._ground.shape)
        forest = (far & (self._noise(8) > 0.85)) | self._patch(0.33, 4, 3.2) | self._patch(0.8, 7, 3.8)
        peaks = self._heights[:-1, :-1] + 2.5 * self._noise(5)
        rock = (far & (peaks > np.quantile(peaks, 0.965))) | self._patch(0.58, 4.5, 2)
        dry = self._ground != Ground.WATER
        self._ground[dry & ((forest & (ragged < 0.88)) | (far & (ragged < 0.012)))] = Ground.FOREST
        self._ground[dry & rock & ((ragged < 0.85) | ~far)] = Ground.ROCK

    def raid_points(self) -> list[Tile]:
        """Three places, each with a way to the keep that is cleared for it if need be."""
        weights = np.select([self._ground == Ground.WATER, self._ground > Ground.WATER], [60, 20], 2).astype(np.int16)
        field = Field(Grid(np.pad(weights, 1)), [self.home])
        points = []
        for turn in self.random.permutation([0.2, 0.46, 0.7]) + self.random.uniform(-0.04, 0.04, 3):
            angle = self._bearing + turn * math.tau
            x = int(np.clip(self.home[0] + math.cos(angle) * _MARCH, 0, self._size[0] - 1))
            y = int(np.clip(self.home[1] + math.sin(angle) * _MARCH, 0, self._size[1] - 1))
            route = field.route((x, y))
            assert route is not None
            route = route[np.argmax(self._ground[route[:, 1], route[:, 0]] != Ground.WATER) :]
            # Both tiles beside each diagonal step, since corners can't be cut.
            xs = np.r_[route[:, 0], route[1:, 0], route[:-1, 0]]
            ys = np.r_[route[:, 1], route[:-1, 1], route[1:, 1]]
            soft = np.isin(self._ground[ys, xs], (Ground.WATER, Ground.SAND))
            self._ground[ys, xs] = np.where(soft, Ground.SAND, Ground.GRASS)
            points.append((int(route[0, 0]), int(route[0, 1])))
        return points
