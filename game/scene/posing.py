"""Where units are drawn between two ticks, and how their limbs are held."""

import math
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Tone
from game.content.kinds import UnitKind
from game.content.rules import SUBTILE, Rules
from game.render import ids
from game.render.lens import Lens
from game.render.lighting import SUN_LEAN
from game.render.meshes import INSTANCE, Land, instances, joined, turned
from game.scene.art import Art
from game.scene.marks import marks
from game.scene.posing_kernels import LIMB, MOTIONS, UNIT_MODEL, Poses, UnitModels, place_feet, pose_limbs
from game.scene.town import Town
from game.sim.world import World

UNIT_SCALE = 1.2  # people are drawn a little large, to be read among the buildings
OUTLINES = (int(Tone.GOOD), int(Tone.QUIET), int(Tone.BAD))  # of hidden soldiers, bystanders and enemies

_TURN_RATE = 14.0


class UnitMotion:
    """Smooths the units' movement from frame to frame."""

    def __init__(self, art: Art, land: Land) -> None:
        self._art = art
        self._land = land
        self._ids = np.zeros(0, np.int64)
        self._before = np.zeros((0, 2), np.int64)
        self._facing = np.zeros(0)

    def remember(self, world: World) -> None:
        """Call just before a tick."""
        self._follow(world)
        self._before = _places(world)

    def _follow(self, world: World) -> None:
        """Keep a row for each unit."""
        unit_ids = world.units["id"].copy()
        if unit_ids.tobytes() != self._ids.tobytes():
            self._before = _carried_over(self._ids, self._before, unit_ids, _places(world))
            self._facing = _carried_over(self._ids, self._facing, unit_ids, np.full(len(unit_ids), np.nan))
            self._ids = unit_ids

    def poses(self, world: World, town: Town, between: float) -> Poses:
        self._follow(world)
        poses = Poses(self._ids, np.empty((len(self._ids), 3)), self._facing, np.empty(len(self._ids)))
        occupants = world.layout.occupants
        decks = (town.ids, town.decks)
        place_feet(world.units, self._before, float(between), SUBTILE, self._land, occupants, decks, poses)
        return poses

    def figures(
        self, world: World, town: Town, poses: Poses, lens: Lens, seconds: float, clock: float
    ) -> tuple[Array, Array]:
        """The parts and the shadows of the units in view."""
        unit_models, most_limbs = _unit_models(self._art, world.rules)
        parts = np.empty(len(poses.ids) * most_limbs, INSTANCE)
        shadows = np.empty(len(poses.ids), INSTANCE)
        turning = 1 - math.exp(-_TURN_RATE * seconds)
        loads = (town.ids, town.loads)
        counts = pose_limbs(lens, world.units, poses, unit_models, loads, float(clock), turning, parts, shadows)
        return parts[: counts[0]], shadows[: counts[1]]


@lru_cache(maxsize=2)
def _unit_models(art: Art, rules: Rules) -> tuple[UnitModels, int]:
    """With the most limbs that any kind has."""
    kinds = []
    limbs = list[tuple[object, ...]]()
    for kind in rules.unit_kinds:
        figure = art.figure(kind.look)
        weapon = kind.weapon
        first = len(limbs)
        for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
            if part.shown in ("always", "carrying"):
                motion = MOTIONS.index(part.motion) + 1 if part.motion in MOTIONS else 0
                limbs.append((mesh, motion, part.shown == "carrying", part.pivot))
        reach = float(art.meshes.radii[list(figure.meshes)].max()) * UNIT_SCALE + 1  # for swinging, and its shadow
        swing = 0.3 if weapon and weapon.arrows else -1.5
        kinds.append((first, len(limbs), weapon.reload if weapon else 0, 0, swing, reach))
    shadow = marks(art, "disc", np.multiply(SUN_LEAN, -0.12), Tone.SHADOW, 70, 0.55, layer=0)
    sided = np.tile(np.array(kinds, UNIT_MODEL), (len(rules.sided_unit_kinds), 1))
    sided["outline"] = [[_outline(kind) for kind in side] for side in rules.sided_unit_kinds]
    unit_models = UnitModels(sided, np.array(limbs, LIMB), shadow, UNIT_SCALE, ids.UNIT)
    return unit_models, max((stop - first for first, stop, *_ in kinds), default=0)


def _outline(kind: UnitKind) -> int:
    """Its place in `OUTLINES`, from 1."""
    return 3 if kind.enemy else 1 + (kind.worker or kind.neutral)


def _places(world: World) -> Array:
    return np.column_stack([world.units["x"], world.units["y"]])


def _carried_over(old_ids: Array, old: Array, new_ids: Array, otherwise: Array) -> Array:
    values = otherwise.copy()
    if len(old_ids):
        index = np.minimum(old_ids.searchsorted(new_ids), len(old_ids) - 1)
        known = old_ids[index] == new_ids
        values[known] = old[index[known]]
    return values


def swing_about(parts: Array, pivots: Floats, angles: Floats | float) -> None:
    """Turn instances, in place, about their own z axis through a point of the model."""
    swing = np.zeros((len(parts), 3, 3))
    swing[:, 0, 0] = swing[:, 1, 1] = np.cos(angles)
    swing[:, 1, 0] = np.sin(angles)
    swing[:, 0, 1] = -swing[:, 1, 0]
    swing[:, 2, 2] = 1
    axes = parts["axes"] @ swing
    parts["origin"] += ((parts["axes"] - axes) @ pivots[..., None])[..., 0]
    parts["axes"] = axes


def arrow_parts(art: Art, world: World, town: Town, poses: Poses, between: float) -> Array:
    arrows = world.arrows
    if not len(arrows):
        return joined([])
    x = arrows["x"] / SUBTILE
    y = arrows["y"] / SUBTILE
    ground = world.terrain.surface(x, y)
    start = np.stack([x, _carried_over(town.ids, town.high[:, 1] - 0.7, arrows["source"], ground + 0.55), y], axis=1)
    end = _carried_over(town.ids, (town.low + town.high) / 2, arrows["target"], start)
    end = _carried_over(poses.ids, poses.feet + np.array([0, 0.45, 0]), arrows["target"], end)
    length = np.linalg.norm(end - start, axis=1)
    done = np.clip((arrows["age"] + between) / arrows["flight"], 0, 1)
    origins = start + (end - start) * done[:, None]
    origins[:, 1] += length * done * (1 - done) * 0.5
    dx, rise, dy = (end - start).T
    parts = instances(art.figure("arrow").meshes[0], origins, turned(np.arctan2(dy, dx), 1.3), opacity=255)
    swing_about(parts, np.zeros(3), np.arctan2(rise + length * (0.5 - done), np.hypot(dx, dy)))
    return np.asarray(parts[length > 0])
