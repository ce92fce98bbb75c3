"""The parts of the window that a preview's tip must leave in sight."""

from itertools import pairwise

import numpy as np
import pygame

from game.base.arrays import Floats
from game.geometry import Camera
from game.render.meshes import joined
from game.scene.marks import centres
from game.scene.preview import Preview
from game.terrain import Terrain

_BANDS = 8  # a diamond of tiles is wrapped in so many strips, which leave its corners free
_TALLEST = 2.2  # of a ghost
_RIM = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 12, endpoint=False)])


def ghost_places(preview: Preview, terrain: Terrain, camera: Camera) -> list[pygame.Rect]:
    tiles = centres(tile for ghosts, _ in preview.ghosts for ghost in ghosts for tile in ghost.tiles)
    feet = _on_ground(tiles, terrain)
    return _strips(np.concatenate([feet, feet + np.array([0, _TALLEST, 0])]), camera)


def marked_places(preview: Preview, terrain: Terrain, camera: Camera) -> list[pygame.Rect]:
    marks = joined(preview.marks)
    middles = marks["origin"][:, ::2].astype(np.float64)
    sizes = np.linalg.norm(marks["axes"][:, 0], axis=1)
    wide = sizes > 2
    rings = (middles[wide, None] + sizes[wide, None, None] / 2 * _RIM).reshape(-1, 2)
    return _strips(_on_ground(np.concatenate([middles, rings, centres(preview.gathered)]), terrain), camera)


def _on_ground(places: Floats, terrain: Terrain) -> Floats:
    x, y = places.T
    return np.column_stack([x, terrain.surface(x.clip(0, terrain.width), y.clip(0, terrain.height)), y])


def _strips(points: Floats, camera: Camera) -> list[pygame.Rect]:
    """They hold the points, each with half a tile round it."""
    places = camera.project_many(points)
    seen = (abs(places) < 4 * max(camera.viewport)).all(axis=1)
    if not seen.any():
        return []
    reach = float(np.minimum(camera.pixels_per_unit(points[seen]), 400).mean()) * 0.7
    x, y = places[seen].T
    edges = np.linspace(y.min(), y.max(), _BANDS + 1).tolist()
    strips = []
    for top, bottom in pairwise(edges):
        slack = (bottom - top) / 2 + 0.5
        near = x[(y >= top - slack) & (y <= bottom + slack)]
        near = near if len(near) else x
        strips.append(pygame.Rect(near.min() - reach, top - reach / 2, np.ptp(near) + 2 * reach, bottom - top + reach))
    return strips
