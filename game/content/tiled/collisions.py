"""The tiles of a level that a map's collision shapes block: those drawn on its tiles, and its objects."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.base.problems import InputError, Problem, quoted
from game.content.tiled.coverage import area, closed, covered
from game.content.tiled.frame import Frame
from game.content.tiled.marks import Mark, nearest_mark, read_mark
from game.content.tiled.meanings import LayerMeaning, Meanings, tile_blocks
from game.content.tiled.model import GID_MASK, Figure, Layer, MapObject
from game.content.tiled.outlines import cell_outlines, drawn_size, object_outlines

MAX_STEPS = 8_000_000
MAX_REACH = 8  # cells from its own, within which a tile's shapes count

_SAMPLES = 16  # along a cell's side, to measure how much of it is covered
_STEPS_PER_SHAPE = 16


class Collisions:
    """Once `of_objects` has run, `used` has the objects that count, and `doubts` has those that may."""

    def __init__(self, path: Path, meanings: Meanings, frame: Frame) -> None:
        self.used: set[MapObject] = set()
        self.doubts: dict[Layer, Mark] = {}
        self.blocking_layers: dict[Layer, None] = {}
        self.around = cache(self._around)
        self._path = path
        self._meanings = meanings
        self._frame = frame
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            cause = f"its collision shapes pass the limit of {MAX_STEPS:,} corners and cells crossed"
            raise InputError(Problem(str(self._path), f"{cause}. Use fewer or simpler shapes, or a collision layer."))

    def _spend_on(self, figures: list[Figure]) -> None:
        corners = sum(len(figure.points) for figure in figures if figure.points is not None)
        self.spend(corners + _STEPS_PER_SHAPE * len(figures))

    def _around(self, gid: int) -> list[tuple[int, int]]:
        """The steps from a tile's cell to those that its shapes cover by half or more."""
        source = self._meanings.tiled.tile(gid)
        if source is None or not source[0].info(source[1]).figures:
            return []
        grid = self._frame.grid
        self._spend_on(source[0].info(source[1]).figures)
        outlines = [self._frame.steps(outline) + 0.5 for outline in cell_outlines(*source, gid & ~GID_MASK, grid)]
        # What rises above an isometric tile's cell is its height, and not the ground behind it.
        upright = grid.orientation != "orthogonal" and drawn_size(*source, grid)[0] < 1.5 * grid.tile_width
        reach = 0 if upright else MAX_REACH
        points = np.concatenate(outlines)
        low = np.floor(points.min(axis=0)).clip(-reach, 0).astype(int)
        width, height = (np.ceil(points.max(axis=0)).clip(1, reach + 1).astype(int) - low).tolist()
        self.spend(width * height * _SAMPLES)
        fine = [(outline - low) * _SAMPLES for outline in outlines]
        samples = covered(fine, (height * _SAMPLES, width * _SAMPLES), self.spend)
        shares = samples.reshape(height, _SAMPLES, width, _SAMPLES).mean(axis=(1, 3))
        return [(x, y) for x, y in (np.argwhere(shares.T >= 0.5) + low).tolist()]

    def spread(self, gids: list[int], which: Array, onto: Mask) -> None:
        """Block the tiles beside their own that large tiles cover. `which` has each cell's index among `gids`."""
        beside = [[step for step in self.around(gid) if step != (0, 0)] for gid in gids]
        if not any(beside):
            return
        order = which.argsort(axis=None)
        ends = np.bincount(which.ravel(), minlength=len(gids)).cumsum()
        for steps, cells in zip(beside, np.split(order, ends[:-1]), strict=True):
            self.spend(len(steps) * len(cells) // _SAMPLES)
            for right, down in steps:
                ys = self._frame.where[0].ravel()[cells] + down
                xs = self._frame.where[1].ravel()[cells] + right
                inside = (ys >= 0) & (ys < onto.shape[0]) & (xs >= 0) & (xs < onto.shape[1])
                onto[ys[inside], xs[inside]] = True

    def of_objects(self, played_classes: Collection[str]) -> tuple[Mask, Mask | None]:
        """What they block, and what they leave open if they block all else. The game's own objects do neither."""
        walls: list[Floats] = []
        rooms: list[Floats] = []
        for thing in self._meanings.tiled.objects:
            layer = self._meanings.layers[thing.holder]
            left_out = not thing.shown or layer.role == "ignored" or thing.shape == "text"
            if left_out or thing.type.strip().lower() in played_classes:
                continue
            if layer.said.blocks_outside:
                rooms += self.outlines(thing)
                self.used.add(thing)
                continue
            mark = self._mark(thing, layer)
            if mark.blocks:
                walls += self.outlines(thing)
                self.used.add(thing)
                self.blocking_layers[thing.holder] = None
            elif mark.doubt:
                self.doubts.setdefault(thing.holder, mark)
        shape = self._frame.shape
        blocked = closed(walls, shape, self.spend)
        for outline in walls:
            x, y = np.floor(outline[0] + 1e-6).tolist()
            if 0 <= x < shape[1] and 0 <= y < shape[0] and (outline == outline[0]).all():  # a point
                blocked[int(y), int(x)] = True
        return blocked, covered(rooms, shape, self.spend) if rooms else None

    def outlines(self, thing: MapObject) -> list[Floats]:
        self._spend_on((self._meanings.tile(thing.tile).info.figures if thing.tile else []) or [thing.figure])
        return [self._frame.on_tiles(outline) for outline in object_outlines(thing, self._frame.grid)]

    def _mark(self, thing: MapObject, layer: LayerMeaning) -> Mark:
        """A doubt here is a whole clause about the object's layer."""
        tile = self._meanings.tile(thing.tile)
        own = nearest_mark([read_mark("", thing.type, thing.properties), tile.mark])
        if layer.role == "hidden":
            return Mark(None, layer.mark.sense, layer.mark.doubt)
        if tile.said.blocks is None and layer.said.blocks is not None:
            return Mark(layer.said.blocks)
        if tile.said.blocks is None and own.blocks is not None:
            return own
        if (blocks := tile_blocks(tile, layer)) is not None:
            return Mark(blocks)
        if tile.info.figures:
            # With a class it may as well be something to pick up.
            large = not thing.type and sum(map(area, self.outlines(thing))) >= 0.5
            return Mark(True) if large else Mark(doubt="holds tile objects with collision shapes")
        if layer.mark.doubt:
            return layer.mark
        if own.doubt:
            return Mark(doubt=f"holds an object with {own.doubt}")
        if read_mark(thing.name, "", {}).sense not in ("", "walkable"):
            return Mark(doubt=f"holds an object called {quoted(thing.name)}")
        ground = self._meanings.grounds.named(thing.holder.name)
        if ground is not None and not self._meanings.grounds.walkable[ground]:
            return Mark(doubt="is named for ground that can't be walked on, but holds objects")
        return Mark()
