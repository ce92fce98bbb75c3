"""Culls the land and instances, and appends their faces to a list of triangles."""

import math
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Floats, Mask, Record
from game.base.jit import helper, kernel, signed, subroutine
from game.render import styles
from game.render.faces import Light, Vector, emit, lit, project_corner, row_times, shows, tinted
from game.render.lens import Lens
from game.render.mapping import append_textured
from game.render.meshes import CHUNK, OUTLINE_SHIFT, Land, Meshes, surface
from game.render.raster import PICTURED

_Axis = tuple[np.float32, np.float32, np.float32]

LAND_CORNERS = (CHUNK + 1) ** 2 + 4

_TURF = 0.09  # the thickness of the green rim on the land's sides
_DRAPE_RISE = 2.0  # how much the ground under a draped mesh may differ from that under its origin
_USUAL_STRETCH = 1.26  # an instance that is enlarged by more keeps its detail for longer
_SQUARE_ON = 0.01  # within this of square to the view, rounding must not mirror a sprite
_BLOCK = 8  # chunks along each side of the squares that are culled first


class Room(NamedTuple):
    """Where faces are projected."""

    corners: Array
    triangles: Array
    mappings: Array


@helper
def sphere_in_view(lens: Lens, centre: Vector, radius: float) -> bool:
    seen = True
    for plane in range(5):
        seen &= row_times(lens.planes, plane, centre) >= -radius
    return seen


def in_view(lens: Lens, points: Floats, radius: float | Floats) -> Mask:
    """As `sphere_in_view`, for many points."""
    return np.asarray((lens.planes[:, :3] @ points.T + (lens.planes[:, 3:] + radius)).min(axis=0) >= 0)


@helper
def _chunks_in_view(lens: Lens, land: Land, column: int, row: int, count: int, low: float, high: float) -> bool:
    planes = lens.planes
    half = count * CHUNK / 2
    centre = (column * CHUNK + half - land.margin, (low + high) / 2.0, row * CHUNK + half - land.margin)
    seen = True
    for p in range(5):
        extent = (half + land.overhang) * (abs(planes[p, 0]) + abs(planes[p, 2])) + (high - low) / 2 * abs(planes[p, 1])
        seen &= row_times(planes, p, centre) >= -extent
    return seen


@kernel
def visible_chunks(lens: Lens, land: Land, chunks: Array) -> int:
    """List those that reach into the window, and count them."""
    rows, columns = land.chunk_spans.shape[:2]
    count = 0
    for top in range(0, rows, _BLOCK):
        for left in range(0, columns, _BLOCK):
            if not _chunks_in_view(lens, land, left, top, _BLOCK, land.base, land.peak):
                continue
            for row in range(top, min(top + _BLOCK, rows)):
                for column in range(left, min(left + _BLOCK, columns)):
                    low = land.chunk_spans[row, column, 0]
                    high = land.chunk_spans[row, column, 1]
                    if _chunks_in_view(lens, land, column, row, 1, np.float64(low), np.float64(high)):
                        chunks[count] = row * columns + column
                        count += 1
    return count


