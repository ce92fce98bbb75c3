"""What the renderer is asked to draw, and the settings for its kernels that follow from that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from game.base.arrays import Array
from game.content.meshes.colours import channels, packed
from game.render.canvas import Backdrop
from game.render.faces import Light
from game.render.lens import Lens
from game.render.light_maps import LEVEL_SUN, LightMaps, Step
from game.render.meshes import INSTANCE, Land, Meshes, joined
from game.render.project import copy_in_view
from game.render.revisions import Revision
from game.render.ripples import Ripples
from game.render.shade import DEEPEST_SHADOW, MOONLIT_FLOOR, NO_FOG, Fog, Shading
from game.render.tile_art import TileArt
from game.terrain.areas import Area

Lamp = tuple[float, float, float]  # the place and radius of a pool of light

_COLUMNS_AHEAD = 48
_FURTHEST_AHEAD = 100  # tiles
_WAVE_SECONDS = 3.0
_SKY_HEIGHT = 0.3  # of the window, from the horizon to where the sky has its own colour


class GroundPainter(Protocol):
    """Makes the pictures of `LightMaps`. A texel must not depend on the area that it is asked for in."""

    def ground(self, area: Area, scale: int, heights: Array, sunlight: Array, covered: Array) -> Array:
        """`heights` has a rim of one tile. The last two, from 0 to 255, are the casters' light and their nearness."""

    def water(self, area: Area, scale: int) -> Array:
        """The top two bytes of the fields."""


@cache
def _nothing() -> Array:
    return joined([])


@dataclass(frozen=True, eq=False)
class Scene:
    """What to draw. From `casters` on, the fields are arrays of instances.

    The first three of those count as unchanged for as long as they are the same objects. So does a land without a
    `revision`. Otherwise that tells what has changed in the land, the outskirts, the painter and the lamps.
    """

    land: Land
    meshes: Meshes
    light: Light
    backdrop: tuple[int, int]  # the colours at the top and the bottom
    grid: float = 0.0
    revision: Revision | None = None
    painter: GroundPainter | None = None  # of a land that is pictured
    outskirts: Land | None = None
    fog: Fog = NO_FOG  # its colour is also that of all beyond the outskirts
    lamps: Callable[[Area], list[Lamp]] | None = None  # at least those that light an area
    town_light: Light | None = None  # for `standing` and all that moves, if that has its own
    unit_light: Light | None = None
    foam: int = 0xFFFFFF  # the colour of ripples
    clock: float = 0.0  # seconds, by which they move
    outlines: tuple[int, int, int] = (0, 0, 0)  # the colours of hidden objects, by their `outline`
    tile_art: TileArt | None = None
    frames: Meshes | None = None  # the meshes for `tile_art`, with each animation at its frame
    casters: Array = field(default_factory=_nothing)  # only their shadows
    standing: Array = field(default_factory=_nothing)
    decorations: Array = field(default_factory=_nothing)  # which both stand and cast shadows
    objects: Array = field(default_factory=_nothing)  # those that move
    marks: Array = field(default_factory=_nothing)  # this and the rest can't be picked
    effects: Array = field(default_factory=_nothing)
    ghosts: Array = field(default_factory=_nothing)
    highlights: Array = field(default_factory=_nothing)  # outlined where they show

    def revisions_since(self, other: "Scene") -> list[Revision] | None:
        """None if it doesn't follow from the other."""
        if self.revision and other.revision:
            return other.revision.up_to(self.revision)
        return [] if self.land is other.land else None

    def stands_as(self, other: "Scene") -> bool:
        same = self.land is other.land and self.meshes is other.meshes and self.tile_art is other.tile_art
        same &= self.casters is other.casters and self.standing is other.standing
        same &= self.decorations is other.decorations
        same &= self.light == other.light and self.backdrop == other.backdrop and self.fog == other.fog
        return same and self.grid == other.grid and self.revision is other.revision


def seen_through(lens: Lens, scene: Scene, *groups: Array) -> Array:
    """Those that may show, so that a large town is gone through once, and not for each part of a picture."""
    seen = np.empty(sum(map(len, groups)), INSTANCE)
    count = 0
    for group in groups:
        count += copy_in_view(lens, scene.land, scene.meshes, group, seen[count:])
    return seen[:count]


