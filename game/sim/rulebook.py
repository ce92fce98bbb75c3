"""`plan` is a command's dry run and decides everything; `apply` carries a plan out and decides nothing."""

from collections.abc import Sequence

import numpy as np

from game.sim import combat, construction, days, goals, orders
from game.sim.commands import UNDOABLE, Attack, Build, Cast, Demolish, EndDay, Move, Repair, Stop, Train, WorldCommand
from game.sim.crowd import IDLE, MOVE
from game.sim.entities import tile_centre
from game.sim.events import Event, Happening
from game.sim.plan import Errand, Plan
from game.sim.routing import follow_all
from game.sim.world import NIGHT, PLAYING, World


def plan(world: World, command: WorldCommand) -> Plan:
    if world.outcome != PLAYING:
        return Plan(f"The level is {world.outcome}.")
    if world.phase == NIGHT and isinstance(command, UNDOABLE):
        return Plan("That must wait until dawn.")
    match command:
        case Build():
            return construction.plan_build(world, command)
        case Demolish():
            return construction.plan_demolish(world, command)
        case Repair():
            return construction.plan_repair(world, command)
        case Train():
            return construction.plan_train(world, command)
        case Move():
            return orders.plan_move(world, command)
        case Stop():
            return orders.plan_stop(world, command)
        case Attack():
            return orders.plan_attack(world, command)
        case Cast():
            return orders.plan_cast(world, command)
        case EndDay():
            return Plan("It is already night.") if world.phase == NIGHT else Plan(ends_day=True)


def apply(world: World, plan: Plan) -> list[Event]:
    assert plan.refusal is None
    for name, amount in plan.cost.items():
        world.stock[name] -= amount
    events = _change_buildings(world, plan)
    if plan.errands:
        _give(world, plan.errands)
    for unit_id, tile in plan.queued.items():
        world.queues[unit_id] = (*world.queues.get(unit_id, ()), tile)
    if plan.errands or plan.queued:
        events.append(Event(Happening.ORDERED))
    if plan.recruit:
        kind, tile = plan.recruit
        world.spawn([(kind, tile_centre(tile))])["enlisted"] = 1
        events.append(Event(Happening.TRAINED, tile_centre(tile)))
    if plan.blast:
        combat.blast(world, plan.blast, events)
    if plan.ends_day:
        days.begin_night(world, events)
    goals.judge(world, events)
    return events


def _change_buildings(world: World, plan: Plan) -> list[Event]:
    changes = [(Happening.DEMOLISHED, world.buildings[key]) for key in plan.removes]
    changes += [(Happening.BUILT, building) for building in plan.builds]
    if changes:
        world.rebuild(plan.builds, plan.removes)
    for key in plan.repairs:
        del world.damage[key]
        changes.append((Happening.REPAIRED, world.buildings[key]))
    for unit_id, tile in plan.steps_aside.items():
        unit = world.unit(unit_id)
        assert unit is not None
        unit["x"], unit["y"] = tile_centre(tile)
        if not unit["walking"]:
            unit["post_x"], unit["post_y"] = tile
    return [Event(what, building.centre, building.id, building=building) for what, building in changes]


def _give(world: World, errands: Sequence[Errand]) -> None:
    table = np.array([(e.unit, e.order, e.target, *e.post, e.order not in (IDLE, MOVE), 0) for e in errands], np.int64)
    rows = world.units["id"].searchsorted(table[:, 0])
    for column, values in zip(("order", "target", "post_x", "post_y", "lost", "pause"), table.T[1:], strict=True):
        world.units[column][rows] = values
    for errand in errands:
        world.queues.pop(errand.unit, None)
    follow_all(world, rows, [errand.route for errand in errands])
