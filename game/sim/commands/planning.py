"""A command's dry run, which decides everything and changes nothing."""

from game.sim.commands import calling, choices, construction, orders, training
from game.sim.commands.kinds import (
    UNDOABLE,
    Attack,
    Build,
    CallRaid,
    Cast,
    ChooseBoon,
    Demolish,
    EndDay,
    Equip,
    Move,
    PlayOn,
    Rally,
    Rebuild,
    Repair,
    Stop,
    Train,
    Upgrade,
    WorldCommand,
)
from game.sim.commands.plan import Plan, refused
from game.sim.reasons import Cause
from game.sim.world import NIGHT, PLAYING, WON, World


def plan(world: World, command: WorldCommand) -> Plan:
    if isinstance(command, PlayOn):
        return Plan(plays_on=True) if world.outcome == WON else refused(Cause.NOT_WON)
    if world.outcome != PLAYING:
        return refused(Cause.GAME_OVER, world.outcome)
    if world.phase == NIGHT and isinstance(command, UNDOABLE):
        return refused(Cause.WAIT_FOR_DAWN)
    match command:
        case Build():
            return construction.plan_build(world, command)
        case Demolish():
            return construction.plan_demolish(world, command)
        case Repair():
            return construction.plan_repair(world, command)
        case Train():
            return training.plan_train(world, command)
        case Rebuild():
            return construction.plan_rebuild(world, command)
        case Upgrade():
            return choices.plan_upgrade(world, command)
        case ChooseBoon():
            return choices.plan_boon(world, command)
        case Equip():
            return choices.plan_equip(world, command)
        case Rally():
            return choices.plan_rally(world, command)
        case CallRaid():
            return calling.plan_call(world, command)
        case Move():
            return orders.plan_move(world, command)
        case Stop():
            return orders.plan_stop(world, command)
        case Attack():
            return orders.plan_attack(world, command)
        case Cast():
            return orders.plan_cast(world, command)
        case EndDay():
            return refused(Cause.ALREADY_NIGHT) if world.phase == NIGHT else Plan(ends_day=True)
