"""Which cards are laid out to choose from. They never stop the player from doing something else."""

from typing import Literal

from game.sim.world import DAY, World

Cards = Literal["boons", "boon_reminder", "abilities"]


class Choosing:
    def __init__(self) -> None:
        self.cards: Cards | None = None
        self._offer: tuple[str, ...] = ()
        self._reminded_on = 0  # a day

    def follow(self, world: World) -> None:
        """An offer is laid out when it comes, which it also does by undo."""
        if world.phase != DAY:
            self.close()
        elif world.offer != self._offer:
            self._offer = world.offer
            self.cards = "boons" if world.offer else None

    def toggle(self, cards: Cards) -> None:
        self.cards = None if self.cards == cards else cards

    def close(self) -> None:
        self.cards = None

    def reminds(self, world: World) -> bool:
        """Call when the day is to end. Once a day, it lays out an offer that is still open instead."""
        if world.phase != DAY or not world.offer or self._reminded_on == world.day:
            return False
        self._reminded_on = world.day
        self.cards = "boon_reminder"
        return True
