"""Who fights whom in a tick, compiled."""

from typing import NamedTuple

from game.base.arrays import Array, Record
from game.base.jit import helper, kernel
from game.content.rules import SUBTILE
from game.sim.entities import HOLD, IDLE, MOVE, NO_GAP, RAID, SubtilePoint
from game.sim.navigation.steps import ask_for_route, distance, in_line, position, post_centre, weight_at
from game.sim.relief import DECK
from game.sim.shots import IN_SIGHT, Land, Spot, judge_shot, longest_range, nearest_spot
from game.sim.systems.foes import (
    ARMOUR,
    BUILDINGS,
    COARSE,
    FLYING,
    IN_THE_AIR,
    INCOMING,
    LINK,
    ON_GROUND,
    ON_WALKWAYS,
    STANDS_AT,
    Crowd,
    best_shot,
    level_of,
    nearest_foe,
    spot_of,
)

FREE, STAND, CHASE = range(3)  # what a unit means to do with its feet
WEAPON, TORCH = range(2)  # the columns of `unit_arms`

Intent = tuple[int, int, int, int]  # that, towards which x and y, and the id of its target


class Tactics(NamedTuple):
    """The rules that bear on this tick."""

    fury: bool
    recharging: bool
    spare_doomed: bool
    shut_gates: bool
    help_reach: int


class Town(NamedTuple):
    grids: Array
    boxes: Array
    kindling: Array  # the boxes that torches are thrown at
    towers: Array
    tower_arms: Array


@helper
def _index_of(table: Array, wanted: int) -> int:
    low = 0
    high = len(table) if wanted else 0
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if table[middle]["id"] < wanted else (low, middle)
    return low if low < len(table) and table[low]["id"] == wanted else -1


