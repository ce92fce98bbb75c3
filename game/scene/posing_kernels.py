"""Kernels that stand units on the land and turn those in view into instances."""

import math
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Floats, Record
from game.base.jit import helper, kernel
from game.content.rules import TICKS_PER_SECOND
from game.render.lens import Lens
from game.render.meshes import Land, surface
from game.render.project import sphere_in_view

MOTIONS = ("stride", "counterstride", "strike", "flap", "clips")
CLIPS = ("idle", "walk", "attack")
LIMB = np.dtype([("mesh", np.int64), ("motion", np.int64), ("carried", np.int64), ("pivot", np.float64, (3,))])
UNIT_MODEL = np.dtype(
    [(name, np.int64) for name in ("first_limb", "stop_limb", "reload", "outline", "shadow_tint")]
    + [(name, np.float64) for name in ("swing", "reach", "shadow")]
    + [(name, np.int64, (len(CLIPS),)) for name in ("first_poses", "pose_counts")]  # of none, if it lacks that clip
    + [("seconds", np.float64, (len(CLIPS),))]
)

_LONGEST_STEP = 0.8  # anything further in one tick is a jump, and isn't smoothed
_STRIKE_TICKS = 6
_FLAP = MOTIONS.index("flap") + 1
_PLAYS_CLIPS = MOTIONS.index("clips") + 1
_IDLE, _WALK, _ATTACK = range(len(CLIPS))
SLOWEST_WALK = 0.25  # of `pace`; less is a nudge from a neighbour
_IMPACT = 0.4  # the share of an attack clip that comes before its blow lands
_LUNGE = 0.2  # the share of its arm's swing by which a model with no attack clip leans
_DRAWN_BACK = 2.2  # radians of its arm, for each unit of thrust below 0
_LEAN = 0.32  # radians of its whole body, into a blow or away from one
_OVERHEAD = 1.7  # radians, of a weapon that is wound up


class UnitModels(NamedTuple):
    kinds: Array  # by side and kind of unit
    limbs: Array  # `motion` counts in `MOTIONS` from 1
    shadow: Array  # one instance, as it lies for a unit at the map's corner
    scale: float
    first_id: int


class Poses(NamedTuple):
    """A row for each unit, in the order of the unit table."""

    ids: Array
    feet: Floats
    facing: Floats  # radians from east towards south, or NaN until it is first seen
    pace: Floats  # 0 at rest, up to 1
    perch: Floats  # how far a walkway lifts it
    stoop: Floats  # the share of its height that it gives up to pass under one
    raised: Floats  # how far it has wound up a blow, from 0 to 1
    thrust: Floats  # 1 as its blow lands, and below 0 as it draws back for one
    recoil: Floats  # about 1 when a blow has knocked it furthest back


@kernel
def place_feet(units: Array, before: Array, between: float, subtile: int, poses: Poses) -> None:
    """Fill in the pace, and the feet but for their height. `before` is where each was a tick ago."""
    for i in range(len(units)):
        x = units[i]["x"] / subtile
        y = units[i]["y"] / subtile
        dx = x - before[i, 0] / subtile
        dy = y - before[i, 1] / subtile
        step = math.sqrt(dx * dx + dy * dy)
        if step <= _LONGEST_STEP:
            x = x - dx * (1 - between)
            y = y - dy * (1 - between)
        poses.feet[i, 0] = x
        poses.feet[i, 2] = y
        poses.pace[i] = min(step * 20, 1.0)


@kernel
def ground_feet(land: Land, occupants: Array, decks: tuple[Array, Floats], feet: Floats) -> None:
    """Fill in their height. `decks` is by building id."""
    for i in range(len(feet)):
        x = feet[i, 0]
        y = feet[i, 2]
        feet[i, 1] = surface(land, x, y) + _value_for(occupants[int(y), int(x)], *decks)


