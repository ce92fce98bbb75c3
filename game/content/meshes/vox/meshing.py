"""The uncovered faces of voxels, joined into rectangles of one colour. Cost follows the voxels, not the box's size."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Mask
from game.content.meshes.file_limits import VOXEL_FACES, Tally

_SIDE = 258  # the largest model, with an empty layer all round
_STEPS = (_SIDE * _SIDE, _SIDE, 1)
_FIELD = 9  # bits for each of the numbers that are packed for sorting: one more than they need, so none carries over
_LARGEST = 2**_FIELD - 1


@dataclass(frozen=True, eq=False)
class Rectangles:
    """Each faces along the axis `side // 2`, forwards if `side` is odd. u and v are the next two axes in turn."""

    keys: Array  # side, depth, colour, u, width and the first v
    heights: Array

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def colours(self) -> Array:
        return _unpacked(self.keys, 6)[2]

    def corners(self) -> Array:
        """[n, 4, 3], anticlockwise from outside."""
        side, depth, _, u, width, v = _unpacked(self.keys, 6)
        rows, axis, forwards = np.arange(len(side)), side // 2, side % 2
        corners = np.empty((len(side), 4, 3))
        corners[rows, :, axis] = (depth + forwards)[:, None]
        corners[rows, :, (axis + 1) % 3] = u[:, None] + width[:, None] * (0, 1, 1, 0)
        corners[rows, :, (axis + 2) % 3] = v[:, None] + self.heights[:, None] * (0, 0, 1, 1)
        corners[forwards == 0] = corners[forwards == 0, ::-1]
        return corners


class Mesher:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._grid = np.zeros(_SIDE**3, np.uint8)  # empty between models

    def rectangles(self, voxels: Array) -> Rectangles:
        """Faces join into rows along u, and then equal rows join along v."""
        keys, widths = _runs(self._faces(voxels))
        plane, v, u = keys >> 2 * _FIELD, keys >> _FIELD & _LARGEST, keys & _LARGEST
        return Rectangles(*_runs(_packed(plane, u, widths, v)))

    def _faces(self, voxels: Array) -> Array:
        """Each as its side, depth, colour, v and u."""
        cells = np.full(len(voxels), sum(_STEPS), np.int32)
        for axis, step in enumerate(_STEPS):
            cells += voxels[:, axis] * np.int32(step)
        self._grid[cells] = voxels[:, 3]
        colours = self._grid[cells]  # one for each cell, should a voxel be written twice
        faces = []
        for side in range(6):
            axis = side // 2
            uncovered: Mask = (self._grid[cells + (_STEPS[axis] if side % 2 else -_STEPS[axis])] == 0) & (colours != 0)
            rows = np.flatnonzero(uncovered)
            self._tally.add(VOXEL_FACES, len(rows))
            depth, u, v = (voxels[rows, (axis + turn) % 3] for turn in range(3))
            faces.append(_packed(np.full(len(rows), side, np.int64), depth, colours[rows], v, u))
        self._grid[cells] = 0
        return np.concatenate(faces)


def _runs(keys: Array) -> tuple[Array, Array]:
    """The first key and the length of each run of consecutive ones."""
    if not len(keys):
        return keys, keys
    keys.sort()
    breaks = np.flatnonzero(keys[1:] - keys[:-1] > 1)
    firsts = keys[np.append(0, breaks + 1)]
    return firsts, keys[np.append(breaks, -1)] - firsts + 1


def _packed(first: Array, *others: Array) -> Array:
    for numbers in others:
        first = first << _FIELD | numbers
    return first


def _unpacked(keys: Array, count: int) -> list[Array]:
    return [keys >> place * _FIELD & _LARGEST for place in reversed(range(count))]
