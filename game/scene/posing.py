"""Where units are drawn between two ticks, and how their limbs are held."""

import math
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats
from game.base.lines import Tone
from game.content.kinds import UnitKind
from game.content.models import NO_CLIP, Model
from game.content.rules import SUBTILE, TICKS_PER_SECOND, Rules
from game.render import ids
from game.render.lens import Lens
from game.render.lighting import SUN_LEAN
from game.render.meshes import INSTANCE, Land
from game.scene.art import Art
from game.scene.crowds import thinned
from game.scene.footing import lift_units
from game.scene.marks import marks
from game.scene.melee import BLOW, FIGHTER, Ground, new_room, stage_fights
from game.scene.posing_kernels import (
    CLIPS,
    LIMB,
    MOTIONS,
    UNIT_MODEL,
    Poses,
    UnitModels,
    ground_feet,
    place_feet,
    pose_limbs,
)
from game.scene.town import Town
from game.sim.layout import Layout
from game.sim.relief import DECK, GROUND, TOP, Tiles
from game.sim.world import World

UNIT_SCALE = 0.6  # units are modelled with a person 0.78 tall, and drawn small enough for the doors
OUTLINES = (int(Tone.GOOD), int(Tone.BAD), int(Tone.GOLD))  # of those who show where they are hidden
SELECTED_OUTLINE, _ENEMY_OUTLINE, _LEADER_OUTLINE = 1, 2, 3

_TURN_RATE = 14.0
_ENEMY_SHADOW = 0xE01020  # which tells its side, whatever its model
_STEP_RATE = 9.0
_GIRTH = 0.3  # of its breadth, from its middle to its skin
_STRIDE = 1.1  # tiles that two steps cover


class UnitMotion:
    """Smooths the units' movement from frame to frame."""

    def __init__(self, art: Art, land: Land) -> None:
        self._art = art
        self._land = land
        self._ids = np.zeros(0, np.int64)
        self._before = np.zeros((0, 2), np.int64)
        self._facing = np.zeros(0)
        self._shifts = np.zeros((0, 2))
        self.blows = np.zeros(0, BLOW)  # those being struck, in the last poses

    def remember(self, world: World) -> None:
        """Call just before a tick."""
        self._follow(world)
        self._before = _places(world)

    def _follow(self, world: World) -> None:
        """Keep a row for each unit."""
        unit_ids = world.units["id"].copy()
        if unit_ids.tobytes() != self._ids.tobytes():
            self._before = carried_over(self._ids, self._before, unit_ids, _places(world))
            self._facing = carried_over(self._ids, self._facing, unit_ids, np.full(len(unit_ids), np.nan))
            self._shifts = carried_over(self._ids, self._shifts, unit_ids, np.full((len(unit_ids), 2), np.nan))
            self._ids = unit_ids

    def poses(self, world: World, town: Town, between: float, seconds: float = 0.0, calm: bool = False) -> Poses:
        """If they are `calm`, nobody lunges or recoils."""
        self._follow(world)
        count = len(self._ids)
        pace, perch, stoop, thrust, recoil = np.zeros((5, count))
        raised = _raised(world, between)
        poses = Poses(self._ids, np.empty((count, 3)), self._facing, pace, perch, stoop, raised, thrust, recoil)
        layout = world.layout
        place_feet(world.units, self._before, float(between), SUBTILE, poses)
        fighters = _fighters(self._art, world.rules)
        ground = layout.derived("ground for fights", lambda: _ground(layout))
        timing = float(between), 1 - math.exp(-_STEP_RATE * seconds), float(not calm)
        room = new_room(count)
        self.blows = room.blows[: stage_fights(world.units, fighters, ground, *timing, self._shifts, poses, room)]
        ground_feet(self._land, layout.occupants, (town.ids, town.decks), poses.feet)
        lift_units(world, poses, statures(self._art, world.rules), (town.ids, town.roofs))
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
        return thinned(self._art, parts[: counts[0]], lens), shadows[: counts[1]]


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
        swing = 0.3 if weapon and weapon.arrows and not weapon.splash else -1.5
        if _delay(kind):
            swing = -0.7  # it comes down from overhead, so it needn't go as far
        kinds.append(
            (
                first,
                len(limbs),
                _reload(kind),
                0,
                0,
                swing,
                reach,
                _breadth(art, kind) * 0.8,
                *_clips(figure.model, kind),
            )
        )
    shadow = marks(art, "disc", np.multiply(SUN_LEAN, -0.05), Tone.SHADOW, 90, layer=0)
    sided = np.tile(np.array(kinds, UNIT_MODEL), (len(rules.sided_unit_kinds), 1))
    sided["outline"] = [[_outline(kind) for kind in side] for side in rules.sided_unit_kinds]
    sided["shadow_tint"] = np.where(sided["outline"] == _ENEMY_OUTLINE, _ENEMY_SHADOW, Tone.SHADOW)
    unit_models = UnitModels(sided, np.array(limbs, LIMB), shadow, UNIT_SCALE, ids.UNIT)
    return unit_models, max((stop - first for first, stop, *_ in kinds), default=0)


