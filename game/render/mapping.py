"""Turns a textured face into triangles, each with the planes that say which texel a pixel shows."""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros

from game.base.arrays import Array, Record
from game.base.jit import helper, signed, subroutine
from game.render import styles
from game.render.faces import Face, Light, Vector, emit, lit, lit_facing, point_of, row_times, shows
from game.render.lens import Lens
from game.render.meshes import Meshes
from game.render.raster import SHARP

# u·q, v·q and q are linear on the lens's plane, and given at the triangle's top corner. q is 1 without perspective.
MAPPING = np.dtype(
    [(name + part, np.float32) for name in "uvq" for part in ("", "_dx", "_dy")]
    + [("added", np.uint32), ("style", np.int32)]
)
# More bits of a mapping's style.
FILTERED = 1 << 8
WRAPS = 1 << 9
IN_PERSPECTIVE = 1 << 10

_SHARP_UP_TO = 1.05  # texels to a pixel
_LONGEST_SKIP = 1.5  # by which a slanted texture may be too fine one way, so as not to blur the other
_LEVEL_BIAS = 0.6  # half way between two levels, the smaller is the calmer
_Steps = tuple[np.float32, ...]  # of u across and down a pixel, and of v, at a triangle's middle
_ROUNDING = 1.002  # so that a factor of 128 isn't cut down to 127
_UP = (0.0, 1.0, 0.0)


@subroutine
def append_textured(
    lens: Lens,
    light: Light,
    meshes: Meshes,
    mesh: Record,
    instance: Record,
    paint: tuple[int, int, int],
    corners: Array,
    out: Array,
    mappings: Array,
    count: int,
) -> int:
    """Its corners are projected already. `paint` is its id, its style, and its opacity or else -1.

    A textured triangle's colour is the factor for its texels, in 128ths, and the mapping has what is added to them.
    """
    owner, style, opacity = paint
    tint = signed(instance["tint"])
    for number in range(mesh["first_textured"], mesh["stop_textured"]):
        source = meshes.textured[np.uint64(number)]
        face = signed(source["corners"][0]), signed(source["corners"][1]), signed(source["corners"][2])
        if not shows(corners, face):
            continue
        factor = 0
        added = tint
        if not instance["unlit"]:
            factor = _lit(light, style, _scaled(signed(source["colour"]), 256 - (tint >> 24), 9), corners, face)
            added = _lit(light, style, _scaled(tint & 0xFFFFFF, tint >> 24, 8), corners, face) if tint >> 24 else 0
        colour = factor if opacity < 0 else factor & 0xFFFFFF | opacity << 24
        first = count
        count = emit(lens, corners, face, (colour, owner), out, count)
        for index in range(first, min(count, len(out))):
            triangle = out[np.uint64(index)]
            mapping = mappings[np.uint64(index)]
            mapping["added"] = added & 0xFFFFFF
            if lens.perspective:
                steps = _planes_in_perspective(lens, corners, face, source["uvs"], triangle, mapping)
            else:
                steps = _planes(corners, face, source["uvs"], triangle, mapping)
            smaller, filtered = _level_for(meshes.textures.levels[np.uint64(source["level"])], steps)
            triangle["level"] = source["level"] + smaller
            mapping["style"] = style | FILTERED * filtered | WRAPS * source["wraps"] | IN_PERSPECTIVE * lens.perspective
    return count


@helper
def _scaled(colour: int, share: int, shift: int) -> int:
    """Rounded, and with its top byte kept."""
    scaled = colour & 0xFF000000
    for place in (16, 8, 0):
        scaled |= (colour >> place & 255) * share + (1 << shift - 1) >> shift << place
    return scaled


@helper
def _lit(light: Light, style: int, paint: int, corners: Array, face: Face) -> int:
    if not style & styles.PAINTED_LIGHT:
        return lit(light, paint, corners, face)
    if not style & styles.DECAL:  # what turns with the view would meet its own shadow
        even = Light(light.towards_sun, (0.0, 0.0, 0.0), light.pictures, light.glow, light.pictures, 0.0)
        return lit_facing(even, paint, _UP) | SHARP
    # Level ground shows as it was painted, and a slope is lighter or darker than that.
    red, green, blue = _level_share(light, 0), _level_share(light, 1), _level_share(light, 2)
    sun = light.sun[0] * red, light.sun[1] * green, light.sun[2] * blue
    sky = light.sky[0] * red, light.sky[1] * green, light.sky[2] * blue
    return lit(Light(light.towards_sun, sun, sky, light.glow, light.pictures, 0.0), paint, corners, face) | SHARP


@helper
def _level_share(light: Light, channel: int) -> float:
    return _ROUNDING * light.pictures[channel] / (light.sky[channel] + light.sun[channel] * light.towards_sun[1])


