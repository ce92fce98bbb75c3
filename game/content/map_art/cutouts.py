"""Cuts a map's pictures down to what can be seen of them, within the limits."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from game.base.arrays import Floats, Mask
from game.base.problems import InputError, Problem
from game.base.texture import Texture
from game.content.map_art.model import Cutout
from game.content.tiled.model import FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, Tileset
from game.content.tiled.outlines import tile_size
from game.content.tiled.pictures import Pictures

MAX_PICTURES = 20_000
MAX_PIXELS = 48_000_000

_FLIPS = (
    (FLIPPED_DIAGONALLY, Image.Transpose.TRANSPOSE),
    (FLIPPED_ACROSS, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIPPED_DOWN, Image.Transpose.FLIP_TOP_BOTTOM),
)
_MOST_SAMPLES = 256  # along a side, for its mean colour
_UNTINTED = (1.0, 1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Wanted:
    tileset: Tileset
    number: int
    flips: int
    tint: tuple[float, ...]  # factors for red, green, blue and alpha


class Cutouts:
    """`margin` is the clear pixels round each, for a picture that mustn't run on past its edge."""

    def __init__(self, path: Path, wanted: Collection[Wanted], margin: int) -> None:
        self._path = path
        self._margin = margin
        self._pixels = 0.0
        self._pictures = Pictures()
        self.unreadable = self._pictures.unreadable
        if len(wanted) > MAX_PICTURES:
            raise past_the_limit(path, f"{MAX_PICTURES:,} different pictures")
        self._spend(sum(math.prod(tile_size(each.tileset, each.number)) for each in wanted))
        self._pixels = 0.0  # what the files state is only a first check
        in_order = sorted(wanted, key=lambda each: str(each.tileset.image))  # so that each sheet is opened once
        self._known = {each: self._cut(each) for each in in_order}

    def __getitem__(self, wanted: Wanted) -> Cutout | None:
        return self._known[wanted]

    def is_missing(self, wanted: Wanted) -> bool:
        picture = wanted.tileset.picture(wanted.number)
        return picture is None or picture.path in self.unreadable

    def _spend(self, pixels: float) -> None:
        self._pixels += pixels
        if self._pixels > MAX_PIXELS:
            raise past_the_limit(self._path, f"{MAX_PIXELS:,} pixels in its different pictures")

    def _cut(self, wanted: Wanted) -> Cutout | None:
        image = self._pictures.of(wanted.tileset, wanted.number, self._spend)
        if image is None:
            return None
        for bit, flip in _FLIPS:
            image = image.transpose(flip) if wanted.flips & bit else image
        if wanted.tint != _UNTINTED:
            image = image.point([round(level * factor) for factor in wanted.tint for level in range(256)])
        if not (box := image.getbbox()):
            return None
        left, top = (edge - self._margin for edge in box[:2])
        pixels = np.asarray(image.crop((left, top, box[2] + self._margin, box[3] + self._margin)))
        step = max(pixels.shape) // _MOST_SAMPLES + 1
        samples = pixels[::step, ::step].reshape(-1, 4).astype(np.float32)
        weight = float(samples[:, 3].sum())
        red, green, blue = (samples[:, 3] @ samples[:, :3] / max(weight, 1)).tolist()
        rims = _rim(pixels[..., 3] > 0), _rim(pixels[..., 3] >= 128)
        return Cutout(Texture(pixels), (left, top), image.size, *rims, (red, green, blue), weight / 255 * step * step)


def past_the_limit(path: Path, limit: str) -> InputError:
    return InputError(Problem(str(path), f"its art passes the limit of {limit}."))


def _rim(seen: Mask) -> Floats:
    rows = np.flatnonzero(seen.any(axis=1))
    ends = seen.argmax(axis=1)[rows], seen.shape[1] - seen[:, ::-1].argmax(axis=1)[rows]
    return np.array([np.concatenate(ends * 2), np.concatenate([rows, rows, rows + 1, rows + 1])], np.float64).T
