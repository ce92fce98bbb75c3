"""The light and the backdrop, from day to night."""

from functools import lru_cache

import numpy as np

from game.content.palette import Palette
from game.render.faces import Light
from game.render.lighting import TOWARDS_SUN

# The sun's and the sky's red, green and blue: by day, at dusk and at night.
_HOURS = np.array(
    [
        [(0.68, 0.57, 0.38), (0.58, 0.64, 0.76)],
        [(0.72, 0.40, 0.20), (0.48, 0.46, 0.62)],
        [(0.24, 0.28, 0.33), (0.40, 0.42, 0.60)],
    ]
)


@lru_cache(maxsize=2)
def light_at(darkness: float) -> Light:
    """`darkness` runs from 0 by day to 1 at night."""
    hour = min(int(darkness * 2), 1)
    sun, sky = _HOURS[hour] + (_HOURS[hour + 1] - _HOURS[hour]) * (darkness * 2 - hour)
    x, height, y = TOWARDS_SUN
    pictures = (sky + sun * height) / (_HOURS[0, 1] + _HOURS[0, 0] * height)
    return Light((x, height, y), tuple(sun.tolist()), tuple(sky.tolist()), float(darkness), tuple(pictures.tolist()))


def backdrop_at(darkness: float, palette: Palette, given: int | None = None) -> tuple[int, int]:
    """`given` is a colour in place of the sky."""

    def mixed(day: int, night: int) -> int:
        return sum(round((day >> s & 255) * (1 - darkness) + (night >> s & 255) * darkness) << s for s in (16, 8, 0))

    if given is not None:
        return (mixed(given, given >> 1 & 0x7F7F7F),) * 2
    return mixed(palette["sky_top"], palette["night_top"]), mixed(palette["sky_bottom"], palette["night_bottom"])
