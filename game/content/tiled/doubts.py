"""Warnings of what a map's maker may have meant otherwise, each with the lines of the side file that settle it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from game.base.arrays import Mask
from game.base.problems import Problem, quoted
from game.content.rules import Rules
from game.content.tiled.collisions import Collisions
from game.content.tiled.frame import Frame
from game.content.tiled.land import LandReader, ground_of
from game.content.tiled.marks import Mark, words_of
from game.content.tiled.meanings import Meanings, Source, TileMeaning, tile_blocks
from game.content.tiled.model import Layer, MapObject, TileLayer, Tileset
from game.terrain import MAX_HEIGHT, Terrain

_STOREY_STEPS = 4  # for a shift of one tile's height
_HARMLESS = {"floor", "ground", "decor", "decoration", "detail", "overlay", "overhead", "roof", "shadow"}

Doubt = tuple[Layer, str]


def _doubted(tile: TileMeaning) -> bool:
    """Grass needs no mark to be walkable."""
    return bool(tile.mark.doubt) and not (tile.mark.sense == "walkable" and tile.ground is not None)


class Doubts:
    """Only what makes a difference to the finished terrain is doubted."""

    def __init__(
        self, meanings: Meanings, frame: Frame, collisions: Collisions, land: LandReader, terrain: Terrain, rules: Rules
    ) -> None:
        self._meanings = meanings
        self._side = meanings.side
        self._grounds = meanings.grounds
        self._grid = frame.grid
        self._collisions = collisions
        self._land = land
        self._rules = rules
        self._open: Mask = terrain.walkable[frame.where]
        self._solid: Mask = terrain.solid[frame.where]
        self._told: set[Source] = set()  # a tile is in one warning only, since a line can't be in the file twice
        blocking = [*collisions.blocking_layers, *(layer for layer, gids in land.blocking_gids.items() if gids)]
        self._map_says_what_blocks = any(meanings.layers[layer].said.blocks is None for layer in blocking)
        self._storeys = self._suggested_heights()

    def warnings(self, path: Path) -> list[Problem]:
        doubts = [doubt for layer in self._meanings.tiled.tile_layers for doubt in self._of_tile_layer(layer)]
        for layer, mark in self._collisions.doubts.items():
            if self._meanings.layers[layer].said.blocks is None:
                doubts.append((layer, f"{mark.doubt}, and blocks nothing. {self._if_it_blocks(layer, mark)}"))
        doubts += self._of_large_buildings() + self._of_closed_map()
        texts = [(f"the layer {quoted(layer.name)} {text}", layer.line) for layer, text in doubts]
        if not self._solid.any() and not any(map(self._of_hidden_ground, self._meanings.tiled.tile_layers)):
            texts.append((self._of_no_ground(), None))
        return [Problem(str(path), text, line, code="tiled", severity="warning") for text, line in texts]

    def _add(self, *lines: str) -> str:
        return f"add {' and '.join(lines)} to {self._side.path.name}"

    def _if_it_blocks(self, layer: Layer, mark: Mark) -> str:
        advice = f"If it should block, {self._add(self._side.layer_line(layer, 'blocks = true'))}"
        if mark.sense == "walkable":
            advice += f"; if only it can be walked on, {self._side.layer_line(layer, 'blocks_outside = true')}"
        tiles = self._meanings.tiles_in(layer.gids)[1] if isinstance(layer, TileLayer) else []
        return f"{advice}; if not, {self._side.layer_line(layer, 'blocks = false')}.{self._exceptions(tiles)}"

    def _exceptions(self, tiles: list[TileMeaning]) -> str:
        """For advice that would block several tiles at once."""
        sources = list(dict.fromkeys(tile.source for tile in tiles if tile.source))
        if len(sources) < 2:
            return ""
        key = self._side.tileset_key(sources[0][0])
        return f" Doors, stairs or bridges can be excepted with a line such as {key}.<id>.blocks = false."

    def _tile_lines(self, sources: Iterable[Source | None], setting: str) -> list[str]:
        numbers: dict[Tileset, list[int]] = {}
        for source in filter(None, sources):
            numbers.setdefault(source[0], []).append(source[1])
            self._told.add(source)
        return [self._side.tiles_line(tileset, listed, setting) for tileset, listed in numbers.items()]

    def _of_tile_layer(self, layer: TileLayer) -> Iterator[Doubt]:
        meaning = self._meanings.layers[layer]
        if meaning.role in ("ignored", "heights") or meaning.said.blocks_outside or not layer.gids.any():
            return
        storey = layer in self._storeys and meaning.said.height is None
        found = [
            self._of_hidden_ground(layer) or self._of_overhead(layer) or self._of_mark(layer),
            self._of_storey(layer) if storey else "",
            self._of_shift(layer),
            self._of_opening(layer),
            self._of_closed_ground(layer),
        ]
        found.append(self._of_tiles(layer) if not found[0] else "")
        found.append("" if any(found) else self._of_standing_tiles(layer))
        yield from ((layer, text) for text in found if text)

    def _of_hidden_ground(self, layer: TileLayer) -> str:
        meaning = self._meanings.layers[layer]
        if meaning.role != "hidden" or meaning.said.blocks is not None:
            return ""
        if np.count_nonzero(layer.gids[~self._solid]) <= np.count_nonzero(self._solid):
            return ""
        shown, left_out = (self._side.layer_line(layer, f"ignore = {word}") for word in ("false", "true"))
        return (
            f"is hidden, so the map has {'little' if self._solid.any() else 'no'} ground. "
            f"Show it in Tiled, or {self._add(shown)}; to leave it out, {left_out}."
        )

    def _of_overhead(self, layer: TileLayer) -> str:
        meaning = self._meanings.layers[layer]
        ground = meaning.doubted_ground
        if ground is None or meaning.role != "drawn" or (meaning.blocks, meaning.said.ground) != (None, None):
            return ""
        if not layer.gids[self._open].any():
            return ""
        kind = self._grounds.kinds[ground]
        named = self._side.layer_line(layer, f'ground = "{kind.name}"')
        return (
            f"is named for {kind.label}, but also as if it is drawn overhead, so it can be walked under. "
            f"If it is {kind.label}, {self._add(named)}; if not, {self._side.layer_line(layer, 'blocks = false')}."
        )

    def _of_closed_ground(self, layer: TileLayer) -> str:
        """That water doesn't block can't say what ground it is instead."""
        meaning = self._meanings.layers[layer]
        if meaning.role != "drawn":
            return ""
        closed = [
            (tile, self._grounds.kinds[ground])
            for tile in self._meanings.tiles_in(layer.gids[~self._open])[1]
            if tile.source and (ground := ground_of(tile, meaning, self._grounds)) is not None
            if self._grounds.is_closed(ground)
        ]
        setting = 'ground = "grass"'
        stuck = [
            (tile, ground) for tile, ground in closed if tile.said.blocks is False and tile.source not in self._told
        ]
        lines = self._tile_lines((tile.source for tile, _ in stuck), setting)
        if not stuck and meaning.said.blocks is False:
            # A layer's word is not about the grounds that its tiles have of their own.
            stuck = [
                (tile, ground)
                for tile, ground in closed
                if tile.said.ground is None and (tile.ground is None or meaning.said.ground is not None)
            ]
            lines = [self._side.layer_line(layer, setting)]
        if not stuck:
            return ""
        return (
            f"has {stuck[0][1].label} that is said not to block, but such ground can never be walked on. "
            f"To open it, {self._add(*lines)}, in place of any line with the same key; "
            "if it should stay closed, take out its blocks = false."
        )

    def _of_mark(self, layer: TileLayer) -> str:
        meaning = self._meanings.layers[layer]
        mark = meaning.mark
        if not mark.doubt or meaning.said.blocks is not None or meaning.said.ground is not None:
            return ""
        walked = int(np.count_nonzero(layer.gids[self._open]))
        # Where something else blocks most of a layer of walls, the rest are its doorways.
        doorways = mark.sense == "obstacle" and walked * 2 < np.count_nonzero(layer.gids)
        harmless = mark.sense == "walkable" and layer is self._meanings.floor and len(self._meanings.drawn) == 1
        if not walked or harmless or (doorways and self._map_says_what_blocks):
            return ""
        return f"{mark.doubt}, and {walked:,} of its cells can be walked on. {self._if_it_blocks(layer, mark)}"

    def _open_tiles(self, layer: TileLayer) -> list[TileMeaning]:
        """Those that can be walked on, though nothing says that they should be."""
        meaning = self._meanings.layers[layer]
        return [
            tile
            for tile in self._meanings.tiles_in(layer.gids[self._open])[1]
            if tile.source and tile.source not in self._told
            if tile.said.ground is None and meaning.said.ground is None and tile_blocks(tile, meaning) is None
        ]

    def _of_tiles(self, layer: TileLayer) -> str:
        meaning = self._meanings.layers[layer]
        if meaning.role == "hidden":
            tiles = self._meanings.tiles_in(layer.gids[self._open])[1]
            if meaning.said.blocks is not None or not any(tile.mark.blocks or _doubted(tile) for tile in tiles):
                return ""
            shown, left_out = (self._side.layer_line(layer, f"ignore = {word}") for word in ("false", "true"))
            return (
                "is hidden, so its tiles block nothing, though they are marked. "
                f"If they should count, {self._add(shown)}; if not, {left_out}."
            )
        tiles = [tile for tile in self._open_tiles(layer) if tile.info.figures or _doubted(tile)]
        if not tiles:
            return ""
        reason = tiles[0].mark.doubt or "collision shapes that cover less than half of a cell"
        lines = self._tile_lines((tile.source for tile in tiles), "blocks = true")
        return (
            f"has tiles with {reason}, and they can be walked on. "
            f"If they should block, {self._add(*lines)}; if not, the same with false.{self._exceptions(tiles)}"
        )

    def _of_standing_tiles(self, layer: TileLayer) -> str:
        """In a map that says nothing of what blocks, the pictures are all there is to go by."""
        meaning = self._meanings.layers[layer]
        harmless = {word.removesuffix("s") for word in words_of(layer.name)} & _HARMLESS
        if self._map_says_what_blocks or harmless or meaning.role != "drawn" or meaning.said.height is not None:
            return ""
        if layer is self._meanings.floor or meaning.ground is not None:
            return ""
        unnamed = (tile for tile in self._open_tiles(layer) if tile.ground is None and tile.said.height is None)
        swatches = (self._land.swatches.known.get(tile.source) for tile in unnamed if tile.source)
        if not any(swatch and swatch.height >= 1.4 * self._grid.tile_height for swatch in swatches):
            return ""
        return (
            "has tiles that stand above the ground, and nothing says that they block. "
            f"{self._if_it_blocks(layer, Mark())}"
        )

    def _of_opening(self, layer: TileLayer) -> str:
        if layer not in self._land.opened_by:
            return ""
        tiles = self._meanings.tiles_in(self._land.opened_by[layer])[1]
        sources = [tile.source for tile in tiles if tile.source and tile.source not in self._told]
        if not sources:
            return ""
        bridges = self._tile_lines(sources, 'ground = "grass"')
        decorations = self._tile_lines(sources, "blocks = false")
        return (
            "has walkable tiles over ground that is closed, and they open it as a bridge would. "
            f"If they should, {self._add(*bridges)}; if not, {' and '.join(decorations)}."
        )

    def _suggested_heights(self) -> dict[TileLayer, int]:
        """For the layers that are shifted straight up from the lowest one."""
        floor = self._meanings.floor
        stacked = [layer for layer in self._meanings.drawn if floor and abs(layer.offset[0] - floor.offset[0]) < 1]
        lowest = max((layer.offset[1] for layer in stacked), default=0)
        rises = {layer: (lowest - layer.offset[1]) / self._grid.tile_height for layer in stacked}
        steps = min(_STOREY_STEPS, MAX_HEIGHT / max([1, *rises.values()]))
        return {
            layer: max(round(rise * steps), 1)
            for layer, rise in rises.items()
            if rise >= 0.25 and not self._meanings.layers[layer].blocks
        }

    def _of_storey(self, layer: TileLayer) -> str:
        raised, flat = (self._side.layer_line(layer, f"height = {steps}") for steps in (self._storeys[layer], 0))
        return (
            "is shifted up like a storey, but is played level with the ground. "
            f"To raise it, {self._add(raised)}; to keep it level, {flat}."
        )

    def _of_shift(self, layer: TileLayer) -> str:
        floor = self._meanings.floor
        meaning = self._meanings.layers[layer]
        if floor is None or not meaning.blocks or meaning.said.blocks is not None:
            return ""
        right, down = np.subtract(layer.offset, floor.offset).tolist()
        if abs(right) * 2 < self._grid.tile_width and down * 2 < self._grid.tile_height:
            return ""
        confirmed = self._side.layer_line(layer, "blocks = true")
        return (
            "is drawn shifted from the ground, but blocks the cells in which its tiles are stored. "
            f"Clear its offset in Tiled and move the tiles, or if those cells are right, {self._add(confirmed)}."
        )

    def _of_large_buildings(self) -> list[Doubt]:
        """A shape drawn over a whole stretch of wall gives only one piece of it."""
        large: dict[Layer, MapObject] = {}
        for thing in self._meanings.tiled.objects:
            if thing.holder not in large and self._outgrows_its_building(thing):
                large[thing.holder] = thing
        return [
            (
                layer,
                f"holds an object of the class {quoted(thing.type)} (id {thing.id}) that is drawn larger than the one "
                'building it gives. In Tiled, give it the class "collision" to block all it covers, '
                "or draw each building at its own size.",
            )
            for layer, thing in large.items()
        ]

    def _outgrows_its_building(self, thing: MapObject) -> bool:
        kind = self._rules.buildings.get(thing.type.strip().lower())
        if kind is None or thing.tile or not (thing.shown and self._meanings.layers[thing.holder].shown):
            return False
        # A rectangle on a staggered map lies across the diamond grid, and spans twice as many cells.
        most = max(kind.size) * (2 if self._grid.orientation == "staggered" else 1)
        return any(np.ptp(outline, axis=0).max() > most + 0.5 for outline in self._collisions.outlines(thing))

    def _of_no_ground(self) -> str:
        layers = self._meanings.tiled.tile_layers
        ignored = [layer for layer in layers if self._meanings.layers[layer].role == "ignored" and layer.gids.any()]
        advice = "Paint a floor in a visible tile layer."
        if ignored:
            advice = f"{self._side.path.name} ignores the layer {quoted(ignored[0].name)}: take out that line."
        return f"the map has no ground, so every cell is void. {advice}"

    def _of_closed_map(self) -> list[Doubt]:
        if self._open.any() or not self._solid.any():
            return []
        counts: dict[Layer, int] = dict.fromkeys(self._collisions.blocking_layers, self._solid.size // 2)
        counts |= {one: int(np.isin(one.gids, gids).sum()) for one, gids in self._land.blocking_gids.items() if gids}
        if not counts:
            return []
        layer = max(counts, key=counts.__getitem__)
        meaning = self._meanings.layers[layer]
        advice = self._add(self._side.layer_line(layer, "blocks = false"))
        if meaning.said.blocks:
            advice = f"take its line out of {self._side.path.name}"
        elif isinstance(layer, TileLayer) and not meaning.blocks:
            sources = map(self._meanings.tiled.tile, self._land.blocking_gids[layer])
            advice = self._add(*self._tile_lines(sources, "blocks = false"))
        return [(layer, f"blocks, and no cell is left to walk on. If it shouldn't, {advice}.")]
