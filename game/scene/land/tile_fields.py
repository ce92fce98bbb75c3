"""What the ground's picture needs to know of each tile, and how that is spread over texels."""

from functools import cache

import numpy as np

from game.base.arrays import Array, Mask
from game.render.bake import spread
from game.render.light_maps import LEVEL_SUN
from game.render.lighting import TOWARDS_SUN
from game.scene.land.noise import drift, mean_around, padded
from game.scene.land.tract import Tract
from game.terrain import MAX_SLOPE, STEP, Terrain
from game.terrain.areas import Area, corners_in, grown, tiles_in

FIELDS = np.dtype(
    [("ground", np.uint8), ("cliff", np.bool_), ("own", np.uint32)]
    + [(name, np.float32) for name in ("strength", "shore", "dryness", "tone", "sun", "steep", "level", "haze")]
)

FIELD_REACH = 4  # tiles within which one's fields depend on another

_DEEPEST = 4  # tiles from the shore
_EXAGGERATION = 2.4  # of slopes, in their light


def tile_fields(tract: Tract, area: Area, usual_height: int) -> Array:
    """An area may reach off the tract, where its edge is repeated."""
    left, top, right, bottom = area
    width, height = tract.terrain.width, tract.terrain.height
    around = tract.within(grown((min(left, width), min(top, height), max(right, 0), max(bottom, 0)), FIELD_REACH + 1))
    rows = _fields(tract, around, usual_height).take(np.arange(top, bottom) - around[1], 0, mode="clip")
    return rows.take(np.arange(left, right) - around[0], 1, mode="clip")


def _fields(tract: Tract, area: Area, usual_height: int) -> Array:
    """As if the land ended with the area."""
    whole, tiles = tract.terrain, tiles_in(area)
    terrain = Terrain(whole.ground[tiles], whole.heights[corners_in(area)], whole.grounds)
    fields = np.zeros(terrain.ground.shape, FIELDS)
    fields["ground"] = terrain.ground
    fields["own"] = 0 if whole.colours is None else whole.colours[tiles]
    # A tile with few of its kind beside it counts for more, or curving would shrink it away.
    alike = sum(side == terrain.ground for side in _sides(terrain.ground))
    strength = np.array([1.9, 1.5, 1.15, 1, 1], np.float32)[alike]
    fields["strength"] = np.where(alike > 0, 1 + (strength - 1) * 0.3, strength)
    fields["shore"] = np.where(terrain.water, _distance_into(terrain.water) * strength, -0.5 * strength)
    corners = terrain.heights.astype(np.float32)
    level = (corners[1:, 1:] + corners[1:, :-1] + corners[:-1, 1:] + corners[:-1, :-1]) / 4
    steep = terrain.slope > MAX_SLOPE
    rise = level - np.float32(usual_height)
    relief = level - mean_around(mean_around(level, 2), 2)
    fields["dryness"] = np.clip(rise * 0.13 + relief * 0.2 + drift(*tract.places(area), 6, 10) * 0.25, -1, 1)
    fields["tone"] = 1 + np.clip(rise * 0.012, -0.08, 0.03) + np.clip(relief * 0.05, -0.13, 0.025)
    fields["sun"] = _sunward(corners, steep)
    fields["tone"] += np.minimum(fields["sun"] - LEVEL_SUN, 0) * 0.0009 - mean_around(steep, 1) * (relief < 0) * 0.22
    fields["cliff"] = steep
    fields["steep"] = steep & ~terrain.water
    fields["level"] = level * STEP
    fields["haze"] = tract.haze[tiles]
    return fields


def spread_out(tiles: Array, scale: int, sharp: bool = False) -> Array:
    """A value for each texel, from tiles that have a rim of one: along curves, or `sharp` with soft edges."""
    rows, columns = tiles.shape
    out = np.empty(((rows - 2) * scale, (columns - 2) * scale), np.float32)
    room = np.empty((rows, out.shape[1]), np.float32)
    spread(np.array(tiles, np.float32), _weights(scale, sharp), room, out)
    return out


@cache
def _weights(scale: int, sharp: bool) -> Array:
    along = (np.arange(scale) + 0.5) / scale
    sides = [np.maximum(0.5 - part * 4, 0) if sharp else (1 - part) ** 2 / 2 for part in (along, 1 - along)]
    return np.array([sides[0], 1 - sides[0] - sides[1], sides[1]], np.float32)


def _sides(grid: Array) -> tuple[Array, ...]:
    wider = padded(grid, 1)
    return wider[1:-1, 2:], wider[2:, 1:-1], wider[1:-1, :-2], wider[:-2, 1:-1]


def _distance_into(area: Mask) -> Array:
    distance = np.where(area, np.float32(_DEEPEST), np.float32(-0.5))
    for _ in range(_DEEPEST if area.any() else 0):
        distance = np.minimum(distance, np.minimum.reduce(_sides(distance)) + 1)
    return distance


def _sunward(corners: Array, steep: Mask) -> Array:
    """Heights are whole steps, so a gentle slope is a staircase. It is lit as the hillside round it, less cliffs."""
    across = np.diff(corners, axis=1)
    down = np.diff(corners, axis=0)
    slopes = (
        np.where(steep, 0, twice * (STEP / 2)) for twice in (across[1:] + across[:-1], down[:, 1:] + down[:, :-1])
    )
    east, south = ((slope + mean_around(slope, 1) * 2) * (_EXAGGERATION / 3) for slope in slopes)
    return sunlight_on(east, south)


def sunlight_on(east: Array, south: Array) -> Array:
    """From 0 to 255, on ground that rises so much for each tile."""
    x, up, y = TOWARDS_SUN
    return np.asarray(np.clip((up - east * x - south * y) / np.sqrt(1 + east**2 + south**2) * (LEVEL_SUN / up), 0, 255))
