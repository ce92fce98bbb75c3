"""Reading which Tiled map a level takes its tile art from."""

import os
import posixpath
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from game.base.problems import quoted
from game.content.toml.table import Table


@dataclass(frozen=True)
class LevelPlace:
    """Where a level's file lies."""

    folder: Path
    pack_root: Path | None = None  # of the designer's pack around it
    has_its_rules: bool = False  # so that a save finds that pack again

    def remembered(self, name: str) -> str:
        """A file that the level names, as `Level.art` holds it."""
        if self.pack_root and self.has_its_rules:
            return self._from_root(self.pack_root, name)
        return os.path.normpath(Path(os.path.realpath(self.folder), name))

    def leads_outside(self, name: str) -> bool:
        if self.pack_root is None:
            return False
        inner = self._from_root(self.pack_root, name)
        if PureWindowsPath(name).anchor or inner.split("/")[0] == "..":
            return True
        return not Path(os.path.realpath(self.pack_root / inner)).is_relative_to(os.path.realpath(self.pack_root))

    def _from_root(self, root: Path, name: str) -> str:
        return posixpath.normpath(Path(os.path.relpath(self.folder, root), name).as_posix())


def read_art(top: Table, place: LevelPlace | None) -> str:
    """A level that has no place comes from a save, which holds the name as it is remembered."""
    name = top.text("art", "")
    if not name or place is None:
        return name
    name = name.strip().replace("\\", "/")
    if not name or "\0" in name:
        top.report("art", f'art must name a Tiled map, as in art = "village.tmx", not {quoted(name)}.')
    elif place.leads_outside(name):
        advice = "Put the map in a folder of the pack, and name it by its path from this file."
        top.report("art", f"the art map {quoted(name)} lies outside the pack. {advice}")
    else:
        return place.remembered(name)
    return ""
