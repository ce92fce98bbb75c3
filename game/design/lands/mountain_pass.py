"""A valley in the mountains, with a ledge over each pass that leads into it."""

import cmath

import numpy as np

from game.design.lands.sketch import CLIFF, LOWLAND, Line, Plan, Sketch, rounded

_RISE = 5  # steps from the passes up to the keep


def shape_pass(sketch: Sketch) -> Plan:
    town, radius = sketch.town_site(10.5, 11.8)
    keep = sketch.keep_site(town)
    ridge = sketch.between(9.5, 11.5)
    half_width = sketch.at_least(2.3, 1.6)
    angles = sketch.spread(count := sketch.way_count(), 1.0 if count == 2 else 1.2)
    ways: list[Line] = []
    for angle in angles:
        turn = sketch.between(-0.2, 0.2)
        mouth, middle = town + cmath.rect(radius - 2, angle), town + cmath.rect(radius + ridge / 2, angle + turn)
        ways.append(rounded([sketch.outermost(middle, angle * 0.7 - turn), middle, mouth, keep]))

    from_town = sketch.distance(town)
    outside = np.minimum(from_town - radius - ridge, sketch.places.real - town.real + 2) + 1.4 * sketch.roughness()
    valleys = 20 * (sketch.noise(30) + 0.25 * sketch.noise(11) + 0.15)
    remoteness = sketch.remoteness()
    outside = np.clip(outside, -14, 6) * (1 - remoteness) + valleys * remoteness
    passes = np.minimum.reduce([sketch.distance_from_line(way) for way in ways]) - half_width
    inward = np.minimum(from_town - radius + sketch.roughness(), -outside)
    inward = np.minimum(inward, (passes + 0.5 * sketch.noise(5)) * 1.3)
    for angle, side in ((min(angles), -1), (max(angles), 1)):  # hollows beyond the narrows, for the rich sites
        hollow = town + cmath.rect(radius + 6.5, angle + side * 0.2)
        inward = np.minimum(inward, sketch.distance(hollow) - 4.4 + 0.6 * sketch.noise(4))

    rise = np.minimum((town.real + radius - 1 - sketch.places.real) / 6.5, (radius + ridge - from_town) / ridge)
    sketch.heights = np.round(LOWLAND + _RISE * np.clip(rise, 0, 1))
    floor = sketch.heights.copy()
    sketch.add_hills(np.clip((outside - 2) / 8, 0, 0.7))
    sketch.raise_to(inward > 0, floor + CLIFF)
    crags = inward + 1.3 * sketch.noise(5)
    peaks = np.clip((crags - 3.5) * 1.3 / max(sketch.tile, 1), 0, 14)
    sketch.raise_to((inward > sketch.at_least(1, 1)) & (crags > sketch.at_least(2.4, 2)), floor + 2 * CLIFF + peaks)

    trails: list[Line] = []
    # Each ledge is on the stretch of ridge between its pass and another.
    for angle, other in [(angles[0], angles[-1]), (angles[1], angles[0])][: 1 if sketch.tile > 1.7 else 2]:
        side = 1 if angle < other else -1
        reach = sketch.at_least(3.3, 1.8)
        beside = angle + side * (half_width + reach) / (radius + 1.5)
        ledge = town + cmath.rect(radius + 1.5, beside)
        top = (sketch.distance(ledge) < reach + 0.6) & (passes > 0)
        sketch.heights[top] = floor.flat[sketch.distance(ledge).argmin()] + CLIFF + 1
        trails.append([ledge, town + cmath.rect(radius - 7, beside + side * 0.25), keep])

    tarn = sketch.between(3, 4.5) - sketch.distance(sketch.outermost(town, sum(angles[:2]) / 2, 4))
    water = np.maximum(tarn + sketch.roughness(), (valleys - 19) * remoteness - 1)
    sketch.flood(np.minimum(water, np.minimum(outside - 1.5, passes - 1)), sketch.noise(5))
    return Plan(keep, ways, trails, forest=0.24, rock=0.12)
