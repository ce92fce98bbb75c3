"""Where a night's raids come from, each place with a name of its own."""

from collections import Counter
from functools import lru_cache

from game.sim.setting import Setting
from game.sim.systems import raids
from game.terrain import Tile
from game.words.amounts import describe_units

_MOST_KINDS = 3
_BEARINGS = (("North-west", "North", "North-east"), ("West", "Middle", "East"), ("South-west", "South", "South-east"))


@lru_cache(maxsize=2)
def describe_fronts(setting: Setting, night: int) -> dict[Tile, str]:
    """Such as "North: 3 raiders", or with many kinds "North: 40 enemies"."""
    texts = {}
    for tile, (name, units) in named_fronts(setting, night).items():
        who = describe_units(units, setting.rules) if len(units) <= _MOST_KINDS else f"{units.total()} enemies"
        texts[tile] = f"{name}: {who}"
    return texts


@lru_cache(maxsize=2)
def named_fronts(setting: Setting, night: int) -> dict[Tile, tuple[str, Counter[str]]]:
    """Each with who comes from it. Places with the same bearing are numbered in order along the map."""
    units: dict[Tile, Counter[str]] = {}
    for raid in raids.raids_on(setting, night):
        units.setdefault(raid.start, Counter()).update(raid.units)
    sharing: dict[str, list[Tile]] = {}
    for x, y in units:
        sharing.setdefault(_BEARINGS[y * 3 // setting.terrain.height][x * 3 // setting.terrain.width], []).append(
            (x, y)
        )
    fronts = {}
    for bearing, tiles in sharing.items():
        for number, tile in enumerate(sorted(tiles), 1):
            name = f"{bearing} {number}" if len(tiles) > 1 else bearing
            fronts[tile] = name, units[tile]
    return fronts
