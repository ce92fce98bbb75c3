"""Changes to a draft. Each gives a new one, whose text differs only where it must."""

from dataclasses import replace
from typing import Any

from game.content.draft import Draft
from game.content.toml.positions import KeyPath
from game.editor.change import Change
from game.editor.map_entries import PLACE_KEYS, MapEntry
from game.editor.terrain_edits import differing_grids, text_with_terrain
from game.editor.toml_data import find
from game.editor.toml_edits import Editable, refusal
from game.terrain import Terrain


def with_terrain(draft: Draft, terrain: Terrain) -> Draft:
    changed = replace(draft, text=text_with_terrain(draft.text, draft.level.terrain, terrain))
    if differing_grids(changed.level.terrain, terrain):
        raise refusal()
    return changed


def with_value(draft: Draft, path: KeyPath, value: Any) -> Draft:
    return replace(draft, text=Editable(draft.text).set(path, value))


def with_entries(draft: Draft, table: str, new: list[dict[str, Any]]) -> Draft:
    return replace(draft, text=Editable(draft.text).append(table, new))


def with_moved(draft: Draft, moved: MapEntry) -> Draft:
    text = Editable(draft.text).set((*moved.path, PLACE_KEYS[moved.table]), list(moved.at))
    return replace(draft, text=Editable(text).set((*moved.path, "to"), list(moved.to)) if moved.to else text)


def changed(draft: Draft, change: Change) -> Draft:
    if change.terrain:
        draft = with_terrain(draft, change.terrain)
    for path, value in change.values.items():
        draft = with_value(draft, path, value)
    for table, new in change.added.items():
        draft = with_entries(draft, table, list(new)) if new else draft
    return _without(draft, set(change.removed))


def without(draft: Draft, things: list[MapEntry]) -> Draft:
    return _without(draft, {thing.path for thing in things})


def _without(draft: Draft, going: set[KeyPath]) -> Draft:
    for path in sorted({each[:end] for each in going for end in range(2, len(each))}, key=len, reverse=True):
        held = find(draft.document.data, path)[1]
        if all((*path, step) in going for step in (range(len(held)) if isinstance(held, list) else ["of"])):
            going.add(path)
    outermost = (path for path in going if not any(path[:end] in going for end in range(2, len(path))))
    return replace(draft, text=Editable(draft.text).remove(outermost))


def text_with_keys(text: str, keys: dict[str, Any]) -> str:
    """At its top level."""
    for key, value in keys.items():
        text = Editable(text).set((key,), value)
    return text
