"""The bodies of the fallen, which are thrown down and fade."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.content.kinds import UnitKind
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.crowds import thinned
from game.scene.footing import flight_heights, walkway_heights
from game.scene.particles import dust_rings
from game.scene.posing import UNIT_SCALE, swing_about
from game.sim.world import World

SECONDS = 1.6

_LONGEST_CLIP = 0.8  # seconds, so that it lies on the ground before it fades
_IN_THE_AIR = 0.22  # the share of a fall that comes before it lands
_DUSTY = 0.3  # the share for which its dust then hangs
_HIPS = np.array([0, 0.16, 0])
_ASHEN = 0x565A6C  # so that the dead aren't taken for the living


@dataclass(frozen=True)
class Fall:
    kind: UnitKind
    place: tuple[float, float]
    facing: float
    throw: float  # tiles that it is thrown backwards


def fall_parts(art: Art, world: World, falls: Sequence[Fall], done: Floats) -> Array:
    """Each plays its model's fall, or else topples backwards."""
    facing, throw = np.array([(fall.facing, fall.throw) for fall in falls]).T
    flown = np.minimum(done / _IN_THE_AIR, 1)
    places = np.array([fall.place for fall in falls]) - turned(facing, throw * flown)[:, ::2, 0]
    points = _where_they_lie(world, falls, places, flown)
    points[:, 1] += 2.2 * throw * flown * (1 - flown)
    toppled = flown**1.5 * math.pi / 2
    meshes = []
    owner = []
    for row, fall in enumerate(falls):
        figure = art.figure(fall.kind.look)
        pose = 0
        if clip := figure.model.clips.get("fall"):
            played = min(done[row] * SECONDS / min(clip.seconds, _LONGEST_CLIP), 1)
            pose = clip.first + round(played * (clip.count - 1))
            toppled[row] = 0
        for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
            if part.shown == "always":
                meshes.append(mesh + pose)
                owner.append(row)
    bodies = instances(meshes, points[owner], turned(facing, UNIT_SCALE)[owner], id=ids.UNIT)
    swing_about(bodies, _HIPS, toppled[owner])
    bodies["opacity"] = 255 * np.minimum(2.5 * (1 - done[owner]), 1)
    bodies["tint"] = (np.minimum(done[owner] * 2.5, 1) * 150).astype(np.uint32) << 24 | _ASHEN
    dusty = (flown == 1) & (done < _IN_THE_AIR + _DUSTY)
    dust = dust_rings(art, points[dusty], np.full(dusty.sum(), 0.2), (done[dusty] - _IN_THE_AIR) / _DUSTY)
    return joined([thinned(art, bodies), dust])


def _where_they_lie(world: World, falls: Sequence[Fall], places: Floats, flown: Floats) -> Floats:
    """A climber stays on its wall, and a flier drops."""
    x, y = places.T
    heights = np.array(world.terrain.surface(x, y), np.float64)
    if climbers := [row for row, fall in enumerate(falls) if fall.kind.climbs]:
        heights[climbers] += walkway_heights(world.layout, places[climbers])
    if fliers := [row for row, fall in enumerate(falls) if fall.kind.flies]:
        heights[fliers] += flight_heights(world.layout, places[fliers]) * (1 - flown[fliers] ** 2)
    return np.stack([x, heights, y], axis=1)
