"""The files of a Tiled map in a pack."""

from pathlib import Path

from game.base.folders import side_file_of
from game.content.packs.contents import Contents, lies_within
from game.content.packs.named_files import file_named, folder_in
from game.content.tiled.files import MapFiles


class PackMapFiles(MapFiles):
    def __init__(self, map_path: Path, contents: Contents) -> None:
        super().__init__(map_path)
        self._contents = contents
        self._root = contents.root

    def named(self, holder: Path, written: str, what: str) -> Path:
        path = file_named(self._contents, self.map, holder, written, what)
        self.travelling[path] = None
        return path

    def side_file(self) -> Path:
        return self.named(self.map, f"./{side_file_of(self.map).name}", "side file")

    def neighbours(self) -> list[Path]:
        folder = folder_in(self._contents, self.map)
        paths = (self._root / name for name in self._contents.names if Path(name).parent == folder)
        return [path for path in paths if lies_within(path, self._root)]
