"""Which events are heard."""

from game.content.scenario.triggers import PlaySound, Say
from game.sim.events import Event, EventType

_FOR_EVENTS = {
    **dict.fromkeys((EventType.BUILT, EventType.REPAIRED), "place"),
    **dict.fromkeys((EventType.DEMOLISHED, EventType.DESTROYED), "remove"),
    **dict.fromkeys((EventType.ORDERED, EventType.TRAINED), "order"),
    EventType.SHOT: "shot",
    EventType.HIT: "hit",
    EventType.BLAST: "blast",
    EventType.DUSK: "dusk",
    EventType.DAWN: "dawn",
    EventType.GOAL_MET: "done",
    EventType.GOAL_FAILED: "refuse",
}


def sounds_of(events: list[Event]) -> set[str]:
    speech = {"speech" for event in events if isinstance(event.action, Say)}
    asked = {event.action.sound for event in events if isinstance(event.action, PlaySound)}
    return speech | asked | {_FOR_EVENTS[event.what] for event in events if event.what in _FOR_EVENTS}
