"""Comparing what is drawn with what is picked, and a slow rasteriser to check the fast one by."""

import math

import numpy as np

from game.geometry.view import View
from game.picking.backends import PickSource
from game.picking.ground import pick_ground_many
from game.render import ids
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.scene.builder import SceneBuilder
from game.scene.daylight import light_at
from game.scene.land.surface import build_land


def bare_scene(art, terrain):
    return Scene(build_land(terrain, art), art.meshes, light_at(0), (0, 0))


def look(art, world, view):
    built = SceneBuilder(art, world.terrain).build(world)
    return PickSource(world.terrain, view.camera, built.bodies, Renderer().draw(built.scene, view.camera))


def random_view(random, terrain, tile=None, largest=400):
    tile = tile or (int(random.integers(terrain.width)), int(random.integers(terrain.height)))
    size = tuple(random.integers(largest // 4, largest, 2).tolist())
    zoom, yaw, pitch = 2 ** random.uniform(3, 8), random.uniform(0, 360), random.uniform(15, 85)
    return View(terrain.centre(tile), size, zoom, yaw, pitch, bool(random.integers(2)))


def picked_tiles(terrain, camera, positions):
    """The index of the tile under each screen position, or -1."""
    origins, directions = camera.rays(positions)
    origins += directions * (camera.near / (directions @ camera.axes[2]))[:, None]
    tiles, _ = pick_ground_many(terrain, origins, directions)
    return np.where(tiles[:, 0] < 0, -1, tiles[:, 1] * terrain.width + tiles[:, 0])


def disagreements(terrain, frame, pixels, margin=1 / 16):
    """How many pixels the picker and the id buffer differ on, and how many of those are not near an edge."""
    owners = frame.ids[pixels[:, 1], pixels[:, 0]].astype(np.int64)
    drawn = np.where(owners & ~ids.NUMBER_MASK == ids.GROUND, owners & ids.NUMBER_MASK, -1)
    differing = np.flatnonzero(picked_tiles(terrain, frame.camera, pixels + 0.5) != drawn)
    angles = np.arange(16) * math.tau / 16
    around = np.concatenate([np.stack([np.cos(angles), np.sin(angles)], axis=1) * margin / 2**k for k in range(6)])
    near_an_edge = [drawn[i] in picked_tiles(terrain, frame.camera, pixels[i] + 0.5 + around) for i in differing]
    return len(differing), near_an_edge.count(False)


def all_pixels(size):
    return np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), axis=-1).reshape(-1, 2)


def reference_raster(triangles, window):
    """Ids and depths by the textbook: test every pixel's centre against every triangle's three edges."""
    x, y = np.meshgrid(np.arange(*window[::2]) + 0.5, np.arange(*window[1::2]) + 0.5)
    owners, depths = np.zeros(x.shape, np.uint32), np.full(x.shape, -np.inf)
    for triangle in triangles:
        a, b, c = ((float(triangle[f"x{i}"]), float(triangle[f"y{i}"])) for i in range(3))
        if (b[0] - a[0]) * (c[1] - a[1]) < (c[0] - a[0]) * (b[1] - a[1]):
            b, c = c, b
        inside = np.ones(x.shape, bool)
        for start, end in ((a, b), (b, c), (c, a)):
            side = (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])
            top_or_left = end[1] < start[1] or (end[1] == start[1] and end[0] > start[0])
            inside &= side >= 0 if top_or_left else side > 0
        depth = triangle["depth"] + triangle["depth_dx"] * (x - a[0]) + triangle["depth_dy"] * (y - a[1])
        wins = inside & (depth > depths)
        owners[wins], depths[wins] = triangle["id"], depth[wins]
    return owners, depths
