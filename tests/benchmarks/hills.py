"""The benchmarks' landscape: rolling hills with trees, buildings and walking guards."""

import numpy as np

from game.record.session import Session, Snapshot
from game.sim.commands.kinds import Move
from game.sim.entities import tile_of
from game.sim.systems import economy
from game.sim.world import World
from tests.support.worlds import RULES, do, grid_text, level_text, meadow, parse_level, wait

SIZE = (1920, 1080)
_PATCH = 128  # the landscape repeats after this many tiles, so that maps of any size can show the same view
_OBJECTS, _UNITS = 500, 250  # in each patch: 2,000 and 1,000 on 256×256


def hills_text(side=256, peopled=256, clearing=None, more=""):
    """Half the objects are trees, and half houses and towers. Buildings and units lie within `peopled` tiles.

    With a `clearing` (left, top, right, bottom), nothing stands there, and there are no guards.
    """
    y, x = np.indices((side + 1, side + 1))
    heights = (9 + 5 * np.sin(x / 11) * np.cos(y / 13) + 3 * np.sin((x + y) / 9)).astype(int)
    places = np.random.default_rng(0).choice(_PATCH**2, _OBJECTS + _UNITS, replace=False).tolist()
    west, north, east, south = clearing or (0, 0, 0, 0)

    def repeated(some, within):
        corners = range(0, min(side, within), _PATCH)
        tiles = ((left + at % _PATCH, top + at // _PATCH) for top in corners for left in corners for at in some)
        return [(x, y) for x, y in tiles if not (west <= x < east and north <= y < south)]

    ground = meadow(side, side, forest=repeated(places[: _OBJECTS // 2], side))
    sites = repeated(places[_OBJECTS // 2 : _OBJECTS], peopled)
    buildings = [(("house", "tower")[number % 2], tile) for number, tile in enumerate(sites)]
    units = [] if clearing else [("guard", tile) for tile in repeated(places[_OBJECTS:], peopled)]
    return level_text(ground, grid_text(heights), buildings, units, dict.fromkeys(RULES.resources, 100_000), more)


def placed(table, kind, tiles):
    return "".join(f'[[{table}]]\nkind = "{kind}"\nat = [{x}, {y}]\n' for x, y in tiles)


def walking_hills(side=256, peopled=256):
    """Each guard is on its way across its patch. Nobody lives in the houses, so there are no other units."""
    world = World.start(parse_level(hills_text(side, peopled)))
    world.lodgers = -economy.beds(world)
    session = Session(Snapshot(world))
    for unit in world.units.copy():
        goal = tuple(part // _PATCH * _PATCH + (part + _PATCH // 2) % _PATCH for part in tile_of(unit))
        do(session, Move((int(unit["id"]),), goal))
    wait(session, 0.5)
    assert len(session.world.units) == len(world.units) == session.world.units["walking"].sum()
    return session
