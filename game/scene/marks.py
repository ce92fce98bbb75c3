"""Flat marks on the ground."""

from collections.abc import Iterable, Set

import numpy as np
from numpy.typing import ArrayLike

from game.base.arrays import Array
from game.base.lines import Tone
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.mark_shapes import HALO_HOLE
from game.terrain import Tile

_FLOATING = 0.1  # a mark is drawn this far towards the camera, so that it covers roads
_LAYER = 0.03
_TO_EDGE = 0.465  # from the middle of a tile to that of a line along its inner edge
_NONE = joined([])
_GLOW_WIDTHS = (HALO_HOLE + 0.005) ** np.arange(18)  # each laps the next, and the last is filled
_GLOW_SHARES = ((1.06 - _GLOW_WIDTHS) / (1.06 - _GLOW_WIDTHS[-1])) ** 1.7


def marks(
    art: Art,
    shape: str,
    places: ArrayLike,
    tone: int,
    opacity: ArrayLike = 255,
    size: ArrayLike = 1.0,
    angles: ArrayLike = 0.0,
    layer: float = 1,
) -> Array:
    """`places` are map positions [n, 2]. Where marks overlap, only the highest layer shows."""
    flat = np.asarray(places, np.float64).reshape(-1, 2)
    if not len(flat):
        return _NONE
    origins = np.zeros((len(flat), 3))
    origins[:, ::2] = flat
    axes = turned(angles, size)
    return instances(
        art.marks[shape],
        origins,
        axes,
        draped=True,
        unlit=True,
        tint=tone,
        opacity=opacity,
        bias=_FLOATING + layer * _LAYER,
    )


def glows(art: Art, places: ArrayLike, colour: int, opacities: ArrayLike, widths: ArrayLike) -> Array:
    """Pools of light that fade outwards. They lie under all other marks, and where they meet the brighter shows."""
    flat = np.reshape(places, (-1, 2))
    if not len(flat):
        return _NONE
    bands = len(_GLOW_WIDTHS)
    opacity = (np.reshape(opacities, (-1, 1)) * _GLOW_SHARES).ravel()
    sizes = (np.reshape(widths, (-1, 1)) * _GLOW_WIDTHS).ravel()
    made = marks(art, "halo", np.repeat(flat, bands, axis=0), colour, opacity, sizes)
    made["mesh"][bands - 1 :: bands] = art.marks["disc"]
    made["bias"] = _FLOATING * (0.5 + opacity / 520)
    return made


def centres(tiles: Iterable[Tile]) -> Array:
    return np.array(list(tiles), np.float64).reshape(-1, 2) + 0.5


def tile_marks(art: Art, tiles: Iterable[Tile], tone: Tone, opacity: int = 70) -> Array:
    places = centres(tiles)
    return joined([marks(art, "tile", places, tone, opacity, layer=2), marks(art, "frame", places, tone, 235, layer=3)])


def fault_marks(art: Art, tiles: Iterable[Tile]) -> Array:
    places = centres(tiles)
    return joined(
        [marks(art, "tile", places, Tone.BAD, 190, layer=4), marks(art, "cross", places, Tone.PLAIN, layer=5)]
    )


def region_marks(art: Art, tiles: Set[Tile], tone: Tone, opacity: int) -> Array:
    """A line round the tiles, which are filled with that opacity."""
    edges = [
        (x + 0.5, y + 0.5, dx * np.pi / 2, dx, dy)
        for x, y in tiles
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (x + dx, y + dy) not in tiles
    ]
    table = np.array(edges).reshape(-1, 5)
    fill = marks(art, "tile", centres(tiles if opacity else ()), tone, opacity, layer=0)
    places, angles = table[:, :2], table[:, 2]
    line = marks(art, "streak", places + table[:, 3:] * _TO_EDGE, tone, 240, angles=angles, layer=2)
    line["axes"][:, :, 2] *= 0.5
    glow = marks(art, "streak", places + table[:, 3:] * (_TO_EDGE - 0.1), tone, opacity + 60, angles=angles)
    return joined([fill, glow, line])


def sight_marks(art: Art, seen: Set[Tile], hidden: Set[Tile], opacity: int = 95) -> Array:
    """What is in range but hidden is dark and hatched."""
    places = centres(hidden)
    return joined(
        [
            region_marks(art, seen, Tone.GOOD, opacity),
            marks(art, "tile", places, Tone.SHADOW, opacity, layer=0),
            marks(art, "hatch", places, Tone.WARNING, opacity + 50),
        ]
    )


def rounded(corners: ArrayLike) -> Array:
    """A line of map positions a tile apart, with its steps and corners smoothed. Its ends stay."""
    points = np.array(corners, np.float64).reshape(-1, 2)
    for _ in range(2):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    cuts = np.stack([points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], axis=1)
    return np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])


def ribbon(art: Art, starts: Array, ends: Array, tone: int, opacity: int, width: float, layer: float = 1) -> Array:
    """An unbroken band along steps between map positions, which are under a tile long."""
    if not len(starts):
        return _NONE
    dx, dy = (ends - starts).T
    made = marks(art, "tile", (starts + ends) / 2, tone, opacity, angles=np.arctan2(dy, dx), layer=layer)
    made["axes"][:, :, 0] *= np.hypot(dx, dy)[:, None] + width * 0.3
    made["axes"][:, :, 2] *= width
    return made


def edges_of(made: Array, growth: float) -> Array:
    """Dark copies, larger and a layer lower, by which marks show on any ground."""
    edges = joined([made])
    edges["axes"] *= growth
    edges["tint"] = Tone.SHADOW
    edges["opacity"] //= 2
    edges["bias"] -= _LAYER
    return edges


def edged_rings(art: Art, places: ArrayLike, tone: int, size: ArrayLike, shape: str = "ring", layer: int = 4) -> Array:
    rings = marks(art, shape, places, tone, 255, size, layer=layer)
    return joined([edges_of(rings, 1.08), rings]) if len(rings) else rings


def trail(
    art: Art,
    shape: str,
    corners: ArrayLike,
    tone: int,
    size: float,
    spacing: float,
    shift: float = 0.0,
    opacity: int = 220,
) -> Array:
    """Marks along a line of map positions, spaced from its far end so that they stay put as it shortens."""
    points = np.reshape(corners, (-1, 2))
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))])
    stops = np.arange(along[-1] - spacing + shift % spacing, 0, -spacing)

    def at(distances: Array) -> Array:
        return np.stack([np.interp(distances, along, points[:, axis]) for axis in (0, 1)], axis=1)

    dx, dy = (at(stops + 0.4) - at(stops - 0.4)).T
    return marks(art, shape, at(stops), tone, opacity, size, np.arctan2(dy, dx), layer=2)
