"""The light and the backdrop, from day to night. `darkness` runs from 0 by day to 1 at night."""

from functools import lru_cache

import numpy as np

from game.base.arrays import Floats
from game.content.landscapes import PLAIN_LANDSCAPE, Landscape
from game.content.meshes.colours import packed
from game.content.palette import Palette
from game.render.faces import Light, Vector
from game.render.lighting import TOWARDS_SUN

_MOONLIGHT_GREYING = 0.74
_PAINTED_AT_NIGHT = 0.22  # painted art can't lose its hue, so it is dimmed less
# The sun and the sky.
_UNITS_AT_NIGHT = np.array([(0.52, 0.5, 0.44), (0.76, 0.76, 0.84)])
_TOWN_AT_NIGHT = np.array([0.14, 0.11, 0.07])


@lru_cache(maxsize=4)
def light_at(darkness: float, landscape: Landscape = PLAIN_LANDSCAPE) -> Light:
    sun, sky, _ = _colours_at(darkness, landscape)
    noon_sun, noon_sky, _ = _colours_at(0, landscape)
    x, height, y = TOWARDS_SUN
    pictures = (sky + sun * height + 1e-6) / (noon_sky + noon_sun * height + 1e-6)
    pictures += (1 - pictures) * _PAINTED_AT_NIGHT * darkness
    glow = max(darkness * 1.5 - 0.5, 0.0)
    return Light((x, height, y), _vector(sun), _vector(sky), glow, _vector(pictures), darkness**3 * _MOONLIGHT_GREYING)


@lru_cache(maxsize=2)
def unit_light_at(darkness: float, landscape: Landscape) -> Light | None:
    """They keep their colours by night, to be the easiest things to see."""
    if not darkness:
        return None
    sun, sky = _colours_at(0, landscape)[:2] * (1 - darkness) + _UNITS_AT_NIGHT * darkness
    return light_at(darkness, landscape)._replace(
        sun=_vector(sun), sky=_vector(sky), pictures=(1.0, 1.0, 1.0), greying=0.0
    )


@lru_cache(maxsize=2)
def town_light_at(darkness: float, landscape: Landscape) -> Light:
    """Walls must be told from rocks by night, so what was built is a little lighter than the land."""
    light = light_at(darkness, landscape)
    sky = np.array(light.sky) + _TOWN_AT_NIGHT * light.glow
    return light._replace(sky=_vector(sky), greying=light.greying * 0.7)


@lru_cache(maxsize=2)
def sky_at(darkness: float, landscape: Landscape) -> int:
    return int(packed(np.rint(_colours_at(darkness, landscape)[2] * 255)))


def low_sky_at(darkness: float, palette: Palette) -> int:
    """Below a map that has no outskirts."""
    return _mixed(palette["sky_bottom"], palette["night_bottom"], darkness)


def dimmed(colour: int, darkness: float) -> int:
    return _mixed(colour, colour >> 1 & 0x7F7F7F, darkness)


def _mixed(day: int, night: int, darkness: float) -> int:
    return sum(round((day >> s & 255) * (1 - darkness) + (night >> s & 255) * darkness) << s for s in (16, 8, 0))


@lru_cache(maxsize=4)
def _colours_at(darkness: float, landscape: Landscape) -> Floats:
    """The sun's, the shade's and the sky's red, green and blue."""
    hours = np.array([(hour.sun, hour.shade, hour.sky) for hour in (landscape.day, landscape.dusk, landscape.night)])
    colours = (hours[..., None] >> (16, 8, 0) & 255) / 255
    hour = min(int(darkness * 2), 1)
    return np.asarray(colours[hour] + (colours[hour + 1] - colours[hour]) * (darkness * 2 - hour))


def _vector(values: Floats) -> Vector:
    red, green, blue = values.tolist()
    return red, green, blue
