"""Reads a whole Tiled map, with the tilesets and templates that it names."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from game.base.arrays import Array
from game.base.problems import InputError, Problem, quoted
from game.base.reading import is_file
from game.content.tiled.cells import decode_cells
from game.content.tiled.files import MapFiles
from game.content.tiled.grid import Grid
from game.content.tiled.model import (
    GID_MASK,
    Figure,
    Layer,
    MapObject,
    TiledMap,
    TileInfo,
    TileLayer,
    Tileset,
    find_tile,
)
from game.content.tiled.schema import check_types
from game.content.tiled.sources import MAX_NESTING, flag, number, read_source, whole
from game.content.tiled.tilesets import box_of, class_of, colour_of, figure_of, properties_of, read_tileset, tint_of
from game.terrain import MAX_SIDE

MAX_CELLS = 40 * MAX_SIDE * MAX_SIDE  # in all layers together
MAX_OBJECTS = 100_000

Values = dict[str, Any]
Chunk = tuple[int, int, Array]


def read_map(path: str | os.PathLike[str]) -> TiledMap:
    """Read a TMX or JSON map. One that can't be read raises `InputError`."""
    return read_map_among(MapFiles(Path(path)))


def read_map_among(files: MapFiles) -> TiledMap:
    with _blaming(files.map, "this map"):
        return _Reader(files).read()


