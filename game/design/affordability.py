"""Whether a goal can be paid for, judged by a bound that no player can beat."""

import math

import numpy as np

from game.content.kinds import BuildingKind, Goods
from game.content.scenario.conditions import Goal
from game.sim.survey import sites_either_way, window_sums
from game.sim.systems.conditions import progress
from game.sim.world import World


def shortfall(world: World, goal: Goal) -> str | None:
    """Why there can never be enough, or None."""
    missing = goal.amount - progress(world, goal) if goal.kind in ("stock", "build", "population") else 0
    if missing <= 0:
        return None
    # Stock counts at the dawn that ends the last day, but building must be done before it.
    dawns = None if goal.last_day is None else goal.last_day - (goal.kind != "stock")
    most = _most_by(world, dawns)
    homes = [kind for kind in world.rules.buildable if kind.beds]
    if goal.kind == "stock":
        options: list[Goods] = [{goal.subject: goal.amount}]
    elif goal.kind == "build":
        options = [{name: amount * missing for name, amount in world.rules.buildings[goal.subject].cost.items()}]
    else:
        options = [{name: amount * missing // kind.beds for name, amount in kind.cost.items()} for kind in homes]
    lacks = [next(((name, amount) for name, amount in cost.items() if amount > most[name]), None) for cost in options]
    if None in lacks:
        return None
    for name, amount in filter(None, lacks):
        when = "" if dawns is None else " by then"
        return f"it takes {amount} {name}, and there can be at most {most[name]:.0f}{when}."
    return "no building houses people."


def _most_by(world: World, dawns: int | None) -> dict[str, float]:
    """As if everything were sold, every camp looted, and nobody ate or had far to walk."""
    standing = [b.kind for b in world.buildings.values()]
    refund = world.rules.town.refund_percent / 100
    most: dict[str, float] = {
        name: world.stock[name]
        + sum(k.loot.get(name, 0) + k.cost.get(name, 0) * refund * k.buildable for k in standing)
        for name in world.rules.resources
    }
    sources = {kind.name: kind for kind in (*standing, *world.rules.buildable) if kind.gathers or kind.yields}
    daily = {name: _most_daily(world, kind) for name, kind in sources.items()}
    for _ in range(len(sources) if dawns is None else dawns):
        working = [
            n for n, k in sources.items() if k in standing or all(most[name] >= cost for name, cost in k.cost.items())
        ]
        for name in world.rules.resources:
            income = sum(daily[source].get(name, 0) for source in working)
            most[name] += math.inf if income and dawns is None else income
    return most


def _most_daily(world: World, kind: BuildingKind) -> dict[str, float]:
    terrain = world.terrain
    side = max(kind.size)
    count = terrain.ground.size if kind.buildable else sum(b.kind is kind for b in world.buildings.values())
    daily: dict[str, float] = {name: amount * count for name, amount in kind.yields.items()}
    if gathers := kind.gathers:
        sites = sites_either_way(terrain, kind)
        in_reach = window_sums(sites, (1, 1), gathers.reach + side - 1) > 0
        tiles = np.count_nonzero(in_reach & (terrain.ground == gathers.ground))
        # Each workplace rounds its share, by at most half a unit, and only where it has half a unit to round.
        daily[gathers.resource] = daily.get(gathers.resource, 0) + 2 * int(tiles) * gathers.per_tile / 100
    return daily
