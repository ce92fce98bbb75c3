"""The tiles that a tower or an archer would hit from a place."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array
from game.content.kinds import UnitKind
from game.content.rules import SUBTILE
from game.sim.entities import ARMS, UNIT_EYE, Building, arms_row, tile_centre
from game.sim.layout import Layout, building_arms
from game.sim.navigation.grid import as_tiles
from game.sim.relief import DECK
from game.sim.shots import HIDDEN, IN_SIGHT, Land, Spot, judge_tiles
from game.terrain import Tile


@dataclass(frozen=True, eq=False)
class Sight:
    corner: Tile  # of the block that `verdicts` covers
    verdicts: Array  # as `shots.judge_shot` gives them, [y, x]

    @property
    def tiles(self) -> list[Tile]:
        """Where it hits someone who stands on the ground."""
        return self._with(IN_SIGHT)

    @property
    def hidden(self) -> list[Tile]:
        """In range, and behind something."""
        return self._with(HIDDEN)

    def _with(self, verdict: int) -> list[Tile]:
        return as_tiles(np.argwhere(self.verdicts == verdict)[:, ::-1] + self.corner)


def building_sight(layout: Layout, building: Building) -> Sight:
    """It need not stand in the layout."""
    own = building.id or int(layout.occupants[building.at[1], building.at[0]]) or -1
    return _sight(layout, building_arms(layout.terrain, building), Spot(*building.centre, 0, own))


def unit_sight(layout: Layout, kind: UnitKind, tile: Tile) -> Sight:
    deck = int(layout.relief[DECK, tile[1], tile[0]]) if kind.climbs else 0
    return _sight(layout, arms_row(kind.weapon, UNIT_EYE), Spot(*tile_centre(tile), deck, 0))


def _sight(layout: Layout, row: tuple[int, ...], start: Spot) -> Sight:
    arms = np.array([row], ARMS)
    reach = int(arms["most" if arms["per_step"][0] else "range"][0]) // SUBTILE + 1
    left = max(start.x // SUBTILE - reach, 0)
    top = max(start.y // SUBTILE - reach, 0)
    verdicts = np.zeros(
        layout.occupants[top : start.y // SUBTILE + reach + 1, left : start.x // SUBTILE + reach + 1].shape, np.int8
    )
    judge_tiles(Land(layout.relief, layout.occupants), arms, start, left, top, verdicts)
    return Sight((left, top), verdicts)
