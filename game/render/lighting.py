"""Keeps the light maps true to the land and the buildings on it."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from game.base.arrays import Array
from game.render.bake import blur, sunlit
from game.render.faces import Light
from game.render.lens import Lens, overhead_lens
from game.render.light_maps import FIELD_HEIGHT_SCALE, HEIGHT_FLOOR, HEIGHT_SCALE, LEVEL_SUN, NO_MAPS, LightMaps
from game.render.meshes import INSTANCE, Land
from game.render.pipeline import Pipeline
from game.render.raster import new_buffers
from game.render.scene import Area, Scene
from game.render.stale_pages import StalePages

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
        old = self._scene
        alike = scene.land.solid.shape == old.land.solid.shape and _margin(scene) == _margin(old)
        return alike and scene.meshes is old.meshes and scene.land.pictured == old.land.pictured

    def follow(self, scene: Scene) -> None:
        """Notes what it changes."""
        old, self._scene = self._scene, scene
        for before, after in ((old.land, scene.land), (old.outskirts, scene.outskirts)):
            if before and after and before is not after:
                self._mark_land(before, after)
        if scene.painter and old.painter and scene.painter is not old.painter:
            changed = scene.painter.changes_since(old.painter)
            start = -_margin(scene)
            for stale in (self._stale_fields, *self._stale_grounds.values()):
                stale.mark((start, start, start + changed.shape[1], start + changed.shape[0]), changed)
        if scene.casters is not old.casters:
            self._mark_casters(old.casters, scene.casters)
        if scene.lamps is not old.lamps:
            for x, y, radius in {*scene.lamps} ^ {*old.lamps}:
                box = int(x - radius) - 1, int(y - radius) - 1, int(x + radius) + 1, int(y + radius) + 1
                self._stale_fields.mark(box)

    def steps_for(self, lens: Lens, maps: LightMaps) -> list[Step]:
        """What must be baked, in order, before anything is shaded through it."""
        peak = (self._scene.outskirts or self._scene.land).peak + _TALLEST_BUILDING
        # A page of the ground reads the sun map beside it, by as far as a shadow falls.
        beside = _page_side(maps.ground_scale) + 3 + peak * max(map(abs, SUN_LEAN))
        sun = self._stale_sun.take(lens, peak, beside) if self.shadows else []
        return [
            (self._bake_sun, sun),
            (partial(self._bake_ground, maps), self._stale_grounds[maps.ground_scale].take(lens, peak, 1)),
            (self._bake_fields, self._stale_fields.take(lens, peak, 1)),
        ]

    def _all_stale(self, scale: int) -> StalePages:
        return StalePages(self._corner, self._shape, _page_side(scale))

    def _new_map(self, scale: int, kind: type) -> Array:
        return np.zeros(np.multiply(self._shape, scale), kind)

    def _mark(self, area: Area) -> None:
        for stale in (self._stale_sun, self._stale_fields, *self._stale_grounds.values()):
            stale.mark(area)

    def _mark_land(self, old: Land, land: Land) -> None:
        changed = np.concatenate([np.argwhere(land.heights != old.heights), np.argwhere(land.kinds != old.kinds)])
        if len(changed):
            ys, xs = (changed - land.margin).T
            fall = math.ceil(max(land.peak, old.peak) * max(map(abs, SUN_LEAN)))
            rim = 2 + math.ceil(land.overhang)
            self._mark((xs.min() - rim, ys.min() - rim - fall, xs.max() + rim + fall, ys.max() + rim))

    def _mark_casters(self, before: Array, after: Array) -> None:
        """Widely enough to hold their shadows and their parts of the sun map."""
        scene = self._scene
        for instance in np.frombuffer(b"".join(_rows(before) ^ _rows(after)), INSTANCE):
            x, _, y = map(float, instance["origin"])
            radius = float(scene.meshes.radii[instance["mesh"]]) * float(abs(instance["axes"]).max()) * 1.01
            near = scene.land.heights[max(int(y) - 4, 0) : int(y) + 5, max(int(x) - 4, 0) : int(x) + 5]
            fall = (float(near.max()) + radius) * max(map(abs, SUN_LEAN))
            self._mark(
                (int(x - radius) - 2, int(y - radius - fall) - 2, int(x + radius + fall) + 2, int(y + radius) + 2)
            )

    def _part(self, texels: Array, page: Area) -> Array:
        scale = len(texels) // self._shape[0]
        left, top, right, bottom = ((edge - self._corner[i % 2]) * scale for i, edge in enumerate(page))
        return texels[top:bottom, left:right]

    def _overhead(
        self, pipeline: Pipeline, page: Area, scale: int, lean: tuple[float, float], ground: bool, casters: bool
    ) -> Array:
        size = ((page[2] - page[0]) * scale, (page[3] - page[1]) * scale)
        pipeline.begin(overhead_lens(page[:2], size, scale, lean), _ANY_LIGHT)
        pipeline.add_land(ground, scenery=casters)
        if casters:
            pipeline.add(self._scene.casters)
        buffers = new_buffers(*size)
        pipeline.fill(buffers)
        return np.ascontiguousarray(buffers.depth[:, : size[0]])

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
        sun = _softened(sun, scale / 24)[inner]
        covered = _softened(covered, scale / 6)[inner]
        if painter := self._scene.painter:
            texels = painter.ground(page, scale, heights, sun, covered)
        else:
            texels = (sun * (255 - covered.astype(np.uint32) // 2) * LEVEL_SUN // 255**2).astype(np.uint32) << 24
        self._part(maps.ground, page)[:] = texels

    def _bake_fields(self, pipeline: Pipeline, page: Area) -> None:
        scale = self._maps[0].field_scale
        heights = self._overhead(pipeline, page, scale, (0, 0), True, False)
        fields = (np.clip(heights, 0, 255 / FIELD_HEIGHT_SCALE) * FIELD_HEIGHT_SCALE).astype(np.uint32) << 8
        fields |= _lamplight(self._scene.lamps, page, scale)
        if painter := self._scene.painter:
            fields |= painter.water(page, scale)
        self._part(self._maps[0].fields, page)[:] = fields


def _page_side(scale: int) -> int:
    return _PAGE_TEXELS // scale


def _margin(scene: Scene) -> int:
    return scene.outskirts.margin if scene.outskirts else 0


def _lamplight(lamps: tuple[tuple[float, float, float], ...], page: Area, scale: int) -> Array:
    """The brightest pool wins, so that each stays round among its neighbours."""
    left, top, right, bottom = page
    xs = (np.arange(left * scale, right * scale) + 0.5) / scale
    ys = (np.arange(top * scale, bottom * scale) + 0.5) / scale
    light = np.zeros((len(ys), len(xs)))
    for x, y, radius in lamps:
        if left - radius < x < right + radius and top - radius < y < bottom + radius:
            np.maximum(light, 1 - ((xs - x) ** 2 + (ys[:, None] - y) ** 2) / radius**2, out=light)
    return np.asarray(light**2 * _BRIGHTEST_LAMP, np.uint32)


def _softened(values: Array, radius: float) -> Array:
    blur(values, int(radius), np.empty(values.shape[::-1], np.int16))
    return values


def _rows(instances: Array) -> set[bytes]:
    """Each instance without what can't change its shadow."""
    plain = np.zeros(len(instances), INSTANCE)
    for field in ("mesh", "draped", "axes", "origin"):
        plain[field] = instances[field]
    return set(plain.view(f"V{INSTANCE.itemsize}").tolist())