@kernel
def project_land(
    lens: Lens, light: Light, land: Land, chunks: Array, ids: tuple[int, int], room: Room, count: int
) -> int:
    """Append the ground of `chunks`. `ids` are those of tile 0 and of the earthen sides."""
    corners, out, _ = room
    height, width = land.solid.shape
    columns = land.chunk_spans.shape[1]
    for chunk in chunks:
        left = chunk % columns * CHUNK
        top = chunk // columns * CHUNK
        right = min(left + CHUNK, width)
        bottom = min(top + CHUNK, height)
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                project_corner(lens, _corner(land, x, y), 0.0, corners, (y - top) * (CHUNK + 1) + x - left)
        has_sides = land.chunk_spans[chunk // columns, chunk % columns, 0] <= np.float32(land.base)
        for y in range(top, bottom):
            for x in range(left, right):
                row = np.uint64(y)
                column = np.uint64(x)
                if not land.solid[row, column]:
                    continue
                a = (y - top) * (CHUNK + 1) + x - left
                b = a + CHUNK + 1
                c = a + CHUNK + 2
                d = a + 1
                if not corners[a]["outside"] & corners[b]["outside"] & corners[c]["outside"] & corners[d]["outside"]:
                    if not land.main_diagonal[row, column]:
                        a, b, c, d = b, c, d, a
                    for half in range(2):
                        face = (a, c, d) if half else (a, b, c)
                        if shows(corners, face):
                            colour = signed(land.colours[row, column])
                            if not land.pictured:
                                colour = lit(light, colour, corners, face)
                            owner = ids[1] if land.margin else ids[0] + y * width + x
                            count = emit(lens, corners, face, (colour, owner), out, count)
                if has_sides and land.sided[row, column]:
                    count = _tile_sides(lens, light, land, x, y, ids[1], corners, out, count)
    return count


@helper
def _corner(land: Land, x: int, y: int) -> Vector:
    return float(x - land.margin), np.float64(land.heights[np.uint64(y), np.uint64(x)]), float(y - land.margin)


@subroutine
def _tile_sides(
    lens: Lens, light: Light, land: Land, x: int, y: int, side_id: int, corners: Array, out: Array, count: int
) -> int:
    height, width = land.solid.shape
    dx = 1
    dy = 0
    first = LAND_CORNERS - 4
    for _ in range(4):
        dx, dy = -dy, dx
        if 0 <= x + dx < width and 0 <= y + dy < height and land.solid[y + dy, x + dx]:
            continue
        # The two ends of this edge, left and right as seen from outside.
        left = _corner(land, x + (1 + dx - dy) // 2, y + (1 + dy + dx) // 2)
        right = _corner(land, x + (1 + dx + dy) // 2, y + (1 + dy - dx) // 2)
        for layer in range(2):
            low_left = (left[0], land.base if layer else left[1] - _TURF, left[2])
            low_right = (right[0], land.base if layer else right[1] - _TURF, right[2])
            for index, point in enumerate((left, low_left, low_right, right)):
                project_corner(lens, point, 0.0, corners, first + index)
            for half in range(2):
                face = (first, first + 1 + half, first + 2 + half)
                if shows(corners, face):
                    colour = lit(light, signed(land.side_colours[layer]), corners, face)
                    count = emit(lens, corners, face, (colour, side_id), out, count)
            left = low_left
            right = low_right
    return count


@kernel
def project_instances(
    lens: Lens,
    light: Light,
    land: Land,
    meshes: Meshes,
    placed: Array,
    runs: Array,
    coarse_below: float,
    translucent: bool,
    style: int,
    room: Room,
    count: int,
) -> int:
    """Append the instances in each (start, stop) of `runs`, coarsely where a unit is under `coarse_below` pixels.

    A `translucent` triangle is never shaded, so the top byte of its colour holds its opacity and not the sun's share.
    `style` is added to each mesh's own.
    """
    corners, out, mappings = room
    for run in range(len(runs)):
        for index in range(runs[run, 0], runs[run, 1]):
            instance = placed[index]
            centre, stretch, reach = _bounds(land, meshes, instance)
            if not sphere_in_view(lens, centre, reach):
                continue
            mesh = meshes.table[np.uint64(instance["mesh"])]
            pixels = lens.pixels_per_unit * max(stretch / _USUAL_STRETCH, 1.0)
            while pixels * mesh["coarse_error"] < coarse_below * row_times(lens.matrix, 3, centre):
                mesh = meshes.table[np.uint64(mesh["coarse"])]
            _project_corners(lens, land, meshes, mesh, instance, corners)
            tint = signed(instance["tint"])
            owner = signed(instance["id"]) | signed(instance["outline"]) << OUTLINE_SHIFT
            paved = land.pictured and mesh["style"] & styles.PAVED != 0
            top_byte = signed(instance["opacity"]) if translucent else PICTURED if paved else 0
            kept_bits = 0xFFFFFF if translucent or paved else 0xFFFFFFFF
            for number in range(mesh["first_face"], mesh["stop_face"]):
                at = np.uint64(number)
                face = signed(meshes.faces[at, 0]), signed(meshes.faces[at, 1]), signed(meshes.faces[at, 2])
                if shows(corners, face):
                    colour = tint
                    if not instance["unlit"]:
                        colour = lit(light, tinted(signed(meshes.colours[at]), tint), corners, face)
                    count = emit(lens, corners, face, (colour & kept_bits | top_byte << 24, owner), out, count)
            if mesh["first_textured"] < mesh["stop_textured"]:
                paint = owner, style | mesh["style"], top_byte if translucent else -1
                count = append_textured(lens, light, meshes, mesh, instance, paint, corners, out, mappings, count)
    return count


@kernel
def copy_in_view(lens: Lens, land: Land, meshes: Meshes, placed: Array, out: Array) -> int:
    """Copy the instances that may show, and count them."""
    count = 0
    for index in range(len(placed)):
        centre, _, reach = _bounds(land, meshes, placed[index])
        if sphere_in_view(lens, centre, reach):
            out[count] = placed[index]
            count += 1
    return count


@helper
def _bounds(land: Land, meshes: Meshes, instance: Record) -> tuple[Vector, float, float]:
    """Its middle, its stretch, and the radius of a sphere that holds it."""
    origin = instance["origin"]
    x = np.float64(origin[0])
    height = np.float64(origin[1])
    y = np.float64(origin[2])
    stretch = _stretch(instance)
    reach = stretch * meshes.table[np.uint64(instance["mesh"])]["radius"]
    if instance["draped"]:
        height = height + surface(land, x, y)
        reach = 2 * reach + _DRAPE_RISE
    return (x, height, y), stretch, reach


@helper
def _stretch(instance: Record) -> float:
    """The length of its longest axis. They stand square to each other."""
    axes = instance["axes"]
    longest = np.float32(0)
    for i in range(3):
        longest = max(longest, axes[0, i] * axes[0, i] + axes[1, i] * axes[1, i] + axes[2, i] * axes[2, i])
    return math.sqrt(longest) * 1.001


@helper
def _project_corners(lens: Lens, land: Land, meshes: Meshes, mesh: Record, instance: Record, corners: Array) -> None:
    axes = instance["axes"]
    origin = instance["origin"]
    first = axes[0, 0], axes[1, 0], axes[2, 0]
    second = axes[0, 1], axes[1, 1], axes[2, 1]
    third = axes[0, 2], axes[1, 2], axes[2, 2]
    if mesh["style"] & styles.FACES_VIEW:
        first, second, third = _facing_the_view(lens, mesh["style"], first, second)
    for i in range(mesh["vertices"]):
        source = np.uint64(mesh["first_vertex"] + i)
        u = meshes.vertices[source, 0]
        v = meshes.vertices[source, 1]
        w = meshes.vertices[source, 2]
        x = np.float64(origin[0]) + (first[0] * u + second[0] * v + third[0] * w)
        height = np.float64(origin[1]) + (first[1] * u + second[1] * v + third[1] * w)
        y = np.float64(origin[2]) + (first[2] * u + second[2] * v + third[2] * w)
        if instance["draped"]:
            height += surface(land, x, y)
        project_corner(lens, (x, height, y), np.float64(instance["bias"]), corners, i)


@helper
def _facing_the_view(lens: Lens, style: int, heading: _Axis, up: _Axis) -> tuple[_Axis, _Axis, _Axis]:
    """An instance's axes, from its own first two."""
    east, south = lens.right
    size = math.sqrt(heading[0] ** 2 + heading[1] ** 2 + heading[2] ** 2)
    across = size
    if style & styles.FOLLOWS_HEADING and heading[0] * east + heading[2] * south < -_SQUARE_ON * size:
        across = -size
    if style & styles.FOLLOWS_GRID and east * south > _SQUARE_ON:
        across = -size
    level = np.float32(0)
    back = up[1] * lens.lean[1]
    return (
        (np.float32(east * across), level, np.float32(south * across)),
        (np.float32(up[0] + south * back), np.float32(up[1] * lens.lean[0]), np.float32(up[2] - east * back)),
        (np.float32(-south * size), level, np.float32(east * size)),
    )
