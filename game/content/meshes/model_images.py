"""A model's images, as textures. All are measured before any is unpacked, so that too many are refused quickly."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from game.base.arrays import Array
from game.base.problems import InputError, Problem, quoted
from game.base.reading import read_start
from game.base.texture import Texture, Wrap
from game.content.meshes.file_limits import MAX_TEXTURE_SIDE, TEXELS
from game.content.meshes.named_files import NamedFiles

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "DDS", "TGA")
_ROWS_AT_ONCE = 256  # Pillow copies what it converts, which would triple a large image


@dataclass(frozen=True, eq=False)
class ModelImage:
    """Not yet unpacked."""

    naming: Path
    label: str
    data: bytes
    size: tuple[int, int]
    has_alpha: bool


@dataclass(frozen=True)
class TexturePlan:
    image: ModelImage
    wrap: tuple[Wrap, Wrap]
    cutoff: int = 0  # the least alpha that is not a hole
    mask: ModelImage | None = None  # gives the alpha: its own, or else its brightness
    blended: bool = False  # meant to be seen through, so it stays whole if cutting would leave nothing


class ModelImages:
    def __init__(self, files: NamedFiles) -> None:
        self._files = files
        self._named: dict[tuple[Path, str], ModelImage | None] = {}
        self._by_path: dict[Path, ModelImage | None] = {}
        self._planned: set[TexturePlan] = set()
        self._textures: dict[TexturePlan, Texture | None] = {}

    def named(self, naming: Path, name: str, line: int | None = None) -> ModelImage | None:
        if (naming, name) not in self._named:
            path = self._files.locate(naming, name, "image")
            if path is None:
                self.warn(naming, f'the image "{name[-200:]}" is missing', line)
            elif path not in self._by_path:
                self._by_path[path] = self._in_file(naming, path)
            self._named[naming, name] = self._by_path[path] if path else None
        return self._named[naming, name]

    def _in_file(self, naming: Path, path: Path) -> ModelImage | None:
        label = f"the image {quoted(path.name)}"
        try:
            read_start(path, 1)  # apart from the whole, for which an error means that it is over a limit
        except InputError as error:
            self.warn(naming, f"{label} {error.problems[0].message.rstrip('.')}")
            return None
        return self.held(naming, label, self._files.read(path))

    def held(self, naming: Path, label: str, data: bytes) -> ModelImage | None:
        side = MAX_TEXTURE_SIDE
        too_large = Problem(str(naming), f"{label} is larger than the limit of {side}×{side} pixels. Make it smaller.")
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(data), formats=_FORMATS)
                has_alpha = image.has_transparency_data
        except Image.DecompressionBombError as error:
            raise InputError(too_large) from error
        except Exception:  # Pillow's readers raise whatever a damaged file leads them to
            self.warn(naming, f"{label} is not a picture, or is damaged")
            return None
        if max(image.size) > side:
            raise InputError(too_large)
        return ModelImage(naming, label, data, image.size, has_alpha)

    def warn(self, naming: Path, cause: str, line: int | None = None) -> None:
        self._files.warn(naming, f"{cause}, so plain colour is drawn in its place.", "missing-image", line)

    def plan(self, plan: TexturePlan) -> TexturePlan:
        """Counts it against the limit. Plans that come to the same pixels are returned equal."""
        if plan.cutoff == 0 or (plan.cutoff < 256 and not plan.image.has_alpha and plan.mask is None):
            plan = TexturePlan(plan.image, plan.wrap)
        if plan not in self._planned:
            self._planned.add(plan)
            sizes = [image.size for image in (plan.image, plan.mask) if image]
            self._files.tally.add(TEXELS, max(width * height for width, height in sizes))
        return plan

    def texture(self, plan: TexturePlan | None) -> Texture | None:
        if plan is None:
            return None
        if plan not in self._textures:
            self._textures[plan] = self._made(plan)
        return self._textures[plan]

    def _made(self, plan: TexturePlan) -> Texture | None:
        if (pixels := self._pixels(plan.image, plan.image.size)) is None:
            return None
        alpha = pixels[..., 3]
        if plan.mask and (mask := self._pixels(plan.mask, plan.image.size)) is not None:
            alpha[:] = mask[..., 3 if mask[..., 3].min() < 255 else 1]
        cutoff = 0 if plan.blended and alpha.max() < plan.cutoff else plan.cutoff
        alpha[:] = alpha >= cutoff
        alpha *= 255
        if plan.cutoff and alpha.min():  # no holes after all, so it is the same as the opaque one
            opaque = TexturePlan(plan.image, plan.wrap)
            return self._textures.setdefault(opaque, Texture(pixels, plan.wrap))
        return Texture(pixels, plan.wrap)

    def _pixels(self, image: ModelImage, size: tuple[int, int]) -> Array | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                opened = Image.open(io.BytesIO(image.data), formats=_FORMATS)
                return _as_rgba(opened if opened.size == size else opened.resize(size, Image.Resampling.NEAREST))
        except Exception:  # as above
            self.warn(image.naming, f"{image.label} is damaged")
            return None


def _as_rgba(image: Image.Image) -> Array:
    image.load()
    pixels = np.empty((image.height, image.width, 4), np.uint8)
    for top in range(0, image.height, _ROWS_AT_ONCE):
        rows = image.crop((0, top, image.width, min(top + _ROWS_AT_ONCE, image.height)))
        if rows.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
            rows = Image.fromarray((np.asarray(rows) >> 8).astype(np.uint8))
        pixels[top : top + _ROWS_AT_ONCE] = np.asarray(rows.convert("RGBA"))
    return pixels
