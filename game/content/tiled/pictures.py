"""A tile's own picture, cut from its tileset's."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from game.base.problems import InputError
from game.content.images import open_image
from game.content.tiled.model import Tileset


def missing_picture(path: Path) -> str:
    return f"the image {path} is missing or can't be read, so its tiles are plain ground."


class Pictures:
    """Only the latest image is kept open, so ask for a tileset's tiles together."""

    def __init__(self) -> None:
        self.needed: dict[Path, None] = {}
        self.unreadable: dict[Path, None] = {}
        self._open: tuple[Path, Image.Image | None] | None = None

    def of(
        self, tileset: Tileset, number: int, spend: Callable[[int], None] = lambda pixels: None
    ) -> Image.Image | None:
        """As RGBA, or None if it has none. `spend` is told of its size before it is copied."""
        picture = tileset.picture(number)
        image = self.image(picture.path) if picture else None
        if picture is None or image is None:
            return None
        box = picture.box or (0, 0, *image.size)
        if picture.path == tileset.image and min(tileset.tile_size) > 0:
            width, height = tileset.tile_size
            margin = tileset.margin
            spacing = max(tileset.spacing, 0)
            columns = tileset.columns or (image.width - margin + spacing) // (width + spacing)
            row, column = divmod(number, max(columns, 1))
            box = margin + column * (width + spacing), margin + row * (height + spacing), width, height
        left = max(box[0], 0)
        top = max(box[1], 0)
        right = min(box[0] + box[2], image.width)
        bottom = min(box[1] + box[3], image.height)
        if left >= right or top >= bottom:
            return None
        spend((right - left) * (bottom - top))
        piece = image if (right - left, bottom - top) == image.size else image.crop((left, top, right, bottom))
        return _without_colour(piece if piece.mode == "RGBA" else piece.convert("RGBA"), tileset.transparent)

    def image(self, path: Path) -> Image.Image | None:
        if self._open is None or self._open[0] != path:
            self._open = path, None
            self.needed[path] = None
            try:
                self._open = path, open_image(path)
            except InputError:
                self.unreadable[path] = None
        return self._open[1]


def _without_colour(image: Image.Image, key: str) -> Image.Image:
    if not re.fullmatch("[0-9a-fA-F]{6}", key):
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == list(bytes.fromhex(key))).all(axis=-1), 3] = 0
    return Image.fromarray(pixels)
