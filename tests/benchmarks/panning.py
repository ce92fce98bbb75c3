"""Frames while the view pans and the units walk."""

from dataclasses import replace

import numpy as np
import pygame

from game.design.generator import generate_level
from game.geometry.view import MIN_PITCH, MIN_ZOOM, View
from game.record.session import Session, Snapshot
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.sim.world import World
from tests.benchmarks.hills import SIZE, walking_hills
from tests.benchmarks.sprites import CachedSpriteGame, SpriteGame
from tests.benchmarks.timing import medians, ratio
from tests.support.worlds import parse_level

STEP = 14  # pixels a frame each way: the keyboard's diagonal pan at 60 frames a second
RUN = 8  # frames in which a pan repaints a few strips each way
_SWING = 48  # frames before it turns back


class Tour:
    """Our frames of one game, on one thread."""

    def __init__(self, art, session, zoom, tile=(128, 128), threads=1):
        self.session, self.view = session, View(session.world.terrain.centre(tile), SIZE, zoom)
        self._builder, self._renderer = SceneBuilder(art, session.world.terrain), Renderer(threads)
        self._frames = 0
        self.picture = np.zeros(SIZE[::-1], np.uint32)
        self.whole_frame()

    def advance(self, turning=False):
        step = STEP if (self._frames + _SWING // 2) // _SWING % 2 else -STEP
        self.view = replace(self.view, yaw=self.view.yaw + 1) if turning else self.view.panned(step, step)
        self._frames += 1
        if self._frames % 3 == 0:
            self._builder.motion.remember(self.session.world)
            self.session.tick()

    def whole_frame(self):
        """As the game draws it, with smoke and all that picking needs."""
        camera = self.view.camera
        self.scene = self._builder.build(self.session.world, None, (), 1 / 60, self._frames % 3 / 3, camera).scene
        self._renderer.draw(self.scene, camera, self.picture)

    def check(self):
        fresh = Renderer(1).draw(self.scene, self.view.camera).colour
        assert (self.picture == fresh).all(), "a panned frame differs from a full redraw"


def against_sprites(art):
    for name, zoom in (("pan", 64), ("far_pan", 16)):
        tour, surface = Tour(art, walking_hills(), zoom), pygame.Surface(SIZE, depth=32)
        world = tour.session.world
        peers = {"cached_sprites": CachedSpriteGame(art, world, zoom, SIZE), "sprites": SpriteGame(art, world, zoom)}
        for peer_name, peer in peers.items():

            def theirs(peer=peer, surface=surface, tour=tour):
                peer.draw(surface, tour.view, tour.session.world)

            times = medians(240, tour.whole_frame, theirs, before_each_round=tour.advance, run=RUN)
            tour.check()
            _check_alike(tour.picture, pygame.surfarray.array2d(surface).T)
            yield ratio(f"{name}_vs_{peer_name}", *times, f"zoom {zoom}")


def _check_alike(ours, theirs):
    """The light differs, so they are compared by where the land is green and where something else stands."""
    green = [(picture >> 8 & 255) > (picture >> 16 & 255) + 4 for picture in (ours, theirs)]
    assert (green[0] == green[1]).mean() > 0.98, "the two pictures differ"
    assert (~green[0] & ~green[1]).sum() > 0.6 * (~green[0]).sum() > 0, "the buildings stand elsewhere"


def by_map_size(art):
    """The larger map has 64 times the land and trees, and 4 times the buildings and units."""
    tours = [Tour(art, walking_hills(side), 64, (64, 64)) for side in (128, 1024)]
    for name, turning in (("pan", False), ("turn", True)):
        small, large = medians(
            120,
            *(tour.whole_frame for tour in tours),
            before_each_round=lambda turning=turning: [tour.advance(turning) for tour in tours],
            run=RUN,
        )
        yield f"{name}_1024_over_128", large / small, f"{large:.2f} ms against {small:.2f} ms; at most 1.2"


def zoomed_out(art):
    """A generated 1024×1024 level, which is far more wooded than the hills, on all cores."""
    session = Session(Snapshot(World.start(parse_level(generate_level((1024, 1024), 1)))))
    tour = Tour(art, session, MIN_ZOOM, (512, 512), threads=None)

    def taken(rounds, turning):
        return medians(rounds, tour.whole_frame, before_each_round=lambda: tour.advance(turning), run=RUN)[0]

    yield "zoomed_out_pan_ms", taken(64, False), "zoom 8"
    yield "zoomed_out_turn_ms", taken(24, True), "zoom 8"
    tour.view = replace(tour.view, perspective=True, pitch=MIN_PITCH)
    yield "zoomed_out_horizon_ms", taken(8, True), "turning at zoom 8 in perspective, tilted as low as it goes"
