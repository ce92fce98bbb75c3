"""What takes a search of the whole map to know: the raiders' ways, what they burn, and where the town can walk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np

from game.base.arrays import Array, Mask
from game.content.draft import Draft
from game.content.kinds import Goods, Weapon
from game.content.level import Level
from game.content.rules import SUBTILE
from game.content.scenario.triggers import StartRaid
from game.design.drafts import remembered
from game.scene.routes import Routes
from game.sim.entities import BOX
from game.sim.layout import Layout
from game.sim.systems import burning, economy, raids
from game.sim.world import World
from game.terrain import Tile

BY_TRIGGER = 0  # stands for the night of the raids that triggers start
MAY_BURN, WILL_BURN = 1, 2  # once the raiders have broken through something; and before

_BLOCK = 16  # tiles


@dataclass(frozen=True, eq=False)
class Burning:
    land: Array  # [y, x]: what would become of a building of one tile there, or 0
    buildings: Array  # rows of x, y and the same; the place is the middle, in subtiles
    has_torches: bool


Search = Callable[[World, Sequence[int]], Any]  # of some nights


def run_searches(draft: Draft, night: int | None, searches: Iterable[Search]) -> dict[Search, Any]:
    """Of that night, or of all."""
    world = _world_of(remembered(draft).level)
    return {search: search(world, nights_of(world.level) if night is None else [night]) for search in searches}


def nights_of(level: Level) -> list[int]:
    return sorted({raid.night for raid in level.raids}) + [BY_TRIGGER] * bool(_trigger_raids(level))


def _trigger_raids(level: Level) -> list[StartRaid]:
    return [action for action in level.actions() if isinstance(action, StartRaid)]


@lru_cache(maxsize=1)
def _world_of(level: Level) -> World:
    world = World.start(level)
    started = ((BY_TRIGGER, each.raid.start, tuple(each.raid.units.items()), 0) for each in _trigger_raids(level))
    world.change_setting((), tuple(started))
    return world


def reachable(world: World, nights: Sequence[int]) -> Mask:
    """From the keep."""
    heart = world.layout.heart
    return world.layout.friends.region_mask(heart.surroundings if heart else ())


def harvests(world: World, nights: Sequence[int]) -> dict[Tile, Goods]:
    """Of each workplace, if it had its workers."""
    return {world.buildings[key].at: each.potential for key, each in economy.forecast(world).harvests.items()}


def routes(world: World, nights: Sequence[int]) -> Routes:
    """Ways join as they near the keep. Each is kept only up to there, or a thousand would be slow to hand over."""
    seen: set[tuple[bool, Tile, Tile]] = set()
    ways = []
    for way in (way for night in nights for way in raids.approaches(world.layout, night)):
        steps = list(zip(repeat(way.kind.flies), way.tiles, way.tiles[1:], strict=False))
        new = np.array([step not in seen for step in steps], bool)
        seen.update(steps)
        stretches = np.flatnonzero(np.diff(new, prepend=False, append=False)).reshape(-1, 2).tolist()
        ways += [replace(way, tiles=way.tiles[first : end + 1]) for first, end in stretches or [[0, 0]]]
    return Routes(ways)


def what_burns(world: World, nights: Sequence[int]) -> Burning:
    layout = world.layout
    carried: defaultdict[Weapon, Array] = defaultdict(lambda: np.zeros(layout.occupants.shape, np.uint8))
    fates: dict[int, int] = {}
    for night in nights:
        for torch, tiles, unhindered in burning.torch_ways(layout, night):
            x, y = tiles.T
            carried[torch][y, x] = np.maximum(carried[torch][y, x], MAY_BURN + (np.arange(len(x)) < unhindered))
        danger = burning.danger(layout, night)
        fates = dict.fromkeys(danger.behind_walls, MAY_BURN) | fates | dict.fromkeys(danger.exposed, WILL_BURN)
    land = np.zeros(layout.occupants.shape, np.uint8)
    for torch, passed in carried.items():
        for fate in (MAY_BURN, WILL_BURN):
            _mark_reach(land, layout, torch, np.argwhere(passed == fate)[:, ::-1], fate)
    buildings = np.array([(*layout.buildings[key].centre, fate) for key, fate in fates.items()], np.int64)
    return Burning(land, buildings.reshape(-1, 3), bool(carried))


def _mark_reach(land: Array, layout: Layout, torch: Weapon, tiles: Array, fate: int) -> None:
    """The game's own test is put to an imagined building on every tile near them, a block at a time."""
    reach = torch.range_from_above // SUBTILE + 2
    blocks = (tiles // _BLOCK) @ (1, land.shape[1])
    order = np.argsort(blocks)
    for near in np.split(tiles[order], np.flatnonzero(np.diff(blocks[order])) + 1) if len(tiles) else ():
        left, top = np.maximum(near.min(axis=0) - reach, 0)
        right, bottom = near.max(axis=0) + reach + 1
        part = land[top:bottom, left:right]
        y, x = np.indices(part.shape).reshape(2, -1) + np.array([[top], [left]])
        boxes = np.zeros(part.size, BOX)
        boxes["id"] = layout.occupants[y, x]  # what stands there doesn't hide its own tile
        boxes["left"], boxes["top"], boxes["right"], boxes["bottom"] = np.array([x, y, x + 1, y + 1]) * SUBTILE
        hit = burning.first_in_reach(layout, torch, np.ascontiguousarray(near), boxes).reshape(part.shape) >= 0
        part[hit] = np.maximum(part[hit], fate)
