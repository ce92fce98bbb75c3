"""A level's rules, land and raids, as its triggers, the boons and the difficulty have left them."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

from game.content.level import Level
from game.content.rules import Rules
from game.content.scenario.conditions import Area
from game.content.things import MAX_UNITS, Raid
from game.terrain import Terrain, Tile

MAX_RAIDS_PERCENT = 2000

GroundChange = tuple[tuple[int, int, int, int], int]  # an area, and the number of its new ground
StartedRaid = tuple[int, Tile, tuple[tuple[str, int], ...], int]  # as the fields of `Raid`


@dataclass(frozen=True, eq=False)
class Setting:
    rules: Rules
    terrain: Terrain
    raids: tuple[Raid, ...]


@lru_cache(maxsize=8)
def setting_of(
    level: Level,
    ground_changes: tuple[GroundChange, ...] = (),
    started_raids: tuple[StartedRaid, ...] = (),
    boons: tuple[str, ...] = (),
    raids_percent: int = 100,
) -> Setting:
    started = (Raid(night, start, dict(units), delay) for night, start, units, delay in started_raids)
    raids = scaled_raids((*level.raids, *started), raids_percent)
    return Setting(with_boons(level.rules, boons), _changed(level.terrain, ground_changes), raids)


@lru_cache(maxsize=32)
def with_boons(rules: Rules, boons: tuple[str, ...]) -> Rules:
    return reduce(Rules.with_boon, (rules.boons[name] for name in boons), rules)


def scaled_raids(raids: tuple[Raid, ...], percent: int) -> tuple[Raid, ...]:
    """Counts are rounded, no kind drops out above 0%, and a night grows no further than the limit on units."""
    if percent in (0, 100):
        return raids if percent else ()
    totals: Counter[int] = Counter()
    for raid in raids:
        totals[raid.night] += sum(raid.units.values())

    def scaled(raid: Raid) -> Raid:
        share = min(percent, max(100 * MAX_UNITS // max(totals[raid.night], 1), 100))
        return replace(raid, units={name: max((count * share + 50) // 100, 1) for name, count in raid.units.items()})

    return tuple(map(scaled, raids))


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