def backdrop_of(scene: Scene, lens: Lens) -> Backdrop:
    """Without perspective it is tied to the land and not to the window, so that it pans with the canvas.

    Outskirts fade into the fog's colour, which then reaches to the horizon.
    """
    _, top, _, bottom = lens.window
    if scene.outskirts and lens.perspective:
        east, south = lens.right
        _, row, _, distance = (lens.matrix[:4] @ (south, 0, -east, 0)).tolist()
        horizon = row / max(distance, 1e-3)
        return Backdrop(scene.backdrop, (horizon - (bottom - top) * _SKY_HEIGHT, horizon), scene.fog.colour)
    if scene.outskirts:
        return Backdrop((scene.fog.colour, scene.fog.colour), (0.0, 1.0))
    if lens.perspective:
        return Backdrop(scene.backdrop, (float(top), float(bottom)))
    rows, columns = scene.land.solid.shape
    east, _, south, offset = lens.matrix[1].tolist()
    middle = (east * columns + south * rows) / 2 + offset
    half = max(abs(east) * columns + abs(south) * rows, bottom - top) / 2
    return Backdrop(scene.backdrop, (middle - half, middle + half))


def shading_of(scene: Scene, lens: Lens, maps: LightMaps) -> Shading:
    light = scene.light
    ground_light, shadow = _light_factors(light)
    return Shading(
        maps,
        lens.inverse.astype(np.float32),
        lens.pixels_per_unit,
        lens.perspective,
        _step_ahead(lens),
        float(scene.grid),
        ground_light,
        round(light.greying * 256),
        round(light.glow * 256),
        shadow,
        scene.fog,
    )


@lru_cache(maxsize=2)
def _light_factors(light: Light) -> tuple[tuple[int, int], int]:
    """The `ground_light` and the `shadow` of a `Shading`."""
    whole = np.add(light.sun, light.sky)
    shares = np.divide(light.sun, whole + 1e-6)
    lost = shares / max(shares[1], 1e-6) / DEEPEST_SHADOW
    return (int(packed(_factors(light.sky))), int(packed(_factors(whole)))), int(packed(_factors(1 - lost)))


@lru_cache(maxsize=8)
def on_level_ground(colour: int, light: Light, wet: bool = False) -> int:
    """What shading makes of this colour in the ground's picture, to the last bit."""
    red, green, _ = rgb = channels(colour)
    factors = _factors(light.sky) * (256 - LEVEL_SUN) + _factors(np.add(light.sky, light.sun)) * LEVEL_SUN >> 8
    greying = round(light.greying * 256) >> wet
    lit = rgb * (256 - greying) + (((red + green) * 5 >> 4) + MOONLIT_FLOOR) * greying >> 8
    return int(packed(lit * factors >> 7))


def ripples_of(scene: Scene, lens: Lens) -> Ripples:
    """They are faint from afar, where their lines would break into dots."""
    light = scene.light._replace(sky=(scene.unit_light or scene.light).sky, greying=0.0)  # they catch the moon
    opacity = int(min(pixels_per_unit_on_ground(scene, lens) * 3.5, 150) * (1 - scene.light.glow * 0.55))
    return Ripples(int(scene.clock / _WAVE_SECONDS * 256) & 255, on_level_ground(scene.foam, light), opacity)


def pixels_per_unit_on_ground(scene: Scene, lens: Lens) -> float:
    """In the middle of the window."""
    if not lens.perspective:
        return lens.pixels_per_unit
    left, top, right, bottom = lens.window
    above = lens.inverse[1] - lens.inverse[3] * float(scene.land.heights[0, 0])
    nearness = -float(above @ ((left + right) / 2, (top + bottom) / 2, 0, 1)) / (float(above[2]) or 1e-9)
    return lens.pixels_per_unit * abs(nearness)


def _factors(light: ArrayLike) -> Array:
    return np.asarray(np.clip(np.rint(np.multiply(light, 128)), 0, 255), np.int64)


def _step_ahead(lens: Lens) -> Step:
    """As it is on level ground in the middle of the window."""
    left, top, right, bottom = lens.window
    ground_to_plane = lens.matrix[:4].take((0, 1, 3), 0).take((0, 2, 3), 1)
    to_ground = glm.inverse(glm.dmat3(*ground_to_plane.T.ravel().tolist()))
    here, ahead = (to_ground * glm.dvec3((left + right) / 2 + x, (top + bottom) / 2, 1) for x in (0, _COLUMNS_AHEAD))
    if not here.z * ahead.z:  # on the horizon
        return 0.0, 0.0
    east, south, _ = ahead / ahead.z - here / here.z
    return (east, south) if abs(east) + abs(south) < _FURTHEST_AHEAD else (0.0, 0.0)
