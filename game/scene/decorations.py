"""A level's decorations, as instances."""

from collections import defaultdict

import numpy as np

from game.base.arrays import Array, Mask
from game.content.looks import Look
from game.content.things import Decoration
from game.render import ids
from game.render.meshes import chosen, instances, joined, turned
from game.scene.art import Art
from game.sim.layout import Layout
from game.sim.world import World
from game.terrain import Terrain


class Decorations:
    """For one terrain."""

    def __init__(self, art: Art, terrain: Terrain) -> None:
        self._art = art
        self._terrain = terrain
        self._listed: tuple[Decoration, ...] = ()
        self._all = self._shown = joined([])
        self._layout: Layout | None = None
        self._free: Mask | None = None
        self._joined: dict[str, tuple[Array, Array, Array]] = {}

    def added_to(self, role: str, parts: Array, world: World) -> Array:
        """For each `role`, the same array for as long as nothing changes, so that the canvas is kept."""
        shown = self.shown(world)
        if not len(shown):
            return parts
        last = self._joined.get(role)
        if last is None or last[0] is not parts or last[1] is not shown:
            last = self._joined[role] = parts, shown, joined([parts, shown])
        return last[2]

    def shown(self, world: World) -> Array:
        """Those whose tiles have no building. It is the same array until they change."""
        listed = world.level.decorations
        if listed is not self._listed and listed != self._listed:
            self._all = self._instances(listed)
            self._layout = self._free = None
        self._listed = listed
        if world.layout is not self._layout:
            self._layout = world.layout
            y, x = np.divmod(self._all["id"] & ids.NUMBER_MASK, self._terrain.width)
            free = world.layout.occupants[y, x] <= 0
            if self._free is None or not np.array_equal(free, self._free):
                self._free = free
                self._shown = chosen(self._all, free)
        return self._shown

    def _instances(self, listed: tuple[Decoration, ...]) -> Array:
        by_look: defaultdict[Look, list[Decoration]] = defaultdict(list)
        for decoration in listed:
            by_look[decoration.look].append(decoration)
        return joined([parts for look, alike in by_look.items() for parts in self._parts(look, alike)])

    def _parts(self, look: Look, alike: list[Decoration]) -> list[Array]:
        """They count as scenery, so a click on one meets its tile."""
        figure = self._art.figure(look)
        draped = figure.model.draped
        tiles = np.array([each.at for each in alike])
        east, south = (tiles + 0.5 + [each.offset for each in alike]).T
        heights = np.zeros(len(alike)) if draped else self._terrain.surface(east, south)
        origins = np.stack([east, heights, south], axis=1)
        axes = turned(np.radians([each.turn for each in alike]), [each.scale for each in alike])
        owners = ids.SCENERY + tiles[:, 1] * self._terrain.width + tiles[:, 0]
        return [
            instances(mesh, origins, axes, id=owners, draped=draped)
            for part, mesh in zip(figure.model.parts, figure.meshes, strict=True)
            if part.shown == "always"
        ]
