"""Keeps the light maps true to the land and the buildings on it."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from game.base.arrays import Array
from game.render.bake import softened, sunlit
from game.render.faces import Light
from game.render.lens import Lens, overhead_lens
from game.render.light_maps import FIELD_HEIGHT_SCALE, HEIGHT_FLOOR, HEIGHT_SCALE, LEVEL_SUN, NO_MAPS, LightMaps
from game.render.meshes import chosen
from game.render.pipeline import Pipeline
from game.render.raster import CELL, new_buffers
from game.render.scene import Lamp, Scene, seen_through
from game.render.shapes import Block, Shapes, blocks_around, radii_of
from game.render.stale_pages import StalePages
from game.terrain.areas import Area, around_all, clipped, corners_in, grown, moved

Step = tuple[Callable[[Pipeline, Area], None], list[Area]]

SUN_LEAN = (-0.5, 0.8)  # the sun stands in the south-west, so shadows fall to the right at first
TOWARDS_SUN = tuple(float(part) / math.hypot(1, *SUN_LEAN) for part in (SUN_LEAN[0], 1, SUN_LEAN[1]))

_MOST_TEXELS = 11_000_000
_SCALES = (24, 16, 12, 8, 6, 4, 3, 2)
_COARSEST = 6  # texels along a tile, in the ground's smallest picture
_TEXELS_TO_A_PIXEL = 0.62  # more than this would shimmer
_PAGE_TEXELS = 216
_TALLEST_BUILDING = 4.0
_LONGEST_SHADOW = 10  # tiles, for the tallest building on the highest hill
_BRIGHTEST_LAMP = 205
_ANY_LIGHT = Light((0.0, 1.0, 0.0), (1.0, 1.0, 1.0), (1.0, 1.0, 1.0), 0.0)


class Lighting:
    def __init__(self, scene: Scene, shadows: bool) -> None:
        self.shadows = shadows
        self._scene = scene
        self._casters = [Shapes(scene.casters), Shapes(scene.decorations)]
        self._near_casters = scene.casters  # to the pages being baked
        rows, columns = scene.land.solid.shape
        rim = _margin(scene) + 1
        reach = max(_LONGEST_SHADOW, rim)
        self._corner = -rim, -reach
        self._shape = shape = rows + rim + reach, columns + rim + reach
        self._scale = scale = next((s for s in _SCALES if math.prod(shape) * s * s <= _MOST_TEXELS), _SCALES[-1])
        field_scale = max(scale // 3, 2)
        fields = self._new_map(field_scale, np.uint32)
        sun = self._new_map(scale, np.uint16) if shadows else NO_MAPS.sun
        corner = float(-rim), float(-reach)
        scales = [scale] + [scale // share for share in (2, 4) if scale // share >= _COARSEST]
        self._maps = [
            LightMaps(self._new_map(each, np.uint32), each, fields, field_scale, sun, scale, corner, SUN_LEAN)
            for each in scales
        ]
        self._stale_sun = self._all_stale(scale)
        self._stale_fields = self._all_stale(field_scale)
        self._stale_grounds = {each: self._all_stale(each) for each in scales}

    def maps_for(self, pixels_per_unit: float) -> LightMaps:
        fitting = (maps for maps in self._maps if maps.ground_scale <= pixels_per_unit * _TEXELS_TO_A_PIXEL)
        return next(fitting, self._maps[-1])

    def can_follow(self, scene: Scene) -> bool:
        """False if it is too different, and needs new light maps."""
        return scene.meshes is self._scene.meshes and scene.revisions_since(self._scene) is not None

    def follow(self, scene: Scene) -> None:
        """Notes what it changes."""
        old, self._scene = self._scene, scene
        reshaped = []
        for revision in scene.revisions_since(old) or ():
            reshaped += [block.area for block in revision.ground]
            for block in (*revision.ground, *revision.scenery):
                self._mark_shadow(block)
            for area in revision.paint:
                self._mark_picture(area)
            for area in (*revision.paint, *revision.lamps):
                self._stale_fields.mark(area)
        for number, group in enumerate((scene.casters, scene.decorations)):
            if group is not (before := self._casters[number]).instances:
                self._casters[number] = Shapes(group)
                self._mark_casters(self._casters[number].differing_from(before))
        for area in reshaped:
            self._stale_fields.mark(grown(area, 1))
        if reshaped:  # what is draped over the ground has moved with it
            near = self._casters_over(around_all(reshaped))
            for area in reshaped:
                self._mark_casters(_reaching(chosen(near, near["draped"]), scene, area))

    def steps_for(self, lens: Lens, maps: LightMaps) -> list[Step]:
        """What must be baked, in order, before anything is shaded through it."""
        scene = self._scene
        peak = max(scene.land.peak, (scene.outskirts or scene.land).peak) + _TALLEST_BUILDING
        # A page of the ground reads the sun map beside it, by as far as a shadow falls.
        beside = _page_side(maps.ground_scale) + 3 + peak * max(map(abs, SUN_LEAN))
        sun = self._stale_sun.take(lens, peak, beside) if self.shadows else []
        ground = self._stale_grounds[maps.ground_scale].take(lens, peak, 1)
        if sun or ground:
            around = grown(around_all(sun + ground), math.ceil(peak))
            self._near_casters = self._casters_over(around)
        return [
            (self._bake_sun, sun),
            (partial(self._bake_ground, maps), ground),
            (self._bake_fields, self._stale_fields.take(lens, peak, 1)),
        ]

    def _casters_over(self, area: Area) -> Array:
        return seen_through(self._lens_over(area, 1, (0, 0)), self._scene, *(each.instances for each in self._casters))

    def _all_stale(self, scale: int) -> StalePages:
        return StalePages(self._corner, self._shape, _page_side(scale))

    def _new_map(self, scale: int, kind: type) -> Array:
        return np.zeros(np.multiply(self._shape, scale), kind)

    def _mark_picture(self, area: Area) -> None:
        for stale in self._stale_grounds.values():
            stale.mark(area)

    def _mark_shadow(self, block: Block) -> None:
        """Its part of the sun map, and the ground that it may shade."""
        area, low, high = block
        self._stale_sun.mark(_swept(area, low, high))
        rows, columns = self._scene.land.solid.shape
        furthest = _swept(area, 0, high)
        floor = 0.0
        if clipped(furthest, (0, 0, columns, rows)) == furthest:
            floor = float(self._scene.land.heights[corners_in(furthest)].min())
        self._mark_picture(_swept(area, 0, max(high - floor, 0)))

    def _mark_casters(self, casters: Array) -> None:
        for block in blocks_around(casters, self._scene.meshes, self._scene.land):
            self._mark_shadow(block)

    def _part(self, texels: Array, page: Area) -> Array:
        scale = len(texels) // self._shape[0]
        left, top, right, bottom = ((edge - self._corner[i % 2]) * scale for i, edge in enumerate(page))
        return texels[top:bottom, left:right]

    def _overhead(
        self, pipeline: Pipeline, page: Area, scale: int, lean: tuple[float, float], ground: bool, casters: bool
    ) -> Array:
        lens = self._lens_over(page, scale, lean)
        left, top, right, bottom = lens.window
        start = left // CELL * CELL
        pipeline.begin(lens, _ANY_LIGHT)
        pipeline.add_land(ground, scenery=casters)
        if casters:
            pipeline.add(self._near_casters)
        buffers = new_buffers(right - start, bottom - top, start, top)
        pipeline.fill(buffers)
        return np.ascontiguousarray(buffers.depth[:, left - start : right - start])

    def _lens_over(self, area: Area, scale: int, lean: tuple[float, float]) -> Lens:
        """All share a plane, so that a texel is the same to the last bit in whichever area it is baked."""
        left, top, right, bottom = (edge * scale for edge in moved(area, -self._corner[0], -self._corner[1]))
        return overhead_lens(self._corner, (1, 1), scale, lean).through((left, top, right, bottom))

    def _bake_sun(self, pipeline: Pipeline, page: Area) -> None:
        heights = self._overhead(pipeline, page, self._scale, SUN_LEAN, True, True)
        self._part(self._maps[0].sun, page)[:] = (np.clip(heights, -HEIGHT_FLOOR, 29) + HEIGHT_FLOOR) * HEIGHT_SCALE

    def _bake_ground(self, maps: LightMaps, pipeline: Pipeline, page: Area) -> None:
        scale = maps.ground_scale
        wider = (page[0] - 1, page[1] - 1, page[2] + 1, page[3] + 1)  # room for the blurs
        inner = (slice(scale, -scale),) * 2
        heights = self._overhead(pipeline, wider, scale, (0, 0), True, False)
        sun = np.full(heights.shape, 255, np.int16)
        if self.shadows:
            start = ((wider[0] - self._corner[0]) * scale, (wider[1] - self._corner[1]) * scale)
            shift = (SUN_LEAN[0] * scale, SUN_LEAN[1] * scale)
            sunlit(heights, maps.sun, self._scale // scale, start, shift, (HEIGHT_SCALE, HEIGHT_FLOOR), sun)
        covered = (self._overhead(pipeline, wider, scale, (0, 0), False, True) > heights + 0.1) * np.int16(255)
        sun = softened(sun, scale / 24)[inner]
        covered = softened(covered, scale / 6)[inner]
        if painter := self._scene.painter:
            texels = painter.ground(page, scale, heights, sun, covered)
        else:
            texels = (sun * (255 - covered.astype(np.uint32) // 2) * LEVEL_SUN // 255**2).astype(np.uint32) << 24
        self._part(maps.ground, page)[:] = texels

    def _bake_fields(self, pipeline: Pipeline, page: Area) -> None:
        scale = self._maps[0].field_scale
        heights = self._overhead(pipeline, page, scale, (0, 0), True, False)
        fields = (np.clip(heights, 0, 255 / FIELD_HEIGHT_SCALE) * FIELD_HEIGHT_SCALE).astype(np.uint32) << 8
        if lamps := self._scene.lamps:
            fields |= _lamplight(lamps(page), page, scale)
        if painter := self._scene.painter:
            fields |= painter.water(page, scale)
        self._part(self._maps[0].fields, page)[:] = fields


def _page_side(scale: int) -> int:
    return _PAGE_TEXELS // scale


def _margin(scene: Scene) -> int:
    return scene.outskirts.margin if scene.outskirts else 0


def _swept(area: Area, low: float, high: float) -> Area:
    """Where it lands as it falls with the sunbeams by anything from `low` to `high`, with a tile more for blurs."""
    (west, east), (north, south) = (sorted((-lean * low, -lean * high)) for lean in SUN_LEAN)
    left, top, right, bottom = grown(area, 1)
    return left + math.floor(west), top + math.floor(north), right + math.ceil(east), bottom + math.ceil(south)


def _reaching(instances: Array, scene: Scene, area: Area) -> Array:
    left, top, right, bottom = area
    x, _, y = instances["origin"].T
    gap = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))
    return chosen(instances, gap <= radii_of(instances, scene.meshes))


def _lamplight(lamps: list[Lamp], page: Area, scale: int) -> Array:
    """The brightest pool wins, so that each stays round among its neighbours."""
    left, top, right, bottom = page
    xs = (np.arange(left * scale, right * scale) + 0.5) / scale
    ys = (np.arange(top * scale, bottom * scale) + 0.5) / scale
    light = np.zeros((len(ys), len(xs)))
    for x, y, radius in lamps:
        if left - radius < x < right + radius and top - radius < y < bottom + radius:
            np.maximum(light, 1 - ((xs - x) ** 2 + (ys[:, None] - y) ** 2) / radius**2, out=light)
    return np.asarray(light**2 * _BRIGHTEST_LAMP, np.uint32)
