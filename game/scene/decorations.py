"""A level's decorations, as instances."""

from collections import defaultdict
from itertools import product

import numpy as np

from game.base.arrays import Array
from game.base.splicing import KeyedRows
from game.content.looks import Look
from game.content.things import Decoration
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.sim.changes import Change, gone_and_come
from game.sim.layout import Layout
from game.sim.world import World
from game.terrain import Terrain, Tile


class Decorations:
    """Only the tiles where something has changed are made again."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._layout: Layout | None = None
        self._forget()

    def _forget(self) -> None:
        self._listed: tuple[Decoration, ...] = ()
        self._by_tile: dict[Tile, list[Decoration]] = {}
        self._shown = KeyedRows(np.zeros(0, np.int64), (joined([]),))

    def shown(self, world: World) -> Array:
        """Those whose tiles have no building. It is the same array until they change."""
        layout = world.layout
        tiles = set[Tile]()
        if layout is not self._layout:
            if (change := layout.changes_from(self._layout)) is None:
                self._forget()
            elif self._by_tile:
                tiles = self._touched(change)
            self._layout = layout
        if world.level.decorations is not self._listed:
            tiles |= self._take(world.level.decorations)
        if tiles := set(filter(layout.terrain.contains, tiles)):
            free = (tile for tile in tiles if not layout.occupants[tile[1], tile[0]])
            parts = self._instances([each for tile in free for each in self._by_tile.get(tile, ())], layout.terrain)
            owners = (parts["id"] & ids.NUMBER_MASK).astype(np.int64)
            places = (y * layout.terrain.width + x for x, y in tiles)
            self._shown = self._shown.replaced(places, KeyedRows(owners, (parts,)))
        return self._shown.columns[0]

    def _touched(self, change: Change) -> set[Tile]:
        """A decoration may stand as far off as the next tile."""
        width = change.shape[1]
        around = [change.land + dy * width + dx for dx, dy in product((-1, 0, 1), repeat=2)]
        y, x = np.divmod(np.unique(np.concatenate([change.tiles, *around])), width)
        return self._by_tile.keys() & zip(x.tolist(), y.tolist(), strict=True)

    def _take(self, listed: tuple[Decoration, ...]) -> set[Tile]:
        """Returns the tiles on which they differ."""
        gone, come = gone_and_come(self._listed, listed)
        for each in gone:
            self._by_tile[each.at].remove(each)
        for each in come:
            self._by_tile.setdefault(each.at, []).append(each)
        self._listed = listed
        return {each.at for each in (*gone, *come)}

    def _instances(self, listed: list[Decoration], terrain: Terrain) -> Array:
        """By tile, and on each in an order that doesn't depend on when they came."""
        by_look: defaultdict[Look, list[Decoration]] = defaultdict(list)
        for decoration in listed:
            by_look[decoration.look].append(decoration)
        parts = joined([parts for look, alike in by_look.items() for parts in self._parts(look, alike, terrain)])
        return parts[np.lexsort((*parts["axes"][:, :, 0].T, *parts["origin"].T, parts["mesh"], parts["id"]))]

    def _parts(self, look: Look, alike: list[Decoration], terrain: Terrain) -> list[Array]:
        """They count as scenery, so a click on one meets its tile."""
        figure = self._art.figure(look)
        draped = figure.model.draped
        tiles = np.array([each.at for each in alike])
        east, south = (tiles + 0.5 + [each.offset for each in alike]).T
        heights = np.zeros(len(alike)) if draped else terrain.surface(east, south)
        origins = np.stack([east, heights, south], axis=1)
        axes = turned(np.radians([each.turn for each in alike]), [each.scale for each in alike])
        owners = ids.SCENERY + tiles[:, 1] * terrain.width + tiles[:, 0]
        return [
            instances(mesh, origins, axes, id=owners, draped=draped)
            for part, mesh in zip(figure.model.parts, figure.meshes, strict=True)
            if part.shown == "always"
        ]
