"""The whole level in a corner, turned to the quarter nearest the view."""

import math
from functools import lru_cache, partial
from itertools import repeat

import numpy as np
import pygame

from game.base.arrays import Array, Floats, Mask
from game.base.lines import Tone
from game.content.rules import SUBTILE
from game.geometry.view import View
from game.render.meshes import Land
from game.scene.indicators import goal_areas, raid_points
from game.scene.land.tract import channels, packed
from game.sim.entities import Building
from game.sim.world import World
from game.terrain import Terrain, Tile
from game.ui import theme
from game.ui.gui import SIDE_WIDTH, Gui

MINIMAP_HEIGHT = 146

_SIZE = (SIDE_WIDTH, MINIMAP_HEIGHT)
_SQUASH = 0.64
_MOST_DOTS = 400
_DOT_TONES = (0x606878, 0x1F4FD8, 0xE02020)
_MOST_SAMPLES = 130  # along a side, for the usual height


class Minimap:
    def __init__(self) -> None:
        self.place = pygame.Rect(0, 0, 0, 0)
        self._matrix = np.eye(2)
        self._size = np.ones(2)
        self._picture: tuple[object, pygame.Surface] | None = None

    def tile_at(self, position: tuple[int, int]) -> Tile:
        """The tile under a window position, or the nearest on the map."""
        x, y = np.clip(self._to_map(np.add(position, 0.5)), 0, self._size - 1).astype(int).tolist()
        return x, y

    def position_of(self, places: Floats) -> Floats:
        return np.asarray((places - self._size / 2) @ self._matrix.T + self.place.center)

    def _to_map(self, positions: Floats) -> Floats:
        return np.asarray((positions - self.place.center) @ np.linalg.inv(self._matrix).T + self._size / 2)

    def draw(self, gui: Gui, world: World, land: Land, view: View, frame: pygame.Rect | None, all_raids: bool) -> None:
        frame = frame or gui.rect(*_SIZE, bottomright=gui.inside.bottomright)
        gui.panel(frame)
        self.place = frame.inflate(-gui.px(12), -gui.px(12))
        yaw = round(view.yaw / 90) * 90  # it would cost half a frame to repaint at every angle
        key = (world.layout, id(land.colours), yaw, self.place.size)
        if self._picture is None or self._picture[0] != key:
            self._fit(world, yaw)
            self._picture = key, self._paint(world, land)
        surface = gui.surface
        well = self.place.inflate(gui.px(2), gui.px(2))
        gui.paint_kept(well, (key, world.setting, world.day, all_raids), partial(self._draw_map, gui, world, all_raids))
        surface.set_clip(self.place)
        for area in goal_areas(world):
            centre = self.position_of(np.add(area.middle, 0.5)).tolist()
            pygame.draw.aacircle(surface, theme.colour(Tone.GOLD), centre, gui.px(5), gui.px(2))
        self._draw_units(gui, world)
        pygame.draw.aalines(
            surface, "white", True, self.position_of(_view_outline(view, self._size.max() * 3)).tolist()
        )
        surface.set_clip(None)
        _draw_compass(gui, pygame.Vector2(frame.topleft) + pygame.Vector2(gui.px(26)), view)

    def _draw_map(self, gui: Gui, world: World, all_raids: bool) -> None:
        assert self._picture
        gui.plate(self.place.inflate(gui.px(2), gui.px(2)), theme.WELL_SKIN)
        gui.surface.blit(self._picture[1], self.place)
        starts, nights = raid_points(world.setting)
        ring = _ring(gui.px(5), gui.px(2))
        corners = np.rint(self.position_of(starts[all_raids | (nights == world.day)]) - ring.width // 2).astype(int)
        with gui.clipped(self.place):
            gui.surface.fblits(zip(repeat(ring), corners.tolist()))

    def draw_ping(self, gui: Gui, place: Floats, tone: Tone, phase: float) -> None:
        """Rings that close in on a place as `phase` goes from 0 to 1."""
        centre = self.position_of(place).tolist()
        gui.surface.set_clip(self.place)
        for radius in (gui.px(24 - 17 * phase), gui.px(7)):
            pygame.draw.aacircle(gui.surface, "white", centre, radius + 1, gui.px(2) + 2)
            pygame.draw.aacircle(gui.surface, theme.colour(tone), centre, radius, gui.px(2))
        gui.surface.set_clip(None)

    def _fit(self, world: World, yaw: float) -> None:
        cos = math.cos(math.radians(45 + yaw))
        sin = math.sin(math.radians(45 + yaw))
        self._size = np.array([world.terrain.width, world.terrain.height], np.float64)
        turn = np.array([(cos, -sin), (sin * _SQUASH, cos * _SQUASH)])
        self._matrix = turn * (self.place.size / (abs(turn) @ self._size)).min()

    def _tiles_shown(self, terrain: Terrain) -> tuple[Array, Array, Mask]:
        """For each pixel: the column and row of the nearest tile, and whether it is on that tile."""
        (xx, xy), (yx, yy) = np.linalg.inv(self._matrix)
        across = np.arange(self.place.left, self.place.right) + 0.5 - self.place.centerx
        down = np.arange(self.place.top, self.place.bottom)[:, None] + 0.5 - self.place.centery
        east = np.floor(across * xx + down * xy + terrain.width / 2).astype(np.intp)
        south = np.floor(across * yx + down * yy + terrain.height / 2).astype(np.intp)
        x, y = east.clip(0, terrain.width - 1), south.clip(0, terrain.height - 1)
        return x, y, (x == east) & (y == south)

    def _paint(self, world: World, land: Land) -> pygame.Surface:
        terrain = world.terrain
        x, y, on_map = self._tiles_shown(terrain)
        tiles = y * terrain.width + x
        colours: Array = land.colours.take(tiles) & 0xFFFFFF
        if land.pictured:  # it has no other light
            every = max(terrain.heights.shape) // _MOST_SAMPLES + 1
            rise = land.heights[y, x] - np.median(land.heights[::every, ::every])
            colours = packed(channels(colours) * (1 + rise.clip(-1, 1) * 0.16))
        blocking = np.array([bool(ground.scenery) and not ground.walkable for ground in terrain.grounds])
        colours = np.where(blocking.take(terrain.ground.take(tiles)), colours - (colours >> 2 & 0x3F3F3F), colours)
        colours = colours - (colours >> 2 & 0x3F3F3F)  # so that white shows, on snow too
        standing = world.layout.occupants.take(tiles)
        keys, which = np.unique(standing[standing > 0], return_inverse=True)
        colours[standing > 0] = np.array([_building_colour(world.buildings[key]) for key in keys.tolist()])[which]
        seen = on_map & land.solid.take(tiles)
        return pygame.image.frombytes(
            (colours | seen * np.uint32(0xFF000000)).astype("<u4").tobytes(), self.place.size, "BGRA"
        )

    def _draw_units(self, gui: Gui, world: World) -> None:
        shown = np.flatnonzero(~world.units_that("worker"))
        shown = shown[:: len(shown) // _MOST_DOTS + 1]
        places = self.position_of(np.array([world.units["x"][shown], world.units["y"][shown]]).T / SUBTILE)
        sides = (world.units_that("own") + 2 * world.units_that("enemy"))[shown]
        order = sides.argsort(kind="stable")
        corners = (places[order] - gui.px(4) // 2).astype(int).tolist()
        gui.surface.fblits(zip(map(_dots(gui.px(4)).__getitem__, sides[order].tolist()), corners, strict=True))


@lru_cache(maxsize=2)
def _dots(side: int) -> list[pygame.Surface]:
    """For bystanders, the town's own and enemies, which lie uppermost."""
    dots = [pygame.Surface((side, side)) for _ in _DOT_TONES]
    for dot, tone in zip(dots, _DOT_TONES, strict=True):
        dot.fill(theme.colour(tone))
    return dots


@lru_cache(maxsize=2)
def _ring(radius: int, width: int) -> pygame.Surface:
    ring = pygame.Surface((2 * radius + 3,) * 2, pygame.SRCALPHA)
    ring.fill((*theme.colour(Tone.BAD)[:3], 0))
    pygame.draw.aacircle(ring, theme.colour(Tone.BAD), (radius + 1,) * 2, radius, width)
    return ring


def _draw_compass(gui: Gui, centre: pygame.Vector2, view: View) -> None:
    """It points where north lies in the view."""
    north = pygame.Vector2(0, -1).rotate(45 + view.yaw)
    north.y *= math.sin(math.radians(view.pitch))
    north.scale_to_length(gui.px(24))
    pygame.draw.aacircle(gui.surface, theme.colour(theme.INK), centre, gui.px(10))
    needle = [centre + north, centre + north.rotate(24) * 0.42, centre + north.rotate(-24) * 0.42]
    pygame.draw.polygon(gui.surface, theme.colour(Tone.GOLD), needle)
    pygame.draw.aalines(gui.surface, theme.colour(Tone.GOLD), True, needle)
    pygame.draw.aacircle(gui.surface, theme.colour(Tone.QUIET), centre, gui.px(10), 1)
    gui.write("N", Tone.GOLD, 12, bold=True, center=centre)


def _view_outline(view: View, furthest: float) -> Floats:
    """Where the window's corners meet the level of the view's target; far off for those above the horizon."""
    width, height = view.viewport
    origins, directions = view.camera.rays([(0, 0), (width, 0), (width, height), (0, height)])
    distances = (view.target[1] - origins[:, 1]) / np.minimum(directions[:, 1], -1e-9)
    if view.perspective:
        distances = np.minimum(distances, math.dist(view.camera.eye, view.target) + furthest)
    return np.asarray((origins + directions * distances[:, None])[:, ::2])


def _building_colour(building: Building) -> int:
    if building.kind.enemy:
        return Tone.BAD
    return 0xD8BD8B if building.kind.passes == "all" else 0xF8F4EA
