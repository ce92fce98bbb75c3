"""Keeps the overlays' searches of the whole map up to date, in the background."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from game.design.raid_ways import Search, run_searches
from game.editor.state import EditorState
from game.shell.background import Job


class Searches:
    """One job at a time, so that a run of edits queues none."""

    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._found: dict[Search, tuple[object, Any]] = {}  # with the size of the map
        self._size: object = None
        self._asked: dict[Search, tuple[object, int | None]] = {}  # the revision and the night
        self._job: Job[dict[Search, Any]] | None = None
        self._awaited: list[Search] = []

    def found(self, search: Search | None) -> Any:
        """The latest, which may be of an older level, but never of a map of another size. Or None."""
        size, found = self._found.get(search, (None, None)) if search else (None, None)
        return found if size == self._state.terrain.ground.shape else None

    def is_awaited(self, search: Search | None) -> bool:
        return search in self._awaited

    def follow(self, wanted: Iterable[Search], night: int | None) -> None:
        """Raises `InputError` if the background process died. The next edit tries again."""
        if self._job and self._job.done:
            job, self._job, self._awaited = self._job, None, []
            self._found |= {search: (self._size, found) for search, found in job.result().items()}
        now = self._state.revision, night
        if not self._job and (stale := [search for search in wanted if self._asked.get(search) != now]):
            self._asked |= dict.fromkeys(stale, now)
            self._awaited, self._size = stale, self._state.terrain.ground.shape
            self._job = self._state.shell.background.start(run_searches, replace(self._state.draft), night, stale)
