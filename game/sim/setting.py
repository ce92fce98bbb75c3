"""A level's land and raids, as its triggers have left them."""

from dataclasses import dataclass, replace
from functools import lru_cache

from game.content.level import Level
from game.content.rules import Rules
from game.content.scenario.conditions import Area
from game.content.things import Raid
from game.terrain import Terrain, Tile

GroundChange = tuple[tuple[int, int, int, int], int]  # an area, and the number of its new ground
StartedRaid = tuple[int, Tile, tuple[tuple[str, int], ...], int]  # as the fields of `Raid`


@dataclass(frozen=True, eq=False)
class Setting:
    rules: Rules
    terrain: Terrain
    raids: tuple[Raid, ...]


@lru_cache(maxsize=8)
def setting_of(
    level: Level, ground_changes: tuple[GroundChange, ...] = (), started_raids: tuple[StartedRaid, ...] = ()
) -> Setting:
    raids = (Raid(night, start, dict(units), delay) for night, start, units, delay in started_raids)
    return Setting(level.rules, _changed(level.terrain, ground_changes), (*level.raids, *raids))


@lru_cache(maxsize=4)
def _changed(terrain: Terrain, changes: tuple[GroundChange, ...]) -> Terrain:
    if not changes:
        return terrain
    ground = terrain.ground.copy()
    colours = None if terrain.colours is None else terrain.colours.copy()
    for area, number in changes:
        ground[Area(*area).slices] = number
        if colours is not None:
            colours[Area(*area).slices] = 0
    return replace(terrain, ground=ground, colours=colours)
