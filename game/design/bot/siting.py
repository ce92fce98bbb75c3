"""Where the bot would put a house, a workplace or anything else that doesn't fight."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.base.arrays import Floats, Mask
from game.content.kinds import BuildingKind, NeighbourRule
from game.content.rules import SUBTILE
from game.design.bot.catalogue import Catalogue
from game.design.bot.maps import around, best_tile, mask_of, sites, tiles_beside_keep, walks_from
from game.design.bot.ring import Ring, plan_ring, with_pieces
from game.design.bot.streets import Streets, plan_streets, rule_for
from game.design.bot.styles import Strategy
from game.design.bot.ways import NIGHTS_AHEAD, Stream, hunters, streams_on, torch_damage
from game.sim.entities import Building
from game.sim.layout import Layout
from game.sim.survey import grid_after_works, tiles_gathered, window_sums
from game.sim.systems import economy
from game.sim.world import World
from game.terrain import Tile

_TOWER_ROOM = 2  # tiles behind the wall that are kept for its defence
_HUNTERS_TO_RAZE = 12
_ROAD_TO_LAY = 0.45  # of a walk to a new workplace, since some of it is paved already
_LONGEST_WALK = 60
_LEAST_SERVED = 3  # houses, by a well or the like


@dataclass(frozen=True, eq=False)
class TownPlan:
    ring: Ring
    streets: Streets
    kept_clear: Mask  # for walls, towers and the ways through them


def plan_town(world: World, catalogue: Catalogue, strategy: Strategy) -> TownPlan:
    fights_from_walls = catalogue.wall and (catalogue.wall.walkway or strategy.walls > 1)
    ring = plan_ring(world, catalogue, strategy.enclosure if fights_from_walls else 0)
    streams = streams_on(walled(world, catalogue, ring), world.day, range(NIGHTS_AHEAD + 3))
    stops = mask_of(world, (stream.way.contact for stream in streams if not stream.way.kind.prefers))
    kept_clear = (ring.rows > 0) | ring.lanes | around(stops, _TOWER_ROOM + 1) & around(ring.rows == 1, _TOWER_ROOM)
    kept_clear |= around(mask_of(world, world.layout.heart.tiles if world.layout.heart else ()), 1)
    if not ring.rows.any():
        kept_clear |= around(stops, _TOWER_ROOM)
    appeal = np.where(torch_damage(world, streams).any(axis=0), 0.15, 1) * np.where(ring.inside, 1, 0.6)
    rent = catalogue.house.rent if catalogue.house else None
    for rule in rent.neighbours if rent else ():
        kind = world.rules.buildings[rule.kind]
        if rule.amount < 0 and kind.gathers:
            gathered = economy.gatherable(world.layout, kind.gathers, (slice(None), slice(None)))
            appeal *= np.where(window_sums(gathered, (1, 1), rule.reach + 2) > 3, 0.6, 1)
    free = (world.layout.friends.weights[1:-1, 1:-1] > 0) & (ring.rows == 0)
    return TownPlan(ring, plan_streets(world, catalogue, free, appeal * ~kept_clear, strategy.seed), kept_clear)


def walled(world: World, catalogue: Catalogue, ring: Ring) -> Layout:
    """With the ring closed."""
    return with_pieces(world.layout, ring.unbuilt(world, catalogue, ring.rows == 1))


@dataclass(frozen=True)
class Site:
    at: Tile
    daily: float = 0  # what it adds to the yield or the rents, allowing for fire
    road: int = 0  # tiles still to be paved for that


class Siting:
    """For one day."""

    def __init__(self, world: World, catalogue: Catalogue, plan: TownPlan, days: int, seed: int) -> None:
        self._world = world
        self._catalogue = catalogue
        self._plan = plan
        self._nights = range(min(max(days, 1), NIGHTS_AHEAD))
        shape = world.terrain.ground.shape
        self._jitter = 1 + np.random.default_rng(seed).random(shape) * (0.12 if seed else 0)
        self._refused: dict[str, Mask] = {}
        self._fits: dict[str, Mask] = {}
        self._burnt: dict[str, Floats] = {}
        self._farmed = np.zeros(shape, bool)
        self._claimed = np.zeros(shape, bool)
        self._noted: set[int] = set()

    @cached_property
    def _streams(self) -> list[Stream]:
        return streams_on(walled(self._world, self._catalogue, self._plan.ring), self._world.day, self._nights)

    @cached_property
    def _torches(self) -> Floats:
        return torch_damage(self._world, self._streams)

    def _loss_to_raids(self, kind: BuildingKind) -> Floats:
        """By corner: the share of it that an average night destroys."""
        if kind.name not in self._burnt:
            losses = np.zeros(self._jitter.shape)
            for later, damage in zip(self._nights, self._torches, strict=False):
                worst = damage
                if kind.size != (1, 1):
                    worst = np.maximum.reduce([np.roll(damage, (-y, -x), (0, 1)) for x in (0, 1) for y in (0, 1)])
                hunted = ~self._plan.ring.inside * hunters(self._streams, kind, later) / _HUNTERS_TO_RAZE
                losses += np.minimum(worst * kind.burns / kind.health + hunted, 1)
            self._burnt[kind.name] = losses / len(self._nights)
        return self._burnt[kind.name]

    def burns_tonight(self, building: Building) -> bool:
        return building.kind.burns and any(self._torches[0, y, x] >= building.kind.health for x, y in building.tiles)

    def _open_sites(self, kind: BuildingKind, allowed: Mask) -> Mask:
        world = self._world
        if kind.name not in self._fits:
            reachable = self._plan.ring.inside if self._catalogue.wall and not self._catalogue.gate else True
            self._fits[kind.name] = sites(world, kind, ~self._plan.kept_clear & reachable)
            self._refused[kind.name] = np.zeros_like(allowed)
        taken = (world.layout.occupants > 0) | ~allowed
        clear = ~taken if kind.size == (1, 1) else window_sums(taken, kind.size) == 0
        return np.asarray(self._fits[kind.name] & clear & ~self._refused[kind.name])

    def refuse(self, kind: BuildingKind, at: Tile) -> None:
        self._refused[kind.name][at[::-1]] = True

    def _note_claims(self) -> None:
        layout = self._world.layout
        for building in layout.buildings.values():
            if (gathers := building.kind.gathers) and building.id not in self._noted:
                self._noted.add(building.id)
                tiles = mask_of(self._world, economy.gathered_tiles(layout, building))
                self._claimed |= tiles
                self._farmed |= tiles & gathers.open_level

    def _walks(self, over_water: bool = False) -> Floats:
        world = self._world
        grid = grid_after_works(world) if over_water else world.layout.friends
        return world.layout.derived(("walks", over_water), lambda: walks_from(grid, tiles_beside_keep(world)))

    def _out_of_town(self) -> Mask:
        streets = self._plan.streets
        plots = mask_of(self._world, (tile for plot in streets.plots for tile in plot.tiles))
        return ~(streets.district & (streets.streets | streets.lots) | plots)

    def percent_kept(self, walk: Floats | float) -> Floats:
        town = self._world.rules.town
        kept = 1 - np.maximum(walk - town.free_walk / SUBTILE, 0) * town.loss_per_tile / 1000
        return np.asarray(np.maximum(kept, town.least_percent / 100))

    def workplace(self, kind: BuildingKind, over_water: bool = False) -> Site | None:
        world = self._world
        self._note_claims()
        walks = self._walks(over_water or kind.stands_on == "water")
        reach = max(kind.size) if kind.grounds else 0  # which may be ground that nobody can walk on
        for _ in range(reach):
            walks = np.minimum.reduce([walks, *(np.roll(walks, by, axis) + 1 for by in (1, -1) for axis in (0, 1))])
        usable = self._open_sites(kind, self._out_of_town()) & (walks < _LONGEST_WALK)
        if not usable.any():  # a cramped town gives up its lots
            usable = self._open_sites(kind, ~self._plan.streets.streets) & (walks < _LONGEST_WALK)
        walks = np.where(usable, walks - 1, 0)
        amounts = np.full(walks.shape, float(sum(kind.yields.values())))
        if gathers := kind.gathers:
            fresh = economy.gatherable(world.layout, gathers, (slice(None), slice(None))) & ~self._claimed
            if gathers.open_level:
                fresh &= ~self._plan.streets.district & ~self._plan.kept_clear
            tiles = tiles_gathered(world.terrain, kind, fresh) - window_sums(fresh, kind.size) * gathers.open_level
            amounts += tiles * gathers.per_tile / 100
        loss = self._loss_to_raids(kind)
        daily = amounts * self.percent_kept(walks) * (1 - loss)
        roads = np.zeros(walks.shape)
        if road := self._catalogue.road:
            unpaved = walks * _ROAD_TO_LAY
            paved = amounts * self.percent_kept(walks - unpaved * (1 - 100 / road.pace) * 1.4) * (1 - loss)
            pays = (paved - daily) * len(self._nights) > unpaved * sum(road.cost.values())
            daily, roads = np.where(pays, paved, daily), unpaved * pays
        daily -= loss * sum(kind.cost.values()) * 0.6 + window_sums(self._farmed, kind.size) * 0.3
        nuisance = self._nuisance(kind)
        scores = (daily - nuisance - roads / len(self._nights) - walks / 50) * self._jitter
        scores = np.where(usable & (daily > 0), scores, -np.inf)
        x, y = at = best_tile(scores)
        return Site(at, float(daily[y, x] - nuisance[y, x]), round(roads[y, x])) if scores[y, x] > -np.inf else None

    def _nuisance(self, kind: BuildingKind) -> Floats:
        """The rent that it would take from the houses near it, those to come included."""
        house = self._catalogue.house
        rule = next((r for r in house.rent.neighbours if r.kind == kind.name), None) if house and house.rent else None
        if rule is None or rule.amount >= 0:
            return np.zeros(self._jitter.shape)
        streets = self._plan.streets
        homes = (2 * self._homes() + (streets.lots & streets.district)) * ~self._served(rule)
        return np.asarray(window_sums(homes, kind.size, rule.reach) * -rule.amount * 0.2)

    def _homes(self) -> Mask:
        return mask_of(self._world, (home.at for home in self._world.buildings.values() if home.kind.rent))

    def _served(self, rule: NeighbourRule, planned: bool = False) -> Mask:
        """The tiles on which a house has that neighbour."""
        served = np.zeros(self._jitter.shape, bool)
        for building in self._plan.streets.plots if planned else self._world.buildings.values():
            if building.kind.name == rule.kind:
                (x, y), (width, height), reach = building.at, building.size, rule.reach
                served[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach] = True
        return served

    def house(self) -> Site | None:
        kind = self._catalogue.house
        if kind is None:
            return None
        self._note_claims()
        streets = self._plan.streets
        rents = np.zeros(self._jitter.shape)
        hopes = np.zeros(self._jitter.shape)
        if kind.rent:
            rents += kind.rent.amount
            for rule in kind.rent.neighbours:
                if rule.reach:
                    served = self._served(rule)
                    rents += served * rule.amount
                    hopes += (self._served(rule, planned=True) & ~served) * rule.amount * 0.8
                elif self._catalogue.road and rule.kind == self._catalogue.road.name:
                    rents += streets.lots * (rule.amount + rule.joined)
        loss = self._loss_to_raids(kind)
        scores = (rents + hopes + 6) * (1 - 1.5 * loss) - streets.from_square * 0.4 - self._farmed * 0.8
        scores = (scores + streets.lots * 2 + self._plan.ring.inside) * self._jitter**0.3
        plots = mask_of(self._world, (tile for plot in streets.plots for tile in plot.tiles))
        usable = self._open_sites(kind, ~streets.streets & ~plots) & np.isfinite(streets.lengths)
        if not usable.any():
            usable = self._open_sites(kind, ~plots) & np.isfinite(self._walks())
        x, y = at = best_tile(np.where(usable, scores, -np.inf))
        return Site(at, max(rents[y, x] + hopes[y, x] / 2, 0) * (1 - loss[y, x])) if usable[y, x] else None

    def amenity(self, kind: BuildingKind) -> Site | None:
        """On its plot, and after that wherever most houses lack one."""
        streets = self._plan.streets
        rule = rule_for(self._catalogue, kind)
        lacking = ~self._served(rule)
        homes = self._homes()
        coming = streets.lots & (self._world.layout.occupants == 0) & around(homes, 2)
        others = mask_of(self._world, (tile for plot in streets.plots if plot.kind != kind for tile in plot.tiles))
        usable = self._open_sites(kind, ~streets.streets & ~others) & np.isfinite(streets.lengths)
        plot = mask_of(self._world, (plot.at for plot in streets.plots if plot.kind.name == kind.name)) & usable
        served = window_sums((4 * homes + coming * plot.any()) * lacking, kind.size, rule.reach) / 4
        enough = window_sums(homes & lacking, kind.size, rule.reach) >= _LEAST_SERVED
        gains = served * enough * rule.amount * (1 - self._loss_to_raids(kind))
        x, y = at = best_tile(gains * (plot if plot.any() else usable))
        return Site(at, float(gains[y, x])) if usable[y, x] and gains[y, x] else None

    def anywhere(self, kind: BuildingKind) -> Site | None:
        """Near the keep, out of harm's way, and on nobody's field."""
        self._note_claims()
        walks = self._walks(kind.stands_on == "water")
        if kind.grounds or kind.stands_on == "water":
            walks = np.where(around(np.isfinite(walks), max(kind.size)), np.minimum(walks, _LONGEST_WALK), np.inf)
        usable = self._open_sites(kind, np.ones_like(self._farmed)) & np.isfinite(walks)
        harm = 4 * window_sums(~self._out_of_town(), kind.size) + window_sums(self._farmed, kind.size)
        harm = harm + 30 * self._loss_to_raids(kind) + 10 * ~self._plan.ring.inside
        x, y = at = best_tile(np.where(usable, -(walks + harm) * self._jitter, -np.inf))
        return Site(at) if usable[y, x] else None
