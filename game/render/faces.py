"""Turns one face of the world into flat-lit triangles on a lens's plane.

Corners are projected once into a table, [n, `CORNER`], and faces name its rows. Triangles are counted even when the
list is full, so that the caller can make room and try again.
"""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Floats
from game.base.jit import helper, subroutine
from game.render.lens import Lens

Vector = tuple[float, float, float]
Vertex = tuple[float, float, float, float, float]  # x·w, y·w, depth·w, w, and the distance past the near plane
Face = tuple[int, int, int]

TRIANGLE = np.dtype(
    [(name, np.float32) for name in ("x0", "y0", "x1", "y1", "x2", "y2")]  # from the top down
    + [(name, np.float32) for name in ("depth", "depth_dx", "depth_dy")]  # at the top corner
    + [("colour", np.uint32), ("id", np.uint32)]
    + [("level", np.int32)]  # of its texture, or 0 if it is flat
    + [(name, np.int16) for name in ("left", "top", "right", "bottom")]  # a box round its pixels
)
CORNER = np.dtype(
    [(name, np.float64) for name in ("depth", "east", "up", "south")]
    + [(name, np.float32) for name in ("x", "y", "column", "row")]  # and the first pixel centre at or after each
    + [("bias", np.float64)]
    + [("outside", np.int64)]  # a bit for each side of the window that it lies beyond
)

_TOO_NEAR = 16
_MOST_SHARE = 125  # of 127; above this, a top byte says that the ground is pictured
_BOUNCE = 0.2  # of the sun's red and green, which the ground throws on shaded walls
_SLACK = 0.004  # by which rounding may put a row's end outside its triangle's corners
_FURTHEST = 32_000  # pixels from the plane's origin that a box can hold


class Light(NamedTuple):
    towards_sun: Vector
    sun: Vector  # red, green and blue
    sky: Vector
    glow: float  # 0 by day and 1 at night, for windows and flames
    pictures: Vector = (1.0, 1.0, 1.0)  # what it leaves of art that was painted in daylight
    greying: float = 0.0  # how much of its hue a surface loses, as under the moon


@helper
def row_times(matrix: Floats, row: int, point: Vector) -> float:
    return float(matrix[row, 0] * point[0] + matrix[row, 1] * point[1] + matrix[row, 2] * point[2] + matrix[row, 3])


@helper
def _vertex(lens: Lens, point: Vector, bias: float) -> Vertex:
    matrix = lens.matrix
    depth = row_times(matrix, 2, point)
    w = row_times(matrix, 3, point) if lens.perspective else 1.0
    depth += bias / max(w, 0.1) if lens.perspective else bias
    return row_times(matrix, 0, point), row_times(matrix, 1, point), depth, w, row_times(matrix, 4, point)


@helper
def project_corner(lens: Lens, point: Vector, bias: float, corners: Array, index: int) -> None:
    corner = corners[np.uint64(index)]
    corner["east"], corner["up"], corner["south"] = point
    corner["bias"] = bias
    vertex = _vertex(lens, point, bias)
    _set_down(lens, vertex, corners, index)
    if vertex[4] < 0:
        corner["outside"] = _TOO_NEAR


@helper
def _set_down(lens: Lens, vertex: Vertex, corners: Array, index: int) -> None:
    corner = corners[np.uint64(index)]
    scale = 1 / vertex[3] if lens.perspective else 1.0
    x = np.float32(vertex[0] * scale)
    y = np.float32(vertex[1] * scale)
    corner["x"] = x
    corner["y"] = y
    corner["depth"] = vertex[2] * scale
    corner["column"] = np.ceil(x - np.float32(0.5))
    corner["row"] = np.ceil(y - np.float32(0.5))
    left, top, right, bottom = lens.window
    corner["outside"] = (x < left) | (y < top) << 1 | (x > right) << 2 | (y > bottom) << 3


@helper
def shows(corners: Array, face: Face) -> bool:
    """False if it faces away, lies outside the window or slips between the pixels' centres."""
    a = corners[np.uint64(face[0])]
    b = corners[np.uint64(face[1])]
    c = corners[np.uint64(face[2])]
    facing = (b["x"] - a["x"]) * (c["y"] - a["y"]) < (c["x"] - a["x"]) * (b["y"] - a["y"])
    rows = (a["row"] != b["row"]) | (a["row"] != c["row"])
    columns = (a["column"] != b["column"]) | (a["column"] != c["column"])
    cut = (a["outside"] | b["outside"] | c["outside"]) >= _TOO_NEAR
    return bool((a["outside"] & b["outside"] & c["outside"] == 0) & (facing & rows & columns | cut))


@helper
def point_of(corners: Array, index: int) -> Vector:
    corner = corners[np.uint64(index)]
    return corner["east"], corner["up"], corner["south"]


@helper
def tinted(colour: int, tint: int) -> int:
    share = tint >> 24
    red_blue = ((colour & 0xFF00FF) * (256 - share) + (tint & 0xFF00FF) * share) >> 8
    green = ((colour & 0xFF00) * (256 - share) + (tint & 0xFF00) * share) >> 8
    return (colour & 0xFF000000) | (red_blue & 0xFF00FF) | (green & 0xFF00)


@helper
def lit(light: Light, paint: int, corners: Array, face: Face) -> int:
    """The colour in full sun, with the sun's share of it in the top byte."""
    a = point_of(corners, face[0])
    b = point_of(corners, face[1])
    c = point_of(corners, face[2])
    ux = b[0] - a[0]
    uy = b[1] - a[1]
    uz = b[2] - a[2]
    vx = c[0] - a[0]
    vy = c[1] - a[1]
    vz = c[2] - a[2]
    return lit_facing(light, paint, (uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx))