def _delay(kind: UnitKind) -> int:
    """Ticks for which it winds up a blow by hand."""
    return kind.weapon.windup if kind.weapon and not kind.weapon.arrows else 0


def _reload(kind: UnitKind) -> int:
    """What its `reload` is as a blow lands."""
    return kind.weapon.reload - _delay(kind) if kind.weapon else 0


def _breadth(art: Art, kind: UnitKind) -> float:
    """About how wide it is drawn, with what it holds."""
    figure = art.figure(kind.look)
    return float(np.clip((figure.high - figure.low)[::2].mean() * UNIT_SCALE * 1.1, 0.4, 3))


@lru_cache(maxsize=2)
def _fighters(art: Art, rules: Rules) -> Array:
    def row(kind: UnitKind) -> tuple[float, ...]:
        weapon = kind.weapon
        breadth = _breadth(art, kind)
        reach, splash = (weapon.range, weapon.splash) if weapon and not weapon.arrows else (0, 0)
        sweep = breadth * 0.5 + (0.3 if splash else 0.14)
        return (
            kind.enemy,
            _reload(kind),
            _delay(kind),
            kind.climbs,
            kind.leader and kind.own,
            reach / SUBTILE,
            breadth * _GIRTH,
            breadth * 0.5,
            sweep,
        )

    return np.array([[row(kind) for kind in side] for side in rules.sided_unit_kinds], FIGHTER)


@lru_cache(maxsize=2)
def breadths(art: Art, rules: Rules) -> Floats:
    return np.array([_breadth(art, kind) for kind in rules.unit_kinds])


def _ground(layout: Layout) -> Ground:
    def values(tiles: Tiles) -> Array:
        ground, deck, top = (layout.relief[layer][tiles] for layer in (GROUND, DECK, TOP))
        built = layout.occupants[tiles] > 0
        obstacles = built & (top > ground)
        return np.stack([obstacles, deck > 0, obstacles | ~(built | layout.terrain.walkable[tiles])])

    return Ground(*layout.by_tile("ground for fights", values))


def _clips(model: Model, kind: UnitKind) -> tuple[list[int], list[int], list[float]]:
    """A walk is played in step with its speed, and an attack fast enough to end before the next begins."""
    clips = [model.clips.get(name, NO_CLIP) for name in CLIPS]
    idle, walk, attack = (clip.seconds for clip in clips)
    stride = _STRIDE * kind.look.scale * SUBTILE / (max(kind.speed, 1) * TICKS_PER_SECOND)
    reload = kind.weapon.reload / TICKS_PER_SECOND if kind.weapon else attack
    seconds = [idle, min(max(stride, walk / 2), walk * 1.5), min(attack, reload)]
    return [clip.first for clip in clips], [clip.count for clip in clips], seconds


@lru_cache(maxsize=2)
def statures(art: Art, rules: Rules) -> Floats:
    """How tall each kind of unit is drawn."""
    return np.array([art.figure(kind.look).high[1] * UNIT_SCALE for kind in rules.unit_kinds])


def _raised(world: World, between: float) -> Floats:
    """How far each unit has wound up a blow, from 0 to 1."""
    raised = np.zeros(len(world.units))
    if world.arrows["weapon"].any():
        by_hand = np.array([bool(weapon and weapon.windup and not weapon.arrows) for weapon in world.rules.weapons])
        blows = world.arrows[by_hand[world.arrows["weapon"]]]
        blows = blows[blows["source"].argsort()]
        return carried_over(blows["source"], (blows["age"] + between) / blows["flight"], world.units["id"], raised)
    return raised


def _outline(kind: UnitKind) -> int:
    """Its place in `OUTLINES` from 1, or 0 if it stays hidden."""
    return _ENEMY_OUTLINE if kind.enemy else _LEADER_OUTLINE if kind.leader and kind.own else 0


def _places(world: World) -> Array:
    return np.column_stack([world.units["x"], world.units["y"]])


def carried_over(old_ids: Array, old: Array, new_ids: Array, otherwise: Array) -> Array:
    """For each of `new_ids`, its row of `old`. `old_ids` are in order."""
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
