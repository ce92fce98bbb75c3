"""The bot's choice of boons and abilities."""

from collections import Counter

from game.content.boons import Boon, Change
from game.content.kinds import ABILITY_SLOTS, Ability, BuildingKind
from game.content.rules import SUBTILE
from game.design.bot.accounts import days_left
from game.design.bot.script_player import ScriptPlayer
from game.design.script import Step
from game.sim.commands.choices import ability_choices
from game.sim.figures import is_wall
from game.sim.world import World


def choose_boon(player: ScriptPlayer) -> None:
    world = player.world
    if world.offer:
        player.do(Step("boon", max(world.offer, key=lambda name: _worth(world, world.rules.boons[name]))))


def _worth(world: World, boon: Boon) -> float:
    """Roughly, in goods: what it adds to the things that the town has."""
    rules = world.rules
    owned = Counter(b.kind.upgrade_of or b.kind.name for b in world.buildings.values() if b.kind.own)
    owned.update(world.kind_of(unit).name for unit in world.units[world.units_that("own")])
    shooters = sum(building.kind.own for building in world.layout.armed)
    worth = sum(boon.give.values()) + boon.climb_percent / 100 * 4 * shooters
    for name, change in boon.changes.items():
        kind = rules.buildings.get(name) or rules.units[name]
        ranges = (change.range + 3 * change.range_per_step_above) / SUBTILE
        share = change.health_percent / 200 + (change.damage_percent / 100 + ranges * 0.15) * bool(kind.weapon)
        share *= 4 if isinstance(kind, BuildingKind) and is_wall(kind) else 2  # since more will be bought
        worth += owned[name] * sum(kind.cost.values()) * share
        if isinstance(kind, BuildingKind):
            worth += owned[name] * days_left(world) * _daily_gain(kind, change)
    return worth


def _daily_gain(kind: BuildingKind, change: Change) -> float:
    usual = sum(kind.yields.values()) + (kind.gathers.per_tile / 100 * 12 if kind.gathers else 0)
    gain = usual * (change.yield_percent / 100 + change.reach * 0.3 + change.fireproof * 0.08)
    return gain + change.neighbour_reach * 0.8 + change.beds + change.pace_percent / 500


def equip(player: ScriptPlayer, places: tuple[int, ...] | None) -> None:
    """Those at these places among the leader's, or else those that do most."""
    world = player.world
    offered = ability_choices(world)
    if len(offered) > ABILITY_SLOTS and not world.equipped:
        chosen = [offered[place % len(offered)] for place in places] if places else sorted(offered, key=_use)[::-1]
        player.do(Step("equip", chosen[0].key, second=chosen[1].key))


def _use(ability: Ability) -> float:
    crowd = 1 + 2 * (ability.radius / SUBTILE) ** 2
    return ((ability.damage + ability.stun / 4 + ability.heal / 12) * crowd + ability.repair * 1.5) / ability.reload
