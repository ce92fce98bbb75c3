"""All of a scene that comes from the land and the hour: ground, outskirts, ways, lamplight and sky."""

import math
from dataclasses import replace
from functools import lru_cache

from game.content.landscapes import Landscape
from game.content.map_art.model import MapArt
from game.render.scene import Scene, on_level_ground
from game.render.shade import NO_FOG, Fog
from game.scene.art import Art, Figure
from game.scene.daylight import dimmed, light_at, low_sky_at, sky_at, town_light_at, unit_light_at
from game.scene.land.outskirts import MARGIN, has_outskirts, with_outskirts
from game.scene.land.painter import Painter
from game.scene.land.surface import land_of
from game.scene.land.tile_fields import tile_fields
from game.scene.land.tract import Tract
from game.scene.land.ways import ways_of
from game.scene.map_pieces import MapPieces
from game.sim.entities import Building
from game.sim.layout import Layout
from game.terrain import Terrain

_BUILDING_GRID = 0.14
_LAMP_REACH = 1.15
_TOWARDS_THE_DOOR = 0.3


class Countryside:
    """A Tiled map's own art takes the place of our picture of the ground, and of the outskirts."""

    def __init__(self, art: Art, terrain: Terrain, landscape: Landscape, map_art: MapArt | None) -> None:
        self._art = art
        self._landscape = landscape
        self._given_sky = map_art.backdrop if map_art else None
        self._pieces = MapPieces(art, map_art, terrain) if map_art and map_art.kinds else None
        self._tract = tract = Tract(terrain, art, landscape)
        self._lamps: tuple[tuple[float, float, float], ...] = ()
        self._outskirts = self._painter = None
        self._fog = NO_FOG
        if self._pieces:
            self.land = self._pieces.land
            return
        if surrounded := has_outskirts(terrain):
            tract = Tract(with_outskirts(terrain, landscape.outskirts), art, landscape, MARGIN)
            self._outskirts = land_of(tract, pictured=True, sided=False)
            if not tract.at_sea:
                floor = float(self._outskirts.heights[[0, -1]].mean()) + 0.6
                self._fog = Fog(0, (float(terrain.width), float(terrain.height)), tract.haze_reach, floor)
        self.land = land_of(self._tract, pictured=True, sided=not surrounded)
        self._painter = Painter(tract, tile_fields(tract))

    def follow(self, layout: Layout) -> None:
        figures = ((each, self._art.figure(each.kind.look)) for each in layout.buildings.values())
        self._lamps = tuple(_lamp(each, figure) for each, figure in figures if figure.lit)
        if self._pieces:
            self._pieces.make_room(layout)
        if self._painter:
            self._painter = replace(self._painter, ways=ways_of(self._painter.tract, layout))

    def scene(self, darkness: float, clock: float, grid: bool) -> Scene:
        """With nothing yet standing on it."""
        pieces = self._pieces
        return Scene(
            land=self.land,
            meshes=pieces.meshes.meshes if pieces else self._art.meshes,
            light=light_at(darkness, self._landscape),
            backdrop=self._backdrop(darkness),
            grid=_BUILDING_GRID * grid,
            painter=self._painter,
            outskirts=self._outskirts,
            fog=self._fog._replace(colour=self._distance(darkness)),
            lamps=self._lamps,
            town_light=town_light_at(darkness, self._landscape),
            unit_light=unit_light_at(darkness, self._landscape),
            foam=self._tract.colour("foam"),
            clock=clock,
            tile_art=pieces.tile_art if pieces else None,
            frames=pieces.meshes.at(clock) if pieces else None,
        )

    def _backdrop(self, darkness: float) -> tuple[int, int]:
        if self._given_sky is not None:
            return (dimmed(self._given_sky, darkness),) * 2
        sky = sky_at(darkness, self._landscape)
        if self._outskirts and not self._tract.at_sea:
            return sky, self._distance(darkness)
        low = low_sky_at(darkness, self._art.palette)
        return sky, (sky >> 1 & 0x7F7F7F) + (low >> 1 & 0x7F7F7F) if self._outskirts else low

    def _distance(self, darkness: float) -> int:
        light = light_at(darkness, self._landscape)
        return on_level_ground(self._tract.colour("distance"), light, wet=self._tract.at_sea)


def _lamp(building: Building, figure: Figure) -> tuple[float, float, float]:
    """A pool at its door, which is wider for a larger building and for more windows."""
    (x, y), (width, depth) = building.at, building.size
    radius = _LAMP_REACH + max(width, depth) * 0.4 + min(math.sqrt(_glowing_faces(figure)) * 0.15, 1.3)
    return x + width / 2, y + depth * (0.5 + _TOWARDS_THE_DOOR), radius


@lru_cache(maxsize=256)
def _glowing_faces(figure: Figure) -> int:
    return sum(int(part.mesh.glows.sum()) for part in figure.model.parts)
