"""Conditions that rule themselves out, whatever the level."""

from collections.abc import Iterator

from game.content.scenario.conditions import Condition
from game.design.checks.calendar import moment_of


def contradiction(condition: Condition) -> str | None:
    demands = list(_demands(condition, True))
    wanted = [part for part, holds in demands if holds]
    unwanted = [part for part, holds in demands if not holds]
    if len({part.subject for part in wanted if part.kind == "phase"}) > 1:
        return "it is never both day and night."
    if len({part.subject for part in unwanted if part.kind == "phase"}) > 1:
        return "it is always either day or night."
    if any(moment_of(part) == 1 for part in unwanted):
        return "day 1 has always begun."
    dead = {part.who for part in wanted if part.kind == "dies"}
    if any(part.who in dead and (part.area or part.kind in ("alive", "protect")) for part in wanted):
        return "it asks for someone to be both dead and alive."
    for other in unwanted:
        if implying := next((part for part in wanted if _implies(part, other)), None):
            if moment_of(implying):
                return "a day or night that has begun holds from then on, so it can't hold along with its opposite."
            return f'it asks for a "{other.kind}" condition both to hold and not to hold.'
    return None


def _demands(condition: Condition, holds: bool) -> Iterator[tuple[Condition, bool]]:
    """What must hold, or must not, for the condition to do so."""
    yield condition, holds
    if condition.kind == ("all" if holds else "any") or (len(condition.parts) == 1 and condition.kind != "not"):
        for part in condition.parts:
            yield from _demands(part, holds)
    elif condition.kind == "not" and (holds or len(condition.parts) == 1):
        for part in condition.parts:
            yield from _demands(part, not holds)


def _implies(one: Condition, other: Condition) -> bool:
    if (first := moment_of(one)) and (second := moment_of(other)):
        return first >= second
    keys = ("kind", "subject", "at", "to", "who", "parts")
    return one.amount >= other.amount and all(getattr(one, key) == getattr(other, key) for key in keys)
