"""A world as plain values, which are what is saved and what is hashed.

What the first release stored is listed here by name, in its order. Anything newer is stored only where it differs from
its default, so a new field or column changes no save and no hash until it is used.
"""

from collections.abc import Collection, Sequence
from dataclasses import MISSING, fields
from operator import attrgetter
from typing import Any

import numpy as np

from game.base.arrays import Array
from game.sim.entities import Building
from game.sim.world import World

RELEASED_FIELDS = (
    *("day", "phase", "outcome", "night_ticks", "next_id", "random_state", "lodgers", "hungry", "stock", "tally"),
    *("goals_met", "fallen", "buildings", "damage", "reloads", "units", "arrows", "routes", "queues"),
)
RELEASED_COLUMNS = {
    "units": (
        *("id", "kind", "x", "y", "face_x", "face_y", "health", "order", "post_x", "post_y", "walking", "way_x"),
        *("way_y", "next_x", "next_y", "best_gap", "stuck", "lost", "target", "reload", "recharge", "pause", "job"),
        *("carrying", "enlisted"),
    ),
    "arrows": ("source", "x", "y", "target", "damage", "age", "flight"),
}

_RELEASED_BUILDING_FIELDS = ("id", "kind", "at", "turn")
_NEWER_BUILDING_FIELDS = [entry for entry in fields(Building) if entry.name not in _RELEASED_BUILDING_FIELDS]
_USUAL_VALUES = tuple(entry.default for entry in _NEWER_BUILDING_FIELDS)
_newer_values = attrgetter(*(entry.name for entry in _NEWER_BUILDING_FIELDS))

Columns = dict[str, Array]


def newer_fields(record: Any, known: Collection[str]) -> dict[str, Any]:
    """The fields of a dataclass that are not among the `known` and differ from their defaults, in order of name."""
    changed = {}
    for entry in fields(record):
        if entry.name in known or entry.name.startswith("_"):
            continue
        default = entry.default if entry.default_factory is MISSING else entry.default_factory()
        if (value := getattr(record, entry.name)) != default:
            changed[entry.name] = value
    return dict(sorted(changed.items()))


def stored_world(world: World) -> dict[str, Any]:
    """Numbers, text, lists and the two tables' `Columns`, in an order that history doesn't affect."""
    state = {name: getattr(world, name) for name in RELEASED_FIELDS}
    state |= newer_fields(world, ("level", "simulation", *RELEASED_FIELDS))
    state = {name: sorted(value.items()) if isinstance(value, dict) else value for name, value in state.items()}
    state["buildings"] = [_stored_building(building) for building in world.buildings.values()]
    for name, released in RELEASED_COLUMNS.items():
        state[name] = _stored_columns(state[name], released)
    return state


def _stored_building(building: Building) -> tuple[object, ...]:
    row = (building.id, building.kind.name, *building.at, building.turn)
    if _newer_values(building) == _USUAL_VALUES:  # most are, and there may be thousands
        return row
    return *row, newer_fields(building, _RELEASED_BUILDING_FIELDS)


def _stored_columns(table: Array, released: Sequence[str]) -> Columns:
    columns = {name: table[name] for name in table.dtype.names or ()}
    if "lost" in released:  # two columns are stored as this one
        columns["lost"] = columns.pop("wants_route") + 2 * columns.pop("route_wait")
    newer = [name for name in sorted(columns) if name not in released and columns[name].any()]
    return {name: columns[name] for name in (*released, *newer)}


def restored_table(name: str, columns: Columns, schema: np.dtype[np.void]) -> Array:
    """The table `units` or `arrows`, from columns of one length."""
    if missing := [column for column in RELEASED_COLUMNS[name] if column not in columns]:
        raise KeyError(missing[0])
    if "lost" in columns:
        columns = columns | {"wants_route": columns["lost"] % 2, "route_wait": columns["lost"] // 2}
    table = np.zeros(len(columns["x"]), schema)
    for column in schema.names or ():
        table[column] = columns.get(column, 0)
    return table
