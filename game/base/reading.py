"""Reading files, with errors that a user can act on."""

import json
import os
from pathlib import Path

from game.base.problems import InputError, Problem, cause_of
from game.base.zips import open_zip, zip_holding

MAX_FILE_BYTES = 32 * 2**20


def is_file(path: Path) -> bool:
    """Also inside a zip, as with all paths here."""
    if holder := zip_holding(path):
        return open_zip(holder).holds(path)
    return os.path.isfile(path)  # noqa: PTH113 - this one never raises


def read_start(path: Path, most_bytes: int) -> bytes:
    if holder := zip_holding(path):
        return open_zip(holder).read(path, most_bytes)
    try:
        with path.open("rb") as file:
            return file.read(most_bytes)
    except (OSError, ValueError) as error:
        raise InputError(Problem(str(path), f"can't be read: {cause_of(error)}.")) from error


def read_bytes(path: Path) -> bytes:
    data = read_start(path, MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(Problem(str(path), f"is larger than the limit of {MAX_FILE_BYTES >> 20} MB."))
    return data


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, with every line ending as a line feed."""
    return decode_text(path, read_bytes(path))


def encode_like(text: str, original: bytes) -> bytes:
    """In the encoding and line endings of a file that `decode_text` could read."""
    encoding = json.detect_encoding(original)
    return text.replace("\n", "\r\n" if "\r\n" in original.decode(encoding) else "\n").encode(encoding)


def decode_text(path: Path, data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        line = before.count(b"\n") + 1
        column = len(before) - before.rfind(b"\n")
        message = "this is not UTF-8 text. Save the file with the encoding UTF-8."
        raise InputError(Problem(str(path), message, line, column)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")
