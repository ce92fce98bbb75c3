"""What plans cost, and whether the town can pay."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from game.content.kinds import Goods
from game.sim.commands.plan import Plan
from game.sim.reasons import Cause, Reason
from game.sim.world import World


def total_cost(world: World, costs: Iterable[Goods]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for cost in costs:
        total.update(cost)
    return {name: total[name] for name in world.rules.resources if total[name]}


def afforded(world: World, plan: Plan) -> Plan:
    lacks = {world.rules.resources[name].label: amount - world.stock[name] for name, amount in plan.cost.items()}
    short = {label: amount for label, amount in lacks.items() if amount > 0}
    if short and not plan.refusal:
        return replace(plan, refusal=Reason(Cause.TOO_DEAR, short=short))
    return plan
