"""Where a map's cells and its screen lie among a level's tiles."""

import numpy as np

from game.base.arrays import Array, Floats
from game.content.tiled.model import TiledMap


class Frame:
    """The level's tiles are in a rectangle round the map's cells, which a staggered map doesn't fill."""

    def __init__(self, tiled: TiledMap, ground_offset: tuple[float, float]) -> None:
        self.grid = tiled.grid
        self.ground_offset = ground_offset
        left, top, width, height = tiled.box
        columns, rows = np.meshgrid(np.arange(width) + left, np.arange(height) + top)
        xs, ys = (np.floor(part).astype(np.int64) for part in tiled.grid.cell_on_square(columns, rows))
        self._origin = int(xs.min()), int(ys.min())  # of our tile 0,0 on the map's square grid
        self.where = ys - self._origin[1], xs - self._origin[0]  # each cell's tile, as an index
        self.shape = int(np.ptp(ys)) + 1, int(np.ptp(xs)) + 1

    def tiles(self, cells: Array, elsewhere: int = 0) -> Array:
        """A value for each of the map's cells, as one for each of the level's tiles."""
        square = np.full(self.shape, elsewhere, cells.dtype)
        square[self.where] = cells
        return square

    def on_tiles(self, points: Floats) -> Floats:
        """From Tiled's screen, on which the ground may itself be shifted."""
        return np.asarray(self._on_square(points - self.ground_offset) - self._origin)

    def steps(self, points: Floats) -> Floats:
        """Distances on Tiled's screen, as distances in tiles."""
        return np.asarray(self._on_square(points) - self.grid.screen_on_square(0, 0))

    def _on_square(self, points: Floats) -> Floats:
        return np.array(self.grid.screen_on_square(*points.T)).T
