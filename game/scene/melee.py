"""Who is fighting whom, hand to hand: each steps up to its foe, lunges, and knocks it back.

The world doesn't record whom a unit strikes, but the unit faces it, and its reload tells when.
"""

import math
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Floats
from game.base.jit import helper, kernel
from game.render.meshes import joined, turned
from game.scene.art import Art
from game.scene.particles import bright, chips
from game.scene.posing_kernels import SLOWEST_WALK, Poses

FIGHTER = np.dtype(
    [(name, np.int64) for name in ("enemy", "reload", "winds_up", "climbs", "leads")]
    + [(name, np.float64) for name in ("range", "girth", "chest", "sweep")]  # `range` is 0 unless it fights by hand
)
BLOW = np.dtype(
    [(name, np.int64) for name in ("unit", "foe", "enemy")]  # rows, and -1 where its foe is no unit
    + [(name, np.float64) for name in ("done", "angle", "chest", "sweep", "contact")]  # `contact` is 0 for a miss
)

_CELLS = 32  # along each side of a grid of tiles that repeats over the map
_SLACK = 0.25  # tiles beyond its range at which a foe still counts
_AHEAD = 0.9  # the cosine of the angle within which it does
_ARMS_LENGTH = 0.44  # left between two who fight
_MOST_STEP = 0.44
_ELBOW_ROOM = 0.36  # that each tries to keep from the next
_MOST_SPREAD = 0.5
_NEIGHBOURHOOD = 0.75  # within which others crowd it
_RING = 0.6  # that enemies leave round the hero, and three times their girth more, so that he shows
_MOST_SHIFT = 0.95  # under a tile, so that nobody is drawn beyond a wall
_LUNGE = 0.24
_HAIR = 1e-3
_RECOIL = 0.1
_DRAWN_BACK = -0.4  # of a full thrust
# In ticks:
_DRAW = 5.0
_RUSH = 1.2
_RECOVERY = 7.0
_SHOWN = 5.0

_SLASH_COLOURS = np.array([0xE4F6FF, 0xFFC890])  # ours, and the enemy's
_SPARK = 0xFFF3A8
_TO_SKIN = 0.75  # of the way from one fighter to the other


class Ground(NamedTuple):
    obstacles: Array  # for each tile, whether a building rises on it
    walkways: Array
    barred: Array  # those, and where nobody can walk


class Room(NamedTuple):
    firsts: Array  # for each cell of the grid, the row of a unit in it, or -1
    nexts: Array  # for each unit, the next in its cell
    jolts: Floats
    blows: Array


def new_room(count: int) -> Room:
    return Room(np.full(_CELLS * _CELLS, -1), np.empty(count, np.int64), np.zeros((count, 2)), np.empty(count, BLOW))


