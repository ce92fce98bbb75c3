"""Keeps the cards' pictures from one run to the next. Any that is missing or damaged is simply drawn again."""

import hashlib
import io
from contextlib import suppress
from pathlib import Path

import pygame

from game import __version__
from game.base.folders import user_folder
from game.base.problems import InputError
from game.base.reading import read_bytes
from game.base.writing import make_folder, write_bytes
from game.record import slots

Stamp = tuple[Path, int, int]

_FOLDER = "card-pictures"
_MOST_KEPT = 200


def stamp_of(path: Path) -> Stamp:
    """It changes when the file does, or the zip that holds it."""
    path = path.absolute()
    for stored in (path, *path.parents):
        with suppress(OSError, ValueError):
            status = stored.stat()
            return path, status.st_mtime_ns, status.st_size
    return path, 0, 0


def kept_picture(stamp: Stamp, size: tuple[int, int]) -> pygame.Surface | None:
    with suppress(InputError, pygame.error):
        picture = pygame.image.load(io.BytesIO(read_bytes(_place(stamp))), "jpg")
        if picture.size == size and picture.get_bitsize() >= 24:
            return picture
    return None


def keep_picture(stamp: Stamp, picture: pygame.Surface) -> None:
    with suppress(InputError, OSError, pygame.error):
        pygame.image.save(picture, packed := io.BytesIO(), "jpg")
        make_folder(user_folder(_FOLDER))
        write_bytes(_place(stamp), packed.getvalue())
        for old in slots.newest_first(_FOLDER, ".jpg")[_MOST_KEPT:]:
            old.unlink()


def _place(stamp: Stamp) -> Path:
    return user_folder(_FOLDER) / f"{hashlib.sha256(ascii((stamp, __version__)).encode()).hexdigest()[:24]}.jpg"
