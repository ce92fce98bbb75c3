"""What is left of fallen buildings, as instances."""

import math
from collections.abc import Iterable

import numpy as np

from game.base.arrays import Array
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.sim.entities import Building, Ruin
from game.sim.world import World
from game.terrain import SIDES


class Ruins:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._known: dict[Ruin, Array] = {}
        self._last: tuple[Array, tuple[Ruin, ...], Array] | None = None

    def added_to(self, standing: Array, world: World, fallen: Iterable[Building] = ()) -> Array:
        """The same array for as long as nothing changes, so that the canvas is kept."""
        if not world.ruins:
            return standing
        if self._last is None or self._last[0] is not standing or self._last[1] != world.ruins:
            self._known = {
                ruin: self._known[ruin] if ruin in self._known else self._rubble(world.as_it_stood(ruin), world)
                for ruin in world.ruins
            }
            self._last = standing, world.ruins, joined([standing, *self._known.values()])
        return self._last[2]

    def _rubble(self, building: Building, world: World) -> Array:
        """It counts as scenery, so a click on it meets its tile."""
        figure = self._art.figure("ruin")
        tiles = set(building.tiles)
        made = []
        for x, y in building.tiles:
            edges = [quarter for quarter, (dx, dy) in enumerate(SIDES) if (x + dx, y + dy) not in tiles]
            owner = ids.SCENERY + y * world.terrain.width + x
            for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
                quarters = {"always": [x * 3 + y * y + x * y], "unjoined": edges}.get(part.shown, [])
                axes = turned(np.array(quarters) * math.pi / 2).round()
                made.append(instances(mesh, [(x + 0.5, 0, y + 0.5)] * len(quarters), axes, id=owner, draped=True))
        return joined(made)
