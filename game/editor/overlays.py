"""The editor's overlays: facts about the level, drawn on the ground near the view."""

from collections.abc import Collection

import numpy as np

from game.base.arrays import Array, Mask
from game.base.lines import Line, Tone
from game.content.footprints import suits
from game.content.rules import SUBTILE
from game.content.scenario.conditions import Area
from game.editor.part import Part, Request
from game.editor.state import EditorState
from game.editor.trigger_places import trigger_places
from game.scene import indicators
from game.scene.art import Art
from game.scene.flyways import flyway_marks
from game.scene.marks import marks
from game.scene.preview import Preview, Tag
from game.sim.layout import weapon_range
from game.sim.sight import building_sight
from game.sim.survey import sites_for, tiles_gathered, window_sums
from game.sim.systems import economy, raids
from game.sim.world import World
from game.terrain import STEP, Tile
from game.view.pointer import Pointer

OVERLAYS = ("Grid", "Heights", "Walkable", "Buildable", "Reachable", "Raid routes", "Tower cover", "Yield")

_REACH = 40  # tiles from the middle of the view
_SNAP = 4  # the middle moves in steps of this many tiles, so that the marks can be kept while panning
_MOST_TRIGGER_PLACES = 30  # the nearest
_MOST_TAGS_AT_A_PLACE = 3
_TRIGGER_TONE = Tone.WARNING
_PALE = 600  # red, green and blue together, above which white doesn't show on a ground


