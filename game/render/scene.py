"""What the renderer is asked to draw, and the settings for its kernels that follow from that."""

from dataclasses import dataclass, field

import numpy as np

from game.base.arrays import Array
from game.render import ids
from game.render.canvas import Backdrop
from game.render.faces import Light
from game.render.lens import Lens
from game.render.meshes import Land, Meshes, joined
from game.render.shade import LightMaps, Shading
from game.render.tile_art import TileArt

_ROWS_AHEAD = 6


def _nothing() -> Array:
    return joined([])


@dataclass(frozen=True, eq=False)
class Scene:
    """What to draw. From `casters` on, the fields are arrays of instances.

    The land, `casters` and `standing` count as unchanged for as long as they are the same objects.
    """

    land: Land
    meshes: Meshes
    light: Light
    backdrop: tuple[int, int]  # the colours at the top and the bottom
    grid: float = 0.0
    foam: float = 1.0  # how strongly shores show
    outlines: tuple[int, int, int] = (0, 0, 0)  # the colours of hidden objects, by their `outline`
    tile_art: TileArt | None = None
    frames: Meshes | None = None  # the meshes for `tile_art`, with each animation at its frame
    casters: Array = field(default_factory=_nothing)  # only their shadows
    standing: Array = field(default_factory=_nothing)
    objects: Array = field(default_factory=_nothing)  # those that move
    marks: Array = field(default_factory=_nothing)  # this and the rest can't be picked
    effects: Array = field(default_factory=_nothing)
    ghosts: Array = field(default_factory=_nothing)
    highlights: Array = field(default_factory=_nothing)  # outlined where they show

    def stands_as(self, other: "Scene") -> bool:
        same = self.land is other.land and self.meshes is other.meshes and self.tile_art is other.tile_art
        same &= self.casters is other.casters and self.standing is other.standing
        same &= self.light == other.light and self.backdrop == other.backdrop
        return same and self.grid == other.grid and self.foam == other.foam


def backdrop_of(scene: Scene, lens: Lens) -> Backdrop:
    """Without perspective it is tied to the land and not to the window, so that it pans with the canvas."""
    _, top, _, bottom = lens.window
    if lens.perspective:
        return Backdrop(scene.backdrop, (float(top), float(bottom)))
    rows, columns = scene.land.solid.shape
    east, _, south, offset = lens.matrix[1].tolist()
    middle = (east * columns + south * rows) / 2 + offset
    half = max(abs(east) * columns + abs(south) * rows, bottom - top) / 2
    return Backdrop(scene.backdrop, (middle - half, middle + half))


def shading_of(scene: Scene, lens: Lens, maps: LightMaps) -> Shading:
    red, green, blue = (sun / (sun + sky) for sun, sky in zip(scene.light.sun, scene.light.sky, strict=True))
    return Shading(
        maps,
        lens.inverse.astype(np.float32),
        lens.pixels_per_unit,
        lens.perspective,
        _texels_ahead(lens, maps),
        float(scene.grid),
        float(scene.foam),
        (ids.GROUND, ids.GROUND + ids.NUMBER_MASK),
        (min(red / green, 1.25), 1.0, min(blue / green, 1.25)),
    )


def _texels_ahead(lens: Lens, maps: LightMaps) -> int:
    """As it is on level ground in the middle of the window."""
    left, top, right, bottom = lens.window
    pixels = np.array([((left + right) / 2, (top + bottom) / 2 + rows, 0, 1) for rows in (0, _ROWS_AHEAD)])
    points = pixels @ lens.inverse.T
    inwards = lens.inverse[:, 2]
    with np.errstate(all="ignore"):  # a camera that looks level never meets the ground
        points -= np.outer(points[:, 1] / inwards[1], inwards)
        east, south = np.diff(points[:, ::2] / points[:, 3:], axis=0)[0] * maps.scale
    return round(south) * int(maps.texels.shape[2]) + round(east) if abs(east) + abs(south) < 1000 else 0
