"""Which tiles of a light map must be baked again. They wait, in square pages, until they are about to be seen."""

import numpy as np

from game.base.arrays import Array, Floats
from game.render.lens import Lens
from game.terrain.areas import Area, around_all, tile_count

_MOST_COMPARED = 40
_MOST_MERGED = 3  # pages' worth
_WASTE = 0.15  # of a page, which takes as long to bake as another area takes to begin


class StalePages:
    """At first, all are."""

    def __init__(self, corner: tuple[int, int], shape: tuple[int, int], side: int) -> None:
        self._corner = corner
        self._side = side
        self._tiles = np.ones(shape, bool)
        self._pages = np.ones([-(-length // side) for length in shape], bool)
        self._listed: tuple[Array, Array, Floats] | None = None  # the stale pages' rows, columns and middles

    def mark(self, area: Area) -> None:
        left, top, right, bottom = (max(edge - self._corner[i % 2], 0) for i, edge in enumerate(area))
        side = self._side
        self._tiles[top:bottom, left:right] = True
        self._pages[top // side : -(-bottom // side), left // side : -(-right // side)] = True
        self._listed = None

    def take(self, lens: Lens, peak: float, reach: float) -> list[Area]:
        """The stale part of each page that comes within `reach` tiles of what the lens sees below `peak`."""
        if self._listed is None:
            rows, columns = np.nonzero(self._pages)
            middles = (np.stack([columns, rows]) + 0.5) * self._side + np.array(self._corner)[:, None]
            self._listed = rows, columns, middles
        rows, columns, middles = self._listed
        if not len(rows):
            return []
        side = self._side
        extents = [
            [(abs(east) + abs(south)) * (side / 2 + reach) + abs(up) * (peak / 2 + 1) + up * peak / 2 + offset]
            for east, up, south, offset in lens.planes.tolist()
        ]
        nearness = (lens.planes[:, :3:2] @ middles + extents).min(axis=0)
        if nearness.max() < 0:
            return []
        seen = nearness >= 0
        self._pages[rows[seen], columns[seen]] = False
        self._listed = None
        areas = []
        for top, left in zip((rows[seen] * side).tolist(), (columns[seen] * side).tolist(), strict=True):
            page = self._tiles[top : top + side, left : left + side]
            xs, ys = (np.flatnonzero(page.any(axis)).tolist() for axis in (0, 1))
            page[:] = False
            x, y = left + self._corner[0], top + self._corner[1]
            if xs:
                areas.append((x + xs[0], y + ys[0], x + xs[-1] + 1, y + ys[-1] + 1))
        whole = sum(tile_count(area) == side * side for area in areas)
        return areas if whole > 1 or len(areas) > _MOST_COMPARED else _merged(areas, side * side)


def _merged(areas: list[Area], page: int) -> list[Area]:
    """What an edit leaves stale is small, but mostly lies across several pages."""
    merged = list[Area]()
    for area in areas:
        while other := next((other for other in merged if _worth_merging(area, other, page)), None):
            merged.remove(other)
            area = around_all((area, other))
        merged.append(area)
    return merged


def _worth_merging(one: Area, other: Area, page: int) -> bool:
    both = tile_count(around_all((one, other)))
    return both <= min(tile_count(one) + tile_count(other) + page * _WASTE, page * _MOST_MERGED)
