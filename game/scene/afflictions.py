"""What shows for as long as the world says so: flames on torched buildings, and stars round the stunned."""

import math

import numpy as np

from game.base.arrays import Array
from game.content.rules import SUBTILE
from game.render.lens import Lens
from game.render.meshes import joined, turned
from game.render.project import in_view
from game.scene.art import Art
from game.scene.bodies import Bodies
from game.scene.damage import STAGES, stage_of
from game.scene.fire import blazes, firelight, plumes
from game.scene.particles import bright
from game.scene.posing import carried_over
from game.scene.town import Town
from game.sim.world import NIGHT, World

_STAR = 0xFFE45C
_STARS = 3
_FULL_BLAZE = 2.0  # tiles beyond a torch's range, within which its bearer keeps a fire at its height
_SMOULDER = 0.75  # the fire in what is about to fall, torched or not
_ABOVE_THE_FLAMES = np.array([0, 0.4, 0])
_PLUME = 0.8
_REACH = 14.0  # how far from a corner of its roof a building's smoke and firelight may show
_DYING_DOWN = 5.0  # tiles further, over which it sinks to nothing


def fires(art: Art, world: World, town: Town, darkness: float, clock: float, lens: Lens) -> tuple[Array, Array]:
    """The flames and smoke, and their light on the ground. Whatever is half destroyed smokes, burning or not."""
    if not world.damage:
        return joined([]), joined([])
    damaged = np.fromiter(world.damage, np.int64)
    near = damaged[in_view(lens, town.high[town.ids.searchsorted(damaged)], _REACH)].tolist()
    torched = _torched(world)
    smoking = [np.zeros((0, 3))]
    pools = []
    burning = []
    sizes = []
    for key in near:
        stage = stage_of(world, key)
        strength = torched.get(key, 0.0)
        if not strength and stage * 2 <= STAGES:
            continue
        building = world.buildings[key]
        points = town.damage(key).fires[: max(stage - 1, 1) * min(*building.size, 2)]
        if building.kind.look.use.role in ("wall", "gate", "way"):  # which are many
            points = points[:1]
        elif stage == STAGES and world.phase == NIGHT:
            strength = max(strength, _SMOULDER)
        smoking.append(points[:3:2])
        if strength:
            burning.append(points)
            x, y = building.centre
            pools.append((x / SUBTILE, y / SUBTILE, max(building.size) * 1.5 + 2.6 + 0.3 * stage, strength))
            sizes.append((0.4 + 0.06 * (stage + min(*building.size, 3)) - np.arange(len(points)) % 3 * 0.08) * strength)
    flames = blazes(art, np.concatenate(burning), np.concatenate(sizes), clock) if burning else joined([])
    smoke = plumes(art, np.concatenate(smoking) + _ABOVE_THE_FLAMES, _PLUME, darkness, clock)
    return joined([flames, smoke]), firelight(art, np.array(pools), darkness, clock)


def _torched(world: World) -> dict[int, float]:
    """By building: how high it burns, from 0 to 1."""
    hurt = [key for key in world.endangered if key in world.damage] if world.phase == NIGHT else []
    if not hurt:
        return {}
    ranges = np.array([kind.torch.range if kind.torch else 0 for kind in world.rules.unit_kinds])[world.units["kind"]]
    bearers = (ranges > 0) & world.units_that("enemy")
    x, y = np.array([world.buildings[key].centre for key in hurt]).T[:, :, None]
    gaps = np.hypot(world.units["x"][bearers] - x, world.units["y"][bearers] - y) - ranges[bearers]
    beyond = gaps.min(axis=1, initial=np.inf) / SUBTILE - _FULL_BLAZE
    return dict(zip(hurt, np.clip(1 - beyond / _DYING_DOWN, 0, 1).tolist(), strict=True))


def stun_stars(art: Art, world: World, bodies: Bodies, clock: float) -> Array:
    stunned = world.units["stunned"] > 0
    if not stunned.any():
        return joined([])
    # One who is winding up stands still too, for exactly as long as the blow has left.
    windups = np.array([bool(weapon and weapon.windup) for weapon in world.rules.weapons])
    winding = world.arrows[windups[world.arrows["weapon"]]]
    winding = winding[winding["source"].argsort()]
    left = carried_over(winding["source"], winding["flight"] - winding["age"], world.units["id"], 0 * world.units["id"])
    rows = np.flatnonzero(bodies.is_unit)[stunned & (world.units["stunned"] > left)]
    heads = np.repeat((bodies.low[rows] + bodies.high[rows]) * (0.5, 0, 0.5) + bodies.high[rows] * (0, 1, 0), _STARS, 0)
    angles = clock * 5 + np.arange(len(heads)) * math.tau / _STARS
    orbit = np.stack([np.cos(angles) * 0.16, np.full(len(heads), 0.08), np.sin(angles) * 0.16], axis=1)
    return bright(art, "star", heads + orbit, turned(angles, 0.15), _STAR)
