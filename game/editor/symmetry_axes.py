"""Shows on the map what the symmetry mode mirrors about."""

from functools import lru_cache

import numpy as np

from game.base.arrays import Array
from game.base.lines import Tone
from game.editor.symmetry import SYMMETRIES
from game.render.meshes import joined
from game.scene.art import Art
from game.scene.marks import edged_rings, edges_of, marks
from game.terrain import Tile


@lru_cache(maxsize=1)
def axis_marks(art: Art, symmetry: str, size: Tile) -> Array:
    """A dashed line for each mirror, and a ring round the middle for a turn."""
    middle = np.divide(size, 2)
    made = []
    for across, down in SYMMETRIES[symmetry]:
        if across and down:
            made.append(edged_rings(art, [middle], Tone.GOLD, 1.2))
            continue
        places = np.tile(middle, (size[across], 1))
        places[:, int(across)] = np.arange(size[across]) + 0.5
        dashes = marks(art, "streak", places, Tone.GOLD, size=0.75, angles=across * np.pi / 2, layer=3)
        made += [edges_of(dashes, 1.25), dashes]
    return joined(made)
