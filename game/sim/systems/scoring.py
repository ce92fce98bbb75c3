"""A game's score, where its rules keep one."""

from game.sim.systems import economy
from game.sim.world import World


def score_parts(world: World) -> dict[str, int]:
    """By "night", "raider" and each resource whose income counts."""
    scoring = world.rules.score
    past = (raid for raid in world.setting.raids if raid.night < world.day)
    raiders = world.layout.latest("past raiders", world.day, lambda: sum(sum(raid.units.values()) for raid in past))
    income = economy.forecast(world).income if scoring.income else {}
    parts = {"night": scoring.night * (world.day - 1), "raider": scoring.raider * raiders}
    return parts | {name: points * income[name] for name, points in scoring.income}


def score(world: World) -> int:
    """A condition may ask on every tick, so its parts come from the layout's cache."""
    return sum(score_parts(world).values())
