"""Finds things that are made of several upright pieces, as a house or a pillar often is, so that each turns as one."""

from collections import defaultdict

import numpy as np

from game.base.arrays import Array, Floats
from game.content.map_art.model import Drawing

_LEAST_CUT = 0.4  # cells' heights of straight edge
_SAME_PLACE = 0.02  # cells' widths
_MOST_SLICES = 12
_SQUARE = ((0, 0), (1, 0), (0, 1), (1, 1))
_ROUND = ((-1, 0), (-1, 1), (2, 0), (2, 1), (0, -1), (1, -1), (0, 2), (1, 2))
_TO_THE_RIGHT = ((1, 0), (0, -1))  # blocks that only touch do so across a corner


def pivots_of(drawings: list[Drawing | None], which: Array, feet: Floats) -> Floats:
    """The point that each upright piece turns about. A row that repeats a picture is a wall, and stays in line."""
    edges = np.array([_cut_edges(drawing) if drawing else (np.nan, np.nan) for drawing in drawings])[which]
    sliced = np.flatnonzero(~np.isnan(edges).all(axis=1)).tolist()
    at = dict(zip(map(tuple, feet[sliced].tolist()), sliced, strict=True))
    group_of: dict[int, int] = {}
    groups = defaultdict[int, list[int]](list)
    for (x, y), piece in sorted(at.items(), key=lambda item: item[0][0] - item[0][1]):
        group = group_of.setdefault(piece, piece)
        groups[group].append(piece)
        for east, south in _TO_THE_RIGHT:
            other = at.get((x + east, y + south))
            if other is not None and abs(edges[other, 0] + 0.5 - edges[piece, 1]) < _SAME_PLACE:
                group_of[other] = group
    pivots = feet.copy()
    for pieces in (*groups.values(), *_lone_squares(feet)):
        if 1 < len(pieces) <= _MOST_SLICES and len(set(which[pieces].tolist())) == len(pieces):
            pivots[pieces] = (feet[pieces].min(axis=0) + feet[pieces].max(axis=0)) / 2
    return pivots


def _lone_squares(feet: Floats) -> list[list[int]]:
    x, y = feet.astype(np.intp).T + 1
    pieces = np.full((y.max() + 3, x.max() + 3), -1)
    pieces[y, x] = np.arange(len(feet))
    inside, around = (np.array([pieces[y + south, x + east] for east, south in steps]) for steps in (_SQUARE, _ROUND))
    return list(inside.T[(inside >= 0).all(axis=0) & (around < 0).all(axis=0)].tolist())


def _cut_edges(drawing: Drawing) -> tuple[float, float]:
    """Where its left and right sides are, or NaN for one that isn't a long straight edge."""
    rim = drawing.placed(drawing.cutout.solid_rim)
    if not len(rim):
        return np.nan, np.nan
    sides = float(rim[:, 0].min()), float(rim[:, 0].max())
    left, right = (side if np.ptp(rim[rim[:, 0] == side, 1]) >= _LEAST_CUT else np.nan for side in sides)
    return left, right
