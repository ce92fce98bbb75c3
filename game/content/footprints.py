"""Which tiles a building covers, and whether the land can carry it. Levels and players share this rule."""

from game.content.rules import BuildingKind
from game.terrain import MAX_SLOPE, Ground, Terrain, Tile

_IN_THE_WAY = {
    Ground.WATER: "Water is in the way.",
    Ground.FOREST: "Forest is in the way.",
    Ground.ROCK: "Rock is in the way.",
    Ground.VOID: "There is no ground here.",
}


def footprint(at: Tile, size: Tile) -> list[Tile]:
    return [(at[0] + dx, at[1] + dy) for dy in range(size[1]) for dx in range(size[0])]


def walking_fault(terrain: Terrain, tile: Tile) -> str | None:
    """Why bare land can't be walked, as a sentence."""
    if not terrain.contains(tile):
        return "That is off the map."
    if terrain.walkable[tile[1], tile[0]]:
        return None
    return _IN_THE_WAY.get(terrain.ground_at(tile), "The slope is too steep.")


def ground_faults(terrain: Terrain, kind: BuildingKind, at: Tile, turn: int) -> dict[Tile, str]:
    """The tiles that can't carry a building, each with the reason."""
    size = kind.turned_size(turn)
    tiles = footprint(at, size)
    faults = {tile: fault for tile in tiles if (fault := _tile_fault(terrain, kind, tile))}
    if faults or kind.stands_on != "level":
        return faults
    lowest = int(terrain.corners(at, size).min())
    too_high = [tile for tile in tiles if int(terrain.corners(tile).max()) - lowest > MAX_SLOPE]
    return dict.fromkeys(too_high, "The ground is too uneven.")


def _tile_fault(terrain: Terrain, kind: BuildingKind, tile: Tile) -> str | None:
    if kind.stands_on == "water" and terrain.contains(tile):
        return None if terrain.ground_at(tile) == Ground.WATER else f"The {kind.name} must stand on water."
    return walking_fault(terrain, tile)
