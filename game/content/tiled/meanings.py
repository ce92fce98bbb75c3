"""What each layer and tile of a map means: what the side file says of it, or else what the map does."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from game.base.arrays import Array
from game.base.problems import quoted
from game.content.tiled.ground_names import GroundNames
from game.content.tiled.marks import Mark, is_overhead, lowered, nearest_mark, read_mark
from game.content.tiled.model import Layer, Properties, TiledMap, TileInfo, TileLayer, Tileset
from game.content.tiled.side_file import Said, SideFile

Source = tuple[Tileset, int]


@dataclass(frozen=True)
class LayerMeaning:
    # "collision" only blocks, "heights" only gives heights, "drawn" is read for all it holds, and "hidden" and
    # "ignored" aren't read.
    role: str
    shown: bool  # in Tiled, or by the side file
    mark: Mark
    said: Said
    ground: int | None
    doubted_ground: int | None  # what its name suggests, though it may only be drawn overhead

    @property
    def blocks(self) -> bool | None:
        return self.mark.blocks if self.said.blocks is None else self.said.blocks


@dataclass(frozen=True)
class TileMeaning:
    source: Source | None
    info: TileInfo
    mark: Mark
    said: Said
    ground: int | None


def tile_blocks(tile: TileMeaning, layer: LayerMeaning) -> bool | None:
    """The tile's word comes before its layer's, but a layer that is there to block, blocks. None if neither says."""
    if tile.said.blocks is not None:
        return tile.said.blocks
    if layer.role == "collision" or layer.said.blocks:
        return True
    if tile.mark.blocks is not None:
        return tile.mark.blocks
    return layer.blocks


class Meanings:
    def __init__(self, tiled: TiledMap, side: SideFile, grounds: GroundNames) -> None:
        self.grounds = grounds
        self.tiled = tiled
        self.side = side
        self.tile = cache(self._tile)
        self._tileset_mark = cache(_tileset_mark)
        self._own_marks = {layer: self._read_mark(layer.name, layer.type, layer.properties) for layer in tiled.layers}
        self.layers = {layer: self._layer(layer) for layer in tiled.layers}
        self.drawn = [layer for layer in tiled.tile_layers if self.layers[layer].role == "drawn" and layer.gids.any()]
        cells = [int(np.count_nonzero(layer.gids)) for layer in self.drawn]
        # The first layer that is not much smaller than the largest.
        least = max(cells, default=0) / 2
        self.floor = next((layer for layer, count in zip(self.drawn, cells, strict=True) if count > least), None)
        if self.floor:
            self._doubt_solid_floor(self.floor)

    def tiles_in(self, gids: Array) -> tuple[list[int], list[TileMeaning], Array]:
        """The different gids with their flag bits, what each means, and each cell's index among them."""
        different = np.unique(gids)
        listed = different.tolist()
        return listed, [self.tile(self.tiled.tile(gid)) for gid in listed], different.searchsorted(gids)

    def _read_mark(self, name: str, class_name: str, properties: Properties) -> Mark:
        """A ground may be called "cliff" or "obstacle", and then its rules say whether it blocks."""
        name, class_name = (text if self.grounds.exactly(text) is None else "" for text in (name, class_name))
        return read_mark(name, class_name, properties)

    def _tile(self, source: Source | None) -> TileMeaning:
        if source is None:
            return TileMeaning(None, TileInfo(), Mark(), Said(), None)
        info = source[0].info(source[1])
        mark = nearest_mark([self._read_mark("", info.type, info.properties), self._tileset_mark(source[0])])
        commonest = [name for name, _ in Counter(info.terrains).most_common(1)]
        ground = self.grounds.named(lowered(info.properties).get("ground", ""), info.type, *commonest)
        return TileMeaning(source, info, mark, self.side.of_tile(*source), ground)

    def _layer(self, layer: Layer) -> LayerMeaning:
        said = self.side.of_layer(layer)
        lineage = (layer, *reversed(layer.parents))
        mark = nearest_mark(self._inherited_mark(layer, each) for each in lineage)
        by_groups = [text for group in lineage[1:] for text in _ground_texts(group)]
        by_name = self.grounds.named(layer.name)
        overhead = self.grounds.is_closed(by_name) and any(
            is_overhead(each.name) for each in lineage if self.grounds.exactly(each.name) is None
        )
        ground = self.grounds.named(*_ground_texts(layer), "" if overhead else layer.name, *by_groups)
        shown = layer.visible if said.ignore is None else not said.ignore
        if not shown and mark.blocks is False and mark.sense == "walkable":
            mark = Mark(None, "walkable", "is hidden and marked as walkable")
        meaning = LayerMeaning("drawn", shown, mark, said, ground, by_name if overhead and ground is None else None)
        if said.ignore:
            role = "ignored"
        elif meaning.blocks and (not shown or (mark.sense == "collision" and mark.blocks and said.ground is None)):
            role = "collision"
        elif isinstance(layer, TileLayer) and self._gives_heights(layer):
            role = "heights"
        else:
            role = "drawn" if shown else "hidden"
        return replace(meaning, role=role)

    def _inherited_mark(self, layer: Layer, giver: Layer) -> Mark:
        """With its doubt as a whole clause about `layer`."""
        mark = self._own_marks[giver]
        if not mark.doubt:
            return mark
        if giver is not layer:
            return replace(mark, doubt=f"lies in a group with {mark.doubt}")
        by_name = mark == read_mark(layer.name, "", {})
        return replace(mark, doubt="is named as if it says where one can walk" if by_name else f"has {mark.doubt}")

    def _gives_heights(self, layer: TileLayer) -> bool:
        """One with the right name, but none of whose tiles has a height, is an ordinary layer."""
        if not {layer.name.strip().lower(), layer.type.lower()} & {"height", "heights"}:
            return False
        tiles = self.tiles_in(layer.gids[layer.gids != 0])[1]
        return not tiles or any("height" in lowered(tile.info.properties) for tile in tiles)

    def _doubt_solid_floor(self, floor: TileLayer) -> None:
        """Of the lowest layer, "solid" may mean solid ground, or that only its tiles' shapes block."""
        meaning = self.layers[floor]
        others = np.zeros(floor.gids.shape, bool)
        for layer in self.drawn:
            if not self.layers[layer].blocks:
                others |= layer.gids != 0
        only_ground = np.count_nonzero(others) * 2 < np.count_nonzero(floor.gids)
        if meaning.mark.blocks and meaning.mark.sense == "solid" and only_ground:
            self.layers[floor] = replace(meaning, mark=Mark(None, "solid", 'is marked "solid" but is the floor'))


def _ground_texts(layer: Layer) -> tuple[object, str]:
    return lowered(layer.properties).get("ground", ""), layer.type


def _tileset_mark(tileset: Tileset) -> Mark:
    """For its tiles that have none of their own. Its name is never plain, since they are often of several kinds."""
    by_name = read_mark(tileset.name, "", {})
    suggestive = by_name.sense == "collision" and by_name.blocks is not False
    doubt = Mark(None, "collision", f"the tileset {quoted(tileset.name)}") if suggestive else Mark()
    marks = [read_mark("", info.type, info.properties) for info in tileset.tiles.values()]
    if any(mark.blocks is False and mark.sense == "walkable" for mark in marks) and not any(m.blocks for m in marks):
        doubt = Mark(None, "walkable", "no mark, in a tileset that marks others as walkable")
    return nearest_mark([read_mark("", tileset.type, tileset.properties), doubt])
