"""The usual way to draw an isometric game in pygame, done well: sorted RLE sprites through `fblits`."""

import math

import numpy as np
import pygame

from game.content.rules import SUBTILE
from game.geometry.view import View
from game.render import ids
from game.render.meshes import instances, turned
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.scene.daylight import light_at
from game.scene.land.surface import build_land
from game.scene.posing import UNIT_SCALE
from game.terrain import STEP, Ground, Terrain
from tests.support.worlds import RULES

_KEY = 0xFF00FF
_FACINGS = 8
_STRIP = 32  # pixels of ground that are painted at once, as in our canvas


class SpriteGame:
    """Its sprites are cut from our renderer's pictures. It has no shadows, smoothing, depth or ids.

    All the ground goes first and is never sorted, which is quickest, though a hill then hides nothing.
    """

    def __init__(self, art, world, zoom):
        self._art, self._zoom, self._terrain, self._icon_renderer = art, zoom, world.terrain, Renderer(1)
        self._icon_renderer.quality = "low"
        self._ground, self._things = self._lay_ground(), self._stand_things(world)
        guards = [self._figure("guard", turn * math.tau / _FACINGS, UNIT_SCALE) for turn in range(_FACINGS)]
        self._guards, self._guard_offsets = _objects([g[0] for g in guards]), np.array([g[1] for g in guards])

    def draw_ground(self, surface, corner):
        sprites, places, _ = self._in_view(*self._ground, corner, surface.size, self._zoom)
        surface.fblits(zip(sprites.tolist(), zip(*places.tolist(), strict=True), strict=True))

    def draw(self, surface, view, world):
        corner = np.rint(self._pixels(*view.target) - np.array(view.viewport) / 2).astype(np.int32)
        self.draw_ground(surface, corner)
        things = self._in_view(*self._things, corner, view.viewport, 2 * self._zoom)
        sprites, places, order = (
            np.concatenate(both, axis=-1) for both in zip(things, self._units(world, corner, view), strict=True)
        )
        order = np.argsort(order)
        surface.fblits(zip(sprites[order].tolist(), zip(*places[:, order].tolist(), strict=True), strict=True))

    def _units(self, world, corner, view):
        x, y, margin = world.units["x"] / SUBTILE, world.units["y"] / SUBTILE, 4 * self._zoom
        across, down = (x - y) * (self._zoom / 2) - corner[0], (x + y) * (self._zoom / 4) - corner[1]
        near = (across > -self._zoom) & (across < view.viewport[0] + self._zoom) & (down > 0)
        near = np.flatnonzero(near & (down < view.viewport[1] + margin))
        x, y, angles = x[near], y[near], np.arctan2(world.units["face_y"][near], world.units["face_x"][near])
        facing = np.rint(angles * (_FACINGS / math.tau)).astype(int) % _FACINGS
        places = self._pixels(x, self._terrain.surface(x, y), y) + (self._guard_offsets[facing] - corner).T
        return self._guards[facing], places.astype(np.int32), x + y

    @staticmethod
    def _in_view(sprites, places, order, corner, size, largest):
        """They are kept sorted down the screen, so only the visible rows are looked at."""
        first, stop = places[1].searchsorted(np.array([corner[1] - largest, corner[1] + size[1]], np.int32))
        across = places[0, first:stop]
        seen = first + np.flatnonzero((across > corner[0] - largest) & (across < corner[0] + size[0]))
        return sprites[seen], places.take(seen, axis=1) - corner[:, None], order[seen]

    def _pixels(self, x, height, y):
        return np.array([(x - y) / 2, (x + y) / 4 - height * math.sqrt(3 / 8)]) * self._zoom

    def _placed(self, sprites, offsets, x, height, y):
        places = np.rint(self._pixels(x, height, y) + offsets.T).astype(np.int32)
        down = np.argsort(places[1], kind="stable")
        return sprites[down], np.ascontiguousarray(places[:, down]), (x + y)[down].astype(float)

    def _lay_ground(self):
        heights = self._terrain.heights.astype(int)
        corners = np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]], -1).reshape(-1, 4)
        lowest = corners.min(axis=1)
        shapes, shape_of = np.unique(corners - lowest[:, None], axis=0, return_inverse=True)
        cut = [self._cut(Ground.GRASS, shape.reshape(2, 2)) for shape in shapes]
        y, x = np.divmod(np.arange(len(corners)), self._terrain.width)
        offsets = np.array([offset for _, offset in cut])[shape_of]
        return self._placed(_objects([sprite for sprite, _ in cut])[shape_of], offsets, x, lowest * STEP, y)

    def _stand_things(self, world):
        things = [("pine", x, y) for y, x in np.argwhere(self._terrain.ground == Ground.FOREST).tolist()]
        things += [(building.kind.look, *building.at) for building in world.buildings.values()]
        cut = {model: self._figure(model) for model in {model for model, _, _ in things}}
        x, y = np.array([place for _, *place in things]).T + 0.5
        sprites, offsets = zip(*(cut[model] for model, _, _ in things), strict=True)
        return self._placed(_objects(sprites), np.array(offsets), x, self._terrain.surface(x, y), y)

    def _figure(self, model, angle=0.0, scale=1.0):
        meshes = self._art.figure(model).meshes
        parts = instances(meshes, [(0, 0, 0)] * len(meshes), turned(angle, scale), id=ids.BUILDING)
        return self._cut(Ground.VOID, np.zeros((2, 2)), standing=parts)

    def _cut(self, ground, heights, **more):
        """A tightly cropped sprite, and where its corner lies from the world's origin."""
        land = build_land(
            Terrain(np.full((1, 1), ground, np.uint8), heights.astype(np.uint8), RULES.grounds), self._art
        )
        view = View((0, 0, 0), (4 * self._zoom, 4 * self._zoom), self._zoom)
        frame = self._icon_renderer.draw(Scene(land, self._art.meshes, light_at(0), (0, 0), **more), view.camera)
        shown = ~np.isin(frame.ids, (ids.SKY, ids.SIDE)) & (frame.points()[..., 1] > -0.05)
        pixels = np.where(shown, frame.colour & 0xFFFFFF, _KEY)
        if ground == Ground.GRASS:  # a row more, or rounding would leave cracks between tiles
            pixels = np.where(shown, pixels, np.roll(pixels, 1, axis=0))
        ys, xs = np.nonzero(pixels != _KEY)
        pixels = pixels[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        sprite = pygame.Surface(pixels.shape[::-1], depth=32)
        pygame.surfarray.blit_array(sprite, pixels.T)
        sprite.set_colorkey(_KEY, pygame.RLEACCEL)
        return sprite, (xs.min() - 2 * self._zoom, ys.min() - 2 * self._zoom)


class CachedSpriteGame(SpriteGame):
    """Its ground is drawn beforehand, onto a surface that wraps round, so that only new strips are painted."""

    def __init__(self, art, world, zoom, size):
        super().__init__(art, world, zoom)
        self._kept = pygame.Surface([(side // _STRIP + 2) * _STRIP for side in size], depth=32)
        self._painted = pygame.Rect()

    def draw_ground(self, surface, corner):
        view = pygame.Rect(corner.tolist(), surface.size)
        if not self._painted.contains(view):
            self._paint(pygame.Rect([edge // _STRIP * _STRIP for edge in view.topleft], self._kept.size))
        surface.blits([(self._kept, part.move(-view.x, -view.y), kept) for part, kept in self._parts(view)], False)

    def _paint(self, new):
        old, self._painted = self._painted.clip(new), new
        strips = [
            (new.x, new.y, new.w, old.y - new.y),
            (new.x, old.bottom, new.w, new.bottom - old.bottom),
            (new.x, old.y, old.x - new.x, old.h),
            (old.right, old.y, new.right - old.right, old.h),
        ]
        for strip in map(pygame.Rect, strips if old else [new]):
            for part, kept in self._parts(strip):
                super().draw_ground(self._kept.subsurface(kept), np.array(part.topleft, np.int32))

    def _parts(self, area):
        """Cut where the kept surface wraps, each with its place on that."""
        width, height = self._kept.size
        for top in range(area.y // height * height, area.bottom, height):
            for left in range(area.x // width * width, area.right, width):
                if part := area.clip(left, top, width, height):
                    yield part, part.move(-left, -top)


def _objects(items):
    array = np.empty(len(items), object)
    array[:] = items
    return array
