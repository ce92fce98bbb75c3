"""Whether the frontier levels reward thought: what the planner gains over the turtle, and what it can't do without."""

import os
from statistics import median

from game.content.packs.library import built_in_manifest
from game.content.packs.pack import built_in_pack
from game.design.measuring import PLANNER, TURTLE, Case, measure
from game.record.opening import open_game

# A headroom takes about a minute, so each ban is measured only on the level that is built to need it.
_NEEDED_ON = {
    "walls": "millers-ford",
    "archers": "dry-wells",
    "roads": "red-steps",
    "ballista": "raven-pass",
    "oil_pot": "millers-ford",
    "armoury": "red-steps",
    "bowyer": "heron-mere",
}


def campaign():
    manifest = built_in_manifest("frontier")
    return {path.stem: open_game(path) for path in manifest.levels[: manifest.campaign_levels]}


def _bans(rules):
    """By what kinds can do."""
    bans = {
        "walls": {kind.name for kind in rules.buildable if kind.walkway},
        "archers": {kind.name for kind in rules.unit_kinds if kind.own and kind.weapon and kind.weapon.arrows},
        "roads": {kind.name for kind in rules.buildable if kind.pace > 100 and kind.stands_on != "water"},
    }
    return bans | {kind.name: {kind.name} for kind in rules.buildings.values() if kind.upgrade_of}


def figures():
    starts = campaign()
    bans = _bans(built_in_pack("frontier").rules)
    cases = {(level, None): Case(start) for level, start in starts.items()}
    for ban, kinds in bans.items():
        cases[_NEEDED_ON[ban], ban] = Case(starts[_NEEDED_ON[ban]], (PLANNER,), frozenset(kinds))
    results = dict(zip(cases, measure(list(cases.values()), os.cpu_count() or 1), strict=True))
    planner = {key: result.headroom[PLANNER].percent for key, result in results.items()}
    later = [results[level, None].headroom for level in list(starts)[2:]]
    lead = median(each[PLANNER].percent / max(each[TURTLE].percent, 1) for each in later)
    yield "median_planner_vs_turtle", lead, "from the third level; 1.4 or more"
    yield "levels_lost_by_turtle", sum(each[TURTLE].percent < 100 for each in later), "of those; 4 or more"
    for level in starts:
        result = results[level, None]
        turtle = result.headroom[TURTLE].percent
        note = f"{planner[level, None]}% against {turtle}%"
        yield f"{level}_planner_vs_turtle", planner[level, None] / max(turtle, 1), note
        yield f"{level}_first_blow_percent", result.first_blow_percent, "25 or less"
        yield f"{level}_buildings", result.sample.buildings, "besides walls and roads"
    for ban in bans:
        level = _NEEDED_ON[ban]
        without, whole = planner[level, ban], planner[level, None]
        note = f"{without}% against {whole}% on {level}; 15 or more"
        yield f"percent_lost_without_{ban}", 100 - 100 * without / whole, note
