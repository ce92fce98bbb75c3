"""A level's entries as Tiled objects: a picture or a rectangle at its place, with its keys as properties."""

from collections.abc import Mapping
from typing import Any

from game.content.level import Level
from game.content.looks import Look
from game.content.rules import Rules
from game.content.scenario.conditions import AREA_KINDS, Area
from game.content.tiled.entries import CORNERS, OFFSET_KEYS, RAID_KEYS, TRIGGER_KEYS, Keys, played_classes
from game.content.tiled.marks import lowered
from game.content.tiled.properties import properties_for
from game.content.tiled.settings import TABLES
from game.content.tiled.tokens import RAID_TOKEN, Token, building_token, decoration_token
from game.terrain import Tile

_CLASSES = {"raids": "raid", "goals": "goal", "triggers": "trigger", "decorations": "decoration"}
_COLUMNS = {"goals": -2, "triggers": -4}  # beside the map, for those that have no place


def level_objects(
    level: Level, cell: int, tiles: Mapping[Token, dict[str, int]]
) -> tuple[list[dict[str, Any]], list[str]]:
    """Also the lists that can't be objects, because a kind in the rules has the name of their class.

    `tiles` has the gid and the size of each token.
    """
    played = played_classes(level.rules)
    objects: list[dict[str, Any]] = []
    unplaced = []
    for table in TABLES:
        entries = [lowered(entry) for entry in level.source.get(table, ())]
        classes = [_CLASSES.get(table) or _word(entry.pop("kind")) for entry in entries]
        if any(played[name] != table for name in classes):
            unplaced.append(table)
            continue
        for number, (kind, keys) in enumerate(zip(classes, entries, strict=True)):
            area = _take_area(table, kind, keys, level.rules)
            box = (_COLUMNS[table], 2 * number, 1, 1) if area is None else _box(area)
            name = str(keys.get("name", ""))
            shown = keys.pop("name") if name and name.isprintable() and name not in played else kind
            place = {key: cells * cell for key, cells in zip(("x", "y", "width", "height"), box, strict=True)}
            if (token := _token(table, kind, keys, level.rules)) and token in tiles:
                place = {"x": place["x"] + place["width"], "y": place["y"] + place["height"]} | tiles[token]
            objects.append(
                {"id": len(objects) + 1, "name": shown, "type": kind, "rotation": 0, "visible": True}
                | place
                | {"properties": properties_for({key: value for key, value in keys.items() if value})}
            )
    return objects, unplaced


def _token(table: str, kind: str, keys: Keys, rules: Rules) -> Token | None:
    """Goals and triggers have none, since a rectangle shows their area."""
    if table == "buildings":
        return building_token(rules, kind, int(float(keys.get("turn", 0))))
    if table == "units":
        return Token(kind, rules.units[kind].look)
    if table == "decorations":
        return decoration_token(Look(_word(keys["model"]), _word(keys.get("tint", ""))))
    return RAID_TOKEN if table == "raids" else None


def _take_area(table: str, kind: str, keys: Keys, rules: Rules) -> Area | None:
    """Leaves `keys` as the object's properties."""
    if table == "raids":
        _flatten(keys, "units", RAID_KEYS)
        start = _tile(keys.pop("from"))
        return Area.between(start, start)
    if table == "decorations":
        keys |= zip(OFFSET_KEYS, map(float, keys.pop("offset", (0, 0))), strict=True)
        at = _tile(keys.pop("at"))
        return Area.between(at, at)
    if table in ("buildings", "units"):
        x, y = _tile(keys.pop("at"))
        turn = int(float(keys.get("turn", 0)))
        width, height = rules.buildings[kind].turned_size(turn) if table == "buildings" else (1, 1)
        return Area(x, y, x + width - 1, y + height - 1)
    if table == "triggers" and not _flatten(keys, "when", TRIGGER_KEYS):
        return None
    keys["kind"] = _word(keys["kind"])
    if keys["kind"] == "destroy":
        keys["all"] = keys.keys().isdisjoint(("at", "who"))
    if keys["kind"] not in (*AREA_KINDS, "destroy") or "at" not in keys:
        return None
    at = _tile(keys.pop("at"))
    to = _tile(keys.pop("to")) if "to" in keys else None
    area = Area.between(at, to or at)
    if to and (at == to or at != area[:2]):  # the game's hash tells these from the plain rectangle
        keys["corner"] = CORNERS[(at[0] > to[0]) + 2 * (at[1] > to[1])]
    return area


def _flatten(keys: Keys, key: str, taken: tuple[str, ...]) -> bool:
    """Makes a table's keys the object's own, unless one has a name that is taken."""
    free = lowered(keys[key]).keys().isdisjoint(taken)
    if free:
        keys |= lowered(keys.pop(key))
    return free


def _box(area: Area) -> tuple[int, int, int, int]:
    return area.left, area.top, area.right - area.left + 1, area.bottom - area.top + 1


def _word(value: object) -> str:
    return str(value).strip().lower()


def _tile(value: list[Any]) -> Tile:
    """A level may write a whole number as 3.0 or "3"."""
    return int(float(value[0])), int(float(value[1]))
