"""The files of a pack's models, by the names that the rules use."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from threading import Lock
from urllib.parse import unquote

from cachetools import LRUCache, cached

from game.base.problems import InputError
from game.base.reading import read_bytes, read_start
from game.base.watching import stamps_of
from game.base.zips import name_key
from game.content.meshes.model_file import read_model_file
from game.content.meshes.opening import is_toml
from game.content.meshes.sprite_file import SPRITE_SUFFIX
from game.content.packs.contents import Contents
from game.content.packs.model_names import FOLDER, files_by_model_name
from game.content.packs.named_files import file_named

_GLB_HEADER = struct.Struct("<12xI4x")  # holds the length of the JSON that follows
_MOST_SEARCHED = 2**24  # bytes


@dataclass(frozen=True)
class ModelFile:
    path: Path
    namesake: Path | None  # of a TOML file: the one that it may be the settings for
    contents: Contents  # of the pack that holds it


class ModelFiles:
    """A pack's own come before its base's."""

    def __init__(self, chain: Sequence[Contents]) -> None:
        """From the lowest base up."""
        self._layers = [(contents, files_by_model_name(contents.names)) for contents in reversed(chain)]
        self.find = cache(self._find)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    @property
    def names(self) -> list[str]:
        """The pack's own first, and without those that only add a suffix."""
        every = (item for _, files in self._layers for item in files.items())
        return list(dict.fromkeys(name for name, files in every if not name_key(files[0]).endswith(name)))

    def _find(self, name: str) -> ModelFile | None:
        for contents, files in self._layers:
            paths = _usable(contents, files, name_key(name))
            if path := next(paths, None):
                namesake = next((other for other in paths if not is_toml(other)), None) if is_toml(path) else None
                return ModelFile(path, namesake, contents)
        return None


def _usable(contents: Contents, files: Mapping[str, list[str]], key: str) -> Iterator[Path]:
    """A model's texture is no sprite, unless it is asked for with its suffix."""
    for path in filter(None, map(contents.find, files.get(key, ()))):
        if path.suffix.lower() != SPRITE_SUFFIX or key.endswith(SPRITE_SUFFIX) or not is_texture(contents, path):
            yield path


def is_texture(contents: Contents, picture: Path) -> bool:
    """Only the models that mention its name are read, since a whole kit may lie there."""
    names = [name for name in contents.names if name_key(name).startswith(f"{FOLDER}/")]
    for name in names:
        if name.lower().endswith((".glb", ".gltf", ".mtl")) and _mentions(contents.root / name, picture.name):
            users = [name]
            if name.lower().endswith(".mtl"):
                objects = (other for other in names if other.lower().endswith(".obj"))
                users = [other for other in objects if _mentions(contents.root / other, Path(name).name)]
            if any(picture in _files_named_by(contents, contents.root / user) for user in users):
                return True
    return False


def _stamp(path: Path) -> tuple[object, ...]:
    return path.absolute(), *stamps_of([path]).values()


@cached(LRUCache(50_000), lambda path, name: (_stamp(path), name), Lock())
def _mentions(path: Path, name: str) -> bool:
    with suppress(InputError, struct.error):
        if path.suffix.lower() == ".glb":
            data = read_start(path, min(20 + _GLB_HEADER.unpack(read_start(path, 20))[0], _MOST_SEARCHED))
        else:
            data = read_bytes(path)
        return name_key(name) in name_key(unquote(data.decode(errors="replace")))
    return False


def _files_named_by(contents: Contents, path: Path) -> tuple[Path, ...]:
    with suppress(InputError):  # which is reported when it is used or checked
        return read_model_file(path, partial(file_named, contents, path)).files
    return ()
