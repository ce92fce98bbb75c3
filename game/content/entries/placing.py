"""Checks where a level's things stand. Without a terrain, nothing is checked."""

from typing import NamedTuple

from game.content.footprints import Flaw, GroundFault, describe_ground_fault, footprint, ground_faults, walking_fault
from game.content.kinds import BuildingKind
from game.content.rules import Rules
from game.content.things import Placed
from game.content.toml.table import Table
from game.terrain import Terrain, Tile


class _Obstacle(NamedTuple):
    code: str
    sentence: str


def _bad_ground(fault: GroundFault, kind: str = "") -> _Obstacle:
    return _Obstacle("off-map" if fault.flaw is Flaw.OFF_MAP else "bad-ground", describe_ground_fault(fault, kind))


class Placing:
    """Each check that returns a truth says whether the thing may stay."""

    def __init__(self, terrain: Terrain | None, rules: Rules, anywhere: bool = False) -> None:
        """With `anywhere`, whatever is on the map may stay."""
        self._anywhere = anywhere
        self._terrain = terrain
        self._rules = rules
        self._standing: dict[Tile, Placed] = {}
        self._heart: Placed | None = None

    @property
    def has_land(self) -> bool:
        return self._terrain is not None

    def _kind(self, building: Placed) -> BuildingKind:
        return self._rules.building_kind(building.kind, building.side)

    def add_building(self, table: Table, placed: Placed, alone: bool = False) -> bool:
        """With `alone`, it isn't asked whether it is a second keep."""
        if self._terrain is None:
            return False
        kind = self._kind(placed)
        tiles = footprint(placed.at, kind.turned_size(placed.turn))
        faults = ground_faults(self._terrain, kind, placed.at, placed.turn)
        obstacles = {tile: _bad_ground(fault, kind.label) for tile, fault in faults.items()}
        for tile in tiles:
            if other := self._standing.get(tile):
                sentence = f"It overlaps the {other.kind} at {named_tile(other.at)}."
                obstacles.setdefault(tile, _Obstacle("overlap", sentence))
        for tile in tiles:
            self._standing.setdefault(tile, placed)
        refused = False
        if obstacles:
            tile, obstacle = next(iter(obstacles.items()))
            safe = all(map(self._terrain.contains, tiles))
            refused = self._refuse(table, "at", f"the {placed.kind}", tile, obstacle, safe)
        if kind.heart and self._heart and not (alone or self._anywhere):
            message = f"there is already a {self._heart.kind} at {named_tile(self._heart.at)}. Remove one."
            refused |= table.advise("kind", message)
        elif kind.heart:
            self._heart = placed
        return not refused

    def check_standing(self, table: Table, key: str, who: str, at: Tile, enemy: bool) -> bool:
        if self._terrain is None:
            return False
        obstacle = self._obstacle_to_standing(self._terrain, at, enemy)
        return not (obstacle and self._refuse(table, key, who, at, obstacle, self._terrain.contains(at)))

    def check_destination(self, table: Table, at: Tile | None) -> None:
        if at is None or self._terrain is None or not self._terrain.contains(at):
            return
        fault = walking_fault(self._terrain, at)
        if fault and not self._terrain.ground_at(at).water:  # which can be bridged
            self._refuse(table, "at", "the goal", at, _bad_ground(fault), safe=True)

    def check_on_map(self, table: Table, building: Placed) -> None:
        tiles = footprint(building.at, self._kind(building).turned_size(building.turn))
        for tile in tiles[0], tiles[-1]:
            if self._terrain and not self._terrain.contains(tile):
                self._refuse(table, "at", f"the {building.kind}", tile, _bad_ground(GroundFault(Flaw.OFF_MAP)), False)
                return

    def tile_on_map(self, table: Table, key: str) -> Tile | None:
        tile = table.tile(key)
        if tile and self._terrain and not self._terrain.contains(tile):
            table.report(key, f"tile {named_tile(tile)} is off the map. {self._extent(self._terrain)}", tile, "off-map")
        return tile

    def enemy_buildings(self, at: Tile | None) -> list[Placed]:
        """On a tile, or anywhere."""
        standing = (placed for tile, placed in self._standing.items() if at in (None, tile))
        return [placed for placed in dict.fromkeys(standing) if self._kind(placed).enemy]

    def _obstacle_to_standing(self, terrain: Terrain, at: Tile, enemy: bool) -> _Obstacle | None:
        other = self._standing.get(at)
        if other and terrain.contains(at):
            kind = self._kind(other)
            if not kind.lets_through(enemy):
                return _Obstacle("overlap", f"The {other.kind} at {named_tile(other.at)} is in the way.")
            if not ground_faults(terrain, kind, other.at, other.turn):
                return None
        fault = walking_fault(terrain, at)
        return _bad_ground(fault) if fault else None

    def _refuse(self, table: Table, key: str, who: str, tile: Tile, obstacle: _Obstacle, safe: bool) -> bool:
        """Returns whether it was reported. It isn't in a save, if the game is `safe` to play with it."""
        assert self._terrain is not None
        advice = "Move it, or clear that tile." if self._terrain.contains(tile) else self._extent(self._terrain)
        message = f"{who} can't stand on tile {named_tile(tile)}. {obstacle.sentence} {advice}"
        if safe:
            return not self._anywhere and table.advise(key, message, tile, obstacle.code)
        table.report(key, message, tile, obstacle.code)
        return True

    @staticmethod
    def _extent(terrain: Terrain) -> str:
        return f"Tiles run from 0,0 to {terrain.width - 1},{terrain.height - 1}."


def named_tile(tile: Tile) -> str:
    return f"{tile[0]},{tile[1]}"
