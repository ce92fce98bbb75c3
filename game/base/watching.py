"""Notices when files change, by polling: that works on every platform, and for editors that save by renaming."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.base.zips import zip_holding

_INTERVAL = 0.15  # seconds
_SETTLING = 0.05

Stamps = dict[Path, tuple[int, int, int]]


class FileWatcher:
    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._reported = self._seen = stamps_of(self._paths())
        self._waited = 0.0

    def changed(self, seconds: float) -> bool:
        """True once for each change, after the files have been still for a moment."""
        self._waited += seconds
        if self._waited < (_INTERVAL if self._seen == self._reported else _SETTLING):
            return False
        self._waited = 0.0
        before = self._seen
        self._seen = stamps_of(self._paths())
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True

    def overlook(self, path: Path) -> None:
        """Its present state is no news."""
        self._reported = self._reported | stamps_of([path])
        self._seen = self._seen | stamps_of([path])


def stamps_of(paths: Iterable[Path]) -> Stamps:
    stamps = {}
    for path in paths:
        try:
            status = (zip_holding(path) or path).stat()
        except OSError:
            continue
        stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps
