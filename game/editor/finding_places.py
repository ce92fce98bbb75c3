"""What a finding is about, on the map and in the level's lists."""

from typing import NamedTuple

from game.base.problems import Problem
from game.content.draft import Draft
from game.content.toml.positions import KeyPath
from game.editor.map_entries import PLACE_KEYS, MapEntry, entries, map_entries
from game.editor.trigger_places import trigger_places
from game.terrain import Tile


class FindingPlace(NamedTuple):
    tile: Tile | None
    thing: MapEntry | None = None
    entry: tuple[str, int] | None = None  # a table and a number, if that has a form


def place_of(draft: Draft, finding: Problem) -> FindingPlace:
    things = map_entries(draft)[::-1]
    match _path_of(draft, finding):
        case (str(table), int(number), *_) if table.lower() == "triggers":
            areas = (place.area for place in trigger_places(draft.level) if place.entry == number)
            return FindingPlace(finding.tile or next((area.middle for area in areas), None))
        case (str(table), int(number), *_) if table.lower() in PLACE_KEYS and number < len(entries(draft, table)):
            entry = table.lower(), number
            own = [thing for thing in things if thing.path[:2] == entry]
            thing = next((thing for thing in own if finding.tile in (thing.at, thing.to)), own[0] if own else None)
            if finding.tile:
                return FindingPlace(finding.tile, thing, entry)
            return FindingPlace(thing.tiles[0] if thing else None, None, entry)  # moving it wouldn't mend it
    # A Tiled map's findings have no lines.
    return FindingPlace(finding.tile, next((thing for thing in things if finding.tile in thing.tiles), None))


def _path_of(draft: Draft, finding: Problem) -> KeyPath:
    """Of the last key or entry that begins at or before it."""
    text = draft.document.text
    if text is None or not finding.line or finding.file != draft.document.name:
        return ()
    offset = sum(len(line) + 1 for line in text.split("\n")[: finding.line - 1]) + (finding.column or 1) - 1
    before = ((span.key, len(path), path) for path, span in draft.document.spans.items() if span.key <= offset)
    return max(before, key=lambda found: found[:2], default=(0, 0, ()))[2]
