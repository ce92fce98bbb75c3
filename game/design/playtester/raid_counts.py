"""The counts that a level's file would hold with larger or smaller raids."""

from collections.abc import Iterator
from typing import Any

from game.content.things import Raid
from game.content.toml.positions import KeyPath
from game.sim.setting import scaled_raids

_Found = tuple[KeyPath, Any]


def scaled_counts(data: dict[str, Any], percent: int, from_percent: int = 100) -> dict[KeyPath, int]:
    """Those that would change, rounded as `--raids` rounds them. Whatever is no count is left alone."""
    tables = [(entry, _under(entry, "night")[1]) for entry in _tables(_under(((), data), "raids"))]
    tables += [
        (action, None)
        for trigger in _tables(_under(((), data), "triggers"))
        for action in _tables(_under(trigger, "do"))
        if str(_under(action, "kind")[1]).strip().lower() == "raid"
    ]
    paths, raids = [], []
    for table, night in tables:
        path, units = _under(table, "units")
        if isinstance(units, dict):
            counts = {name: count for name, count in units.items() if type(count) is int and count > 0}
            paths.append(path)
            # A trigger's night is unknown, so it gets one to itself.
            raids.append(Raid(night if isinstance(night, int) else -len(paths), (0, 0), counts, 0))
    before, after = (scaled_raids(tuple(raids), each) for each in (from_percent, percent))
    return {
        (*path, name): count
        for path, old, new in zip(paths, before, after, strict=True)
        for name, count in new.units.items()
        if count != old.units[name]
    }


def _under(table: _Found, key: str) -> _Found:
    """Like the level reader, it takes a key of any case."""
    path, values = table
    spelled = next((each for each in values if each.lower() == key), key)
    return (*path, spelled), values.get(spelled)


def _tables(found: _Found) -> Iterator[_Found]:
    """Of a list, or the one table that stands for a list."""
    path, value = found
    if isinstance(value, dict):
        yield found
    elif isinstance(value, list):
        yield from (((*path, place), each) for place, each in enumerate(value) if isinstance(each, dict))
