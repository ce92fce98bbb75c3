"""A scenario in a few lines: a keep in the west of a field, and the hero beside it."""

from game.content.toml.writing import written
from game.record.session import Session, Snapshot
from game.sim.world import World
from tests.support.worlds import meadow, parse_level

KEEP = {"kind": "keep", "at": [0, 0]}
HERO = {"kind": "hero", "at": [4, 1]}
AT_ONCE = {"kind": "day", "day": 1}


def scenario_text(ground=None, buildings=(), units=(), **keys):
    data = {"stock": {"wood": 100, "stone": 100}, "buildings": [KEEP, *buildings], "units": [HERO, *units]} | keys
    return "".join(f"{key} = {written(value)}\n" for key, value in data.items()) + (
        f"[map]\nground = '''\n{ground or meadow(20, 8)}\n'''\n"
    )


def scenario(*args, **keys):
    return Session(Snapshot(World.start(parse_level(scenario_text(*args, **keys)))))


def a(kind, **keys):
    """An entry, a condition or an action."""
    return {"kind": kind} | {key.rstrip("_"): value for key, value in keys.items()}


def trigger(when, *actions, **keys):
    return {"when": when, "do": list(actions)} | keys
