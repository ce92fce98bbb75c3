"""Textures as the kernels read them: every size of each, in one array."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

from game.base.arrays import Array
from game.base.texture import Texture, Wrap

# A level is one size of a texture. Its texels have a border one wide, which holds what lies beyond its edge.
LEVEL = np.dtype([(name, np.int32) for name in ("start", "width", "height", "smaller", "wrap_u", "wrap_v")])

_FAINTEST = 16  # below this alpha a texel's colour is often whatever the painting program left there
_BORDERS = {Wrap.CLAMP: (0, -1), Wrap.REPEAT: (-1, 0), Wrap.MIRROR: (0, -1)}
_sizes: WeakKeyDictionary[Texture, list[Array]] = WeakKeyDictionary()


class Textures(NamedTuple):
    texels: Array  # uint32 0xAARRGGBB
    levels: Array  # each texture's, from the largest. `smaller` counts those that follow. Row 0 stands for none.


NO_TEXTURES = Textures(np.zeros(0, np.uint32), np.zeros(1, LEVEL))


class TexturePacker:
    def __init__(self, base: Textures) -> None:
        self._texels = [base.texels]
        self._levels = base.levels.tolist()
        self._count = len(base.texels)
        self._rows: dict[Texture, int] = {}

    def add(self, texture: Texture) -> int:
        """Returns the row of its largest level."""
        if texture not in self._rows:
            self._rows[texture] = len(self._levels)
            sizes = _sizes.get(texture) or _sizes.setdefault(texture, _all_sizes(texture))
            for number, texels in enumerate(sizes, 1):
                height, width = texels.shape
                self._levels.append((self._count, width - 2, height - 2, len(sizes) - number, *texture.wrap))
                self._texels.append(texels.ravel())
                self._count += texels.size
        return self._rows[texture]

    def packed(self) -> Textures:
        return Textures(np.concatenate(self._texels), np.array(self._levels, LEVEL))


def _all_sizes(texture: Texture) -> list[Array]:
    images = [Image.fromarray(texture.pixels)]
    while max(images[-1].size) > 1:
        width, height = images[-1].size
        images.append(images[-1].resize((-(-width // 2), -(-height // 2)), Image.Resampling.BOX))
    sizes = [np.frombuffer(image.tobytes("raw", "BGRA"), "<u4").reshape(image.size[::-1]) for image in images]
    for number in range(len(sizes) - 2, -1, -1):
        sizes[number] = _with_holes_coloured(sizes[number], sizes[number + 1])
    return [_bordered(texels, texture.wrap) for texels in sizes]


def _with_holes_coloured(texels: Array, smaller: Array) -> Array:
    """Filtering mixes a hole's colour into its rim, so it gets the colour of what is around it."""
    holes = texels < _FAINTEST << 24
    if not holes.any():
        return texels
    around = smaller.repeat(2, axis=0).repeat(2, axis=1)[: texels.shape[0], : texels.shape[1]]
    return np.where(holes, around & 0xFFFFFF | texels & 0xFF000000, texels)


def _bordered(texels: Array, wrap: tuple[Wrap, Wrap]) -> Array:
    whole = np.empty((texels.shape[0] + 2, texels.shape[1] + 2), np.uint32)
    whole[1:-1, 1:-1] = texels
    whole[1:-1, 0], whole[1:-1, -1] = (texels[:, column] for column in _BORDERS[wrap[0]])
    whole[0], whole[-1] = (whole[1:-1][row] for row in _BORDERS[wrap[1]])
    return whole
