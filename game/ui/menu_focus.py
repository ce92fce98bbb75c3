"""Which button of a menu the keyboard is on."""

from dataclasses import dataclass, field

import pygame

from game.ui.choices import Choice

Stop = tuple[str, int]  # a part of the menu, and a place in it

_ASIDE = 4  # how much more it counts to be out of line than to be far


@dataclass
class Focus:
    at: Stop | None = None
    stops: dict[Stop, tuple[Choice, pygame.Rect]] = field(default_factory=dict)  # as last drawn, in reading order

    @property
    def choice(self) -> Choice | None:
        return self.stops[self.at][0] if self.at in self.stops else None

    def begin_at(self, default: Choice | None) -> None:
        """Or else on the first that is no tab."""
        ranked = sorted(self.stops, key=lambda stop: (self.stops[stop][0] is not default, stop[0] == "tabs"))
        self.at = next(iter(ranked), None)

    def cycle(self, step: int) -> None:
        order = list(self.stops)
        if self.at in self.stops:
            self.at = order[(order.index(self.at) + step) % len(order)]

    def move(self, right: int, down: int) -> None:
        """To the nearest button that way. Going up or down past the last comes round to the other end."""
        if self.at not in self.stops:
            return
        here = self.stops[self.at][1]

        def ahead(stop: Stop) -> int:
            there = self.stops[stop][1]
            return (there.centerx - here.centerx) * right + (there.centery - here.centery) * down

        def aside(stop: Stop) -> int:
            there = self.stops[stop][1]
            if down:
                return max(there.left - here.right, here.left - there.right, 0)
            return max(there.top - here.bottom, here.top - there.bottom, 0)

        def off_centre(stop: Stop) -> float:
            return pygame.Vector2(self.stops[stop][1].center).distance_to(here.center)

        beyond = [stop for stop in self.stops if ahead(stop) > (here.height if down else here.width) // 2]
        if found := beyond or (list(self.stops) if down else []):
            self.at = min(found, key=lambda stop: (ahead(stop) + _ASIDE * aside(stop), off_centre(stop)))
