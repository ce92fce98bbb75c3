"""All of a scene that comes from the land and the hour: ground, outskirts, ways, lamplight and sky."""

from dataclasses import replace
from functools import partial

from game.content.landscapes import Landscape
from game.content.map_art.model import MapArt
from game.render.meshes import Land
from game.render.revisions import Revision
from game.render.scene import Scene, on_level_ground
from game.render.shade import NO_FOG, Fog
from game.scene.art import Art
from game.scene.daylight import dimmed, light_at, low_sky_at, sky_at, town_light_at, unit_light_at
from game.scene.land.lamps import lamp_reach, lamps_near
from game.scene.land.nearby import areas_around, buildings_changed, buildings_flooded_or_drained
from game.scene.land.outskirts import MARGIN, has_outskirts, with_outskirts, with_outskirts_again
from game.scene.land.painter import Painter
from game.scene.land.surface import Surface
from game.scene.land.tract import Tract
from game.scene.land.usual_height import UsualHeight
from game.scene.land.ways import way_reach
from game.scene.map_pieces import MapPieces
from game.sim.layout import Layout
from game.terrain import Terrain
from game.terrain.areas import Area, grown

_BUILDING_GRID = 0.14


class Countryside:
    """A Tiled map's own art takes the place of our picture of the ground, and of the outskirts."""

    def __init__(self, art: Art, terrain: Terrain, landscape: Landscape, map_art: MapArt | None) -> None:
        self._art = art
        self._landscape = landscape
        self._given_sky = map_art.backdrop if map_art else None
        self._pieces = MapPieces(art, map_art, terrain) if map_art and map_art.kinds else None
        self._tract = tract = Tract(terrain, art, landscape)
        self._layout: Layout | None = None
        self._revision = Revision()
        self._outskirts: Surface | None = None
        self._painter: Painter | None = None
        if self._pieces:
            return
        if surrounded := has_outskirts(terrain):
            tract = Tract(with_outskirts(terrain, landscape.outskirts), art, landscape, MARGIN)
            self._outskirts = Surface(tract, pictured=True, sided=False)
        self._surface = Surface(self._tract, pictured=True, sided=not surrounded)
        self._usual_height = UsualHeight(terrain)
        self._painter = Painter(tract, self._usual_height.steps)

    @property
    def land(self) -> Land:
        return (self._pieces or self._surface).land

    def can_take(self, terrain: Terrain) -> bool:
        """False if it is too different, and needs a new countryside."""
        old = self._tract.terrain
        if self._pieces:
            return terrain.matches(old)
        alike = terrain.area == old.area and terrain.grounds == old.grounds
        return alike and has_outskirts(terrain) == (self._outskirts is not None)

    def take(self, terrain: Terrain) -> None:
        """Remakes only what lies near the tiles that have changed."""
        old, self._tract = self._tract.terrain, replace(self._tract, terrain=terrain)
        if self._painter is None or not (changed := terrain.changes_from(old).areas):
            return
        revision = self._revise()
        tract = self._tract
        self._surface.take(tract, changed, revision)
        if outskirts := self._outskirts:
            wide, changed = with_outskirts_again(terrain, self._landscape.outskirts, old, outskirts.tract.terrain)
            tract = replace(outskirts.tract, terrain=wide)
            outskirts.take(tract, changed, revision)
        self._usual_height.follow(old, terrain)
        before = self._painter
        self._painter = replace(before, tract=tract, usual_height=self._usual_height.steps)
        if self._painter.usual_height != before.usual_height:
            revision.paint.append(self._everywhere)
        else:
            revision.paint += [part for area in changed for part in self._painter.differing_from(before, area)]

    def follow(self, layout: Layout) -> None:
        old, self._layout = self._layout, layout
        revision = self._revise()
        if self._pieces:
            self._pieces.make_room(layout)
        if self._painter:
            self._painter = replace(self._painter, layout=layout)
        if old is None:
            revision.paint.append(self._everywhere)
            return
        changed = buildings_changed(old, layout)
        lit = [building for building in changed if self._art.figure(building.kind.look).lit]
        revision.lamps += [grown(area, max(lamp_reach(old), lamp_reach(layout))) for area in areas_around(lit)]
        if self._painter:
            changed += buildings_flooded_or_drained(old.terrain, layout) if layout.terrain is not old.terrain else []
            revision.paint += [grown(area, max(way_reach(old), way_reach(layout))) for area in areas_around(changed)]

    def _revise(self) -> Revision:
        last, self._revision = self._revision, Revision()
        last.next = self._revision
        return self._revision

    @property
    def _everywhere(self) -> Area:
        return grown(self._tract.terrain.area, MARGIN + 1)

    def scene(self, darkness: float, clock: float, grid: bool) -> Scene:
        """With nothing yet standing on it."""
        pieces = self._pieces
        return Scene(
            land=self.land,
            meshes=pieces.meshes.meshes if pieces else self._art.meshes,
            light=light_at(darkness, self._landscape),
            backdrop=self._backdrop(darkness),
            grid=_BUILDING_GRID * grid,
            revision=self._revision,
            painter=self._painter,
            outskirts=self._outskirts.land if self._outskirts else None,
            fog=self._fog(darkness),
            lamps=partial(lamps_near, self._art, self._layout) if self._layout else None,
            town_light=town_light_at(darkness, self._landscape),
            unit_light=unit_light_at(darkness, self._landscape),
            foam=self._tract.colour("foam"),
            clock=clock,
            tile_art=pieces.tile_art if pieces else None,
            frames=pieces.meshes.at(clock) if pieces else None,
        )

    def _fog(self, darkness: float) -> Fog:
        colour = self._distance(darkness)
        if not self._outskirts or self._tract.at_sea:
            return NO_FOG._replace(colour=colour)
        terrain = self._tract.terrain
        floor = float(self._outskirts.land.heights[[0, -1]].mean()) + 0.6
        return Fog(colour, (float(terrain.width), float(terrain.height)), self._outskirts.tract.haze_reach, floor)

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
