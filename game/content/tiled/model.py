"""A Tiled map as Tiled itself understands it, with groups flattened and templates applied."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from game.base.arrays import Array, Floats
from game.base.problems import Problem
from game.content.tiled.grid import Grid

SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
GID_MASK = 0x0FFFFFFF  # the four bits above it flip and turn the tile
FLIPPED_ACROSS = 0x80000000
FLIPPED_DOWN = 0x40000000
FLIPPED_DIAGONALLY = 0x20000000

Properties = dict[str, Any]


@dataclass(frozen=True)
class Picture:
    path: Path
    box: tuple[int, int, int, int] | None = None  # left, top, width, height


@dataclass(frozen=True, eq=False)
class Figure:
    """An object's form, in the units in which it is stored."""

    shape: str  # "rectangle", "point", "ellipse", "polygon", "polyline" or "text"
    box: tuple[float, float, float, float]  # x, y, width and height
    rotation: float
    points: Floats | None  # [point, axis], from its x and y


@dataclass
class TileInfo:
    type: str = ""
    properties: Properties = field(default_factory=dict)
    terrains: list[str] = field(default_factory=list)  # a name for each corner and edge that has one
    picture: Picture | None = None
    size: tuple[float, float] | None = None  # where it has a picture of its own
    figures: list[Figure] = field(default_factory=list)  # its collision shapes
    frames: list[tuple[int, int]] = field(default_factory=list)  # of its animation: a tile, and its milliseconds


@dataclass(eq=False)
class Tileset:
    name: str
    tile_size: tuple[int, int]
    margin: int
    spacing: int
    columns: int  # 0 where it must be worked out from the image
    image: Path | None
    transparent: str
    alignment: str
    tiles: dict[int, TileInfo]
    type: str
    properties: Properties
    count: int  # 0 where the file doesn't say
    offset: tuple[float, float]  # screen pixels by which its tiles are drawn aside
    fits_grid: bool  # its tiles are drawn at the size of the map's cells
    figure_grid: Grid | None  # where its collision shapes are stored isometrically

    def info(self, number: int) -> TileInfo:
        return self.tiles.get(number) or TileInfo()

    @property
    def is_ours(self) -> bool:
        """One that we export. Its tiles are shown in our own look, and not as pictures."""
        return self.name.partition("-")[0] == "tilehold"

    def picture(self, number: int) -> Picture | None:
        return self.info(number).picture or (Picture(self.image) if self.image else None)


@dataclass(frozen=True, eq=False)
class Layer:
    kind: str  # "tilelayer", "objectgroup", "imagelayer" or "group"
    name: str
    ordinal: int  # among the layers of that name, from 1
    type: str
    parents: tuple["Layer", ...]  # the groups that it lies in, outermost first
    shown: bool  # by its own switch
    offset: tuple[float, float]  # screen pixels, with its groups'
    properties: Properties
    line: int | None
    tint: tuple[float, ...]  # factors for red, green, blue and alpha, the last with its opacity
    draw_order: str  # of its objects
    picture: Tileset | None  # an image layer's, as a tileset of one tile

    @property
    def whole_tint(self) -> tuple[float, ...]:
        """With its groups'."""
        return tuple(map(math.prod, zip(*(layer.tint for layer in (*self.parents, self)), strict=True)))

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(parent.name for parent in self.parents)

    @property
    def visible(self) -> bool:
        return all(layer.shown for layer in (*self.parents, self))


@dataclass(frozen=True, eq=False)
class TileLayer(Layer):
    gids: Array  # uint32 [y, x] over the map's bounding box, flag bits kept


@dataclass(frozen=True, eq=False)
class MapObject:
    name: str
    type: str
    x: float  # its stored position in tiles, with no anchor, offset or shift applied
    y: float
    id: int
    holder: Layer
    shown: bool  # by its own switch
    figure: Figure
    properties: Properties
    tile: tuple[Tileset, int] | None
    flips: int  # the flag bits of its gid

    @property
    def layer(self) -> str:
        return self.holder.name

    @property
    def offset(self) -> tuple[float, float]:
        return self.holder.offset

    @property
    def shape(self) -> str:
        return "tile" if self.tile else self.figure.shape

    @property
    def pixels(self) -> tuple[float, float, float, float]:
        return self.figure.box

    @property
    def rotation(self) -> float:
        return self.figure.rotation


@dataclass(frozen=True, eq=False)
class TiledMap:
    grid: Grid
    box: tuple[int, int, int, int]  # left, top, width and height in cells
    properties: Properties
    tilesets: dict[int, Tileset]  # by first gid
    tile_layers: list[TileLayer]
    objects: list[MapObject]
    files: list[Path]  # the tilesets and templates that it names
    layers: list[Layer]  # of every kind, in the file's order
    warnings: list[Problem]
    render_order: str
    background: int | None  # 0xRRGGBB
    stated_height: int  # in cells, even if it is infinite

    @cached_property
    def _first_gids(self) -> list[int]:
        return sorted(self.tilesets)

    def tile(self, gid: int) -> tuple[Tileset, int] | None:
        return find_tile(self.tilesets, self._first_gids, gid)


def find_tile(tilesets: dict[int, Tileset], first_gids: list[int], gid: int) -> tuple[Tileset, int] | None:
    """A tileset's count of tiles says nothing here, since image collections have gaps."""
    index = bisect_right(first_gids, gid & GID_MASK) - 1
    return (
        None if index < 0 or not gid & GID_MASK else (tilesets[first_gids[index]], (gid & GID_MASK) - first_gids[index])
    )
