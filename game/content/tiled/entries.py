"""A Tiled map's objects as a level's buildings, units, raids, goals, triggers and decorations."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game.base.problems import InputError, Problem, quoted
from game.content.rules import Rules
from game.content.scenario.conditions import AREA_KINDS
from game.content.tiled.frame import Frame
from game.content.tiled.marks import lowered
from game.content.tiled.model import MapObject
from game.content.tiled.outlines import anchor_of, object_outlines
from game.content.tiled.properties import keys_of
from game.terrain import Tile

TRIGGER_KEYS = ("name", "repeat", "when", "do")  # a trigger's other properties are its condition's
RAID_KEYS = ("night", "delay", "from", "units")  # a raid's other properties count its enemies
OFFSET_KEYS = ("offset_x", "offset_y")  # of a decoration, since a property holds one number
CORNERS = ("north-west", "north-east", "south-west", "south-east")

# All that is read of an object in a map that isn't read in full, beside resources and enemies.
_FIRST_KEYS = {
    "buildings": ("turn",),
    "units": (),
    "raids": ("night", "delay"),
    "goals": ("kind", "nights", "people", "building", "count", "last_day", "all"),
}
_LATER_KEYS = ("name", "health", "side", "who", "text", "optional", "of")

Keys = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Entry:
    table: str
    keys: Keys
    id: int = 0  # of its object


def played_classes(rules: Rules, in_full: bool = True) -> dict[str, str]:
    """Each with the level's list that it adds to."""
    others = {"raid": "raids", "goal": "goals"} | (
        {"trigger": "triggers", "decoration": "decorations"} if in_full else {}
    )
    return others | dict.fromkeys(rules.units, "units") | dict.fromkeys(rules.buildings, "buildings")


def level_entries(path: Path, objects: list[MapObject], frame: Frame, rules: Rules, in_full: bool) -> list[Entry]:
    played = played_classes(rules, in_full)
    enemies = [name for name, kind in rules.units.items() if kind.enemy]
    counted = {"raids": enemies, "goals": list(rules.resources)}
    entries = []
    for thing in objects:
        kind = thing.type.strip().lower()
        if not (table := played.get(kind)):
            continue
        given = _given(thing)
        if in_full:
            given = keys_of(given, path, f"the object with the id {thing.id}")
            # Tiled shows an object's name, so export names a thing that has none by its class.
            if thing.name and thing.name not in played and table not in ("raids", "goals"):
                given.setdefault("model" if table == "decorations" else "name", thing.name)
        else:
            given = {key: given[key] for key in (*_FIRST_KEYS[table], *counted.get(table, ())) if key in given}
        if table == "raids":
            keys = _raid(given, _cell(frame, thing, None), enemies)
        elif table == "goals":
            keys = _condition(path, given, thing, frame, in_full)
        elif table == "triggers":
            keys = _trigger(path, given, thing, frame)
        elif table == "decorations":
            keys = _decoration(given, _cell(frame, thing, None))
        else:
            building = rules.buildings.get(kind)
            size = building.turned_size(int(given.get("turn") in (1, 3, "1", "3"))) if building else None
            place = {"kind": kind, "at": list(_cell(frame, thing, size))}
            keys = place | {key: value for key, value in given.items() if key not in place}
        if in_full or table != "goals" or "kind" in keys:
            entries.append(Entry(table, keys, thing.id))
    return entries


def unread_keys(objects: list[MapObject], rules: Rules) -> Iterator[str]:
    """What would count if the map were read in full, in words for a note."""
    played = played_classes(rules)
    for thing in objects:
        table = played.get(thing.type.strip().lower())
        if table in ("buildings", "units") and thing.name and thing.name not in played:
            yield "objects' names"
        if table == "triggers":
            yield "trigger objects"
        elif table == "decorations":
            yield from ["decoration objects"] if "model" in _given(thing) else ()
        elif table:
            yield from (quoted(key) for key in _given(thing) if key in _LATER_KEYS)


def _given(thing: MapObject) -> Keys:
    """Tiled's class editor fills unused members with zeros and empty text."""
    return {key: value for key, value in lowered(thing.properties).items() if value not in (0, "", None)}


