"""A level's text cut into chunks, so that an edit can leave most of it unread."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from game.base.arrays import Array
from game.content.toml.document import count_pieces
from game.content.toml.positions import KeyPath, Piece, find_pieces
from game.editor.toml_data import find

GRIDS = ("ground", "heights", "colours")
NOBODY = -1

_Cut = tuple[int, KeyPath | None]  # where a chunk starts, and its owner


@dataclass(frozen=True, eq=False)
class ChunkedText:
    """A chunk is an entry of a top-level list, a line of a grid, or whatever lies between those.

    An entry's runs up to the next item or header. Versions share the chunks and the entries that they have in common.
    """

    chunks: list[str]
    owners: Array  # of each chunk: its place in `paths`, or NOBODY
    paths: tuple[KeyPath, ...]  # of the lists and the grids, as the file spells them
    data: dict[str, Any]  # in which a grid's value may be out of date
    pieces: int  # as the limit on a file counts them

    @classmethod
    def of(cls, text: str, data: dict[str, Any], paths: tuple[KeyPath, ...] = ()) -> "ChunkedText":
        """These `paths` keep their places."""
        cuts = _cuts(text, data)
        paths = tuple(dict.fromkeys([*paths, *(path for _, path in cuts if path)]))
        places = {None: NOBODY} | {path: place for place, path in enumerate(paths)}
        chunks = [text[start:end] for start, end in pairwise([*(start for start, _ in cuts), len(text)])]
        return cls(chunks, np.array([places[path] for _, path in cuts], np.int32), paths, data, count_pieces(text))

    def joined(self) -> str:
        return "".join(self.chunks)

    def owned_by(self, path: KeyPath) -> Array:
        """The places of its chunks. It has none if it is written in a way that can't be cut."""
        spelled = find(self.data, path)[0]
        return np.flatnonzero(self.owners == self.paths.index(spelled)) if spelled in self.paths else np.zeros(0, int)

    def with_chunks(self, new: Mapping[int, str], data: dict[str, Any]) -> "ChunkedText":
        chunks = self.chunks.copy()
        pieces = self.pieces
        for place, chunk in new.items():
            pieces += count_pieces(chunk) - count_pieces(chunks[place])
            chunks[place] = chunk
        return replace(self, chunks=chunks, data=data, pieces=pieces)

    def map_table(self) -> Any:
        """With its grids up to date."""
        table = find(self.data, ("map",))[1]
        for path in self.paths:
            if len(path) == 2 and len(places := self.owned_by(path)):
                table = table | {path[1]: "".join(self.chunks[places[0] : places[-1] + 1]).removeprefix("\n")}
        return table


def _cuts(text: str, data: dict[str, Any]) -> list[_Cut]:
    """The first chunk and the last are nobody's, even if that leaves them empty."""
    pieces = find_pieces(text)
    grids = {find(data, ("map", key))[0] for key in GRIDS}
    cuts: list[_Cut] = list(_section_cuts([piece for piece in pieces[1:] if piece.header]))
    for piece in pieces[0].items:
        if len(piece.path) == 1 and text[piece.start] == "[" and _are_tables(data[str(piece.path[0])]):
            cuts += [*((item.key, piece.path) for item in piece.items), (piece.items[-1].end, None)]
    for piece in pieces:
        if piece.path in grids and not piece.header:
            cuts += _grid_cuts(text, piece)
    return [(0, None), *sorted(cuts, key=lambda cut: cut[0]), (len(text), None)]


def _are_tables(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, dict) for item in items)


def _section_cuts(headers: list[Piece]) -> Iterator[_Cut]:
    """A list isn't cut if something else parts one of its entries from a sub-table."""
    entries = [each.path[:2] if len(each.path) > 1 and isinstance(each.path[1], int) else None for each in headers]
    starts = [
        (header, now) for header, (last, now) in zip(headers, pairwise([(), *entries]), strict=True) if now != last
    ]
    parted = {entry[0] for header, entry in starts if entry and header.path != entry}
    for header, entry in starts:
        yield header.key, entry[:1] if entry and entry[0] not in parted else None


def _grid_cuts(text: str, piece: Piece) -> Iterator[_Cut]:
    """Only where its lines are written as they read."""
    source = text[piece.start : piece.end]
    if source[:3] in ("'''", '"""') and "\\" not in source:
        at = piece.start + 3
        for line in source[3:-3].split("\n"):
            yield at, piece.path
            at += len(line) + 1
        yield piece.end - 3, None
