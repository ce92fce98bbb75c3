"""A picture that triangles are painted with."""

from dataclasses import dataclass
from enum import IntEnum

from game.base.arrays import Array


class Wrap(IntEnum):
    """What lies beyond a texture's edge."""

    CLAMP = 0
    REPEAT = 1
    MIRROR = 2


@dataclass(frozen=True, eq=False)
class Texture:
    """(0, 0) is its top left corner and (1, 1) its bottom right. Where alpha is under 128 there is a hole."""

    pixels: Array  # uint8 [y, x, 4]: red, green, blue and alpha
    wrap: tuple[Wrap, Wrap] = (Wrap.CLAMP, Wrap.CLAMP)  # across and down
