"""Where the town's walls belong: the cheapest line between the raiders and the keep, on high ground if it can be."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.base.arrays import Array, Mask
from game.design.bot.catalogue import Catalogue
from game.design.bot.maps import (
    around,
    beside,
    centre_of_town,
    distances_from,
    mask_of,
    sites,
    tiles_beside_keep,
    tiles_in,
    walks_from,
)
from game.design.bot.min_cut import UNCUTTABLE, cheapest_cut
from game.sim.entities import Building
from game.sim.figures import is_wall
from game.sim.layout import Layout
from game.sim.navigation.grid import PLAIN, Grid
from game.sim.relief import GROUND, QUARTERS
from game.sim.survey import window_sums
from game.sim.world import World
from game.terrain import SIDES, Tile

ROWS = 4  # the thickest that a wall is built

_WALL = 1000  # the cost of a tile of wall on level ground by the keep; the other costs are against this
_LAND = 110  # a tile by the keep that is left outside
_LAND_REACH = 17  # where that has fallen to nothing
_FAR = 20  # tiles from the keep at which a wall costs double, since the fronts can't help each other
_PER_STEP = 0.3  # off a wall's cost, for each step that it stands above the land around
_CRAMPED = 2.0  # added to a wall's cost where no tower can stand behind it, as at the foot of a ramp
_TOWER_ROOM = 2  # tiles from the wall
_TOWERS_WANTED = 6  # sites there
_CORE = 2  # tiles round the keep that are always inside
_FIELD_OF_FIRE = 6  # the least walk from a raid point to the wall
_HORIZON = 30


@dataclass(frozen=True, eq=False)
class Ring:
    rows: Array  # for each tile: 1 on the line, 2 just outside it and so on, or 0
    stretches: Array  # the number of the unbroken stretch of wall that each of those belongs to
    gates: Mask
    lanes: Mask  # the ways to and from the gates
    inside: Mask

    def unbuilt(self, world: World, catalogue: Catalogue, which: Mask) -> list[Building]:
        """With ids that no building has."""
        layout = world.layout
        pieces: list[Building] = []
        for x, y in tiles_in(which & (layout.enemies.weights[1:-1, 1:-1] > 0)):
            kind = catalogue.gate if self.gates[y, x] or layout.occupants[y, x] else catalogue.wall
            if kind:
                pieces.append(Building(world.next_id + len(pieces), kind, (x, y)))
        return pieces


def with_pieces(layout: Layout, pieces: list[Building]) -> Layout:
    return layout.changed(pieces, ()) if pieces else layout


def no_ring(world: World) -> Ring:
    none = np.zeros(world.terrain.ground.shape, np.int64)
    return Ring(none, none, none > 0, none > 0, none == 0)


def plan_ring(world: World, catalogue: Catalogue, enclosure: float) -> Ring:
    layout = world.layout
    starts = {raid.start for raid in world.setting.raids if raid.night >= world.day}
    if not (catalogue.wall and layout.heart and starts and enclosure):
        return no_ring(world)
    walls = np.isin(layout.occupants, [b.id for b in layout.buildings.values() if b.kind.own and is_wall(b.kind)])
    taken = (layout.occupants > 0) & ~walls
    passable = world.terrain.walkable | (layout.occupants > 0)
    bare = Grid(np.pad(passable * np.int16(PLAIN), 1))
    distance = distances_from(world, centre_of_town(world))
    detours = walks_from(bare, tiles_beside_keep(world))
    raiders = (walks_from(bare, starts) <= _FIELD_OF_FIRE) & (distance > 2 * _CORE + 2) | mask_of(world, starts)
    raiders |= (distance > _HORIZON) & np.isfinite(walks_from(bare, starts))
    buildable = sites(world, catalogue.wall, ~taken)
    paved = taken & (layout.enemies.weights[1:-1, 1:-1] > 0) & world.terrain.walkable & bool(catalogue.gate)
    heights = layout.relief[GROUND] * passable
    above = (heights - window_sums(heights, (1, 1), 4) / np.maximum(window_sums(passable, (1, 1), 4), 1)) / QUARTERS
    costs = _WALL * (1 + distance / _FAR) * np.exp(-_PER_STEP * above.clip(-3, 3))
    if catalogue.towers:
        room = _nearer_home(sites(world, catalogue.towers[0], ~taken), detours)
        costs *= 1 + _CRAMPED * (1 - room / _TOWERS_WANTED).clip(0)
    costs = np.select([walls, buildable, paved], [costs / 5, costs, costs * 3], UNCUTTABLE)
    losses = _LAND * enclosure * (1 - distance / _LAND_REACH).clip(0)
    losses[around(mask_of(world, layout.heart.tiles), _CORE) & passable & ~walls] = UNCUTTABLE
    cut = cheapest_cut(passable & (distance < _HORIZON + 2), costs.astype(np.int64), raiders, losses.astype(np.int64))
    if cut is None or not cut[0].any():
        return no_ring(world)
    line, outside = cut
    rows = line.astype(np.int64)
    stretches = Grid(np.pad(around(line, 1) * passable * np.int16(PLAIN), 1)).labels * line
    for row in range(2, ROWS + 1):
        free = outside & (buildable | walls) & (rows == 0) & ~raiders
        for number in np.unique(stretches[line]):
            added = beside(stretches == number) & free & (rows == 0)
            rows[added] = row
            stretches[added] = number
    inside = Grid(np.pad((passable & ~line) * np.int16(PLAIN), 1)).region_mask(tiles_beside_keep(world))
    lanes = np.zeros_like(line)
    if catalogue.gate:
        for number in np.unique(stretches[line]):
            lanes |= mask_of(world, _lane(line & (stretches == number), inside, outside & ~taken | paved, detours))
    return Ring(rows, stretches, lanes & (rows > 0), lanes, inside)


def _nearer_home(chosen: Mask, walks: Array) -> Array:
    """For each tile, how many of the chosen lie within `_TOWER_ROOM` of it and have a shorter walk."""
    padded = np.pad(np.where(chosen, walks, np.inf), _TOWER_ROOM, constant_values=np.inf)
    windows = sliding_window_view(padded, (2 * _TOWER_ROOM + 1,) * 2)
    return np.asarray((windows < walks[..., None, None]).sum(axis=(2, 3)))


def _lane(stretch: Mask, inside: Mask, outside: Mask, walks: Array) -> list[Tile]:
    """A straight way through every row of the stretch, as near the keep as there is one."""
    height, width = stretch.shape
    found: list[tuple[int, float, list[Tile]]] = []
    for x, y in tiles_in(stretch):
        for dx, dy in SIDES:
            lane = [(x + dx * step, y + dy * step) for step in range(-1, ROWS + 1)]
            lane = [(x, y) for x, y in lane if 0 <= x < width and 0 <= y < height]
            if len(lane) > 2 and inside[lane[0][::-1]] and outside[lane[2][::-1]]:
                clear = [bool(outside[tile[::-1]]) for tile in lane[2:]]
                length = (*clear, False).index(False)
                found.append((-length, float(walks[y, x]), lane[: 2 + length]))
    return min(found)[2] if found else []