@helper
def lit_facing(light: Light, paint: int, normal: Vector) -> int:
    nx, ny, nz = normal
    scale = np.float32(1) / np.sqrt(np.float32(nx * nx + ny * ny + nz * nz + 1e-30))
    towards = light.towards_sun
    sun = max((nx * towards[0] + ny * towards[1] + nz * towards[2]) * scale, 0.0)
    # Light bounces back from the side away from the sun, so shaded walls stay bright and differ from each other.
    sky = 1.0 + (0.02 * nx + 0.12 * max(-nz, 0.0)) * scale
    bounce = _BOUNCE * (1 - max(ny * scale, 0.0)) * (1 - sun)
    red = light.sky[0] * sky + light.sun[0] * (sun + bounce)
    green = light.sky[1] * sky + light.sun[1] * (sun + bounce)
    blue = light.sky[2] * sky + light.sun[2] * sun
    share = np.float32(light.sun[1] * sun) / np.float32(green)
    pale = ((paint >> 16 & 255) + (paint >> 8 & 255)) / 2
    kept = 1 - light.greying * 0.85
    grey = (pale * 0.75 + 48) * (1 - kept)  # lifted, so that dark roofs keep their shape
    red *= (paint >> 16 & 255) * kept + grey
    green *= (paint >> 8 & 255) * kept + grey
    blue *= (paint & 255) * kept + grey
    if light.glow and paint >> 24:
        # Lamplight is amber whatever it falls on: tinting would turn grass lime and plaster pink.
        glow = light.glow * (paint >> 24) / 255
        red = red + (1.7 * pale - red) * glow
        green = green + (1.0 * pale - green) * glow
        blue = blue + (0.4 * pale - blue) * glow
        share *= np.float32(1 - glow)
    return (
        min(int(share * 127.5 + 0.25), _MOST_SHARE) << 25
        | min(int(red), 255) << 16
        | min(int(green), 255) << 8
        | min(int(blue), 255)
    )


@helper
def emit(lens: Lens, corners: Array, face: Face, paint: tuple[int, int], out: Array, count: int) -> int:
    """Append a face that `shows`. `paint` is its colour and id. The last four corners are working room."""
    i = np.uint64(face[0])
    j = np.uint64(face[1])
    k = np.uint64(face[2])
    if (corners[i]["outside"] | corners[j]["outside"] | corners[k]["outside"]) >= _TOO_NEAR:
        return _append_clipped(lens, corners, face, paint, out, count)
    return _append(corners, face, paint, out, count)


@subroutine
def _append_clipped(lens: Lens, corners: Array, face: Face, paint: tuple[int, int], out: Array, count: int) -> int:
    """Cut off what lies behind the near plane, which leaves one triangle or two."""
    first = stop = len(corners) - 4
    bias = np.float64(corners[face[0]]["bias"])
    for side in range(3):
        this = _vertex(lens, point_of(corners, face[side]), bias)
        after = _vertex(lens, point_of(corners, face[(side + 1) % 3]), bias)
        if this[4] >= 0:
            _set_down(lens, this, corners, stop)
            stop += 1
        if (this[4] >= 0) != (after[4] >= 0):
            _set_down(lens, _crossing(this, after) if this[4] >= 0 else _crossing(after, this), corners, stop)
            stop += 1
    for last in range(first + 2, stop):
        if shows(corners, (first, last - 1, last)):
            count = _append(corners, (first, last - 1, last), paint, out, count)
    return count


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
def _append(corners: Array, face: Face, paint: tuple[int, int], out: Array, count: int) -> int:
    if count < len(out):
        i = np.uint64(face[0])
        j = np.uint64(face[1])
        k = np.uint64(face[2])
        one = corners[i]["y"]
        two = corners[j]["y"]
        three = corners[k]["y"]
        # Sorted by arithmetic, because a branch here would be guessed wrong half the time.
        ranks = (one > two) + (one > three), (two >= one) + (two > three)
        top = k + (i - k) * np.uint64(ranks[0] == 0) + (j - k) * np.uint64(ranks[1] == 0)
        bottom = k + (i - k) * np.uint64(ranks[0] == 2) + (j - k) * np.uint64(ranks[1] == 2)
        a = corners[top]
        b = corners[i + j + k - top - bottom]
        c = corners[bottom]
        ux = np.float64(b["x"]) - a["x"]
        uy = np.float64(b["y"]) - a["y"]
        rise = b["depth"] - a["depth"]
        vx = np.float64(c["x"]) - a["x"]
        vy = np.float64(c["y"]) - a["y"]
        fall = c["depth"] - a["depth"]
        triangle = out[np.uint64(count)]
        per_area = 1 / (ux * vy - vx * uy)
        triangle["x0"] = a["x"]
        triangle["y0"] = a["y"]
        triangle["depth"] = a["depth"]
        triangle["x1"] = b["x"]
        triangle["y1"] = b["y"]
        triangle["x2"] = c["x"]
        triangle["y2"] = c["y"]
        triangle["depth_dx"] = (rise * vy - fall * uy) * per_area
        triangle["depth_dy"] = (fall * ux - rise * vx) * per_area
        triangle["colour"], triangle["id"] = paint
        triangle["level"] = 0
        left = min(a["x"], b["x"], c["x"]) - _SLACK
        right = max(a["x"], b["x"], c["x"]) + _SLACK
        triangle["left"] = _held(np.ceil(left - 0.5))
        triangle["top"] = _held(a["row"])
        triangle["right"] = _held(np.ceil(right - 0.5))
        triangle["bottom"] = _held(c["row"])
    return count + 1


@helper
def _held(pixel: float) -> int:
    return int(min(max(np.float32(pixel), np.float32(-_FURTHEST)), np.float32(_FURTHEST)))
