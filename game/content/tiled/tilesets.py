"""A tileset's values as a `Tileset`, in the shapes of every Tiled version."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from game.content.tiled.files import MapFiles
from game.content.tiled.grid import Grid
from game.content.tiled.model import Figure, Picture, Properties, TileInfo, Tileset
from game.content.tiled.sources import number, typed, whole


def class_of(values: dict[str, Any]) -> str:
    return str(values.get("type") or values.get("class") or "")


def properties_of(values: dict[str, Any]) -> Properties:
    stored = values.get("properties") or []
    if isinstance(stored, dict):  # before Tiled 1.2
        types = values.get("propertytypes") or {}
        stored = [{"name": name, "type": types.get(name), "value": value} for name, value in stored.items()]
    return {str(entry["name"]): typed(entry) for entry in stored}


def figure_of(values: dict[str, Any]) -> Figure:
    shapes = (shape for shape in ("point", "ellipse", "polygon", "polyline", "text") if values.get(shape))
    listed = values.get("polygon") or values.get("polyline")
    return Figure(
        next(shapes, "rectangle"),
        box_of(values),
        number(values, "rotation"),
        np.array([(float(point["x"]), float(point["y"])) for point in listed]) if listed else None,
    )


def box_of(values: dict[str, Any]) -> tuple[float, float, float, float]:
    return number(values, "x"), number(values, "y"), number(values, "width"), number(values, "height")


def colour_of(value: object) -> bytes | None:
    """Red, green, blue and alpha. What is only art is passed over if it makes no sense, since the map still plays."""
    digits = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", str(value).lower())
    return bytes.fromhex(digits[2] + (digits[1] or "ff")) if digits else None


def tint_of(layer: dict[str, Any]) -> tuple[float, ...]:
    red, green, blue, alpha = (part / 255 for part in colour_of(layer.get("tintcolor")) or (255,) * 4)
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        alpha *= min(1, max(0, float(layer["opacity"])))
    return red, green, blue, alpha


def _frames(tile: dict[str, Any]) -> list[tuple[int, int]]:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        return [(max(whole(frame, "tileid"), 0), max(whole(frame, "duration"), 0)) for frame in tile["animation"]]
    return []


def read_tileset(values: dict[str, Any], holder: Path, files: MapFiles) -> Tileset:
    stored = values.get("tiles") or []
    tiles = dict[int, TileInfo]()
    terrain_names = [str(terrain.get("name", "")) for terrain in values.get("terrains") or ()]
    for tile in [tile | {"id": key} for key, tile in stored.items()] if isinstance(stored, dict) else stored:
        info = tiles[int(tile["id"])] = TileInfo(class_of(tile), properties_of(tile))
        info.terrains = [
            terrain_names[index] for index in _numbers(tile.get("terrain")) if 0 <= index < len(terrain_names)
        ]
        if tile.get("image"):
            left, top, width, height = (whole(tile, key, 0) for key in ("x", "y", "width", "height"))
            info.picture = Picture(
                files.named(holder, tile["image"], "picture"), (left, top, width, height) if width and height else None
            )
            size = width or number(tile, "imagewidth"), height or number(tile, "imageheight")
            info.size = size if min(size) > 0 else None
        info.frames = _frames(tile)
        info.figures = [figure_of(shape) for shape in (tile.get("objectgroup") or {}).get("objects") or ()]
    for key, properties in (values.get("tileproperties") or {}).items():
        tiles.setdefault(int(key), TileInfo()).properties |= properties
    for wangset in values.get("wangsets") or ():
        names = [str(colour.get("name", "")) for colour in wangset.get("colors") or ()]
        for tile in wangset.get("wangtiles") or ():
            used = [names[index - 1] for index in _numbers(tile.get("wangid")) if 0 < index <= len(names)]
            tiles.setdefault(int(tile["tileid"]), TileInfo()).terrains += [
                name or str(wangset.get("name", "")) for name in used
            ]
    offset = values.get("tileoffset") or {}
    return Tileset(
        name=str(values.get("name", "")),
        tile_size=(whole(values, "tilewidth", 0), whole(values, "tileheight", 0)),
        margin=whole(values, "margin", 0),
        spacing=whole(values, "spacing", 0),
        columns=whole(values, "columns", 0),
        image=files.named(holder, values["image"], "picture") if values.get("image") else None,
        transparent=str(values.get("transparentcolor") or "").lstrip("#"),
        alignment=str(values.get("objectalignment", "unspecified")),
        tiles=tiles,
        type=str(values.get("class") or ""),
        properties=properties_of(values),
        count=int(values.get("tilecount") or 0),
        offset=(number(offset, "x"), number(offset, "y")),
        fits_grid=values.get("tilerendersize") == "grid",
        figure_grid=_isometric_grid(values.get("grid") or {}),
    )


def _isometric_grid(values: dict[str, Any]) -> Grid | None:
    width = int(number(values, "width"))
    height = int(number(values, "height"))
    return Grid("isometric", width, height) if values.get("orientation") == "isometric" and height > 0 else None


def _numbers(value: Any) -> list[int]:
    if isinstance(value, str):
        return [int(part) for part in value.split(",") if part.strip().isdigit()]
    return [int(part) for part in value or ()]
