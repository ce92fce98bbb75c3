"""The pools of light at the doors of buildings."""

import math
from functools import lru_cache

from game.render.scene import Lamp
from game.scene.art import Art, Figure
from game.scene.land.nearby import buildings_near, longest_side
from game.sim.entities import Building
from game.sim.layout import Layout
from game.terrain.areas import Area

_LEAST_RADIUS = 1.15
_FOR_EACH_TILE = 0.4  # of the building's length
_MOST_FOR_WINDOWS = 1.3
_TOWARDS_THE_DOOR = 0.3


def lamps_near(art: Art, layout: Layout, area: Area) -> list[Lamp]:
    figures = ((each, art.figure(each.kind.look)) for each in buildings_near(layout, area, lamp_reach(layout)))
    return [_lamp(each, figure) for each, figure in figures if figure.lit]


def lamp_reach(layout: Layout) -> int:
    """The most tiles from a building that its light falls on."""
    return math.ceil(_LEAST_RADIUS + longest_side(layout) * _FOR_EACH_TILE + _MOST_FOR_WINDOWS)


def _lamp(building: Building, figure: Figure) -> Lamp:
    """It is wider for a larger building and for more windows."""
    (x, y), (width, depth) = building.at, building.size
    windows = min(math.sqrt(_glowing_faces(figure)) * 0.15, _MOST_FOR_WINDOWS)
    radius = _LEAST_RADIUS + max(width, depth) * _FOR_EACH_TILE + windows
    return x + width / 2, y + depth * (0.5 + _TOWARDS_THE_DOOR), radius


@lru_cache(maxsize=256)
def _glowing_faces(figure: Figure) -> int:
    return sum(int(part.mesh.glows.sum()) for part in figure.model.parts)
