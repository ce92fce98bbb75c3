"""Tiles and heights, in integers."""

from game.terrain.grid import COLOURED, MAX_HEIGHT, MAX_SIDE, MAX_SLOPE, SIDES, STEP, Ground, Terrain, Tile
from game.terrain.shaping import corners_of, limit_slopes, middle_of_largest_area

__all__ = [
    "COLOURED",
    "MAX_HEIGHT",
    "MAX_SIDE",
    "MAX_SLOPE",
    "SIDES",
    "STEP",
    "Ground",
    "Terrain",
    "Tile",
    "corners_of",
    "limit_slopes",
    "middle_of_largest_area",
]
