"""Changes to the land. Each takes a terrain and gives a new one."""

from dataclasses import replace

import numpy as np

from game.base.arrays import Mask
from game.sim.navigation.grid import Grid
from game.terrain import MAX_HEIGHT, Terrain, Tile, corners_of

BRUSH_SHAPES = ("brush", "rectangle", "fill")


def brush(terrain: Terrain, centre: Tile, width: int) -> Mask:
    ys, xs = np.ogrid[: terrain.height, : terrain.width]
    return np.asarray((xs - centre[0]) ** 2 + (ys - centre[1]) ** 2 <= (width / 2) ** 2)


def stroke(terrain: Terrain, start: Tile, end: Tile, width: int) -> Mask:
    """The brush along a line, so that a fast mouse leaves no gaps."""
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    stops = np.linspace(start, end, count).round().astype(int).tolist()
    return np.asarray(np.logical_or.reduce([brush(terrain, (x, y), width) for x, y in stops]))


def rectangle(terrain: Terrain, corner: Tile, opposite: Tile) -> Mask:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    area = np.zeros(terrain.ground.shape, bool)
    area[top : bottom + 1, left : right + 1] = True
    return area


def flood(terrain: Terrain, tile: Tile) -> Mask:
    """The tiles of one kind that are joined to `tile` by their sides."""
    return Grid(np.pad((terrain.ground == terrain.ground[tile[1], tile[0]]).astype(np.int16), 1)).region_mask([tile])


def painted(terrain: Terrain, area: Mask, ground: int) -> Terrain:
    colours = None if terrain.colours is None else terrain.colours * ~area
    return Terrain(np.where(area, np.uint8(ground), terrain.ground), terrain.heights, terrain.grounds, colours)


def sculpted(terrain: Terrain, area: Mask, how: str, level: int) -> Terrain:
    """`how` is raise, lower, level (to the height `level`) or smooth."""
    heights = terrain.heights.astype(np.int64)
    if how == "smooth":
        padded = np.pad(heights, 1, mode="edge")
        rows, columns = heights.shape
        wanted = (sum(padded[dy : dy + rows, dx : dx + columns] for dy in range(3) for dx in range(3)) + 4) // 9
    else:
        wanted = {"raise": heights + 1, "lower": heights - 1, "level": np.full_like(heights, level)}[how]
    return replace(
        terrain, heights=np.where(corners_of(area), np.clip(wanted, 0, MAX_HEIGHT), heights).astype(np.uint8)
    )


def resized(terrain: Terrain, width: int, height: int) -> Terrain:
    """The north-west corner stays, so nothing has to move.

    New land is of the commonest ground that can be walked, at the height of the old edge.
    """
    more = (0, max(height - terrain.height, 0)), (0, max(width - terrain.width, 0))
    counts = np.bincount(terrain.ground[terrain.where(lambda ground: ground.walkable)], minlength=1)
    ground = np.pad(terrain.ground, more, constant_values=counts.argmax())
    heights = np.pad(terrain.heights, more, mode="edge")
    colours = None if terrain.colours is None else np.pad(terrain.colours, more)[:height, :width]
    return Terrain(ground[:height, :width].copy(), heights[: height + 1, : width + 1].copy(), terrain.grounds, colours)
