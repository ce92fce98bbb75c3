"""Paints the ground's picture: grounds that blend, curved shores, relief, ways, the border and the haze beyond it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array
from game.render.light_maps import LEVEL_SUN, SHORE_SCALE, SHORELINE
from game.scene.land.cliffs import STRATUM, strata
from game.scene.land.noise import eased, fine_noise
from game.scene.land.tile_fields import FIELD_REACH, FIELDS, spread_out, sunlight_on, tile_fields
from game.scene.land.tract import Tract, channels, evened, packed
from game.scene.land.ways import Stroke, distance_from, ways_in
from game.sim.layout import Layout
from game.terrain import STEP, GroundKind
from game.terrain.areas import Area, area_around, grown, moved, tile_count, tiles_in

_CLIFF_SLOPE = 0.73  # just over the steepest that can be walked
_MOST_COMPARED = 10_000  # tiles
_DULLING = np.array([0.2, 0.19, 0.16], np.float32)[:, None, None]
_TERRACE = (0, 0.1, 0.4, 0.55, 0.9, 1), (-0.03, 0.045, 0, 0, -0.085, -0.03)  # brightness, up one step


@dataclass(frozen=True, eq=False)
class Painter:
    """It keeps nothing, and works out each area from the tiles and the buildings near it."""

    tract: Tract
    usual_height: int  # in steps; higher ground is drier
    layout: Layout | None = None

    def ground(self, area: Area, scale: int, heights: Array, sunlight: Array, covered: Array) -> Array:
        tiles = self._tiles(area)
        if tiles["haze"].min() == 1:
            return np.full(sunlight.shape, LEVEL_SUN << 24 | self.tract.colour("distance"), np.uint32)
        page = _Page(self.tract, tiles, area, scale)
        page.paint_grounds()
        page.paint_terraces()
        page.paint_cliffs(heights)
        page.paint_ways(ways_in(self.tract, self.layout, area) if self.layout else ())
        page.paint_water()
        page.paint_own_colours()
        page.add_shadows(sunlight, covered)
        page.paint_outskirts()
        return np.asarray((page.sun + 0.5).astype(np.uint32) << 24 | packed(page.colours))

    def water(self, area: Area, scale: int) -> Array:
        margin = self.tract.margin
        near = self.tract.terrain.ground[tiles_in(self.tract.within(grown(moved(area, margin, margin), 2)))]
        if not any(self.tract.terrain.grounds[number].water for number in np.unique(near).tolist()):
            return np.zeros((), np.uint32)
        tiles = self._tiles(area)
        clear = 1 - spread_out(tiles["haze"], scale)
        # A river counts as dry in the haze, so that by night too it ends in the colour of the distance.
        fading = 1 if self.tract.at_sea else eased(clear * 2 - 0.4)
        shore = _shore(tiles, area, scale) * SHORE_SCALE * fading + SHORELINE
        swell = (128 + fine_noise(area, scale, 0.8, 4) * 42) * (0.45 + clear * 0.55)
        return np.asarray(swell.clip(0, 255).astype(np.uint32) << 24 | shore.clip(0, 255).astype(np.uint32) << 16)

    def differing_from(self, other: "Painter", changed: Area) -> list[Area]:
        """Where on the map they paint differently, since their tracts differ in the `changed` area of them."""
        margin = self.tract.margin
        near = moved(grown(changed, FIELD_REACH), -margin, -margin)
        if tile_count(near) > _MOST_COMPARED:
            return [grown(near, 1)]
        ours, theirs = (painter._tiles(near).view(f"V{FIELDS.itemsize}") for painter in (self, other))
        y, x = np.nonzero(ours != theirs)
        return [grown(area_around(x + near[0] - 1, y + near[1] - 1), 1)] if len(x) else []

    def _tiles(self, area: Area) -> Array:
        """With a rim of one."""
        margin = self.tract.margin
        return tile_fields(self.tract, grown(moved(area, margin, margin), 1), self.usual_height)


def _shore(tiles: Array, area: Area, scale: int) -> Array:
    """Tiles out from it."""
    return np.asarray(spread_out(tiles["shore"], scale) + fine_noise(area, scale, 1.0) * 0.045)


class _Page:
    """One area's colours, [3, y, x], and its sunlight. Each coat leaves alone the texels that it has nothing for."""

    def __init__(self, tract: Tract, tiles: Array, area: Area, scale: int) -> None:
        self._tract = tract
        self._tiles = tiles
        self._area = area
        self._scale = scale
        self._edges = fine_noise(area, scale, 0.45, 1)
        self._grain = fine_noise(area, scale, 0.14, 2)
        self._crisp = scale / 1.6  # turns a distance in tiles into an edge that is just smooth
        self.colours = np.zeros((3, *self._grain.shape), np.float32)
        self.sun = self._spread("sun")

    def paint_grounds(self) -> None:
        patches = fine_noise(self._area, self._scale, 1.7, 3) + self._edges * 0.22 + self._grain * 0.06
        patches = eased(patches * 7 - 3.5) - eased(patches * -7 - 3.5)
        dryness = self._spread("dryness") + patches * 0.16

        def colour(ground: GroundKind) -> Array:
            colours = self._rgb(ground.colour)
            for name, share in ((ground.dry_colour, dryness), (ground.lush_colour, -dryness)):
                if name:
                    colours = colours + (self._rgb(name) - self._rgb(ground.colour)) * share.clip(0, 1)
            return colours

        self.colours += self._blended(lambda ground: ground.solid and not ground.water, colour)
        self.colours *= self._spread("tone") + patches * 0.012 + self._grain * 0.005

    def paint_terraces(self) -> None:
        """Each step up is a little lighter, above a darker line, so that a gentle hill has a shape."""
        if np.ptp(self._tiles["level"]) or self._tiles["level"][0, 0] % STEP:
            within = (self._spread("level") / STEP + self._edges.clip(-2, 2) * 0.03 + 0.475) % 1
            gentle = 1 - eased(self._spread("steep") * 12)
            self.colours *= 1 + np.interp(within, *_TERRACE).astype(np.float32) * gentle

    def paint_cliffs(self, heights: Array) -> None:
        """In bands, with scree at their feet."""
        if not self._tiles["cliff"].any():
            return
        scale = self._scale
        inner = np.s_[scale:-scale, scale:-scale]
        level = np.maximum(heights[inner], -1)
        south, east = np.gradient(np.maximum(heights, -99), np.float32(1 / scale))
        slope = np.sqrt(east * east + south * south)
        slope[slope > 40] = 0  # beside a hole
        # Drawn in from its edges, where the ledges leave it bare.
        slope = np.minimum.reduce(
            [np.roll(slope, way * (scale // 8), axis)[inner] for way in (-1, 1) for axis in (0, 1)]
        )
        east, south = east[inner], south[inner]
        wobbled = level / STEP + self._edges * 0.09
        steep = self._spread("steep")
        foot = eased((self._spread("level") - level) * 12)
        scree = eased((steep * (0.42 + foot * 0.58) + self._edges * 0.04 - 0.36) * 22) * (steep > 0)
        self._mix(
            self._rgb("cliff") * (1 + eased(self._grain * 3 - 2) * 0.14 - eased(-self._grain * 3 - 2) * 0.18),
            scree * 0.8,
        )
        rock = eased((slope - _CLIFF_SLOPE) * 30)
        bands = strata(self._tract).T
        self._mix(bands[:, np.floor(wobbled * (2 / STRATUM)).astype(np.intp) % bands.shape[1]], rock)
        self.sun += (sunlight_on(east, south) - self.sun) * rock

    def paint_ways(self, ways: Iterable[Stroke]) -> None:
        for (colour, opacity), distance in distance_from(ways, self._area, self._scale):
            ragged = distance + self._edges * 0.022 + self._grain * 0.008
            worn = 0.82 + eased(ragged * -9) * 0.19 - eased(self._grain * 4 - 6) * 0.1
            edge = self._crisp if opacity == 1 else 4
            self._mix(channels(colour)[:, None, None] * worn, eased(0.5 - ragged * edge) * opacity)

    def paint_water(self) -> None:
        if not (self._tiles["shore"] > 0).any():
            return
        shore = _shore(self._tiles, self._area, self._scale)
        near = spread_out(self._tiles["shore"] > 0, self._scale) > 0
        bank = eased((shore + 0.2 + self._edges * 0.03) * self._crisp) * near
        self._mix(self._rgb("bank") * (1 - eased(shore * 14 + 1.3) * 0.16), bank * 0.9)
        depth = eased(shore / 2.6 + self._edges * 0.015)

        def colour(ground: GroundKind) -> Array:
            own = self._rgb(ground.colour)
            colours = own + (self._rgb(ground.deep_colour or ground.colour) - own) * depth
            shallow = (own * 0.5 + self._rgb("bank") * 0.2 + self._rgb("foam") * 0.3) - colours
            return np.asarray(colours + shallow * eased(1 - shore * 1.7))

        wet = eased(shore * self._crisp * 0.7 + 0.5) * near
        self._mix(self._blended(lambda ground: ground.water, colour), wet)
        self._mix(self._rgb("foam"), wet * eased((0.07 + self._edges * 0.02 - shore) * self._crisp * 0.55 + 0.5) * 0.6)

    def paint_own_colours(self) -> None:
        own = self._tiles["own"]
        if own.any():
            self.colours *= 1 - spread_out(own != 0, self._scale, sharp=True)
            self.colours += [spread_out(channel, self._scale, sharp=True) for channel in evened(own)]

    def add_shadows(self, sunlight: Array, covered: Array) -> None:
        self.sun *= sunlight.astype(np.float32) / 255
        self.colours *= 1 - covered.astype(np.float32) * np.array([0.46, 0.42, 0.32], np.float32)[:, None, None] / 255

    def paint_outskirts(self) -> None:
        """They are darker than the map, and a dashed line marks its border."""
        margin = self._tract.margin
        left, top, right, bottom = self._area
        rows, columns = np.subtract(self._tract.terrain.ground.shape, 2 * margin).tolist()
        if not margin or (min(left, top) > 0 and right < columns and bottom < rows):
            return
        xs = ((np.arange(left * self._scale, right * self._scale) + 0.5) / self._scale).astype(np.float32)
        ys = ((np.arange(top * self._scale, bottom * self._scale) + 0.5) / self._scale).astype(np.float32)[:, None]
        outside = np.maximum(np.maximum(-xs, xs - columns), np.maximum(-ys, ys - rows))
        # Over water it comes on slowly, or it would look like a seam.
        sharpness = self._crisp * (1 - eased(self._spread("shore") * 4 + 0.6)) + 0.25
        self.colours *= 1 - _DULLING * eased(outside * sharpness) * (1 - eased(outside / 6) * 0.55)
        dashes = (abs(xs % 1 - 0.5) < 0.3) | (abs(ys % 1 - 0.5) < 0.3)
        self._mix(self._rgb("border"), eased((0.045 - abs(outside - 0.06)) * self._crisp + 0.5) * dashes * 0.65)
        haze = self._spread("haze").clip(0, 1)
        self._mix(self._rgb("distance"), haze)
        self.sun += (LEVEL_SUN - self.sun) * haze

    def _blended(self, test: Callable[[GroundKind], bool], colour: Callable[[GroundKind], Array]) -> Array:
        """Each texel takes the colour of the ground that is strongest there, and of any that comes close."""
        tiles = self._tiles
        grounds = self._tract.terrain.grounds
        numbers = [number for number in np.unique(tiles["ground"]).tolist() if test(grounds[number])]
        weights = [
            spread_out((tiles["ground"] == number) * tiles["strength"], self._scale)
            * (1 + (self._edges * 0.11 + self._grain * 0.035) * np.float32(np.cos(number * 2.4)))
            for number in numbers
        ]
        least = np.maximum.reduce(weights) * np.float32(0.72) if weights else 0
        weights = [np.maximum(weight - least, 0) for weight in weights]
        total = np.maximum(sum(weights), np.float32(1e-9))
        return np.asarray(
            sum(colour(grounds[n]) * (weight / total) for n, weight in zip(numbers, weights, strict=True))
        )

    def _spread(self, name: str) -> Array:
        return spread_out(self._tiles[name], self._scale)

    def _rgb(self, name: str) -> Array:
        return self._tract.rgb(name)[:, None, None]

    def _mix(self, colours: Array, share: Array) -> None:
        self.colours += (colours - self.colours) * share
