"""The ways in which the bot can play."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.design.bot.lists import BEST_LISTS, ShoppingList


@dataclass(frozen=True)
class Strategy:
    name: str
    caution: float = 1.0  # the defence wanted tonight before the town may grow, where 1 should just hold
    margin: float = 1.15  # what a workplace or a house must return on its cost
    rations: float = 1.4  # the food that it grows, against what the next day's recruits seem to need
    towers: float = 1.0  # this and the next three scale what each seems to be worth
    archers: float = 1.0
    fighters: float = 1.0
    walls: float = 1.0
    enclosure: float = 1.0  # how much wall it will build for more land
    lists: tuple[ShoppingList, ...] = ()  # if any, it buys from one of these and plans nothing
    seed: int = 0

    def plans(self) -> tuple["Strategy", ...]:
        """The ways in which it tries a level, until one wins."""
        if self.lists:
            return tuple(replace(self, lists=(shopping,)) for shopping in self.lists)
        return (
            self,
            replace(self, archers=self.archers * 2, rations=self.rations * 1.4, enclosure=self.enclosure / 3),
            replace(self, fighters=self.fighters * 2, caution=self.caution * 1.5, margin=self.margin * 1.3),
        )


_PLANNER = Strategy("planner", caution=0.85, towers=1.5, walls=0.8)

STYLES: Mapping[str, Strategy] = {
    style.name: style
    for style in (
        _PLANNER,
        Strategy("turtle", lists=BEST_LISTS),
        replace(_PLANNER, name="walls", walls=3.0, archers=1.5, fighters=0.4),
        replace(_PLANNER, name="soldiers", towers=0.25, walls=0.3, fighters=3.0),
        replace(_PLANNER, name="economy", caution=0.45, margin=0.8),
    )
}
