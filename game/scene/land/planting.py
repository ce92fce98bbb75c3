"""Plants the trees, rocks, litter and landmarks of an area. None depends on the area that it is planted with."""

import math
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.render import ids
from game.render.meshes import INSTANCE, joined
from game.scene.art import Art
from game.scene.land.noise import chance, drift, mean_around, with_rim
from game.scene.land.tract import Tract
from game.terrain import MAX_SLOPE
from game.terrain.areas import Area, grown, tiles_in

_INSET = 0.38  # the least distance from a tile's edge to what grows on it
_SHADE = 0x20402C
_OUTSIDE_SHADE = 0x38283848
_COARSE_BEYOND = 11  # tiles outside the map
_LANDMARK_EVERY = 9  # tiles
_LANDMARK_BEYOND = (11, 18)


def scenery(tract: Tract, area: Area) -> Array:
    terrain = tract.terrain
    tiles = tiles_in(area)
    groups = []
    for kind, ground in enumerate(terrain.grounds):
        own = tract.growth(ground).scenery
        if not (models := ground.scenery if own is None else own):
            continue
        x, y = _tiles_of((terrain.ground[tiles] == kind) & tract.shown[tiles], area)
        if not len(x):
            continue
        # Beyond the border they are fewer and larger, which costs less to draw.
        share = np.clip(0.66 - tract.beyond[y, x] * 0.021, 0, 1) * (tract.haze[y, x] < 0.95) if tract.margin else 1
        planted = chance(x, y, 8) * 100 < ground.scenery_percent * share
        x = x[planted]
        y = y[planted]
        places = np.stack([x + _INSET + chance(x, y, 2) * 0.24, y + _INSET + chance(x, y, 3) * 0.24])
        scales = (0.85 + chance(x, y, 5) * 0.4) * (1 + np.minimum(tract.beyond[y, x] * 0.05, 0.3))
        tints = (chance(x, y, 6) * 40).astype(np.uint32) << 24 | _SHADE
        if ground.scenery_tint:
            tints = np.full(len(x), 0xB0000000 | tract.colour(ground.scenery_tint), np.uint32)
        if terrain.colours is not None:
            tints = np.where(terrain.colours[y, x] != 0, terrain.colours[y, x] | 0xB0000000, tints)
        if tract.margin:
            tints = np.full(len(x), _OUTSIDE_SHADE)
        groups.append(_planted(tract, models, places, scales, tract.owners(x, y), tints))
    plants = joined(groups)
    if tract.margin:
        x, y = (plants["origin"][:, ::2] + tract.margin).astype(np.intp).T
        far = tract.beyond[y, x] > _COARSE_BEYOND
        plants["mesh"][far] = tract.art.meshes.table["coarse"][plants["mesh"][far]]
        plants = joined([plants, _landmarks(tract, area)])
    return plants


