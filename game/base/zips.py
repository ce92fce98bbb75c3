"""A zip read as if it were a folder, so that `frost.zip/one.toml` is a path like any other. Nothing is unpacked."""

import io
import lzma
import os
import stat
import struct
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from game.base.problems import InputError, Problem, cause_of, quoted

MAX_FILES = 5_000
MAX_UNPACKED_BYTES = 256 * 2**20
_LONGEST_ENTRY = 1024  # bytes that a file's entry in the list may take, on average
_END_MARK = b"PK\x05\x06"
_UTF8_FLAG = 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, NotImplementedError, struct.error)


def name_key(name: str) -> str:
    """Equal for names that Windows or macOS would take for one file."""
    return unicodedata.normalize("NFC", name.replace("\\", "/")).casefold()


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - this one never raises


def zip_holding(path: Path) -> Path | None:
    return next(filter(is_zip, path.parents), None) if ".zip" in str(path).lower() else None


class Zip:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        self._refuse_long_list(data)
        try:
            self._file = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._refusal("is not a zip, or is damaged or cut off.") from error
        entries = [entry for entry in self._file.infolist() if not entry.filename.endswith(("/", "\\"))]
        if len(entries) > MAX_FILES:
            raise self._refusal(f"holds more than the limit of {MAX_FILES:,} files.")
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise self._refusal(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
        self.names = [self._safe_name(entry) for entry in entries]
        self._entries = dict(zip(map(name_key, self.names), entries, strict=True))

    def _refusal(self, message: str) -> InputError:
        return InputError(Problem(str(self._path), message))

    def _refuse_long_list(self, data: bytes) -> None:
        """By the size that the zip's last record gives it, since reading the list itself would be slow."""
        end = data.rfind(_END_MARK, -(2**16 + 22))
        if end >= 0 and MAX_FILES * _LONGEST_ENTRY < int.from_bytes(data[end + 12 : end + 16], "little") < len(data):
            raise self._refusal(f"holds more than the limit of {MAX_FILES:,} files.")

    def _safe_name(self, entry: zipfile.ZipInfo) -> str:
        name = entry.filename
        if not entry.flag_bits & _UTF8_FLAG:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                name = name.encode("cp437").decode()
        parts = PureWindowsPath(name)
        if parts.anchor or ".." in parts.parts:
            raise self._refusal(f"holds {quoted(name)}, which would lie outside it.")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise self._refusal(f"holds {quoted(name)}, which is a link and not a file.")
        if entry.flag_bits & 1:
            raise self._refusal("is protected by a password. Zip it without one.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
            raise self._refusal(f"has {quoted(name)} packed by an unusual method. Zip it with Deflate.")
        return parts.as_posix()

    def _entry(self, path: Path) -> zipfile.ZipInfo | None:
        return self._entries.get(name_key(os.path.normpath(path.relative_to(self._path))))

    def holds(self, path: Path) -> bool:
        return self._entry(path) is not None

    def read(self, path: Path, most_bytes: int) -> bytes:
        if (entry := self._entry(path)) is None:
            raise InputError(Problem(str(path), "can't be read: there is no such file in the zip."))
        try:
            with self._file.open(entry) as file:
                return file.read(most_bytes)
        except _DAMAGE as error:
            raise InputError(Problem(str(path), "can't be read: the zip is damaged there.")) from error


def open_zip(path: Path) -> Zip:
    try:
        status = path.stat()
        if status.st_size > MAX_UNPACKED_BYTES:
            raise InputError(Problem(str(path), f"is larger than the limit of {MAX_UNPACKED_BYTES >> 20} MB."))
        return _opened(path, (status.st_mtime_ns, status.st_size, status.st_ino))
    except OSError as error:
        raise InputError(Problem(str(path), f"can't be read: {cause_of(error)}.")) from error


@lru_cache(maxsize=4)
def _opened(path: Path, stamp: tuple[int, ...]) -> Zip:
    """It is held in memory, because Windows wouldn't let an open file be replaced."""
    return Zip(path, path.read_bytes())