@kernel
def stage_fights(
    units: Array,
    fighters: Array,
    ground: Ground,
    between: float,
    easing: float,
    vigour: float,
    shifts: Floats,
    poses: Poses,
    room: Room,
) -> int:
    """Move the feet, fill in `thrust` and `recoil`, and count the blows written. `fighters` is by side and kind.

    `shifts` are how far each stands from its true place, or NaN at first, and change by the share `easing`.
    With no `vigour`, nobody lunges or recoils.
    """
    feet = poses.feet
    firsts, nexts, jolts, blows = room
    hero = -1
    for i in range(len(units)):
        if fighters[units[i]["side"], units[i]["kind"]]["leads"]:
            hero = i
        cell = _cell(int(feet[i, 0]), int(feet[i, 2]))
        nexts[i] = firsts[cell]
        firsts[cell] = i
    centre = (0.0, 0.0) if hero < 0 or math.isnan(shifts[hero, 0]) else (shifts[hero, 0], shifts[hero, 1])
    count = 0
    for i in range(len(units)):
        unit = units[i]
        fighter = fighters[unit["side"], unit["kind"]]
        wanted_x = wanted_y = 0.0
        if fighter["range"] and unit["reload"] > 0:
            angle = math.atan2(unit["face_y"], unit["face_x"])
            ahead = math.cos(angle), math.sin(angle)
            foe, gap, wanted_x, wanted_y = _look_around(units, fighters, feet, (firsts, nexts), i, ahead)
            if foe < 0:
                gap = _gap_to_building(ground.obstacles, feet[i, 0], feet[i, 2], ahead, fighter["range"])
            sharing = 2 if foe >= 0 else 1  # a foe comes half the way
            step = min(max(gap - fighter["girth"] - _ARMS_LENGTH, -_MOST_STEP), _MOST_STEP) / sharing * (gap > 0)
            wanted_x += ahead[0] * step
            wanted_y += ahead[1] * step
            since = fighter["reload"] - unit["reload"] + between
            if since >= 0 and (gap or poses.pace[i] < SLOWEST_WALK):
                thrust = max(1 - since / _RECOVERY, 0.0) ** 2
                if gap and not fighter["winds_up"] and not unit["stunned"] and unit["reload"] - between < _DRAW:
                    thrust = _before_a_blow(unit["reload"] - between)
                poses.thrust[i] = thrust
                jolts[i, 0] += ahead[0] * thrust * _LUNGE
                jolts[i, 1] += ahead[1] * thrust * _LUNGE
                if since < _SHOWN:
                    blow = blows[count]
                    count += 1
                    blow["unit"] = i
                    blow["foe"] = foe
                    blow["enemy"] = fighter["enemy"]
                    blow["done"] = since / _SHOWN
                    blow["angle"] = angle
                    blow["chest"] = fighter["chest"]
                    blow["sweep"] = fighter["sweep"]
                    blow["contact"] = gap and max(gap - step - thrust * _LUNGE * vigour, 0.1)
                    if foe >= 0 and not poses.recoil[foe]:
                        weight = fighter["girth"] / fighters[units[foe]["side"], units[foe]["kind"]]["girth"]
                        poses.recoil[foe] = math.sin(math.sqrt(since / _SHOWN) * math.pi) * min(weight, 2.0) * vigour
                        jolts[foe, 0] += ahead[0] * poses.recoil[foe] * _RECOIL
                        jolts[foe, 1] += ahead[1] * poses.recoil[foe] * _RECOIL
        elif fighter["enemy"]:  # a raid marches in open order
            _, _, wanted_x, wanted_y = _look_around(units, fighters, feet, (firsts, nexts), i, (0.0, 0.0))
        if fighter["enemy"] and hero >= 0:
            dx = feet[i, 0] + wanted_x - feet[hero, 0] - centre[0]
            dy = feet[i, 2] + wanted_y - feet[hero, 2] - centre[1]
            out = max((_RING + 3 * fighter["girth"]) / max(math.sqrt(dx * dx + dy * dy), _HAIR) - 1, 0.0)
            wanted_x += dx * out
            wanted_y += dy * out
        if math.isnan(shifts[i, 0]):
            shifts[i, 0] = wanted_x
            shifts[i, 1] = wanted_y
        shifts[i, 0] += (wanted_x - shifts[i, 0]) * easing
        shifts[i, 1] += (wanted_y - shifts[i, 1]) * easing
    for i in range(len(units)):
        row, column = int(feet[i, 2]), int(feet[i, 0])
        if not (fighters[0, units[i]["kind"]]["climbs"] and ground.walkways[row, column]):
            barred = ground.obstacles if ground.barred[row, column] else ground.barred  # as under a flier
            _shift(barred, feet[i], shifts[i, 0] + jolts[i, 0] * vigour, shifts[i, 1] + jolts[i, 1] * vigour)
    return count


@helper
def _shift(obstacles: Array, foot: Floats, dx: float, dy: float) -> None:
    """But not into an obstacle, nor off the map."""
    rows, columns = obstacles.shape
    column, row = int(foot[0]), int(foot[2])
    share = _MOST_SHIFT / max(abs(dx), abs(dy), _MOST_SHIFT)
    x = min(max(foot[0] + dx * share, 0.0), columns - _HAIR)
    y = min(max(foot[2] + dy * share, 0.0), rows - _HAIR)
    if obstacles[row, int(x)]:
        x = min(max(x, column), column + 1 - _HAIR)
    if obstacles[int(y), int(x)]:
        y = min(max(y, row), row + 1 - _HAIR)
    foot[0] = x
    foot[2] = y