@contextmanager
def _blaming(path: Path, what: str, line: int | None = None) -> Iterator[None]:
    """Turns what a missing or impossible value raises into one clear error."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, KeyError, RecursionError) as error:
        cause = f"it lacks {quoted(error.args[0])}" if isinstance(error, KeyError) else str(error)[:120]
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else cause
        raise InputError(Problem(str(path), f"{what} can't be read: {cause}.", line)) from error


@dataclass(frozen=True)
class _Template:
    values: Values
    figure: Figure
    tile: tuple[Tileset, int] | None


class _Reader:
    def __init__(self, files: MapFiles) -> None:
        self._files = files
        self._path = files.map
        self._sources: dict[Path, Values] = {}
        self._external: dict[Path, Tileset] = {}
        self._templates: dict[str, _Template] = {}
        self._layers: list[Layer] = []
        self._names: Counter[str] = Counter()
        self._chunks_of: dict[Layer, list[Chunk]] = {}
        self._warnings: list[Problem] = []
        self._objects: list[MapObject] = []
        self._cells = 0

    def read(self) -> TiledMap:
        values = read_source(self._path)
        if values.get("type", "map") != "map" or "orientation" not in values:
            found = (
                f"is a Tiled {values['type']}, not a map"
                if values.get("type") in ("tileset", "template")
                else "is not a Tiled map"
            )
            raise InputError(Problem(str(self._path), f"{found}."))
        self._warnings += check_types(self._path, values, "map")
        size = whole(values, "tilewidth"), whole(values, "tileheight")
        if min(size) < 1:
            raise ValueError("its tiles have no size")
        hex_side = whole(values, "hexsidelength", 0)
        self._grid = Grid(
            str(values["orientation"]),
            *size,
            values.get("staggeraxis") == "x",
            values.get("staggerindex") == "even",
            max(hex_side, 0) if values["orientation"] == "hexagonal" else 0,
        )
        self._infinite = flag(values, "infinite", False)
        self._size = (0, 0) if self._infinite else (int(values["width"]), int(values["height"]))
        self._check_size(*self._size)
        self._tilesets = {
            int(entry.get("firstgid", 1)): self._tileset(entry, self._path) for entry in values.get("tilesets") or ()
        }
        self._first_gids = sorted(self._tilesets)
        self._walk(values, ())
        box = self._bounding_box() if self._infinite else (0, 0, *self._size)
        self._check_size(*box[2:])
        self._cells = 0
        self._spend(len(self._chunks_of) * box[2] * box[3])
        layers = [
            TileLayer(**vars(layer), gids=_assembled(self._chunks_of[layer], box))
            if layer in self._chunks_of
            else layer
            for layer in self._layers
        ]
        return TiledMap(
            self._grid,
            box,
            properties_of(values),
            self._tilesets,
            [layer for layer in layers if isinstance(layer, TileLayer)],
            self._objects,
            list(self._sources),
            layers,
            self._warnings,
            str(values.get("renderorder", "")),
            int.from_bytes(colour[:3]) if (colour := colour_of(values.get("backgroundcolor"))) else None,
            whole(values, "height", 0),
        )

    def _check_size(self, width: int, height: int) -> None:
        if not (0 <= width <= MAX_SIDE and 0 <= height <= MAX_SIDE):
            raise InputError(
                Problem(str(self._path), f"spans {width}×{height} cells, and the limit is {MAX_SIDE}×{MAX_SIDE}.")
            )

    def _spend(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise InputError(
                Problem(str(self._path), f"its layers together have more than the limit of {MAX_CELLS:,} cells.")
            )

    def _named_file(self, holder: Path, written: str, what: str) -> tuple[Path, Values]:
        path = Path(os.path.normpath(self._files.named(holder, written, what)))
        if path not in self._sources:
            if not is_file(path):
                raise InputError(Problem(str(holder), f"its {what} is missing: there is no file at {path}"))
            with _blaming(path, f"this {what}"):
                self._sources[path] = read_source(path)
        return path, self._sources[path]

    def _tileset(self, entry: Values, holder: Path) -> Tileset:
        if not entry.get("source"):
            return read_tileset(entry, holder, self._files)
        path, values = self._named_file(holder, entry["source"], "tileset")
        if path not in self._external:
            with _blaming(path, "this tileset"):
                if values.get("source") or values.get("type", "tileset") != "tileset":
                    raise ValueError("it is not a tileset, or only points to another")
                self._warnings += check_types(path, values, "tileset")
                self._external[path] = read_tileset(values, path, self._files)
        return self._external[path]

    def _walk(self, holder: Values, parents: tuple[Layer, ...]) -> None:
        if len(parents) > MAX_NESTING:
            raise ValueError(f"its groups are nested deeper than the limit of {MAX_NESTING}")
        for values in holder.get("layers") or ():
            layer = self._layer(values, parents)
            self._layers.append(layer)
            with _blaming(self._path, f"the layer {quoted(layer.name)}", layer.line):
                if layer.kind == "group":
                    self._walk(values, (*parents, layer))
                elif layer.kind == "tilelayer":
                    self._chunks_of[layer] = self._chunks(values)
                elif layer.kind == "objectgroup":
                    if len(self._objects) + len(values.get("objects") or ()) > MAX_OBJECTS:
                        raise ValueError(f"the map has more than the limit of {MAX_OBJECTS:,} objects")
                    self._objects += [self._object(entry, layer) for entry in values.get("objects") or ()]

    def _layer(self, values: Values, parents: tuple[Layer, ...]) -> Layer:
        name = str(values.get("name", ""))
        self._names[name.lower()] += 1
        x, y = parents[-1].offset if parents else (0.0, 0.0)
        return Layer(
            kind=str(values.get("type")),
            name=name,
            ordinal=self._names[name.lower()],
            type=str(values.get("class", "")),
            parents=parents,
            shown=flag(values, "visible", True),
            offset=(x + number(values, "offsetx"), y + number(values, "offsety")),
            properties=properties_of(values),
            line=values["line"] if isinstance(values.get("line"), int) else None,
            tint=tint_of(values),
            draw_order=str(values.get("draworder", "")),
            picture=self._layer_picture(values),
        )

    def _layer_picture(self, layer: Values) -> Tileset | None:
        if layer.get("type") != "imagelayer" or not isinstance(layer.get("image"), str) or not layer["image"]:
            return None
        return read_tileset({key: layer.get(key) for key in ("image", "transparentcolor")}, self._path, self._files)

    def _chunks(self, layer: Values) -> list[Chunk]:
        encoding = layer.get("encoding") or ""
        compression = layer.get("compression") or ""
        chunks = []
        blank = not layer.get("data") or (isinstance(layer["data"], str) and not layer["data"].strip())
        unchunked = [] if blank and (self._infinite or "data" not in layer) else [layer | {"x": 0, "y": 0}]
        for chunk in layer.get("chunks") or unchunked:
            width = int(chunk.get("width", self._size[0]))
            height = int(chunk.get("height", self._size[1]))
            self._check_size(width, height)
            self._spend(width * height)
            gids = decode_cells(chunk["data"], encoding, compression, width, height)
            rows = np.flatnonzero(gids.any(axis=1))
            columns = np.flatnonzero(gids.any(axis=0))
            if len(rows):
                used = gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                chunks.append((whole(chunk, "x") + int(columns[0]), whole(chunk, "y") + int(rows[0]), used))
        return chunks

    def _bounding_box(self) -> tuple[int, int, int, int]:
        edges = [
            (x, y, x + gids.shape[1], y + gids.shape[0]) for chunks in self._chunks_of.values() for x, y, gids in chunks
        ]
        lefts, tops, rights, bottoms = zip(*edges or [(0, 0, 0, 0)], strict=True)
        return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)

    def _object(self, own: Values, layer: Layer) -> MapObject:
        template = self._template(own["template"]) if own.get("template") else None
        base = template.values if template else {}
        tile = template.tile if template else None
        if own.get("gid"):
            tile = find_tile(self._tilesets, self._first_gids, int(own["gid"]))
        info = tile[0].info(tile[1]) if tile else TileInfo()
        values = base | own
        if template and template.figure.points is not None and not (own.get("polygon") or own.get("polyline")):
            # The points are shared, so that many instances of a long outline cost no more than one.
            figure = replace(template.figure, box=box_of(values), rotation=number(values, "rotation"))
        else:
            figure = figure_of(values)
        return MapObject(
            str(values.get("name", "")),
            class_of(own) or class_of(base) or info.type,
            *self._grid.stored_in_tiles(*figure.box[:2]),
            id=int(own.get("id", 0)),
            holder=layer,
            shown=flag(values, "visible", True),
            figure=figure,
            properties=info.properties | properties_of(base) | properties_of(own),
            tile=tile,
            flips=int(values.get("gid") or 0) & ~GID_MASK,
        )

    def _template(self, written: str) -> _Template:
        if written not in self._templates:
            path, values = self._named_file(self._path, written, "template")
            with _blaming(path, "this template"):
                self._warnings += check_types(path, values, "template")
                self._templates[written] = self._read_template(path, values)
        return self._templates[written]

    def _read_template(self, path: Path, values: Values) -> _Template:
        """Its gid counts in its own tileset, not in the map's."""
        base = values.get("object")
        if base is None:
            raise ValueError("it holds no object")
        if base.get("template"):
            raise ValueError("it uses another template, which Tiled doesn't allow")
        if not base.get("gid"):
            return _Template(base, figure_of(base), None)
        if not values.get("tileset"):
            raise ValueError("its object is a tile, but it names no tileset")
        first = int(values["tileset"].get("firstgid", 1))
        tile = find_tile({first: self._tileset(values["tileset"], path)}, [first], int(base["gid"]))
        return _Template(base, figure_of(base), tile)


def _assembled(chunks: list[Chunk], box: tuple[int, int, int, int]) -> Array:
    gids = np.zeros((box[3], box[2]), np.uint32)
    while chunks:  # each is let go as soon as it is placed
        x, y, cells = chunks.pop()
        room = gids[max(y - box[1], 0) :, max(x - box[0], 0) :][: cells.shape[0], : cells.shape[1]]
        room[:] = cells[: room.shape[0], : room.shape[1]]
    return gids
