"""Where units are drawn between two ticks, and how their limbs are held."""

import math
from dataclasses import dataclass

import numpy as np

from game.arrays import Array, Floats
from game.content.models import Part
from game.content.rules import SUBTILE
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.town import Town
from game.sim.world import World

UNIT_SCALE = 1.2  # people are drawn a little large, to be read among the buildings

_TURN_RATE = 14.0
_LONGEST_STEP = 0.8  # anything further in one tick is a jump, and isn't smoothed
_STRIKE_TICKS = 6
_GOODS_COLOURS = {"wood": "bark", "stone": "rock", "food": "wheat"}


@dataclass(frozen=True, eq=False)
class Poses:
    """A row for each unit, in the order of the unit table."""

    ids: Array
    feet: Floats
    facing: Floats  # radians from east towards south
    stride: Floats  # -1 to 1


class Motion:
    """Smooths the units' movement from frame to frame."""

    def __init__(self) -> None:
        self._before: tuple[Array, Floats] = (np.zeros(0, np.int64), np.zeros((0, 2)))
        self._facing: tuple[Array, Floats] = (np.zeros(0, np.int64), np.zeros(0))

    def remember(self, world: World) -> None:
        """Call just before a tick."""
        self._before = world.units["id"].copy(), _places(world)

    def poses(self, world: World, town: Town, between: float, seconds: float, clock: float) -> Poses:
        units = world.units
        unit_ids, now = units["id"].copy(), _places(world)
        before = _carried_over(*self._before, unit_ids, now)
        step = np.linalg.norm(now - before, axis=1)
        x, y = np.where(step[:, None] > _LONGEST_STEP, now, before + (now - before) * between).T
        wanted = np.arctan2(units["face_y"], units["face_x"])
        facing = _carried_over(*self._facing, unit_ids, wanted)
        facing += ((wanted - facing + math.pi) % math.tau - math.pi) * (1 - math.exp(-_TURN_RATE * seconds))
        self._facing = unit_ids, facing
        standing_on = world.layout.occupants[y.astype(int), x.astype(int)]
        decks = np.append(town.decks, 0)[np.where(standing_on > 0, town.ids.searchsorted(standing_on), -1)]
        feet = np.stack([x, world.terrain.surface(x, y) + decks, y], axis=1)
        return Poses(unit_ids, feet, facing, np.sin(clock * 13 + unit_ids) * np.minimum(step * 20, 1))


def _places(world: World) -> Floats:
    return np.asarray(np.stack([world.units["x"], world.units["y"]], axis=1) / SUBTILE)


def _carried_over(old_ids: Array, old: Floats, new_ids: Array, otherwise: Floats) -> Floats:
    values = otherwise.copy()
    if len(old_ids):
        index = np.minimum(old_ids.searchsorted(new_ids), len(old_ids) - 1)
        known = old_ids[index] == new_ids
        values[known] = old[index[known]]
    return values


def unit_parts(art: Art, world: World, poses: Poses) -> Array:
    groups = []
    for number in np.unique(world.units["kind"]).tolist():
        kind, these = world.rules.unit_kinds[number], np.flatnonzero(world.units["kind"] == number)
        units, figure, stride = world.units[these], art.figure(kind.model), poses.stride[these]
        since_blow = (kind.weapon.reload if kind.weapon else 0) - units["reload"]
        striking = (units["reload"] > 0) * np.clip(1 - since_blow / _STRIKE_TICKS, 0, 1)
        swing = 0.3 if kind.weapon and kind.weapon.arrows else -1.5
        angles = {"stride": stride * 0.75, "counterstride": stride * -0.75, "strike": striking * swing + stride * 0.2}
        body = instances(0, poses.feet[these], turned(poses.facing[these], UNIT_SCALE), id=ids.UNIT + units["id"])
        body["origin"][:, 1] += abs(stride) * 0.03
        for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
            limb = joined([body])
            limb["mesh"] = mesh
            if part.motion in angles:
                swing_about(limb, np.array(part.pivot), angles[part.motion])
            groups.append(limb if part.shown == "always" else _loads(art, world, part, limb, units))
    return joined(groups)


def _loads(art: Art, world: World, part: Part, limb: Array, units: Array) -> Array:
    carrying = np.flatnonzero(units["carrying"] * (part.shown == "carrying"))
    limb = limb[carrying]
    for row, job in enumerate(units["job"][carrying].tolist()):
        if (workplace := world.buildings.get(job)) and workplace.kind.gathers:
            limb["tint"][row] = 0xFF000000 | art.palette[_GOODS_COLOURS[workplace.kind.gathers.resource]]
    return limb


def swing_about(parts: Array, pivots: Floats, angles: Floats | float) -> None:
    """Turn instances, in place, about their own z axis through a point of the model."""
    swing = np.zeros((len(parts), 3, 3))
    swing[:, 0, 0] = swing[:, 1, 1] = np.cos(angles)
    swing[:, 1, 0] = np.sin(angles)
    swing[:, 0, 1], swing[:, 2, 2] = -swing[:, 1, 0], 1
    axes = parts["axes"] @ swing
    parts["origin"] += ((parts["axes"] - axes) @ pivots[..., None])[..., 0]
    parts["axes"] = axes


def arrow_parts(art: Art, world: World, town: Town, poses: Poses, between: float) -> Array:
    arrows = world.arrows
    if not len(arrows):
        return joined([])
    x, y = arrows["x"] / SUBTILE, arrows["y"] / SUBTILE
    ground = world.terrain.surface(x, y)
    start = np.stack([x, _carried_over(town.ids, town.high[:, 1] - 0.7, arrows["source"], ground + 0.55), y], axis=1)
    end = _carried_over(town.ids, (town.low + town.high) / 2, arrows["target"], start)
    end = _carried_over(poses.ids, poses.feet + np.array([0, 0.45, 0]), arrows["target"], end)
    length = np.linalg.norm(end - start, axis=1)
    done = np.clip((arrows["age"] + between) / arrows["flight"], 0, 1)
    origins = start + (end - start) * done[:, None]
    origins[:, 1] += length * done * (1 - done) * 0.5
    dx, rise, dy = (end - start).T
    parts = instances(art.figure("arrow").meshes[0], origins, turned(np.arctan2(dy, dx), 1.3), id=255)
    swing_about(parts, np.zeros(3), np.arctan2(rise + length * (0.5 - done), np.hypot(dx, dy)))
    return np.asarray(parts[length > 0])
