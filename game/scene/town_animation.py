"""How a town's buildings look just now: damaged, going up, crewed, or turning their sails."""

import numpy as np

from game.base.arrays import Array
from game.render import ids
from game.render.meshes import chosen, joined
from game.scene.damage import STAGES, stage_of
from game.scene.posing import swing_about
from game.scene.town import Town
from game.sim.systems import economy
from game.sim.world import World

_SOOT = 0x3A3238
_DARKEST = 100


class TownAnimation:
    def __init__(self) -> None:
        self._standing: tuple[object, Array] = (None, joined([]))
        self._still = joined([])

    def pose(
        self, world: World, town: Town, rising: dict[int, float], clock: float, fittings: Array
    ) -> tuple[Array, Array]:
        """What stands still, which is the same array until it changes, and what moves, with the `fittings`."""
        stages = {key: stage for key in world.damage if (stage := stage_of(world, key))}
        soot = {key: stage**2 * _DARKEST // STAGES**2 << 24 | _SOOT for key, stage in stages.items()}
        empty = dict.fromkeys(economy.uncrewed(world).union(world.unpaid), 1) if len(town.crews) else {}
        if (state := (town, soot, set(rising), empty)) != self._standing[0]:
            damage = (town.damage(key).stages[stage - 1] for key, stage in stages.items())
            self._still = joined([town.still, chosen(town.crews, _each(town.crews, empty, 0) == 0), *damage])
            self._standing = state, _sooty(chosen(self._still, _each(self._still, rising, np.inf) == np.inf), soot)
        spinning, pivots = town.moving["spin"]
        playing, clips = town.moving["clips"]
        moving = joined([spinning, playing, fittings])
        if len(moving):
            sails = _sooty(moving, soot)[: len(spinning)]
            swing_about(sails, pivots, clock * 1.2 + sails["origin"][:, 0])
        if len(playing):
            first, count, seconds = clips.T
            done = (clock / seconds + (playing["id"] & ids.NUMBER_MASK) * 0.618) % 1
            moving["mesh"][len(spinning) : len(spinning) + len(playing)] += (first + done * count).astype(np.int32)
        if rising:
            moving = joined([moving, chosen(self._still, _each(self._still, rising, np.inf) < np.inf)])
            moving["axes"][:, 1] *= _each(moving, rising, 1)[:, None]
        return self._standing[1], moving


def _sooty(parts: Array, soot: dict[int, int]) -> Array:
    parts["tint"] = _each(parts, soot, 0)
    return parts


def _each(parts: Array, values: dict[int, int] | dict[int, float], otherwise: float) -> Array:
    """For each part, the value that its building has."""
    keys = np.array([*sorted(values), ids.NUMBER_MASK])
    owners = parts["id"] & ids.NUMBER_MASK
    table = np.array([values.get(key, otherwise) for key in keys.tolist()])
    index = keys.searchsorted(owners)
    return np.where(keys[index] == owners, table[index], otherwise)
