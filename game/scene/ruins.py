"""What is left of fallen buildings, as instances."""

import math
from collections.abc import Iterable

import numpy as np

from game.base.arrays import Array, Floats
from game.content.rules import SUBTILE
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.fire import embers, firelight, plumes
from game.scene.marks import centres
from game.scene.town import variant_at
from game.sim.entities import Building, Ruin
from game.sim.world import NIGHT, World

_AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_MODELLED_FOR = 1.6  # the height of the building whose ruin is drawn as it is modelled
_LOWEST, _TALLEST = 0.3, 1.3
_PLUME = 0.75
_MOST_SMOULDERING = 40  # the latest


class Ruins:
    """Those of the rules, and the rubble of what else fell, which lies until the next dusk or until built over."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._rubble: dict[Ruin, None] = {}
        self._seen: tuple[object, object] = (None, None)  # the layout and the phase
        self._known: dict[Ruin, Array] = {}
        self._last: tuple[Array, tuple[Ruin, ...], Array] | None = None
        self._hearths: tuple[Floats, Floats, Floats] | None = None

    def added_to(self, standing: Array, world: World, fallen: Iterable[Building] = ()) -> Array:
        """The same array for as long as nothing changes, so that the canvas is kept."""
        self._keep_rubble(world, fallen)
        ruins = (*world.ruins, *self._rubble)
        if not ruins:
            self._last = self._hearths = None
            return standing
        if self._last is None or self._last[0] is not standing or self._last[1] != ruins:
            self._known = {
                ruin: self._known[ruin] if ruin in self._known else self._remains(world.as_it_stood(ruin), world)
                for ruin in ruins
            }
            self._last = standing, ruins, joined([standing, *self._known.values()])
            self._hearths = _hearths(world, [world.as_it_stood(ruin) for ruin in ruins[-_MOST_SMOULDERING:]])
        return self._last[2]

    def smouldering(self, darkness: float, clock: float) -> tuple[Array, Array]:
        """By night, the embers and smoke of those last added, and their light on the ground."""
        if not (darkness and self._hearths):
            return joined([]), joined([])
        beds, middles, pools = self._hearths
        smoke = plumes(self._art, middles, _PLUME * darkness, darkness, clock)
        return joined([embers(self._art, beds, darkness, clock), smoke]), firelight(self._art, pools, darkness, clock)

    def _keep_rubble(self, world: World, fallen: Iterable[Building]) -> None:
        layout, phase = self._seen
        if world.phase == NIGHT != phase:
            self._rubble.clear()
        if world.layout is not layout:
            self._rubble = {
                ruin: None for ruin in self._rubble if not world.layout.is_built_on(world.as_it_stood(ruin))
            }
        self._seen = world.layout, world.phase
        for building in fallen:
            rebuilds = world.rules.town.rebuild_percent and world.rules.is_demolishable(building.kind)
            if not rebuilds and building.kind.stands_on != "water" and not world.layout.is_built_on(building):
                self._rubble[building.kind.name, *building.at, building.turn] = None

    def _remains(self, building: Building, world: World) -> Array:
        """It counts as scenery, so a click on it meets its tile."""
        tiles = set(building.tiles)
        height = min(max(self._art.figure(building.kind.look).high[1] / _MODELLED_FOR, _LOWEST), _TALLEST)
        made = []
        for x, y in building.tiles:
            figure = variant_at(self._art.figure("ruin"), (x, y))
            around = [(x + dx, y + dy) in tiles for dx, dy in _AROUND]
            owner = ids.SCENERY + y * world.terrain.width + x
            for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
                quarters = part.quarters(around, x * 3 + y * y + x * y)
                axes = turned(np.array(quarters) * math.pi / 2).round()
                if part.shown == "unjoined":
                    # No two stretches of wall have fallen to the same height.
                    axes[:, 1, 1] = [height * (1 - (x * 2 + y * 3 + quarter * 2) % 5 * 0.15) for quarter in quarters]
                made.append(instances(mesh, [(x + 0.5, 0, y + 0.5)] * len(quarters), axes, id=owner, draped=True))
        return joined(made)


def _hearths(world: World, fallen: list[Building]) -> tuple[Floats, Floats, Floats]:
    """The middle of each tile and of each ruin, and the pools of their light."""

    def on_the_ashes(places: Floats) -> Floats:
        return np.insert(places, 1, world.terrain.surface(*places.T) + 0.08, axis=1)

    middles = np.array([building.centre for building in fallen]) / SUBTILE
    pools = np.column_stack([middles, [(max(building.size) * 1.4 + 1.8, 0.65) for building in fallen]])
    return on_the_ashes(centres(tile for building in fallen for tile in building.tiles)), on_the_ashes(middles), pools
