"""What every picker reports."""

from dataclasses import dataclass

from game.geometry.ray import Point
from game.terrain import Tile


@dataclass(frozen=True)
class Hit:
    point: Point
    tile: Tile
    distance: float  # along the ray
    object: int | None = None  # the id of a building or a unit
