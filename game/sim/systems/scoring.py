"""A game's score, where its rules keep one."""

from game.sim.systems import economy
from game.sim.world import World


def score_parts(world: World) -> dict[str, int]:
    """By "night", "raider" and each resource whose income counts."""
    scoring = world.rules.score
    raiders = sum(sum(raid.units.values()) for raid in world.setting.raids if raid.night < world.day)
    income = economy.forecast(world).income
    parts = {"night": scoring.night * (world.day - 1), "raider": scoring.raider * raiders}
    return parts | {name: points * income[name] for name, points in scoring.income}


def score(world: World) -> int:
    return sum(score_parts(world).values())
