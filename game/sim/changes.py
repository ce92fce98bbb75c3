"""How one layout differs from another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, filterfalse
from operator import is_not, ne
from typing import TypeVar

import numpy as np

from game.base.arrays import Array, Mask
from game.content.rules import SUBTILE
from game.sim.entities import Building

Thing = TypeVar("Thing")

_MOST_CELLS = 128  # along a side of the grid on which nearness is judged


@dataclass(frozen=True, eq=False)
class Change:
    """A building that was moved or upgraded is both gone and come."""

    shape: tuple[int, ...]  # of the map: its rows and columns
    gone: Sequence[Building] = ()
    come: Sequence[Building] = ()
    land: Array = field(default_factory=lambda: np.zeros(0, np.int64))  # tiles of other terrain, as y * width + x

    def __bool__(self) -> bool:
        return bool(self.gone or self.come or len(self.land))

    @cached_property
    def keys(self) -> set[int]:
        return {building.id for building in (*self.gone, *self.come)}

    @cached_property
    def tiles(self) -> Array:
        """The `land`, and all on the map that those buildings cover. Some may be named twice."""
        rows, columns = self.shape
        covered = (tile for building in (*self.gone, *self.come) for tile in building.tiles)
        places = [y * columns + x for x, y in covered if 0 <= x < columns and 0 <= y < rows]
        return np.concatenate([self.land, np.array(places, np.int64)])


def in_one(steps: Sequence[Change], buildings: Mapping[int, Building]) -> Change:
    """The steps that led to `buildings`. What came and went on the way is among the gone."""
    if len(steps) == 1:
        return steps[0]
    gone = [building for step in steps for building in step.gone]
    come = {each.id: each for step in steps for each in step.come if buildings.get(each.id) is each}
    return Change(steps[0].shape, gone, list(come.values()), np.concatenate([step.land for step in steps]))


def gone_and_come(old: Sequence[Thing], new: Sequence[Thing]) -> tuple[list[Thing], list[Thing]]:
    """By identity, with no loop in Python over those that stay."""
    shortest = min(len(old), len(new))
    first = next(compress(count(), map(is_not, old, new)), shortest)
    last = next(compress(range(shortest - first), map(is_not, reversed(old), reversed(new))), shortest - first)
    old, new = old[first : len(old) - last], new[first : len(new) - last]
    before, after = Counter(map(id, old)), Counter(map(id, new))
    addresses = dict(before.items() ^ after.items())

    def surplus(things: Sequence[Thing], more: Counter[int], fewer: Counter[int]) -> list[Thing]:
        found = {id(each): each for each in compress(things, map(addresses.__contains__, map(id, things)))}
        return [each for address, each in found.items() for _ in range(more[address] - fewer[address])]

    return surplus(old, before, after), surplus(new, after, before)


def differing(one: Mapping[int, object], other: Mapping[int, object]) -> set[int]:
    """The keys that only one of them has, or for which their values aren't equal."""
    if one is other or one == other:
        return set()
    return {*compress(one, map(ne, one.values(), map(other.get, one))), *filterfalse(one.__contains__, other)}


def boxes_near(boxes: Array, x: Array, y: Array, reach: int) -> Array:
    """The places of the boxes within `reach` of any of the tiles, and if those are far apart, of a few more."""
    if not len(x):
        return np.zeros(0, np.intp)
    west, north, east, south = x.min(), y.min(), x.max() + 1, y.max() + 1
    across: Mask = (boxes["right"] > (west - reach) * SUBTILE) & (boxes["left"] < (east + reach) * SUBTILE)
    places = np.flatnonzero(across)
    edges = boxes.view(np.int64).reshape(-1, 5)[places, 1:] // SUBTILE + (-reach, -reach, reach, reach)
    cell = max(east - west, south - north) // _MOST_CELLS + 1
    marked = np.zeros(((south - north) // cell + 2, (east - west) // cell + 2), np.int32)
    marked[(y - north) // cell + 1, (x - west) // cell + 1] = 1
    totals = marked.cumsum(axis=0).cumsum(axis=1)
    cells = (edges - (west, north, west - cell + 1, north - cell + 1)) // cell
    left, top, right, bottom = np.minimum(np.maximum(cells, 0), np.tile(totals.shape[::-1], 2) - 1).T
    return np.asarray(places[totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left] > 0])
