"""The land while it is being shaped, and the frame in which every land is described.

A place is a complex number. The real axis points from the town towards the raiders, and a unit is a tile of a 48×48
map. The frame is turned, mirrored and scaled to fit the map, so one description serves every seed and size.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from PIL import Image

from game.base.arrays import Array, Floats, Mask
from game.sim.survey import window_sums
from game.terrain import Ground, Tile, corners_of

Line = Sequence[complex]

LOWLAND = 2  # its height in steps
CLIFF = 5  # steps
_USUAL_SIDE = 48
_LARGEST_SCALE = 1.15  # beyond this a map gets more country, and not longer walks
_MOST_STRETCH = 1.6
_FURTHEST = 29  # from the middle, for what belongs to the fight
_DISTANT = 24.0  # distances from a line are exact up to this


@dataclass(frozen=True)
class Plan:
    """What a land asks for once it has its shape."""

    keep: complex
    ways: list[Line]  # from where each raid enters to the keep, the main one first
    trails: list[Line] = field(default_factory=list)  # for the town's own use
    forest: float = 0.25  # this and the next are shares of the country
    rock: float = 0.05


class Sketch:
    """`places`, `heights` and every field are by corner, and `ground` is by tile."""

    def __init__(self, size: Tile, random: np.random.Generator) -> None:
        self.random = random
        self.size = width, height = size
        least = min(min(size) / _USUAL_SIDE, _LARGEST_SCALE)
        self._scales = [min(side / _USUAL_SIDE, _LARGEST_SCALE, least * _MOST_STRETCH) for side in size]
        self.tile = 1 / least  # its side at most, in the frame's units
        self._mirrored = bool(random.integers(2))
        self._heading = cmath.rect(1, self._bearing())
        xs = (np.arange(width + 1) - width / 2) / self._scales[0]
        ys = (np.arange(height + 1) - height / 2) / self._scales[1]
        turned = (xs + 1j * ys[:, None]) / self._heading
        self.places: Array = (turned.conj() if self._mirrored else turned).astype(np.complex64)
        self.heights: Floats = np.full(self.places.shape, float(LOWLAND))
        self.ground: Array = np.full((height, width), Ground.GRASS, np.uint8)

    def _bearing(self) -> float:
        """Along a narrow map. Never away from the usual view, which would hide the town's cliffs."""
        width, height = self.size
        if min(self.size) < 40 and max(self.size) > 1.5 * min(self.size):
            return (0 if width > height else math.pi / 2) + self.between(-0.4, 0.4)
        return math.pi / 4 + self.between(-1.75, 1.75)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def at_least(self, length: float, tiles: float) -> float:
        """For what mustn't shrink away on a small map."""
        return max(length, tiles * self.tile)

    def town_site(self, back: float, radius: float) -> tuple[complex, float]:
        """Its middle and its radius, roughly as asked. On a small map the town takes more of the land."""
        usual = radius + self.between(-0.7, 0.7)
        radius = self.at_least(usual, usual * 0.38 + 6 / self.tile)
        return complex(self.between(-1, 1) - back - (radius - usual) * back / 24, self.between(-3, 3)), radius

    def keep_site(self, town: complex) -> complex:
        """Forward of the town's middle, so that it looks down on the way in and has room behind it."""
        return town + 2.5 / self.tile**2

    def spread(self, count: int, widest: float) -> list[float]:
        """Values that lie well apart within ±`widest`, with the one nearest 0 first."""
        values = np.linspace(-1, 1, count) * (0.6 if count == 2 else 0.86) + self.random.uniform(-0.14, 0.14, count)
        values += self.between(-0.25, 0.25) * (count == 2)
        return sorted((float(value) * widest for value in values), key=abs)

    def way_count(self) -> int:
        return 2 if min(self.size) < 28 else int(self.random.integers(2, 4))

    def position(self, place: complex) -> complex:
        """As x + iy in tiles, which may be off the map."""
        turned = (place.conjugate() if self._mirrored else place) * self._heading
        return complex(
            turned.real * self._scales[0] + self.size[0] / 2, turned.imag * self._scales[1] + self.size[1] / 2
        )

    def position_inside(self, place: complex, margin: float) -> complex:
        at, (width, height) = self.position(place), self.size
        return complex(min(max(at.real, margin), width - margin), min(max(at.imag, margin), height - margin))

    def outermost(self, start: complex, angle: float, margin: float = 2) -> complex:
        """The last place in that direction which is `margin` inside the map, and near enough for the fight."""
        step = cmath.rect(0.5, angle)
        while True:
            ahead = start + step
            outside = self.position_inside(ahead, margin / self.tile) != self.position(ahead)
            if (outside or abs(ahead) > _FURTHEST) and abs(ahead) > abs(start):
                return start
            start = ahead

    def noise(self, wavelength: float) -> Floats:
        """Smooth, and mostly within ±1."""
        width, height = self.size
        across, down = (side / max(wavelength * scale, 2) for side, scale in zip(self.size, self._scales, strict=True))
        coarse = self.random.uniform(-1.2, 1.2, (int(down) + 5, int(across) + 5)).astype(np.float32)
        left, top = self.between(1, 2), self.between(1, 2)
        box = left, top, left + across, top + down
        return np.asarray(Image.fromarray(coarse).resize((width + 1, height + 1), Image.Resampling.BICUBIC, box))

    def roughness(self) -> Floats:
        """To add to a distance, so that an outline has bays and headlands."""
        return 1.7 * self.noise(8) + 0.6 * self.noise(3.5)

    def distance(self, place: complex) -> Floats:
        return np.asarray(np.abs(self.places - place))

    def remoteness(self) -> Floats:
        """0 where the fight is, and 1 in the country that only a large map has."""
        return np.asarray(np.clip((self.distance(0) - 28) / 14, 0, 1))

    def distance_from_line(self, line: Line) -> Floats:
        distances = np.full(self.places.shape, _DISTANT)
        for start, end in pairwise(line):
            near = block_around([self.position(start), self.position(end)], _DISTANT * _LARGEST_SCALE)
            offsets, along = self.places[near] - start, (end - start) or 1e-6
            distances[near] = np.minimum(
                distances[near], np.abs(offsets - np.clip((offsets / along).real, 0, 1) * along)
            )
        return distances

    def raise_to(self, corners: Mask, height: float | Floats) -> None:
        self.heights = np.where(corners, np.maximum(self.heights, height), self.heights)

    def add_hills(self, where: Floats) -> None:
        """Rolling land with a few crags. `where` runs from 0 to 1."""
        swell = (self.noise(15) + 0.3 * self.noise(6) + 0.7 * self.noise(60) * self.remoteness()) * where
        self.heights += np.clip(swell * 3.2, 0, 2.4) + CLIFF * (swell > 0.85) + CLIFF * (swell > 1.35)

    def paint(self, depth: Floats, ground: Ground) -> None:
        """The tiles where the field is positive."""
        self.ground[by_tile(depth) > 0] = ground

    def flood(self, depth: Floats, beach: float | Floats) -> None:
        """Water where the field is positive. Low land slopes down to it, and high land drops sheer."""
        water = by_tile(depth) > 0
        low = self.heights < LOWLAND + 3
        self.paint(np.where(low, depth + beach, -9), Ground.SAND)
        self.ground[water] = Ground.WATER
        self.heights[low & corners_of(window_sums(water, (1, 1), 1) > 0)] = 1
        self.heights[corners_of(water)] = 0


def by_tile(values: Floats) -> Floats:
    return (values[:-1, :-1] + values[:-1, 1:] + values[1:, :-1] + values[1:, 1:]) / 4


def block_around(positions: Line, margin: float) -> tuple[slice, slice]:
    """Rows and columns."""

    def span(values: list[float]) -> slice:
        return slice(max(int(min(values) - margin), 0), max(int(max(values) + margin) + 2, 0))

    return span([each.imag for each in positions]), span([each.real for each in positions])


def rounded(line: Line) -> Line:
    """With its corners cut, and the same ends."""
    for _ in range(2):
        line = [line[0], *(a + (b - a) * part for a, b in pairwise(line) for part in (0.25, 0.75)), line[-1]]
    return line
