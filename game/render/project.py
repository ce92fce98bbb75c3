"""From the world to the screen: cull, transform, light and clip, giving a list of flat triangles.

A projected vertex is a tuple (x·w, y·w, depth·w, w, distance in front of the near plane). The kernels count
every triangle even when the list is full, so that the caller can make room and run them again.
"""

import math
from typing import NamedTuple

import numpy as np

from game.arrays import Array, Floats, Record
from game.jit import helper, kernel
from game.render.lens import Lens
from game.render.meshes import Land, Meshes

Vertex = tuple[float, float, float, float, float]
Vector = tuple[float, float, float]

TRIANGLE = np.dtype(
    [(name, np.float32) for name in ("x0", "y0", "x1", "y1", "x2", "y2")]  # from the top down
    + [(name, np.float32) for name in ("depth", "depth_dx", "depth_dy")]  # at the top corner
    + [("colour", np.uint32), ("id", np.uint32)]
)

_TURF = 0.09  # the thickness of the green rim on the land's sides
_DRAPE_RISE = 2.0  # how much the ground under a draped mesh may differ from that under its origin


class Light(NamedTuple):
    towards_sun: Vector
    sun: Vector  # red, green and blue
    sky: Vector
    glow: float  # 0 by day and 1 at night, for windows and flames


@kernel
def visible_chunks(lens: Lens, land: Land, side: int, chunks: Array) -> int:
    """Fill `chunks` with the indices of those that reach into the view, and count them."""
    rows, columns = land.chunk_spans.shape[:2]
    planes = lens.planes
    half = side / 2 + 1  # scenery may lean out of its chunk
    count = 0
    for row in range(rows):
        for column in range(columns):
            low, high = land.chunk_spans[row, column, 0], land.chunk_spans[row, column, 1]
            centre = ((column + 0.5) * side, (low + high) / 2.0, (row + 0.5) * side)
            seen = True
            for p in range(5):
                extent = half * (abs(planes[p, 0]) + abs(planes[p, 2])) + (high - low) / 2 * abs(planes[p, 1])
                seen &= _row_times(planes, p, centre) >= -extent
            if seen:
                chunks[count] = row * columns + column
                count += 1
    return count


@kernel
def project_land(
    lens: Lens, light: Light, land: Land, chunks: Array, side: int, ids: tuple[int, int], out: Array, count: int
) -> int:
    """Append the ground of `chunks`. `ids` are those of tile 0 and of the earthen sides."""
    height, width = land.solid.shape
    columns = land.chunk_spans.shape[1]
    for chunk in chunks:
        left, top = chunk % columns * side, chunk // columns * side
        for y in range(top, min(top + side, height)):
            for x in range(left, min(left + side, width)):
                if land.solid[y, x]:
                    count = _tile_top(lens, light, land, x, y, ids[0] + y * width + x, out, count)
                    if _on_an_edge(land, x, y):
                        count = _tile_sides(lens, light, land, x, y, ids[1], out, count)
    return count


@helper
def _tile_top(lens: Lens, light: Light, land: Land, x: int, y: int, tile_id: int, out: Array, count: int) -> int:
    a, b = _corner(land, x, y), _corner(land, x, y + 1)
    c, d = _corner(land, x + 1, y + 1), _corner(land, x + 1, y)
    if not land.main_diagonal[y, x]:
        a, b, c, d = b, c, d, a
    first, second, third = _vertex(lens, a, 0.0), _vertex(lens, b, 0.0), _vertex(lens, c, 0.0)
    for half in range(2):
        if half:
            b, c = c, d
            second, third = third, _vertex(lens, d, 0.0)
        if _faces_camera(first, second, third):
            colour = _lit(light, land.colours[y, x, half], a, b, c)
            count = _emit(lens, first, second, third, colour, tile_id, out, count)
    return count


@helper
def _on_an_edge(land: Land, x: int, y: int) -> bool:
    height, width = land.solid.shape
    if not (0 < x < width - 1 and 0 < y < height - 1):
        return True
    return not (land.solid[y, x - 1] & land.solid[y, x + 1] & land.solid[y - 1, x] & land.solid[y + 1, x])


