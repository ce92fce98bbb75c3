"""Copying a Tiled map into a pack, with all the files that it names."""

import html
import json
import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path, PureWindowsPath

from game.base.folders import side_file_of
from game.base.problems import InputError, Problem
from game.base.reading import is_file, read_bytes
from game.base.watching import stamps_of
from game.base.writing import make_folder, write_bytes
from game.base.zips import MAX_FILES, name_key
from game.content.map_art_source import Mention, sources_of
from game.content.packs.contents import Contents
from game.content.tiled.files import MapFiles

_XML_PATH = re.compile(r"""(\s(?:source|template)\s*=\s*)("[^"]*"|'[^']*')""")
_JSON_PATH = re.compile(r'("(?:source|template|image)"\s*:\s*)("(?:[^"\\]|\\.)*")')


@dataclass(frozen=True)
class ArtCopy:
    """Its names are from the pack's root."""

    map: str
    files: dict[str, bytes]  # those that the pack lacks

    def name_in(self, level: str) -> str:
        return _from_file(level, self.map)


def art_copy(files: MapFiles, level_stem: str, pack: Contents | None, map_name: str = "") -> ArtCopy:
    """Nothing is written yet. The copies lie side by side in the level's folder under art, and name each other there.

    With a `map_name` the map itself goes there. A map that can't be read raises `InputError`.
    """
    sources = sources_of(files)
    if sources.error:
        raise sources.error
    places = _Places(f"art/{_plain(level_stem)}", pack, sources.mentions)
    map_name = places.of(files.map, map_name)
    for mention in sources.mentions:
        places.of(mention.path)
    copies = {}
    for path, name in places.copied.items():
        named = {each.written: _from_file(name, places.of(each.path)) for each in places.mentions.get(path, ())}
        if is_file(path):
            copies[name] = _with_paths(read_bytes(path), named)
    if map_name in copies and sources.side_file and is_file(sources.side_file):
        copies[side_file_of(Path(map_name)).as_posix()] = read_bytes(sources.side_file)
    if pack and len({*map(name_key, (*pack.names, *copies))}) >= MAX_FILES:
        raise InputError(Problem(str(pack.root), f"would pass the limit of {MAX_FILES:,} files with this map's art."))
    return ArtCopy(map_name, copies)


def in_the_way(root: Path, files: Mapping[str, bytes]) -> list[Path]:
    """The files that writing these would lose."""
    there = ((root / name, data) for name, data in files.items() if os.path.lexists(root / name))
    return [path for path, data in there if not is_file(path) or read_bytes(path) != data]


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        make_folder((root / name).parent)
        write_bytes(root / name, data)


def copy_art_beside(files: MapFiles, level: Path, pack: Contents) -> str:
    """Into a folder where it replaces nothing. Returns how the level names the map."""
    copies = (art_copy(files, stem, pack) for stem in chain([level.stem], (f"{level.stem}-{n}" for n in count(2))))
    copy = next(copy for copy in copies if not in_the_way(pack.root, copy.files))
    write_files(pack.root, copy.files)
    return copy.name_in(name_in_pack(level, pack.root))


def name_in_pack(path: Path, root: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()


class _Places:
    """Gives each file its name in the pack."""

    def __init__(self, folder: str, pack: Contents | None, mentions: list[Mention]) -> None:
        self.copied: dict[Path, str] = {}
        self.mentions: dict[Path, list[Mention]] = {}  # by the file that holds them
        for mention in mentions:
            self.mentions.setdefault(_whole(mention.holder), []).append(mention)
        self._folder = folder
        self._names: dict[Path, str] = {}
        self._taken: set[str] = set()
        self._in_pack = {Path(os.path.realpath(pack.root), name): name for name in pack.names} if pack else {}
        self._by_size: dict[int, list[Path]] = {}
        for path, (_, size, _) in stamps_of(each for each in self._in_pack if each == _real(each)).items():
            self._by_size.setdefault(size, []).append(path)

    def of(self, path: Path, wanted: str = "") -> str:
        path = _whole(path)
        if path not in self._names:
            present = "" if wanted else self._present(path)
            self._names[path] = present or self.copied.setdefault(path, wanted or self._free_name(path))
            self._taken.add(name_key(self._names[path]))
        return self._names[path]

    def _present(self, path: Path) -> str:
        """The pack's file that serves for it. Maps often share their pictures."""
        if self._stays(path):
            return self._in_pack[_real(path)]
        if path in self.mentions or not is_file(path):
            return ""
        data = read_bytes(path)
        alike = (each for each in self._by_size.get(len(data), ()) if each.suffix == path.suffix)
        return next((self._in_pack[each] for each in alike if read_bytes(each) == data), "")

    def _stays(self, path: Path) -> bool:
        """It is in the pack, and so is all that it names."""
        inside = (
            not PureWindowsPath(each.written).anchor and (self._stays(_whole(each.path)) or not is_file(each.path))
            for each in self.mentions.get(path, ())
        )
        return _real(path) in self._in_pack and all(inside)

    def _free_name(self, path: Path) -> str:
        endings = chain([""], (f"-{n}" for n in count(2)))
        names = (f"{self._folder}/{_plain(path.stem)}{ending}{path.suffix}" for ending in endings)
        return next(name for name in names if name_key(name) not in self._taken)


def _whole(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 - the map's reader doesn't follow links either


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _plain(stem: str) -> str:
    """Neither hidden, nor with what Windows refuses."""
    return re.sub(r'^\.+|[\\:*?"<>|\0]', "", stem) or "map"


def _from_file(holder: str, name: str) -> str:
    return posixpath.relpath(f"/{name}", posixpath.dirname(f"/{holder}"))


def _with_paths(data: bytes, paths: Mapping[str, str]) -> bytes:
    """A Tiled file, with nothing changed but these."""

    def in_xml(found: re.Match[str]) -> str:
        path = paths.get(html.unescape(found[2][1:-1]))
        return f'{found[1]}"{html.escape(path).encode("ascii", "xmlcharrefreplace").decode()}"' if path else found[0]

    def in_json(found: re.Match[str]) -> str:
        path = paths.get(json.loads(found[2]))
        return found[1] + json.dumps(path) if path else found[0]

    if not paths:
        return data
    encoding: str = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:  # XML may declare an older one
        text = data.decode(encoding := "latin-1")
    is_xml = text.lstrip().startswith("<")
    return (_XML_PATH.sub(in_xml, text) if is_xml else _JSON_PATH.sub(in_json, text)).encode(encoding)
