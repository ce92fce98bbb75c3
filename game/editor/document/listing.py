"""What is read from the entries of one list, as columns, so that only new entries need be read."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from game.base.arrays import Array
from game.content.things import Decoration, Placed
from game.editor.map_entries import MapEntry

Entry = dict[str, Any]

_ROW = np.dtype(
    [
        ("number", np.int64),  # of its entry, which may have several rows or none
        ("left", np.int64),
        ("top", np.int64),
        ("right", np.int64),
        ("bottom", np.int64),
        ("name", np.int64),  # a hash
        ("enemy", bool),
        ("shown", bool),
        ("misplaced", bool),
        ("id", np.int64),  # in the world, or 0
    ],
    align=True,
)


class Read(NamedTuple):
    thing: MapEntry
    shown: Placed | Decoration | None = None  # unless it is off the map, or can't be read
    name: str = ""
    enemy: bool = False


def _objects(items: Iterable[object]) -> Array:
    return np.fromiter(items, object)


@dataclass(frozen=True, eq=False)
class Listing:
    """Its rows are in the file's order."""

    entries: list[Entry] = field(default_factory=list)
    rows: Array = field(default_factory=lambda: np.zeros(0, _ROW))
    things: Array = field(default_factory=lambda: _objects(()))  # whose own numbers may be out of date
    shown: Array = field(default_factory=lambda: _objects(()))

    def thing(self, row: int) -> MapEntry:
        thing: MapEntry = self.things[row]
        number = int(self.rows["number"][row])
        return thing if thing.entry == number else replace(thing, entry=number)

    def rows_of(self, number: int) -> range:
        numbers = self.rows["number"]  # numpy's own search would first copy the column
        return range(bisect_left(numbers, number), bisect_right(numbers, number))

    def following(self, entries: list[Entry], read: Callable[[Entry, int], Iterable[Read]]) -> "Difference":
        """An entry that is the object it was isn't read again."""
        nothing = np.zeros(0, int)
        if entries is self.entries or not (entries or self.entries):
            return Difference(self, nothing, nothing)
        numbers = _places_in(entries, self.entries)
        fresh = np.ones(len(entries), bool)
        fresh[numbers[numbers >= 0]] = False
        found = [each for number in np.flatnonzero(fresh).tolist() for each in read(entries[number], number)]
        rows = np.concatenate([self.rows.view(f"V{_ROW.itemsize}"), _rows_of(found).view(f"V{_ROW.itemsize}")])
        renumbered = rows.view(_ROW)["number"]
        renumbered[: len(self.rows)] = numbers[self.rows["number"]]
        order = np.argsort(renumbered, kind="stable")
        gone, order = np.split(order, [np.count_nonzero(renumbered < 0)])
        things = np.concatenate([self.things, _objects(each.thing for each in found)])
        shown = np.concatenate([self.shown, _objects(each.shown for each in found)])
        listing = Listing(entries, rows[order].view(_ROW), things[order], shown[order])
        return Difference(listing, gone, np.flatnonzero(order >= len(self.rows)))

    def within(self, left: int, top: int, right: int, bottom: int) -> Array:
        """The rows with a tile there. The edges are included."""
        rows = self.rows
        near = np.flatnonzero((rows["top"] <= bottom) & (rows["bottom"] >= top))
        return np.asarray(near[(rows["left"][near] <= right) & (rows["right"][near] >= left)])


class Difference(NamedTuple):
    listing: Listing
    gone: Array  # rows of the old one
    come: Array  # rows of the new one


def _places_in(new: list[Entry], old: list[Entry]) -> Array:
    """Of each old one, or -1."""
    old_ids, new_ids = (np.fromiter(map(id, entries), np.int64, len(entries)) for entries in (old, new))
    if not new:
        return np.full(len(old), -1)
    order = np.argsort(new_ids)
    places = order[np.minimum(np.searchsorted(new_ids[order], old_ids), len(new) - 1)]
    return np.where(new_ids[places] == old_ids, places, -1)


def _rows_of(found: list[Read]) -> Array:
    def row(read: Read) -> tuple[int, ...]:
        tiles = read.thing.tiles
        return (read.thing.entry, *tiles[0], *tiles[-1], hash(read.name), read.enemy, read.shown is not None, False, 0)

    return np.array([row(read) for read in found], _ROW)