@kernel
def _tile_sides(lens: Lens, light: Light, land: Land, x: int, y: int, side_id: int, out: Array, count: int) -> int:
    height, width = land.solid.shape
    dx, dy = 1, 0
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
            colour = _lit(light, land.side_colours[layer], left, low_left, low_right)
            for b, c in ((low_left, low_right), (low_right, right)):
                first, second, third = _vertex(lens, left, 0.0), _vertex(lens, b, 0.0), _vertex(lens, c, 0.0)
                if _faces_camera(first, second, third):
                    count = _emit(lens, first, second, third, colour, side_id, out, count)
            left, right = low_left, low_right
    return count


@kernel
def project_instances(
    lens: Lens,
    light: Light,
    land: Land,
    meshes: Meshes,
    placed: Array,
    runs: Array,
    scratch: Floats,
    out: Array,
    count: int,
) -> int:
    """Append the instances in each (start, stop) of `runs`. `scratch` is [most vertices, 8]."""
    for run in range(len(runs)):
        for index in range(runs[run, 0], runs[run, 1]):
            instance = placed[index]
            if not _in_view(lens, land, instance, meshes.radii[instance["mesh"]]):
                continue
            _transform(lens, land, meshes, instance, scratch)
            first_face, face_count = meshes.ranges[instance["mesh"], 2], meshes.ranges[instance["mesh"], 3]
            for face in range(first_face, first_face + face_count):
                i, j, k = meshes.faces[face, 0], meshes.faces[face, 1], meshes.faces[face, 2]
                first, second, third = _projected(scratch, i), _projected(scratch, j), _projected(scratch, k)
                if not _faces_camera(first, second, third):
                    continue
                colour = int(np.int64(instance["tint"]))
                if not instance["unlit"]:
                    paint = _tinted(meshes.colours[face], colour)
                    colour = _lit(light, paint, _placed(scratch, i), _placed(scratch, j), _placed(scratch, k))
                count = _emit(lens, first, second, third, colour, int(np.int64(instance["id"])), out, count)
    return count


@helper
def _in_view(lens: Lens, land: Land, instance: Record, radius: float) -> bool:
    axes, origin = instance["axes"], instance["origin"]
    stretch = 0.0
    for row in range(3):
        stretch += axes[row, 0] ** 2 + axes[row, 1] ** 2 + axes[row, 2] ** 2
    reach = radius * math.sqrt(stretch)
    x, height, y = np.float64(origin[0]), np.float64(origin[1]), np.float64(origin[2])
    if instance["draped"]:
        height += _surface(land, x, y)
        reach += reach + _DRAPE_RISE
    seen = True
    for p in range(5):
        seen &= _row_times(lens.planes, p, (x, height, y)) >= -reach
    return seen


@helper
def _transform(lens: Lens, land: Land, meshes: Meshes, instance: Record, scratch: Floats) -> None:
    axes, origin = instance["axes"], instance["origin"]
    first, count = meshes.ranges[instance["mesh"], 0], meshes.ranges[instance["mesh"], 1]
    for i in range(count):
        source = np.uint32(first + i)
        u, v, w = meshes.vertices[source, 0], meshes.vertices[source, 1], meshes.vertices[source, 2]
        x = np.float64(origin[0]) + (axes[0, 0] * u + axes[0, 1] * v + axes[0, 2] * w)
        height = np.float64(origin[1]) + (axes[1, 0] * u + axes[1, 1] * v + axes[1, 2] * w)
        y = np.float64(origin[2]) + (axes[2, 0] * u + axes[2, 1] * v + axes[2, 2] * w)
        if instance["draped"]:
            height += _surface(land, x, y)
        vertex = _vertex(lens, (x, height, y), np.float64(instance["bias"]))
        scratch[i, 0], scratch[i, 1], scratch[i, 2], scratch[i, 3], scratch[i, 4] = vertex
        scratch[i, 5], scratch[i, 6], scratch[i, 7] = x, height, y


