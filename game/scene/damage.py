"""Holes, cracks and rubble, laid on whatever surfaces a building's model has."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes.solids import normals
from game.content.models import Model
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.sim.entities import Building
from game.sim.world import World
from game.terrain import Terrain

STAGES = 4  # few, because each change redraws the whole canvas

_MOST_TRIES = 80
_LOWEST = 0.24  # yards and fields lie below this
_RADIUS = 0.12  # of the even surface that a mark needs
_UNEVEN = 0.07
_CLEAR = 0.35  # how far in front of it nothing may stand
_APART = 0.33
_MOST_FACES = 400  # the largest, of a detailed model
_USUAL_SIDE = np.array([0.25, 0, 0.25])  # from which the town is seen
_PROBES = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]) * _RADIUS


@dataclass(frozen=True, eq=False)
class Damage:
    stages: tuple[Array, ...]  # all that shows at each, from the first
    fires: Floats  # the points from which flames and smoke rise, the first first


def stage_of(world: World, key: int) -> int:
    """From 0 for a building that is whole to `STAGES`."""
    return min(-(-world.damage.get(key, 0) * STAGES // world.buildings[key].kind.health), STAGES)


def damage_to(
    art: Art,
    terrain: Terrain,
    building: Building,
    model: Model,
    around: tuple[bool, ...],
    origin: tuple[float, ...],
    turn: int,
) -> Damage:
    points, axes = _even_places(model, around, turn)
    # The first are high up, where they show best, and differ from place to place.
    luck = np.sin(np.arange(len(points)) * 2.4 + building.at[0] * 1.9 + building.at[1] * 4.3)
    order = np.argsort(-(points[:, 1] + axes[:, :, 1] @ _USUAL_SIDE + 0.3 * luck), kind="stable")
    points, axes = points[order] + origin, axes[order]
    owner = ids.BUILDING + building.id
    is_roof = axes[:, 1, 1] > 0.3
    span = min(building.size)
    shown = (
        ("damage_hole", points[is_roof], axes[is_roof], 1),
        ("damage_crack", points[~is_roof], axes[~is_roof], 0),
        ("damage_rubble", *_round_the_foot(building, origin[1]), 0),
    )

    def at_stage(stage: int) -> Array:
        made = []
        for name, where, facing, first in shown:
            count = math.ceil(min(len(where), 2 + 4 * span) * (stage - first) / (STAGES - first))
            figure = art.figure(name)
            grown = facing[:count] * (0.65 + 0.1 * stage + 0.2 * (span > 1))
            made += [instances(mesh, where[:count], grown, id=owner, draped=model.draped) for mesh in figure.meshes]
        return joined(made)

    top = max(float(part.mesh.poses[0, :, 1].max(initial=0)) for part in model.parts)
    fires = np.vstack([points[is_roof], points[~is_roof], np.add(origin, (0, top / 2, 0))])
    if model.draped:
        fires[:, 1] += terrain.surface(fires[:, 0], fires[:, 2])
    return Damage(tuple(at_stage(stage + 1) for stage in range(STAGES)), fires)


def _round_the_foot(building: Building, floor: float) -> tuple[Floats, Floats]:
    """Points just inside the edge of the footprint."""
    angles = np.arange(2 + 2 * min(building.size)) * 2.4 + building.at[0] * 1.3 + building.at[1] * 0.7
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    size = np.array(building.size)
    places = building.at + size / 2 + ways / np.abs(ways).max(axis=1, keepdims=True) * (size / 2 - 0.12)
    return np.insert(places, 1, floor, axis=1), turned(angles)


@lru_cache(256)
def _even_places(model: Model, around: tuple[bool, ...], turn: int) -> tuple[Floats, Floats]:
    """Points well apart on its open roofs and walls, with axes whose y points out and whose z points downhill."""
    fixed = [part for part in model.parts if part.motion in ("none", "clips") and part.shown != "crewed"]
    turns = turned(np.arange(4) * math.pi / 2)
    drawn = [part.mesh.triangles @ turns[quarter].T for part in fixed for quarter in part.quarters(around, turn)]
    triangles = np.concatenate([np.zeros((0, 3, 3)), *([] if model.sprite else drawn)])
    areas = np.linalg.norm(normals(triangles), axis=1)
    largest = np.argsort(-areas, kind="stable")[: min(_MOST_FACES, np.count_nonzero(areas > 1e-9))]
    triangles, areas = triangles[largest], areas[largest]
    outward = normals(triangles) / areas[:, None]
    chances = (
        areas * (triangles[:, :, 1].mean(axis=1) > _LOWEST) * np.where(outward[:, 1] > 0.3, 2, outward[:, 1] > -0.2)
    )
    if not chances.any():
        return np.zeros((0, 3)), np.zeros((0, 3, 3))
    dice = np.random.default_rng(0)
    tries = min(16 + len(triangles) // 4, _MOST_TRIES)
    tried = dice.choice(len(triangles), tries, p=chances / chances.sum())
    points = np.einsum("nc,ncx->nx", dice.dirichlet((2, 2, 2), tries), triangles[tried])
    out = outward[tried]
    across = np.cross((0, 1, 1e-3), out)
    across /= np.linalg.norm(across, axis=1, keepdims=True).clip(1e-9)
    axes = np.stack([across, out, np.cross(across, out)], axis=2)
    heights = _surface_heights((triangles[None] - points[:, None, None]).astype(np.float32), axes)
    points += out * heights.max(axis=1, keepdims=True).clip(0, _UNEVEN)
    kept: list[int] = []
    for row in np.flatnonzero((np.abs(heights) < _UNEVEN).all(axis=1) & (points[:, 1] > _LOWEST)):
        if (np.linalg.norm(points[kept] - points[row], axis=1) > _APART).all():
            kept.append(int(row))
    return points[kept], axes[kept]


def _surface_heights(triangles: Floats, axes: Floats) -> Floats:
    """For each place and probe, how far out the outermost of its triangles [place, n, 3, 3] stands."""
    local = triangles.reshape(len(axes), -1, 3) @ axes.astype(np.float32)
    x, y, z = np.ascontiguousarray(local.reshape(triangles.shape).transpose(3, 2, 0, 1))
    heights = []
    for right, down in _PROBES.tolist():
        u, v = x - right, z - down
        weights = np.stack([u[this - 1] * v[this - 2] - u[this - 2] * v[this - 1] for this in range(3)])
        height = (weights * y).sum(axis=0) / weights.sum(axis=0).clip(1e-9)
        heights.append(np.where((weights > 0).all(axis=0) & (height < _CLEAR), height, -1).max(axis=1))
    return np.stack(heights, axis=1)
