"""What the town has, will have and can spare, and what each resource is worth to it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from game.content.kinds import BuildingKind, Goods
from game.design.bot.aims import aims
from game.design.bot.catalogue import Catalogue, times, total
from game.design.checks.calendar import is_needed, moment_of
from game.sim.systems import economy
from game.sim.systems.conditions import progress
from game.sim.systems.economy import Harvest
from game.sim.systems.goals import given_goals
from game.sim.world import DAY, PLAYING, World

Amounts = Mapping[str, float]

_LONG_VIEW = 8  # days over which a workplace may pay for itself in a level with no set end
_KEPT_DAYS = 3  # for which a new building's upkeep must be in sight
_CUSHION = 300  # of all goods, added to their supplies by their shares, so that the first of each isn't priceless
_SATIETY = 0.7  # how fast a plentiful resource loses worth
_NEEDED_SHARE = 0.6  # of a resource that an aim asks for, where all defences together have 1


class Bill(NamedTuple):
    cost: Goods
    people: int
    weight: float = 1


def days_left(world: World) -> int:
    """The dawns whose yield can still be spent."""
    ends = _goal_ends(world)
    last = max(filter(None, ends), default=0)
    return _LONG_VIEW if None in ends or last < world.day else last - world.day


def days_to_spare(world: World) -> int:
    """Before the first goal falls due. None are spare if any goal could be met at once."""
    return min(((end or 0) - world.day for end in _goal_ends(world)), default=0)


def _goal_ends(world: World) -> list[int | None]:
    goals = (goal for _, goal in given_goals(world) if is_needed(goal))
    return [goal.amount if moment_of(goal) else goal.last_day for goal in goals]


class Accounts:
    """For one day. The simulation's forecast is too slow to ask after every house, so `income` is kept by hand."""

    def __init__(self, world: World, catalogue: Catalogue) -> None:
        self._world = world
        self._catalogue = catalogue
        self._eats = world.rules.town.eats
        self.needs = _needs(world)
        hoarding = any(aim.kind == "stock" for aim in aims(world))
        self.days = days_left(world) + hoarding
        self._shares: dict[str, float] = {}
        self.expect_to_buy([])
        self.income: Counter[str] = Counter()  # after upkeep, before meals
        self.jobs = 0
        self.harvests: Mapping[int, Harvest] = {}  # as at the last `refresh`
        self.refresh()

    def refresh(self) -> None:
        world = self._world
        forecast = economy.forecast(world)
        self.harvests = forecast.harvests
        self.income = Counter(total(harvest.potential for harvest in forecast.harvests.values()))
        self.income.subtract(forecast.upkeep)
        working = (h for h in forecast.harvests.values() if self.days or h.potential.get(self._eats))
        self.jobs = sum(harvest.needs for harvest in working if any(harvest.potential.values()))
        self.jobs += sum(building.kind.crew for building in world.layout.armed if building.kind.own)

    @property
    def idle(self) -> int:
        return economy.civilians(self._world) - self._world.hungry - self.jobs

    def change(self, name: str) -> int:
        """In its stock at dawn."""
        meals = economy.population(self._world) * self._world.rules.town.meal if name == self._eats else 0
        return self.income[name] - meals

    def supply(self, name: str) -> float:
        """All that there will be to spend."""
        return self._world.stock[name] + self.days * self.change(name) - self.needs.get(name, 0)

    def prices(self) -> Amounts:
        return {name: self.worth({name: 1}) for name in self._shares}

    def worth(self, gain: Amounts) -> float:
        """Of that much more to spend. The more there is of a resource, the less more of it is worth."""
        found = 0.0
        for name, amount in gain.items():
            supply = self.supply(name)
            share = self._shares[name]
            found += _usefulness(supply + amount, share) - _usefulness(supply, share)
            if self.needs.get(name, 0) > 0:
                found += _NEEDED_SHARE * min(amount, max(-supply, 0)) / self.needs[name]
        return found

    @property
    def earnings(self) -> int:
        """A day's, food aside."""
        return sum(amount for name, amount in self.income.items() if name != self._eats)

    def rations(self) -> float:
        """The food that goes with the next day's other goods, in the mix that it expects to buy."""
        others = [name for name, share in self._shares.items() if share > 0.1 and name != self._eats]
        goods = sum(self._world.stock[name] / 2 + self.income[name] for name in others)
        return goods * self._shares[self._eats] / max(sum(self._shares[name] for name in others), 0.1)

    def houses_for(self, people: int) -> int:
        house = self._catalogue.house
        return max(-((self.idle - people) // house.beds), 0) if house and people else 0

    def affords(self, cost: Goods, people: int = 0) -> bool:
        """With the houses for the people, and still pay the next dawn's upkeep. Meals are `lacks_food`'s matter."""
        world = self._world
        house = self._catalogue.house
        if houses := self.houses_for(people):
            assert house is not None
            cost = total((cost, times(house.cost, houses)))
        elif people > max(self.idle, 0):
            return False
        owed = {name: max(-self.income[name], 0) if self.days else 0 for name in cost}
        enough = all(world.stock[name] - amount >= owed[name] for name, amount in cost.items() if amount)
        return enough and world.outcome == PLAYING and world.phase == DAY

    def lacks_food(self, cost: Goods, people: int) -> bool:
        """Whether someone would go hungry at dawn, or it can't be paid today."""
        house = self._catalogue.house
        mouths = self.houses_for(people) * (house.beds if house else 0) * self._world.rules.town.meal
        left = self._world.stock[self._eats] - cost.get(self._eats, 0)
        return bool(self.days) and left + self.change(self._eats) < mouths

    def can_keep(self, kind: BuildingKind) -> bool:
        days = min(self.days, _KEPT_DAYS)
        return all(
            self._world.stock[name] - kind.cost.get(name, 0) + days * (self.change(name) - amount) >= 0
            for name, amount in kind.upkeep.items()
        )

    def expect_to_buy(self, favourites: list[Bill]) -> None:
        """Resources are valued by the mix that these take, and that one of each defence takes."""
        catalogue = self._catalogue
        bills = [Bill(kind.cost, 1) for kind in catalogue.recruits]
        for tower in catalogue.towers:
            bills += [Bill(total((tower.cost, times(tower.upkeep, _KEPT_DAYS))), tower.crew, 2)]
            bills += [Bill(total((tower.cost, new.cost)), new.crew) for new in catalogue.upgrades[tower.name]]
        bills += [Bill(kind.cost, 0) for kind in (catalogue.wall, catalogue.house) if kind]
        mixes = [self._mix(each) for each in (bills, favourites) if each]
        for name in self._world.rules.resources:
            share = sum(mix[name] for mix in mixes) / max(len(mixes), 1)
            self._shares[name] = max(share, 0.05 * (name == self._eats)) + _NEEDED_SHARE * (name in self.needs)

    def _mix(self, bills: list[Bill]) -> Amounts:
        house = self._catalogue.house
        person = {name: amount / house.beds for name, amount in house.cost.items()} if house else {}
        shares = dict.fromkeys(self._world.rules.resources, 0.0)
        weights = sum(bill.weight for bill in bills)
        for cost, people, weight in bills:
            parts = [*cost.items(), *((name, amount * people) for name, amount in person.items())]
            for name, amount in parts:
                shares[name] += amount / max(sum(part for _, part in parts), 1) * weight / weights
        return shares


def _cushion(share: float) -> float:
    return _CUSHION * share + 5


def _usefulness(supply: float, share: float) -> float:
    cushions = supply / _cushion(share)
    return share * ((1 - (cushions + 1) ** -_SATIETY) / _SATIETY if supply > 0 else cushions)


def _needs(world: World) -> Goods:
    """What the aims will take."""
    needs: list[Goods] = []
    for aim in aims(world):
        if aim.kind == "stock":
            needs.append({aim.subject: aim.amount})
        elif aim.kind == "build":
            needs.append(times(world.rules.buildings[aim.subject].cost, aim.amount - progress(world, aim)))
    return total(needs)
