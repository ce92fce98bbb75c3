"""A level as an isometric Tiled map, from which importing gives the same level."""

from typing import Any
from xml.etree import ElementTree

import numpy as np

from game.base.arrays import Array
from game.content.grids import HEIGHT_SYMBOLS
from game.content.level import Level
from game.content.tiled.export_objects import level_objects
from game.content.tiled.properties import plain_toml, properties_for
from game.content.tiled.settings import MAP_FORMAT, MAP_PROPERTIES, TEXTS
from game.content.tiled.tokens import Token, token_sheets
from game.content.toml.writing import section, sections
from game.terrain import MAX_HEIGHT, Ground

TILE = (64, 32)
PICTURE = (64, 80)  # tall enough for a tree
COLUMNS = 16
MAX_COLOURS = 8192
TOKEN_COLUMNS = 8

_COLOURS_OPACITY = 0.4  # they lie over the ground, whose trees and rocks must show
_STORY_CLASSES = ("goal", "trigger")  # in a layer of their own, since they cover other objects


def own_colours(level: Level) -> Array:
    """The tileset holds the grounds, then the heights, then these."""
    colours = level.terrain.colours
    return np.zeros(0, np.uint32) if colours is None else np.unique(colours[colours != 0])


def token_size(span: int) -> tuple[int, int]:
    return TILE[0] * span, TILE[0] * (span + 1)


def token_image(image: str, span: int) -> str:
    """The file of the tokens of one span, beside the `image` of the grounds."""
    return f"{image.removesuffix('tiles.png')}things-{span}.png"


def _tileset(
    name: str, first: int, image: str, size: tuple[int, int], columns: int, tiles: list[dict[str, Any]]
) -> dict[str, Any]:
    rows = -(-len(tiles) // columns)
    return {
        **{"firstgid": first, "name": name, "tilewidth": size[0], "tileheight": size[1], "columns": columns},
        **{"tilecount": rows * columns, "image": image, "imagewidth": columns * size[0], "imageheight": rows * size[1]},
        "tiles": [{"id": number} | tile for number, tile in enumerate(tiles)],
    }


def _add_token_tilesets(tilesets: list[dict[str, Any]], level: Level, image: str) -> dict[Token, dict[str, int]]:
    """Returns the gid and the size of each token."""
    placed: dict[Token, dict[str, int]] = {}
    for span, tokens in token_sheets(level).items():
        first = tilesets[-1]["firstgid"] + tilesets[-1]["tilecount"]
        width, height = size = token_size(span)
        tiles = [{"type": token.kind, "properties": properties_for(token.keys)} for token in tokens]
        columns = min(len(tokens), TOKEN_COLUMNS)
        tilesets.append(_tileset(f"tilehold-things-{span}", first, token_image(image, span), size, columns, tiles))
        placed |= {token: {"gid": gid, "width": width, "height": height} for gid, token in enumerate(tokens, first)}
    return placed


def map_values(level: Level, image: str) -> dict[str, Any]:
    """In Tiled's JSON format."""
    terrain = level.terrain
    colours = own_colours(level)
    first_height = len(terrain.grounds) + 1  # as gids
    first_colour = first_height + MAX_HEIGHT + 1
    tiles: list[dict[str, Any]] = [{"type": ground.name} for ground in terrain.grounds]
    tiles += [{"properties": properties_for({"height": step})} for step in range(MAX_HEIGHT + 1)]
    tiles += [{"properties": properties_for({"colour": f"#{colour & 0xFFFFFF:06x}"})} for colour in colours.tolist()]
    tilesets = [_tileset("tilehold", 1, image, PICTURE, COLUMNS, tiles)]
    objects, unplaced = level_objects(level, TILE[1], _add_token_tilesets(tilesets, level, image))
    grids = {"ground": (terrain.ground.astype(np.int64) + 1) * (terrain.ground != Ground.VOID)}
    if terrain.colours is not None:
        grids["colours"] = (colours.searchsorted(terrain.colours) + first_colour) * (terrain.colours != 0)
    grids["heights"] = terrain.heights[:-1, :-1].astype(np.int64) + first_height
    size = {"width": terrain.width, "height": terrain.height}
    common = {"x": 0, "y": 0, "opacity": 1}
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, "visible": name != "heights", **size, "data": gids.ravel().tolist()}
        | ({"opacity": _COLOURS_OPACITY} if name == "colours" else {})
        for name, gids in grids.items()
    ]
    for name in ("things", "story"):
        held = [thing for thing in objects if (thing["type"] in _STORY_CLASSES) == (name == "story")]
        layers.append({"type": "objectgroup", "name": name, "visible": True, "objects": held})
    return {
        **{"type": "map", "version": "1.8", "orientation": "isometric", "renderorder": "right-down", "infinite": False},
        **{
            **size,
            "tilewidth": TILE[0],
            "tileheight": TILE[1],
            "nextlayerid": len(layers) + 1,
            "nextobjectid": len(objects) + 1,
        },
        "properties": properties_for(_settings(level, unplaced)),
        "tilesets": tilesets,
        "layers": [{"id": number} | common | layer for number, layer in enumerate(layers, 1)],
    }


def _settings(level: Level, unplaced: list[str]) -> dict[str, Any]:
    source = level.source
    settings = {"tilehold": MAP_FORMAT} | {key: source[key] for key in (*TEXTS, "pack") if key in source}
    if "stock" in source:
        stock = {name: level.stock.get(name, 0) for name in level.rules.resources}
        stock |= {"people": level.people} if level.people else {}
        settings |= stock if stock.keys().isdisjoint(MAP_PROPERTIES) else {"stock": stock}
    heights = level.terrain.heights
    for key, edge, inner in (
        ("heights_east", heights[:, -1], heights[:, -2]),
        ("heights_south", heights[-1], heights[-2]),
    ):
        if (edge != inner).any():
            settings[key] = "".join(HEIGHT_SYMBOLS[step] for step in edge.tolist())
    for key in filter(source.get, (*unplaced, "hints")):
        settings[key] = plain_toml("".join(section(f"[[{key}]]", entry) for entry in source[key]))
    if source.get("rules"):
        settings["rules"] = plain_toml(sections(("rules",), source["rules"], depth=2))
    return settings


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
