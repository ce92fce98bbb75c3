"""What the bot is after: the open goals, and the conditions of the triggers that would help it."""

from collections.abc import Iterator

import numpy as np

from game.base.arrays import Mask
from game.content.scenario.conditions import Condition
from game.content.scenario.triggers import (
    Action,
    AddGoals,
    ChangeGround,
    ChangeSide,
    End,
    Give,
    SpawnBuilding,
    SpawnUnits,
    Trigger,
    Unlock,
)
from game.content.sides import TOWN
from game.sim.systems.conditions import holds, units_of
from game.sim.systems.goals import open_goals
from game.sim.world import World


def aims(world: World) -> list[Condition]:
    """Those that don't hold yet, without their `all` and `any`. Optional goals are left alone."""
    wholes: list[Condition] = [goal for _, goal in open_goals(world) if not goal.optional]
    waiting = [each for place, each in enumerate(world.level.triggers) if place not in world.fired]
    waiting = [trigger for trigger in waiting if not _loses(trigger)]
    wholes += [trigger.when for trigger in waiting if any(_helps(world, action) for action in trigger.actions)]
    found = []
    for whole in wholes:  # which grows, as one trigger waits for another
        for part in _unmet_parts(world, whole):
            found.append(part)
            if part.kind in ("fired", "time") and part.subject:
                wholes += [trigger.when for trigger in waiting if trigger.name == part.subject]
                waiting = [trigger for trigger in waiting if trigger.name != part.subject]
    return found


def _unmet_parts(world: World, condition: Condition) -> Iterator[Condition]:
    if holds(world, condition):
        return
    if condition.kind in ("all", "any"):
        for part in condition.parts:
            yield from _unmet_parts(world, part)
    else:
        yield condition


def _loses(trigger: Trigger) -> bool:
    return any(isinstance(action, End) and not action.won for action in trigger.actions)


def _helps(world: World, action: Action) -> bool:
    match action:
        case ChangeSide():
            return action.side == TOWN
        case Give():
            return max([action.people, *action.goods.values()]) > 0
        case SpawnUnits():
            return bool(action.unit.name) or not world.rules.unit_kind(action.unit.kind, action.unit.side).enemy
    return isinstance(action, End | Unlock | AddGoals | ChangeGround | SpawnBuilding)


def protected(world: World) -> Mask:
    """The town's units whose death would lose the level."""
    goals = [goal for _, goal in open_goals(world) if goal.kind in ("protect", "escort") and not goal.optional]
    deaths = [each.when for each in world.level.triggers if each.when.kind == "dies" and _loses(each)]
    found = np.zeros(len(world.units), bool)
    for condition in (*goals, *deaths):
        if condition.who and condition.who.by != "side":
            found |= units_of(world, condition.who)
    return found & world.units_that("own") & ~world.units_that("worker")