@kernel
def engage(
    crowd: Crowd,
    kinds: Array,
    arms: Array,
    town: Town,
    land: Land,
    arrows: Array,
    tactics: Tactics,
    intents: Array,
    aims: Array,
) -> int:
    """Decide who fights whom, and count the blows and shots that are due.

    Each unit's row of `intents` becomes an `Intent`, with a target only if it strikes now; one that is `FREE` throws
    its torch. `aims` has 0 for each tower that is ready and -1 for the rest, and gets the index of its target, or -1.
    The crowd's cells are all zero before and after.
    """
    units = crowd.units
    _take_notes(crowd, kinds, land, arrows, tactics)
    due = 0
    for i in range(len(units)):
        unit = units[i]
        kind = kinds[unit["side"], unit["kind"]]
        unit["reload"] = max(unit["reload"] - 1, 0)
        unit["recharge"] = max(unit["recharge"] - tactics.recharging, 0)
        unit["second_recharge"] = max(unit["second_recharge"] - tactics.recharging, 0)
        unit["pause"] = max(unit["pause"] - 1, 0)
        intent = (FREE, 0, 0, 0)
        if unit["stunned"]:
            unit["stunned"] -= 1
            intent = (STAND, unit["x"], unit["y"], 0)
        elif kind["damage"] and unit["order"] != MOVE:
            intent = _choose(crowd, i, kind, arms[unit["kind"], WEAPON], town, land, tactics)
        strikes = intent[0] == STAND and intent[3] != 0 and unit["reload"] == 0
        if strikes:
            unit["reload"] = kind["reload"]
            if tactics.spare_doomed and kind["arrows"]:
                _expect(crowd, _index_of(units, intent[3]), arms[unit["kind"], WEAPON])
        elif intent[0] == FREE and kind["torch_reload"] and unit["order"] == RAID and unit["reload"] == 0:
            intent = _torch(spot_of(crowd, i), arms[unit["kind"], TORCH], town.kindling, land)
            strikes = intent[3] != 0
            unit["reload"] = kind["torch_reload"] * strikes
        due += strikes
        intents[i, 0] = intent[0]
        intents[i, 1] = intent[1]
        intents[i, 2] = intent[2]
        intents[i, 3] = intent[3] * strikes
    for i in range(len(town.towers)):
        if aims[i] == 0:
            tower = town.towers[i]
            start = Spot(tower["x"], tower["y"], 0, tower["id"])
            aims[i] = best_shot(crowd, 1 - tower["enemy"], land, town.tower_arms[i], start, tactics.spare_doomed)
            _expect(crowd, aims[i] if tactics.spare_doomed else -1, town.tower_arms[i])
            due += aims[i] >= 0
    side = SUBTILE * COARSE
    for unit in units:
        crowd.cells[kinds[unit["side"], unit["kind"]]["enemy"], unit["y"] // side, unit["x"] // side] = 0
    return due


@helper
def _take_notes(crowd: Crowd, kinds: Array, land: Land, arrows: Array, tactics: Tactics) -> None:
    units, notes, cells = crowd
    side = SUBTILE * COARSE
    for i in range(len(units)):
        unit = units[i]
        kind = kinds[unit["side"], unit["kind"]]
        notes[i, STANDS_AT] = land.relief[DECK, unit["y"] // SUBTILE, unit["x"] // SUBTILE] if kind["climbs"] else 0
        notes[i, FLYING] = kind["flies"]
        notes[i, ARMOUR] = kind["armour"]
        notes[i, INCOMING] = 0
        if (kind["own"] or kind["enemy"]) and not kind["worker"]:
            notes[i, LINK] = cells[kind["enemy"], unit["y"] // side, unit["x"] // side]
            cells[kind["enemy"], unit["y"] // side, unit["x"] // side] = i + 1
    if tactics.spare_doomed:
        for arrow in arrows:
            i = _index_of(units, arrow["target"])
            if i >= 0 and not arrow["aim_x"]:
                notes[i, INCOMING] += max(arrow["damage"] - notes[i, ARMOUR], 1)


@helper
def _expect(crowd: Crowd, index: int, arms: Record) -> None:
    """A splash may be dodged, so it dooms nobody."""
    if index >= 0 and not arms["splash"]:
        crowd.notes[index, INCOMING] += max(arms["damage"] - crowd.notes[index, ARMOUR] * (1 - arms["pierces"]), 1)


@helper
def _levels_reached(kind: Record, arms: Record, on_walkway: bool) -> int:
    if kind["arrows"] or kind["flies"]:
        return ON_GROUND | ON_WALKWAYS | (0 if arms["splash"] else IN_THE_AIR)
    if on_walkway:
        return ON_WALKWAYS
    return ON_GROUND | (ON_WALKWAYS if kind["climbs"] else 0)


@helper
def _choose(crowd: Crowd, i: int, kind: Record, arms: Record, town: Town, land: Land, tactics: Tactics) -> Intent:
    units = crowd.units
    unit = units[i]
    order = unit["order"]
    start = spot_of(crowd, i)
    here = position(unit)
    weights = town.grids[kind["grid"]]
    melee = not kind["arrows"]
    levels = _levels_reached(kind, arms, start.deck > 0)
    foe = _index_of(units, unit["target"])
    if foe < 0 and not (order == RAID and (tactics.fury or not kind["sight"])):
        foe = _pick_foe(crowd, i, kind, arms, weights, land, levels, tactics)
    if foe >= 0 and level_of(crowd.notes, foe) & levels:
        there = position(units[foe])
        in_range = judge_shot(land, arms, start, spot_of(crowd, foe)) == IN_SIGHT
        if (in_range and not melee) or in_line(weights, here, there):
            if melee and tactics.shut_gates and _in_gate(unit, kind, start, town.grids):
                return FREE if order == HOLD else CHASE, there[0], there[1], 0
            return STAND if in_range else CHASE, there[0], there[1], units[foe]["id"]
    if arms["aims"] == BUILDINGS and order == RAID and not tactics.fury:
        intent = _bombard(start, arms, town.towers, land)
        if intent[3]:
            return intent
    box = _index_of(town.boxes, unit["target"])
    if box >= 0 and not unit["wants_route"]:
        wall = _nearest_on(town.boxes[box], here)
        end = nearest_spot(town.boxes[box], here) if arms["by_tile"] else Spot(wall[0], wall[1], 0, 0)
        if judge_shot(land, arms, start, end) == IN_SIGHT and (not melee or _near_post(unit, weights)):
            return STAND, wall[0], wall[1], unit["target"]
    if unit["target"] and not unit["walking"] and not unit["pause"]:
        ask_for_route(unit)
    return FREE, 0, 0, 0


@helper
def _pick_foe(
    crowd: Crowd, i: int, kind: Record, arms: Record, weights: Array, land: Land, levels: int, tactics: Tactics
) -> int:
    unit = crowd.units[i]
    here = position(unit)
    foes = 1 - kind["enemy"]
    post = here
    sights = (-1, -1)
    if unit["order"] == IDLE:
        post = post_centre(unit)
        sights = (kind["watch"], kind["watch"] + tactics.help_reach)
    elif unit["order"] == RAID:
        sights = (kind["sight"], kind["sight"])
    if not kind["arrows"] or not (arms["by_tile"] or arms["aims"] or tactics.spare_doomed or crowd.notes[i, STANDS_AT]):
        return nearest_foe(crowd, foes, here, kind["range"], post, sights, levels, weights, not kind["arrows"])
    start = spot_of(crowd, i)
    foe = best_shot(crowd, foes, land, arms, start, tactics.spare_doomed and unit["reload"] == 0)
    # With nothing to shoot, it goes nearer only on foot: it neither leaves a wall nor crosses one.
    if foe >= 0 or start.deck or kind["climbs"] or sights[0] < 0:
        return foe
    return nearest_foe(crowd, foes, here, -1, post, sights, levels, weights, not kind["flies"])


@helper
def _in_gate(unit: Record, kind: Record, start: Spot, grids: Array) -> bool:
    closed_to_foes = weight_at(grids[1 - kind["enemy"]], unit["x"] // SUBTILE, unit["y"] // SUBTILE) <= 0
    return closed_to_foes and not start.deck and not kind["flies"]


@helper
def _bombard(start: Spot, arms: Record, towers: Array, land: Land) -> Intent:
    """At the nearest of the town's towers in range."""
    intent = (FREE, 0, 0, 0)
    best_gap = NO_GAP
    for tower in towers:
        gap = distance((start.x, start.y), position(tower))
        better = gap < best_gap and gap <= longest_range(arms) and not tower["enemy"]
        if better and judge_shot(land, arms, start, Spot(tower["x"], tower["y"], 0, tower["id"])) == IN_SIGHT:
            intent = (STAND, tower["x"], tower["y"], tower["id"])
            best_gap = gap
    return intent


@helper
def _torch(start: Spot, arms: Record, kindling: Array, land: Land) -> Intent:
    """At the nearest building in range."""
    intent = (FREE, 0, 0, 0)
    best_gap = longest_range(arms)
    for box in kindling:
        end = nearest_spot(box, (start.x, start.y))
        gap = distance((start.x, start.y), (end.x, end.y))
        if gap < best_gap and judge_shot(land, arms, start, end) == IN_SIGHT:
            intent = (FREE, end.x, end.y, box["id"])
            best_gap = gap
    return intent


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