def litter(tract: Tract, area: Area) -> Array:
    """In drifts, and away from the edges of its ground, which are painted as curves."""
    terrain = tract.terrain
    tiles = tiles_in(area)
    free = tract.shown[tiles] & (terrain.slope[tiles] <= MAX_SLOPE) & (tract.haze[tiles] == 0)
    free &= abs(mean_around(with_rim(terrain.water, area, 1), 1)[1:-1, 1:-1] - terrain.water[tiles]) < 0.4
    thickness = np.clip(1 + drift(*tract.places(area), 4, 30) * 1.6, 0.15, None)
    groups = []
    for kind, ground in enumerate(terrain.grounds):
        growth = tract.growth(ground)
        if not (growth.litter and (strewn := (terrain.ground[tiles] == kind) & free).any()):
            continue
        columns, rows = _tiles_of(strewn, area)
        turns = np.arange(-(-growth.litter_percent // 50))[:, None]
        wanted = thickness[strewn] * growth.litter_percent / 100
        turn, here = np.nonzero(chance(columns, rows, 31 + 3 * turns) + turns < wanted)
        x = columns[here]
        y = rows[here]
        places = np.stack([x + 0.15 + chance(x, y, 32 + 3 * turn) * 0.7, y + 0.15 + chance(x, y, 33 + 3 * turn) * 0.7])
        scales = 0.9 + chance(x + turn, y, 5) * 0.5
        groups.append(_planted(tract, growth.litter, places, scales, np.full(len(x), ids.LITTER), np.zeros(len(x))))
    made = joined(groups)
    made["bias"] = 0.03
    return made


def _landmarks(tract: Tract, area: Area) -> Array:
    if not (models := tract.landscape.outskirts.landmarks):
        return joined([])
    near, far = _LANDMARK_BEYOND
    around = tract.within(grown(area, _LANDMARK_EVERY))
    beyond = tract.beyond[tiles_in(around)]
    x, y = _tiles_of((beyond >= near) & (beyond <= far), around)
    # One to a square, so that they don't crowd.
    order = np.argsort(chance(x, y, 40), kind="stable")
    squares = (y // _LANDMARK_EVERY * tract.terrain.width + x // _LANDMARK_EVERY)[order]
    chosen = order[np.unique(squares, return_index=True)[1]]
    left, top, right, bottom = area
    chosen = chosen[(x[chosen] >= left) & (x[chosen] < right) & (y[chosen] >= top) & (y[chosen] < bottom)]
    wet = mean_around(with_rim(tract.terrain.water, area, 2), 2)[y[chosen] - top + 2, x[chosen] - left + 2]
    chosen = chosen[(wet == 1) & (chance(x[chosen], y[chosen], 41) < 0.35) if tract.at_sea else wet == 0]
    x = x[chosen]
    y = y[chosen]
    scales = 0.8 + chance(x, y, 5) * 0.45
    return _planted(tract, models, np.stack([x, y]) + 0.5, scales, tract.owners(x, y), np.zeros(len(x)))


def _tiles_of(mask: Mask, area: Area) -> tuple[Array, Array]:
    y, x = np.nonzero(mask)
    return x + area[0], y + area[1]


def _planted(
    tract: Tract, models: tuple[str, ...], places: Floats, scales: Floats, owners: Array, tints: Array
) -> Array:
    east, south = places
    x, y = (places * 64).astype(np.int64)
    angles = chance(x, y, 4) * math.tau
    numbers, forms = np.divmod(chance(x, y, 7) * len(models), 1)
    table, variants = _meshes_of(tract.art, models)
    model = numbers.astype(np.intp)
    meshes = table[model, (forms * variants[model]).astype(np.intp)]
    plant, part = np.nonzero(meshes >= 0)
    made = np.zeros(len(plant), INSTANCE)
    made["mesh"] = meshes[plant, part]
    made["id"] = owners[plant]
    made["tint"] = tints[plant]
    origins, axes = made["origin"], made["axes"]
    origins[:, 0] = (east - tract.margin)[plant]
    origins[:, 1] = tract.terrain.surface(east, south)[plant]
    origins[:, 2] = (south - tract.margin)[plant]
    axes[:, 0, 0] = axes[:, 2, 2] = (np.cos(angles) * scales)[plant]
    axes[:, 2, 0] = sines = (np.sin(angles) * scales)[plant]
    axes[:, 0, 2] = -sines
    axes[:, 1, 1] = scales[plant]
    return made


@lru_cache(maxsize=32)
def _meshes_of(art: Art, models: tuple[str, ...]) -> tuple[Array, Array]:
    """[model, variant, part], with -1 for none, and how many variants each model has."""
    figures = [((figure := art.figure(name)), *figure.variants) for name in models]
    parts = max(len(figure.meshes) for variants in figures for figure in variants)
    table = np.full((len(figures), max(map(len, figures)), parts), -1, np.int32)
    for number, variants in enumerate(figures):
        for form, figure in enumerate(variants):
            table[number, form, : len(figure.meshes)] = figure.meshes
    return table, np.array([*map(len, figures)])
