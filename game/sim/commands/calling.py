"""Raids that the player calls, where nothing is at stake."""

from collections import Counter

from game.content.footprints import walking_fault
from game.content.scenario.triggers import End
from game.content.things import MAX_RAIDS, MAX_UNITS
from game.sim.commands.kinds import CallRaid
from game.sim.commands.plan import Plan, refused
from game.sim.reasons import Cause, Reason
from game.sim.systems import raids
from game.sim.world import World


def is_sandbox(world: World) -> bool:
    """Whether it has nothing to win or to score, or has been won already."""
    level = world.level
    return world.played_on or not (
        level.goals or level.rules.is_scored or any(isinstance(action, End) for action in level.actions())
    )


def plan_call(world: World, command: CallRaid) -> Plan:
    if not is_sandbox(world):
        return refused(Cause.NO_SANDBOX)
    enemies = tuple(kind.name for kind in world.rules.unit_kinds if kind.enemy)
    units = Counter[str]()
    for name, count in command.units:
        if name not in enemies:
            return Plan(Reason(Cause.NO_SUCH_ENEMY, name, known=enemies))
        if count > 0:
            units[name] += count
    if not units:
        return refused(Cause.EMPTY_RAID)
    sizes = raids.sizes_tonight(world)
    if len(sizes) >= MAX_RAIDS:
        return refused(Cause.TOO_MANY_RAIDS, amount=MAX_RAIDS)
    if sum(sizes) + units.total() > MAX_UNITS:
        return refused(Cause.TOO_MANY_RAIDERS, amount=MAX_UNITS)
    if not world.terrain.contains(command.at):
        return refused(Cause.OFF_MAP)
    if reason := _obstacle_to_entering(world, command, units):
        return Plan(reason, faults=(command.at,))
    return Plan(raid=(world.day, command.at, tuple(units.items()), 0))


def _obstacle_to_entering(world: World, command: CallRaid, units: Counter[str]) -> Reason | None:
    layout = world.layout
    if not layout.enemies.is_open(command.at):
        if building := layout.building_at(command.at):
            return Reason(Cause.BUILDING_IN_THE_WAY, building.kind.label)
        return Reason(Cause.BAD_GROUND, ground=walking_fault(world.terrain, command.at))
    kinds = (world.rules.units[name] for name in units)
    stuck = next((kind for kind in kinds if not raids.leads_to_keep(layout, kind.grid, command.at)), None)
    return Reason(Cause.NO_WAY_IN, stuck.plural) if stuck else None
