"""Colours a terrain, and plants its trees and rocks."""

import math
from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.render import ids
from game.render.lighting import TOWARDS_SUN
from game.render.meshes import CHUNK, Land, instances, joined, turned
from game.scene.art import Art
from game.scene.daylight import light_at
from game.terrain import MAX_SLOPE, STEP, Terrain

_EARTH_DEPTH = 0.9
_FULL_SUN_EVENS = np.array([0.93, 0.95, 0.97])  # so that a given colour looks like itself on level ground
_EVENNESS = 0.6
_LARGEST_SCALE = 1.25
_INSET = 0.38  # the least distance from a tile's edge to what grows on it
_SCENERY_ROOTS = 0.8


def build_land(terrain: Terrain, art: Art, painted: Array | None = None) -> Land:
    """`painted` has the colour of a map's own art where that lies on the land, and 0 elsewhere. It is bare there."""
    bare = np.zeros(terrain.ground.shape, bool) if painted is None else painted != 0
    if painted is not None:
        terrain = replace(terrain, colours=np.where(bare, painted, 0 if terrain.colours is None else terrain.colours))
    heights = terrain.heights.astype(np.float32) * np.float32(STEP)
    base = float(heights.min()) - _EARTH_DEPTH
    rows = -(-terrain.height // CHUNK)
    columns = -(-terrain.width // CHUNK)
    corners = [heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]]
    solid = np.pad(terrain.solid, 1)
    inland = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    lows = np.where(inland, np.minimum.reduce(corners) - _SCENERY_ROOTS, np.float32(base))
    figures = [art.figure(name) for ground in terrain.grounds for name in ground.scenery]
    size = (
        np.max([np.maximum(figure.high, -figure.low) for figure in figures] or [np.zeros(3)], axis=0) * _LARGEST_SCALE
    )
    lowest = -_chunk_peaks(-lows)
    highest = _chunk_peaks(np.maximum.reduce(corners)) + np.float32(size[1])
    scenery = _scenery(terrain, art, bare)
    y, x = np.divmod(scenery["id"] & ids.NUMBER_MASK, terrain.width)
    chunks = y // CHUNK * columns + x // CHUNK
    order = np.argsort(chunks, kind="stable")
    return Land(
        heights=heights,
        solid=terrain.solid,
        kinds=terrain.ground,
        sided=~bare,
        wet=terrain.water & ~bare,
        main_diagonal=terrain.main_diagonal,
        colours=_colours(terrain, art),
        base=base,
        peak=float(highest.max()),
        overhang=max(math.hypot(size[0], size[2]) - _INSET, 0.0),
        side_colours=np.array([art.palette["turf"], art.palette["earth"]], np.uint32),
        chunk_spans=np.stack([lowest, highest], axis=-1),
        scenery=scenery[order],
        scenery_starts=np.searchsorted(chunks[order], np.arange(rows * columns + 1)).astype(np.int32),
    )


def _chunk_peaks(values: Array) -> Array:
    padded = np.pad(values, [(0, -side % CHUNK) for side in values.shape], mode="edge")
    return np.asarray(padded.reshape(len(padded) // CHUNK, CHUNK, -1, CHUNK).max(axis=(1, 3)))


def _chance(x: Array, y: Array, salt: int) -> Floats:
    """From 0 to 1, and fixed for each place, so that an edit elsewhere moves no tree."""
    mixed = x.astype(np.uint32) * 0x9E3779B1 ^ y.astype(np.uint32) * 0x85EBCA77 ^ (salt * 0x27D4EB2F & 0xFFFFFFFF)
    for multiplier in (0x7FEB352D, 0x846CA68B):
        mixed = (mixed ^ mixed >> 15) * multiplier
    return np.asarray((mixed >> 8) / 2**24)


def _colours(terrain: Terrain, art: Art) -> Array:
    def rgb(name: str) -> Array:
        colour = np.array([art.colour(name) >> shift & 255 for shift in (16, 8, 0)], np.float32)
        return colour * _FULL_SUN_EVENS.astype(np.float32) if name.startswith("#") else colour

    def mix(where: Array, name: str, share: Array | float) -> None:
        colours[where] += (rgb(name) - colours[where]) * np.broadcast_to(share, where.shape)[where][:, None]

    x, y = np.meshgrid(np.arange(terrain.width), np.arange(terrain.height))
    colours = np.stack([rgb(ground.colour) for ground in terrain.grounds])[terrain.ground]
    drift = np.sin(x * 0.23 + 2 * np.sin(y * 0.17)) * np.sin(y * 0.21 + 2 * np.sin(x * 0.13))
    dryness = drift * 0.4 + (terrain.heights[:-1, :-1] - terrain.heights.mean()) * 0.07
    water = terrain.water
    for number, ground in enumerate(terrain.grounds):
        here = terrain.ground == number
        if ground.dry_colour:
            mix(here, ground.dry_colour, np.clip(dryness, 0, 1))
        if ground.lush_colour:
            mix(here, ground.lush_colour, np.clip(-dryness, 0, 1))
        if ground.deep_colour:
            mix(here, ground.deep_colour, np.clip(_mean_around(here) * 2 - 1.1, 0, 1))
    mix(~water & (terrain.slope > MAX_SLOPE), "cliff", 0.9)
    if terrain.colours is not None:
        own = terrain.colours[terrain.colours != 0]
        colours[terrain.colours != 0] = (
            np.stack([own >> shift & 255 for shift in (16, 8, 0)], axis=-1) * _FULL_SUN_EVENS
        )
    grain = np.where(water, 0.02, 0.035)
    packed = []
    evening_out = _evening_out(terrain)
    for half in (0, 1):
        shaded = colours * (evening_out[half] + (_chance(x, y, half) - 0.5) * grain)[..., None]
        red, green, blue = np.moveaxis(np.clip(shaded, 0, 255).astype(np.uint32), -1, 0)
        packed.append(red << 16 | green << 8 | blue)
    return np.stack(packed, axis=-1)


def _evening_out(terrain: Terrain) -> list[Array]:
    """For each half of a tile, a factor that lights it more like the hillside round it.

    Heights are whole steps, so a gentle slope is a staircase, and lit facet by facet it looks blotchy.
    """

    def brightness(east: Array, south: Array) -> Array:
        light = light_at(0)
        x, up, y = TOWARDS_SUN
        facing = np.maximum((up - east * x - south * y) / np.sqrt(1 + east * east + south * south), 0)
        return np.asarray(light.sky[1] + light.sun[1] * facing)

    heights = terrain.heights.astype(np.float32) * np.float32(STEP)
    main = terrain.main_diagonal
    east = np.diff(heights, axis=1)
    south = np.diff(heights, axis=0)
    hillside = brightness(_mean_around(east[1:]), _mean_around(south[:, 1:]))
    halves = (
        (east[1:], np.where(main, south[:, :-1], south[:, 1:])),
        (east[:-1], np.where(main, south[:, 1:], south[:, :-1])),
    )
    return [1 + (hillside / brightness(*slopes) - 1) * _EVENNESS * (terrain.slope <= MAX_SLOPE) for slopes in halves]


def _mean_around(values: Array) -> Floats:
    """Over the 5×5 tiles round each."""
    padded = np.pad(values, 2, mode="edge").astype(np.float32)
    across = sum(padded[:, i : i + values.shape[1]] for i in range(5))
    return np.asarray(sum(np.asarray(across)[i : i + values.shape[0]] for i in range(5)) / 25)


def _scenery(terrain: Terrain, art: Art, bare: Mask) -> Array:
    groups = []
    for kind, ground in enumerate(terrain.grounds):
        if not (models := ground.scenery):
            continue
        y, x = np.nonzero((terrain.ground == kind) & ~bare)
        planted = _chance(x, y, 8) * 100 < ground.scenery_percent
        x = x[planted]
        y = y[planted]
        east = x + _INSET + _chance(x, y, 2) * 0.24
        south = y + _INSET + _chance(x, y, 3) * 0.24
        origins = np.stack([east, terrain.surface(east, south), south], axis=1)
        axes = turned(_chance(x, y, 4) * math.tau, _LARGEST_SCALE - 0.4 + _chance(x, y, 5) * 0.4)
        shade = (_chance(x, y, 6) * 40).astype(np.uint32) << 24 | 0x20402C
        if ground.scenery_tint:
            shade = np.full(len(x), 0xB0000000 | art.colour(ground.scenery_tint), np.uint32)
        if terrain.colours is not None:
            shade = np.where(terrain.colours[y, x] != 0, terrain.colours[y, x] | 0xB0000000, shade)
        chosen = (_chance(x, y, 7) * len(models)).astype(int)
        owners = ids.SCENERY + y * terrain.width + x
        for number, name in enumerate(models):
            these = chosen == number
            for mesh in art.figure(name).meshes:
                groups.append(instances(mesh, origins[these], axes[these], id=owners[these], tint=shade[these]))
    return joined(groups)
