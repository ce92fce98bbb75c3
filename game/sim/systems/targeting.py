"""Who fights whom in a tick, compiled."""

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel
from game.content.rules import SUBTILE
from game.sim.entities import IDLE, MOVE, NO_GAP, RAID, SubtilePoint
from game.sim.navigation.steps import ask_for_route, distance, in_line, length, position, post_centre

COARSE = 4  # tiles along the side of a cell in the search for foes
FREE, STAND, CHASE = range(3)  # what a unit means to do with its feet


@helper
def _index_of(table: Array, wanted: int) -> int:
    low = 0
    high = len(table)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if table[middle]["id"] < wanted else (low, middle)
    return low if low < len(table) and table[low]["id"] == wanted else -1


@kernel
def _nearest_foe(
    units: Array,
    cells: Array,
    links: Array,
    here: SubtilePoint,
    reach: int,
    post: SubtilePoint,
    sight: int,
    weights: Array,
    needs_line: bool,
) -> int:
    """The nearest unit in `cells` that is within `reach` of here, or within `sight` of the post."""
    span = max(reach, sight + distance(here, post))
    side = SUBTILE * COARSE
    best = -1
    best_gap = NO_GAP
    for row in range(max((here[1] - span) // side, 0), min((here[1] + span) // side + 1, cells.shape[0])):
        for column in range(max((here[0] - span) // side, 0), min((here[0] + span) // side + 1, cells.shape[1])):
            across = max(column * side - here[0], here[0] - (column + 1) * side, 0)
            down = max(row * side - here[1], here[1] - (row + 1) * side, 0)
            if length(across, down) >= best_gap:
                continue
            other = cells[row, column] - 1
            while other >= 0:
                there = position(units[other])
                gap = distance(here, there)
                noticed = gap < best_gap and (gap <= reach or distance(post, there) <= sight)
                if noticed and (not needs_line or in_line(weights, here, there)):
                    best = other
                    best_gap = gap
                other = links[other] - 1
    return best


@kernel
def engage(
    units: Array,
    kinds: Array,
    boxes: Array,
    towers: Array,
    grids: tuple[Array, Array],
    fury: bool,
    cells: Array,
    links: Array,
    intents: Array,
    aims: Array,
) -> int:
    """Decide who fights whom, and count the blows and shots that are due.

    Each unit's row of `intents` becomes (what to do, x, y, the id it strikes now). `aims` gets the index of
    each tower's nearest enemy, or -1. `cells` is [side, y, x], all zero before and after.
    """
    side = SUBTILE * COARSE
    for i in range(len(units)):
        unit = units[i]
        kind = kinds[units[i]["side"], units[i]["kind"]]
        if (kind["own"] or kind["enemy"]) and not kind["worker"]:
            links[i] = cells[kind["enemy"], unit["y"] // side, unit["x"] // side]
            cells[kind["enemy"], unit["y"] // side, unit["x"] // side] = i + 1
    due = 0
    for i in range(len(units)):
        unit = units[i]
        kind = kinds[units[i]["side"], units[i]["kind"]]
        unit["reload"] = max(unit["reload"] - 1, 0)
        unit["recharge"] = max(unit["recharge"] - 1, 0)
        unit["pause"] = max(unit["pause"] - 1, 0)
        intent = (FREE, 0, 0, 0)
        if kind["damage"] and unit["order"] != MOVE:
            intent = _choose(units, unit, kind, boxes, grids[kind["enemy"]], fury, cells[1 - kind["enemy"]], links)
        strikes = intent[0] == STAND and unit["reload"] == 0
        if strikes:
            unit["reload"] = kind["reload"]
            due += 1
        intents[i, 0] = intent[0]
        intents[i, 1] = intent[1]
        intents[i, 2] = intent[2]
        intents[i, 3] = intent[3] * strikes
    for i in range(len(towers)):
        here = position(towers[i])
        aims[i] = _nearest_foe(
            units, cells[1 - towers[i]["enemy"]], links, here, towers[i]["range"], here, -1, grids[0], False
        )
        due += aims[i] >= 0
    for unit in units:
        cells[kinds[unit["side"], unit["kind"]]["enemy"], unit["y"] // side, unit["x"] // side] = 0
    return due


@helper
def _choose(
    units: Array, unit: Record, kind: Record, boxes: Array, weights: Array, fury: bool, foes: Array, links: Array
) -> tuple[int, int, int, int]:
    here = position(unit)
    order = unit["order"]
    melee = not kind["arrows"]
    foe = _index_of(units, unit["target"])
    if foe < 0 and not (order == RAID and (fury or not kind["sight"])):
        post = post_centre(unit) if order == IDLE else here
        sight = -1
        if order == IDLE:
            sight = kind["watch"]
        elif order == RAID:
            sight = kind["sight"]
        foe = _nearest_foe(units, foes, links, here, kind["range"], post, sight, weights, melee)
    if foe >= 0:
        there = position(units[foe])
        in_range = distance(here, there) <= kind["range"]
        if (in_range and not melee) or in_line(weights, here, there):
            return STAND if in_range else CHASE, there[0], there[1], units[foe]["id"]
    box = _index_of(boxes, unit["target"])
    if box >= 0 and not unit["wants_route"]:
        wall = _nearest_on(boxes[box], here)
        if distance(here, wall) <= kind["range"] and (kind["arrows"] != 0 or _near_post(unit, weights)):
            return STAND, wall[0], wall[1], unit["target"]
    if unit["target"] and not unit["walking"] and not unit["pause"]:
        ask_for_route(unit)
    return FREE, 0, 0, 0


@helper
def _nearest_on(box: Record, point: SubtilePoint) -> SubtilePoint:
    return min(max(point[0], box["left"]), box["right"]), min(max(point[1], box["top"]), box["bottom"])


@helper
def _near_post(unit: Record, weights: Array) -> bool:
    """Being near its route's end shows that no wall stands between a unit and the building it came for."""
    here = position(unit)
    post = post_centre(unit)
    if distance(here, post) > SUBTILE + SUBTILE // 2:
        return False
    return in_line(weights, here, post)
