"""The ways in which the bot can play."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.design.bot.lists import BEST_LISTS, ShoppingList

_LEANING = 3


@dataclass(frozen=True)
class Strategy:
    name: str
    caution: float = 1.0  # the defence wanted tonight before the town may grow, where 1 should just hold
    margin: float = 1.15  # what a workplace or a house must return on its cost
    towers: float = 1.0  # this and the next three scale what each seems to be worth
    archers: float = 1.0
    fighters: float = 1.0
    walls: float = 1.0
    enclosure: float = 1.0  # how much wall it will build for more land
    lists: tuple[ShoppingList, ...] = ()  # if any, it buys from one of these and plans nothing
    seed: int = 0

    def leanings(self) -> tuple["Strategy", ...]:
        return (
            replace(self, archers=self.archers * _LEANING, walls=self.walls * _LEANING),
            replace(self, fighters=self.fighters * _LEANING),
            replace(self, towers=self.towers * _LEANING, walls=self.walls * _LEANING),
        )


_PLANNER = Strategy("planner", caution=0.85, towers=1.5, walls=0.8)

STYLES: Mapping[str, Strategy] = {
    style.name: style
    for style in (
        _PLANNER,
        Strategy("turtle", lists=BEST_LISTS),
        replace(_PLANNER, name="walls", walls=3.0, archers=1.5, fighters=0.4),
        replace(_PLANNER, name="soldiers", towers=0.25, archers=1.3, fighters=3.0),
        replace(_PLANNER, name="economy", caution=0.45, margin=0.8),
    )
}
