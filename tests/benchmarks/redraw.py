"""A full flat redraw against pygame.draw.polygon."""

import gc

import numpy as np
import pygame

from game.geometry.view import View
from game.render.buffers import new_buffers
from game.render.lens import camera_lens
from game.render.pipeline import Pipeline
from game.scene.stage import Stage
from game.sim.world import World
from tests.benchmarks.timing import medians
from tests.support.worlds import grid_text, level_text, meadow, parse_level

SIZE = (1920, 1080)


def hills(side=256, objects=2000):
    """Half the objects are trees, and half houses and towers."""
    y, x = np.indices((side + 1, side + 1))
    heights = (9 + 5 * np.sin(x / 11) * np.cos(y / 13) + 3 * np.sin((x + y) / 9)).astype(int)
    tiles = [divmod(int(index), side) for index in np.random.default_rng(0).choice(side * side, objects, replace=False)]
    buildings = [(("house", "tower")[number % 2], tile) for number, tile in enumerate(tiles[::2])]
    return World.start(parse_level(level_text(meadow(side, side, forest=tiles[1::2]), grid_text(heights), buildings)))


def against_polygon(art):
    world = hills()
    scene = Stage(art, world.terrain).shoot(world).scene
    lens = camera_lens(View(world.terrain.centre((128, 128)), SIZE, zoom=16).camera)
    pipeline, buffers, backdrop = Pipeline(scene.land, scene.meshes), new_buffers(*SIZE), np.zeros(SIZE[1], np.uint32)

    surface, polygon = pygame.Surface(SIZE, depth=32), pygame.draw.polygon

    def project():
        pipeline.begin(lens, scene.light)
        pipeline.add_ground()
        pipeline.add_scenery()
        pipeline.add(scene.objects)

    def fill():
        pipeline.sort()
        for band in range(pipeline.band_count):
            pipeline.redraw(buffers, backdrop, band)

    def painters_lists():
        """Far to near, with objects over the ground they stand on, as the lists that pygame reads fastest."""
        triangles = pipeline.triangles
        order = np.argsort(triangles["depth"] + 0.6 * (triangles["id"] >> 28 > 0))
        rows = triangles.view(np.float32).reshape(len(triangles), -1)[order]
        gc.disable()  # collecting while making so many lists would be most of its time
        lists = (triangles["colour"][order] & 0xFFFFFF).tolist(), rows[:, :6].astype(int).reshape(-1, 3, 2).tolist()
        gc.enable()
        return lists

    def paint(colours, corners):
        surface.fill(0)
        for colour, points in zip(colours, corners, strict=True):
            polygon(surface, colour, points)

    project(), fill()
    ready = painters_lists()
    paint(*ready)
    greens = pygame.surfarray.array_green(surface).T.astype(int), (buffers.colour >> 8 & 255).astype(int)
    assert (abs(greens[0] - greens[1]) < 24).mean() > 0.9, "the two pictures differ"
    ours, theirs, our_fill, their_fill = medians(
        21, lambda: (project(), fill()), lambda: (project(), paint(*painters_lists())), fill, lambda: paint(*ready)
    )
    yield "redraw_vs_polygon", theirs / ours, f"{ours:.1f} ms against {theirs:.0f} ms, {len(ready[0]):,} triangles"
    yield "fill_vs_polygon", their_fill / our_fill, f"{our_fill:.1f} ms against {their_fill:.0f} ms"
