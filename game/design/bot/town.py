"""The bot's building of a town: workplaces, houses, roads, repairs, and what its aims ask for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.content.kinds import BuildingKind, Goods, UnitKind
from game.design.bot.accounts import Accounts
from game.design.bot.aims import aims
from game.design.bot.catalogue import Catalogue, products, times, total
from game.design.bot.maps import tiles_beside_keep
from game.design.bot.script_player import ScriptPlayer
from game.design.bot.siting import Site, Siting, TownPlan
from game.design.bot.styles import Strategy
from game.design.script import Step
from game.sim.entities import Building
from game.sim.figures import is_wall
from game.sim.navigation.grid import Field, as_tiles
from game.sim.survey import grid_after_works
from game.sim.systems import economy
from game.sim.systems.conditions import holds, progress
from game.terrain import Tile

MOST_ACTS = 150  # of one sort in a day

_SITES_TRIED = 8
_CORNERS_LOST = 2  # tiles that a building may shut off
_COMPOUNDING = 0.12  # a day's interest on what workplaces are built of
_POOR_FARM = 6  # a daily yield for each worker, below which no farm is built for recruits
_POOR_SITE = 3  # a daily yield for which it is worth looking over the water


@dataclass(frozen=True)
class _Investment:
    name: str
    returns: float  # over its cost
    cost: Goods
    people: int
    make: Callable[[], bool]


class Town:
    """For one day."""

    def __init__(self, player: ScriptPlayer, catalogue: Catalogue, plan: TownPlan, strategy: Strategy) -> None:
        self.player = player
        self.world = player.world
        self.catalogue = catalogue
        self.plan = plan
        self.strategy = strategy
        self.accounts = Accounts(self.world, catalogue)
        self.siting = Siting(self.world, catalogue, plan, self.accounts.days, strategy.seed)

    def shuts_off(self, kind: BuildingKind, at: Tile) -> bool:
        """Whether it would bar the way to any building or land."""
        layout = self.world.layout
        if kind.passes != "nobody" or not layout.heart or not layout.friends.is_open(at):
            return False
        after = layout.changed([Building(self.world.next_id, kind, at)], ())
        reach = [int(np.isin(each.friends.labels, list(each.keep_regions)).sum()) for each in (layout, after)]
        lost = reach[0] - reach[1] - kind.size[0] * kind.size[1]
        return lost > _CORNERS_LOST or bool(economy.cut_off(after) - economy.cut_off(layout))

    def _place(self, kind: BuildingKind, find: Callable[[], Site | None]) -> Site | None:
        for _ in range(_SITES_TRIED):
            if not self.accounts.affords(kind.cost) or (site := find()) is None:
                break
            if not self.shuts_off(kind, site.at) and self.player.do(Step("build", kind.name, site.at)):
                return site
            self.siting.refuse(kind, site.at)
        return None

    def provide(self, cost: Goods, people: int) -> bool:
        """Build the houses and farms that a purchase needs, if it can be paid for after them."""
        accounts = self.accounts
        farm = self.catalogue.farm
        if not accounts.affords(cost, people):
            return False
        if (people or cost.get(self.world.rules.town.eats)) and accounts.lacks_food(cost, people):
            if not (farm and accounts.affords(total((cost, farm.cost)), people + farm.workers)):
                return False
            if not self.add_workplace(farm) or accounts.lacks_food(cost, people):
                return False
        return self._house(people, cost) and accounts.affords(cost)

    def _house(self, people: int, reserve: Goods) -> bool:
        house = self.catalogue.house
        for left in reversed(range(self.accounts.houses_for(people))):
            if not (house and self.add_house(total((reserve, times(house.cost, left))))):
                return False
        return True

    def add_house(self, reserve: Goods | None = None) -> bool:
        house = self.catalogue.house
        site = self._place(house, self.siting.house) if house and self.accounts.can_keep(house) else None
        if house is None or site is None:
            return False
        self.accounts.income.subtract(house.upkeep)
        if house.rent:
            self.accounts.income[house.rent.resource] += round(site.daily)
            roads = [self._bare(self.plan.streets.road_from(door)) for door in self.plan.streets.doors(site.at)]
            if roads and self.accounts.days:
                self._pave(min(roads, key=len), reserve)
        return True

    def _bare(self, tiles: list[Tile]) -> list[Tile]:
        return [(x, y) for x, y in tiles if not self.world.layout.occupants[y, x] and not self.plan.ring.rows[y, x]]

    def _pave(self, tiles: list[Tile], reserve: Goods | None = None) -> bool:
        road = self.catalogue.road
        if road is None or not self.accounts.affords(total((times(road.cost, len(tiles)), reserve or {}))):
            return False
        return self.player.build_along(road.name, tiles)

    def add_workplace(self, kind: BuildingKind) -> bool:
        accounts = self.accounts
        if not accounts.affords(kind.cost, kind.workers) or not accounts.can_keep(kind):
            return False
        near = self.siting.workplace(kind)
        if (near is None or near.daily < _POOR_SITE) and (far := self._over_water(kind)):
            self.open_way(tiles_beside_keep(self.world), far.at, kind.cost)
        if not self._place(kind, partial(self.siting.workplace, kind)):
            return False
        self._house(kind.workers, {})
        accounts.refresh()
        return True

    def _over_water(self, kind: BuildingKind) -> Site | None:
        if not self.catalogue.bridge or self.accounts.days < 2:
            return None
        far = self.siting.workplace(kind, over_water=True)
        return far if far and far.daily >= _POOR_SITE and not self.world.layout.leads_to_keep(far.at) else None

    def add_amenity(self, kind: BuildingKind) -> bool:
        if not self.accounts.can_keep(kind) or not self._place(kind, partial(self.siting.amenity, kind)):
            return False
        self.accounts.refresh()
        return True

    def add(self, kind: BuildingKind) -> bool:
        return self._place(kind, partial(self.siting.anywhere, kind)) is not None

    def trainer_steps(self, recruit: UnitKind) -> tuple[Building | None, list[BuildingKind]] | None:
        """The building that trains it or could, if one stands, and what must still be built or upgraded to."""
        own = [b for b in self.world.layout.buildings.values() if b.kind.own and b.id not in self.world.unpaid]
        if ready := next((b for b in own if recruit.name in b.kind.trains), None):
            return ready, []
        bases = [(b, b.kind) for b in own if b.kind.trains]
        for building, kind in (*bases, *((None, kind) for kind in self.catalogue.trainers)):
            for new in (kind, *self.catalogue.upgrades[kind.name]):
                if recruit.name in new.trains:
                    return building, [kind] * (building is None) + [new] * (new is not kind)
        return None

    def train(self, recruit: UnitKind, post: Tile | None = None, reserve: Goods | None = None) -> bool:
        found = self.trainer_steps(recruit)
        if found is None or not all(map(self.accounts.can_keep, found[1])):
            return False
        trainer, needed = found
        if not self.provide(total((recruit.cost, reserve or {}, *(kind.cost for kind in needed))), 1):
            return False
        for kind in needed:
            if trainer:
                self.player.do(Step("upgrade", kind.name, trainer.at))
            elif self.add(kind):
                trainer = next(b for b in reversed(list(self.world.buildings.values())) if b.kind.name == kind.name)
            else:
                return False
        assert trainer is not None
        if post and trainer.kind.rally:
            self.player.do(Step("rally", at=trainer.at, to=post))
        return self.player.do(Step("train", recruit.name, trainer.at))

    def mend(self, defences: bool) -> None:
        """Repair and rebuild the keep, walls and towers, or else the rest."""
        world = self.world

        def wanted(kind: BuildingKind) -> bool:
            if kind.heart or kind.weapon or is_wall(kind):
                return defences
            return not defences and bool(self.accounts.days or kind.beds)

        for building in sorted(map(world.buildings.__getitem__, world.damage), key=lambda b: not b.kind.heart):
            sound = 0.6 if building.kind.heart and self.accounts.days else 0.85
            if building.kind.own and wanted(building.kind) and world.health_of(building) < building.kind.health * sound:
                self.player.do(Step("repair", at=building.at))
        for ruin in map(world.as_it_stood, world.ruins):
            if wanted(ruin.kind) and ruin.kind.name not in self.player.banned and self._is_worth_rebuilding(ruin):
                self.player.do(Step("rebuild", at=ruin.at))
        self.accounts.refresh()
        if not defences:  # for the jobs of those who died or lost their beds
            unfilled = -self.accounts.idle - (world.hungry if self.accounts.days else 0)
            for _ in range(-(-unfilled // self.catalogue.house.beds) if self.catalogue.house else 0):
                self.add_house()

    def _is_worth_rebuilding(self, ruin: Building) -> bool:
        if ruin.kind.weapon or is_wall(ruin.kind):
            return bool(self.plan.ring.rows[ruin.at[::-1]]) or not self.shuts_off(ruin.kind, ruin.at)
        return not self.siting.burns_tonight(ruin) and not self.shuts_off(ruin.kind, ruin.at)

    def feed(self, recruits: bool = False) -> None:
        """Enough for the next dawn's meal, and perhaps to train the next day's recruits."""
        farm = self.catalogue.farm
        eats = self.world.rules.town.eats
        spare = {eats: round(self.accounts.rations() * self.strategy.rations * recruits)}
        for _ in range(MOST_ACTS):
            if not (farm and self.accounts.lacks_food(spare, 0)):
                return
            site = self.siting.workplace(farm) if recruits else None
            if (site and site.daily < _POOR_FARM * farm.workers) or not self.add_workplace(farm):
                return

    def grow(self, margin: float, only_capital: bool = False) -> None:
        """Make whichever investment returns most, while any returns enough."""
        failed: set[str] = set()
        for _ in range(MOST_ACTS if self.accounts.days else 0):
            sound = (each for each in self._investments(failed, only_capital) if each.returns > margin)
            ranked = sorted(sound, key=lambda each: -each.returns)
            best = next((each for each in ranked if self.accounts.affords(each.cost, each.people)), None)
            if best is None:
                return
            if not best.make():
                failed.add(best.name)

    def _investments(self, failed: set[str], only_capital: bool) -> Iterator[_Investment]:
        self.player.check_time()
        catalogue = self.catalogue
        accounts = self.accounts
        for kind in catalogue.workplaces:
            made = set(products(kind))
            wanted = (
                made & catalogue.capital if only_capital else kind is not catalogue.farm or made & {*accounts.needs}
            )
            if wanted and kind.name not in failed and accounts.affords(kind.cost, kind.workers):
                site = self.siting.workplace(kind)
                if site := (site if site and site.daily >= _POOR_SITE else self._over_water(kind) or site):
                    cost = total((kind.cost, times(catalogue.road.cost, site.road) if catalogue.road else {}))
                    gain = dict.fromkeys(products(kind), site.daily / len(products(kind)))
                    returns = self._returns(gain, total((cost, times(kind.upkeep, accounts.days))), kind.workers)
                    yield _Investment(kind.name, returns, kind.cost, kind.workers, partial(self._add_fed, kind))
        house = catalogue.house
        if house and house.rent and not only_capital:
            if house.name not in failed and (site := self.siting.house()):
                meals = {self.world.rules.town.eats: house.beds * self.world.rules.town.meal * accounts.days}
                # Its beds will be wanted sooner or later, so only part of its cost counts.
                returns = self._returns({house.rent.resource: site.daily}, total((house.cost, meals)), 0) * 1.3
                yield _Investment(house.name, returns, house.cost, 0, self._add_fed_house)
            for kind in catalogue.amenities:
                if kind.name not in failed and accounts.affords(kind.cost) and (site := self.siting.amenity(kind)):
                    gain = {house.rent.resource: site.daily}
                    returns = self._returns(gain, kind.cost, 0)
                    yield _Investment(kind.name, returns, kind.cost, 0, partial(self.add_amenity, kind))
        yield from (road for road in self._roads() if road.name not in failed)

    def _add_fed(self, kind: BuildingKind) -> bool:
        feeds = self.world.rules.town.eats in products(kind)
        return (feeds or self.provide(kind.cost, kind.workers)) and self.add_workplace(kind)

    def _add_fed_house(self) -> bool:
        """As for one more person than the town has to spare, whose house it is."""
        return self.provide({}, max(self.accounts.idle, 0) + 1)

    def _returns(self, daily: dict[str, float], cost: Goods, people: int) -> float:
        accounts = self.accounts
        prices = accounts.prices()
        capital = self.catalogue.capital
        interest = {name: 1 + _COMPOUNDING * (accounts.days - 1) * (name in capital) for name in daily}
        gain = sum(accounts.worth({name: amount * accounts.days}) * interest[name] for name, amount in daily.items())
        outlay = sum(prices[name] * amount for name, amount in cost.items()) + people * self.price_of_person()
        return gain / max(outlay, 1e-9)

    def price_of_person(self) -> float:
        accounts = self.accounts
        prices = accounts.prices()
        town = self.world.rules.town
        house = self.catalogue.house
        bed = sum(prices[name] * amount for name, amount in house.cost.items()) / house.beds if house else 0
        if house and house.rent and accounts.days:
            bed /= 2  # the rest comes back as rent
        return (bed if accounts.days or accounts.idle <= 0 else 0) + prices[town.eats] * town.meal * accounts.days

    def _roads(self) -> Iterator[_Investment]:
        """From each workplace to the keep."""
        world = self.world
        road = self.catalogue.road
        if road is None or (home := economy.way_home(world.layout)) is None:
            return
        for key, harvest in self.accounts.harvests.items():
            route = home.route(harvest.door) if harvest.door and 0 < harvest.percent < 97 else None
            if route is None or not (bare := self._bare(as_tiles(route))):
                continue
            lengths = np.hypot(*np.diff(route, axis=0).T)
            percent = 100 * float(self.siting.percent_kept(float(lengths.sum()) * 100 / road.pace))
            gain = {name: amount * (percent / harvest.percent - 1) for name, amount in harvest.potential.items()}
            cost = times(road.cost, len(bare))
            yield _Investment(f"road {key}", self._returns(gain, cost, 0), cost, 0, partial(self._lay_road, bare))

    def _lay_road(self, tiles: list[Tile]) -> bool:
        laid = self._pave(tiles)
        self.accounts.refresh()
        return laid

    def open_way(self, starts: list[Tile], goal: Tile, reserve: Goods | None = None) -> bool | None:
        """Bridge and clear a way. None if there was one already, and False if none can be had today."""
        layout = self.world.layout
        bridge = self.catalogue.bridge
        if layout.friends.region(goal) in set(map(layout.friends.region, starts)) - {0}:
            return None
        route = Field(grid_after_works(self.world), starts).route(goal)
        if route is None:
            return False
        closed = [tile for tile in as_tiles(route) if not layout.friends.is_open(tile)]
        steps = [
            Step("demolish", at=t) if layout.building_at(t) or not bridge else Step("build", bridge.name, t)
            for t in closed
        ]
        if not self.accounts.affords(total((reserve or {}, *(self.player.plan(step).cost for step in steps)))):
            return False
        return all(self.player.do(step) for step in steps) if steps else None

    def pursue_goals(self) -> None:
        world = self.world
        for aim in (aim for aim in aims(world) if aim.kind in ("build", "population")):
            kind = world.rules.buildings[aim.subject] if aim.kind == "build" else self.catalogue.house
            for _ in range(MOST_ACTS):
                housed = aim.kind == "population" and economy.population(world) >= aim.amount + world.hungry
                if housed or holds(world, aim) or kind is None or kind not in self.catalogue.kinds:
                    break
                missing = aim.amount - progress(world, aim)
                last_thing = self.accounts.affords(times(kind.cost, -(-missing // max(kind.beds, 1))))
                if world.day < 3 and self.accounts.days > 2 and not last_thing:
                    break
                if not (self.add_house() if kind is self.catalogue.house else self._add_any(kind)):
                    break
                self.feed()

    def _add_any(self, kind: BuildingKind) -> bool:
        added = (kind in self.catalogue.workplaces and self.add_workplace(kind)) or self.add(kind)
        self.accounts.refresh()
        return added
