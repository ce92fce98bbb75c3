"""The files of a pack, in a folder or a zip. A pack reaches no file but through here."""

import os
import posixpath
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from game.base.problems import InputError, Problem
from game.base.zips import MAX_FILES, is_zip, name_key, open_zip, zip_holding

MANIFEST = "pack.toml"


class Contents:
    """Names are matched whatever their case, so a pack made on Windows opens anywhere."""

    def __init__(self, root: Path) -> None:
        self.root = root
        names = list(islice(_names_under(root), MAX_FILES + 1))
        if len(names) > MAX_FILES:
            raise InputError(Problem(str(root), f"holds more than the limit of {MAX_FILES:,} files."))
        self._names = {name_key(name): name for name in sorted(names, reverse=True)}

    @property
    def names(self) -> list[str]:
        return sorted(self._names.values())

    def find(self, name: str) -> Path | None:
        found = self._names.get(posixpath.normpath(name_key(name)))
        return None if found is None else self._checked(self.root / found)

    def in_folder(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """By their stems, in lower case."""
        paths = (Path(key) for key in sorted(self._names) if posixpath.dirname(key) == folder)
        wanted = (path for path in paths if path.suffix in suffixes)
        return {path.stem: self._checked(self.root / self._names[path.as_posix()]) for path in wanted}

    def _checked(self, path: Path) -> Path:
        if not lies_within(path, self.root):
            raise InputError(Problem(str(path), "is a link to a file outside the pack. Put the file itself here."))
        return path


def lies_within(path: Path, root: Path) -> bool:
    """After following links."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))


def root_in(path: Path) -> Path | None:
    """The folder that holds pack.toml, if `path` is a pack or its pack.toml. In a zip it may lie in folders."""
    if path.name.lower() == MANIFEST:
        return path.parent
    if not is_zip(path):
        return path if has_manifest(path) else None
    found = [Path(name).parent for name in _names_under(path) if Path(name).name.lower() == MANIFEST]
    least = min((len(folder.parts) for folder in found), default=0)
    highest = [folder for folder in found if len(folder.parts) == least]
    if len(highest) != 1:
        cause = "holds several packs. Zip each by itself." if highest else f"is not a pack: it holds no {MANIFEST}."
        raise InputError(Problem(str(path), cause))
    return path / highest[0]


def has_manifest(folder: Path) -> bool:
    if holder := zip_holding(folder / MANIFEST):
        return open_zip(holder).holds(folder / MANIFEST)
    return any(os.path.isfile(folder / name) for name in (MANIFEST, MANIFEST.capitalize()))  # noqa: PTH113


def _names_under(root: Path) -> Iterator[str]:
    """Without hidden files, and what macOS adds to a zip."""
    if holder := zip_holding(root / MANIFEST):
        inner = root.relative_to(holder)
        paths = (Path(name) for name in open_zip(holder).names)
        names = (path.relative_to(inner) for path in paths if path.is_relative_to(inner))
        yield from (name.as_posix() for name in names if not any(map(_is_hidden, name.parts)))
        return
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        above = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        shown = (name for name in files if not _is_hidden(name))
        yield from (above + name for name in shown if os.path.isfile(f"{folder}/{name}"))  # noqa: PTH113


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
