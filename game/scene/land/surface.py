"""Makes the renderer's `Land` from a tract."""

from dataclasses import replace

import numpy as np

from game.base.arrays import Array
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.render.meshes import CHUNK, Land, joined
from game.render.raster import PICTURED, PICTURED_NEAR_WATER
from game.scene.art import Art
from game.scene.land import planting
from game.scene.land.cliffs import ledges
from game.scene.land.noise import mean_around
from game.scene.land.tract import Tract, channels, evened, packed
from game.terrain import MAX_SLOPE, STEP, Terrain

_EARTH_DEPTH = 0.9
_SCENERY_ROOTS = 0.8


def build_land(terrain: Terrain, art: Art, painted: Array | None = None) -> Land:
    """In plain colours. `painted` has the colour of a map's own art where that lies on the land, and 0 elsewhere."""
    bare = None if painted is None else painted != 0
    if painted is not None:
        terrain = replace(
            terrain, colours=np.where(painted, painted, 0 if terrain.colours is None else terrain.colours)
        )
    return land_of(Tract(terrain, art, art.landscape(DEFAULT_LANDSCAPE), bare=bare), pictured=False, sided=True)


def land_of(tract: Tract, pictured: bool, sided: bool) -> Land:
    """`sided` is whether the map's edge has an earthen wall, as its holes do."""
    terrain = tract.terrain
    heights = terrain.heights.astype(np.float32) * np.float32(STEP)
    base = float(heights.min()) - _EARTH_DEPTH
    corners = [heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]]
    solid = np.pad(terrain.solid, 1, constant_values=not sided)
    inland = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    lows = np.where(inland, np.minimum.reduce(corners) - _SCENERY_ROOTS, np.float32(base))
    plants = planting.scenery(tract)
    reach = float((tract.art.meshes.radii[plants["mesh"]] * plants["axes"][:, 1, 1]).max(initial=1))
    highest = _chunk_peaks(np.maximum.reduce(corners)) + np.float32(reach)
    scenery, scenery_starts = _by_chunk(joined([plants, ledges(tract)]) if pictured else plants, tract)
    litter, litter_starts = _by_chunk(planting.litter(tract) if pictured else joined([]), tract)
    colours = _plain_colours(tract)
    if pictured:  # so they show only on the minimap, which has no other light
        colours = packed(channels(colours) * (1 + np.clip(corners[0] - np.median(heights), -1, 1) * 0.16))
        wet = mean_around(terrain.water, 1) > 0
        colours |= np.where(wet, PICTURED_NEAR_WATER, PICTURED).astype(np.uint32) << 24
    return Land(
        heights=heights,
        solid=tract.shown if tract.margin else terrain.solid,
        sided=tract.shown & ~inland & (not tract.margin),
        kinds=terrain.ground,
        main_diagonal=terrain.main_diagonal,
        colours=colours,
        base=base,
        peak=float(highest.max()),
        overhang=reach,
        side_colours=np.array([tract.colour("turf"), tract.colour("earth")], np.uint32),
        chunk_spans=np.stack([-_chunk_peaks(-lows), highest], axis=-1),
        scenery=scenery,
        scenery_starts=scenery_starts,
        litter=litter,
        litter_starts=litter_starts,
        pictured=pictured,
        margin=tract.margin,
    )


def _by_chunk(placed: Array, tract: Tract) -> tuple[Array, Array]:
    """In order of chunk, and where each chunk's begin."""
    rows, columns = (-(-side // CHUNK) for side in tract.terrain.ground.shape)
    x, y = ((placed["origin"][:, ::2] + tract.margin).astype(np.intp) // CHUNK).clip(0, (columns - 1, rows - 1)).T
    chunks = y * columns + x
    order = np.argsort(chunks, kind="stable")
    return placed.take(order), np.searchsorted(chunks[order], np.arange(rows * columns + 1))


def _chunk_peaks(values: Array) -> Array:
    padded = np.pad(values, [(0, -side % CHUNK) for side in values.shape], mode="edge")
    return np.asarray(padded.reshape(len(padded) // CHUNK, CHUNK, -1, CHUNK).max(axis=(1, 3)))


def _plain_colours(tract: Tract) -> Array:
    terrain = tract.terrain
    colours = packed(np.array([tract.rgb(ground.colour) for ground in terrain.grounds]).T)[terrain.ground]
    colours[~terrain.water & (terrain.slope > MAX_SLOPE)] = tract.colour("cliff")
    if terrain.colours is not None:
        colours[terrain.colours != 0] = packed(evened(terrain.colours[terrain.colours != 0]))
    return np.asarray(colours)
