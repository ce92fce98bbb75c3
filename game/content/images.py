"""Opening a user's picture, within a limit."""

import io
import warnings
from pathlib import Path
from typing import Any

from PIL import Image, TiffImagePlugin

from game.base.problems import InputError, Problem
from game.base.reading import is_file, read_bytes, read_start
from game.base.zips import zip_holding

MAX_IMAGE_SIDE = 8193

_NATIVE_ORDER = {"I;16BS": "I;16NS", "I;32BS": "I;32NS", "F;32BF": "F;32NF"}


def open_image(path: Path) -> Image.Image:
    too_large = InputError(Problem(str(path), f"has more pixels than the limit of {MAX_IMAGE_SIDE}×{MAX_IMAGE_SIDE}."))
    if not is_file(path):
        raise InputError(Problem(str(path), "there is no such file."))
    zipped = io.BytesIO(read_bytes(path)) if zip_holding(path) else None  # a heightmap may pass read_bytes' limit
    try:
        with warnings.catch_warnings(action="ignore"), zipped or path.open("rb") as file:
            image = Image.open(file)
            if image.format == "EPS":
                raise ValueError("Pillow would run it as a PostScript program")
            if image.width * image.height <= MAX_IMAGE_SIDE**2:
                image.tile = [_in_native_order(tile) for tile in image.tile]
                image.load()
                return image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except Exception as error:  # Pillow's readers raise whatever a damaged file leads them to
        raise InputError(Problem(str(path), _why_unreadable(path))) from error
    raise too_large


def _in_native_order(tile: Any) -> Any:
    """libtiff unpacks into the machine's byte order, which Pillow allows for only with unsigned 16-bit numbers."""
    if tile[0] != "libtiff" or tile[3][0] not in _NATIVE_ORDER:
        return tile
    return tile._replace(args=(_NATIVE_ORDER[tile[3][0]], *tile[3][1:]))


def _why_unreadable(path: Path) -> str:
    if read_start(path, 4) not in TiffImagePlugin.PREFIXES:
        return "is not a picture, or is damaged."
    return (
        "is a TIFF that is damaged, or of a kind that can't be read, such as 64-bit numbers or several bands of "
        "heights. Save it as one band of 16-bit integers or 32-bit floats."
    )
