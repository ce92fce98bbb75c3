"""What a plan would lead to, found by carrying it out on a copy of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from game.base.slices import give_way, in_slices
from game.content.kinds import Goods
from game.content.rules import SUBTILE
from game.sim.commands import applying
from game.sim.commands.plan import Plan
from game.sim.entities import tiles_of
from game.sim.layout import weapon_range
from game.sim.shots import IN_SIGHT
from game.sim.sight import Sight, building_sight
from game.sim.systems import burning, economy, raids
from game.sim.systems.burning import Danger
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
    sight: Sight | None  # of the new or upgraded building, if it shoots
    blinds: Mapping[int, int]  # by tower that is already there: how many tiles it loses sight of
    danger: Danger  # tonight's, afterwards
    uncrewed: frozenset[int]  # the towers that will have no crew, of those that are new or had one


def foresee(world: World, plan: Plan) -> Consequences:
    """`plan` must be one that is allowed, or refused only for its cost."""
    after = world.copy()
    applying.apply_alone(after, replace(plan, refusal=None, cost={}))
    give_way()
    old = economy.forecast(world)
    new = economy.forecast(after)
    changes = {
        key: _difference(harvest.goods, old.harvests[key].goods)
        for key, harvest in in_slices(new.harvests.items())
        if key in old.harvests and harvest.goods != old.harvests[key].goods
    }
    first = plan.builds[0] if plan.builds else plan.upgrade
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
        sight=building_sight(after.layout, first) if first and first.kind.weapon else None,
        blinds=_blinded(world, after, plan),
        danger=burning.danger(after.layout, world.day),
        uncrewed=economy.uncrewed(after) - economy.uncrewed(world),
    )


def _blinded(world: World, after: World, plan: Plan) -> dict[int, int]:
    tall = np.array([building.centre for building in plan.builds if building.kind.cover]).reshape(-1, 2)
    lost = {}
    for tower in in_slices(world.layout.armed) if len(tall) else ():
        weapon = tower.kind.weapon
        assert weapon is not None
        near = np.abs(tall - tower.centre).max(axis=1).min() <= max(weapon.most_range, weapon.range) + 4 * SUBTILE
        if near and weapon.needs_sight and tower.kind.own and tower.id in after.buildings:
            before = world.layout.derived(("sight", tower.id), partial(building_sight, world.layout, tower))
            now = building_sight(after.layout, tower)
            lost[tower.id] = int(np.count_nonzero((before.verdicts == IN_SIGHT) & (now.verdicts != IN_SIGHT)))
    return {key: count for key, count in lost.items() if count}


def _soldiers_at_home(world: World) -> frozenset[int]:
    soldiers = world.units_that("own") & ~world.units_that("worker")
    regions = world.layout.friends.regions(tiles_of(world.units))
    at_home = np.isin(regions, list(world.layout.keep_regions)) | world.units_that("climbs") | world.units_that("flies")
    return frozenset(world.units["id"][soldiers & at_home].tolist())


def _difference(after: Goods, before: Goods) -> Goods:
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in {**after, **before}}
    return {name: change for name, change in changes.items() if change}