@helper
def _cell(column: int, row: int) -> int:
    return row % _CELLS * _CELLS + column % _CELLS


@helper
def _before_a_blow(ticks: float) -> float:
    if ticks < _RUSH:
        return 1 + (_DRAWN_BACK - 1) * ticks / _RUSH
    return _DRAWN_BACK * (_DRAW - ticks) / (_DRAW - _RUSH)


@helper
def _look_around(
    units: Array, fighters: Array, feet: Floats, cells: tuple[Array, Array], i: int, ahead: tuple[float, float]
) -> tuple[int, float, float, float]:
    """The row of the foe that it faces and the gap to its skin, or -1 and 0; and the way out from among its friends."""
    firsts, nexts = cells
    fighter = fighters[units[i]["side"], units[i]["kind"]]
    reach = min(max(fighter["range"] + _SLACK, _NEIGHBOURHOOD), _CELLS / 8)
    foe = -1
    best = _AHEAD
    gap = away_x = away_y = 0.0
    for row in range(int(feet[i, 2] - reach), int(feet[i, 2] + reach) + 1):
        for column in range(int(feet[i, 0] - reach), int(feet[i, 0] + reach) + 1):
            j = firsts[_cell(column, row)]
            while j >= 0:
                other = fighters[units[j]["side"], units[j]["kind"]]
                dx = feet[j, 0] - feet[i, 0]
                dy = feet[j, 2] - feet[i, 2]
                distance = math.sqrt(dx * dx + dy * dy)
                if 0 < distance < reach:
                    overlap = max(fighter["girth"] + other["girth"] + _ELBOW_ROOM - distance, 0.0) / distance / 2
                    away_x -= dx * overlap
                    away_y -= dy * overlap
                    straight = (dx * ahead[0] + dy * ahead[1]) / distance
                    if other["enemy"] != fighter["enemy"] and straight > best:
                        foe, best, gap = j, straight, max(distance - other["girth"], 0.01)
                j = nexts[j]
    share = _MOST_SPREAD / max(math.sqrt(away_x * away_x + away_y * away_y), _MOST_SPREAD)
    return foe, gap, away_x * share, away_y * share


@helper
def _gap_to_building(obstacles: Array, x: float, y: float, ahead: tuple[float, float], reach: float) -> float:
    """Or 0, if it faces none."""
    rows, columns = obstacles.shape
    for tenth in range(1, int(reach * 10) + 3):
        column = min(max(int(x + ahead[0] * tenth / 10), 0), columns - 1)
        row = min(max(int(y + ahead[1] * tenth / 10), 0), rows - 1)
        if obstacles[row, column]:
            return tenth / 10
    return 0.0


def blow_parts(art: Art, blows: Array, poses: Poses) -> Array:
    """The arc of each swing, sparks where it meets something, and chips where that is a building."""
    if not len(blows):
        return joined([])
    done, angles = blows["done"], blows["angle"]
    chests = poses.feet[blows["unit"]]
    chests[:, 1] += blows["chest"]
    axes = turned(angles + 0.45 - 0.9 * np.sqrt(done), blows["sweep"])
    slashes = bright(art, "slash", chests, axes, _SLASH_COLOURS[blows["enemy"]], 255 * (1 - done**2), 0.1)
    ways = turned(angles, blows["contact"])[:, :, 0]
    duels = blows["foe"] >= 0
    ways[duels] = (poses.feet[blows["foe"]] - poses.feet[blows["unit"]])[duels] * _TO_SKIN
    contacts = chests + ways
    sizes = (blows["contact"] > 0) * (blows["chest"] + 0.12) * (0.5 + done)
    sparks = bright(art, "burst", contacts, turned(angles * 7, sizes), _SPARK, 255 * (1 - done**3), 0.3)
    made = [slashes, sparks]
    if (on_buildings := ~duels & (blows["contact"] > 0)).any():
        made.append(chips(art, contacts[on_buildings], angles[on_buildings] + math.pi, done[on_buildings]))
    return joined(made)
