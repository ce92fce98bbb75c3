"""Where the files that a map names are."""

from contextlib import suppress
from pathlib import Path

from game.base.folders import side_file_of


class MapFiles:
    """For a map in no pack, which may name any file. A path that it gives needn't exist."""

    def __init__(self, map_path: Path) -> None:
        self.map = map_path
        self.travelling: dict[Path, None] = {}  # those that are handed over with the map, even if they aren't read

    def named(self, holder: Path, written: str, what: str) -> Path:
        """A path as a Tiled file writes it: relative to that file, and perhaps with backslashes."""
        return holder.parent / written.replace("\\", "/")

    def side_file(self) -> Path:
        return side_file_of(self.map)

    def neighbours(self) -> list[Path]:
        """The files in the map's folder."""
        with suppress(OSError):
            return list(self.map.parent.iterdir())
        return []
