"""Gorges through a tableland, which meet in a basin below the town's shelf."""

import cmath
import math

import numpy as np

from game.design.lands.sketch import CLIFF, LOWLAND, Line, Plan, Sketch, rounded
from game.terrain import Ground


def shape_canyon(sketch: Sketch) -> Plan:
    town, radius = sketch.town_site(12.2, 10.5)
    keep = sketch.keep_site(town)
    basin = town + cmath.rect(radius + 5, sketch.between(-0.25, 0.25))
    half_width = sketch.at_least(sketch.between(3.9, 4.6), 1.7)
    floor = sketch.between(8, 9.5) - sketch.distance(basin)
    ways: list[Line] = []
    for angle in sketch.spread(count := sketch.way_count(), 1.7 if count == 3 else 1.6):
        start = sketch.outermost(basin, angle)
        twist = 1j * sketch.between(0.1, 0.2) * (1 if angle > 0 else -1)
        gorge = [basin + (start - basin) * part for part in (1, 0.68 + twist, 0.36 - twist)]
        ramp = cmath.phase(basin - town) + (0.6 * math.copysign(1, angle) if count == 3 and abs(angle) > 1 else 0)
        foot, top = (town + cmath.rect(radius + out, ramp) for out in (4.5, -4))
        ways.append(rounded([*gorge, foot, top, keep]))
        whole = rounded([*_upstream(sketch, start, angle), *gorge, foot])
        floor = np.maximum(floor, half_width - sketch.distance_from_line(whole))
    branches = 30 * (0.13 - np.abs(sketch.noise(44) + 0.15 * sketch.noise(13))) - 12 * (1 - sketch.remoteness())
    floor = np.maximum(floor, branches) + 0.55 * sketch.roughness()
    shelf = radius - sketch.distance(town) + 1.2 * sketch.roughness()

    sketch.raise_to((floor < 0) | (shelf > 0), LOWLAND + CLIFF)
    inward = np.minimum(-floor - sketch.at_least(1.3, 0.8) - 1.1 * sketch.noise(9), -shelf)
    sketch.raise_to(inward > 0, LOWLAND + 2 * CLIFF + 1)
    mesas = np.minimum(inward - 3, 8 * (sketch.noise(13) - 0.15)) + 0.6 * sketch.noise(4)
    sketch.raise_to(mesas > 0, LOWLAND + 3 * CLIFF + 1)
    sketch.paint(np.minimum(floor - 1.4 + sketch.noise(6), -shelf - 1), Ground.SAND)
    from_ways = np.minimum.reduce([sketch.distance_from_line(way) for way in ways])
    room = np.minimum(np.minimum(floor - 0.8, -shelf - 1.5), from_ways - sketch.at_least(2.2, 1.6))
    pool = sketch.places.flat[np.argmax(room - sketch.distance(basin) / 8)]
    springs = np.maximum(3.4 - sketch.distance(pool), 8 * (sketch.noise(16) * sketch.remoteness() - 0.7))
    sketch.flood(np.minimum(room, springs), 0)
    return Plan(keep, ways, forest=0.07, rock=0.1)


def _upstream(sketch: Sketch, start: complex, angle: float) -> list[complex]:
    """The gorge from beyond the border down to where the raiders enter it."""
    line = [start + cmath.rect(8, angle)]
    while sketch.position_inside(line[-1], 0) == sketch.position(line[-1]):
        line.append(line[-1] + cmath.rect(14, angle + sketch.between(-0.9, 0.9)))
    return line[::-1]
