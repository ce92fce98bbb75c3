"""Tiled's map files."""

from game.content.tiled.reader import read_map

__all__ = ["read_map"]
