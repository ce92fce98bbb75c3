"""The files that a model names, and what was wrong with those it can do without."""

import re
from pathlib import Path, PureWindowsPath

from game.base.problems import InputError, Problem
from game.base.reading import is_file, read_bytes
from game.content.meshes.file_limits import NAMED_BYTES, NAMED_FILES, Tally
from game.content.meshes.source import FindFile

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class NamedFiles:
    def __init__(self, path: Path, find: FindFile) -> None:
        self.path = path
        self.tally = Tally(path)
        self._find = find
        self._contents: dict[Path, bytes] = {}
        self._paths: dict[Path, None] = {}
        self._warnings: dict[Problem, None] = {}

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(self._paths)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(self._warnings)

    def warn(self, naming: Path, message: str, code: str, line: int | None = None) -> None:
        self._warnings[Problem(str(naming), message, line, code=code, severity="warning")] = None

    def locate(self, naming: Path, name: str, what: str) -> Path | None:
        """Exporters write paths of the artist's own computer, so a file is also sought by its bare name."""
        self.tally.add(NAMED_FILES)
        written = PureWindowsPath(name)
        refusal = None
        if not written.anchor and not _URL.match(name):
            try:
                if path := self._existing(naming, written.as_posix(), what):
                    return path
            except InputError as error:
                refusal = error
        path = self._existing(naming, written.name, what) if written.name not in ("", "..") else None
        if refusal and not path:
            raise refusal
        return path

    def _existing(self, naming: Path, name: str, what: str) -> Path | None:
        path = self._find(naming, name, what)
        self._paths[path] = None
        return path if is_file(path) else None

    def read(self, path: Path) -> bytes:
        if path not in self._contents:
            self._contents[path] = read_bytes(path)
            self.tally.add(NAMED_BYTES, len(self._contents[path]))
        return self._contents[path]