@helper
def _projected(scratch: Floats, i: int) -> Vertex:
    return scratch[i, 0], scratch[i, 1], scratch[i, 2], scratch[i, 3], scratch[i, 4]


@helper
def _placed(scratch: Floats, i: int) -> Vector:
    return scratch[i, 5], scratch[i, 6], scratch[i, 7]


@helper
def _corner(land: Land, x: int, y: int) -> Vector:
    return float(x), np.float64(land.heights[np.uint32(y), np.uint32(x)]), float(y)


@helper
def _surface(land: Land, x: float, y: float) -> float:
    """As `Terrain.surface`."""
    height, width = land.solid.shape
    x, y = min(max(x, 0.0), float(width)), min(max(y, 0.0), float(height))
    column, row = min(int(x), width - 1), min(int(y), height - 1)
    u, v = x - column, y - row
    nw, ne = land.heights[row, column], land.heights[row, column + 1]
    sw, se = land.heights[row + 1, column], land.heights[row + 1, column + 1]
    fold = min(u, v) if land.main_diagonal[row, column] else max(u + v - 1, 0.0)
    return float(nw + (ne - nw) * u + (sw - nw) * v + (nw - ne - sw + se) * fold)


@helper
def _row_times(matrix: Floats, row: int, point: Vector) -> float:
    return float(matrix[row, 0] * point[0] + matrix[row, 1] * point[1] + matrix[row, 2] * point[2] + matrix[row, 3])


@helper
def _vertex(lens: Lens, point: Vector, bias: float) -> Vertex:
    depth, w = _row_times(lens.matrix, 2, point), _row_times(lens.matrix, 3, point)
    if bias:
        depth += bias / max(w, 0.1) if lens.perspective else bias
    return (
        _row_times(lens.matrix, 0, point),
        _row_times(lens.matrix, 1, point),
        depth,
        w,
        _row_times(lens.planes, 0, point),
    )


@helper
def _faces_camera(a: Vertex, b: Vertex, c: Vertex) -> bool:
    """By a determinant that holds for corners behind the eye too."""
    facing = (
        a[0] * (b[1] * c[3] - c[1] * b[3]) - b[0] * (a[1] * c[3] - c[1] * a[3]) + c[0] * (a[1] * b[3] - b[1] * a[3])
    )
    return facing < 0


@helper
def _tinted(colour: int, tint: int) -> int:
    share = tint >> 24
    red_blue = ((colour & 0xFF00FF) * (256 - share) + (tint & 0xFF00FF) * share) >> 8
    green = ((colour & 0xFF00) * (256 - share) + (tint & 0xFF00) * share) >> 8
    return (colour & 0xFF000000) | (red_blue & 0xFF00FF) | (green & 0xFF00)


@helper
def _lit(light: Light, paint: int, a: Vector, b: Vector, c: Vector) -> int:
    """The colour in full sun, with the sun's share of it in the top byte."""
    ux, uy, uz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    vx, vy, vz = c[0] - a[0], c[1] - a[1], c[2] - a[2]
    nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    scale = np.float32(1) / np.sqrt(np.float32(nx * nx + ny * ny + nz * nz + 1e-30))
    towards = light.towards_sun
    sun = max((nx * towards[0] + ny * towards[1] + nz * towards[2]) * scale, 0.0)
    # Light bounces back from the side away from the sun, so shaded walls stay bright and differ from each other.
    sky = 1.0 + (0.02 * nx + 0.16 * max(-nz, 0.0)) * scale
    red = light.sky[0] * sky + light.sun[0] * sun
    green = light.sky[1] * sky + light.sun[1] * sun
    blue = light.sky[2] * sky + light.sun[2] * sun
    share = np.float32(light.sun[1] * sun) / np.float32(green)
    red, green, blue = (paint >> 16 & 255) * red, (paint >> 8 & 255) * green, (paint & 255) * blue
    if paint >> 24:
        # Lamplight is amber whatever it falls on: tinting would turn grass lime and plaster pink.
        glow, pale = light.glow * (paint >> 24) / 255, ((paint >> 16 & 255) + (paint >> 8 & 255)) / 2
        red, green, blue = (
            red + (1.7 * pale - red) * glow,
            green + (1.0 * pale - green) * glow,
            blue + (0.4 * pale - blue) * glow,
        )
        share *= np.float32(1 - glow)
    return int(share * 255) << 24 | min(int(red), 255) << 16 | min(int(green), 255) << 8 | min(int(blue), 255)


