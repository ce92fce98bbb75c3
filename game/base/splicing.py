"""Replacing a few rows of long arrays at the cost of one copy."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array


@dataclass(frozen=True, eq=False)
class KeyedRows:
    """Arrays of one length, in order of a key that several rows may share. They never change."""

    keys: Array
    columns: tuple[Array, ...]

    def replaced(self, dropped: Iterable[int], added: "KeyedRows") -> "KeyedRows":
        """`added` takes the place of any rows with its keys. With nothing to do, it gives itself."""
        keys = np.union1d(np.fromiter(dropped, np.int64), added.keys)
        starts, stops = self.keys.searchsorted(keys), self.keys.searchsorted(keys, "right")
        if not len(added.keys) and (starts == stops).all():
            return self
        apart = np.flatnonzero(starts[1:] != stops[:-1])  # keys with no kept row between them make one cut
        firsts, lasts = np.append(0, apart + 1), np.append(apart, -1)
        kept = list(map(slice, [0, *stops[lasts].tolist()], [*starts[firsts].tolist(), None]))
        ends = added.keys.searchsorted(keys[lasts], "right").tolist()
        put = list(map(slice, [0, *ends], [*ends, None]))

        def spliced(old: Array, new: Array) -> Array:
            # As bytes, because numpy joins structured arrays field by field, which is many times slower.
            plain = np.dtype(f"V{old.itemsize}") if old.dtype.names else old.dtype
            pair = old.view(plain), new.view(plain)
            pieces = [each[cut] for cuts in zip(kept, put, strict=True) for each, cut in zip(pair, cuts, strict=True)]
            return np.concatenate(pieces).view(old.dtype)

        return KeyedRows(spliced(self.keys, added.keys), tuple(map(spliced, self.columns, added.columns)))
