"""What a finding is about, on the map and in the level's lists."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from game.base.problems import Problem
from game.content.draft import Draft
from game.content.level_file import MOST_ENTRIES
from game.content.toml.positions import KeyPath, find_spans
from game.design.check import check_draft
from game.editor.map_entries import PLACE_KEYS, MapEntry
from game.editor.state import EditorState
from game.editor.trigger_places import trigger_places
from game.terrain import Tile


class Finding(NamedTuple):
    problem: Problem
    path: KeyPath  # of the last key or entry that begins at or before it


class FindingPlace(NamedTuple):
    tile: Tile | None
    thing: MapEntry | None = None  # if moving it may mend it
    entry: tuple[str, int] | None = None  # a table and a number


def findings_of(draft: Draft) -> list[Finding]:
    """It reads the whole file."""
    problems = check_draft(draft)
    with_lines = [each for each in problems if each.line and each.file == draft.file and not draft.imported]
    spans = find_spans(draft.text) if with_lines else {}
    paths = sorted(spans, key=lambda path: (spans[path].key, len(path)))
    line_starts = [0, *accumulate(len(line) + 1 for line in draft.text.split("\n"))]
    found = {}
    for problem in with_lines:
        offset = line_starts[(problem.line or 1) - 1] + (problem.column or 1) - 1
        if before := bisect_right(paths, offset, key=lambda path: spans[path].key):
            found[problem] = paths[before - 1]
    return [Finding(problem, found.get(problem, ())) for problem in problems]


def place_of(state: EditorState, finding: Finding) -> FindingPlace:
    tile = finding.problem.tile
    match finding.path:
        case (str(key), int(number), *_) if key.lower() in MOST_ENTRIES and number < len(state.entries(key)):
            table = key.lower()
            if table == "triggers":
                areas = (place.area for place in trigger_places(state.level) if place.entry == number)
                return FindingPlace(tile or next((area.middle for area in areas), None), None, (table, number))
            own = state.things.of_entry(table, number)[::-1] if table in PLACE_KEYS else []
            thing = next((thing for thing in own if tile in (thing.at, thing.to)), own[0] if own else None)
            if tile:
                return FindingPlace(tile, thing, (table, number))
            return FindingPlace(thing.tiles[0] if thing else None, None, (table, number))
    # A Tiled map's findings have no lines.
    return FindingPlace(tile, next(reversed(state.things.at(tile)), None) if tile else None)
