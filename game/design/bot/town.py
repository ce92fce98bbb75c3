"""The bot's day: what to build and train, and in which order."""

from game.content.kinds import BuildingKind, Goods, UnitKind
from game.content.scenario.conditions import Condition
from game.design.bot.aims import aims
from game.design.bot.script_player import ScriptPlayer
from game.design.bot.siting import Site, SiteFinder, gain, tiles_beside_keep
from game.design.bot.strategies import Strategy
from game.design.bot.strength import army_strength, strength, threat
from game.design.checks.calendar import is_needed, moment_of
from game.design.script import Step
from game.sim.navigation.grid import Field, as_tiles
from game.sim.survey import bridge_kind, grid_after_works, unlocked_kinds
from game.sim.systems import economy
from game.sim.systems.conditions import holds, progress
from game.sim.systems.goals import given_goals
from game.sim.world import DAY, PLAYING, World
from game.terrain import Tile

_MOST_ACTS = 40  # of one sort in a day
_TOWER_WORTH = 1.7  # against a soldier who deals as much, since raiders rarely strike back at it
_ENOUGH = 70
_KEPT_DAYS = 3  # for which a new building's upkeep must be in sight
_LONG_VIEW = 8  # days over which a workplace may pay for itself in a level with no set end


class TownPlanner:
    def __init__(self, player: ScriptPlayer, strategy: Strategy) -> None:
        self._player = player
        self._strategy = strategy
        self._sites = SiteFinder(player, strategy.seed)

    @property
    def _world(self) -> World:
        return self._player.world

    def spend(self, army_wanted: float) -> None:
        """`army_wanted` is the strength on foot that an expedition needs."""
        world = self._world
        caution = self._strategy.caution
        for building in sorted(map(world.buildings.__getitem__, world.damage), key=lambda b: not b.kind.heart):
            if world.health_of(building) < building.kind.health * 0.8:
                self._player.do(Step("repair", at=building.at))
        self._defend(threat(world, world.day) * caution * 0.6)
        self._grow(most=2)
        self._defend(threat(world, world.day) * caution)
        self._pursue_goals()
        self._grow(most=_MOST_ACTS)
        self._lay_roads()
        for _ in range(_MOST_ACTS):
            if army_strength(world) >= army_wanted or not self._train():
                break
        self._defend(max(threat(world, world.day + later) for later in range(3)) * caution * 1.3)

    def _days_left(self) -> int:
        world = self._world
        goals = [goal for _, goal in given_goals(world) if is_needed(goal)]
        ends = [goal.amount if moment_of(goal) else goal.last_day for goal in goals]
        return _LONG_VIEW if None in ends or not ends else max(filter(None, ends)) - world.day

    def _hoarding(self) -> set[str]:
        return {aim.subject for aim in aims(self._world) if aim.kind == "stock"}

    def _affords(self, *costs: Goods) -> bool:
        """And can still pay the next dawn's upkeep."""
        world = self._world
        forecast = economy.forecast(world)
        for name, held in world.stock.items():
            price = sum(cost.get(name, 0) for cost in costs)
            if price and held - price < max(forecast.upkeep.get(name, 0) - forecast.income[name], 0):
                return False
        return world.outcome == PLAYING and world.phase == DAY

    def _can_keep(self, kind: BuildingKind) -> bool:
        world = self._world
        forecast = economy.forecast(world)
        days = min(self._days_left(), _KEPT_DAYS)
        return all(
            world.stock[name] - kind.cost.get(name, 0) + days * (forecast.change(name) - amount) >= 0
            for name, amount in kind.upkeep.items()
        )

    def _build(self, kind: BuildingKind | None) -> bool:
        return kind is not None and self._can_keep(kind) and self._place(kind)

    def _place(self, kind: BuildingKind) -> bool:
        site = self._sites.best(kind) if self._affords(kind.cost) else None
        return site is not None and self._player.do(site[0])

    def _house(self) -> BuildingKind | None:
        return max(
            (kind for kind in unlocked_kinds(self._world) if kind.beds), key=lambda kind: kind.beds, default=None
        )

    def _grow(self, most: int) -> None:
        for _ in range(most):
            if not self._add_workplace():
                break
        harvests = economy.forecast(self._world).harvests.values()
        if not self._world.hungry and any(h.workers < h.needs and any(h.potential.values()) for h in harvests):
            self._build(self._house())

    def _add_workplace(self) -> bool:
        house = self._house()
        idle = economy.forecast(self._world).idle
        for kind in sorted(filter(_products, unlocked_kinds(self._world)), key=self._supply):
            extras = [house] if house and idle < kind.workers else []
            wanted = self._supply(kind) < _ENOUGH and self._can_keep(kind)
            if wanted and self._affords(kind.cost, *(extra.cost for extra in extras)):
                site = self._workplace_site(kind)
                if site and self._pays(kind, gain(site[1])):
                    return self._player.do(site[0]) and all(map(self._build, extras))
        return False

    def _supply(self, kind: BuildingKind) -> float:
        """How well off the town will be in a few days for what this kind makes."""
        return min(self._supply_of(name, kind) for name in _products(kind))

    def _supply_of(self, name: str, kind: BuildingKind) -> float:
        world = self._world
        soon = world.stock[name] + 3 * economy.forecast(world).change(name)
        if name in kind.cost and not any(b.kind is kind for b in world.buildings.values()):
            return -_ENOUGH
        if name in self._hoarding() or soon < 0 or self._falls_short(name):
            return min(soon / 10, _ENOUGH - 1)
        eaten = name == world.rules.town.eats
        uses = [goods for each in unlocked_kinds(world) for goods in (each.cost, each.upkeep)]
        if not eaten and not any(name in goods for goods in (*uses, *(unit.cost for unit in world.rules.unit_kinds))):
            return _ENOUGH
        # Whatever workplaces are made of is wanted most, and food only once there are soldiers to train.
        if name in kind.cost:
            return (soon - world.stock[name] * 0.7) / 2.5
        return soon * (1 if not eaten or any(b.kind.trains for b in world.buildings.values()) else 3)

    def _falls_short(self, name: str) -> bool:
        """Whether the aims, meals or upkeep will lack a resource that only workplaces can bring."""
        world = self._world
        if world.layout.heart and name in world.layout.heart.kind.yields:
            return False
        needed = 0
        for aim in aims(world):
            if aim.kind == "stock" and aim.subject == name:
                needed += aim.amount
            elif aim.kind == "build":
                needed += world.rules.buildings[aim.subject].cost.get(name, 0) * (aim.amount - progress(world, aim))
        return world.stock[name] + economy.forecast(world).change(name) * max(self._days_left(), 1) < needed

    def _pays(self, kind: BuildingKind, daily: int) -> bool:
        if daily > 0 and any(map(self._falls_short, _products(kind))):
            return True
        days = self._days_left() + (not self._hoarding().isdisjoint(_products(kind)))
        scarcity = 2 if self._supply(kind) < _ENOUGH / 4 else 1
        wages = kind.workers * (3 + days * self._world.rules.town.meal)
        return daily * days * scarcity > sum(kind.cost.values()) + wages + days * sum(kind.upkeep.values())

    def _workplace_site(self, kind: BuildingKind) -> Site | None:
        """After bridging towards the best ground, if that lies over water."""
        site = self._sites.best(kind)
        if site is None or site[1].harvest is None or site[1].harvest.percent < 50 or gain(site[1]) < 3:
            far = self._sites.best(kind, over_water=True)
            if (
                far
                and far[0].at
                and self._days_left() > 1
                and self.open_way(tiles_beside_keep(self._world), far[0].at, kind.cost)
            ):
                return self._sites.best(kind)
        return site

    def _lay_roads(self) -> None:
        """Lay roads to the workplaces where they would pay for themselves."""
        world = self._world
        town = self._world.rules.town
        road = next((k for k in unlocked_kinds(world) if k.pace > 100 and k.stands_on == "slope"), None)
        for key in list(economy.forecast(world).harvests):
            harvest = economy.forecast(world).harvests[key]
            home = economy.way_home(world.layout)
            route = home.route(harvest.door) if home and harvest.door and harvest.percent < 85 else None
            if road is None or route is None or not harvest.percent:
                continue
            bare = [tile for tile in as_tiles(route) if not world.layout.building_at(tile)]
            percent_won = len(bare) * 1.2 * (1 - 100 / road.pace) * town.loss_per_tile / 10
            daily = sum(harvest.goods.values()) * percent_won / harvest.percent
            costs = [road.cost] * len(bare)
            if daily * self._days_left() > 1.3 * len(bare) * sum(road.cost.values()) and self._affords(*costs):
                for tile in bare:
                    self._player.do(Step("build", road.name, tile))

    def open_way(self, starts: list[Tile], goal: Tile, reserve: Goods | None = None) -> bool | None:
        """Bridge and clear a way. None if there was one already, and False if none can be had today."""
        layout = self._world.layout
        bridge = bridge_kind(self._world)
        route = Field(grid_after_works(self._world), starts).route(goal)
        if route is None:
            return False
        closed = [tile for tile in as_tiles(route) if not layout.friends.is_open(tile)]
        steps = [
            Step("demolish", at=t) if layout.building_at(t) or not bridge else Step("build", bridge.name, t)
            for t in closed
        ]
        if not self._affords(reserve or {}, *(self._player.plan(step).cost for step in steps)):
            return False
        return all(self._player.do(step) for step in steps) if steps else None

    def _pursue_goals(self) -> None:
        world = self._world
        for aim in (aim for aim in aims(world) if aim.kind in ("build", "population")):
            for _ in range(_MOST_ACTS):
                housed = aim.kind == "population" and economy.population(world) >= aim.amount + world.hungry
                kind = world.rules.buildings[aim.subject] if aim.kind == "build" else self._house()
                if housed or holds(world, aim) or kind is None or kind not in unlocked_kinds(world):
                    break
                last_thing = self._affords(*[kind.cost] * self._still_to_build(aim, kind))
                if (world.day < 3 and self._days_left() > 2 and not last_thing) or not self._place(kind):
                    break

    def _still_to_build(self, aim: Condition, kind: BuildingKind) -> int:
        missing = aim.amount - progress(self._world, aim)
        return min(-(-missing // kind.beds) if aim.kind == "population" else missing, _MOST_ACTS)

    def _defend(self, wanted: float) -> None:
        for _ in range(_MOST_ACTS):
            world = self._world
            armed = (b.kind for b in world.buildings.values() if b.kind.own and b.id not in world.unpaid)
            towers = sum(strength(k.weapon, k.health) for k in armed) * _TOWER_WORTH
            army = army_strength(world)
            if towers + army >= wanted:
                return
            choices = (kind for kind in unlocked_kinds(world) if kind.weapon)
            best_first = sorted(choices, key=lambda kind: -strength(kind.weapon, kind.health))
            on_foot_first = army < (towers + army) * self._strategy.soldiers + 1
            if not ((on_foot_first and self._train()) or any(map(self._build, best_first)) or self._train()):
                return

    def _train(self) -> bool:
        world = self._world
        house = self._house()
        trainers = [b.kind for b in world.buildings.values() if b.kind.trains and b.kind.own]
        trainer = next(iter(trainers + [kind for kind in unlocked_kinds(world) if kind.trains]), None)
        if trainer is None:
            return False
        recruit = max((world.rules.units[name] for name in trainer.trains), key=_value_for_money)
        needs = [
            kind
            for kind, lacking in ((trainer, not trainers), (house, not economy.forecast(world).idle))
            if kind and lacking
        ]
        forecast = economy.forecast(world)
        rations = {forecast.eats: max(forecast.meals - forecast.income[forecast.eats], 0)}
        if not self._affords(recruit.cost, rations, *(kind.cost for kind in needs)):
            return False
        return all(map(self._build, needs)) and self._player.do(Step("train", recruit.name))


def _products(kind: BuildingKind) -> list[str]:
    return [*kind.yields, *([kind.gathers.resource] if kind.gathers else [])]


def _value_for_money(kind: UnitKind) -> float:
    return strength(kind.weapon, kind.health) / (sum(kind.cost.values()) + 5)
