"""The four ways of picking. Each only reports its hits; `policy` ranks them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.base.arrays import Floats
from game.geometry import Camera, Ray
from game.geometry.ray import Point
from game.picking.ground import pick_ground
from game.picking.hit import Hit
from game.render import ids
from game.render.frame import Frame
from game.scene.bodies import Bodies
from game.terrain import Terrain

Pixel = tuple[int, int]

PLANE_SLACK = 4  # pixels by which a unit may be missed
_FEW_BODIES = 500
_SAME_POINT = 1e-3  # float32 depth can't tell points this close apart


@dataclass(frozen=True, eq=False)
class PickSource:
    """What the player saw. Only `buffer` needs a drawn frame, and only it and `ground` do without bodies."""

    terrain: Terrain
    camera: Camera
    bodies: Bodies | None = None
    frame: Frame | None = None

    def ray(self, pixel: Pixel) -> Ray:
        return _ray_through(self.camera, *pixel)


@lru_cache(maxsize=1)  # each method asks for it
def _ray_through(camera: Camera, i: int, j: int) -> Ray:
    return camera.ray((i + 0.5, j + 0.5))


def ground(source: PickSource, pixel: Pixel) -> list[Hit]:
    ray = source.ray(pixel)
    # What lies before the near plane isn't drawn, so it can't be picked.
    skipped = source.camera.near / float(np.dot(ray.direction, source.camera.axes[2]))
    hit = pick_ground(source.terrain, Ray(ray.at(skipped), ray.direction))
    return [Hit(hit.point, hit.tile, hit.distance + skipped)] if hit else []


def plane(source: PickSource, pixel: Pixel) -> list[Hit]:
    ray = source.ray(pixel)
    bodies = _bodies_by(source, ray)
    centres, halves = plane_extents(source.camera, bodies)
    right, up, forward = source.camera.axes
    hits = []
    for index in _near_the_ray(ray, centres, np.linalg.norm(halves, axis=1)):
        point = ray.hit_plane(centres[index], forward)
        if point and (abs(np.array([right, up]) @ (point - centres[index])) <= halves[index]).all():
            hits.append(_on_body(bodies, index, ray, point))
    return hits


def plane_extents(camera: Camera, bodies: Bodies) -> tuple[Floats, Floats]:
    """Each body's centre, and half its width and height in the plane that faces the screen."""
    centres = (bodies.low + bodies.high) / 2
    halves = (bodies.high - bodies.low) / 2
    # A unit is round, so it is as wide from every side; a building's box shows its corners.
    axes = abs(np.array(camera.axes[:2]))
    rounded = np.stack([halves[:, 0], np.hypot(halves[:, 1] * axes[1, 1], halves[:, 0])], axis=1)
    slack = PLANE_SLACK / camera.pixels_per_unit(centres)
    return centres, np.where(bodies.is_unit[:, None], rounded + slack[:, None], halves @ axes.T)


def hitbox(source: PickSource, pixel: Pixel) -> list[Hit]:
    ray = source.ray(pixel)
    bodies = _bodies_by(source, ray)
    near = _near_the_ray(ray, (bodies.low + bodies.high) / 2, np.linalg.norm(bodies.high - bodies.low, axis=1) / 2)
    return [_on_body(bodies, i, ray, point) for i in near if (point := ray.hit_box(bodies.low[i], bodies.high[i]))]


def buffer(source: PickSource, pixel: Pixel) -> list[Hit]:
    frame = source.frame
    i, j = pixel
    assert frame is not None
    if not (0 <= i < frame.camera.viewport[0] and 0 <= j < frame.camera.viewport[1]):
        return []
    owner, point = frame.at(i, j)
    category, number = ids.split(owner)
    if category in (ids.SKY, ids.SIDE):
        return []
    ray = source.ray(pixel)
    if category in (ids.GROUND, ids.SCENERY):
        y, x = divmod(number, source.terrain.width)
        return [Hit(point, (x, y), math.dist(ray.origin, point))]
    assert source.bodies is not None
    return [_on_body(source.bodies, int(np.argmax(source.bodies.ids == number)), ray, point)]


def _bodies_by(source: PickSource, ray: Ray) -> Bodies:
    """Of very many, those that a pixel's ray may come near. Two products for each cost less than any exact test."""
    bodies = source.bodies
    assert bodies is not None
    if len(bodies.ids) <= _FEW_BODIES:
        return bodies
    size = float((bodies.high - bodies.low).max())
    across = np.cross(source.camera.axes[1], ray.direction)
    across /= np.linalg.norm(across)
    # No body is further off than this, so none has more slack.
    furthest = math.dist(ray.origin, (0, 0, 0)) + float(abs(bodies.low).max() + size) * 2
    reach = 3 * size + 2 * PLANE_SLACK / float(source.camera.pixels_per_unit(ray.at(furthest)))
    rows = np.flatnonzero(abs(bodies.low @ across - np.dot(ray.origin, across)) <= reach)
    rows = rows[abs((bodies.low[rows] - ray.origin) @ np.cross(across, ray.direction)) <= reach]
    return Bodies(bodies.ids[rows], bodies.low[rows], bodies.high[rows], bodies.is_unit[rows])


def _near_the_ray(ray: Ray, centres: Floats, radii: Floats) -> list[int]:
    offsets = centres - ray.origin
    beside = offsets - np.outer(offsets @ ray.direction, ray.direction)
    return list(np.flatnonzero((beside * beside).sum(axis=1) <= radii * radii).tolist())


def _on_body(bodies: Bodies, index: int, ray: Ray, point: Point) -> Hit:
    """Its tile is the one that the body stands on, nearest the point."""
    low = bodies.low[index]
    high = bodies.high[index]
    x, _, y = (low + high) / 2 if bodies.is_unit[index] else np.clip(point, low + _SAME_POINT, high - _SAME_POINT)
    return Hit(point, (math.floor(x), math.floor(y)), math.dist(ray.origin, point), int(bodies.ids[index]))


METHODS: dict[str, Callable[[PickSource, Pixel], list[Hit]]] = {
    "ground": ground,
    "plane": plane,
    "hitbox": hitbox,
    "buffer": buffer,
}
