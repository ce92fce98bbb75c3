"""Plants a tract's trees, rocks, litter and landmarks."""

import math

import numpy as np

from game.base.arrays import Array, Floats
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.scene.land.noise import chance, drift, mean_around
from game.scene.land.tract import Tract
from game.terrain import MAX_SLOPE

_INSET = 0.38  # the least distance from a tile's edge to what grows on it
_SHADE = 0x20402C
_OUTSIDE_SHADE = 0x38283848
_COARSE_BEYOND = 11  # tiles outside the map
_LANDMARK_EVERY = 9  # tiles
_LANDMARK_BEYOND = (11, 18)


def scenery(tract: Tract) -> Array:
    terrain = tract.terrain
    groups = []
    for kind, ground in enumerate(terrain.grounds):
        own = tract.growth(ground).scenery
        if not (models := ground.scenery if own is None else own):
            continue
        y, x = np.nonzero((terrain.ground == kind) & tract.shown)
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
        plants = joined([plants, _landmarks(tract)])
    return plants


def litter(tract: Tract) -> Array:
    """In drifts, and away from the edges of its ground, which are painted as curves."""
    terrain = tract.terrain
    free = tract.shown & (terrain.slope <= MAX_SLOPE) & (tract.haze == 0)
    thickness = np.clip(1 + drift(tract.xs, tract.ys, 4, 30) * 1.6, 0.15, None)
    off_shore = abs(mean_around(terrain.water, 1) - terrain.water) < 0.4
    groups = []
    for kind, ground in enumerate(terrain.grounds):
        growth = tract.growth(ground)
        rows, columns = np.nonzero((terrain.ground == kind) & free & off_shore)
        for turn in range(-(-growth.litter_percent // 50) if growth.litter else 0):
            here = chance(columns, rows, 31 + 3 * turn) + turn < thickness[rows, columns] * growth.litter_percent / 100
            x = columns[here]
            y = rows[here]
            places = np.stack(
                [x + 0.15 + chance(x, y, 32 + 3 * turn) * 0.7, y + 0.15 + chance(x, y, 33 + 3 * turn) * 0.7]
            )
            scales = 0.9 + chance(x + turn, y, 5) * 0.5
            groups.append(_planted(tract, growth.litter, places, scales, np.full(len(x), ids.LITTER), np.zeros(len(x))))
    made = joined(groups)
    made["bias"] = 0.03
    return made


def _landmarks(tract: Tract) -> Array:
    near, far = _LANDMARK_BEYOND
    y, x = np.nonzero((tract.beyond >= near) & (tract.beyond <= far))
    # One to a square, so that they don't crowd.
    order = np.argsort(chance(x, y, 40))
    squares = (y // _LANDMARK_EVERY * tract.terrain.width + x // _LANDMARK_EVERY)[order]
    chosen = order[np.unique(squares, return_index=True)[1]]
    outskirts = tract.landscape.outskirts
    wet = mean_around(tract.terrain.water, 2)[y[chosen], x[chosen]]
    chosen = chosen[(wet == 1) & (chance(x[chosen], y[chosen], 41) < 0.35) if tract.at_sea else wet == 0]
    x = x[chosen]
    y = y[chosen]
    scales = 0.8 + chance(x, y, 5) * 0.45
    return _planted(
        tract,
        outskirts.landmarks,
        np.stack([x, y]) + 0.5,
        scales,
        tract.owners(x, y),
        np.zeros(len(x)),
    )


def _planted(
    tract: Tract, models: tuple[str, ...], places: Floats, scales: Floats, owners: Array, tints: Array
) -> Array:
    east, south = places
    origins = np.stack([east - tract.margin, tract.terrain.surface(east, south), south - tract.margin], axis=1)
    x, y = (places * 64).astype(np.int64)
    axes = turned(chance(x, y, 4) * math.tau, scales)
    numbers, forms = np.divmod(chance(x, y, 7) * len(models), 1)
    groups = []
    for number, name in enumerate(models):
        figures = (figure := tract.art.figure(name), *figure.variants)
        for form, figure in enumerate(figures):
            these = np.flatnonzero((numbers == number) & (forms * len(figures) // 1 == form))
            groups += [
                instances(mesh, origins[these], axes[these], id=owners[these], tint=tints[these])
                for mesh in figure.meshes
            ]
    return joined(groups)
