"""The most that a town can have, by a bound that no player can beat."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce

import numpy as np

from game.content.kinds import BuildingKind, Goods, Kind, UnitKind
from game.content.scenario.triggers import Give
from game.design.checks.land import Land
from game.design.checks.roster import Deed, Group, Roster
from game.sim.survey import window_sums
from game.sim.world import World


class Wealth:
    """As if all were sold, every camp looted and boon taken, no upkeep paid, and nobody ate or had far to walk."""

    def __init__(self, start: World, land: Land, roster: Roster, deeds: Sequence[Deed]) -> None:
        self._start = start
        self._land = land
        self._roster = roster
        self._gifts = [(action, times) for action, times in deeds if isinstance(action, Give)]
        self._boons = list(start.rules.boons.values()) if start.rules.town.boon_every else []
        self._most: dict[float, dict[str, float]] = {}

    def shortfall(self, cost: Goods, dawns: float) -> str | None:
        """Why there can't be that much after so many dawns, or None."""
        for name, amount in cost.items():
            if amount > self._without_work[name] and amount > (most := self._most_after(dawns)[name]):
                when = "" if dawns == math.inf else " by then"
                label = self._start.rules.resources[name].label
                return f"it takes {amount} {label}, and there can be at most {most:.0f}{when}."
        return None

    @cached_property
    def homes(self) -> list[BuildingKind]:
        """Those that the town can make."""
        return [kind for kind in map(self._at_its_best, self._roster.made_kinds()) if kind.beds]

    def _at_its_best(self, kind: BuildingKind) -> BuildingKind:
        return reduce(lambda changed, boon: boon.changed_building(changed), self._boons, kind)

    def _people_in(self, kind: Kind) -> int:
        if isinstance(kind, BuildingKind):
            return self._at_its_best(kind).beds if kind.own else 0
        return isinstance(kind, UnitKind) and kind.worker

    @cached_property
    def people_without_building(self) -> float:
        people = self._start.level.people + sum(gift.people * times for gift, times in self._gifts if gift.people > 0)
        for group in (group for group in self._roster.groups if not group.made):
            if beds := max(map(self._people_in, group.kinds.values())):
                people += beds * group.count
        return people

    @cached_property
    def _without_work(self) -> dict[str, float]:
        most: dict[str, float] = dict(self._start.stock)
        rules = self._start.rules
        refund = rules.town.refund_percent / 100
        for boon in self._boons:
            _add(most, boon.give, 1)
        for gift, times in self._gifts:
            _add(most, gift.goods, times)
        for group, kind in self._roster.building_kinds():
            _add(most, kind.loot, group.count)
            if rules.is_demolishable(kind) and refund and not group.made:
                _add(most, rules.worth(kind), refund * group.count)
        return most

    def _most_after(self, dawns: float) -> dict[str, float]:
        if dawns not in self._most:
            most = dict(self._without_work)
            income = dict.fromkeys(most, 0.0)
            waiting = self._sources
            left = dawns
            while left > 0:
                for cost, daily in waiting:
                    if not _dawns_until(cost, most, income):
                        _add(income, daily, 1)
                waiting = [(cost, daily) for cost, daily in waiting if _dawns_until(cost, most, income)]
                passing = min([left, *(_dawns_until(cost, most, income) for cost, _ in waiting)])
                _add(most, income, passing)
                left = 0 if passing == left else left - passing
            self._most[dawns] = most
        return self._most[dawns]

    @cached_property
    def _sources(self) -> list[tuple[Goods, Mapping[str, float]]]:
        """For each kind of workplace: what the first costs, and the most that all of them give in a day."""
        groups: dict[str, list[Group]] = {}
        kinds = {}
        for group, kind in self._roster.building_kinds():
            if kind.own and (kind.gathers or kind.yields or kind.rent):
                groups.setdefault(kind.name, []).append(group)
                kinds[kind.name] = self._at_its_best(kind)
        return [
            (kind.cost if all(group.made for group in groups[name]) else {}, self._most_daily(kind, groups[name]))
            for name, kind in kinds.items()
        ]

    def _most_daily(self, kind: BuildingKind, groups: list[Group]) -> dict[str, float]:
        terrain = self._land.terrain
        sites = np.zeros(terrain.ground.shape, bool)
        if any(group.made for group in groups):
            sites |= self._land.sites(kind)
        for x, y in (placed.at for group in groups for placed in group.places):
            sites[y, x] = True
        count = int(np.count_nonzero(sites))
        daily: dict[str, float] = {name: amount * count for name, amount in kind.yields.items()}
        if rent := kind.rent:
            best = rent.amount + sum(max(rule.amount, 0) + max(rule.joined, 0) for rule in rent.neighbours)
            daily[rent.resource] = daily.get(rent.resource, 0) + max(best, 0) * count
        if gathers := kind.gathers:
            useful = [terrain.grounds[number] for number in gathers.grounds(terrain.grounds)]
            tiles = self._land.where(useful.__contains__)
            if tiles.any():
                tiles &= window_sums(sites, (1, 1), gathers.reach + max(kind.size) - 1) > 0
            # Each workplace rounds its share, by at most half a unit, and only where it has half a unit to round.
            gathered = 2 * int(np.count_nonzero(tiles)) * gathers.per_tile / 100
            daily[gathers.resource] = daily.get(gathers.resource, 0) + gathered
        return daily


def _add(total: dict[str, float], goods: Mapping[str, float], times: float) -> None:
    for name, amount in goods.items():
        if amount > 0:
            total[name] += amount * times


def _dawns_until(cost: Goods, stock: Mapping[str, float], income: Mapping[str, float]) -> float:
    lacks = {name: amount - stock[name] for name, amount in cost.items() if amount > stock[name]}
    return max(
        (math.ceil(lack / income[name]) if income[name] else math.inf for name, lack in lacks.items()), default=0
    )
