"""What makes the land itself look alive: glints on water, and lamplight round the town at night."""

import numpy as np

from game.base.arrays import Array
from game.base.lines import Tone
from game.render.meshes import Land, joined
from game.scene.art import Art
from game.scene.marks import marks
from game.sim.layout import Layout
from game.terrain import Tile

_MOST_GLINTS = 500
_LAMP_REACH = 2.3  # tiles beyond a building's walls
_BRIGHTEST = 150
# The middles of a tile's two triangles, when it is split the other way and along its main diagonal.
_MIDDLES = np.array([[(2, 2), (1, 1)], [(1, 2), (2, 1)]]) / 3


class Ambience:
    def __init__(self, art: Art, land: Land) -> None:
        self._art = art
        self._land = land
        tiles = np.argwhere(land.wet)[:, ::-1]
        dice = np.random.default_rng(0)
        chosen = tiles[dice.permutation(len(tiles))[: min(len(tiles) // 2, _MOST_GLINTS)]]
        self._glints = chosen + dice.uniform(0.35, 0.65, chosen.shape)
        self._phases = dice.random(len(chosen))
        self._lamps: dict[tuple[Tile, Tile], tuple[tuple[slice, slice], Array]] = {}

    def glints(self, clock: float) -> Array:
        if not len(self._glints):
            return joined([])
        age = (clock * 0.22 + self._phases) % 1
        swell = np.sin(age * np.pi)
        return marks(
            self._art,
            "streak",
            self._glints + (age[:, None] - 0.5) * 0.22,
            Tone.PLAIN,
            swell**2 * 120,
            0.2 + 0.35 * swell,
            -np.pi / 4,
            layer=0,
        )

    def light_lamps(self, layout: Layout) -> None:
        """Sets how much each ground triangle glows, in the top byte of its colour."""
        lamps = {(b.at, b.size) for b in layout.buildings.values() if self._art.figure(b.kind.look).lit}
        gone = self._lamps.keys() - lamps
        colours = self._land.colours
        darkened = np.zeros(self._land.solid.shape, bool)
        for lamp in gone:
            area, _ = self._lamps.pop(lamp)
            colours[area] &= 0xFFFFFF
            darkened[area] = True
        for lamp in lamps:
            if is_new := lamp not in self._lamps:
                self._lamps[lamp] = self._pool_of_light(*lamp)
            area, glow = self._lamps[lamp]
            if is_new or (gone and darkened[area].any()):
                colours[area] = np.maximum(colours[area], colours[area] & 0xFFFFFF | glow)

    def _pool_of_light(self, at: Tile, size: Tile) -> tuple[tuple[slice, slice], Array]:
        x, y = at
        width, height = size
        rows, columns = self._land.solid.shape
        area = slice(max(y - 3, 0), min(y + height + 3, rows)), slice(max(x - 3, 0), min(x + width + 3, columns))
        tiles = np.moveaxis(np.mgrid[area][::-1], 0, -1)[:, :, None]
        offsets = tiles + _MIDDLES[self._land.main_diagonal[area].astype(int)] - (x + width / 2, y + height / 2)
        beyond = np.linalg.norm(offsets, axis=-1) - min(width, height) / 2
        return area, (np.clip(1 - beyond / _LAMP_REACH, 0, 1) ** 1.5 * _BRIGHTEST).astype(np.uint32) << 24
