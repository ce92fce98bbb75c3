"""Which fields the form of a building, a unit, a raid, a goal or a decoration has, and what a new one starts with."""

from typing import Any, NamedTuple

from game.content.level import Level
from game.content.rules import Rules
from game.content.sides import TOWN
from game.editor.form_fields import Field
from game.editor.map_entries import FIRST_DECORATION
from game.terrain import Tile

_MOST_ENEMY_FIELDS = 21  # with more enemies than this, a raid's units are typed as TOML
_WORDS = ("name", "text", "who", "trigger", "after", "model", "tint")  # which stay text, even if they look like numbers


class GoalKind(NamedTuple):
    about: str
    needed: tuple[str, ...] = ()
    others: tuple[str, ...] = ()


GOAL_KINDS = {
    "survive": GoalKind("that many nights are over", ("nights",)),
    "stock": GoalKind("the town holds those amounts"),
    "population": GoalKind("that many are housed and fed", ("people",)),
    "build": GoalKind("that many stand", ("building",), ("count",)),
    "destroy": GoalKind("the enemy's buildings are gone", (), ("at", "who")),
    "reach": GoalKind("one of them is in an area", ("at",), ("to", "who")),
    "enter": GoalKind("that many are in an area", ("at",), ("to", "who", "count")),
    "escort": GoalKind("all of them are in an area", ("who", "at"), ("to",)),
    "protect": GoalKind("they live to the end", ("who",), ("count",)),
    "alive": GoalKind("that many live or stand", ("who",), ("count",)),
    "dies": GoalKind("none of them is left", ("who",)),
    "day": GoalKind("that day has begun", ("day",)),
    "night": GoalKind("that night has begun", ("night",)),
    "time": GoalKind("that much time has passed", ("seconds",), ("after",)),
    "fired": GoalKind("that trigger has fired", ("trigger",)),
    "moved": GoalKind("the hero has left its tile"),
    "all": GoalKind("every condition holds", ("of",)),
    "any": GoalKind("one of the conditions holds", ("of",)),
    "not": GoalKind("none of the conditions holds", ("of",)),
}


def entry_fields(table: str, kind: str, rules: Rules) -> list[Field]:
    if table == "raids":
        counts = [Field(("units", unit.name), "count", unit.label) for unit in rules.unit_kinds if unit.enemy]
        units = counts if len(counts) <= _MOST_ENEMY_FIELDS else [Field(("units",), "toml")]
        return [*_fields("night", "from", "delay"), *units]
    if table == "decorations":
        return _fields("model", "at", "turn", "scale", "tint", "offset")
    if table != "goals":
        return _fields("kind", "at", *(["turn"] if table == "buildings" else []), "name", "health", "side")
    if kind == "stock":
        own = resource_fields(rules)
    else:
        own = _fields(*GOAL_KINDS[kind].needed, *GOAL_KINDS[kind].others) if kind in GOAL_KINDS else _fields("kind")
    return [*own, *_fields("text", "last_day"), Field(("optional",), "flag")]


def _fields(*keys: str) -> list[Field]:
    return [Field((key,), "toml" if key in ("of", "offset") else "text" if key in _WORDS else "value") for key in keys]


def resource_fields(rules: Rules, *within: str) -> list[Field]:
    return [Field((*within, name), "count", resource.label) for name, resource in rules.resources.items()]


def entry_note(table: str, kind: str) -> str:
    if table in ("buildings", "units"):
        return "Side is town, enemy or neutral. An empty health or side is the kind's own."
    if table == "decorations":
        return "Turn is in degrees, and offset in fractions of a tile, such as 0.25, -0.4."
    if table == "raids" or kind not in GOAL_KINDS:
        return ""
    goal = GOAL_KINDS[kind]
    notes = {"who": "Who is a name, a kind or a side.", "of": "Of is conditions in TOML, parted by commas."}
    about_keys = [note for key, note in notes.items() if key in (*goal.needed, *goal.others)]
    return " ".join([f"Met when {goal.about}.", *about_keys, "Optional is yes or no."])


def usual_enemy(level: Level) -> list[str]:
    """The one for a new raid, unless the rules have none."""
    raiders = [name for raid in reversed(level.raids) for name in raid.units]
    return (raiders or [kind.name for kind in level.rules.unit_kinds if kind.enemy])[:1]


def usual_decoration(level: Level) -> str:
    return level.decorations[-1].look.model if level.decorations else FIRST_DECORATION


def new_decoration(level: Level, model: str, here: Tile) -> dict[str, Any]:
    """Like the last one of that model, so that many of a sort are quickly placed."""
    entry: dict[str, Any] = {"model": model, "at": list(here)}
    if last := next((each for each in reversed(level.decorations) if each.look.model == model), None):
        entry |= {"scale": last.scale, "tint": last.look.tint}
    return {key: value for key, value in entry.items() if value not in (1, "")}


def new_entry(table: str, kind: str, level: Level, here: Tile) -> dict[str, Any]:
    """A raid or a goal."""
    if table == "raids":
        return {"night": 1, "from": here, "units": dict.fromkeys(usual_enemy(level), 3)}
    if kind == "stock":
        return {"kind": kind} | dict.fromkeys(list(level.rules.resources)[:1], 100)
    buildable = sorted(level.rules.buildable, key=lambda building: not building.trains)
    examples = {
        "nights": 5,
        "people": 12,
        "building": next((building.name for building in buildable), ""),
        "at": here,
        "who": next((thing.name for thing in (*level.units, *level.buildings) if thing.name), TOWN),
        "day": 3,
        "night": 3,
        "seconds": 60,
        "trigger": next((trigger.name for trigger in level.triggers if trigger.name), ""),
        "of": [{"kind": "survive", "nights": 5}, {"kind": "population", "people": 12}],
    }
    return {"kind": kind} | {key: examples[key] for key in GOAL_KINDS[kind].needed}
