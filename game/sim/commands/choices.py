"""Plans for choosing an upgrade, a boon, the leader's abilities and a rally point."""

from dataclasses import replace

from game.content.kinds import ABILITY_SLOTS, Ability
from game.sim.commands.kinds import ChooseBoon, Equip, Rally, Upgrade
from game.sim.commands.paying import afforded
from game.sim.commands.plan import Plan, refused
from game.sim.entities import RECHARGES
from game.sim.reasons import Cause, Reason
from game.sim.world import World


def plan_upgrade(world: World, command: Upgrade) -> Plan:
    building = world.layout.building_at(command.at)
    upgrades = {kind.name: kind for kind in world.rules.upgrades_of(building.kind)} if building else {}
    if building is None or not upgrades:
        return refused(Cause.NOTHING_TO_UPGRADE if world.terrain.contains(command.at) else Cause.OFF_MAP)
    if (kind := upgrades.get(command.kind)) is None:
        return Plan(Reason(Cause.NO_SUCH_UPGRADE, command.kind, known=tuple(upgrades)))
    if world.is_locked(kind):
        return refused(Cause.LOCKED, kind.label)
    upgraded = replace(building, kind=world.rules.building_kind(kind.name, building.side, building.full_health))
    return afforded(world, Plan(cost=kind.cost, upgrade=upgraded))


def plan_boon(world: World, command: ChooseBoon) -> Plan:
    if not world.offer:
        return refused(Cause.NO_BOON_OFFERED)
    if command.boon not in world.offer:
        return Plan(Reason(Cause.BOON_NOT_OFFERED, command.boon, known=world.offer))
    boon = world.rules.boons[command.boon]
    return Plan(cost={name: -amount for name, amount in boon.give.items()}, boon=boon)


def ability_choices(world: World) -> tuple[Ability, ...]:
    leader = world.leader()
    return () if leader is None else world.abilities_open_to(world.kind_of(leader))


def plan_equip(world: World, command: Equip) -> Plan:
    """The choice can be changed on the first day, until one of them is used."""
    leader = world.leader()
    keys = tuple(ability.key for ability in ability_choices(world))
    if leader is None or not keys:
        return refused(Cause.NO_ABILITY_CHOICE)
    for ability in world.kind_of(leader).abilities:
        if ability.key in command.abilities and ability.key not in keys:
            return refused(Cause.LOCKED, f"ability {ability.name}")
    if unknown := [key for key in command.abilities if key not in keys]:
        return Plan(Reason(Cause.NO_SUCH_ABILITY, unknown[0], known=keys))
    slots = min(ABILITY_SLOTS, len(keys))
    if not len(set(command.abilities)) == len(command.abilities) == slots:
        return refused(Cause.ABILITY_COUNT, amount=slots)
    if (world.equipped and world.day > 1) or any(leader[column] for column in RECHARGES):
        return refused(Cause.ABILITIES_FIXED, world.kind_of(leader).label)
    return Plan(equips=command.abilities)


def plan_rally(world: World, command: Rally) -> Plan:
    building = world.layout.building_at(command.at)
    if not world.terrain.contains(command.to):
        return refused(Cause.OFF_MAP)
    if building is None or not (building.kind.rally and building.kind.own):
        return refused(Cause.NO_RALLY)
    return Plan(rally=(building.id, None if command.to in building.tiles else command.to))
