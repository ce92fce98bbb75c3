"""A Tiled map's objects as a level's buildings, units, raids and goals."""

import math
from typing import Any

import numpy as np

from game.content.rules import Rules
from game.content.scenario.conditions import CONDITION_KINDS
from game.content.tiled.frame import Frame
from game.content.tiled.marks import lowered
from game.content.tiled.model import MapObject
from game.content.tiled.outlines import anchor_of
from game.terrain import Tile

GOAL_KEYS = ("kind", "nights", "people", "building", "count", "last_day")


def played_classes(rules: Rules) -> set[str]:
    return {*rules.buildings, *rules.units, "raid", "goal"}


def level_entries(objects: list[MapObject], frame: Frame, rules: Rules) -> dict[str, list[dict[str, Any]]]:
    entries: dict[str, list[dict[str, Any]]] = {"buildings": [], "units": [], "raids": [], "goals": []}
    played = played_classes(rules)
    for thing in objects:
        name = thing.type.strip().lower()
        if name not in played:
            continue
        # Tiled's class editor fills unused members with zeros and empty text.
        given = {k: v for k, v in lowered(thing.properties).items() if v not in (0, "", None)}
        building = rules.buildings.get(name)
        size = building.turned_size(int(given.get("turn") in (1, 3, "1", "3"))) if building else None
        at = list(_cell(frame, thing, size))
        if building:
            entries["buildings"].append({"kind": name, "at": at} | _some(given, "turn"))
        elif name in rules.units:
            entries["units"].append({"kind": name, "at": at})
        elif name == "raid":
            enemies = [kind for kind in rules.units if rules.units[kind].enemy]
            units = _some(given, *enemies) or dict.fromkeys(enemies[:1], 3)
            entries["raids"].append(
                {"night": given.get("night", 1), "from": at, "units": units} | _some(given, "delay")
            )
        elif name == "goal" and (kind := str(given.get("kind", "")).lower()):
            placed = kind == "reach" or (kind == "destroy" and not given.get("all")) or kind not in CONDITION_KINDS
            entries["goals"].append(_some(given, *GOAL_KEYS, *rules.resources) | ({"at": at} if placed else {}))
    return entries


def _some(given: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: given[key] for key in keys if key in given}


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
