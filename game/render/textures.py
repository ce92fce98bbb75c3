"""Textures as the kernels read them: every size of each, in one array."""

from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel, signed
from game.base.texture import Texture, Wrap

# A level is one size of a texture. Its texels have a border one wide, which holds what lies beyond its edge.
LEVEL = np.dtype([(name, np.int32) for name in ("start", "width", "height", "smaller", "wrap_u", "wrap_v")])

_FAINTEST = 16  # below this alpha a texel's colour is often whatever the painting program left there
_REPEAT = int(Wrap.REPEAT)


class Textures(NamedTuple):
    texels: Array  # uint32 0xAARRGGBB
    levels: Array  # each texture's, from the largest. `smaller` counts those that follow. Row 0 stands for none.


NO_TEXTURES = Textures(np.zeros(0, np.uint32), np.zeros(1, LEVEL))


class TexturePacker:
    def __init__(self, base: Textures) -> None:
        self._base = base
        self._levels = base.levels.tolist()
        self._count = len(base.texels)
        self._rows: dict[Texture, int] = {}

    def add(self, texture: Texture) -> int:
        """Returns the row of its largest level."""
        if texture not in self._rows:
            self._rows[texture] = len(self._levels)
            height, width, _ = texture.pixels.shape
            for smaller in range((max(width, height) - 1).bit_length(), -1, -1):
                self._levels.append((self._count, width, height, smaller, *texture.wrap))
                self._count += (width + 2) * (height + 2)
                width, height = -(-width // 2), -(-height // 2)
        return self._rows[texture]

    def packed(self) -> Textures:
        if not self._rows:
            return self._base
        textures = Textures(np.empty(self._count, np.uint32), np.array(self._levels, LEVEL))
        textures.texels[: len(self._base.texels)] = self._base.texels
        for texture, row in self._rows.items():
            start, width, height = self._levels[row][:3]
            largest = textures.texels[start:][: (width + 2) * (height + 2)].view(np.uint8).reshape(-1, width + 2, 4)
            largest[1:-1, 1:-1] = texture.pixels
            _make_levels(textures, row)
        return textures


@kernel
def _make_levels(textures: Textures, row: int) -> None:
    """From the largest, which holds its picture's bytes as they came."""
    texels, levels = textures
    last = row + levels[row]["smaller"]
    for at in range(levels[row]["start"], _place(levels[row], 0, levels[row]["height"])):
        texel = signed(texels[at])
        texels[at] = texel & 0xFF00FF00 | texel >> 16 & 255 | (texel & 255) << 16
    for number in range(row, last):
        _halve(texels, levels[number], levels[number + 1])
    for number in range(last - 1, row - 1, -1):
        _colour_holes(texels, levels[number], levels[number + 1])
    for number in range(row, last + 1):
        _fill_border(texels, levels[number])


@helper
def _place(level: Record, x: int, y: int) -> int:
    return signed(level["start"] + (y + 1) * (level["width"] + 2) + x + 1)


@helper
def _halve(texels: Array, larger: Record, level: Record) -> None:
    """Each colour counts by its alpha. An odd side uses its middle texel twice, so that the picture doesn't shift."""
    for y in range(level["height"]):
        top = _first_of_two(y, larger["height"])
        for x in range(level["width"]):
            left = _first_of_two(x, larger["width"])
            alpha = red = green = blue = 0
            for corner in range(4):
                column = min(left + corner % 2, larger["width"] - 1)
                texel = signed(texels[_place(larger, column, min(top + corner // 2, larger["height"] - 1))])
                weight = texel >> 24
                alpha += weight
                red += (texel >> 16 & 255) * weight
                green += (texel >> 8 & 255) * weight
                blue += (texel & 255) * weight
            share = 1 / max(alpha, 1)
            colour = int(red * share + 0.5) << 16 | int(green * share + 0.5) << 8 | int(blue * share + 0.5)
            texels[_place(level, x, y)] = alpha + 3 >> 2 << 24 | colour


@helper
def _first_of_two(place: int, side: int) -> int:
    return 2 * place - (side & 1) * (4 * place > side)


@helper
def _colour_holes(texels: Array, level: Record, smaller: Record) -> None:
    """Filtering mixes a hole's colour into its rim, so it gets the colour of what is around it."""
    for y in range(level["height"]):
        for x in range(level["width"]):
            at = _place(level, x, y)
            if texels[at] >> 24 < _FAINTEST:
                texels[at] = texels[at] & 0xFF000000 | texels[_place(smaller, x >> 1, y >> 1)] & 0xFFFFFF


@helper
def _fill_border(texels: Array, level: Record) -> None:
    right = level["width"] - 1
    bottom = level["height"] - 1
    across = right * (level["wrap_u"] == _REPEAT)
    down = bottom * (level["wrap_v"] == _REPEAT)
    for y in range(bottom + 1):
        texels[_place(level, -1, y)] = texels[_place(level, across, y)]
        texels[_place(level, right + 1, y)] = texels[_place(level, right - across, y)]
    for x in range(-1, right + 2):
        texels[_place(level, x, -1)] = texels[_place(level, x, down)]
        texels[_place(level, x, bottom + 1)] = texels[_place(level, x, bottom - down)]
