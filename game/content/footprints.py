"""Which tiles a building covers, and whether the land can carry it. Levels and players share this rule."""

from enum import Enum
from typing import NamedTuple

from game.base.lines import capitalised
from game.content.kinds import BuildingKind
from game.terrain import MAX_SLOPE, GroundKind, Terrain, Tile


class Flaw(Enum):
    OFF_MAP = "That is off the map."
    IN_THE_WAY = "{Ground} is in the way."
    HOLE = "There is no ground here."
    STEEP = "The slope is too steep."
    UNEVEN = "The ground is too uneven."
    NEEDS_OTHER = "The {kind} must stand on {ground}."
    UNSUITABLE = "The {kind} can't be built on {ground}."


class GroundFault(NamedTuple):
    flaw: Flaw
    ground: str = ""  # the label of the one that is there, or of those that are needed


def describe_ground_fault(fault: GroundFault, kind: str) -> str:
    return fault.flaw.value.format(kind=kind, ground=fault.ground, Ground=capitalised(fault.ground))


def footprint(at: Tile, size: Tile) -> list[Tile]:
    return [(at[0] + dx, at[1] + dy) for dy in range(size[1]) for dx in range(size[0])]


def walking_fault(terrain: Terrain, tile: Tile) -> GroundFault | None:
    """Why bare land can't be walked."""
    if not terrain.contains(tile):
        return GroundFault(Flaw.OFF_MAP)
    if terrain.walkable[tile[1], tile[0]]:
        return None
    ground = terrain.ground_at(tile)
    if ground.walkable:
        return GroundFault(Flaw.STEEP)
    return GroundFault(Flaw.IN_THE_WAY if ground.solid else Flaw.HOLE, ground.label)


def suits(ground: GroundKind, kind: BuildingKind) -> bool:
    """Slopes aside."""
    if kind.grounds:
        return ground.solid and ground.name in kind.grounds
    return (ground.water if kind.stands_on == "water" else ground.walkable) and ground.carries(kind.name)


def ground_faults(terrain: Terrain, kind: BuildingKind, at: Tile, turn: int) -> dict[Tile, GroundFault]:
    """The tiles that can't carry a building, each with the reason."""
    size = kind.turned_size(turn)
    tiles = footprint(at, size)
    faults = {tile: fault for tile in tiles if (fault := _tile_fault(terrain, kind, tile))}
    if faults or kind.stands_on != "level":
        return faults
    lowest = int(terrain.corners(at, size).min())
    too_high = [tile for tile in tiles if int(terrain.corners(tile).max()) - lowest > MAX_SLOPE]
    return dict.fromkeys(too_high, GroundFault(Flaw.UNEVEN))


def _tile_fault(terrain: Terrain, kind: BuildingKind, tile: Tile) -> GroundFault | None:
    if not terrain.contains(tile):
        return GroundFault(Flaw.OFF_MAP)
    ground = terrain.ground_at(tile)
    if suits(ground, kind):
        steep = kind.stands_on != "water" and terrain.slope[tile[1], tile[0]] > MAX_SLOPE
        return GroundFault(Flaw.STEEP) if steep else None
    if kind.grounds or kind.stands_on == "water":
        needed = " or ".join(other.label for other in terrain.grounds if suits(other, kind))
        return GroundFault(Flaw.NEEDS_OTHER, needed or "a ground that this level lacks")
    return GroundFault(Flaw.UNSUITABLE, ground.label) if ground.walkable else walking_fault(terrain, tile)


def corner_for(kind: BuildingKind, turn: int, cursor: Tile) -> Tile:
    """The north-west tile of a footprint that has the cursor on its middle."""
    width, height = kind.turned_size(turn)
    return cursor[0] - (width - 1) // 2, cursor[1] - (height - 1) // 2
