"""Every ground that each tile can come to have."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from game.base.arrays import Mask
from game.content.footprints import suits
from game.content.kinds import BuildingKind
from game.content.scenario.triggers import ChangeGround
from game.sim.survey import sites_on
from game.terrain import MAX_SLOPE, GroundKind, Terrain


class Land:
    def __init__(self, terrain: Terrain, changes: frozenset[ChangeGround]) -> None:
        self.terrain = terrain
        self.changes = changes
        self._changed: dict[int, Mask] = {}  # where each ground can come, by its number
        self._sites: dict[str, Mask] = {}
        for change in changes:
            if change.ground not in self._changed:
                self._changed[change.ground] = np.zeros(terrain.ground.shape, bool)
            self._changed[change.ground][change.area.slices] = True

    def where(self, test: Callable[[GroundKind], object]) -> Mask:
        """The tiles that can have a ground which passes the test."""
        return self.terrain.where(test) | self._changed_to(test)

    def _changed_to(self, test: Callable[[GroundKind], object]) -> Mask:
        found = np.zeros(self.terrain.ground.shape, bool)
        for number, tiles in self._changed.items():
            if test(self.terrain.grounds[number]):
                found |= tiles
        return found

    @cached_property
    def walkable(self) -> Mask:
        return np.asarray(self.where(lambda ground: ground.walkable) & (self.terrain.slope <= MAX_SLOPE))

    @cached_property
    def closing(self) -> Mask:
        """Where a change can bring buildings down, and make units step off."""
        return self._changed_to(lambda ground: not ground.walkable)

    def sites(self, kind: BuildingKind) -> Mask:
        """The north-west corners where it can stand, turned either way."""
        if kind.name not in self._sites:
            self._sites[kind.name] = self.sites_within(kind, True)
        return self._sites[kind.name]

    def sites_within(self, kind: BuildingKind, free: Mask | bool) -> Mask:
        suitable = self.where(lambda ground: suits(ground, kind)) & free
        turned = (replace(kind, size=size) for size in {kind.size, kind.turned_size(1)})
        return np.asarray(np.any([sites_on(self.terrain, each, suitable) for each in turned], axis=0))
