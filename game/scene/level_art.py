"""Keeps the art of the Tiled map that the shown level has."""

from pathlib import Path

from game.base.problems import InputError
from game.base.reading import is_file
from game.base.watching import FileWatcher
from game.content.level import Level
from game.content.map_art.model import MapArt
from game.content.map_art.reading import read_map_art
from game.content.map_art_source import art_map_files


class LevelArt:
    """What can't be read leaves our own look, and a notice."""

    def __init__(self, shown: bool = True) -> None:
        self.shown = shown
        self._notices: list[str] = []
        self._files: list[Path] = []  # that it is made from
        self._watcher = FileWatcher(list)
        self._key: object = None
        self._art: MapArt | None = None
        self._stale = False

    def shown_for(self, level: Level) -> MapArt | None:
        return self.of(level) if self.shown else None

    def of(self, level: Level) -> MapArt | None:
        key = level.art, level.rules.origin, level.rules.grounds
        if key != self._key:
            self._art = None
            self._files = []
        if key != self._key or self._stale:
            self._key = key
            self._stale = False
            self._notices = self._read(level) if level.art else []
            self._watcher = FileWatcher(self._files.copy)
        return self._art

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def changed(self, seconds: float) -> bool:
        """If its files have, it is read again when next asked for. If it is broken then, the last good art stays."""
        changed = self._watcher.changed(seconds)
        self._stale |= changed
        return changed

    def _read(self, level: Level) -> list[str]:
        files = art_map_files(level)
        self._files = self._files or ([files.map] if files else [])
        if files is None or not is_file(files.map):
            return [f"The map {Path(level.art).name} is missing, so its art can't be shown."]
        try:
            self._art = read_map_art(files, level.rules)
        except InputError as error:
            self._files = list(dict.fromkeys([*self._files, *(Path(problem.file) for problem in error.problems)]))
            return [f"The map's art can't be shown. {error.problems[0]}"]
        if self._art is None:
            return []
        self._files = self._art.files
        # A map that is opened as the level has said so already.
        return [str(warning) for warning in self._art.warnings] if "art" in level.source else []
