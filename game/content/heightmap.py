"""A picture of heights as the text of a level."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.base.problems import InputError, Problem
from game.content.elevation import outlier, read_elevation, resampled
from game.content.images import open_image
from game.content.level_text import level_text
from game.content.packs.pack import classic_rules
from game.terrain import Ground, GroundKind, Terrain, corners_of, middle_of_largest_area

_DEFAULT_SIDE = 128
_WALKABLE_SHARE = 0.9  # of the land, reached by smoothing
_MOST_SMOOTHINGS = 200


def import_heightmap(
    path: Path,
    size: tuple[int, int] | None,
    steps: tuple[int, int],
    sea_level: int | None,
    tell: Callable[[Problem], None] = lambda note: None,
) -> str:
    """Darkest to lightest becomes `steps`. Tiles with no corner above `sea_level` are water."""
    image = open_image(path)
    if size is None:
        scale = min(_DEFAULT_SIDE / max(max(image.size) - 1, 1), 1)
        size = max(round((image.width - 1) * scale), 1), max(round((image.height - 1) * scale), 1)
    elevation, known = read_elevation(image)
    if not known.any():
        raise InputError(Problem(str(path), "has no heights: every pixel is transparent or a no-data value."))
    for note in _notes(elevation, known):
        tell(Problem(str(path), note))
    # Rounding in the gaps must not give flat land a span, which would be stretched into hills.
    limits = elevation[known].min(), elevation[known].max()
    levels = resampled(elevation, known, (size[0] + 1, size[1] + 1)).clip(*limits).astype(np.float64)
    span = float(np.ptp(levels))
    heights = steps[0] + (levels - levels.min()) / (span or 1) * (steps[1] - steps[0])
    if sea_level is None:
        sea_level = steps[0] + (steps[1] - steps[0]) // 12 if span and steps[1] - steps[0] >= 4 else -1
    grounds = classic_rules().grounds
    for _ in range(_MOST_SMOOTHINGS):
        terrain = _flooded(heights, sea_level, grounds)
        if terrain.walkable.sum() >= _WALKABLE_SHARE * (terrain.ground != Ground.WATER).sum():
            break
        heights = _smoothed(heights)
    hero = middle_of_largest_area(terrain.walkable)
    return level_text(terrain, {"name": path.stem, "units": [{"kind": "hero", "at": list(hero)}] if hero else []})


def _notes(elevation: Array, known: Mask) -> Iterator[str]:
    if gaps := np.count_nonzero(~known):
        yield f"no data in {gaps:,} of {known.size:,} pixels, which take the height of the land around them."
    if (extreme := outlier(elevation[known])) is not None:
        advice = "If it means no data, make those pixels transparent or name it in a TIFF's no-data tag."
        yield f"warning: the value {extreme:.10g} is so far from all others that they come out nearly flat. {advice}"


def _smoothed(heights: Floats) -> Floats:
    padded = np.pad(heights, 1, mode="edge")
    return np.asarray((4 * heights + padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]) / 8)


def _flooded(heights: Floats, sea_level: int, grounds: tuple[GroundKind, ...]) -> Terrain:
    steps = np.maximum(heights.round(), sea_level).astype(np.uint8)
    water = ~corners_of(steps > sea_level)[1:-1, 1:-1]
    shore = corners_of(corners_of(water))[1:-1, 1:-1]
    return Terrain(
        np.select([water, shore], [Ground.WATER, Ground.SAND], Ground.GRASS).astype(np.uint8), steps, grounds
    )
