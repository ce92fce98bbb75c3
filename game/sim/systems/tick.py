"""One twentieth of a second, in the order that things happen."""

from game.sim.events import Event
from game.sim.systems import combat, days, deaths, goals, movement, raids, triggers, villagers
from game.sim.systems.displacement import leave_closed_tiles
from game.sim.world import NIGHT, PLAYING, World


def step(world: World) -> list[Event]:
    events: list[Event] = []
    if world.outcome != PLAYING:
        return events
    layout = world.layout
    next_id = world.next_id
    if world.phase == NIGHT and not raids.run_night(world):
        days.begin_day(world, events)
    villagers.update(world)
    movement.renew_routes(world, events)
    intents = combat.fight(world, events)
    movement.walk(world, intents)
    deaths.remove_the_dead(world, events)
    if world.layout is not layout or world.next_id != next_id:
        leave_closed_tiles(world, events)
    triggers.run_timers(world)
    triggers.fire_due(world, events)
    goals.update_outcome(world, events)
    return events
