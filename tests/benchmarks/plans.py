"""Whether each campaign level has more than one answer: the planner wins it in several ways, with the fewest stars."""

from concurrent.futures import ProcessPoolExecutor

from game.design.bot.attempt import play_style
from game.record.session import Snapshot
from game.sim.world import WON
from tests.benchmarks.depth import campaign

BANNED = {
    "freely": (),
    "no soldiers": ("barracks",),
    "no towers": ("tower", "trebuchet"),
    "no walls": ("wall", "gate"),
}


def wins(place, plan):
    """A player who has only won the levels before has a star for each."""
    world = list(campaign().values())[place].world
    prices = {ability.key: ability.stars for kind in world.rules.unit_kinds for ability in kind.abilities}
    prices |= {name: boon.stars for name, boon in world.rules.boons.items()}
    world.withheld = tuple(name for name, stars in prices.items() if stars > place)
    return play_style(Snapshot(world), "planner", banned=frozenset(BANNED[plan])).outcome == WON


def figures():
    with ProcessPoolExecutor() as pool:
        games = {name: {plan: pool.submit(wins, n, plan) for plan in BANNED} for n, name in enumerate(campaign())}
        for level, by_plan in games.items():
            won = [plan for plan, game in by_plan.items() if game.result()]
            yield f"{level}_plans_that_win", len(won), ", ".join(won)
