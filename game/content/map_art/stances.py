"""Whether a picture shows something that lies or stands. Tiled doesn't say, so it goes by the picture's outline."""

import numpy as np

from game.content.map_art.model import Drawing
from game.content.tiled.marks import words_of
from game.content.tiled.model import Layer

LOW = 0.2  # cells' heights by which what lies may rise above its cell, as grass does

_OVERHEAD = {"above", "overhead", "canopy", "roof", "roofs", "foreground", "treetops"}
_SLACK = 1.12
_LEAST_FILL = 0.75


def rise(drawing: Drawing) -> float:
    """How far it reaches above the top corner of its cell, in cells' heights."""
    rim = drawing.placed(drawing.cutout.solid_rim)
    return float(-rim[:, 1].min(initial=0) - 0.5)


def is_diamond(drawing: Drawing) -> bool:
    """As a rug or a patch of floor is, however many cells it covers and wherever it is drawn."""
    rim = drawing.placed(drawing.cutout.solid_rim)
    if not len(rim):
        return True
    low, high = rim.min(axis=0), rim.max(axis=0)
    width, height = high - low
    pixel = float(abs(drawing.axes).sum())
    reach = abs(rim - (low + high) / 2).sum(axis=1).max()
    area = drawing.cutout.pixels * abs(np.linalg.det(drawing.axes))
    within = reach <= width / 2 * _SLACK + pixel and height <= width * _SLACK
    return bool(within and area >= _LEAST_FILL * width * width / 2)


def is_overhead(layer: Layer) -> bool:
    """Named as what one walks beneath."""
    return any(word in _OVERHEAD for each in (layer, *layer.parents) for word in words_of(each.name))
