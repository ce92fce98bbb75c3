"""A glTF file's JSON, out of its GLB if it is in one."""

import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from game.base.problems import InputError, Problem, quoted
from game.base.reading import decode_text, read_bytes
from game.content.meshes.file_limits import JSON_OBJECTS, JSON_VALUES
from game.content.meshes.gltf.extensions import is_accepted, refusal_of
from game.content.meshes.gltf.schema import Heading, Root
from game.content.meshes.named_files import NamedFiles

T = TypeVar("T")

_GLB_HEADER = struct.Struct("<4sII")
_CHUNK_HEADER = struct.Struct("<I4s")


class Document:
    def __init__(self, files: NamedFiles) -> None:
        self.files = files
        self.tally = files.tally
        self.binary: memoryview | None = None
        data = read_bytes(files.path)
        self._is_glb = data.startswith(b"glTF")
        if self._is_glb:
            data, self.binary = self._chunks(data)
        elif files.path.suffix.lower() == ".glb" and not data.lstrip().startswith(b"{"):
            raise self.error('is not a GLB file: it doesn\'t begin with "glTF".')
        self.tally.add(JSON_OBJECTS, data.count(b"{") + data.count(b"["))
        self.tally.add(JSON_VALUES, data.count(b","))
        text = decode_text(files.path, data).encode()
        heading = self._decoded(text, Heading)
        if str(heading.asset.version).partition(".")[0] != "2":
            raise self._other_version(heading.asset.version)
        for extension in heading.extensions_required:
            if not is_accepted(extension):
                raise self.error(refusal_of(extension))
        self.root = self._decoded(text, Root)

    def error(self, message: str) -> InputError:
        return InputError(Problem(str(self.files.path), message))

    def entry(self, entries: Sequence[T], index: int, kind: str, place: str) -> T:
        """The one that `place` names."""
        if index >= len(entries):
            known = f"they are numbered 0 to {len(entries) - 1}" if entries else "there are none"
            raise self.error(f"{place} names {kind} {index}, but {known}.")
        return entries[index]

    def _other_version(self, version: object) -> InputError:
        return self.error(f"is glTF version {quoted(version)}, and Tilehold reads version 2. Export it as glTF 2.0.")

    def _chunks(self, data: bytes) -> tuple[bytes, memoryview | None]:
        if len(data) < _GLB_HEADER.size:
            raise self.error("is cut off within its header.")
        _, version, length = _GLB_HEADER.unpack_from(data)
        if version != 2:
            raise self._other_version(version)
        chunks: dict[bytes, memoryview] = {}
        start = _GLB_HEADER.size
        for _ in range(2):  # the JSON and the buffer come first
            if start + _CHUNK_HEADER.size > min(length, len(data)):
                break
            size, kind = _CHUNK_HEADER.unpack_from(data, start)
            start += _CHUNK_HEADER.size + size
            if start > len(data):
                raise self.error(f"is cut off: it has {len(data):,} bytes, and a chunk ends at byte {start:,}.")
            chunks[kind] = memoryview(data)[start - size : start]
        if b"JSON" not in chunks:
            raise self.error("is damaged or cut off: it has no JSON chunk.")
        return bytes(chunks[b"JSON"]).rstrip(b"\0"), chunks.get(b"BIN\0")

    def _decoded(self, text: bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=shape, strict=False)  # the format allows 1.0 for 1
        except msgspec.ValidationError as error:
            cause, _, place = str(error).replace("`", "").partition(" - at $.")
            cause = cause[:1].lower() + cause[1:200]
            raise self.error(f"is not valid glTF{f' at {place}' if place else ''}: {cause}.") from error
        except msgspec.DecodeError as error:
            raise InputError(_syntax_problem(self.files.path, text, str(error), self._is_glb)) from error
        except RecursionError as error:
            raise self.error("is not valid glTF: its JSON is nested too deeply.") from error


def _syntax_problem(path: Path, text: bytes, error: str, is_glb: bool) -> Problem:
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", error)
    if not found:
        return Problem(str(path), "is empty or cut off: its JSON ends too early.")
    if is_glb:
        return Problem(str(path), f"is damaged at byte {found[2]} of its JSON: {found[1]}.")
    before = text[: int(found[2])]
    line, column = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
    return Problem(str(path), f"this is not valid JSON: {found[1]}.", line, column)
