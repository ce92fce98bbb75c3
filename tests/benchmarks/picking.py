"""The ground picker against the drawn tile, over more than a million pixels."""

import numpy as np

from game.render import ids
from game.render.renderer import Renderer
from tests.support.pictures import bare_scene, disagreements, random_view
from tests.support.worlds import rough_terrain

VIEWS_PER_MAP, PIXELS_PER_VIEW = 60, 7000


def agreement(art):
    random, renderer, totals = np.random.default_rng(0), Renderer(), np.zeros(4, int)
    for side, tile in ((24, None), (200, None), (1024, (1021, 1021))):
        terrain = rough_terrain(random, side, side, holes=0.01)
        scene = bare_scene(art, terrain)
        for _ in range(VIEWS_PER_MAP):
            view = random_view(random, terrain, tile, largest=2000)
            frame, pixels = renderer.draw(scene, view.camera), random.integers(0, view.viewport, (PIXELS_PER_VIEW, 2))
            on_ground = (frame.ids[pixels[:, 1], pixels[:, 0]] >> ids.NUMBER_BITS == 1).sum()
            totals += len(pixels), on_ground, *disagreements(terrain, frame, pixels)
    pixels, on_ground, differing, far_from_an_edge = totals.tolist()
    note = f"of {pixels:,} pixels, {on_ground:,} of them on ground; {differing} differ in all"
    return "picks_wrong_beyond_a_16th_px", far_from_an_edge, note
