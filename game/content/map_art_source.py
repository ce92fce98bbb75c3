"""Finding the Tiled map whose tile art a level shows, and the files that it is made of."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.base.folders import is_local_path
from game.base.problems import InputError
from game.base.reading import is_file
from game.content.level import Level
from game.content.packs.finding import pack_around, pack_from
from game.content.packs.map_files import PackMapFiles
from game.content.packs.pack import Pack
from game.content.tiled.files import MapFiles
from game.content.tiled.reader import read_map_among


def art_map_of(level: Level) -> Path | None:
    """None if it has none, or the map is missing. The path may lead into a zip."""
    path = art_map_place(level)
    return path if path and is_file(path) else None


def art_map_place(level: Level) -> Path | None:
    """Where the map is, or would be if it weren't missing."""
    files = art_map_files(level)
    return files.map if files else None


def art_map_files(level: Level) -> MapFiles | None:
    """To read the map through, since one in a pack reaches no file outside it. The map may be missing."""
    if not is_local_path(level.art):
        return None
    with suppress(InputError):
        if Path(level.art).is_absolute():
            return map_files_in(pack_around(Path(level.art)), Path(level.art))
        pack = pack_from(level.rules.origin)
        if pack and not pack.manifest.built_in:
            found = pack.manifest.contents.find(level.art)
            place = pack.root / level.art
            if found or not is_file(place):  # a file that isn't found is no part of the pack
                return map_files_in(pack, found or place)
    return None


def map_files_in(pack: Pack | None, path: Path) -> MapFiles:
    return PackMapFiles(path, pack.manifest.contents) if pack and not pack.manifest.built_in else MapFiles(path)


@dataclass(frozen=True)
class Mention:
    """One file's naming of another."""

    holder: Path
    written: str
    what: str
    path: Path


@dataclass(frozen=True)
class MapSources:
    """What a map is made of, as far as it can be read."""

    map: Path
    side_file: Path | None
    mentions: list[Mention]
    error: InputError | None

    @property
    def files(self) -> list[Path]:
        """Whether they exist or not."""
        paths = [self.map, self.side_file, *(mention.path for mention in self.mentions)]
        return list(dict.fromkeys(filter(None, paths)))


class _NotingFiles(MapFiles):
    def __init__(self, files: MapFiles, mentions: list[Mention]) -> None:
        super().__init__(files.map)
        self._files = files
        self._mentions = mentions

    def named(self, holder: Path, written: str, what: str) -> Path:
        path = self._files.named(holder, written, what)
        self._mentions.append(Mention(holder, written, what, path))
        return path


def sources_of(files: MapFiles) -> MapSources:
    """It reads the map, though none of its pictures."""
    mentions: list[Mention] = []
    side_file = None
    try:
        side_file = files.side_file()
        read_map_among(_NotingFiles(files, mentions))
    except InputError as error:
        return MapSources(files.map, side_file, mentions, error)
    return MapSources(files.map, side_file, mentions, None)


def art_files_of(level: Level) -> list[Path]:
    """Its art map and all that the map names, whether they exist or not. It reads the map."""
    files = art_map_files(level)
    return sources_of(files).files if files else []
