"""Makes the renderer's `Land` from a tract, and keeps it true as the tract is edited."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from game.base.arrays import Array
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.render.meshes import CHUNK, Land, joined
from game.render.raster import PICTURED, PICTURED_NEAR_WATER
from game.render.revisions import Revision
from game.render.shapes import Block, Shapes, blocks_around
from game.scene.art import Art
from game.scene.land import planting
from game.scene.land.chunk_store import ChunkStore
from game.scene.land.cliffs import LEDGE_REACH, has_ledges, ledges
from game.scene.land.noise import mean_around, with_rim
from game.scene.land.tract import Tract, evened, packed
from game.terrain import MAX_SLOPE, STEP, Terrain
from game.terrain.areas import Area, area_around, corners_in, grown, moved, tile_count, tiles_in

_EARTH_DEPTH = 0.9
_SCENERY_ROOTS = 0.8
_USUAL_MOST_ON_A_TILE = 2
_TILES_AT_ONCE = 32_768  # whose arrays stay in the processor's cache


def build_land(terrain: Terrain, art: Art, painted: Array | None = None) -> Land:
    """In plain colours. `painted` has the colour of a map's own art where that lies on the land, and 0 elsewhere."""
    bare = None if painted is None else painted != 0
    if painted is not None:
        terrain = replace(
            terrain, colours=np.where(painted, painted, 0 if terrain.colours is None else terrain.colours)
        )
    return Surface(Tract(terrain, art, art.landscape(DEFAULT_LANDSCAPE), bare=bare), pictured=False, sided=True).land


