"""The files that a Tiled map in a pack names. It reaches none outside the pack."""

import os
import posixpath
from pathlib import Path, PureWindowsPath

from game.base.folders import side_file_of
from game.base.problems import InputError, Problem, quoted
from game.base.reading import is_file
from game.content.packs.contents import Contents, lies_within
from game.content.tiled.files import MapFiles

_BY_A_LINK = "leads outside the pack by a link"


class PackMapFiles(MapFiles):
    def __init__(self, map_path: Path, contents: Contents) -> None:
        super().__init__(map_path)
        self._contents = contents
        self._root = contents.root

    def named(self, holder: Path, written: str, what: str) -> Path:
        if PureWindowsPath(written).anchor:  # even one into the pack holds only on this computer
            raise self._refusal(holder, written, what, "has an absolute path, and a pack reads nothing outside itself")
        return self._within(holder, written.replace("\\", "/"), what)

    def side_file(self) -> Path:
        return self._within(self.map, side_file_of(self.map).name, "side file")

    def neighbours(self) -> list[Path]:
        folder = self._folder_of(self.map)
        paths = (self._root / name for name in self._contents.names if Path(name).parent == folder)
        return [path for path in paths if lies_within(path, self._root)]

    def _folder_of(self, path: Path) -> Path:
        return Path(os.path.relpath(path, self._root)).parent

    def _within(self, holder: Path, name: str, what: str) -> Path:
        inner = posixpath.normpath((self._folder_of(holder) / name).as_posix())
        if inner.split("/")[0] == "..":
            raise self._refusal(holder, name, what, "lies outside the pack")
        try:
            path = self._contents.find(inner)
        except InputError as error:  # which doesn't name the map
            raise self._refusal(holder, name, what, _BY_A_LINK) from error
        if path is None:
            path = self._root / inner
            if not lies_within(path, self._root):
                raise self._refusal(holder, name, what, _BY_A_LINK)
            if is_file(path):
                raise self._refusal(holder, name, what, "is hidden or in a linked folder, and a pack leaves those out")
        self.travelling[path] = None
        return path

    def _refusal(self, holder: Path, written: str, what: str, cause: str) -> InputError:
        by = "" if holder == self.map else f", which {holder.name} names,"
        advice = "Put the file itself in a folder of the pack, and name it by a relative path."
        return InputError(Problem(str(self.map), f"its {what} {quoted(written)}{by} {cause}. {advice}"))
