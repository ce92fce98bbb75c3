"""Each layer's pictures in Tiled's own order and places, before any of them is opened."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.base.arrays import Array, Floats
from game.content.map_art.cutouts import Wanted
from game.content.map_art.model import Cutout, Drawing
from game.content.tiled.frame import Frame
from game.content.tiled.grid import Grid
from game.content.tiled.marks import read_mark
from game.content.tiled.meanings import Meanings
from game.content.tiled.model import FLIPPED_DIAGONALLY, GID_MASK, Layer, MapObject, TileLayer, Tileset
from game.content.tiled.outlines import anchor_of, tile_size


@dataclass(frozen=True)
class Stamp:
    """A picture and its shape on Tiled's screen."""

    picture: Wanted
    anchor: tuple[float, float]  # the point of it that lies at `shift`, in shares of its width and height
    shift: tuple[float, float]  # pixels from its foot
    size: tuple[float, float] | None = None  # if not the picture's own
    degrees: float = 0.0
    said: str | None = None  # what the side file says of its art

    @property
    def is_ours(self) -> bool:
        return self.picture.tileset.is_ours

    @property
    def frames(self) -> list[tuple[Wanted, int]]:
        """With the milliseconds of each."""
        frames = self.picture.tileset.info(self.picture.number).frames
        return [(replace(self.picture, number=number), length) for number, length in frames] or [(self.picture, 0)]

    def drawing(self, cutout: Cutout, grid: Grid) -> Drawing:
        size = np.array(self.size or cutout.size, np.float64)
        cos = math.cos(math.radians(self.degrees))
        sin = math.sin(math.radians(self.degrees))
        cell = np.array([grid.tile_width, grid.tile_height])
        turn = np.array([(cos, sin), (-sin, cos)]) / cell
        scale = size / cutout.size
        corner = (np.add(cutout.corner, self.picture.tileset.offset)) * scale - size * self.anchor
        return Drawing(cutout, scale[:, None] * turn, corner @ turn + self.shift / cell)


@dataclass(frozen=True, eq=False)
class StampedLayer:
    layer: Layer
    stamps: list[Stamp]
    which: Array  # each piece's stamp, in the order of painting
    feet: Floats  # [piece, 2] in tiles, without the layer's offset


def stamped_layers(meanings: Meanings, frame: Frame, played_classes: Collection[str]) -> Iterator[StampedLayer]:
    """Objects that become the game's own things are left out, since our models show those."""
    things: dict[Layer, list[MapObject]] = {}
    for thing in meanings.tiled.objects:
        if thing.tile and thing.shown and thing.type.strip().lower() not in played_classes:
            things.setdefault(thing.holder, []).append(thing)
    for layer in filter(lambda layer: is_art(meanings, layer), meanings.tiled.layers):
        if isinstance(layer, TileLayer):
            yield _cells(meanings, frame, layer)
        elif layer in things:
            yield _objects(meanings, frame, layer, things[layer])
        elif layer.picture:
            yield _image(meanings, frame, layer, layer.picture)


def is_art(meanings: Meanings, layer: Layer) -> bool:
    """One that is named for collisions holds markers. One that only has such a property holds the walls themselves."""
    meaning = meanings.layers[layer]
    if meaning.said.art is not None:
        return meaning.said.art != "hidden"
    marks = (read_mark(each.name, each.type, {}) for each in (layer, *layer.parents))
    marks_collisions = any(mark.sense == "collision" and mark.blocks is not False for mark in marks)
    only_data = meaning.role in ("ignored", "heights") or meaning.said.blocks_outside
    return meaning.shown and not marks_collisions and not only_data


def _cells(meanings: Meanings, frame: Frame, layer: TileLayer) -> StampedLayer:
    grid = frame.grid
    rows, columns = np.nonzero(layer.gids)
    y, x = (index[rows, columns] for index in frame.where)
    if grid.orientation == "orthogonal":
        way = meanings.tiled.render_order
        order = np.lexsort((-x if "left" in way else x, -y if "up" in way else y))
    else:
        order = np.lexsort((x, x + y))
    gids, tiles, which = meanings.tiles_in(layer.gids[rows, columns][order])
    stamps = []
    known = np.array([tile.source is not None for tile in tiles], bool)
    for gid, tile in zip(gids, tiles, strict=True):
        if tile.source:
            picture = Wanted(*tile.source, gid & ~GID_MASK, layer.whole_tint)
            size = (grid.tile_width, grid.tile_height) if tile.source[0].fits_grid else None
            shift = -grid.tile_width / 2, grid.tile_height / 2
            stamps.append(Stamp(picture, (0, 1), shift, size, said=tile.said.art or meanings.layers[layer].said.art))
    feet = np.column_stack([x, y])[order] + 0.5
    return StampedLayer(layer, stamps, (known.cumsum() - 1)[which][known[which]], feet[known[which]])


def _objects(meanings: Meanings, frame: Frame, layer: Layer, things: list[MapObject]) -> StampedLayer:
    grid = frame.grid
    if layer.draw_order != "index":
        things = sorted(things, key=lambda thing: thing.pixels[1])
    stamps: dict[Stamp, int] = {}
    which = []
    feet = []
    for thing in things:
        assert thing.tile
        tileset, number = thing.tile
        anchor = anchor_of(tileset, grid)
        stated = (thing.pixels[2], thing.pixels[3]) if min(thing.pixels[2:]) > 0 else None
        width, height = stated or tile_size(tileset, number)
        # It stands half a cell above the middle of its lower edge.
        right = (0.5 - anchor[0]) * width
        down = (1 - anchor[1]) * height - min(grid.tile_height, height) / 2
        picture = Wanted(tileset, number, thing.flips & ~FLIPPED_DIAGONALLY, layer.whole_tint)
        said = meanings.tile(thing.tile).said.art or meanings.layers[layer].said.art
        stamp = Stamp(picture, anchor, (-right, -down), stated, thing.rotation, said)
        which.append(stamps.setdefault(stamp, len(stamps)))
        feet.append(np.add(grid.stored_on_screen(*thing.pixels[:2]), (right, down)))
    return StampedLayer(layer, list(stamps), np.array(which), frame.on_tiles(np.array(feet) + frame.ground_offset))


def _image(meanings: Meanings, frame: Frame, layer: Layer, picture: Tileset) -> StampedLayer:
    """Tiled's screen begins at the left corner of an isometric map, and ours at its top corner."""
    grid = frame.grid
    left = -meanings.tiled.stated_height * grid.tile_width / 2 if grid.orientation == "isometric" else 0.0
    said = meanings.layers[layer].said.art or "flat"
    stamp = Stamp(Wanted(picture, 0, 0, layer.whole_tint), (0, 0), (0, 0), said=said)
    return StampedLayer(layer, [stamp], np.zeros(1, int), frame.on_tiles(np.array([(left, 0)]) + frame.ground_offset))
