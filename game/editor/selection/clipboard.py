"""A clip as text on the system's clipboard, by which it reaches other levels and other running editors."""

import json
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

import numpy as np
import pygame

from game.base.arrays import Array
from game.base.problems import InputError, Problem
from game.content.sides import SIDE_NUMBERS
from game.content.toml.table import LARGEST
from game.editor.items import Item
from game.editor.map_entries import PLACE_KEYS, MapEntry
from game.editor.selection.clip import Clip
from game.editor.selection.region import whole_map
from game.terrain import MAX_HEIGHT, MAX_SIDE, GroundKind, Terrain

_HEADING = "Tilehold selection 1:"
_MOST_BYTES = 64 << 20

_own_copy = ""  # for a system with no clipboard, and for when words were copied since


def copy(text: str) -> None:
    global _own_copy
    _own_copy = text
    with suppress(pygame.error):
        pygame.scrap.put_text(_own_copy)


def copied() -> str:
    text = ""
    with suppress(pygame.error, UnicodeError):
        text = pygame.scrap.get_text().strip()
    return text if text.startswith(_HEADING) else _own_copy


def clip_text(clip: Clip) -> str:
    things = []
    for item in clip.items:
        thing = item.thing.moved(-clip.area.left, -clip.area.top)
        things.append([thing.table, thing.kind, thing.at, thing.to, thing.turn, thing.side, item.entry()])
    data: dict[str, Any] = {"things": things}
    if land := clip.land:
        data["land"] = {
            "size": [land.width, land.height],
            "grounds": [[each.name, each.label, each.walkable, each.water, each.solid] for each in land.grounds],
            "ground": _grid_text(land.ground),
            "heights": _grid_text(land.heights),
            "colours": "" if land.colours is None else _grid_text(land.colours.astype("<u4")),
        }
    return _HEADING + b64encode(zlib.compress(json.dumps(data, default=str).encode(), 1)).decode()


def _grid_text(cells: Array) -> str:
    return b64encode(cells.tobytes()).decode()


def read_clip(text: str) -> Clip:
    """Its buildings have no size, and its grounds are only named, until it is `adapted` to a level."""
    try:
        data = json.loads(zlib.decompressobj().decompress(b64decode(text.removeprefix(_HEADING)), _MOST_BYTES))
        json.dumps(data["things"], ensure_ascii=False).encode()  # half a character couldn't be saved
        items = [_item(each) for each in data["things"]]
        if "land" not in data:
            return Clip.around(items)
        land = _land(data["land"])
        return Clip(whole_map(land), items, land)
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise InputError(Problem("Not pasted", "the selection on the clipboard is damaged. Copy it again.")) from None


def _item(data: object) -> Item:
    match data:
        case [
            str(table),
            str(kind),
            [int(x), int(y)],
            None | [int(), int()] as to,
            0 | 1 | 2 | 3 as turn,
            side,
            dict(keys),
        ]:
            if table in PLACE_KEYS and side in SIDE_NUMBERS and max(map(abs, (x, y, *(to or ())))) <= 2 * LARGEST:
                other = (to[0], to[1]) if to and table == "goals" else None
                return Item(MapEntry(table, -1, kind, (x, y), turn=int(turn), side=side, to=other), keys)
    raise ValueError


def _land(data: Any) -> Terrain:
    width, height = data["size"]
    grounds = tuple(
        GroundKind(str(name), "", str(label), bool(walkable), bool(water), bool(solid), "")
        for name, label, walkable, water, solid in data["grounds"]
    )
    ground = np.frombuffer(b64decode(data["ground"]), np.uint8).reshape(height, width)
    heights = np.frombuffer(b64decode(data["heights"]), np.uint8).reshape(height + 1, width + 1)
    colours = np.frombuffer(b64decode(data["colours"]), "<u4").reshape(height, width) if data["colours"] else None
    if max(ground.shape) > MAX_SIDE or ground.max() >= len(grounds) or heights.max() > MAX_HEIGHT:
        raise ValueError
    return Terrain(ground, heights, grounds, colours)
