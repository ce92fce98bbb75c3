"""What a plan would lead to, found by carrying it out on a copy of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from game.content.kinds import Goods
from game.sim.commands import applying
from game.sim.commands.plan import Plan
from game.sim.entities import tiles_of
from game.sim.layout import weapon_range
from game.sim.systems import economy, raids
from game.sim.systems.economy import Harvest
from game.sim.world import World


@dataclass(frozen=True)
class Consequences:
    harvest: Harvest | None  # of the new building
    others: Mapping[int, Goods]  # the change in the daily yield of each building that is already there
    income: Goods  # the change for the whole town, before meals
    upkeep: Goods  # the change in what it pays a day
    people: int
    range: int
    cuts_off: frozenset[int]
    strands: frozenset[int]  # the soldiers who could walk to the keep, and no longer can
    approaches: list[raids.Approach]  # tonight's, afterwards
    reroutes: bool


def foresee(world: World, plan: Plan) -> Consequences:
    """`plan` must be one that is allowed, or refused only for its cost."""
    after = world.copy()
    applying.apply_alone(after, replace(plan, refusal=None, cost={}))
    old = economy.forecast(world)
    new = economy.forecast(after)
    changes = {
        key: _difference(new.harvests[key].goods, old.harvests[key].goods)
        for key in old.harvests
        if key in new.harvests
    }
    first = plan.builds[0] if plan.builds else None
    approaches = raids.approaches(after.layout, world.day)
    return Consequences(
        harvest=new.harvests.get(first.id) if first else None,
        others={key: change for key, change in changes.items() if change},
        income=_difference(new.income, old.income),
        upkeep=_difference(new.upkeep, old.upkeep),
        people=economy.population(after) - economy.population(world),
        range=weapon_range(world.terrain, first) if first else 0,
        cuts_off=frozenset(
            key for key in economy.cut_off(after.layout) - economy.cut_off(world.layout) if key in world.buildings
        ),
        strands=_soldiers_at_home(world) - _soldiers_at_home(after),
        approaches=approaches,
        reroutes=approaches != raids.approaches(world.layout, world.day),
    )


def _soldiers_at_home(world: World) -> frozenset[int]:
    soldiers = world.units_that("own") & ~world.units_that("worker")
    regions = world.layout.friends.regions(tiles_of(world.units))
    return frozenset(world.units["id"][soldiers & np.isin(regions, list(world.layout.keep_regions))].tolist())


def _difference(after: Goods, before: Goods) -> Goods:
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in {**after, **before}}
    return {name: change for name, change in changes.items() if change}
