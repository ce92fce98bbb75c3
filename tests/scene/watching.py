"""A game, watched through a view as a screen would."""

import numpy as np

from game.content.rules import SUBTILE
from game.geometry.view import View
from game.render import ids
from game.sim.commands.kinds import EndDay
from game.view.world_view import Graphics, WorldView, picture_of
from tests.support.worlds import do, frontier, meadow, raid

LATE_RAID = raid((23, 0), raider=1) + "delay = 90\n"  # keeps the night going


def field(buildings=(), units=(), more="", night=False, stock=None, **painted):
    buildings = [("keep", (0, 6)), *buildings]
    session = frontier(meadow(24, 16, **painted), None, buildings, units, stock=stock, more=more + LATE_RAID)
    if night:
        do(session, EndDay())
    session.take_events()
    return session


class Watcher:
    def __init__(self, art, session, at=(10.5, 8.5), zoom=72):
        self.art = art
        self.session = session
        self.graphics = Graphics(art)
        self.view = WorldView(self.graphics, session.world, View((at[0], 0, at[1]), (480, 400), zoom=zoom))
        self.look()

    def look(self, seconds=0.0, **options):
        self.view.add_events(self.session.take_events())
        camera = self.view.view.camera
        self.built = self.view.builder.build(self.session.world, seconds=seconds, camera=camera, **options)
        return self.built.scene

    def ticks(self, seconds):
        """Yields the scene after each."""
        for _ in range(round(seconds * 20)):
            self.view.before_tick(self.session.world)
            self.session.tick()
            yield self.look(0.05)

    def until(self, holds, seconds=20):
        return next(scene for scene in self.ticks(seconds) if holds())

    def frame(self):
        self.view.prepare(self.session.world)
        return self.view.render()

    def fresh_picture(self, world):
        return picture_of(Graphics(self.art), world, self.view.view)

    def box(self, key):
        bodies = self.built.bodies
        (row,) = np.flatnonzero(bodies.ids == key)
        return bodies.low[row], bodies.high[row]

    def place(self, key):
        unit = self.session.world.unit(key)
        return unit["x"] / SUBTILE, unit["y"] / SUBTILE

    def models(self, parts, name):
        figure = self.art.figure(name)
        return parts[np.isin(parts["mesh"], [mesh for each in (figure, *figure.variants) for mesh in each.meshes])]

    def shapes(self, parts, name):
        return parts[parts["mesh"] == self.art.marks[name]]

    def limb(self, scene, key, model, motion):
        figure = self.art.figure(model)
        meshes = [mesh for part, mesh in zip(figure.model.parts, figure.meshes, strict=True) if part.motion == motion]
        return scene.objects[np.isin(scene.objects["mesh"], meshes) & (scene.objects["id"] & ids.NUMBER_MASK == key)]
