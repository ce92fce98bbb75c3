"""Cuts a plan's ways into the land, as ramps and fords. Whatever the shape was, each can then be walked."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.design.lands.sketch import Line, Plan, Sketch, block_around, by_tile
from game.sim.navigation.grid import PLAIN, Grid
from game.terrain import MAX_HEIGHT, MAX_SLOPE, Ground, Tile, corners_of

_SPACING = 0.25  # tiles between the points of a line
_FAR = 12.0  # tiles; distances from a way are exact up to this
_NARROWEST = 1.1  # half a way's width in tiles. From here up, its tiles are joined by their sides


@dataclass(frozen=True)
class Ways:
    keep: Tile
    hero: Tile
    entries: list[Tile]  # of raids
    clear: Mask  # where nothing may be planted
    from_home: Floats  # this and the next are in tiles, by tile
    from_raiders: Floats

    def reach_over(self, walkable: Mask) -> Mask:
        """Where one can get to from the keep."""
        return Grid(np.pad(walkable, 1).astype(np.int16) * np.int16(PLAIN)).region_mask([self.keep])


def cut_ways(sketch: Sketch, plan: Plan, keep_size: Tile) -> Ways:
    middle = sketch.position_inside(plan.keep, max(keep_size) / 2 + 2)
    x, y = round(middle.real - keep_size[0] / 2), round(middle.imag - keep_size[1] / 2)
    yard = np.s_[y - 1 : y + keep_size[1] + 1, x - 1 : x + keep_size[0] + 1]
    rows, columns = np.indices(sketch.ground.shape)
    from_home = np.hypot(columns + 0.5 - middle.real, rows + 0.5 - middle.imag)
    sketch.heights = np.clip(np.round(sketch.heights), 0, MAX_HEIGHT)

    lines = [_points(sketch, line, middle) for line in (*plan.trails, *plan.ways)]
    profiles = [_profile(sketch, points) for points in lines]
    clear = np.zeros(sketch.ground.shape, bool)
    clear[yard] = True
    distances = []
    for number, (points, profile) in enumerate(zip(lines, profiles, strict=True)):
        is_trail = number < len(plan.trails)
        distance, nearest = _nearest(sketch, points)
        tiles = (from_way := by_tile(distance)) <= max((1.2 if is_trail else 1.6) / sketch.tile, _NARROWEST)
        corners = corners_of(tiles)
        sketch.heights[corners] = profile[nearest[corners]]
        clear |= tiles
        if not is_trail:
            sketch.ground[(from_way < 1.05) & (from_home > max(7 / sketch.tile, 4.5))] = Ground.SAND
            distances.append(from_way)
    sketch.ground[clear & (sketch.ground == Ground.WATER)] = Ground.SAND
    sketch.heights[corners_of(sketch.ground == Ground.WATER)] = 0

    _ease(sketch.heights, corners_of(clear))
    under_keep = sketch.heights[y : y + keep_size[1] + 1, x : x + keep_size[0] + 1]
    under_keep[:] = under_keep.min()
    _ease(sketch.heights, corners_of(clear))

    raids = lines[len(plan.trails) :]
    beside = clear & (from_home < max(keep_size) + 1)
    beside[y : y + keep_size[1], x : x + keep_size[0]] = False
    hero_y, hero_x = np.argwhere(beside)[np.argmin(distances[0][beside] - from_home[beside] / 2)].tolist()
    entries = [(int(points[0].real), int(points[0].imag)) for points in raids]
    return Ways((x, y), (hero_x, hero_y), entries, clear, from_home, np.minimum.reduce(distances))


def _points(sketch: Sketch, line: Line, end: complex) -> Array:
    """Evenly along it, in tiles, all on the map."""
    corners = np.array([*(sketch.position_inside(place, 1.5) for place in line[:-1]), end])
    along = np.r_[0, np.abs(np.diff(corners)).cumsum()]
    return np.asarray(np.interp(np.arange(0, along[-1] + _SPACING, _SPACING), along, corners))


def _profile(sketch: Sketch, points: Array) -> Floats:
    """The land's heights under the points, averaged so that a cliff becomes a ramp."""
    under = sketch.heights[np.round(points.imag).astype(int), np.round(points.real).astype(int)]
    reach = round(max(3.2 / sketch.tile, 1.8) / _SPACING)
    sums = np.convolve(np.pad(under, reach, "edge"), np.ones(2 * reach + 1), "valid")
    return np.asarray(np.round(sums / (2 * reach + 1)), np.float64)


def _nearest(sketch: Sketch, points: Array) -> tuple[Floats, Array]:
    """For each corner, its distance from the points and the number of the nearest."""
    distance, nearest = np.full(sketch.heights.shape, _FAR), np.zeros(sketch.heights.shape, np.intp)
    near = rows, columns = block_around(points.tolist(), _FAR)
    down, across = distance[near].shape
    corners = columns.start + np.arange(across) + 1j * (rows.start + np.arange(down)[:, None])
    gaps = np.abs(corners[..., None] - points)
    distance[near], nearest[near] = np.minimum(gaps.min(axis=2), _FAR), gaps.argmin(axis=2)
    return distance, nearest


def _ease(heights: Floats, corners: Mask) -> None:
    """Lowers those corners until no tile between them is too steep. The cliffs beside them stay."""
    rows, columns = np.nonzero(corners)
    block = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    part, chosen = heights[block], corners[block]
    while True:
        padded = np.pad(np.where(chosen, part, np.inf), 1, constant_values=np.inf)
        highest = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).min(axis=(2, 3)) + MAX_SLOPE
        if not (steep := chosen & (part > highest)).any():
            return
        part[steep] = highest[steep]
