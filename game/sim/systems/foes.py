"""Searches for the foe to strike or shoot, compiled."""

from typing import NamedTuple

from game.base.arrays import Array, Record
from game.base.jit import helper, subroutine
from game.content.rules import SUBTILE
from game.sim.entities import NO_GAP, SubtilePoint
from game.sim.navigation.steps import distance, in_line, length, position
from game.sim.shots import IN_SIGHT, Land, Spot, judge_shot, longest_range

COARSE = 4  # tiles along the side of a cell in the search for foes
NEAREST, STRONGEST, BUILDINGS = range(3)  # as `kinds.AIMS`
# The columns of `Crowd.notes`: the next unit in its cell, the height of the walkway that it stands on, whether it
# flies, its armour, and the damage that is on its way to it.
LINK, STANDS_AT, FLYING, ARMOUR, INCOMING = NOTES = range(5)
ON_GROUND, ON_WALKWAYS, IN_THE_AIR = 1, 2, 4  # whom a weapon reaches, as bits


class Crowd(NamedTuple):
    units: Array
    notes: Array
    cells: Array  # [side, y, x]: one more than the index of a unit in the cell, or 0


@helper
def level_of(notes: Array, index: int) -> int:
    if notes[index, FLYING]:
        return IN_THE_AIR
    return ON_WALKWAYS if notes[index, STANDS_AT] else ON_GROUND


@helper
def spot_of(crowd: Crowd, index: int) -> Spot:
    return Spot(crowd.units[index]["x"], crowd.units[index]["y"], crowd.notes[index, STANDS_AT], 0)


@helper
def _gap_to_cell(here: SubtilePoint, column: int, row: int) -> int:
    side = SUBTILE * COARSE
    across = max(column * side - here[0], here[0] - (column + 1) * side, 0)
    down = max(row * side - here[1], here[1] - (row + 1) * side, 0)
    return length(across, down)


@helper
def _cells_within(middle: int, span: int, count: int) -> tuple[int, int]:
    side = SUBTILE * COARSE
    return max((middle - span) // side, 0), min((middle + span) // side + 1, count)


@subroutine
def nearest_foe(
    crowd: Crowd,
    side: int,
    here: SubtilePoint,
    reach: int,
    post: SubtilePoint,
    sights: tuple[int, int],
    levels: int,
    weights: Array,
    needs_line: bool,
) -> int:
    """The nearest of a side who is within `reach` of here, or within sight of the post.

    The second of the `sights` is for one who is fighting.
    """
    units, notes, cells = crowd
    span = max(reach, sights[1] + distance(here, post))
    best = -1
    best_gap = NO_GAP
    top, bottom = _cells_within(here[1], span, cells.shape[1])
    left, right = _cells_within(here[0], span, cells.shape[2])
    for row in range(top, bottom):
        for column in range(left, right):
            other = cells[side, row, column] - 1
            if other < 0 or _gap_to_cell(here, column, row) >= best_gap:
                continue
            while other >= 0:
                there = position(units[other])
                gap = distance(here, there)
                if gap < best_gap and level_of(notes, other) & levels:
                    noticed = gap <= reach or distance(post, there) <= sights[int(units[other]["reload"] > 0)]
                    if noticed and (not needs_line or in_line(weights, here, there)):
                        best = other
                        best_gap = gap
                other = notes[other, LINK] - 1
    return best


@subroutine
def best_shot(crowd: Crowd, side: int, land: Land, arms: Record, start: Spot, spare_doomed: bool) -> int:
    """The one of a side whom the weapon would rather hit, of those that it can."""
    units, notes, cells = crowd
    here = start.x, start.y
    span = longest_range(arms)
    best = -1
    best_rank = 1 << 62
    top, bottom = _cells_within(here[1], span, cells.shape[1])
    left, right = _cells_within(here[0], span, cells.shape[2])
    for row in range(top, bottom):
        for column in range(left, right):
            other = cells[side, row, column] - 1
            if other < 0 or _gap_to_cell(here, column, row) > min(span, span if arms["aims"] else best_rank):
                continue
            while other >= 0:
                rank = distance(here, position(units[other]))
                left_alive = units[other]["health"] - notes[other, INCOMING]
                worthwhile = rank <= span and (left_alive > 0 or not spare_doomed)
                if arms["aims"] == STRONGEST:
                    rank -= left_alive << 16
                better = worthwhile and rank < best_rank and not (arms["splash"] and notes[other, FLYING])
                if better and judge_shot(land, arms, start, spot_of(crowd, other)) == IN_SIGHT:
                    best = other
                    best_rank = rank
                other = notes[other, LINK] - 1
    return best
