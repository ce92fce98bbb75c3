"""Where a score comes from, and how it would change."""

from game.base.lines import Line, Tone, capitalised
from game.content.kinds import Goods
from game.content.rules import Rules
from game.sim.systems.scoring import score_parts
from game.sim.world import World


def score_lines(world: World) -> list[Line]:
    """The total, and then each part that the rules count."""
    rules = world.rules
    parts = score_parts(world)
    counted = [("night", "Nights held", rules.score.night), ("raider", "Raiders faced", rules.score.raider)]
    counted += [(name, f"{capitalised(rules.resources[name].label)} a day", each) for name, each in rules.score.income]
    lines = [Line(f"{what}: {parts[key] // each:,} × {each:,} = {parts[key]:,}") for key, what, each in counted if each]
    return [Line(f"Score: {sum(parts.values()):,}"), *lines]


def score_change_lines(income: Goods, rules: Rules) -> list[Line]:
    """For that change in income."""
    change = sum(each * income.get(name, 0) for name, each in rules.score.income)
    return [Line(f"Score {change:+,}", Tone.GOLD if change > 0 else Tone.WARNING)] if change else []
