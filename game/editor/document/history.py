"""The level's text as it is and as it was, for undo."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from game.base.problems import InputError
from game.content.draft import Draft
from game.content.level_file import MOST_ENTRIES
from game.content.toml.document import Document
from game.editor.change import Change
from game.editor.document.chunks import GRIDS, ChunkedText
from game.editor.document.excerpt import refuse_if_too_long
from game.editor.document.grid_edits import with_terrain
from game.editor.document.reading import Reading, read
from game.editor.document.revising import revised
from game.editor.toml_data import listed
from game.editor.toml_edits import refusal
from game.terrain import Terrain

_MOST_BYTES = 300 * 2**20  # in the steps that can be undone; the oldest then go
_BYTES_A_CHUNK = 20


@dataclass(frozen=True)
class _Step:
    text: ChunkedText
    terrain: Terrain | None
    size: int  # about as many bytes as are its own
    keys: Mapping[str, Any]  # that it must be given to suit the present rules


class History:
    """A change raises `InputError`, and changes nothing, if it can't be made or leaves no land to show."""

    def __init__(self, draft: Draft) -> None:
        self._draft: Draft | None = draft
        self._reading: Reading | None = None  # until it is asked for, since a level that is only played needs none
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def draft(self) -> Draft:
        if self._draft is None:
            self._draft = replace(self.reading.draft, text=self.reading.text.joined())
        return self._draft

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            self._reading = self._read(self.draft)
        return self._reading

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def _read(self, draft: Draft) -> Reading:
        last = self._reading
        if last and draft.text == self.draft.text:
            return read(last.text, replace(draft, text=""), last.level.terrain, last)
        return read(ChunkedText.of(draft.text, Document.parse(draft.file, draft.text).data), replace(draft, text=""))

    def take(self, draft: Draft) -> None:
        """In place of the present one, with no step to undo."""
        self._reading = self._read(draft)
        self._draft = draft

    def commit(self, draft: Draft) -> None:
        """A whole new text."""
        if draft.text != self.draft.text:
            self._go_on_to(self._read(draft))
            self._draft = draft

    def apply(self, change: Change, if_no_worse: bool = False) -> None:
        """`if_no_worse`, it also raises if the level reader finds a mistake that isn't there now."""
        last = self.reading
        text = last.text
        terrain = last.level.terrain
        if change.terrain:
            terrain = _sharing_grids(change.terrain, terrain)
            text = with_terrain(text, last.level.terrain, terrain)
        text = revised(text, change)
        if text.chunks == last.text.chunks:
            return
        refuse_if_too_long(text.pieces)
        for table, most in MOST_ENTRIES.items():
            if table in change.added and len(listed(text.data, table)) > most:
                raise refusal(f"a level has at most {most:,} {table}", "")
        reading = read(text, last.draft, terrain, last)
        if if_no_worse and (problems := reading.new_problems(last)):
            raise InputError(*problems)
        self._go_on_to(reading)

    def _go_on_to(self, reading: Reading) -> None:
        self._past.append(self._leave_for(reading))
        self._future = []
        sizes = np.cumsum([step.size for step in reversed(self._past)])
        del self._past[: -max(int(np.searchsorted(sizes, _MOST_BYTES)), 1)]

    def _leave_for(self, reading: Reading) -> _Step:
        text = self.reading.text
        terrain = replace(self.reading.level.terrain)  # without what it has cached
        own = (
            getattr(terrain, key) for key in GRIDS if getattr(terrain, key) is not getattr(reading.level.terrain, key)
        )
        size = len(text.chunks) * _BYTES_A_CHUNK + sum(grid.nbytes for grid in own if grid is not None)
        self._reading = reading
        self._draft = None
        return _Step(text, terrain, size, {})

    def keep_keys(self, keys: Mapping[str, Any]) -> None:
        """Undo and redo leave these as given. They choose the rules, which don't go back with the text."""
        for steps in (self._past, self._future):
            steps[:] = [replace(step, keys={**step.keys, **keys}) for step in steps]

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[_Step], destination: list[_Step]) -> None:
        if source:
            step = source[-1]
            text = revised(step.text, Change(values={(key,): value for key, value in step.keys.items()}))
            destination.append(self._leave_for(read(text, self.reading.draft, step.terrain, self.reading)))
            source.pop()


def _sharing_grids(new: Terrain, old: Terrain) -> Terrain:
    """As the file will read. A grid that is unchanged is the same array."""
    colours = new.colours
    if colours is None and old.colours is not None:
        colours = np.zeros(new.ground.shape, np.uint32)
    elif colours is not None and old.colours is None and not colours.any():
        colours = None
    grids: dict[str, Any] = {"ground": new.ground, "heights": new.heights, "colours": colours}
    for key, grid in grids.items():
        if grid is not None and getattr(old, key) is not None and np.array_equal(grid, getattr(old, key)):
            grids[key] = getattr(old, key)
    return replace(new, **grids)
