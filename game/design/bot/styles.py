"""The ways in which the bot can play."""

from collections.abc import Mapping

from game.design.bot.strategies import Strategy

STYLES: Mapping[str, Strategy] = {
    style.name: style
    for style in (
        Strategy("planner", caution=1.0, soldiers=0.45, leash=9),
        Strategy("turtle", caution=1.2, soldiers=0.45, leash=7),
        Strategy("walls", caution=1.4, soldiers=0.0, leash=6),
        Strategy("soldiers", caution=1.0, soldiers=0.9, leash=11),
        Strategy("economy", caution=0.65, soldiers=0.45, leash=7),
    )
}
