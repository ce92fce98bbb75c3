"""Changes to a TOML text that touch nothing but the value meant, so comments, order and layout survive.

These are splices at the offsets from `positions`. A round-tripping parser would take seconds over a large map.
Each result is parsed and compared with the same change made to the data, and is refused if they differ.
"""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from game.base.problems import InputError, Problem
from game.content.toml.positions import KeyPath, Piece, find_pieces
from game.content.toml.writing import dotted_key, section, sections, written
from game.editor.splices import Splice, line_end, spliced
from game.editor.toml_data import find, same, with_item, without_items
from game.editor.toml_insertion import adding_at_end, adding_entries, adding_key, entry_sections
from game.editor.toml_removal import removing
from game.editor.toml_strings import difference, respelled, written_in_lines


def refusal(
    cause: str = "it would change more than was asked", advice: str = "Make it in a text editor."
) -> InputError:
    return InputError(Problem("Not changed", f"this edit can't be made, since {cause}. {advice}".strip()))


@lru_cache(maxsize=1)  # the text that one edit checks is the text that the next starts from
def _parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(text)


class Editable:
    """Each change returns the new text or raises `InputError`. Keys in a path are matched whatever their case."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._data = _parsed(text)

    @cached_property
    def _pieces(self) -> list[Piece]:
        return find_pieces(self._text)

    def _piece(self, path: KeyPath) -> Piece | None:
        return next((piece for piece in self._pieces if piece.path == path), None)

    def get(self, path: KeyPath) -> Any:
        return find(self._data, path)[1]

    def set(self, path: KeyPath, value: Any) -> str:
        """None removes it. A table is changed key by key, and an index past a list's end adds to it."""
        path, old = find(self._data, path)
        if same(old, value):
            return self._text
        if value is None:
            return self.remove([path])
        if old is None and isinstance(path[-1], int):
            return self.append(path[:-1], [value])
        if old is None:
            return self.add(path, value, written(value))
        if isinstance(old, dict) and isinstance(value, dict):
            text = self._text
            for key, item in value.items():
                text = Editable(text).set((*path, key), item)
            kept = {key.lower() for key in value}
            return Editable(text).remove((*path, key) for key in old if key.lower() not in kept)
        if isinstance(old, str) and isinstance(value, str):
            return self.change_string(path, [difference(old, value)])
        piece = self._piece(path)
        if piece is None or piece.header:
            return Editable(self.remove([path])).set(path, value)
        return self._checked(with_item(self._data, path, value), _replacing(piece, old, value))

    def add(self, path: KeyPath, value: Any, source: str) -> str:
        """A key that is not there yet. `source` is its value as TOML."""
        path = find(self._data, path)[0]
        if not isinstance(self.get(path[:-1]), dict):
            return self.set(path[:-1], {path[-1]: value})
        if isinstance(value, dict) and len(path) == 1:
            text = sections((str(path[0]),), value, depth=2) or section(f"[{dotted_key(path)}]", value)
            splices = adding_at_end(self._text, text)
        else:
            splices = adding_key(self._text, self._pieces, path, source)
        return self._checked(with_item(self._data, path, value), splices)

    def change_string(self, path: KeyPath, changes: list[Splice]) -> str:
        """`changes` are to its value. It gets other quotes only if its own can't hold the result."""
        path, old = find(self._data, path)
        piece = self._piece(path)
        assert piece
        value = spliced(old, changes)
        wanted = with_item(self._data, path, value)
        with suppress(InputError):
            source = respelled(self._text[piece.start : piece.end], changes)
            return self._checked(wanted, [Splice(piece.start, piece.end, source)])
        return self._checked(wanted, [Splice(piece.start, piece.end, written_in_lines(value))])

    def remove(self, paths: Iterable[KeyPath]) -> str:
        """All at once, so indexes are those of the text as it is."""
        going = {path for path, old in (find(self._data, path) for path in paths) if old is not None}
        if not going:
            return self._text
        for parent, count in Counter(path[:-1] for path in going if isinstance(path[-1], int)).items():
            if count == len(self.get(parent)) and self._piece(parent) is None:
                going.add(parent)  # a list of sections can't be written empty
        return self._checked(without_items(self._data, going), removing(self._text, self._pieces, going))

    def append(self, key: str | KeyPath, entries: list[Any]) -> str:
        """Add to a list, after the last one there. A lone table becomes the list's first."""
        path, old = find(self._data, (key,) if isinstance(key, str) else key)
        if old is None and len(path) > 1:
            return self.set(path, entries)
        if old is None:
            splices = adding_at_end(self._text, entry_sections(path, entries))
        elif isinstance(old, list):
            splices = adding_entries(self._text, self._pieces, path, entries)
        elif isinstance(old, dict) and (piece := self._piece(path)):
            brackets = [Splice(piece.start, piece.start, "["), Splice(piece.end, piece.end, "]")]
            return Editable(self._checked(with_item(self._data, path, [old]), brackets)).append(key, entries)
        elif isinstance(old, dict) and len(path) > 1:
            return self.set(path, [old, *entries])
        else:
            raise refusal(f"{path[-1]} is not a list of tables")
        return self._checked(with_item(self._data, path, [*(old or ()), *entries]), splices)

    def swap(self, first: KeyPath, second: KeyPath) -> str:
        """Two items of one list change places, with the comments inside them."""
        (first, one), (second, other) = find(self._data, first), find(self._data, second)
        wanted = with_item(with_item(self._data, first, other), second, one)
        (start, end), (other_start, other_end) = self._extent(first), self._extent(second)
        splices = [
            Splice(start, end, self._text[other_start:other_end]),
            Splice(other_start, other_end, self._text[start:end]),
        ]
        with suppress(InputError):
            return self._checked(wanted, splices)
        return Editable(self.set(first, other)).set(second, one)  # something lies between an entry's sections

    def _extent(self, path: KeyPath) -> tuple[int, int]:
        own = [piece for piece in self._pieces if piece.path[: len(path)] == path]
        end = max(piece.end for piece in own)
        return own[0].key, line_end(self._text, end) if own[0].header else end

    def _checked(self, wanted: dict[str, Any], splices: Iterable[Splice]) -> str:
        text = spliced(self._text, splices)
        with suppress(tomllib.TOMLDecodeError):
            if same(_parsed(text), wanted):
                return text
        raise refusal()


def text_with_keys(text: str, keys: dict[str, Any]) -> str:
    """At its top level."""
    for key, value in keys.items():
        text = Editable(text).set((key,), value)
    return text


def _replacing(piece: Piece, old: Any, new: Any) -> Iterator[Splice]:
    """An array that keeps its length is changed item by item, so what is between them stays."""
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        for item, old_item, new_item in zip(piece.items, old, new, strict=True):
            yield from _replacing(item, old_item, new_item)
    elif not same(old, new):
        yield Splice(piece.start, piece.end, written(new))