@helper
def _planes(corners: Array, face: Face, uvs: Array, triangle: Record, mapping: Record) -> _Steps:
    a = corners[np.uint64(face[0])]
    b = corners[np.uint64(face[1])]
    c = corners[np.uint64(face[2])]
    one = b["x"] - a["x"], b["y"] - a["y"], uvs[1, 0] - uvs[0, 0], uvs[1, 1] - uvs[0, 1]
    two = c["x"] - a["x"], c["y"] - a["y"], uvs[2, 0] - uvs[0, 0], uvs[2, 1] - uvs[0, 1]
    per_area = np.float32(1) / (one[0] * two[1] - two[0] * one[1])
    mapping["u_dx"] = u_dx = (one[2] * two[1] - two[2] * one[1]) * per_area
    mapping["u_dy"] = u_dy = (two[2] * one[0] - one[2] * two[0]) * per_area
    mapping["v_dx"] = v_dx = (one[3] * two[1] - two[3] * one[1]) * per_area
    mapping["v_dy"] = v_dy = (two[3] * one[0] - one[3] * two[0]) * per_area
    x = triangle["x0"] - a["x"]
    y = triangle["y0"] - a["y"]
    mapping["u"] = uvs[0, 0] + u_dx * x + u_dy * y
    mapping["v"] = uvs[0, 1] + v_dx * x + v_dy * y
    mapping["q_dx"], mapping["q_dy"], mapping["q"] = 0.0, 0.0, 1.0
    return u_dx, u_dy, v_dx, v_dy


@helper
def _planes_in_perspective(
    lens: Lens, corners: Array, face: Face, uvs: Array, triangle: Record, mapping: Record
) -> _Steps:
    """In homogeneous coordinates from the whole face, so they hold for a part that the near plane has cut too."""
    a = _seen_from(lens, point_of(corners, face[0]), triangle)
    b = _seen_from(lens, point_of(corners, face[1]), triangle)
    c = _seen_from(lens, point_of(corners, face[2]), triangle)
    weights = _cross(b, c), _cross(c, a), _cross(a, b)
    scale = 1 / (a[0] * weights[0][0] + a[1] * weights[0][1] + a[2] * weights[0][2])
    one = np.float32(1)
    mapping["u_dx"], mapping["u_dy"], mapping["u"] = _weighted(weights, (uvs[0, 0], uvs[1, 0], uvs[2, 0]), scale)
    mapping["v_dx"], mapping["v_dy"], mapping["v"] = _weighted(weights, (uvs[0, 1], uvs[1, 1], uvs[2, 1]), scale)
    mapping["q_dx"], mapping["q_dy"], mapping["q"] = _weighted(weights, (one, one, one), scale)
    x = (triangle["x1"] + triangle["x2"] - triangle["x0"] - triangle["x0"]) / np.float32(3)
    y = (triangle["y1"] + triangle["y2"] - triangle["y0"] - triangle["y0"]) / np.float32(3)
    w = one / (mapping["q"] + mapping["q_dx"] * x + mapping["q_dy"] * y)
    u = (mapping["u"] + mapping["u_dx"] * x + mapping["u_dy"] * y) * w
    v = (mapping["v"] + mapping["v_dx"] * x + mapping["v_dy"] * y) * w
    return (
        (mapping["u_dx"] - u * mapping["q_dx"]) * w,
        (mapping["u_dy"] - u * mapping["q_dy"]) * w,
        (mapping["v_dx"] - v * mapping["q_dx"]) * w,
        (mapping["v_dy"] - v * mapping["q_dy"]) * w,
    )


@helper
def _seen_from(lens: Lens, point: Vector, triangle: Record) -> Vector:
    """(x·w, y·w, w), counted from the triangle's top corner."""
    w = row_times(lens.matrix, 3, point)
    x = row_times(lens.matrix, 0, point) - triangle["x0"] * w
    return x, row_times(lens.matrix, 1, point) - triangle["y0"] * w, w


@helper
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@helper
def _weighted(weights: tuple[Vector, Vector, Vector], values: tuple[np.float32, ...], scale: float) -> Vector:
    one, two, three = weights
    return (
        float(one[0] * values[0] + two[0] * values[1] + three[0] * values[2]) * scale,
        float(one[1] * values[0] + two[1] * values[1] + three[1] * values[2]) * scale,
        float(one[2] * values[0] + two[2] * values[1] + three[2] * values[2]) * scale,
    )


@helper
def _level_for(largest: Record, steps: _Steps) -> tuple[int, bool]:
    """How many levels smaller, and whether it is filtered, by how many texels a pixel covers."""
    u_dx, u_dy = steps[0] * np.float32(largest["width"]), steps[1] * np.float32(largest["width"])
    v_dx, v_dy = steps[2] * np.float32(largest["height"]), steps[3] * np.float32(largest["height"])
    longest_squared = max(u_dx * u_dx + v_dx * v_dx, u_dy * u_dy + v_dy * v_dy)
    squared = max(abs(u_dx * v_dy - u_dy * v_dx), longest_squared * _LONGEST_SKIP**-2) * 4**_LEVEL_BIAS
    log_4 = 63 - leading_zeros(int(squared if squared < 1e15 else 1e15) | 1) >> 1
    return min(log_4, largest["smaller"]), bool(longest_squared > _SHARP_UP_TO**2)
