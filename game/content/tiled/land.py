"""A Tiled map's layers as a terrain."""

import re
from collections.abc import Collection

import numpy as np

from game.base.arrays import Array, Mask
from game.base.problems import quoted
from game.content.tiled.collisions import Collisions
from game.content.tiled.frame import Frame
from game.content.tiled.ground_names import GroundNames
from game.content.tiled.heights import painted_heights, storey_corners
from game.content.tiled.marks import lowered
from game.content.tiled.meanings import LayerMeaning, Meanings, TileMeaning, tile_blocks
from game.content.tiled.model import TileLayer
from game.content.tiled.pictures import missing_picture
from game.content.tiled.swatches import Swatches
from game.terrain import COLOURED, MAX_HEIGHT, Ground, Terrain

_UNNAMED = 255


def counted_notes(*counts: tuple[int, str, str, str]) -> list[str]:
    """Each count comes with its words for one, its words for many, and what follows either."""
    return [f"{count:,} {one if count == 1 else many} {rest}" for count, one, many, rest in counts if count]


class LandReader:
    """`notes` gets what was assumed or ignored, and `warnings` what is amiss."""

    def __init__(self, meanings: Meanings, frame: Frame, collisions: Collisions) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.swatches = Swatches()
        self.opened_by: dict[TileLayer, Array] = {}  # the gids of its walkable tiles that lie over closed ground
        self.blocking_gids: dict[TileLayer, list[int]] = {}
        self.meanings = meanings
        self._grounds = meanings.grounds
        self.frame = frame
        self.collisions = collisions
        cells = frame.where[0].shape
        self._ground = np.full(cells, Ground.VOID, np.uint8)
        self._rgb = np.zeros((*cells, 3), np.float32)
        self._coloured = np.zeros(cells, bool)
        self._plain = np.zeros(cells, bool)
        self._storeys = np.zeros(cells, np.uint8)
        self._blocked = np.zeros(cells, bool)
        self._beside = np.zeros(frame.shape, bool)  # blocked by the shapes of large tiles on other cells

    def terrain(self, played_classes: Collection[str], coloured: bool = True) -> Terrain:
        """Only if it is `coloured` are pictures opened."""
        self._with_pictures = coloured
        grounds = self._grounds
        meanings = self.meanings
        frame = self.frame
        for layer in sorted(meanings.drawn, key=lambda layer: meanings.layers[layer].said.height or 0):
            self._lay(layer)
        blocked = self._all_blocked(played_classes)
        ground = frame.tiles(self._ground, Ground.VOID)
        raised, steep = storey_corners(frame.tiles(self._storeys), grounds.solid[ground])
        blocked &= grounds.walkable[ground]
        ground[blocked | (steep & grounds.walkable[ground])] = grounds.obstacle
        heights = np.minimum(painted_heights(meanings, frame, self.warnings) + raised, MAX_HEIGHT)
        self._take_notes(blocked)
        if coloured:
            self._try_pictures()
        red, green, blue = np.moveaxis(self._rgb.round().astype(np.uint32), -1, 0)
        colours = np.where(self._coloured, COLOURED | red << 16 | green << 8 | blue, 0)
        return Terrain(ground, heights, grounds.kinds, frame.tiles(colours) if self._coloured.any() else None)

    def _all_blocked(self, played_classes: Collection[str]) -> Mask:
        """Collision layers and objects block wherever they come in the order of layers."""
        by_objects, inside = self.collisions.of_objects(played_classes)
        rooms = [] if inside is None else [inside[self.frame.where]]
        for layer in self.meanings.tiled.tile_layers:
            meaning = self.meanings.layers[layer]
            if meaning.said.blocks_outside and meaning.role != "ignored":
                rooms.append(layer.gids != 0)
            elif meaning.role == "collision":
                gids, tiles, which = self.meanings.tiles_in(layer.gids)
                self._block(layer, gids, [tile_blocks(tile, meaning) for tile in tiles], which)
        if rooms:
            self._blocked |= ~np.logical_or.reduce(rooms)
        return np.asarray(self.frame.tiles(self._blocked) | self._beside | by_objects)

    def _block(self, layer: TileLayer, gids: list[int], blocks: list[bool | None], which: Array) -> None:
        blocking = (np.array(gids) != 0) & np.array(blocks, bool)
        self._blocked |= blocking[which]
        self.blocking_gids[layer] = np.array(gids)[blocking].tolist()

    def _take_notes(self, blocked: Mask) -> None:
        layers = self.meanings.tiled.tile_layers
        hidden = [quoted(one.name) for one in layers if self.meanings.layers[one].role == "hidden" and one.gids.any()]
        shifted = [one for one in layers if any(one.offset) and self.meanings.layers[one].said.height is None]
        plain = self.frame.tiles(self._plain) & ~blocked
        unnamed = "cell of an unnamed tile is plain ground in its", "cells of unnamed tiles are plain ground in their"
        self.notes += counted_notes(
            (int(plain.sum()), *unnamed, "own colour"),
            (
                int(blocked.sum()),
                "collision cell is",
                "collision cells are",
                self._grounds.kinds[self._grounds.obstacle].label,
            ),
            (len(hidden), "hidden layer is", "hidden layers are", f"ignored ({', '.join(hidden[:3])})"),
            (len(shifted), "layer's offset is", "layers' offsets are", "only drawn"),
        )

    def _try_pictures(self) -> None:
        """Also those that give no colour to the ground, since they are drawn."""
        meanings = self.meanings
        shown = [layer for layer in meanings.tiled.layers if meanings.layers[layer].shown]
        tiles = [tile.source for layer in meanings.drawn for tile in meanings.tiles_in(layer.gids)[1]]
        tiles += [thing.tile for thing in meanings.tiled.objects if thing.shown and meanings.layers[thing.holder].shown]
        tiles += [(layer.picture, 0) for layer in shown if layer.picture]
        pictures = self.swatches.pictures
        for tileset, number in filter(None, tiles):
            if (picture := tileset.picture(number)) and picture.path not in pictures.needed and not tileset.is_ours:
                pictures.image(picture.path)
        self.warnings += map(missing_picture, pictures.unreadable)

    def _lay(self, layer: TileLayer) -> None:
        """Put a layer over those below."""
        meaning = self.meanings.layers[layer]
        gids, tiles, which = self.meanings.tiles_in(layer.gids)
        filled = layer.gids != 0
        heights = [meaning.said.height if tile.said.height is None else tile.said.height for tile in tiles]
        storeys = np.where(filled, np.array([height or 0 for height in heights], np.uint8)[which], 0)
        blocks = [tile_blocks(tile, meaning) for tile in tiles]
        walkable = filled & np.array([_marked_walkable(tile, meaning) for tile in tiles])[which]
        stated = np.array([(tile.said.ground, meaning.said.ground) != (None, None) for tile in tiles])[which]
        raised = storeys > self._storeys
        closed = self._blocked | self._grounds.closed[self._ground]
        self.opened_by[layer] = np.unique(layer.gids[walkable & closed & ~stated & ~raised])
        # These are a new surface, such as a bridge or a storey, so what lies beneath no longer counts.
        covering = (walkable & closed) | (filled & stated) | raised
        self._ground[covering] = Ground.GRASS
        self._plain[covering] = True
        self._coloured[covering] = False
        self._blocked[covering] = False
        self._storeys = np.maximum(self._storeys, storeys)
        self._paint(filled, tiles, [self._kind(tile, meaning) for tile in tiles], which)
        # Shapes count unless the tile is said not to block. That its layer doesn't says nothing of them.
        shaped = [
            gid if verdict or (tile.said.blocks is None and tile.mark.blocks is None) else 0
            for gid, tile, verdict in zip(gids, tiles, blocks, strict=True)
        ]
        self.collisions.spread(shaped, which, self._beside)
        blocks = [own or (0, 0) in self.collisions.around(gid) for own, gid in zip(blocks, shaped, strict=True)]
        self._block(layer, gids, blocks, which)

    def _paint(self, filled: Mask, tiles: list[TileMeaning], kinds: list[int], which: Array) -> None:
        looks = np.array(
            [self._look(tile) if kind == _UNNAMED else (0, 0, 0, 0) for tile, kind in zip(tiles, kinds, strict=True)],
            np.float32,
        )
        kind = np.array(kinds, np.uint8)[which]
        named = filled & (kind != _UNNAMED)
        unnamed = filled & (kind == _UNNAMED)
        self._ground[named] = kind[named]
        self._coloured[named] = False
        self._plain[named] = False
        exact = np.array(["colour" in tile.info.properties for tile in tiles])[which]
        new = unnamed & (self._ground == Ground.VOID) & ~exact
        self._ground[new] = Ground.GRASS
        self._plain[new] = True
        # An unnamed tile on named ground is decoration, and changes nothing.
        painted = unnamed & (self._plain | exact) & (looks[:, 3] > 0)[which]
        look = looks[which[painted]]
        share = np.where(self._coloured[painted], look[:, 3], 1)
        self._rgb[painted] += (look[:, :3] - self._rgb[painted]) * share[:, None]
        self._coloured |= painted

    def _kind(self, tile: TileMeaning, layer: LayerMeaning) -> int:
        stated = lowered(tile.info.properties).get("ground", "")
        if tile.source and stated and self._grounds.named(stated) is None and tile.said.ground is None:
            self.warnings.append(
                f"tile {tile.source[1]} of the tileset {quoted(tile.source[0].name)} has the ground {quoted(stated)}, "
                f"which is not one of {', '.join(self._grounds.numbers)}."
            )
        ground = ground_of(tile, layer, self._grounds)
        return _UNNAMED if ground is None else ground

    def _look(self, tile: TileMeaning) -> tuple[float, float, float, float]:
        """Its colour, and the share of a cell that it covers."""
        stated = str(tile.info.properties.get("colour", "")).lower()
        if exact := re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", stated):
            red, green, blue = bytes.fromhex(exact[1])
            return red, green, blue, 1
        grid = self.frame.grid
        swatch = self.swatches.of(*tile.source) if tile.source and self._with_pictures else None
        area = grid.tile_width * grid.tile_height / (1 if grid.orientation == "orthogonal" else 2)
        return (*swatch.colour, min(swatch.pixels / area, 1)) if swatch else (0, 0, 0, 0)


def ground_of(tile: TileMeaning, layer: LayerMeaning, grounds: GroundNames) -> int | None:
    """What a tile lays down in that layer, if it is named."""
    for ground in (tile.said.ground, layer.said.ground):
        if ground is not None:
            return ground
    named = layer.ground if tile.ground is None else tile.ground
    # A ford may have the class "water".
    overruled = _is_walkable(tile) or (tile.ground is None and _marked_walkable(tile, layer))
    return None if overruled and grounds.is_closed(named) else named


def _is_walkable(tile: TileMeaning) -> bool:
    """By its own mark, which says more than that it doesn't block."""
    return tile.mark.blocks is False and tile.mark.sense == "walkable" and tile.said.blocks is None


def _marked_walkable(tile: TileMeaning, layer: LayerMeaning) -> bool:
    if tile_blocks(tile, layer) or tile.said.blocks is not None:
        return False
    by_layer = layer.mark.blocks is False and layer.mark.sense == "walkable" and layer.said.blocks is None
    return _is_walkable(tile) or by_layer
