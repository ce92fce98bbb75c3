"""How a town's buildings look just now: damaged, going up, crewed, or turning their sails."""

from collections.abc import Mapping, Set

import numpy as np

from game.base.arrays import Array
from game.base.splicing import KeyedRows
from game.render import ids
from game.render.lens import Lens
from game.render.meshes import joined
from game.scene.damage import STAGES, stage_of
from game.scene.posing import swing_about
from game.scene.town import Town
from game.sim.changes import differing
from game.sim.world import World

_SOOT = 0x3A3238
_DARKEST = 100


class TownAnimation:
    def __init__(self) -> None:
        self._standing = KeyedRows(np.zeros(0, np.int64), (joined([]),))
        self._shown: Mapping[int, object] = {}  # the town's `standing`, as of which the rest is noted
        self._damage: dict[int, int] = {}
        self._stages: dict[int, int] = {}
        self._rising: set[int] = set()
        self._empty: Set[int] = frozenset()

    def pose(
        self,
        world: World,
        town: Town,
        rising: dict[int, float],
        empty: Set[int],
        clock: float,
        fittings: Array,
        lens: Lens,
    ) -> tuple[Array, Array]:
        """What stands still, which is the same array until it changes, and what moves, with the `fittings`.

        The `empty` buildings have no crew.
        """
        self._follow(world, town, set(rising), empty)
        spinning, pivots = town.moving("spin", lens)
        playing, clips = town.moving("clips", lens)
        moving = joined([spinning, playing, fittings])
        if len(moving):
            sails = self._sooty(moving)[: len(spinning)]
            swing_about(sails, pivots, clock * 1.2 + sails["origin"][:, 0])
        if len(playing):
            first, count, seconds = clips.T
            done = (clock / seconds + (playing["id"] & ids.NUMBER_MASK) * 0.618) % 1
            moving["mesh"][len(spinning) : len(spinning) + len(playing)] += (first + done * count).astype(np.int32)
        if rising:
            going_up = self._fixed(town, [key for key in sorted(rising) if key in town.standing])
            moving = joined([moving, going_up])
            moving["axes"][:, 1] *= _each(moving, rising, 1)[:, None]
        return self._standing.columns[0], moving

    def _follow(self, world: World, town: Town, rising: set[int], empty: Set[int]) -> None:
        keys = town.differing_from(self._shown) | rising ^ self._rising
        keys |= set() if empty is self._empty else empty ^ self._empty
        if hurt := differing(self._damage, world.damage):
            self._damage = world.damage.copy()
        for key in hurt | keys:
            stage = stage_of(world, key) if key in world.buildings else 0
            if stage != self._stages.pop(key, 0):
                keys.add(key)
            if stage:
                self._stages[key] = stage
        self._shown, self._rising, self._empty = town.standing, rising, empty
        if keys:
            parts = self._sooty(self._fixed(town, [key for key in sorted(keys - rising) if key in town.standing]))
            owners = (parts["id"] & ids.NUMBER_MASK).astype(np.int64)
            self._standing = self._standing.replaced(keys, KeyedRows(owners, (parts,)))

    def _fixed(self, town: Town, keys: list[int]) -> Array:
        """With their damage, in order of id."""
        parts = town.fixed(keys, self._empty)
        if damage := [town.damage(key).stages[self._stages[key] - 1] for key in keys if key in self._stages]:
            parts = joined([parts, *damage])
            return parts[parts["id"].argsort(kind="stable")]
        return parts

    def _sooty(self, parts: Array) -> Array:
        if self._stages:
            stages = np.array([self._stages.get(key, 0) for key in (parts["id"] & ids.NUMBER_MASK).tolist()], np.int64)
            parts["tint"] = np.where(stages, stages**2 * _DARKEST // STAGES**2 << 24 | _SOOT, 0)
        return parts


def _each(parts: Array, values: dict[int, float], otherwise: float) -> Array:
    """For each part, the value that its building has."""
    keys = np.array([*sorted(values), ids.NUMBER_MASK])
    owners = parts["id"] & ids.NUMBER_MASK
    table = np.array([values.get(key, otherwise) for key in keys.tolist()])
    index = keys.searchsorted(owners)
    return np.where(keys[index] == owners, table[index], otherwise)
