"""Finds which of many instances have come, gone or moved, and the room that they take."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Mask
from game.base.jit import kernel
from game.render.meshes import INSTANCE, Land, Meshes, chosen, joined
from game.terrain.areas import Area, clipped, clusters, corners_in


class Block(NamedTuple):
    """An area, between two heights."""

    area: Area
    low: float
    high: float


def _weights() -> Array:
    """For each word of an instance, with 0 for those that have no part in its shape."""
    weights: Array = np.random.default_rng(0).integers(0, 2**64, INSTANCE.itemsize // 4, np.uint64) | np.uint64(1)
    assert INSTANCE.fields is not None
    weights[[INSTANCE.fields[name][1] // 4 for name in ("id", "tint", "bias")]] = 0
    return weights


_WEIGHTS = _weights()


class Shapes:
    """Instances, whatever their order, ids and tints."""

    def __init__(self, instances: Array) -> None:
        self.instances = instances

    @cached_property
    def _hashes(self) -> Array:
        hashes = np.empty(len(self.instances), np.uint64)
        words = np.require(self.instances, requirements=("C", "W")).view(np.uint32).reshape(-1, len(_WEIGHTS))
        _hash_rows(words, _WEIGHTS, hashes)
        return hashes

    def differing_from(self, other: "Shapes") -> Array:
        """Those that only one of the two has."""
        # Most changes leave both ends as they were, and only the rest needs sorting.
        start = _same_at_first(self._hashes, other._hashes)
        end = _same_at_first(self._hashes[start:][::-1], other._hashes[start:][::-1])
        middles = [np.s_[start : len(each.instances) - end] for each in (self, other)]
        hashes = [each._hashes[middle] for each, middle in zip((self, other), middles, strict=True)]
        ours, theirs = map(np.sort, hashes)
        lone = ours[~_among(ours, theirs)], theirs[~_among(theirs, ours)]
        return joined(
            [chosen(each.instances[middles[i]], _among(hashes[i], lone[i])) for i, each in enumerate((self, other))]
        )


def _same_at_first(one: Array, other: Array) -> int:
    count = min(len(one), len(other))
    differs = one[:count] != other[:count]
    return int(differs.argmax()) if differs.any() else count


def _among(values: Array, rising: Array) -> Mask:
    if not len(rising):
        return np.zeros(len(values), bool)
    return np.asarray(rising.take(rising.searchsorted(values), mode="clip") == values)


@kernel
def _hash_rows(words: Array, weights: Array, hashes: Array) -> None:
    for row in range(len(words)):
        total = np.uint64(0)
        for column in range(len(weights)):
            total += np.uint64(words[row, column]) * weights[column]
        hashes[row] = total


def radii_of(instances: Array, meshes: Meshes) -> Array:
    """Of spheres about their origins that hold them."""
    axes = instances["axes"]
    stretch = np.sqrt(np.einsum("nij,nij->nj", axes, axes).max(axis=1))
    return np.asarray(meshes.radii[instances["mesh"]] * stretch * 1.01)


def blocks_around(instances: Array, meshes: Meshes, land: Land) -> list[Block]:
    """A few, which hold them all."""
    origins = instances["origin"]
    radii = radii_of(instances, meshes)[:, None]
    rows, columns = land.solid.shape
    blocks = []
    for these in clusters(origins[:, 0].astype(np.intp), origins[:, 2].astype(np.intp)):
        left, low, top = (origins[these] - radii[these]).min(axis=0).tolist()
        right, high, bottom = (origins[these] + radii[these]).max(axis=0).tolist()
        area = math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
        if instances["draped"][these].any():
            high += float(land.heights[corners_in(clipped(area, (0, 0, columns, rows)))].max())
        blocks.append(Block(area, low, high))
    return blocks
