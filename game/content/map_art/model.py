"""A map's art, ready to be turned into meshes."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from game.base.arrays import Array, Floats
from game.base.problems import Problem
from game.base.texture import Texture


class Stance(Enum):
    LIES = 0  # painted on the ground
    FLOATS = 1  # level, above the ground
    STANDS = 2  # upright in the middle of a cell that blocks
    STANDS_BACK = 3  # upright at the back of a cell that can be walked on, so that whoever is there shows


@dataclass(frozen=True, eq=False)
class Cutout:
    """What can be seen of a picture."""

    texture: Texture
    corner: tuple[int, int]  # of the texture, in the picture's pixels
    size: tuple[int, int]  # of the whole picture
    rim: Floats  # [n, 2]: the corners of the visible pixels at both ends of each row, in the texture's pixels
    solid_rim: Floats  # the same for those that aren't seen through
    colour: tuple[float, float, float]
    pixels: float  # that it covers


@dataclass(frozen=True, eq=False)
class Drawing:
    """A cutout as Tiled shows it. Its places count cells' widths and heights on Tiled's screen, from its foot."""

    cutout: Cutout
    axes: Floats  # [2, 2], for row vectors of the texture's pixels
    origin: Floats

    def placed(self, pixels: Floats) -> Floats:
        return pixels @ self.axes + self.origin


@dataclass(frozen=True, eq=False)
class Kind:
    """What many pieces share."""

    frames: tuple[Drawing, ...]
    milliseconds: tuple[int, ...]  # of each frame, if it is animated
    stance: Stance
    lift: float  # cells' heights by which the picture is shown above its foot
    aside: tuple[float, float]  # tiles east and south from the point that it turns about to its foot


@dataclass(frozen=True, eq=False)
class MapArt:
    """The pieces are in the order in which Tiled paints them."""

    kinds: list[Kind]
    which: Array  # each piece's kind
    feet: Array  # float32 [piece, 2], in tiles
    layers: Array  # each piece's place among the layers
    square: bool  # the map is seen from straight above, and not as diamonds
    ground: Array  # the grounds that the art shows, [y, x]
    colours: Array  # uint32 [y, x]: how each tile looks from afar, or 0 where our own look shows
    backdrop: int | None  # in place of the sky
    files: list[Path]
    warnings: list[Problem]