@helper
def _value_for(key: int, keys: Array, values: Array) -> float:
    """Or 0, if it isn't among the sorted keys."""
    low = 0
    high = len(keys) if key else 0
    while low < high:
        middle = (low + high) >> 1
        if keys[middle] == key:
            return float(values[middle])
        low, high = (middle + 1, high) if keys[middle] < key else (low, middle)
    return 0.0


@kernel
def pose_limbs(
    lens: Lens,
    units: Array,
    poses: Poses,
    unit_models: UnitModels,
    loads: tuple[Array, Floats],
    clock: float,
    turning: float,
    parts: Array,
    shadows: Array,
) -> tuple[int, int]:
    """Write the parts and the shadows of the units in view, and count each.

    Each turns by the share `turning` towards where it looks. `loads` is the tint of the goods, by workplace.
    """
    part_count = shadow_count = 0
    for i in range(len(units)):
        unit = units[i]
        kind = unit_models.kinds[units[i]["side"], units[i]["kind"]]
        x = poses.feet[i, 0]
        height = poses.feet[i, 1]
        y = poses.feet[i, 2]
        if not sphere_in_view(lens, (x, height, y), kind["reach"]):
            poses.facing[i] = math.nan
            continue
        wanted = math.atan2(unit["face_y"], unit["face_x"])
        facing = poses.facing[i]
        left = wanted - facing
        facing = wanted if math.isnan(facing) else facing + (left - np.rint(left / math.tau) * math.tau) * turning
        poses.facing[i] = facing
        stride = math.sin(clock * 13 + unit["id"]) * poses.pace[i]
        since_blow = kind["reload"] - unit["reload"]
        striking = min(max(1 - since_blow / _STRIKE_TICKS, 0.0), 1.0) if unit["reload"] > 0 else 0.0
        arm = striking * kind["swing"] + stride * 0.2
        thrust = poses.thrust[i]
        if thrust:
            arm = max(thrust, striking) * kind["swing"] if thrust > 0 else -thrust * _DRAWN_BACK
        if poses.raised[i] > 0:
            arm = _OVERHEAD * min(poses.raised[i] * 2, (1 - poses.raised[i]) * 12, 1.0)
        elif since_blow < 0:  # a blow that was broken off
            arm = stride * 0.2
        lean = 0.0 if kind["pose_counts"][_ATTACK] or thrust else striking * kind["swing"] * _LUNGE
        angles = (0.0, stride * 0.75, stride * -0.75, arm, 0.0, lean)
        sway = 0.0 if kind["pose_counts"][_ATTACK] else (poses.recoil[i] - thrust) * _LEAN
        bob = 0.0 if kind["pose_counts"][_WALK] else abs(stride) * 0.035
        upright = unit_models.scale * (1 - poses.stoop[i])
        ahead = math.cos(facing) * unit_models.scale, math.sin(facing) * unit_models.scale
        for limb in unit_models.limbs[kind["first_limb"] : kind["stop_limb"]]:
            if limb["carried"] and not unit["carrying"]:
                continue
            part = parts[part_count]
            part["mesh"] = limb["mesh"]
            if limb["motion"] == _PLAYS_CLIPS:
                part["mesh"] += _pose_number(unit, kind, poses.pace[i], poses.raised[i], clock)
            part["id"] = unit_models.first_id + unit["id"]
            part["outline"] = kind["outline"]
            part["tint"] = int(_value_for(unit["job"], *loads)) if limb["carried"] else 0
            part["draped"] = False
            part["unlit"] = False
            part["bias"] = 0
            feet = x, height + bob, y
            if limb["motion"] == _FLAP:
                _set_wing(part, feet, ahead, upright, limb, math.sin(clock * 11 + unit["id"]) * 0.7)
            else:
                _set_limb(part, feet, ahead, upright, limb, (angles[limb["motion"]], sway))
            part_count += 1
        shadows[shadow_count] = unit_models.shadow[0]
        shadows[shadow_count]["axes"][0, 0] = shadows[shadow_count]["axes"][2, 2] = kind["shadow"]
        shadows[shadow_count]["tint"] = kind["shadow_tint"]
        shadows[shadow_count]["origin"][0] += x
        shadows[shadow_count]["origin"][1] += poses.perch[i]
        shadows[shadow_count]["origin"][2] += y
        shadow_count += 1
    return part_count, shadow_count


