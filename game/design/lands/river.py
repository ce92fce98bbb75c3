"""A bluff over a river, with ramps down to the fords."""

import cmath

import numpy as np

from game.base.arrays import Floats
from game.design.lands.sketch import CLIFF, LOWLAND, Line, Plan, Sketch, rounded


def shape_river(sketch: Sketch) -> Plan:
    town, radius = sketch.town_site(12, 11.2)
    keep = sketch.keep_site(town)
    half_width = sketch.at_least(sketch.between(2, 2.7), 0.95)
    front = town.real + radius + 7.5 / max(sketch.tile, 1) ** 0.3 + half_width
    bend, sway = sketch.between(-4, 11) / max(sketch.tile, 1), sketch.between(1.5, 3)
    wavelength, phase = sketch.between(4, 6.5), sketch.between(0, 6.3)

    def course(across: Floats) -> Floats:
        """How far forward the middle of the river is."""
        meanders = 22 * np.sin(across / 31 + phase) * np.clip((np.abs(across) - 28) / 60, 0, 1)
        curve = bend * (1 - np.exp(-(((across - town.imag) / 20) ** 2)))
        return np.asarray(front - curve + sway * np.sin(across / wavelength + phase) + meanders)

    forward, across = sketch.places.real, sketch.places.imag
    beyond = (forward - course(across)) / np.hypot(1, course(across + 0.5) - course(across - 0.5))
    rough = sketch.roughness()
    bluff = np.maximum(radius - sketch.distance(town), np.minimum(town.real - 3 - forward, 34 + beyond)) + rough
    on_bluff = (bluff > 0) & (beyond < -half_width - 2)
    sketch.raise_to(on_bluff, LOWLAND + CLIFF)
    behind = np.minimum(sketch.distance(town) - radius + 1, bluff - 4) + sketch.roughness()
    sketch.raise_to(on_bluff & (behind > 0), LOWLAND + 2 * CLIFF)
    sketch.add_hills(np.clip(np.maximum(beyond - half_width - 2, -beyond - 42) / 6, 0, 1))
    lakes = (sketch.noise(34) + 0.2 * sketch.noise(9)) * sketch.remoteness() * (sketch.heights < LOWLAND + 1) - 0.8
    river = half_width * (1 + 0.25 * sketch.noise(9)) - np.abs(beyond)
    sketch.flood(np.maximum(river, 14 * lakes), 0.5 + sketch.noise(6))

    offsets = sketch.spread(sketch.way_count(), 20)
    fords = [complex(float(course(np.array(offset))), offset) for offset in offsets]
    ramps = [cmath.phase(ford - town) * 1.15 for ford in fords]
    if len(fords) == 3 and sketch.random.integers(2):
        ramps[2] = ramps[0]
    ways: list[Line] = []
    for ford, ramp in zip(fords, ramps, strict=True):
        start = sketch.outermost(ford, ford.imag / 40 + sketch.between(-0.3, 0.3))
        foot, top = (town + cmath.rect(radius + out, ramp) for out in (4, -4))
        far_bank = ford + min(half_width + 2, abs(start - ford) / 2)
        ways.append(rounded([start, far_bank, ford - half_width - 2, foot, top, keep]))
    return Plan(keep, ways, forest=0.33, rock=0.04)
