"""Less detail for imported models when many move in view. A few keep all that their size on screen shows."""

import numpy as np

from game.base.arrays import Array
from game.render.lens import Lens
from game.scene.art import Art

# For each pixel that a unit of length takes:
_FACES = 1650  # that they share
_FEWEST_FACES = 7  # that each gets, however many they are
_FAR_BONUS = 6  # pixels; far off, few faces cover any pixel, so they are cheap
_USUAL_PIXELS = 45


def thinned(art: Art, parts: Array, lens: Lens | None = None) -> Array:
    """Gives each, in place, the finest of its forms that its share allows."""
    if not art.imported.any():
        return parts
    rows = np.flatnonzero(art.imported[parts["mesh"]])
    pixels = lens.pixels_per_unit if lens else _USUAL_PIXELS
    most = np.full(len(rows), (pixels + _FAR_BONUS) * max(_FACES / max(len(rows), 1), _FEWEST_FACES))
    if lens and lens.perspective:
        most /= np.maximum(parts["origin"][rows] @ lens.matrix[3, :3] + lens.matrix[3, 3], 1e-6)
    coarse = art.meshes.table["coarse"]
    meshes = parts["mesh"][rows]
    while (finer := (art.face_counts[meshes] > most) & (coarse[meshes] != meshes)).any():
        meshes = np.where(finer, coarse[meshes], meshes)
    parts["mesh"][rows] = meshes
    return parts
