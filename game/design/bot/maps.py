"""Arrays with a value for each tile, as [y, x]."""

from collections.abc import Iterable

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.kinds import BuildingKind
from game.content.rules import SUBTILE
from game.scene.framing import home_tile
from game.sim.navigation.grid import PLAIN, Field, Grid, as_tiles
from game.sim.navigation.search import COST_SHIFT, STRAIGHT
from game.sim.survey import sites_for, window_sums
from game.sim.world import World
from game.terrain import Tile


def centre_of_town(world: World) -> Tile:
    heart = world.layout.heart
    return heart.tiles[len(heart.tiles) // 2] if heart else home_tile(world)


def tiles_beside_keep(world: World) -> list[Tile]:
    heart = world.layout.heart
    return heart.surroundings if heart else [home_tile(world)]


def mask_of(world: World, tiles: Iterable[Tile]) -> Mask:
    mask: Mask = np.zeros(world.terrain.ground.shape, bool)
    xs, ys = np.array(list(tiles), np.int64).reshape(-1, 2).T
    on_map = (xs >= 0) & (xs < mask.shape[1]) & (ys >= 0) & (ys < mask.shape[0])
    mask[ys[on_map], xs[on_map]] = True
    return mask


def tiles_in(mask: Mask) -> list[Tile]:
    return as_tiles(np.argwhere(mask)[:, ::-1])


def best_tile(scores: Array) -> Tile:
    y, x = divmod(int(scores.argmax()), scores.shape[1])
    return x, y


def distances_from(world: World, tile: Tile) -> Floats:
    ys, xs = np.ogrid[: world.terrain.height, : world.terrain.width]
    return np.asarray(np.hypot(xs - tile[0], ys - tile[1]))


def gaps_between(tiles: Array, others: Array) -> Floats:
    """[tile, other]: the distances between two lists of (x, y)."""
    return np.asarray(np.hypot(tiles[:, None, 0] - others[:, 0], tiles[:, None, 1] - others[:, 1]))


def walks_from(grid: Grid, tiles: Iterable[Tile]) -> Floats:
    """In tiles of bare ground, and infinite where there is no way."""
    states = Field(grid, tiles).grown_over().reshape(grid.weights.shape)[1:-1, 1:-1]
    return np.where(states == 0, np.inf, (states >> COST_SHIFT) / (2 * STRAIGHT * PLAIN))


def beside(mask: Mask) -> Mask:
    """The tiles that share a side with one of these."""
    found = np.zeros_like(mask)
    found[1:] |= mask[:-1]
    found[:-1] |= mask[1:]
    found[:, 1:] |= mask[:, :-1]
    found[:, :-1] |= mask[:, 1:]
    return found


def around(mask: Mask, reach: int) -> Mask:
    return np.asarray(window_sums(mask, (1, 1), reach) > 0)


def sites(world: World, kind: BuildingKind, free: Mask) -> Mask:
    """The corners where it could be built on `free` tiles, whatever stands there now."""
    free = free & ~mask_of(world, (raid.start for raid in world.setting.raids))
    for camp in (building for building in world.buildings.values() if building.kind.territory):
        free &= distances_from(world, (camp.centre[0] // SUBTILE, camp.centre[1] // SUBTILE)) > camp.kind.territory + 1
    return sites_for(world.terrain, kind, free)