def _raid(given: Keys, start: Tile, enemies: list[str]) -> Keys:
    units = {name: given.pop(name) for name in enemies if name in given and name not in RAID_KEYS}
    keys = {"night": 1, "from": None, "units": units or dict.fromkeys(enemies[:1], 3)}
    return keys | given | {"from": list(start)}


def _decoration(given: Keys, at: Tile) -> Keys:
    offset = [given.pop(key, 0) for key in OFFSET_KEYS]
    return given | {"at": list(at)} | ({"offset": offset} if any(offset) else {})


def _trigger(path: Path, given: Keys, thing: MapObject, frame: Frame) -> Keys:
    own = {key: given.pop(key) for key in TRIGGER_KEYS if key in given}
    when = own.get("when", {"kind": "reach"})
    if not isinstance(when, dict):
        return own
    when = lowered(when) | given
    as_written = "when" in own and str(when.get("kind")).strip().lower() not in AREA_KINDS
    return own | {"when": when if as_written else _condition(path, when, thing, frame, True)}


def _condition(path: Path, given: Keys, thing: MapObject, frame: Frame, in_full: bool) -> Keys:
    """With the object's place, if its kind takes one."""
    kind = str(given.get("kind", "")).lower()
    everywhere = given.pop("all", False) if kind != "stock" or not in_full else False  # a resource may be called so
    if in_full and kind.strip() in AREA_KINDS and "at" not in given:
        corner = str(given.pop("corner", "")).strip().lower()
        if corner not in ("", *CORNERS):
            wanted = f"corner must be one of {', '.join(CORNERS)}, not {quoted(corner)}"
            raise InputError(Problem(str(path), f"in the object with the id {thing.id}, {wanted}."))
        return given | _area(frame, thing, corner)
    if kind == "reach" or (kind == "destroy" and not everywhere and "who" not in given):
        return {"kind": kind, "at": list(_cell(frame, thing, None))} | given
    return given


def _area(frame: Frame, thing: MapObject, corner: str) -> Keys:
    """The cells whose middles lie within a shape's bounds, as far as the map goes. `at` is that corner of them."""
    middle = np.array(_cell(frame, thing, None))
    low = high = middle
    if not thing.tile:
        points = frame.on_tiles(np.concatenate(object_outlines(thing, frame.grid)))
        low = np.maximum(np.ceil(points.min(axis=0) - 0.5), 0).astype(np.int64)
        high = np.minimum(np.ceil(points.max(axis=0) - 0.5), frame.shape[::-1]).astype(np.int64) - 1
        low, high = np.where(low > high, middle, (low, high))
    at, to = np.where(("east" in corner, "south" in corner), (high, low), (low, high)).tolist()
    return {"at": at} | ({"to": to} if corner or at != to else {})


def _cell(frame: Frame, thing: MapObject, footprint: Tile | None) -> Tile:
    """The cell where Tiled shows an object; for a building, the north-west one."""
    grid = frame.grid
    x, y, width, height = thing.pixels
    square = grid.orientation == "orthogonal"
    span_x = 1
    span_y = 1
    if thing.tile:
        width = width or thing.tile[0].tile_size[0]
        height = height or thing.tile[0].tile_size[1]
        across, down = anchor_of(thing.tile[0], grid)
        if footprint:  # an image several cells wide stands on the last of them
            wide = max(round(width / grid.tile_width), 1)
            span_x = min(footprint[0], wide)
            span_y = min(footprint[1], max(round(height / grid.tile_height), 1) if square else wide)
        dx = (0.5 - across) * width + ((span_x - 1) * grid.tile_width / 2 if square else 0)
        dy = (1 - down) * height - min(grid.tile_height, height) / 2
    else:
        cell = (grid.tile_width if square else grid.tile_height, grid.tile_height)
        first_cell = footprint is not None and grid.orientation != "staggered"
        dx, dy = grid.stored_on_screen(
            *((min(side, most) if first_cell else side) / 2 for side, most in zip((width, height), cell, strict=True))
        )
    (x, y) = grid.stored_on_screen(x, y)
    cos = math.cos(math.radians(thing.rotation))
    sin = math.sin(math.radians(thing.rotation))
    foot = x + dx * cos - dy * sin + thing.offset[0], y + dx * sin + dy * cos + thing.offset[1]
    column, row = frame.on_tiles(np.array([foot]))[0].tolist()
    return math.floor(column + 1e-6) - span_x + 1, math.floor(row + 1e-6) - span_y + 1