@helper
def _emit(lens: Lens, a: Vertex, b: Vertex, c: Vertex, colour: int, owner: int, out: Array, count: int) -> int:
    if min(a[4], b[4], c[4]) >= 0:
        return _append(lens, a, b, c, colour, owner, out, count)
    if max(a[4], b[4], c[4]) < 0:
        return count
    return _append_clipped(lens, a, b, c, colour, owner, out, count)


@kernel
def _append_clipped(
    lens: Lens, a: Vertex, b: Vertex, c: Vertex, colour: int, owner: int, out: Array, count: int
) -> int:
    """Cut off what lies behind the near plane, which leaves one triangle or two."""
    while not (a[4] >= 0 and c[4] < 0):
        a, b, c = b, c, a
    if b[4] >= 0:
        crossing = _crossing(b, c)
        count = _append(lens, a, b, crossing, colour, owner, out, count)
    else:
        crossing = _crossing(a, b)
    return _append(lens, a, crossing, _crossing(a, c), colour, owner, out, count)


@helper
def _crossing(inside: Vertex, outside: Vertex) -> Vertex:
    t = inside[4] / (inside[4] - outside[4])
    return (
        inside[0] + (outside[0] - inside[0]) * t,
        inside[1] + (outside[1] - inside[1]) * t,
        inside[2] + (outside[2] - inside[2]) * t,
        inside[3] + (outside[3] - inside[3]) * t,
        0.0,
    )


@helper
def _on_screen(vertex: Vertex) -> Vector:
    scale = 1.0 if vertex[3] == 1 else 1 / vertex[3]
    return vertex[0] * scale, vertex[1] * scale, vertex[2] * scale


@helper
def _append(
    lens: Lens, first: Vertex, second: Vertex, third: Vertex, colour: int, owner: int, out: Array, count: int
) -> int:
    a, b, c = _on_screen(first), _on_screen(second), _on_screen(third)
    if b[1] < a[1]:
        a, b = b, a
    if c[1] < b[1]:
        b, c = c, b
    if b[1] < a[1]:
        a, b = b, a
    left, right = min(a[0], b[0], c[0]), max(a[0], b[0], c[0])
    if not (_spans_a_centre(a[1], c[1], lens.height) and _spans_a_centre(left, right, lens.width)):
        return count
    area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
    if area == 0:
        return count
    if count < len(out):
        triangle, per_area = out[np.uint64(count)], 1 / area
        triangle["x0"], triangle["y0"], triangle["depth"] = a
        triangle["x1"], triangle["y1"], triangle["x2"], triangle["y2"] = b[0], b[1], c[0], c[1]
        triangle["depth_dx"] = ((b[2] - a[2]) * (c[1] - a[1]) - (c[2] - a[2]) * (b[1] - a[1])) * per_area
        triangle["depth_dy"] = ((c[2] - a[2]) * (b[0] - a[0]) - (b[2] - a[2]) * (c[0] - a[0])) * per_area
        triangle["colour"], triangle["id"] = colour, owner
    return count + 1


@helper
def _spans_a_centre(low: float, high: float, size: int) -> bool:
    """Judged on the rounded numbers that the rasteriser will get."""
    first, stop = np.ceil(np.float32(low) - 0.5), np.ceil(np.float32(high) - 0.5)
    return bool(max(first, 0.0) < min(stop, float(size)))
