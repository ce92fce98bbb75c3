"""Meshes, instances of them, and the land: what the renderer is given to draw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array, Floats, Mask
from game.base.jit import helper
from game.render.textures import Textures

CHUNK = 8  # tiles along each side of the squares that are culled whole
OUTLINE_SHIFT = 30  # a triangle carries its outline in the bits of its id from here up

_UNTURNED = np.eye(3)

INSTANCE = np.dtype(
    [
        ("mesh", np.int32),
        ("id", np.uint32),
        ("tint", np.uint32),  # 0xAARRGGBB, mixed into the mesh's colours by AA
        ("draped", np.bool_),  # each vertex is lifted by the ground's height under it
        ("unlit", np.bool_),  # drawn in the tint's colour alone
        ("outline", np.uint8),  # 1 to 3 for an object that shows in one of the scene's colours where it is hidden
        ("opacity", np.uint8),  # of a mark or an effect
        ("bias", np.float32),  # units towards the camera, for depth only
        ("axes", np.float32, (3, 3)),
        ("origin", np.float32, (3,)),
    ],
    align=True,
)
RAW_INSTANCE = np.dtype(f"V{INSTANCE.itemsize}")  # which numpy copies whole, and not field by field


MESH = np.dtype(
    [(name, np.int32) for name in ("first_vertex", "vertices", "first_face", "stop_face")]
    + [(name, np.int32) for name in ("first_textured", "stop_textured", "style")]
    + [("radius", np.float32)]  # of a sphere about its origin that holds it
    + [("coarse", np.int32), ("coarse_error", np.float32)]  # the mesh that stands in when it is small on screen
)
TEXTURED_FACE = np.dtype(
    [
        ("corners", np.uint32, (3,)),
        ("colour", np.uint32),
        ("level", np.int32),
        ("uvs", np.float32, (3, 2)),
        ("wraps", np.int32),  # 1 if it reaches past the edge of its texture
    ]
)


class Meshes(NamedTuple):
    vertices: Array  # float32 [n, 3]
    faces: Array  # uint32 [n, 3], counted from the mesh's first vertex
    colours: Array  # uint32 for each face; the top byte is how much it glows at night
    textured: Array  # the other faces
    table: Array  # a row for each mesh
    textures: Textures
    most_vertices: int

    @property
    def radii(self) -> Array:
        return self.table["radius"]


class Land(NamedTuple):
    heights: Array  # float32 world units at each corner
    solid: Mask
    sided: Mask  # where it has an earthen side, if it is at the edge
    main_diagonal: Mask
    colours: Array  # uint32 [y, x], with `raster.PICTURED` or the like in the top byte where a picture replaces it
    base: float  # how low the earthen sides reach
    peak: float  # how high the scenery does
    overhang: float  # how far the scenery may lean out of its chunk
    side_colours: Array  # uint32 [2]: the turf, and the earth below it
    chunk_spans: Array  # float32 [y, x, 2]: the lowest and highest point in each chunk; `base` where it has sides
    scenery: Array  # instances, of which only those in a run count
    scenery_runs: Array  # int64 [chunk, 2]: where each chunk's start and stop
    litter: Array  # as the scenery, but small, and with no depth, id or shadow
    litter_runs: Array
    pictured: bool
    margin: int  # of the land beyond a map's border: how far north and west of the map it begins


@helper
def surface(land: Land, x: float, y: float) -> float:
    """As `Terrain.surface`."""
    height, width = land.solid.shape
    x = min(max(x, 0.0), float(width))
    y = min(max(y, 0.0), float(height))
    column = min(int(x), width - 1)
    row = min(int(y), height - 1)
    u = x - column
    v = y - row
    nw = land.heights[row, column]
    ne = land.heights[row, column + 1]
    sw = land.heights[row + 1, column]
    se = land.heights[row + 1, column + 1]
    fold = min(u, v) if land.main_diagonal[row, column] else max(u + v - 1, 0.0)
    return float(nw + (ne - nw) * u + (sw - nw) * v + (nw - ne - sw + se) * fold)


def instances(mesh: ArrayLike, origins: ArrayLike, axes: ArrayLike | None = None, **fields: ArrayLike) -> Array:
    """One instance at each origin. Every other argument is one value, or one for each."""
    points = np.asarray(origins).reshape(-1, 3)
    made = np.zeros(len(points), INSTANCE)
    made["mesh"] = mesh
    made["origin"] = points
    made["axes"] = _UNTURNED if axes is None else axes
    for name, value in fields.items():
        made[name] = value
    return made


def joined(groups: Sequence[Array]) -> Array:
    # As bytes, because numpy joins structured arrays field by field, which is many times slower.
    return np.frombuffer(bytearray().join([group.tobytes() for group in groups]), INSTANCE)


def chosen(group: Array, which: Mask) -> Array:
    """As `group[which]`, but many times faster."""
    return np.asarray(group.view(RAW_INSTANCE).compress(which).view(INSTANCE))


def places_in(runs: Array) -> Array:
    """Every index from the start to the stop of each run."""
    counts = runs[:, 1] - runs[:, 0]
    return np.asarray(np.arange(counts.sum()) + np.repeat(runs[:, 1] - counts.cumsum(), counts))


def in_runs(group: Array, runs: Array) -> Array:
    return np.asarray(group.view(RAW_INSTANCE).take(places_in(runs)).view(INSTANCE))


def turned(angles: ArrayLike, scales: ArrayLike = 1.0) -> Floats:
    """Axes [n, 3, 3] that turn +x towards +y on the map by `angles` radians."""
    radians, sizes = np.asarray(angles, np.float64).ravel(), np.asarray(scales, np.float64).ravel()
    cos, sin = np.cos(radians) * sizes, np.sin(radians) * sizes
    axes = np.zeros((len(cos), 3, 3))
    axes[:, 0, 0] = axes[:, 2, 2] = cos
    axes[:, 2, 0] = sin
    axes[:, 0, 2] = -sin
    axes[:, 1, 1] = sizes
    return axes
