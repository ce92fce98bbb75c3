"""The best that can come of a level, if some of its triggers fire."""

import math
from collections.abc import Sequence
from functools import cached_property

from game.content.level import Level
from game.content.scenario.triggers import ChangeGround, End, Trigger
from game.design.checks import calendar
from game.design.checks.affordability import Wealth
from game.design.checks.land import Land
from game.design.checks.roster import Roster
from game.design.checks.ways import Ways
from game.sim.world import World

_WORK = 2_000_000  # for one check, in tiles looked at
_TILES_A_THING = 30  # take as long as one building, unit or action
_TILES_A_TRIGGER = 400


def most_outlooks(level: Level) -> int:
    """That can be worked out while a designer waits, since the editor checks after each change."""
    things = len(level.buildings) + len(level.units) + sum(len(trigger.actions) for trigger in level.triggers)
    each = level.terrain.ground.size + things * _TILES_A_THING + len(level.triggers) * _TILES_A_TRIGGER
    return max(_WORK // each, 2)


class Outlook:
    """Each part is worked out when it is first asked for."""

    def __init__(self, start: World, triggers: Sequence[Trigger], end: float, earlier: "Outlook | None" = None) -> None:
        """`end` is the level's last moment. An `earlier` outlook lends its land, if that is the same."""
        self.start = start
        self.level = start.level
        self.triggers = triggers
        self.end = end
        self._shorter: dict[int, Outlook] = {}  # by the number of their triggers
        self.deeds = [
            (action, math.inf if trigger.period or (trigger.repeat and calendar.can_recur(trigger.when)) else 1)
            for trigger in triggers
            for action in trigger.actions
        ]
        changes = frozenset(action for action, _ in self.deeds if isinstance(action, ChangeGround))
        self.land: Land = earlier.land if earlier and earlier.land.changes == changes else Land(start.terrain, changes)

    def until(self, moment: float) -> "Outlook":
        """Without the triggers that must wait for a later day, as long as there is time to work that out."""
        in_time = [trigger for trigger in self.triggers if calendar.earliest(trigger.when) <= moment]
        if len(in_time) == len(self.triggers):
            return self
        if len(in_time) not in self._shorter and len(self._shorter) < most_outlooks(self.level):
            self._shorter[len(in_time)] = Outlook(self.start, in_time, self.end, self)
        return self._shorter.get(len(in_time), self)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.level, self.deeds)

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.start, self.land, self.roster)

    @cached_property
    def wealth(self) -> Wealth:
        return Wealth(self.start, self.land, self.roster, self.deeds)

    @cached_property
    def can_win_by_trigger(self) -> bool:
        return any(isinstance(action, End) and action.won for action, _ in self.deeds)
