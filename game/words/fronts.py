"""Where a night's raids come from, each place with a name of its own."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from game.sim.setting import Setting
from game.sim.systems import raids
from game.terrain import Tile
from game.words.amounts import describe_units

_MOST_KINDS = 3
_BEARINGS = (("North-west", "North", "North-east"), ("West", "Middle", "East"), ("South-west", "South", "South-east"))
BEARING_STEPS = {name: (x - 1, y - 1) for y, row in enumerate(_BEARINGS) for x, name in enumerate(row)}


@lru_cache(maxsize=2)
def describe_fronts(setting: Setting, night: int) -> dict[Tile, str]:
    """Such as "North: 3 raiders", or with many kinds "North: 40 enemies"."""
    return {tile: f"{name}: {_who(units, setting)}" for tile, (name, units) in named_fronts(setting, night).items()}


def describe_bearings(setting: Setting, night: int) -> dict[Tile, str]:
    """As `describe_fronts`, but for all the places with one bearing together, at the middle one of them."""
    fronts = named_fronts(setting, night)
    texts = {}
    for bearing, tiles in _by_bearing(setting, fronts).items():
        units = sum((fronts[tile][1] for tile in tiles), Counter[str]())
        places = f" from {len(tiles)} places" if len(tiles) > 1 else ""
        texts[tiles[len(tiles) // 2]] = f"{bearing}: {_who(units, setting, 1)}{places}"
    return texts


def _who(units: Counter[str], setting: Setting, most_kinds: int = _MOST_KINDS) -> str:
    return describe_units(units, setting.rules) if len(units) <= most_kinds else f"{units.total()} enemies"


@lru_cache(maxsize=2)
def named_fronts(setting: Setting, night: int) -> dict[Tile, tuple[str, Counter[str]]]:
    """Each with who comes from it. Places with the same bearing are numbered in order along the map."""
    units: dict[Tile, Counter[str]] = {}
    for raid in raids.raids_on(setting, night):
        units.setdefault(raid.start, Counter()).update(raid.units)
    fronts = {}
    for bearing, tiles in _by_bearing(setting, units).items():
        for number, tile in enumerate(tiles, 1):
            name = f"{bearing} {number}" if len(tiles) > 1 else bearing
            fronts[tile] = name, units[tile]
    return fronts


def bearing_of(setting: Setting, tile: Tile) -> str:
    return _BEARINGS[tile[1] * 3 // setting.terrain.height][tile[0] * 3 // setting.terrain.width]


def _by_bearing(setting: Setting, tiles: Iterable[Tile]) -> dict[str, list[Tile]]:
    sharing: dict[str, list[Tile]] = {}
    for tile in tiles:
        sharing.setdefault(bearing_of(setting, tile), []).append(tile)
    return {bearing: sorted(some) for bearing, some in sharing.items()}
