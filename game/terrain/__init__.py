"""Tiles and heights, in integers."""

from game.terrain.grid import MAX_HEIGHT, MAX_SIDE, MAX_SLOPE, SIDES, STEP, Ground, Terrain, Tile

__all__ = ["MAX_HEIGHT", "MAX_SIDE", "MAX_SLOPE", "SIDES", "STEP", "Ground", "Terrain", "Tile"]
