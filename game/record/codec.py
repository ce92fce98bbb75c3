"""Worlds and commands as JSON values."""

import typing
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

import msgspec
import numpy as np

from game.content.level import Level
from game.content.rules import Rules
from game.content.sides import SIDE_NUMBERS
from game.record.safety import DamageError, require, require_safe
from game.sim.commands.kinds import Command
from game.sim.entities import ARROW, NO_GAP, UNIT, Building
from game.sim.setting import with_boons
from game.sim.stored import RELEASED_FIELDS, Columns, restored_table, stored_world
from game.sim.world import STATE_FIELDS, World

_COMMANDS = {kind.__name__.lower(): kind for kind in typing.get_args(Command)}
_TABLES = {"units": UNIT, "arrows": ARROW}
_LARGEST = 2**53

_Column = list[Annotated[int, msgspec.Meta(ge=-NO_GAP, le=NO_GAP)]]
_type_hints = cache(typing.get_type_hints)


def conform(value: Any, shape: Any, what: str) -> Any:
    """A JSON value as the type `shape`. A dict is stored as pairs, since its keys may be numbers."""
    if typing.get_origin(shape) is dict:
        return dict(conform(value, list[tuple[typing.get_args(shape)]], what))  # type: ignore[misc]
    require(_fits(value), what)
    return _converted(value, shape, what)


def _converted(value: Any, shape: Any, what: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise DamageError(f"bad {what}: {error}") from error


def _fits(value: Any) -> bool:
    """In the simulation's 64-bit tables."""
    if isinstance(value, list | tuple):
        return all(map(_fits, value))
    return not isinstance(value, int) or abs(value) < _LARGEST


def _conformed_fields(kind: type, data: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: conform(data[name], _type_hints(kind)[name], name) for name in names}


def encode_command(command: Command) -> dict[str, Any]:
    return {"do": type(command).__name__.lower(), **vars(command)}


def decode_command(data: dict[str, Any]) -> Command:
    """A field that the recording lacks takes its default."""
    kind = _COMMANDS[data["do"]]
    command: Command = kind(**_conformed_fields(kind, data, _type_hints(kind).keys() & data.keys()))
    return command


def encode_world(world: World) -> dict[str, Any]:
    state = stored_world(world)
    for name in _TABLES:
        state[name] = {column: values.tolist() for column, values in state[name].items()}
    return state


def decode_world(level: Level, state: dict[str, Any]) -> World:
    names = (name for name in STATE_FIELDS if name in RELEASED_FIELDS or name in state)
    world = World(level, **_conformed_fields(World, state, (n for n in names if n not in ("buildings", *_TABLES))))
    require(
        {*world.boons, *world.offer} <= level.rules.boons.keys() and len(set(world.boons)) == len(world.boons), "boons"
    )
    buildings = (_decode_building(with_boons(level.rules, world.boons), row) for row in state["buildings"])
    world.buildings = {building.id: building for building in buildings}
    for name, schema in _TABLES.items():
        setattr(world, name, restored_table(name, _decode_columns(state[name], name), schema))
    world.stock = {name: world.stock[name] for name in level.rules.resources}
    require_safe(world)
    return world


def _decode_building(rules: Rules, row: list[Any]) -> Building:
    key, kind, x, y, turn = conform(row[:5], tuple[int, str, int, int, int], "buildings")
    newer = row[5] if len(row) > 5 else {}
    building = Building(key, rules.buildings[kind], (x, y), turn, **_conformed_fields(Building, newer, newer))
    require(building.side in SIDE_NUMBERS, "building side")
    return replace(building, kind=rules.building_kind(kind, building.side, building.full_health))


def _decode_columns(stored: Any, what: str) -> Columns:
    columns = _converted(stored, dict[str, _Column], what)
    require(len({len(values) for values in columns.values()}) == 1, what)
    return {name: np.array(values, np.int64) for name, values in columns.items()}
