"""Which tiles of a light map must be baked again. They wait, in square pages, until they are about to be seen."""

import numpy as np

from game.render.lens import Lens
from game.terrain.areas import Area


class StalePages:
    """At first, all are."""

    def __init__(self, corner: tuple[int, int], shape: tuple[int, int], side: int) -> None:
        self._corner = corner
        self._side = side
        self._tiles = np.ones(shape, bool)
        self._pages = np.ones([-(-length // side) for length in shape], bool)

    def mark(self, area: Area) -> None:
        left, top, right, bottom = (max(edge - self._corner[i % 2], 0) for i, edge in enumerate(area))
        side = self._side
        self._tiles[top:bottom, left:right] = True
        self._pages[top // side : -(-bottom // side), left // side : -(-right // side)] = True

    def take(self, lens: Lens, peak: float, reach: float) -> list[Area]:
        """The stale part of each page that comes within `reach` tiles of what the lens sees below `peak`."""
        rows, columns = np.nonzero(self._pages)
        if not len(rows):
            return []
        side = self._side
        middles = np.stack([(columns + 0.5) * side, np.full(len(rows), peak / 2), (rows + 0.5) * side])
        middles[::2] += np.array(self._corner)[:, None]
        extents = abs(lens.planes[:, :3]) @ (side / 2 + reach, peak / 2 + 1, side / 2 + reach) + lens.planes[:, 3]
        seen = (lens.planes[:, :3] @ middles + extents[:, None] >= 0).all(axis=0)
        self._pages[rows[seen], columns[seen]] = False
        areas = []
        for top, left in zip((rows[seen] * side).tolist(), (columns[seen] * side).tolist(), strict=True):
            page = self._tiles[top : top + side, left : left + side]
            xs, ys = (np.flatnonzero(page.any(axis)).tolist() for axis in (0, 1))
            page[:] = False
            x, y = left + self._corner[0], top + self._corner[1]
            if xs:
                areas.append((x + xs[0], y + ys[0], x + xs[-1] + 1, y + ys[-1] + 1))
        return areas
