"""A level as an isometric Tiled map, from which importing gives the same level."""

import json
from typing import Any
from xml.etree import ElementTree

import numpy as np

from game.base.arrays import Array
from game.content.grids import HEIGHT_SYMBOLS
from game.content.level import Level
from game.content.rules import TICKS_PER_SECOND
from game.content.toml.writing import section
from game.terrain import MAX_HEIGHT, Ground

TILE = (64, 32)
PICTURE = (64, 80)  # tall enough for a tree
COLUMNS = 16
MAX_COLOURS = 8192

_FIRST_HEIGHT = len(Ground)
_FIRST_COLOUR = _FIRST_HEIGHT + MAX_HEIGHT + 1
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def own_colours(level: Level) -> Array:
    """The tileset holds the grounds, then the heights, then these."""
    colours = level.terrain.colours
    return np.zeros(0, np.uint32) if colours is None else np.unique(colours[colours != 0])


def _properties(values: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, "type": _TYPES[type(value)], "value": value} for name, value in values.items()]


def map_values(level: Level, image: str) -> dict[str, Any]:
    """In Tiled's JSON format."""
    terrain = level.terrain
    colours = own_colours(level)
    objects = _objects(level)
    tiles: list[dict[str, Any]] = [{"type": ground.label} for ground in Ground]
    tiles += [{"properties": _properties({"height": step})} for step in range(MAX_HEIGHT + 1)]
    tiles += [{"properties": _properties({"colour": f"#{colour & 0xFFFFFF:06x}"})} for colour in colours.tolist()]
    rows = -(-len(tiles) // COLUMNS)
    tileset = {"firstgid": 1, "name": "tilehold", "tilewidth": PICTURE[0], "tileheight": PICTURE[1], "columns": COLUMNS}
    tileset |= {
        "tilecount": rows * COLUMNS,
        "image": image,
        "imagewidth": COLUMNS * PICTURE[0],
        "imageheight": rows * PICTURE[1],
    }
    grids = {"ground": (terrain.ground.astype(np.int64) + 1) * terrain.solid}
    if terrain.colours is not None:
        grids["colours"] = (colours.searchsorted(terrain.colours) + _FIRST_COLOUR + 1) * (terrain.colours != 0)
    grids["heights"] = terrain.heights[:-1, :-1].astype(np.int64) + _FIRST_HEIGHT + 1
    size = {"width": terrain.width, "height": terrain.height}
    common = {"x": 0, "y": 0, "opacity": 1}
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, "visible": name != "heights", **size, "data": gids.ravel().tolist()}
        for name, gids in grids.items()
    ]
    layers.append({"type": "objectgroup", "name": "things", "visible": True, "objects": objects})
    return {
        **{"type": "map", "version": "1.8", "orientation": "isometric", "renderorder": "right-down", "infinite": False},
        **{
            **size,
            "tilewidth": TILE[0],
            "tileheight": TILE[1],
            "nextlayerid": len(layers) + 1,
            "nextobjectid": len(objects) + 1,
        },
        "properties": _properties(_settings(level)),
        "tilesets": [tileset | {"tiles": [{"id": number} | tile for number, tile in enumerate(tiles)]}],
        "layers": [{"id": number} | common | layer for number, layer in enumerate(layers, 1)],
    }


def _settings(level: Level) -> dict[str, Any]:
    settings: dict[str, Any] = {"tilehold": 1}
    for key, text in (("name", level.name), ("about", level.about)):
        settings |= {key: text} if text.isprintable() else {key: json.dumps(text), f"{key}_is_json": True}
    if "stock" in level.source:
        settings |= {name: level.stock.get(name, 0) for name in level.rules.resources} | (
            {"people": level.people} if level.people else {}
        )
    heights = level.terrain.heights
    for key, edge, inner in (
        ("heights_east", heights[:, -1], heights[:, -2]),
        ("heights_south", heights[-1], heights[-2]),
    ):
        if (edge != inner).any():
            settings[key] = "".join(HEIGHT_SYMBOLS[step] for step in edge.tolist())
    if level.hints:
        settings["hints"] = "".join(section("[[hints]]", hint) for hint in level.source["hints"]).strip()
    return settings | ({"rules": section("", level.source["rules"]).strip()} if "rules" in level.source else {})


def _objects(level: Level) -> list[dict[str, Any]]:
    kinds = level.rules.buildings
    things: list[tuple[str, Any, Any, dict[str, Any]]] = [
        (b.kind, b.at, kinds[b.kind].turned_size(b.turn), {"turn": b.turn}) for b in level.buildings
    ]
    things += [(unit.kind, unit.at, (1, 1), {}) for unit in level.units]
    things += [
        ("raid", r.start, (1, 1), {"night": r.night, "delay": r.delay / TICKS_PER_SECOND, **r.units})
        for r in level.raids
    ]
    for number, goal in enumerate(level.goals):
        amounts: dict[str, dict[str, Any]] = {
            "survive": {"nights": goal.amount},
            "stock": {goal.subject: goal.amount},
            "population": {"people": goal.amount},
            "build": {"building": goal.subject, "count": goal.amount},
            "destroy": {"all": goal.at is None},
        }
        things.append(
            (
                "goal",
                goal.at or (-2, 2 * number),
                (1, 1),
                {"kind": goal.kind, "last_day": goal.last_day, **amounts.get(goal.kind, {})},
            )
        )
    return [
        {"id": number, "name": kind, "type": kind, "rotation": 0, "visible": True}
        | {key: cells * TILE[1] for key, cells in zip(("x", "y", "width", "height"), (*at, *size), strict=True)}
        | {"properties": _properties({key: value for key, value in given.items() if value})}
        for number, (kind, at, size, given) in enumerate(things, 1)
    ]


def as_xml(values: dict[str, Any]) -> bytes:
    root = _element("map", values, "type")
    for tileset in values["tilesets"]:
        root.append(holder := _element("tileset", tileset, "image", "imagewidth", "imageheight"))
        holder.append(
            _element(
                "image", {"source": tileset["image"], "width": tileset["imagewidth"], "height": tileset["imageheight"]}
            )
        )
        holder.extend(_element("tile", tile) for tile in tileset["tiles"])
    for layer in values["layers"]:
        root.append(holder := _element("layer" if "data" in layer else "objectgroup", layer, "type", "x", "y"))
        holder.extend(_element("object", thing) for thing in layer.get("objects", ()))
        if "data" in layer:
            rows = (
                layer["data"][start : start + layer["width"]] for start in range(0, len(layer["data"]), layer["width"])
            )
            ElementTree.SubElement(holder, "data", encoding="csv").text = (
                "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
            )
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _element(tag: str, values: dict[str, Any], *without: str) -> ElementTree.Element:
    plain = {key: value for key, value in values.items() if key not in without and not isinstance(value, list)}
    element = ElementTree.Element(
        tag, {key: str(int(value) if isinstance(value, bool) else value) for key, value in plain.items()}
    )
    if values.get("properties"):
        entries = (entry | {"value": "true"} if entry["value"] is True else entry for entry in values["properties"])
        ElementTree.SubElement(element, "properties").extend(_element("property", entry) for entry in entries)
    return element