class Overlays(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self.shown: set[str] = set()
        self._last: tuple[object, Preview] | None = None

    def act(self, request: Request) -> bool:
        if request in OVERLAYS:
            self.shown ^= {str(request)}
        return request in OVERLAYS

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        art, world, middle = self._state.art, self._state.world, self._state.middle_tile()
        x, y = (round(part / _SNAP) * _SNAP for part in middle)
        key = (art, world, x, y, sorted(self.shown))
        if self._last is None or self._last[0] != key:
            self._last = key, _OverlayPainter(art, world, (x, y)).paint(self.shown)
        preview.marks += self._last[1].marks
        preview.tags += self._last[1].tags
        preview.grid |= "Grid" in self.shown or "Heights" in self.shown


class _OverlayPainter:
    def __init__(self, art: Art, world: World, middle: Tile) -> None:
        self._art = art
        self._world = world
        self._middle = middle
        self._preview = Preview()
        self._ys, self._xs = np.ogrid[: world.terrain.height, : world.terrain.width]
        self._near = (abs(self._xs - middle[0]) <= _REACH) & (abs(self._ys - middle[1]) <= _REACH) & world.terrain.solid
        self._pale = world.terrain.where(lambda ground: sum(art.colour(ground.colour).to_bytes(3)) > _PALE)

    def paint(self, shown: Collection[str]) -> Preview:
        painters = (
            self._grid,
            self._heights,
            self._walkable,
            self._buildable,
            self._reachable,
            self._routes,
            self._cover,
            self._yield,
        )
        self._triggers()
        for name, painter in zip(OVERLAYS, painters, strict=True):
            if name in shown:
                painter()
        return self._preview

    def _fill(
        self, area: Mask, tone: int, shape: str = "tile", size: float = 1.0, opacity: Array | int = 130, layer: int = 0
    ) -> None:
        area = area & self._near
        places = np.argwhere(area)[:, ::-1] + 0.5
        opacities = np.broadcast_to(opacity, area.shape)[area]
        self._preview.marks.append(marks(self._art, shape, places, tone, opacities, size, layer=layer))

    def _lattice(self, offset: int) -> list[Tile]:
        spots = [
            (self._middle[0] + dx * _SNAP + offset, self._middle[1] + dy * _SNAP + offset)
            for dx in range(-3, 4)
            for dy in range(-3, 4)
        ]
        return list(filter(self._world.terrain.contains, spots))

    def _triggers(self) -> None:
        texts: dict[Area, list[str]] = {}
        for place in trigger_places(self._world.level):
            texts.setdefault(place.area, []).append(place.text)
        for area in sorted(texts, key=self._distance)[:_MOST_TRIGGER_PLACES]:
            self._preview.marks.append(indicators.area_outline(self._art, area, _TRIGGER_TONE))
            corner = area.right + 1, area.bottom + 1  # since a goal's flag may stand in the middle
            point = corner[0], float(self._world.terrain.surface(*corner)), corner[1]
            shown = list(dict.fromkeys(texts[area]))[:_MOST_TAGS_AT_A_PLACE]
            self._preview.tags += [Tag(point, Line(text, _TRIGGER_TONE), 0.85) for text in shown]

    def _distance(self, area: Area) -> int:
        x, y = self._middle
        return max(area.left - x, x - area.right, area.top - y, y - area.bottom)

    def _grid(self) -> None:
        self._preview.tags += [
            Tag(self._world.terrain.centre(tile), Line(f"{tile[0]},{tile[1]}"), 0.8) for tile in self._lattice(0)
        ]

    def _heights(self) -> None:
        terrain = self._world.terrain
        low, high = terrain.height_range
        heights = terrain.heights[:-1, :-1].astype(int)
        paleness = (heights - low) * 170 // max(high - low, 1) + heights % 2 * 30
        self._fill(~self._pale, Tone.PLAIN, opacity=paleness)
        self._fill(self._pale, Tone.SHADOW, opacity=(200 - paleness) * 2 // 3)
        for x, y in self._lattice(_SNAP // 2):
            self._preview.tags.append(Tag((x, heights[y, x] * STEP, y), Line(str(heights[y, x]), Tone.GOLD), 0.8))

    def _walkable(self) -> None:
        self._fill(self._world.layout.friends.weights[1:-1, 1:-1] <= 0, Tone.BAD, opacity=190, layer=1)

    def _buildable(self) -> None:
        """Small dots where one of the smallest buildings fits, and large ones where a larger one does."""
        terrain = self._world.terrain
        free = self._world.layout.occupants == 0
        alike = {
            (kind.size, *(suits(ground, kind) for ground in terrain.grounds)): kind
            for kind in self._world.rules.buildable
            if kind.stands_on == "level"
        }
        smallest = min((min(kind.size) for kind in alike.values()), default=0)
        covered: dict[float, Mask] = {}
        for kind in alike.values():
            size = 0.25 if min(kind.size) == smallest else 0.7
            fits = window_sums(sites_for(terrain, kind, free)[::-1, ::-1], kind.size)[::-1, ::-1] > 0
            covered[size] = covered.get(size, fits) | fits
        for size, area in covered.items():
            self._fill(area & ~self._pale, Tone.PLAIN, size=size, layer=2)
            self._fill(area & self._pale, Tone.SHADOW, size=size, opacity=90, layer=2)

    def _reachable(self) -> None:
        if heart := self._world.layout.heart:
            self._fill(self._world.layout.friends.region_mask(heart.surroundings), 0x3070FF, opacity=100)

    def _routes(self) -> None:
        nights = sorted({raid.night for raid in self._world.level.raids})
        approaches = [approach for night in nights for approach in raids.approaches(self._world.layout, night)]
        on_foot = [approach for approach in approaches if not approach.kind.flies]
        self._preview.marks += indicators.raid_routes(self._art, on_foot, 0)
        self._preview.marks += flyway_marks(self._art, self._world.layout, approaches, 0)

    def _cover(self) -> None:
        towers = np.zeros(self._near.shape, int)
        for building in self._world.buildings.values():
            if building.kind.weapon and building.kind.weapon.follows_land:
                for column, row in building_sight(self._world.layout, building).tiles:
                    towers[row, column] += 1
            elif reach := weapon_range(self._world.terrain, building):
                x, y = (part / SUBTILE - 0.5 for part in building.centre)
                towers += np.hypot(self._xs - x, self._ys - y) <= reach / SUBTILE
        self._fill(towers > 0, Tone.GOOD, opacity=np.minimum(70 + towers * 45, 220), layer=1)

    def _yield(self) -> None:
        """Each site in the colour of what it would gather most of, and stronger for more."""
        world = self._world
        layout = self._world.layout
        grounds = world.terrain.grounds
        worths: dict[str, Array] = {}
        for kind in world.rules.buildable:
            if gathers := kind.gathers:
                tiles = tiles_gathered(world.terrain, kind, economy.gatherable(layout, gathers, np.s_[:, :]))
                gain = tiles * gathers.per_tile * sites_for(world.terrain, kind, layout.occupants == 0) // 100
                # Open land is everywhere, so what is gathered from it gives way to any fair site for the rest.
                worth = gain * (4 if any(grounds[number].walkable for number in gathers.grounds(grounds)) else 14)
                worths[gathers.resource] = np.maximum(worths.get(gathers.resource, 0), worth)
        best = np.max(list(worths.values()), axis=0, initial=0)
        self._fill(
            (best > 0) & self._pale, Tone.SHADOW, "frame", 0.9, opacity=110, layer=3
        )  # a pale colour needs a rim
        for name, worth in worths.items():
            colour = self._art.colour(world.rules.resources[name].colour)
            self._fill((worth > 0) & (worth == best), colour, size=0.85, opacity=np.minimum(40 + worth, 240), layer=2)
        for key, harvest in economy.forecast(world).harvests.items():
            text = ", ".join(f"+{n} {world.rules.resources[name].label}" for name, n in harvest.potential.items())
            self._preview.tags.append(Tag(world.terrain.centre(world.buildings[key].at), Line(text, Tone.GOOD)))
