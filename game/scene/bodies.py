"""The boxes by which buildings and units are picked."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.scene.art import Art
from game.scene.posing import statures
from game.scene.posing_kernels import Poses
from game.scene.town import Town
from game.sim.world import World

_UNIT_RADIUS = 0.33  # wider than a person, who is small to aim at


@dataclass(frozen=True, eq=False)
class Bodies:
    """A box for every building and then every unit, as last drawn."""

    ids: Array
    low: Floats
    high: Floats
    is_unit: Mask


def bodies_of(art: Art, world: World, town: Town, poses: Poses) -> Bodies:
    tall = statures(art, world.rules)[world.units["kind"]][:, None]
    wide = np.maximum(tall * 0.4, _UNIT_RADIUS) * (1, 0, 1)
    return Bodies(
        ids=np.concatenate([town.ids, poses.ids]),
        low=np.concatenate([town.low, poses.feet - wide]),
        high=np.concatenate([town.high, poses.feet + wide + tall * (1 - poses.stoop[:, None]) * (0, 1, 0)]),
        is_unit=np.arange(len(town.ids) + len(poses.ids)) >= len(town.ids),
    )