@helper
def _pose_number(unit: Record, kind: Record, pace: float, raised: float, clock: float) -> int:
    """A blow starts the reload, so an attack clip begins as the last reload ends."""
    walking = pace > SLOWEST_WALK
    ticks = max(kind["seconds"][_ATTACK] * TICKS_PER_SECOND, 1.0)
    since_blow = kind["reload"] - unit["reload"]
    done = 1.0
    if raised > 0:
        done = raised * _IMPACT
    elif unit["reload"] > 0 and since_blow >= 0:
        done = _IMPACT + since_blow / ticks
        if unit["reload"] < _IMPACT * ticks and not walking:
            done = _IMPACT - unit["reload"] / ticks
    clip = _ATTACK
    if done >= 1 or not kind["pose_counts"][_ATTACK]:
        clip = _WALK if walking and kind["pose_counts"][_WALK] else _IDLE
        done = (clock / kind["seconds"][clip] + unit["id"] * 0.618) % 1  # each is out of step with the next
    return int(kind["first_poses"][clip] + done * kind["pose_counts"][clip])


@helper
def _set_limb(
    part: Record,
    feet: tuple[float, float, float],
    ahead: tuple[float, float],
    scale: float,
    limb: Record,
    angles: tuple[float, float],
) -> None:
    """Set its axes and origin: swung about the limb's pivot as `swing_about` does, and then about the feet."""
    angle = angles[0] + angles[1]
    sway_cos, sway_sin = (math.cos(angles[1]), math.sin(angles[1])) if angles[1] else (1.0, 0.0)
    cos, sin = (math.cos(angle), math.sin(angle)) if angle else (1.0, 0.0)
    axes = part["axes"]
    origin = part["origin"]
    pivot = limb["pivot"]
    axes[0, 0] = ahead[0] * cos
    axes[0, 1] = -ahead[0] * sin
    axes[0, 2] = -ahead[1]
    axes[1, 0] = scale * sin
    axes[1, 1] = scale * cos
    axes[1, 2] = 0.0
    axes[2, 0] = ahead[1] * cos
    axes[2, 1] = -ahead[1] * sin
    axes[2, 2] = ahead[0]
    forward = pivot[0] * (sway_cos - cos) + pivot[1] * (sin - sway_sin)
    up = pivot[1] * (sway_cos - cos) - pivot[0] * (sin - sway_sin)
    origin[0] = feet[0] + ahead[0] * forward
    origin[1] = feet[1] + scale * up
    origin[2] = feet[2] + ahead[1] * forward


@helper
def _set_wing(
    part: Record, feet: tuple[float, float, float], ahead: tuple[float, float], scale: float, limb: Record, angle: float
) -> None:
    """As `_set_limb`, but about the line of flight, and mirrored on the two sides."""
    pivot = limb["pivot"]
    cos = math.cos(angle)
    sin = math.sin(angle if pivot[2] < 0 else -angle)
    axes = part["axes"]
    axes[0, 0] = ahead[0]
    axes[0, 1] = -ahead[1] * sin
    axes[0, 2] = -ahead[1] * cos
    axes[1, 0] = 0.0
    axes[1, 1] = scale * cos
    axes[1, 2] = -scale * sin
    axes[2, 0] = ahead[1]
    axes[2, 1] = ahead[0] * sin
    axes[2, 2] = ahead[0] * cos
    aside = pivot[2] * (1 - cos) - pivot[1] * sin
    part["origin"][0] = feet[0] - ahead[1] * aside
    part["origin"][1] = feet[1] + scale * (pivot[1] * (1 - cos) + pivot[2] * sin)
    part["origin"][2] = feet[2] + ahead[0] * aside
