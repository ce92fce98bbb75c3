"""Tonight's routes on the ground. They are laid out once, and each frame makes only the stretches in view."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from game.base.arrays import Array
from game.base.slices import give_way, in_slices
from game.render.lens import Lens
from game.render.meshes import joined
from game.scene.art import Art
from game.scene.culling import may_show
from game.scene.footing import flight_heights
from game.scene.marks import centres, edges_of, marks, ribbon, rounded
from game.sim.layout import Layout
from game.sim.systems.raids import Approach, approaches
from game.terrain import MAX_SIDE, Tile

ROUTE = 0xD8242C  # deeper than `Tone.BAD`, which is lost on sand and in autumn

_FLYWAY = 0x8C30A8
_CELL = 8  # tiles along each side of the squares that are culled whole
_FINE = 1024  # parts of a tile; no two points of a line lie closer
_PERIOD = 6.0  # tiles; every spacing of marks divides it
_DRIFT = 0.7  # tiles a second


class _Lines:
    """Smooth lines through tiles, one after another. Where several share the way, the first one serves."""

    def __init__(self, routes: Iterable[Sequence[Tile]]) -> None:
        points, along, owners, tiles = [np.zeros((0, 2))], [np.zeros(0)], list[int](), [np.zeros(0, np.int64)]
        end = 0.0
        for route in in_slices(dict.fromkeys(route for route in routes if len(route) > 1), 1):
            places = np.fromiter(chain.from_iterable(route), np.int64).reshape(-1, 2)
            points.append(rounded(places + 0.5))
            lengths = np.append(0, np.linalg.norm(np.diff(points[-1], axis=0), axis=1).cumsum())
            end += (lengths[-1] // _PERIOD + 2) * _PERIOD  # marks are spaced from a line's far end
            along.append(end - lengths[-1] + lengths)
            tiles.append(places @ (1, MAX_SIDE))
            owners.append(len(places))
        self.points, self._along = np.concatenate(points), np.concatenate(along)
        self._line = np.repeat(np.arange(len(owners)), [len(each) for each in along[1:]] or 0)
        self._ends = np.array([(each[0], each[-1]) for each in along[1:]]).reshape(-1, 2)
        steps = np.flatnonzero(np.diff(self._line) == 0)  # each leads from that point to the next
        middles = (self.points[steps] + self.points[steps + 1]) / 2
        give_way()
        self._unshared = np.zeros(len(self.points), bool)
        self._unshared[steps[np.unique(middles @ (1, _FINE * MAX_SIDE), return_index=True)[1]]] = True
        give_way()
        first_lines = np.full(MAX_SIDE * (int(self.points.max(initial=0)) + 1), len(owners), np.int32)
        for line, crossed in reversed(list(enumerate(tiles[1:]))):
            first_lines[crossed] = line
        self._marked = np.zeros(len(self.points), bool)
        self._marked[steps] = first_lines[middles.astype(np.int64) @ (1, MAX_SIDE)] >= self._line[steps]
        steps = steps[(self._marked | self._unshared)[steps]]
        give_way()
        cells = self.points[steps].astype(np.int64) // _CELL @ (1, MAX_SIDE)
        order = cells.argsort(kind="stable")
        cells, starts = np.unique(cells[order], return_index=True)
        self._cells = (np.column_stack(np.divmod(cells, MAX_SIDE)[::-1]) + 0.5) * _CELL
        self._steps_by_cell = np.split(steps[order], starts[1:])

    def steps_near(self, lens: Lens, reach: float) -> Array:
        cells = np.flatnonzero(may_show(lens, self._cells, _CELL * 0.75 + reach)).tolist()
        return np.concatenate([np.zeros(0, np.intp), *map(self._steps_by_cell.__getitem__, cells)])

    def unshared(self, steps: Array) -> Array:
        return np.asarray(steps[self._unshared[steps]])

    def stops(self, steps: Array, spacing: float, shift: float) -> tuple[Array, Array]:
        """Evenly spaced places on those steps, and the way that the line runs at each."""
        if not len(steps := steps[self._marked[steps]]):
            return np.zeros((0, 2)), np.zeros(0)
        shift %= spacing
        first, last = (np.ceil((self._along[each] - shift) / spacing) for each in (steps, steps + 1))
        counts = (last - first).astype(np.intp)
        lines = np.repeat(self._line[steps], counts)
        stops = (np.repeat(last - counts.cumsum(), counts) + np.arange(counts.sum())) * spacing + shift

        def at(distances: Array) -> Array:
            within = distances.clip(*self._ends[lines].T)
            before = (self._along.searchsorted(within, "right") - 1).clip(0, len(self._along) - 2)
            share = (within - self._along[before]) / (self._along[before + 1] - self._along[before])
            return np.asarray(self.points[before] + (self.points[before + 1] - self.points[before]) * share[..., None])

        places, ahead, behind = at(stops + np.array([[0], [0.4], [-0.4]]))
        dx, dy = (ahead - behind).T
        return places, np.arctan2(dy, dx)


class Routes:
    """Of some approaches. With `aloft`, those of fliers are marked in the air."""

    def __init__(self, ways: Sequence[Approach], aloft: bool = True) -> None:
        on_foot = [way for way in ways if not (aloft and way.kind.flies)]
        self._walked = _Lines(way.tiles for way in on_foot)
        self._flown = _Lines(way.tiles for way in ways if aloft and way.kind.flies)
        self._breaches = centres({building.at for way in on_foot for building in way.breaks[:-1]})

    @classmethod
    def of(cls, layout: Layout, night: int) -> "Routes":
        return layout.derived(("routes", night), lambda: cls(approaches(layout, night)))

    def on_the_ground(self, art: Art, lens: Lens, clock: float, tone: int = ROUTE, opacity: int = 240) -> list[Array]:
        lines = self._walked
        if not len(lines.points):
            return []
        steps = lines.steps_near(lens, 2)
        places, angles = lines.stops(steps, 1.5, clock * _DRIFT)
        darts = marks(art, "chevron", places, tone, opacity, 0.68, angles, layer=2)
        steps = lines.unshared(steps)
        band = ribbon(art, lines.points[steps], lines.points[steps + 1], tone, opacity * 3 // 4, 0.11, layer=1.5)
        breaches = self._breaches[may_show(lens, self._breaches, 2)]
        return [band, darts, edges_of(darts, 1.3), marks(art, "brackets", breaches, tone, opacity, 1.7, layer=4)]

    def in_the_air(self, art: Art, layout: Layout, lens: Lens, clock: float) -> list[Array]:
        """A dotted line at the height of flight, and a dot under each of its darts to show which tiles they cross."""
        if not len(self._flown.points):
            return []
        steps = self._flown.steps_near(lens, 6)
        made = []
        for shape, size, spacing in (("chevron", 0.62, 2.0), ("disc", 0.14, 0.4)):
            places, angles = self._flown.stops(steps, spacing, clock * _DRIFT)
            made.append(marks(art, shape, places, _FLYWAY, 200, size, angles, layer=2))
        flight = joined(made)
        flight["origin"][:, 1] = flight_heights(layout, flight["origin"][:, ::2].astype(float))
        return [flight, marks(art, "disc", made[0]["origin"][:, ::2], _FLYWAY, 130, 0.14)]
