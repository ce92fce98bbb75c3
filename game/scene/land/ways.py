"""Roads and trodden earth, as strokes for the ground's picture."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array
from game.scene.land.nearby import buildings_near, longest_side
from game.scene.land.noise import chance
from game.scene.land.tract import Tract
from game.scene.town import joins_to
from game.sim.layout import Layout
from game.terrain import SIDES, Tile
from game.terrain.areas import Area, clipped, is_empty

Place = tuple[float, float]

_ROAD_RADIUS = 0.31
_FRAYING = 0.3  # how far past its radius a stroke may show
_UNREACHED = 9.0
_YARD_OPACITY = 0.55
_YARD_RADIUS = 1.25  # of half the building's shorter side
_WINDING = 0.2


class Stroke(NamedTuple):
    start: Place
    end: Place
    radius: float
    colour: int
    opacity: float = 1.0


def way_reach(layout: Layout) -> int:
    """The most tiles from a building within which the ways depend on it: its yard, or a road that joins it."""
    return max(math.ceil(longest_side(layout) / 2 * (_YARD_RADIUS - 1) + _FRAYING), 2)


def ways_in(tract: Tract, layout: Layout, area: Area) -> list[Stroke]:
    """Those that reach an area of the map."""
    strokes = list[Stroke]()
    paved = dict[Tile, int]()
    joined = dict[Tile, list[Tile]]()
    for building in buildings_near(layout, area, way_reach(layout)):
        model = tract.art.figure(building.kind.look).model
        (x, y), (width, depth) = building.at, building.size
        if model.paved:
            for tile in product(range(x, x + width), range(y, y + depth)):
                paved[tile] = tract.colour(model.paved)
                others = ((side, layout.building_at((tile[0] + side[0], tile[1] + side[1]))) for side in SIDES)
                joined[tile] = [side for side, other in others if other and joins_to(building, model.joins, other)]
        elif layout.terrain.contains((x, y)) and not layout.terrain.ground_at((x, y)).water:
            half = min(width, depth) / 2
            ends = (x + half, y + half), (x + width - half, y + depth - half)
            strokes.append(Stroke(*ends, half * _YARD_RADIUS, tract.colour("yard"), _YARD_OPACITY))
    for (x, y), colour in paved.items():
        links = joined[x, y]
        for dx, dy in product((-1, 1), repeat=2):
            beside = ((dx, 0) in links) + ((0, dy) in links)
            if (x + dx, y + dy) in paved and not beside:
                links = [*links, (dx, dy)]
            elif (x + dx, y + dy) in paved and beside == 2:
                strokes.append(Stroke((x + 0.5, y + 0.5), (x + 0.5 + dx / 2, y + 0.5 + dy / 2), _ROAD_RADIUS, colour))
        strokes += _road(x, y, tuple(links), colour)
    return [stroke for stroke in strokes if not is_empty(clipped(reach_of(stroke), area))]


@lru_cache(maxsize=1 << 14)
def _road(x: int, y: int, links: tuple[Tile, ...], colour: int) -> tuple[Stroke, ...]:
    """One tile of it: a curve between two neighbours, and otherwise a spoke to each."""
    middle = np.array([x + 0.5, y + 0.5])
    ends = [middle + np.divide(link, 2) + _stray(2 * x + link[0], 2 * y + link[1]) for link in links]
    lines = [(middle, end) for end in ends or [middle]]
    if len(ends) == 2:
        bend = (middle * 2 + ends[0] + ends[1]) / 4
        lines = list(pairwise(ends[0] * (1 - t) ** 2 + bend * 2 * t * (1 - t) + ends[1] * t * t for t in (0, 0.5, 1)))
    return tuple(Stroke(tuple(start.tolist()), tuple(end.tolist()), _ROAD_RADIUS, colour) for start, end in lines)


def _stray(x: int, y: int) -> Array:
    return np.concatenate([(chance(x, y, salt) - 0.5) * _WINDING for salt in (60, 61)])


@lru_cache(maxsize=1 << 15)
def reach_of(stroke: Stroke) -> Area:
    (x0, y0), (x1, y1) = stroke.start, stroke.end
    reach = stroke.radius + _FRAYING
    return (
        math.floor(min(x0, x1) - reach),
        math.floor(min(y0, y1) - reach),
        math.ceil(max(x0, x1) + reach),
        math.ceil(max(y0, y1) + reach),
    )


def distance_from(strokes: Iterable[Stroke], area: Area, scale: int) -> Iterator[tuple[tuple[int, float], Array]]:
    """For each colour and opacity, the faintest first: how far each texel lies outside strokes that reach it."""
    left, top, right, bottom = area
    distances = dict[tuple[int, float], Array]()
    for stroke in strokes:
        (x0, y0), (x1, y1) = stroke.start, stroke.end
        box = reach_of(stroke)
        columns = np.arange(max(box[0], left) * scale, min(box[2], right) * scale)
        rows = np.arange(max(box[1], top) * scale, min(box[3], bottom) * scale)
        x = ((columns + 0.5) / scale - x0).astype(np.float32)
        y = ((rows + 0.5) / scale - y0).astype(np.float32)[:, None]
        along = ((x * (x1 - x0) + y * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 or 1)).clip(0, 1)
        if (key := (stroke.colour, stroke.opacity)) not in distances:
            distances[key] = np.full(((bottom - top) * scale, (right - left) * scale), _UNREACHED, np.float32)
        part = distances[key][rows[0] - top * scale :, columns[0] - left * scale :][: len(rows), : len(columns)]
        np.minimum(part, np.sqrt((x - along * (x1 - x0)) ** 2 + (y - along * (y1 - y0)) ** 2) - stroke.radius, out=part)
    return iter(sorted(distances.items(), key=lambda item: item[0][::-1]))
