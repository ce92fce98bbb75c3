"""Taking a rectangle of land out of a terrain, and laying one in."""

from collections.abc import Callable
from itertools import compress

import numpy as np

from game.base.arrays import Array, Mask
from game.content.scenario.conditions import Area
from game.editor.selection.region import size_of
from game.terrain import MAX_HEIGHT, MAX_SLOPE, Terrain, Tile
from game.terrain.areas import clipped, corners_in, moved, tiles_in

_MEETING_SHARE = 0.25


def regridded(land: Terrain, change: Callable[[Array], Array]) -> Terrain:
    """With each of its grids turned or mirrored."""
    return Terrain(
        change(land.ground), change(land.heights), land.grounds, None if land.colours is None else change(land.colours)
    )


def land_in(terrain: Terrain, area: Area) -> Terrain:
    colours = None if terrain.colours is None else terrain.colours[area.slices]
    return Terrain(terrain.ground[area.slices], terrain.corners(area[:2], size_of(area)), terrain.grounds, colours)


def _overlap(terrain: Terrain, land: Terrain, at: Tile) -> tuple[tuple[int, int, int, int], tuple[int, int, int, int]]:
    """In the terrain's tiles, and in the land's."""
    there = clipped(moved(land.area, *at), terrain.area)
    return there, moved(there, -at[0], -at[1])


def _inland_sides(terrain: Terrain, left: int, top: int, right: int, bottom: int) -> tuple[bool, bool, bool, bool]:
    """Whether there is land beyond the west, north, east and south sides of those corners."""
    return left > 0, top > 0, right < terrain.width, bottom < terrain.height


def rise_to_meet(terrain: Terrain, land: Terrain, at: Tile) -> int:
    """The steps by which to lift it so that most of its edge meets the terrain, as far as its heights allow.

    None if a good part of it meets already, since the rest is then likely a cliff or a hill that it cuts through.
    """
    there, own = _overlap(terrain, land, at)
    old, new = terrain.heights[corners_in(there)], land.heights[corners_in(own)]
    edge: Mask = np.zeros(old.shape, bool)
    for side, inland in zip((edge[:, 0], edge[0], edge[:, -1], edge[-1]), _inland_sides(terrain, *there), strict=True):
        side |= inland
    gaps = old[edge].astype(int) - new[edge]
    if np.count_nonzero(gaps == 0) >= _MEETING_SHARE * len(gaps):
        return 0
    lowest, highest = land.height_range
    return int(np.clip(np.median(gaps), -lowest, MAX_HEIGHT - highest))


def laid(terrain: Terrain, land: Terrain, at: Tile, rise: int = 0) -> Terrain:
    """It keeps its own shape to its edge, and the tiles around it slope to meet it. What is off the map is lost."""
    there, own = _overlap(terrain, land, at)
    ground, heights = terrain.ground.copy(), terrain.heights.copy()
    ground[tiles_in(there)] = land.ground[tiles_in(own)]
    heights[corners_in(there)] = land.heights[corners_in(own)].astype(np.int16) + rise
    colours = None
    if terrain.colours is not None or (land.colours is not None and land.colours.any()):
        colours = np.zeros(ground.shape, np.uint32) if terrain.colours is None else terrain.colours.copy()
        colours[tiles_in(there)] = 0 if land.colours is None else land.colours[tiles_in(own)]
    return Terrain(ground, heights, terrain.grounds, colours)


def vacated(terrain: Terrain, area: Area) -> Terrain:
    """The area gets the commonest walkable ground around it, and heights that run evenly from edge to edge."""
    wider = Area(max(area.left - 1, 0), max(area.top - 1, 0), area.right + 1, area.bottom + 1)
    grounds = terrain.ground[wider.slices]
    walkable = np.array([ground.walkable for ground in terrain.grounds])
    width, height = size_of(area)
    x, y = area.left - wider.left, area.top - wider.top
    around = walkable[grounds]
    around[y : y + height, x : x + width] = False
    ground = _commonest(grounds[around]) if around.any() else int(walkable.argmax())
    colours = None
    if terrain.colours is not None and around.any():
        colour = _commonest(terrain.colours[wider.slices][around & (grounds == ground)])
        colours = np.full((height, width), colour, np.uint32)
    plain = Terrain(np.full((height, width), ground, np.uint8), _evened(terrain, area), terrain.grounds, colours)
    return laid(terrain, plain, area[:2])


def _commonest(values: Array) -> int:
    different, counts = np.unique(values, return_counts=True)
    return int(different[counts.argmax()])


def _evened(terrain: Terrain, area: Area) -> Array:
    """Each corner's height from the sides that have land beyond them, weighted by nearness.

    If a cliff crosses one, it is level inside them, since a slope would make a way up.
    """
    old = terrain.corners(area[:2], size_of(area))
    y, x = np.ogrid[: old.shape[0], : old.shape[1]]
    sides = (old[:, :1], x), (old[:1], y), (old[:, -1:], x[:, ::-1]), (old[-1:], y[::-1])
    inland = _inland_sides(terrain, area.left, area.top, area.right + 1, area.bottom + 1)
    used = list(compress(sides, inland))
    edges = [heights.ravel().astype(int) for heights, _ in used]
    even = old.min()
    if any(np.abs(np.diff(edge)).max() > MAX_SLOPE for edge in edges):
        on_edge = np.any([np.broadcast_to(gaps == 0, old.shape) for _, gaps in used], axis=0)
        even = np.where(on_edge, old, _commonest(np.concatenate(edges)))
    elif weighted := [(heights, 1 / (gaps + 1e-6)) for heights, gaps in used]:
        even = np.rint(sum(heights * weight for heights, weight in weighted) / sum(weight for _, weight in weighted))
    return np.broadcast_to(even, old.shape).astype(np.uint8)
