"""Fires a level's triggers. Each fires at most once in a tick, so those that set each other off can't hang it."""

from game.sim.events import Event
from game.sim.systems.actions import carry_out
from game.sim.systems.conditions import Whereabouts, holds
from game.sim.systems.displacement import leave_closed_tiles
from game.sim.world import PLAYING, World


def run_timers(world: World) -> None:
    """Each stops at the longest time that is waited for, so that a world comes to rest."""
    for name, longest in world.level.timers.items():
        if not name or name in world.timers:
            world.timers[name] = min(world.timers.get(name, 0) + 1, longest)
    for place, trigger in enumerate(world.level.triggers):
        if trigger.period:
            world.periods[place] = (world.periods.get(place, 0) + 1) % trigger.period
            if not world.periods[place]:  # its condition still holds, so this lets it fire again
                world.still_true = tuple(other for other in world.still_true if other != place)


def fire_due(world: World, events: list[Event]) -> None:
    """In the file's order, and again for as long as one sets off another."""
    triggers = world.level.triggers
    if not triggers:
        return
    seen = Whereabouts(world)
    world.still_true = tuple(place for place in world.still_true if holds(world, triggers[place].when, seen))
    spent = {place for place in world.fired if not triggers[place].repeat} | set(world.still_true)
    waiting = [place for place in range(len(triggers)) if place not in spent]
    while True:
        left = []
        for place in waiting:
            if world.outcome == PLAYING and holds(world, triggers[place].when, seen):
                _fire(world, place, events)
                seen = Whereabouts(world)
            else:
                left.append(place)
        if len(left) == len(waiting):
            return
        waiting = left


def _fire(world: World, place: int, events: list[Event]) -> None:
    trigger = world.level.triggers[place]
    world.fired = tuple(sorted({*world.fired, place}))
    if trigger.repeat:
        world.still_true = tuple(sorted((*world.still_true, place)))
    if trigger.name and trigger.name in world.level.timers:
        world.timers[trigger.name] = 0
    for action in trigger.actions:
        carry_out(world, action, events)
    leave_closed_tiles(world, events)
