"""Carrying a plan out, which decides nothing."""

from collections.abc import Sequence

import numpy as np

from game.sim.commands.plan import Plan, UnitOrder
from game.sim.entities import IDLE, MOVE, tile_centre
from game.sim.events import Event, EventType
from game.sim.systems import days, goals, triggers, wounds
from game.sim.systems.displacement import leave_closed_tiles
from game.sim.systems.routing import follow_all
from game.sim.world import PLAYING, World


def apply(world: World, plan: Plan) -> list[Event]:
    events = apply_alone(world, plan)
    triggers.fire_due(world, events)
    goals.update_outcome(world, events)
    return events


def apply_alone(world: World, plan: Plan) -> list[Event]:
    """Without what the level then does about it, which a preview must not give away."""
    assert plan.refusal is None
    for name, amount in plan.cost.items():
        world.stock[name] -= amount
    events = _change_buildings(world, plan)
    if plan.recruit:
        kind, tile = plan.recruit
        (recruit,) = world.spawn([(kind, tile_centre(tile))])
        recruit["enlisted"] = 1
        events.append(Event(EventType.TRAINED, tile_centre(tile), int(recruit["id"]), unit_kind=world.kind_of(recruit)))
    if plan.orders:
        _give(world, plan.orders)
    for unit_id, order in plan.queued.items():
        world.queues[unit_id] = (*world.queues.get(unit_id, ()), order)
    if (plan.orders and not plan.recruit) or plan.queued or plan.rally or plan.equips or plan.raid:
        events.append(Event(EventType.ORDERED))
    _note_choices(world, plan, events)
    if plan.blast:
        wounds.blast(world, plan.blast, events)
    if plan.ends_day:
        days.begin_night(world, events)
    if plan.builds or plan.removes or plan.recruit or plan.upgrade:
        leave_closed_tiles(world, events)
    return events


def _change_buildings(world: World, plan: Plan) -> list[Event]:
    changes = [(EventType.DEMOLISHED, world.buildings[key]) for key in plan.removes]
    changes += [(EventType.BUILT, building) for building in plan.builds]
    rebuilt = [b for b in plan.builds if (b.kind.name, *b.at, b.turn) in world.ruins]
    if changes:
        world.rebuild(plan.builds, plan.removes)
    if plan.upgrade:
        world.rebuild([plan.upgrade], ())
        world.damage.pop(plan.upgrade.id, None)
        changes.append((EventType.UPGRADED, plan.upgrade))
    if plan.clears:
        world.ruins = tuple(ruin for ruin in world.ruins if ruin not in plan.clears)
    for key in plan.repairs:
        del world.damage[key]
        changes.append((EventType.REPAIRED, world.buildings[key]))
    for unit_id, tile in plan.steps_aside.items():
        unit = world.unit(unit_id)
        assert unit is not None
        unit["x"], unit["y"] = tile_centre(tile)
        if not unit["walking"]:
            unit["post_x"], unit["post_y"] = tile
    return [Event(what, b.centre, b.id, int(b in rebuilt), building=b) for what, b in changes]


def _note_choices(world: World, plan: Plan, events: list[Event]) -> None:
    if plan.boon:
        world.take_boon(plan.boon.name)
        world.offer = ()
        events.append(Event(EventType.BOON_CHOSEN, boon=plan.boon))
    if plan.raid:
        world.change_setting(world.ground_changes, (*world.started_raids, plan.raid))
    if plan.plays_on:
        world.played_on = True
        world.outcome = PLAYING
    if plan.equips:
        world.equipped = plan.equips
    if plan.rally:
        key, point = plan.rally
        world.rallies.pop(key, None)
        if point:
            world.rallies[key] = point


def _give(world: World, orders: Sequence[UnitOrder]) -> None:
    table = np.array([(each.unit, each.order, each.target, *each.post) for each in orders], np.int64)
    rows = world.units["id"].searchsorted(table[:, 0])
    for column, values in zip(("order", "target", "post_x", "post_y"), table.T[1:], strict=True):
        world.units[column][rows] = values
    world.units["wants_route"][rows] = [each.order not in (IDLE, MOVE) or each.finds_route for each in orders]
    world.units["route_wait"][rows] = 0
    world.units["pause"][rows] = 0
    for order in orders:
        world.queues.pop(order.unit, None)
    follow_all(world, rows, [order.route for order in orders])
