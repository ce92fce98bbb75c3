"""The map's sea, coast, lakes and fields, each in the colours of the nearest place's landscape."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame

from game.base.arrays import Array
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.menus.campaign.places import SIZE, Place, stretch
from game.scene.art import Art
from game.scene.land.noise import drift, eased
from game.ui.drawing import Point

_CELL = 2  # of the map's units: what changes slowly is worked out on a grid this coarse
_REACH = 104  # of the mainland, round each place
_ISLET = (84, 40)
_BAYS = 9  # how round they are
_CLIFF = 11
_SHALLOWS = 28
_LAKE_FROM = 0.03  # the share of a level that is water
_MOAT_FROM = 0.25


def sea_colour(art: Art) -> int:
    return art.colour("water_deep")


def land_colour(art: Art, landscape: str, name: str) -> int:
    return art.landscape(landscape).colours.get(name, art.colour(name))


class Ground:
    """Its fields are [y, x] on the coarse grid. `coast` and `shore` are distances, positive on dry land."""

    def __init__(self, places: Sequence[Place], spots: Sequence[Point], on_the_road: int) -> None:
        self._landscapes = [place.landscape for place in places]
        self._xs, self._ys = (np.arange(0, side, _CELL, dtype=np.float32) + _CELL / 2 for side in SIZE)
        self._x = self._xs + 15 * self.noise(70, 1) + 5 * self.noise(23, 2)
        self._y = self._ys[:, None] + 12 * self.noise(60, 3) + 4 * self.noise(19, 4)
        stops = spots[:on_the_road]
        between = [point for ends in pairwise(stops) for point in stretch(ends)[5::10]]
        lands = [(_REACH - self._from(stop, 1.22)) / 1.1 for stop in stops]
        lands += [_REACH * 0.7 - self._from(point, 1.1) for point in between]
        islets = [(_ISLET[0] - self._from(spot, _ISLET[0] / _ISLET[1])) * 0.6 for spot in spots[on_the_road:]]
        mainland = np.log(np.exp(np.maximum(np.array(lands) / _BAYS, -30)).sum(axis=0)) * _BAYS + 9 * self.noise(34, 12)
        within = np.minimum(self._xs, SIZE[0] - self._xs) - _SHALLOWS + 4 * self.noise(25, 13)
        self.coast: Array = np.minimum(np.max([mainland, *islets], axis=0), within) + 2.2 * self.noise(8, 5)
        waters = [self._water_at(stop, place.water) for stop, place in zip(stops, places, strict=False)]
        self.shore: Array = np.min(waters, axis=0)
        distances = np.array([self._from(spot, 1) for spot in spots]) + 1e-3
        distances[on_the_road:] = np.where(np.array(islets) > -20, 1e-3, 1e4) if islets else 0
        self.nearest: Array = distances.argmin(axis=0)
        weights = np.exp(np.maximum((distances.min(axis=0) - distances) / 11, -30))
        self._weights: Array = weights / weights.sum(axis=0)

    def noise(self, length: float, salt: int) -> Array:
        return drift(self._xs, self._ys, length, salt)

    @staticmethod
    def cell(point: Point) -> tuple[int, int]:
        return int(point[1] // _CELL), int(point[0] // _CELL)

    def _from(self, point: Point, squash: float) -> Array:
        """Distances on warped land, which are 0 at the point itself. `squash` makes them longer up and down."""
        cell = self.cell((min(max(point[0], 0), SIZE[0] - 1), min(max(point[1], 0), SIZE[1] - 1)))
        return np.asarray(np.sqrt((self._x - self._x[cell]) ** 2 + ((self._y - self._y[cell]) * squash) ** 2))

    def _water_at(self, stop: Point, share: float) -> Array:
        """A level with much water stands in a lake. One with some has a lake beside it, and a river to the sea."""
        x, y = stop
        if share < _LAKE_FROM:
            return np.full(self._x.shape, _SHALLOWS, np.float32)
        if share >= _MOAT_FROM:
            return np.asarray((np.abs(self._from((x, y + 4), 1.5) - 76) - 15) / 1.3)
        way = 1 if y > SIZE[1] / 2.6 else -1
        lake = x + 74, y + 10 * way
        down = (self._y - self._y[self.cell(lake)]) * way
        river = np.abs(self._x - self._x[self.cell(lake)] - 11 * np.sin(down / 17)) - 4 - down / 40
        river = np.where((down > 0) & (down < _REACH * 1.2), river, _SHALLOWS)
        return np.asarray(np.minimum((self._from(lake, 1.7) - 30) / 1.3, river))

    def painted(self, art: Art, unit: float) -> pygame.Surface:
        """With `unit` pixels to each of the map's."""
        size = round(SIZE[0] * unit), round(SIZE[1] * unit)

        def blended(name: str) -> Array:
            colours = np.array([_rgb(land_colour(art, each, name)) for each in self._landscapes])
            return np.asarray(np.einsum("pyx,pc->cyx", self._weights, colours)).transpose(1, 2, 0)

        def plain(name: str) -> Array:
            return _rgb(land_colour(art, DEFAULT_LANDSCAPE, name))

        foot = np.max([_lowered(self.coast, cells) for cells in range(_CLIFF // _CELL + 1)], axis=0)
        sea = _mixed(_rgb(sea_colour(art)), plain("water"), eased(1 + foot / _SHALLOWS))
        sea = _mixed(sea, plain("foam"), 0.22 * eased(1 - np.abs(foot + 12 + 2 * self.noise(14, 6)) / 2))
        picture = _enlarged(sea, size)

        def lay(colours: Array, inside: Array) -> None:
            layer = _enlarged(np.broadcast_to(colours, sea.shape), size).convert_alpha()
            distances = _enlarged(np.repeat(128 + inside[..., None] * 16, 3, axis=2), size)
            opacity = (pygame.surfarray.pixels_red(distances).astype(np.float32) - 128) * (16 * unit) + 128
            pygame.surfarray.pixels_alpha(layer)[:] = opacity.clip(0, 255)
            picture.blit(layer)

        # The foam is as wide on a flat shore as on a steep one.
        lay(plain("foam"), foot + np.minimum(np.hypot(*np.gradient(foot)), 2.5))
        strata = eased(0.5 + drift(self._xs, self._ys / 6, 7, 7))
        lay(_mixed(blended("cliff_dark"), blended("cliff_light"), strata * 0.8), foot)
        lay(blended("grass_lush") * 0.82, _lowered(self.coast, 1))
        fields = _mixed(blended("grass"), blended("grass_dry"), eased(self.noise(45, 8) * 1.4))
        fields = _mixed(fields, blended("grass_lush"), eased(self.noise(33, 9) * 1.4))
        slopes = np.gradient(self.noise(52, 10) + 0.35 * self.noise(21, 11))
        lay(fields * (1.04 + 1.3 * (slopes[0] + slopes[1]))[..., None], self.coast)
        lay(blended("sand"), np.minimum(3 - self.shore, self.coast))
        lakes = _mixed(blended("water"), blended("water_deep"), eased(-self.shore / 16))
        lay(lakes, np.minimum(-self.shore, foot + 3))
        return picture


def _rgb(colour: int) -> Array:
    return np.array([colour >> 16 & 255, colour >> 8 & 255, colour & 255], np.float32)


def _mixed(under: Array, over: Array, share: Array) -> Array:
    return np.asarray(under + (over - under) * share[..., None])


def _lowered(field: Array, cells: int) -> Array:
    return field[np.maximum(np.arange(len(field)) - cells, 0)]


def _enlarged(colours: Array, size: tuple[int, int]) -> pygame.Surface:
    small = pygame.surfarray.make_surface(colours.clip(0, 255).astype(np.uint8).swapaxes(0, 1))
    return pygame.transform.smoothscale(small, size)
