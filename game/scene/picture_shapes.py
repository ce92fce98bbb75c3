"""A Tiled map's pictures as shapes in the world, such that from the usual angle they look as they do in Tiled."""

import math
from dataclasses import replace

import numpy as np

from game.base.arrays import Floats
from game.content.map_art.model import Drawing, Kind, Stance
from game.render import styles
from game.render.packing import Shape

# What one cell's width and height on Tiled's screen are in the world. The usual view looks down by 30 degrees.
_ACROSS = math.sqrt(2)
_TOWARDS = math.sqrt(2)
UPRIGHT = math.sqrt(0.5) / math.cos(math.radians(30))

_PICTURE = styles.PAINTED_LIGHT | styles.BLENDED
_TURNING = _PICTURE | styles.FACES_VIEW | styles.FOLLOWS_GRID
_ON_DIAMONDS = np.array([(1.0, 0, -1), (1, 0, 1)])
_ON_SQUARES = np.array([(1.0, 0, 0), (0, 0, 1)])
_BACK = -0.22  # cells' heights behind the middle, which leaves room for a person
_LONGEST_SIDE = 3  # tiles; a larger picture is cut up, to follow hills and to get its detail by distance
_MOST_CUTS = 48
_SQUARE = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])


def shapes_of(kind: Kind, drawing: Drawing, square: bool) -> tuple[Shape | None, Shape | None]:
    """The part that is painted on the ground, and the part that is solid."""
    if kind.stance in (Stance.LIES, Stance.FLOATS):
        to_world = _ON_SQUARES if square else _ON_DIAMONDS
        polygons = _cut_up(_tightest_box(drawing, square), drawing)
        points = [drawing.placed(polygon) @ to_world for polygon in polygons]
        if kind.stance is Stance.FLOATS:
            return None, _shape(drawing, polygons, points, _PICTURE)
        return _shape(drawing, polygons, points, _PICTURE | styles.DECAL), None
    # What is painted below its foot would be underground, so that part is folded forwards.
    fold = _BACK if kind.stance is Stance.STANDS_BACK else 0.0
    across, upright = (1.0, 1.0) if square else (_ACROSS, UPRIGHT)
    # Pieces that turn as one lie in one plane, or they would part in perspective. `nearness` restores their depth.
    east, south = kind.aside
    drawing = replace(drawing, origin=drawing.origin + np.array([east - south, east + south]) / 2)
    box = _upright_box(drawing)
    below = drawing.placed(box)[:, 1] - fold
    lower, upper = _where_positive(box, below), _where_positive(box, -below)
    lying = drawing.placed(lower) @ np.array([(across, 0, 0), (0, 0, _TOWARDS)])
    standing = (drawing.placed(upper) - (0, fold)) @ np.array([(across, 0, 0), (0, -upright, 0)])
    return (
        _shape(drawing, [lower], [lying], _TURNING | (0 if kind.lift else styles.DECAL)),
        _shape(drawing, [upper], [standing + np.array([0, 0, fold * _TOWARDS])], _TURNING),
    )


def nearness(kind: Kind) -> float:
    """Of its foot to the camera, beyond the point that it turns about."""
    return sum(kind.aside) / 2 * _TOWARDS / math.cos(math.radians(30))


def _upright_box(drawing: Drawing) -> Floats:
    """In the texture's pixels, as are all the polygons here."""
    low, high = drawing.cutout.rim.min(axis=0), drawing.cutout.rim.max(axis=0)
    return np.asarray(low + _SQUARE * (high - low))


def _tightest_box(drawing: Drawing, square: bool) -> Floats:
    """A diamond takes half the pixels of the rectangle round it."""
    box = _upright_box(drawing)
    to_ground = drawing.axes @ _ON_DIAMONDS[:, ::2]
    if square or abs(np.linalg.det(to_ground)) < 1e-18:
        return box
    rim = drawing.cutout.rim @ to_ground
    low, high = rim.min(axis=0), rim.max(axis=0)
    if np.prod(high - low) > np.prod(box[2] - box[0]) * abs(np.linalg.det(to_ground)):
        return box
    return np.asarray((low + _SQUARE * (high - low)) @ np.linalg.inv(to_ground))


def _cut_up(box: Floats, drawing: Drawing) -> list[Floats]:
    sides = box[[3, 1]] - box[0]
    counts = np.clip(np.linalg.norm(sides @ drawing.axes, axis=1) // _LONGEST_SIDE + 1, 1, _MOST_CUTS).astype(int)
    return [box[0] + (_SQUARE + step) / counts @ sides for step in np.ndindex(*counts)]


def _where_positive(polygon: Floats, values: Floats) -> Floats:
    """The part of a convex polygon in which a value, given at its corners, is above zero."""
    kept = []
    for this in range(len(polygon) if values.max() > 0 else 0):
        after = (this + 1) % len(polygon)
        if values[this] >= 0:
            kept.append(polygon[this])
        if values[this] * values[after] < 0:
            kept.append(
                polygon[this] + (polygon[after] - polygon[this]) * values[this] / (values[this] - values[after])
            )
    return np.array(kept).reshape(-1, 2)


def _shape(drawing: Drawing, polygons: list[Floats], points: list[Floats], style: int) -> Shape | None:
    """The polygons have as many corners each, and run anticlockwise on screen."""
    corners = len(polygons[0])
    if corners < 3:
        return None
    fan = np.array([(0, corner - 1, corner) for corner in range(2, corners)])
    faces = (np.arange(len(polygons))[:, None, None] * corners + fan).reshape(-1, 3)
    if style & styles.FOLLOWS_GRID:  # mirroring turns it round
        faces = np.concatenate([faces, faces[:, ::-1]])
    texture = drawing.cutout.texture
    uvs = (np.concatenate(polygons) / texture.pixels.shape[1::-1])[faces]
    white = np.full(len(faces), 0xFFFFFF)
    return Shape(np.concatenate(points)[None], faces, white, [texture], np.zeros(len(faces), int), uvs, style)
