"""The bot's use of its leader's abilities."""

import numpy as np

from game.base.arrays import Array, Floats
from game.content.kinds import Ability
from game.content.rules import SUBTILE
from game.design.bot.maps import gaps_between
from game.design.bot.script_player import ScriptPlayer
from game.design.script import Step
from game.sim.entities import RECHARGES
from game.sim.world import World


def use_abilities(player: ScriptPlayer) -> None:
    """Each where it does most, once that is a fair part of what it could."""
    world = player.world
    for slot, column in enumerate(RECHARGES):
        leader = world.leader()
        if leader is None or leader[column] or slot >= len(abilities := world.abilities_of(leader)):
            continue
        ability = abilities[slot]
        points, values, enough = _targets(world, ability)
        tiles = np.unique(points // SUBTILE, axis=0)
        centres = tiles * SUBTILE + SUBTILE // 2
        usable = np.hypot(*(centres - (leader["x"], leader["y"])).T) <= ability.range
        if usable.any():
            gaps = gaps_between(centres[usable], points)
            gains = (gaps <= ability.radius) @ values
            if gains.max() >= enough:
                x, y = tiles[usable][gains.argmax()].tolist()
                player.do(Step("cast", ability.key if world.kind_of(leader).abilities else "", (x, y)))


def _targets(world: World, ability: Ability) -> tuple[Array, Floats, float]:
    """Their points, what the ability would do for each, and the total that is worth a cast."""
    units = world.units
    if ability.repair:
        own = [world.buildings[key] for key in world.damage if world.buildings[key].kind.own]
        values = np.array([min(world.damage[building.id], ability.repair) for building in own], float)
        return np.array([building.centre for building in own], np.int64).reshape(-1, 2), values, ability.repair
    if ability.damage or ability.stun:
        chosen = world.units_that("enemy")
        values = np.minimum(units["health"], ability.damage)[chosen] + ability.stun / 5
        crowd = min(1 + 0.7 * (ability.radius / SUBTILE) ** 2, 4)
        enough = min((min(ability.damage, 40) + ability.stun / 5) * crowd, values.sum())
    else:
        chosen = world.units_that("own")
        values = np.minimum(world.full_health() - units["health"], ability.heal)[chosen].astype(float)
        enough = ability.heal * 1.5
    return np.column_stack([units["x"], units["y"]])[chosen], values, float(enough)
