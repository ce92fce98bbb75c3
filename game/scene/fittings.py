"""The parts of buildings that answer to units: doors that open for friends, and weapons that follow foes."""

import math

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.rules import SUBTILE
from game.render import ids
from game.render.lens import Lens
from game.render.meshes import joined, turned
from game.scene.town import Town
from game.sim.entities import Building, position_of, rows_of
from game.sim.world import World

_WIDE_OPEN = 1.6  # radians
_DOOR_SPEED = 6.0  # radians a second
_AIM_SPEED = 9.0
_APPROACHING = 1.6 * SUBTILE  # how near a gate's middle a friend opens it, when walking
_INSIDE = 0.75 * SUBTILE  # and when standing


class Fittings:
    """Each turns towards an angle that follows from the world, and starts at it when it comes into view."""

    def __init__(self) -> None:
        self.at_rest = True
        self.doors_opened = False  # some that were shut began to open in the last frame
        self._angles: dict[tuple[str, int], float] = {}

    def parts(self, world: World, town: Town, seconds: float, lens: Lens) -> Array:
        before, self._angles = self._angles, {}
        self.at_rest = True
        self.doors_opened = False
        made = []
        for motion, aim, speed in (("door", _door_angles, _DOOR_SPEED), ("aim", _aim_angles, _AIM_SPEED)):
            parts, pivots = town.moving(motion, lens)
            if not len(parts):
                continue
            keys, owners = np.unique(parts["id"] & ids.NUMBER_MASK, return_inverse=True)
            wanted = aim(world, [world.buildings[key] for key in keys.tolist()])
            old = np.array([before.get((motion, key), first) for key, first in zip(keys.tolist(), wanted, strict=True)])
            left = (wanted - old + math.pi) % math.tau - math.pi
            arrives = np.abs(left) <= speed * seconds
            angles = np.where(arrives, wanted, old + left.clip(-speed * seconds, speed * seconds))
            self._angles |= {(motion, key): angle for key, angle in zip(keys.tolist(), angles.tolist(), strict=True)}
            self.at_rest &= bool(arrives.all())
            if motion == "door":
                self.doors_opened = bool(((old == 0) & (angles > 0)).any())
                # Each leaf swings outwards, away from the middle of the gate.
                sides = np.sign(pivots[:, 0]) * np.where(pivots[:, 2] < 0, 1, -1)
                made.append(_turned_about(parts, pivots, angles[owners] * sides))
            else:
                made.append(_turned_about(parts, pivots, angles[owners]))
        return joined(made)


def _door_angles(world: World, gates: list[Building]) -> Floats:
    """Those who climb or fly go over, and need no door."""
    x, y = np.array([gate.centre for gate in gates]).T[:, :, None]
    about = _about(world, x, y, _APPROACHING) & ~world.units_that("climbs") & ~world.units_that("flies")
    units = rows_of(world.units, about)
    near = np.hypot(units["x"] - x, units["y"] - y) <= np.where(units["walking"], _APPROACHING, _INSIDE)
    passes = np.array([(gate.kind.lets_through(False), gate.kind.lets_through(True)) for gate in gates])
    welcome = passes[:, world.units_that("enemy")[about].astype(np.intp)]
    return np.asarray((near & welcome).any(axis=1) * _WIDE_OPEN)


def _aim_angles(world: World, towers: list[Building]) -> Floats:
    """From the way that each is built facing: at whom it has shot, or else at the likeliest foe in range."""
    reach = max((max(weapon.range, weapon.most_range) for b in towers if (weapon := b.kind.weapon)), default=0)
    centres = np.array([tower.centre for tower in towers])
    about = _about(world, centres[:, 0], centres[:, 1], reach)
    units = rows_of(world.units, about)
    enemies = world.units_that("enemy")[about]
    sides = set(enemies.tolist())
    targets = dict(world.arrows[["source", "target"]].tolist())
    angles = np.zeros(len(towers))
    for row, tower in enumerate(towers):
        x, y = tower.centre
        foe = world.unit(targets.get(tower.id, 0))
        if foe is None and (weapon := tower.kind.weapon) and sides - {tower.kind.enemy}:
            gaps = np.hypot(units["x"] - x, units["y"] - y)
            near = np.flatnonzero((enemies != tower.kind.enemy) & (gaps <= max(weapon.range, weapon.most_range)))
            ranks = -units["health"] if weapon.aims == "strongest" else gaps
            foe = units[near[ranks[near].argmin()]] if len(near) else None
        if foe is not None:
            foe_x, foe_y = position_of(foe)
            angles[row] = math.atan2(foe_y - y, foe_x - x) - tower.turn * math.pi / 2
    return angles


def _about(world: World, x: Array, y: Array, reach: float) -> Mask:
    """The units within `reach` of the rectangle that holds those places."""
    east, south = world.units["x"].copy(), world.units["y"].copy()
    across = (east >= x.min() - reach) & (east <= x.max() + reach)
    return np.asarray(across & (south >= y.min() - reach) & (south <= y.max() + reach))


def _turned_about(parts: Array, pivots: Floats, angles: Floats) -> Array:
    """About the vertical line through a point of the model."""
    moved = joined([parts])
    moved["axes"] = parts["axes"] @ turned(angles)
    moved["origin"] += ((parts["axes"] - moved["axes"]) @ pivots[..., None])[..., 0]
    return moved
