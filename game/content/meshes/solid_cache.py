"""Keeping the game's own models of solids on disk, since making them would slow every start."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from game.base.folders import data_folder
from game.content.models import Mesh, Model, Part
from game.content.palette import Palette
from game.content.toml.document import Document

_HERE = Path(__file__).resolve().parent
_CLASSES = {kind.__name__: kind for kind in (Model, Part, Mesh)}
_SEAL = 32  # bytes


def kept_or_made(document: Document, palette: Palette, make: Callable[[], Model]) -> Model:
    """A model has one file, sealed with a digest of its contents and all that they follow from."""
    if document.text is None or not document.name.startswith(_own_assets()):
        return make()
    colours = [(word, palette[word]) for word in sorted(palette.keys() & re.findall(r"\w+", document.text.lower()))]
    sources = repr((_code_digest(), document.text, colours)).encode()
    path = cache_folder() / f"{Path(document.name).stem}-{zlib.crc32(os.fsencode(document.name)):08x}.solids"
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:_SEAL] == hashlib.sha256(sources + kept[_SEAL:]).digest():
            return _decoded(kept[_SEAL:])
    model = make()
    with suppress(OSError):  # one that is half written fails its seal
        contents = _encoded(model)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(sources + contents).digest() + contents)
    return model


def cache_folder() -> Path:
    """Where the kernels' cache is too."""
    if os.access(_HERE, os.W_OK):
        return _HERE / "__pycache__"
    return Path(platformdirs.user_cache_dir("tilehold", appauthor=False))


@cache
def _own_assets() -> str:
    return f"{data_folder('assets')}{os.sep}"


@cache
def _code_digest() -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in [*sorted(_HERE.glob("*.py")), _HERE.parent / "models.py"]))


def _encoded(model: Model) -> bytes:
    """A line of JSON, and then the arrays that it points into."""
    arrays = bytearray()
    offsets: dict[int, int] = {}

    def plain(value: Any) -> dict[str, Any]:
        if not isinstance(value, np.ndarray):
            return {"class": type(value).__name__, **vars(value)}
        if id(value) not in offsets:
            offsets[id(value)] = len(arrays)
            arrays.extend(value.tobytes())
        return {"dtype": value.dtype.str, "shape": value.shape, "offset": offsets[id(value)]}

    return json.dumps(model, default=plain).encode() + b"\n" + arrays


def _decoded(contents: bytes) -> Model:
    line, _, arrays = contents.partition(b"\n")

    def revived(fields: dict[str, Any]) -> object:
        if "dtype" in fields:
            return np.ndarray(buffer=arrays, **fields).copy()
        kind = _CLASSES.get(fields.pop("class", ""))
        return kind(**{name: _as_tuples(value) for name, value in fields.items()}) if kind else fields

    model: Model = json.loads(line, object_hook=revived)
    return model


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
