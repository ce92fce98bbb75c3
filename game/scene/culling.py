"""Which of many things are near enough to the view to be worth making."""

import numpy as np

from game.base.arrays import Floats, Mask
from game.render.lens import Lens
from game.render.project import in_view
from game.terrain import MAX_HEIGHT, STEP

_MIDWAY = MAX_HEIGHT * STEP / 2


def may_show(lens: Lens, places: Floats, reach: float | Floats) -> Mask:
    """Whether anything within `reach` of the ground at each map position can be in view, however high that lies."""
    points = np.full((len(places), 3), _MIDWAY)
    points[:, ::2] = places
    return in_view(lens, points, reach + _MIDWAY)
