"""Instances kept by chunk, so that a few chunks' can be replaced without moving the others'."""

import numpy as np

from game.base.arrays import Array
from game.render.meshes import INSTANCE, RAW_INSTANCE, in_runs, places_in

_LEAST_ROOM = 2048


class ChunkStore:
    def __init__(self, chunks: int, room: int) -> None:
        """Room takes no memory until it is used, and more is made when it runs out."""
        self.instances = np.zeros(room, INSTANCE)  # with gaps, and room at the end
        self.runs = np.zeros((chunks, 2), np.int64)  # where each chunk's start and stop
        self._used = 0

    def of(self, chunks: Array) -> Array:
        return in_runs(self.instances, self.runs[chunks])

    def put(self, chunks: Array, placed: Array, homes: Array) -> None:
        """`placed` take the place of all in `chunks`, which rise. `homes` has the chunk of each."""
        order = np.argsort(homes, kind="stable")
        counts = np.diff(homes[order].searchsorted(chunks), append=len(homes))
        starts, stops = self.runs[chunks].T
        moving = counts * (counts > stops - starts)
        if self._used + moving.sum() > len(self.instances):
            self.runs[chunks] = 0
            self._pack(len(placed))
            moving = counts
        starts = np.where(moving, self._used + moving.cumsum() - moving, starts * (counts > 0))
        self._used += int(moving.sum())
        self.runs[chunks] = runs = np.column_stack([starts, starts + counts])
        places = np.empty(len(order), np.intp)
        places[order] = places_in(runs)
        self.instances.view(RAW_INSTANCE).put(places, placed.view(RAW_INSTANCE))

    def _pack(self, more: int) -> None:
        """Into a new array without gaps, with room for `more` and then some."""
        kept = in_runs(self.instances, self.runs).view(RAW_INSTANCE)
        self._used = len(kept)
        self.instances = np.zeros((len(kept) + more) * 2 + _LEAST_ROOM, INSTANCE)
        self.instances.view(RAW_INSTANCE)[: len(kept)] = kept
        counts = self.runs[:, 1] - self.runs[:, 0]
        self.runs = np.column_stack([counts.cumsum() - counts, counts.cumsum()])
