"""The boxes by which buildings and units are picked."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.rules import Rules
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
    below, above = (table.take(world.units["kind"], 0) for table in _reaches(art, world.rules))
    above[:, 1] *= 1 - poses.stoop
    return Bodies(
        ids=np.concatenate([town.ids, poses.ids]),
        low=np.concatenate([town.low, poses.feet - below]),
        high=np.concatenate([town.high, poses.feet + above]),
        is_unit=np.arange(len(town.ids) + len(poses.ids)) >= len(town.ids),
    )


@lru_cache(maxsize=2)
def _reaches(art: Art, rules: Rules) -> tuple[Floats, Floats]:
    """By kind of unit: from the low corner of its box to its feet, and from those to the high corner."""
    tall = statures(art, rules)[:, None]
    wide = np.maximum(tall * 0.4, _UNIT_RADIUS) * (1, 0, 1)
    return wide, wide + tall * (0, 1, 0)
