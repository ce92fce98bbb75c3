"""Whether a shot reaches, compiled. The fight and every preview ask here."""

from typing import NamedTuple

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel, subroutine
from game.content.rules import SUBTILE
from game.sim.entities import UNIT_EYE, SubtilePoint
from game.sim.navigation.steps import distance, scaled
from game.sim.relief import GROUND, QUARTERS, TOP

OUT_OF_RANGE, HIDDEN, IN_SIGHT = range(3)


class Land(NamedTuple):
    relief: Array
    occupants: Array


class Spot(NamedTuple):
    """Where a shot starts or ends."""

    x: int
    y: int
    deck: int  # the height of the walkway that it stands on
    building: int  # the id of the one that it is, which doesn't hide it


@helper
def tile_middle(point: SubtilePoint) -> SubtilePoint:
    return point[0] // SUBTILE * SUBTILE + SUBTILE // 2, point[1] // SUBTILE * SUBTILE + SUBTILE // 2


@helper
def longest_range(arms: Record) -> int:
    return int((arms["most"] if arms["per_step"] else arms["range"]) + arms["by_tile"] * 3 * SUBTILE // 2)


@subroutine
def judge_shot(land: Land, arms: Record, start: Spot, end: Spot) -> int:
    """`OUT_OF_RANGE`, `HIDDEN` or `IN_SIGHT`."""
    if not arms["by_tile"]:
        return IN_SIGHT if distance((start.x, start.y), (end.x, end.y)) <= arms["range"] else OUT_OF_RANGE
    here = (start.x, start.y) if start.building else tile_middle((start.x, start.y))
    there = tile_middle((end.x, end.y))
    above = land.relief[GROUND, here[1] // SUBTILE, here[0] // SUBTILE] + start.deck
    below = land.relief[GROUND, there[1] // SUBTILE, there[0] // SUBTILE] + end.deck
    reach = min(max(arms["range"] + scaled(above - below, arms["per_step"], QUARTERS), arms["least"]), arms["most"])
    if distance(here, there) > reach:
        return OUT_OF_RANGE
    if not arms["needs_sight"]:
        return IN_SIGHT
    above += QUARTERS * arms["eye"]
    below += QUARTERS * UNIT_EYE
    dx = there[0] - here[0]
    dy = there[1] - here[1]
    samples = (max(abs(dx), abs(dy)) + SUBTILE // 2) // SUBTILE
    for sample in range(1, samples):
        x = here[0] + dx * sample // samples
        y = here[1] + dy * sample // samples
        height = above + (below - above) * sample // samples
        # A line along the edge between two tiles is stopped by both or by neither, so that no direction is favoured.
        if _stops(land, x, y, height, start, end) and _stops(land, x - 1, y - 1, height, start, end):
            return HIDDEN
    return IN_SIGHT


@helper
def _stops(land: Land, x: int, y: int, height: int, start: Spot, end: Spot) -> bool:
    occupant = land.occupants[y // SUBTILE, x // SUBTILE]
    if occupant and (occupant == start.building or occupant == end.building):
        return False
    return bool(land.relief[TOP, y // SUBTILE, x // SUBTILE] > height)


@helper
def nearest_spot(box: Record, point: SubtilePoint) -> Spot:
    """Of a building."""
    x = min(max(point[0], box["left"]), box["right"] - 1)
    y = min(max(point[1], box["top"]), box["bottom"] - 1)
    return Spot(x, y, 0, box["id"])


@kernel
def judge_tiles(land: Land, arms: Array, start: Spot, left: int, top: int, verdicts: Array) -> None:
    """Fill a block of tiles with the verdict on a shot by `arms[0]` at someone on the ground there."""
    for row in range(verdicts.shape[0]):
        for column in range(verdicts.shape[1]):
            x, y = tile_middle(((left + column) * SUBTILE, (top + row) * SUBTILE))
            verdicts[row, column] = judge_shot(land, arms[0], start, Spot(x, y, 0, 0))


@kernel
def first_in_sight(land: Land, arms: Array, tiles: Array, boxes: Array, firsts: Array) -> None:
    """For each box, the place in `tiles` of the first from which `arms[0]` reaches it, or -1."""
    span = longest_range(arms[0])
    for i in range(len(boxes)):
        firsts[i] = -1
        for place in range(len(tiles)):
            x, y = tile_middle((tiles[place, 0] * SUBTILE, tiles[place, 1] * SUBTILE))
            end = nearest_spot(boxes[i], (x, y))
            near = max(abs(end.x - x), abs(end.y - y)) <= span
            if near and judge_shot(land, arms[0], Spot(x, y, 0, 0), end) == IN_SIGHT:
                firsts[i] = place
                break
