"""The town's plan: streets that lead to the keep, lots along them, and plots for what raises the rents."""

import heapq
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.kinds import BuildingKind, NeighbourRule
from game.design.bot.catalogue import Catalogue
from game.design.bot.maps import around, beside, best_tile, distances_from, mask_of, sites, tiles_beside_keep, tiles_in
from game.sim.entities import Building
from game.sim.survey import window_sums
from game.sim.world import World
from game.terrain import SIDES, Tile

_BLOCK = (8, 3)  # a street and two rows of houses, with a cross street now and then
_OFF_STREET = 3  # the cost of a tile of road that cuts through a block
_FURTHEST = 34  # by road from the keep
_DISTRICT = 5.5  # tiles round the square in which the streets are kept free
_FIRST_LOTS = 3.8  # and in which the first houses will stand


@dataclass(frozen=True, eq=False)
class Streets:
    towards_keep: dict[Tile, Tile | None]  # the next tile of road
    lengths: Floats  # of the road from each tile
    streets: Mask
    lots: Mask
    from_square: Floats
    district: Mask
    plots: tuple[Building, ...]

    def road_from(self, tile: Tile) -> list[Tile]:
        road = []
        here: Tile | None = tile
        while here is not None:
            road.append(here)
            here = self.towards_keep[here]
        return road

    def doors(self, lot: Tile) -> list[Tile]:
        tiles = ((lot[0] + dx, lot[1] + dy) for dx, dy in SIDES)
        return [tile for tile in tiles if tile in self.towards_keep and self.streets[tile[::-1]]]


def plan_streets(world: World, catalogue: Catalogue, free: Mask, appeal: Floats, seed: int) -> Streets:
    """`appeal` is from 0 to 1: how good each of the `free` tiles is to live on."""
    layout = world.layout
    doors = [tile for tile in tiles_beside_keep(world) if layout.friends.is_open(tile)]
    heart = layout.heart
    left, top = (heart.at[0] - 1, heart.at[1] - 1) if heart else tiles_beside_keep(world)[0]
    ys, xs = np.indices(free.shape)
    along, across = ((xs - left), (ys - top)) if seed % 2 == 0 else ((ys - top), (xs - left))
    round_keep = around(mask_of(world, heart.tiles if heart else ()), 1)
    walkable = layout.friends.weights[1:-1, 1:-1] > 0
    pattern = ((along % _BLOCK[0] == 0) | (across % _BLOCK[1] == 0) | round_keep) & walkable
    towards_keep, lengths = _roads_to(doors, np.where(pattern, 1, _OFF_STREET) * (walkable & (free | round_keep)))
    streets = pattern & np.isfinite(lengths)
    lots = free & ~pattern & beside(streets)
    lots = sites(world, catalogue.house, lots) if catalogue.house and catalogue.house.size == (1, 1) else lots
    room = window_sums(lots * appeal * 100, (1, 1), 3) + 0.4 * window_sums(lots * appeal * 100, (1, 1), 5)
    square = best_tile(np.where(np.isfinite(lengths), room / (1 + np.minimum(lengths, _FURTHEST) / 20), -1))
    from_square = distances_from(world, square)
    district = from_square <= _DISTRICT
    main_road = mask_of(world, ())
    for tile in tiles_in(streets & district):
        here: Tile | None = tile
        while here is not None and not main_road[here[::-1]]:
            main_road[here[::-1]] = True
            here = towards_keep[here]
    streets |= main_road
    lots &= ~streets
    plots: list[Building] = []
    weights = lots * appeal * (1.3 - 0.3 * from_square / _FIRST_LOTS).clip(0) * (from_square <= _DISTRICT)
    for kind in sorted(catalogue.amenities, key=lambda kind: rule_for(catalogue, kind).reach):
        taken = mask_of(world, (tile for plot in plots for tile in plot.tiles))
        served = window_sums(weights * 100, kind.size, rule_for(catalogue, kind).reach)
        scores = served * sites(world, kind, free & ~streets & ~taken & (appeal > 0))
        if scores.any():
            plots.append(Building(0, kind, best_tile(scores)))
    lots &= ~mask_of(world, (tile for plot in plots for tile in plot.tiles))
    return Streets(towards_keep, lengths, streets, lots, from_square, district | main_road, tuple(plots))


def rule_for(catalogue: Catalogue, kind: BuildingKind) -> NeighbourRule:
    assert catalogue.house and catalogue.house.rent
    return next(rule for rule in catalogue.house.rent.neighbours if rule.kind == kind.name)


def _roads_to(doors: list[Tile], costs: Array) -> tuple[dict[Tile, Tile | None], Floats]:
    """By tiles that share a side, as paving must."""
    prices = np.pad(costs, 1).tolist()
    lengths = np.full(costs.shape, np.inf)
    towards: dict[Tile, Tile | None] = {}
    frontier: list[tuple[int, Tile, Tile]] = [(0, door, door) for door in sorted(doors)]
    while frontier:
        length, tile, previous = heapq.heappop(frontier)
        if tile not in towards and length <= _FURTHEST:
            towards[tile] = None if previous == tile else previous
            x, y = tile
            lengths[y, x] = length
            for dx, dy in SIDES:
                if (price := prices[y + dy + 1][x + dx + 1]) and (x + dx, y + dy) not in towards:
                    heapq.heappush(frontier, (length + price, (x + dx, y + dy), tile))
    return towards, lengths