class Surface:
    """`sided` is whether the map's edge has an earthen wall, as its holes do. The arrays of `land` change in place."""

    def __init__(self, tract: Tract, pictured: bool, sided: bool) -> None:
        self.tract = tract
        self._sided = sided
        self._ledged = pictured and has_ledges(tract)
        shape = tract.terrain.ground.shape
        rows, columns = (-(-side // CHUNK) for side in shape)
        parts = tract.own_parts(tract.terrain.area, CHUNK)
        room = sum(map(tile_count, parts)) * _USUAL_MOST_ON_A_TILE
        self._scenery = ChunkStore(rows * columns, room)
        self._litter = ChunkStore(rows * columns, room * pictured)
        self.land = Land(
            heights=np.zeros(tract.terrain.heights.shape, np.float32),
            solid=np.zeros(shape, bool),
            sided=np.zeros(shape, bool),
            main_diagonal=np.zeros(shape, bool),
            colours=np.zeros(shape, np.uint32),
            base=_base_of(tract.terrain),
            peak=0.0,
            overhang=1.0,
            side_colours=np.array([tract.colour("turf"), tract.colour("earth")], np.uint32),
            chunk_spans=np.zeros((rows, columns, 2), np.float32),
            scenery=self._scenery.instances,
            scenery_runs=self._scenery.runs,
            litter=self._litter.instances,
            litter_runs=self._litter.runs,
            pictured=pictured,
            margin=tract.margin,
        )
        for left, top, right, bottom in parts:
            band = max(_TILES_AT_ONCE // (right - left) // CHUNK, 1) * CHUNK
            for row in range(top, bottom, band):
                self._make((left, row, right, min(row + band, bottom)))

    def take(self, tract: Tract, changed: Iterable[Area], revision: Revision) -> None:
        """`tract` differs from the last only in the `changed` areas. What that changes is noted in `revision`."""
        self.tract = tract
        self._follow_base(revision)
        if self.land.pictured and has_ledges(tract) != self._ledged:
            self._ledged = not self._ledged
            changed = [tract.terrain.area]
        for area in changed:
            for part in tract.own_parts(grown(area, LEDGE_REACH + 1), CHUNK):
                self._remake(part, revision)

    def _follow_base(self, revision: Revision) -> None:
        """The earthen sides end just under the lowest ground."""
        land = self.land
        if (base := _base_of(self.tract.terrain)) != land.base:
            lows = land.chunk_spans[..., 0]
            with_sides = lows <= np.float32(land.base)
            lows[with_sides] = base
            if land.sided.any():
                revision.ground.append(Block(self.tract.terrain.area, min(base, land.base), land.peak))
            self.land = land._replace(base=base)

    def _remake(self, area: Area, revision: Revision) -> None:
        tiles = tiles_in(area)
        chunks = self._chunks_in(area)
        heights, solid = self.land.heights[corners_in(area)].copy(), self.land.solid[tiles].copy()
        scenery = Shapes(self._scenery.of(chunks))
        self._make(area)
        land = self.land
        differing = Shapes(self._scenery.of(chunks)).differing_from(scenery)
        revision.scenery += blocks_around(differing, self.tract.art.meshes, land)
        # Its neighbours in other areas make the corners on their edges too, so the first to come notes those.
        shifted = land.heights[corners_in(area)] != heights
        holes = land.solid[tiles] != solid
        y, x = np.nonzero(shifted | np.pad(holes, (0, 1)))
        if len(x):
            left, top, right, bottom = area_around(x + area[0], y + area[1])
            reshaped = self.tract.within((left - 1, top - 1, right, bottom))
            levels = np.append(land.heights[corners_in(reshaped)], heights[shifted])
            low = land.base if holes.any() or land.sided[tiles_in(reshaped)].any() else float(levels.min())
            revision.ground.append(Block(moved(reshaped, -land.margin, -land.margin), low, float(levels.max())))

    def _make(self, area: Area) -> None:
        """Everything in an area of whole chunks."""
        tract, land = self.tract, self.land
        terrain = tract.terrain
        tiles = tiles_in(area)
        land.heights[corners_in(area)] = heights = terrain.heights[corners_in(area)] * np.float32(STEP)
        land.solid[tiles] = (tract.shown if tract.margin else terrain.solid)[tiles]
        land.main_diagonal[tiles] = terrain.main_diagonal[tiles]
        land.colours[tiles] = self._colours(area)
        if not tract.margin:
            solid = with_rim(terrain.solid, area, 1, not self._sided)
            inland = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
            land.sided[tiles] = tract.shown[tiles] & ~inland
        reach = self._plant(area)
        corners = [heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]]
        lows = np.where(land.sided[tiles], np.float32(land.base), np.minimum.reduce(corners) - _SCENERY_ROOTS)
        spans = land.chunk_spans[tiles_in(_in_chunks(area))]
        spans[..., 0] = -_chunk_peaks(-lows)
        spans[..., 1] = _chunk_peaks(np.maximum.reduce(corners)) + np.float32(reach)
        # These two serve only to cull, so they needn't shrink again.
        self.land = land._replace(
            peak=max(land.peak, float(spans[..., 1].max())),
            overhang=max(land.overhang, reach),
            scenery=self._scenery.instances,
            scenery_runs=self._scenery.runs,
            litter=self._litter.instances,
            litter_runs=self._litter.runs,
        )

    def _plant(self, area: Area) -> float:
        """Returns how far any of it reaches from its tile."""
        chunks = self._chunks_in(area)
        placed = planting.scenery(self.tract, area)
        homes = self._homes_of(placed)
        reach = float((self.tract.art.meshes.radii[placed["mesh"]] * placed["axes"][:, 1, 1]).max(initial=1))
        if self._ledged:
            facets, x, y = ledges(self.tract, area)
            placed, homes = joined([placed, facets]), np.append(homes, self._chunk_at(x, y))
            reach = max(reach, LEDGE_REACH + 0.2) if len(facets) else reach
        self._scenery.put(chunks, placed, homes)
        if self.land.pictured:
            litter = planting.litter(self.tract, area)
            self._litter.put(chunks, litter, self._homes_of(litter))
        return reach

    def _homes_of(self, plants: Array) -> Array:
        origins = plants["origin"]
        x, y = ((origins[:, axis] + self.tract.margin).astype(np.intp) for axis in (0, 2))
        return self._chunk_at(x, y)

    def _chunk_at(self, x: Array, y: Array) -> Array:
        return np.asarray(y // CHUNK * self.land.chunk_spans.shape[1] + x // CHUNK)

    def _chunks_in(self, area: Area) -> Array:
        left, top, right, bottom = area
        return self._chunk_at(np.arange(left, right, CHUNK), np.arange(top, bottom, CHUNK)[:, None]).ravel()

    def _colours(self, area: Area) -> Array:
        """Under a picture they show only on the minimap."""
        tract = self.tract
        terrain = tract.terrain
        tiles = tiles_in(area)
        colours = packed(np.array([tract.rgb(ground.colour) for ground in terrain.grounds]).T)[terrain.ground[tiles]]
        colours[~terrain.water[tiles] & (terrain.slope[tiles] > MAX_SLOPE)] = tract.colour("cliff")
        if terrain.colours is not None:
            own = terrain.colours[tiles]
            colours[own != 0] = packed(evened(own[own != 0]))
        if self.land.pictured:
            wet = mean_around(with_rim(terrain.water, area, 1), 1)[1:-1, 1:-1] > 0
            colours |= np.where(wet, np.uint32(PICTURED_NEAR_WATER << 24), np.uint32(PICTURED << 24))
        return np.asarray(colours)


def _base_of(terrain: Terrain) -> float:
    return terrain.height_range[0] * STEP - _EARTH_DEPTH


def _in_chunks(area: Area) -> Area:
    return area[0] // CHUNK, area[1] // CHUNK, -(-area[2] // CHUNK), -(-area[3] // CHUNK)


def _chunk_peaks(values: Array) -> Array:
    for axis in (0, 1):
        values = np.maximum.reduceat(values, np.arange(0, values.shape[axis], CHUNK), axis)
    return values
