"""The copies of unsaved work that survive a crash. Each editor has its own, and holds its lock while it lives.

A copy is `STEM-LEVEL.BASE.OWNER.toml`: digests of the level's path and of the text that the work began from, and a
random word. A copy named `STEM-LEVEL.toml` has no lock, and doesn't say what it began from.
"""

import hashlib
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from game.base.folders import user_folder
from game.base.problems import InputError
from game.base.reading import read_text
from game.base.writing import make_folder, write_bytes
from game.record.slots import file_stem, modified, newest_first


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


class OwnCopy:
    """`origin` says which level it is of, and `base` is the text that the work began from."""

    def __init__(self, stem: str, origin: str, base: str) -> None:
        name = f"{file_stem(stem)}-{digest(origin)}.{digest(base)}.{secrets.token_hex(4)}.toml"
        self._path = user_folder("recovery") / name
        self.text: str | None = None  # the latest
        self._written: str | None = None
        self._writing = threading.Lock()
        self._lock = _lock_of(self._path)
        with suppress(OSError, NotImplementedError):  # a copy without a lock is better than none
            self._lock.acquire()

    def write(self) -> None:
        """On any thread."""
        with self._writing:
            if (text := self.text) is not None and text is not self._written:
                make_folder(self._path.parent)
                write_bytes(self._path, text.encode())
                self._written = text

    def abandon(self) -> None:
        """Leave it for the next editor to offer."""
        with suppress(InputError):
            self.write()
        self._lock.release()

    def delete(self) -> None:
        with self._writing, suppress(OSError):  # before the lock goes, so that nobody finds it abandoned
            self.text = None
            self._path.unlink()
        self._lock.release()
        _delete_lock(self._path)


@dataclass(frozen=True)
class AbandonedCopy:
    path: Path
    text: str
    written: float
    base: str | None  # a digest

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        _delete_lock(self.path)


def origin_of(path: Path) -> str:
    return str(path.resolve())


def _abandoned(origin: str) -> Iterator[tuple[Path, str | None]]:
    """With their bases. The stem is not compared, since Save as and links give one level several."""
    pattern = re.compile(rf"[^.]*-{digest(origin)}(?:\.(?P<base>\w+)\.\w+)?\.toml")
    for path in newest_first("recovery", ".toml"):
        if (name := pattern.fullmatch(path.name)) and not _is_in_use(path):
            yield path, name["base"]


def has_abandoned_copy(level: Path) -> bool:
    return any(_abandoned(origin_of(level)))


def abandoned_copies(origin: str) -> list[AbandonedCopy]:
    """Newest first."""
    copies = []
    for path, base in _abandoned(origin):
        with suppress(InputError):
            copies.append(AbandonedCopy(path, read_text(path), modified(path), base))
    return copies


def _lock_of(copy: Path) -> BaseFileLock:
    return FileLock(_lock_path(copy), timeout=0, thread_local=False)


def _lock_path(copy: Path) -> Path:
    return user_folder("locks") / f"{copy.stem}.lock"


def _delete_lock(copy: Path) -> None:
    with suppress(OSError):
        _lock_path(copy).unlink()


def _is_in_use(copy: Path) -> bool:
    try:
        with _lock_of(copy):
            return False
    except (OSError, NotImplementedError) as error:
        return isinstance(error, Timeout)
