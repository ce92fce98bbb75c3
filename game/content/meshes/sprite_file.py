"""Reading a picture as a model: one upright square."""

from pathlib import Path

import numpy as np

from game.base.problems import InputError, Problem
from game.base.texture import Texture
from game.content.images import open_image
from game.content.meshes.source import Piece, SourceModel

SPRITE_SUFFIX = ".png"

_LARGEST_SIDE = 4096


def read_sprite(path: Path) -> SourceModel:
    """A unit is a pixel. Clear margins are cut off, so that it stands on the ground."""
    image = open_image(path)
    if max(image.size) > _LARGEST_SIDE:
        raise InputError(
            Problem(str(path), f"is larger than the limit of {_LARGEST_SIDE}×{_LARGEST_SIDE} for a sprite.")
        )
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    seen = image.getchannel("A").point(lambda alpha: alpha // 128).getbbox()
    if seen is None:
        raise InputError(Problem(str(path), "is wholly transparent, so there is nothing to show."))
    image = image.crop(seen)
    uvs = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], np.float32)
    vertices = np.column_stack([(uvs[:, 0] - 0.5) * image.width, (1 - uvs[:, 1]) * image.height, np.zeros(4)])
    faces = np.array([(0, 1, 2), (0, 2, 3)], np.int32)
    white = np.full(2, 0xFFFFFF, np.uint32)
    piece = Piece((path.stem,), faces, white, Texture(np.asarray(image)), uvs[faces], double_sided=True)
    return SourceModel(vertices, (piece,), {}, lambda clip, seconds: vertices)
