"""The little of a level's text that an edit needs. It is TOML too, with a stand-in for each run that is left out."""

import secrets
from collections.abc import Collection
from typing import Any

import numpy as np

from game.base.arrays import Array, Mask
from game.content.toml.document import MAX_PIECES, Document, count_pieces
from game.content.toml.positions import KeyPath
from game.content.toml.writing import dotted_key
from game.editor.document.chunks import NOBODY, ChunkedText
from game.editor.toml_data import find, same
from game.editor.toml_edits import refusal

_MARK = f"left-out-{secrets.token_hex(8)}"


def refuse_if_too_long(pieces: int) -> None:
    """It could be saved, but never opened again."""
    if pieces > MAX_PIECES:
        raise refusal(f"the file would pass the limit of {MAX_PIECES:,} lines, keys and values", "")


class Excerpt:
    """It has the entries that the paths lead into, and all of a list or a grid that one names."""

    def __init__(self, whole: ChunkedText, paths: Collection[KeyPath]) -> None:
        self._whole = whole
        self._runs: dict[str, slice] = {}  # the chunks that each stand-in stands for
        self._entries: list[slice] = []  # and the entries
        self._left_out: dict[KeyPath, list[slice]] = {}  # by list
        self._places = {path: np.flatnonzero(whole.owners == owner) for owner, path in enumerate(whole.paths)}
        kept = self._needed(paths)
        edges = np.flatnonzero(np.diff(kept, prepend=True, append=True)).reshape(-1, 2).tolist()
        parts = []
        at = 0
        for start, end in edges:
            parts += [*whole.chunks[at:start], *self._stand_ins(start, end)]
            at = end
        self.text = "".join([*parts, *whole.chunks[at:]])
        self._data = Document.parse("", self.text).data
        self._numbers = {path: self._first_numbers(path) for path in self._left_out}

    def _needed(self, paths: Collection[KeyPath]) -> Mask:
        """With their neighbours, whose commas and blank lines an edit may look at or take."""
        whole = self._whole
        asked = whole.owners == NOBODY
        in_grids = np.isin(whole.owners, [owner for owner, path in enumerate(whole.paths) if len(path) == 2])
        for path in (find(whole.data, path[:2])[0] for path in paths):
            if path[:1] in self._places and len(path) == 2:
                asked[self._places[path[:1]][path[1] :][:1]] = True
            else:
                for owner, places in self._places.items():
                    asked[places] |= owner[: len(path)] == path
        entries = asked & ~in_grids
        for _ in range(2):
            entries[1:] |= entries[:-1].copy() & ~in_grids[1:]
            entries[:-1] |= entries[1:].copy() & ~in_grids[:-1]
        return np.asarray(asked | entries)

    def _stand_ins(self, start: int, end: int) -> list[str]:
        """One for each list that has entries in the run. The first stands for all of its text."""
        whole = self._whole
        texts = []
        for owner in np.flatnonzero(np.bincount(whole.owners[start:end])).tolist():
            path = whole.paths[owner]
            pair = f"{_MARK} = {len(self._entries)}"
            self._entries.append(slice(*np.searchsorted(self._places[path], (start, end)).tolist()))
            if len(path) == 2:
                texts.append(pair)
            else:
                self._left_out.setdefault(path, []).append(self._entries[-1])
                inline = whole.chunks[start].startswith("{")
                texts.append(f"{{ {pair} }}, " if inline else f"[[{dotted_key(path)}]]\n{pair}\n")
        self._runs |= dict.fromkeys(texts, slice(0, 0)) | {texts[0]: slice(start, end)}
        return texts

    def _first_numbers(self, path: KeyPath) -> Array:
        """For each item that the list has here, its number in the whole text."""
        listed = np.ones(len(self._places[path]), bool)
        for run in self._left_out[path]:
            listed[run.start + 1 : run.stop] = False
        return np.flatnonzero(listed)

    def path(self, whole_path: KeyPath) -> KeyPath:
        """What one of the paths that it was made for is here."""
        key = find(self._whole.data, whole_path[:1])[0]
        if key not in self._numbers or len(whole_path) < 2:
            return whole_path
        return (*key, int(np.searchsorted(self._numbers[key], whole_path[1])), *whole_path[2:])

    def put_back(self, edited: str) -> ChunkedText:
        """The whole text, with what was done to this excerpt's."""
        whole = self._whole
        if edited == self.text:
            return whole
        refuse_if_too_long(count_pieces(edited))
        part = ChunkedText.of(edited, Document.parse("", edited).data, whole.paths)
        if sum(chunk in self._runs for chunk in part.chunks) != len(self._runs):
            raise refusal()
        chunks: list[str] = []
        owners = []
        for place, chunk in enumerate(part.chunks):
            source, run = (whole, self._runs[chunk]) if chunk in self._runs else (part, slice(place, place + 1))
            chunks += source.chunks[run]
            owners.append(source.owners[run])
        data = {key: self._whole_value(key, value) for key, value in part.data.items()}
        pieces = whole.pieces + part.pieces - count_pieces(self.text)
        return ChunkedText(chunks, np.concatenate(owners), part.paths, data, pieces)

    def _whole_value(self, key: str, value: Any) -> Any:
        """What is unchanged is the object that it was, which is how a reading knows to skip it."""
        old = self._whole.data.get(key)
        if key in self._data and same(value, self._data[key]):
            return old
        if not (isinstance(old, list) and isinstance(value, list)):
            return value
        unchanged: dict[str, list[Any]] = {}
        stood_for = [run.start for run in self._left_out.get((key,), ())]
        for number in np.setdiff1d(self._numbers.get((key,), np.arange(len(old))), stood_for)[::-1].tolist():
            unchanged.setdefault(repr(old[number]), []).append(old[number])
        entries = []
        for entry in value:
            if isinstance(entry, dict) and _MARK in entry:
                entries += old[self._entries[entry[_MARK]]]
            else:
                entries.append((unchanged.get(repr(entry)) or [entry]).pop())
        return entries
