"""Snow, leaves, rain, dust and fireflies. The same moment and view always give the same picture.

Each speck repeats across the world on a square lattice, and the copy nearest the middle of the view is drawn. So it
stays put as the view moves. Zooming out doubles one speck's lattice after another, which keeps the number in view even.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats
from game.content.landscapes import Landscape, Weather
from game.geometry import Camera
from game.render.meshes import instances, joined
from game.scene.art import Art
from game.terrain import STEP, Terrain

_USUAL_LATTICE = 50.0  # tiles, at which a speck has its own size
_LEAST_LATTICE = 0.85  # of the view's span
_GROWTH = 0.65  # the power of its lattice by which it grows, so that it is a little larger from near by
_SHALLOWEST = 0.4  # the sine of the pitch below which the far ground is left clear
_NIGHT_DIMMING = np.array([0.25, 0.42, 0.52, 0])  # of blue, green and red
_HALO = 2.8
_CORE_BIAS = 0.05  # so that it shows through its halo
_NEXT_LIFE = np.array([[0.7549], [0.5698]])  # of its lattice, from where a speck last began
_SWAY_RATES = np.array([[1], [0.7]], np.float32)
_FROM_ABOVE = np.linspace(1, 0, 24)
_NONE = joined([])


@dataclass(frozen=True)
class _Kind:
    """Lengths are in tiles."""

    count: int  # of which about a quarter are in view
    shape: str
    size: tuple[float, float]  # along its way, and across
    opacity: int
    seconds: float  # from appearing to fading
    start: float  # its height above the ground
    travel: tuple[float, float, float]
    sway: float = 0.0
    spin: float = 0.0  # how fast it tumbles
    fading: float = 10.0  # it takes one part in this many of its life to appear
    glows: bool = False


_KINDS = {
    "snow": _Kind(640, "disc", (0.1, 0.1), 235, 6.0, 4.5, (1.6, -4.5, 0.5), sway=0.16),
    "leaves": _Kind(150, "disc", (0.21, 0.14), 255, 6.5, 3.0, (3.2, -3.0, 1.0), sway=0.35, spin=2.2),
    "rain": _Kind(640, "tile", (0.6, 0.032), 150, 0.55, 5.0, (0.8, -5.0, 0.0)),
    "dust": _Kind(260, "disc", (0.9, 0.055), 150, 3.2, 0.35, (5.0, 0.5, -3.0), sway=0.1, fading=4),
    "fireflies": _Kind(170, "disc", (0.08, 0.08), 255, 4.5, 0.35, (0.0, 0.45, 0.0), sway=0.3, fading=5, glows=True),
}


def weather_parts(
    art: Art, landscape: Landscape, terrain: Terrain, camera: Camera | None, clock: float, darkness: float
) -> Array:
    """`darkness` runs from 0 by day to 1 at night."""
    strengths = {"always": 1.0, "day": 1 - darkness, "night": darkness}
    shown = [weather for weather in landscape.weather if weather.percent and strengths[weather.when]]
    if camera is None or not shown:
        return _NONE
    view = _view(camera, terrain)
    return joined([_specks(art, weather, view, clock, strengths[weather.when], darkness) for weather in shown])


@dataclass(frozen=True, eq=False)
class _View:
    camera: Camera
    middle: Floats  # the point of the ground that it looks at
    span: float  # of the ground in view, from corner to corner
    distance: float
    facing: Floats  # turns where a flat shape's x and z point on the screen into its axes


@lru_cache(1)
def _view(camera: Camera, terrain: Terrain) -> _View:
    (x, y, z), (east, up, south) = camera.eye, camera.axes[2]
    down = max(-up, 0.05)
    low, high = terrain.height_range
    heights = _FROM_ABOVE * (high - low + 2) * STEP + (low - 1) * STEP
    distances = (y - heights) / down
    buried = np.maximum.accumulate(terrain.surface(x + east * distances, z + south * distances) - heights)
    distance = max(float(np.interp(0, buried, distances)), 0.1)
    width, height = camera.viewport
    pixels = camera.projection_matrix[1, 1] * height / 2 / (distance if camera.is_perspective else 1)
    span = math.hypot(width, height / max(down, _SHALLOWEST)) / pixels
    middle = np.array([[x + east * distance], [z + south * distance]])
    facing = np.zeros((2, 2, 3, 3))
    facing[0, :, :, 0] = facing[1, :, :, 2] = camera.axes[:2]
    return _View(camera, middle, span, distance, facing.reshape(4, 9))


@lru_cache(16)
def _dice(weather: Weather) -> tuple[Floats, Array]:
    """Five numbers from 0 to 1 for each speck, and its colour."""
    count = _KINDS[weather.kind].count * weather.percent // 100
    dice = np.random.default_rng([*weather.kind.encode(), *weather.colours]).random((5, count))
    return dice, np.resize(np.array(weather.colours, np.uint32), count)


def _specks(art: Art, weather: Weather, view: _View, clock: float, strength: float, darkness: float) -> Array:
    kind = _KINDS[weather.kind]
    dice, colours = _dice(weather)
    stagger, birth, pace = dice[2:]
    zoomed = math.log2(view.span * _LEAST_LATTICE) + stagger
    doublings = np.floor(zoomed)
    lattice = np.exp2(doublings - stagger + 1)
    scale = (lattice / _USUAL_LATTICE) ** _GROWTH
    lives = clock / kind.seconds * (0.8 + 0.4 * pace) + birth
    life = np.floor(lives)
    age = lives - life
    wobble = (age * (kind.seconds * 1.3) + pace * 40).astype(np.float32)  # whose sines are much quicker
    sway = np.sin(wobble * _SWAY_RATES) * kind.sway
    east, rise, south = kind.travel
    drift = (np.array([[east], [south]]) * age + sway) * scale
    shares = dice[:2] + life * _NEXT_LIFE + (drift - view.middle) / lattice
    shares -= np.rint(shares)
    # It fades wherever it is about to jump: at the end of its life, of its lattice and of its zoom.
    margins = np.minimum(0.5 - np.abs(age - 0.5), 0.5 - np.abs(zoomed - doublings - 0.5))
    fade = np.minimum(np.minimum(margins, 0.5 - np.abs(shares).max(axis=0)) * kind.fading, 1) * strength

    origins = np.empty((len(age), 3))
    origins[:, ::2] = (shares * lattice + view.middle).T
    origins[:, 1] = (kind.start + rise * age) * scale
    right, up, ahead = np.array(view.camera.axes)
    if view.camera.is_perspective:  # so that none looms large before the eye
        nearer = (shares * lattice).T @ ahead[::2] + origins[:, 1] * ahead[1]
        scale = scale * np.clip(1 + nearer / view.distance, 0, 1)
    along, across = scale * kind.size[0], scale * kind.size[1]
    if kind.spin:
        turn = wobble * kind.spin
        across = across * (0.65 + 0.35 * np.sin(turn * 1.7))
    else:  # it lies the way that it goes
        turn = np.full(1, math.atan2(up @ kind.travel, right @ kind.travel))
    cos, sin = np.cos(turn), np.sin(turn)
    flat = np.array([cos * along, sin * along, sin * across, -cos * across]).T
    made = instances(art.marks[kind.shape], origins, draped=True, unlit=True, opacity=fade * kind.opacity)
    made["axes"] = (flat @ view.facing).reshape(-1, 3, 3)
    made["tint"] = colours if kind.glows else _dimmed(colours, darkness)
    if not kind.glows:
        return made
    halos = joined([made])
    halos["axes"] *= _HALO
    halos["opacity"] //= 5
    made["bias"] = _CORE_BIAS
    return joined([halos, made])


def _dimmed(colours: Array, darkness: float) -> Array:
    if not darkness:
        return colours
    channels = colours.view(np.uint8).reshape(-1, 4) * (1 - darkness * _NIGHT_DIMMING)
    return np.asarray(channels.astype(np.uint8).view(np.uint32)[:, 0])
