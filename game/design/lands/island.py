"""An island with a crag, joined by sand bars to the islets where raiders land."""

import cmath

import numpy as np

from game.design.lands.sketch import CLIFF, LOWLAND, Line, Plan, Sketch, rounded


def shape_island(sketch: Sketch) -> Plan:
    middle = complex(sketch.between(-4.5, -3), sketch.between(-2, 2))
    shore = sketch.at_least(sketch.between(16, 17), 5.8)
    radius = sketch.at_least(sketch.between(10, 11), 4.4)
    home = middle + cmath.rect(3.5, np.pi + sketch.between(-0.7, 0.7))
    land = shore - sketch.distance(middle) + 2.8 * sketch.noise(10)
    ways: list[Line] = []
    islet_shapes = []
    for angle in sketch.spread(sketch.way_count(), 1.5):
        # An islet goes where there is most sea.
        islet = max((sketch.outermost(middle, angle + turn, 4.5) for turn in (0, -0.15, 0.15, -0.3, 0.3)), key=abs)
        bearing = cmath.phase(islet - home)
        islet_shapes.append(sketch.at_least(sketch.between(3.6, 5), 1.5) - sketch.distance(islet))
        landing = middle + cmath.rect(shore - 1, cmath.phase(islet - middle))
        bar = (islet + landing) / 2 + (islet - landing) * 1j * sketch.between(-0.25, 0.25)
        ways.append(rounded([islet, bar, landing, home + cmath.rect(radius - 2, bearing), home]))
    land = np.maximum(np.minimum(land, -(islets := np.maximum.reduce(islet_shapes)) - 4), islets)
    from_ways = np.minimum.reduce([sketch.distance_from_line(way) for way in ways])
    skerries = 9 * (sketch.noise(7) - 0.85)
    others = 17 * (sketch.noise(36) + 0.3 * sketch.noise(12) + 1.6 * sketch.remoteness() - 1.95)
    apart = np.minimum(-land - 3.5, from_ways - 5)
    land = np.maximum(land + 0.6 * sketch.roughness(), np.minimum(np.maximum(skerries, others), apart))
    rows, columns = np.indices(land.shape)
    from_border = np.minimum(np.minimum(rows, rows[::-1]), np.minimum(columns, columns[:, ::-1]))
    land = np.minimum(land, (from_border - 0.9) * sketch.tile)

    crag = radius - sketch.distance(home) + sketch.roughness()
    sketch.raise_to(crag > 0, LOWLAND + CLIFF + 1)
    sketch.add_hills(np.clip((np.minimum(others, land) - 2) / 4, 0, 1))
    sketch.flood(-np.maximum(land, np.minimum(crag, from_border - 1.5)), 1.3 + 0.9 * sketch.noise(7))
    return Plan(home, ways, forest=0.3, rock=0.1)
