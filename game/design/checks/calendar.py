"""When conditions hold and levels end, in moments: day 1 begins at 1, its night at 2, day 2 at 3."""

import math
from collections.abc import Iterable

from game.content.level import Level
from game.content.scenario.conditions import Condition, Goal
from game.content.scenario.triggers import AddGoals, End, Trigger


def moment_of(condition: Condition) -> int | None:
    """From which it holds, if it names a day or a night."""
    offset = {"day": -1, "night": 0, "survive": 1}.get(condition.kind)
    return None if offset is None else 2 * condition.amount + offset


def earliest(condition: Condition) -> float:
    """It can't hold before this."""
    return _bound(condition, 1)


def latest(condition: Condition) -> float:
    """It holds by then, whatever the player does."""
    return _bound(condition, math.inf)


def _bound(condition: Condition, otherwise: float) -> float:
    if condition.kind in ("all", "any"):
        parts = (_bound(part, otherwise) for part in condition.parts)
        return (max if condition.kind == "all" else min)(parts, default=otherwise)
    return moment_of(condition) or otherwise


def deadline(goal: Goal) -> float:
    return math.inf if goal.last_day is None else 2 * goal.last_day + 1


def is_needed(goal: Goal) -> bool:
    """Whether the win waits for it."""
    return not goal.optional and (not goal.must_last or goal.last_day is not None)


def can_be_won(level: Level) -> bool:
    """Whether it has a goal or a trigger that wins it."""
    return any(map(is_needed, level.goals)) or any(isinstance(act, End) and act.won for act in level.actions())


def goals_given(level: Level, triggers: Iterable[Trigger]) -> list[Goal]:
    """The level's own, and those that these triggers add."""
    added = {n for trigger in triggers for act in trigger.actions if isinstance(act, AddGoals) for n in act.goals}
    return [goal for number, goal in enumerate(level.goals) if not goal.added or number in added]


def last_moment(level: Level, triggers: Iterable[Trigger]) -> float:
    """When the level must be over, if only these triggers can add goals. Triggers still fire in that moment."""
    needed = list(filter(is_needed, goals_given(level, triggers)))
    ends = [latest(each.when) for each in level.triggers if any(isinstance(act, End) for act in each.actions)]
    if any(not goal.added for goal in needed):
        ends.append(max(min(latest(goal), deadline(goal)) for goal in needed))
    return min(ends, default=math.inf)


def can_recur(condition: Condition) -> bool:
    """Whether it can stop holding, and so set off a repeating trigger again."""
    if condition.kind in ("all", "any"):
        return any(map(can_recur, condition.parts))
    if condition.kind == "time":
        return bool(condition.subject)
    return condition.kind != "fired" and moment_of(condition) is None


def describe_end(moment: float) -> str:
    night, dawn = divmod(int(moment), 2)
    if not night:
        return "the level is over as it begins"
    return f"the level is over after night {night}" if dawn else f"the level is over as night {night} begins"
