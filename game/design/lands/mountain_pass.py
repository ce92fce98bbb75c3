"""A valley in the mountains, with a ledge over each pass that leads into it."""

import cmath

import numpy as np

from game.design.lands.sketch import CLIFF, LOWLAND, Line, Plan, Sketch, rounded

_VALLEY = LOWLAND + 2


def shape_pass(sketch: Sketch) -> Plan:
    home = complex(sketch.between(-11.5, -9.5), sketch.between(-3, 3))
    radius = sketch.at_least(sketch.between(11.5, 13), 5.5)
    ridge = sketch.between(10, 12.5)
    half_width = sketch.at_least(2.3, 1.6)
    angles = sketch.spread(count := sketch.way_count(), 1.0 if count == 2 else 1.2)
    ways: list[Line] = []
    for angle in angles:
        turn = sketch.between(-0.2, 0.2)
        mouth, middle = home + cmath.rect(radius - 2, angle), home + cmath.rect(radius + ridge / 2, angle + turn)
        ways.append(rounded([sketch.outermost(middle, angle * 0.7 - turn), middle, mouth, home]))

    from_home = sketch.distance(home)
    outside = np.minimum(from_home - radius - ridge, sketch.places.real - home.real + 2) + 1.4 * sketch.roughness()
    valleys = 20 * (sketch.noise(30) + 0.25 * sketch.noise(11) + 0.15)
    remoteness = sketch.remoteness()
    outside = outside * (1 - remoteness) + valleys * remoteness if remoteness.any() else outside
    passes = np.minimum.reduce([sketch.distance_from_line(way) for way in ways]) - half_width
    inward = np.minimum(from_home - radius + sketch.roughness(), -outside)
    inward = np.minimum(inward, (passes + 0.5 * sketch.noise(5)) * 1.3)

    sketch.heights += (_VALLEY - LOWLAND) * np.clip((radius + ridge - from_home) / ridge, 0, 1)
    sketch.add_hills(np.clip((outside - 2) / 8, 0, 0.7))
    sketch.raise_to(inward > 0, _VALLEY + CLIFF)
    crags = inward + 1.3 * sketch.noise(5)
    sketch.raise_to((inward > 1) & (crags > 2.4), _VALLEY + 2 * CLIFF + np.clip((crags - 3.5) * 1.3, 0, 14))

    trails: list[Line] = []
    for angle in angles[: 1 if sketch.tile > 1.7 else 2]:
        side = 1 if angle < np.mean(angles) else -1
        if len(trails) and count == 2:
            side = -side
        reach = sketch.at_least(3.3, 1.8)
        beside = angle + side * (half_width + reach) / (radius + 1.5)
        ledge = home + cmath.rect(radius + 1.5, beside)
        sketch.heights[(sketch.distance(ledge) < reach + 0.6) & (passes > 0)] = _VALLEY + CLIFF
        trails.append([ledge, home + cmath.rect(radius - 7, beside + side * 0.25), home])

    tarn = sketch.between(3, 4.5) - sketch.distance(sketch.outermost(home, sum(angles[:2]) / 2, 4))
    water = np.maximum(tarn + sketch.roughness(), (valleys - 19) * remoteness - 1)
    sketch.flood(np.minimum(water, np.minimum(outside - 1.5, passes - 1)), sketch.noise(5))
    return Plan(home, ways, trails, forest=0.24, rock=0.12)
