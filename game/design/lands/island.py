"""An island with a crag, joined by sand bars to the islets where raiders land."""

import cmath

import numpy as np

from game.design.lands.sketch import CLIFF, LOWLAND, Line, Plan, Sketch, rounded


def shape_island(sketch: Sketch) -> Plan:
    town, radius = sketch.town_site(7, 10.5)
    keep = sketch.keep_site(town)
    middle = town + cmath.rect(3.5, sketch.between(-0.7, 0.7))
    land = (shore := radius + 6) - sketch.distance(middle) + 2.8 * sketch.noise(10)
    if (hinterland := min(sketch.size) * sketch.tile / 5) > 11:
        coast = hinterland * (1 + 0.3 * sketch.noise(hinterland) + 0.1 * sketch.noise(hinterland / 3))
        land = np.maximum(land, coast - sketch.distance(town - 0.85 * hinterland))
    ways: list[Line] = []
    islet_shapes = []
    for angle in sketch.spread(count := sketch.way_count(), 1.6):
        turns = np.array([0, -0.5, 0.5, -1, 1]) * (0.3 if count == 2 else 0.12)  # to where there is most sea
        islet = max((sketch.outermost(middle, angle + turn, 4.5) for turn in turns), key=abs)
        bearing = cmath.phase(islet - town)
        islet_shapes.append(sketch.at_least(sketch.between(4, 5.5), 1.5) - sketch.distance(islet))
        landing = middle + cmath.rect(shore - 1, cmath.phase(islet - middle))
        bar = (islet + landing) / 2 + (islet - landing) * 1j * sketch.between(-0.25, 0.25)
        ways.append(rounded([islet, bar, landing, town + cmath.rect(radius - 2, bearing), keep]))
    land = np.maximum(np.minimum(land, -(islets := np.maximum.reduce(islet_shapes)) - 4), islets)
    from_ways = np.minimum.reduce([sketch.distance_from_line(way) for way in ways])
    skerries = 9 * (sketch.noise(7) - 0.85 - 0.2 * sketch.remoteness())
    others = 17 * (sketch.noise(36) + 0.3 * sketch.noise(12) + 1.6 * sketch.remoteness() - 1.95)
    apart = np.minimum(-land - 3.5, from_ways - 5)
    land = np.maximum(land + 0.6 * sketch.roughness(), np.minimum(np.maximum(skerries, others), apart))
    rows, columns = np.indices(land.shape)
    from_border = np.minimum(np.minimum(rows, rows[::-1]), np.minimum(columns, columns[:, ::-1]))
    land = np.minimum(land, (from_border - 0.9) * sketch.tile - sketch.remoteness() * (6 + 5 * sketch.noise(14)))

    crag = radius - sketch.distance(town) + sketch.roughness()
    sketch.raise_to(crag > 0, LOWLAND + CLIFF + 1)
    sketch.add_hills(np.clip(np.minimum(land - 3, sketch.distance(middle) - shore) / 4, 0, 1))
    sketch.flood(-np.maximum(land, np.minimum(crag, from_border - 1.5)), 1.3 + 0.9 * sketch.noise(7))
    return Plan(keep, ways, forest=0.3, rock=0.1)
