"""Which events are heard, by what a weapon or a kind can do."""

from game.content.kinds import Weapon
from game.content.scenario.triggers import PlaySound, Say
from game.scene.blasts import chief_effect
from game.sim.events import Event, EventType

_FOR_EVENTS = {
    **dict.fromkeys((EventType.BUILT, EventType.REPAIRED), "place"),
    **dict.fromkeys((EventType.DEMOLISHED, EventType.DESTROYED), "remove"),
    **dict.fromkeys((EventType.ORDERED, EventType.TRAINED), "order"),
    EventType.UPGRADED: "upgrade",
    EventType.BOON_CHOSEN: "boon",
    EventType.SHOT: "shot",
    EventType.HIT: "hit",
    EventType.BLAST: "blast",
    EventType.DUSK: "dusk",
    EventType.DAWN: "dawn",
    EventType.GOAL_MET: "done",
    EventType.GOAL_FAILED: "refuse",
}
_FOR_ABILITIES = {"stun": "blast", "heal": "heal", "repair": "rebuild", "throw": "spear", "damage": "blast"}


def sounds_of(events: list[Event]) -> set[str]:
    return {name for event in events for name in _sounds_of(event) if name}


def _sounds_of(event: Event) -> tuple[str, ...]:
    building = event.building
    match event.what:
        case EventType.SHOT if event.weapon:
            thrown = event.unit_kind is not None and event.weapon == event.unit_kind.torch
            return ("torch" if thrown else _shot(event.weapon),)
        case EventType.SPLASHED if event.weapon:
            return (_splash(event.weapon),)
        case EventType.BLAST if event.ability:
            return (_FOR_ABILITIES[chief_effect(event.ability)],)
        case EventType.HIT if building and building.kind.burns:
            return "hit", "fire"
        case EventType.FELL if event.fallen_boss:
            return "slam", "done"
        case EventType.BUILT if event.amount:
            return ("rebuild",)
        case EventType.YIELDED if building and building.kind.rent:
            return ("coins",)
    if isinstance(event.action, Say):
        return ("speech",)
    if isinstance(event.action, PlaySound):
        return (event.action.sound,)
    return (_FOR_EVENTS.get(event.what, ""),)


def _shot(weapon: Weapon) -> str:
    if not weapon.arrows:
        return "windup" if weapon.windup else ""
    if weapon.splash:
        return "lob"
    return "bolt" if weapon.pierces else "shot"


def _splash(weapon: Weapon) -> str:
    if not weapon.arrows:
        return "slam" if weapon.windup else ""
    return "sizzle" if weapon.pierces else "crash"
