"""An event as the JSON-like values that programs read."""

from typing import Any

from game.content.level import Level
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.content.scenario.triggers import Say
from game.sim.events import Event, EventType
from game.words.events import describe_event


def event_facts(event: Event, tick: int, level: Level) -> dict[str, Any]:
    """Every key is always there, and None where it doesn't apply."""
    kind = event.unit_kind or (event.building.kind if event.building else None)
    at = None
    if event.building:
        at = list(event.building.at)
    elif event.unit_kind:
        at = [part // SUBTILE for part in event.where]
    goods = event.report.gathered if event.report else event.goods
    return {
        "type": "said" if isinstance(event.action, Say) else event.what.name.lower(),
        "seconds": tick / TICKS_PER_SECOND,
        "id": event.subject or None,
        "kind": kind.name if kind else None,
        "at": at,
        "damage": event.amount if event.what is EventType.HIT else None,
        "goods": None if goods is None else dict(goods),
        "text": "\n".join(line.text for line in describe_event(event, level)) or None,
    }
