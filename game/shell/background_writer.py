"""Writes files without holding up the game."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.base.writing import make_folder
from game.record.archive import as_text, write_text


@dataclass(frozen=True)
class PendingFile:
    path: Callable[[], Path]  # asked when its turn comes
    data: Callable[[], dict[str, Any]]
    then: Callable[[], object] = lambda: None  # if it was written


class BackgroundWriter:
    """One file at a time. Its text is made on the game's own thread, since a thread that held the GIL for so long
    would stall every kernel call. Only packing and the wait for the disk go on beside the game.
    """

    def __init__(self, attempt: Callable[[Callable[[], object]], bool]) -> None:
        self._attempt = attempt
        self._waiting: deque[tuple[Callable[[], Future[None]], Callable[[], object]]] = (
            deque()
        )  # how to begin, and what then
        self._writing: tuple[Future[None], Callable[[], object]] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._writing)

    def add(self, file: PendingFile) -> None:
        self._waiting.append((lambda: self._thread.submit(_write, file.path(), as_text(file.data())), file.then))

    def add_ready(self, write: Callable[[], None]) -> None:
        """For a text that is made already."""
        self._waiting.append((lambda: self._thread.submit(write), lambda: None))

    def step(self, wait: bool = False) -> None:
        """Call it every frame."""
        if self._writing is None and self._waiting:
            begin, then = self._waiting.popleft()
            self._writing = begin(), then
        elif self._writing and (wait or self._writing[0].done()):
            outcome, then = self._writing
            self._writing = None
            if self._attempt(outcome.result):
                then()

    def finish(self) -> None:
        while self.busy:
            self.step(wait=True)


def _write(path: Path, text: bytes) -> None:
    make_folder(path.parent)
    write_text(path, text)
