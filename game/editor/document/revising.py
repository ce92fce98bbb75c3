"""Making a change in a level's text, which then differs only where it must."""

from collections.abc import Collection, Mapping
from typing import Any

from game.content.toml.document import parse_toml
from game.content.toml.positions import KeyPath
from game.content.toml.writing import dotted_key
from game.editor.change import Change
from game.editor.document.chunks import ChunkedText
from game.editor.document.excerpt import Excerpt
from game.editor.toml_data import find
from game.editor.toml_edits import Editable


def revised(text: ChunkedText, change: Change) -> ChunkedText:
    """All but its terrain. Raises `InputError` if it can't be made."""
    gone = [path for path, value in change.values.items() if value is None and isinstance(path[-1], int)]
    going = _with_emptied_conditions(text.data, change.removed) | set(gone)
    values = {path: value for path, value in change.values.items() if path not in going}
    text, values = _with_values_in_entries(text, values)
    added = {table: list(entries) for table, entries in change.added.items() if entries}
    if values or added or going or change.swapped:
        excerpt = Excerpt(text, [*values, *going, *(change.swapped or ()), *((table, -1) for table in added)])
        edited = excerpt.text
        for path, value in values.items():
            edited = Editable(edited).set(excerpt.path(path), value)
        if change.swapped:
            edited = Editable(edited).swap(*map(excerpt.path, change.swapped))
        for table, entries in added.items():
            edited = Editable(edited).append(table, entries)
        text = excerpt.put_back(Editable(edited).remove(map(excerpt.path, going)))
    return text


def _with_values_in_entries(text: ChunkedText, values: Mapping[KeyPath, Any]) -> tuple[ChunkedText, dict[KeyPath, Any]]:
    """Each entry is edited as a file of its own, so that many cost no more each. Also returns the other values."""
    places = {key: text.owned_by((key,)) for key in {path[0] for path in values}}
    by_entry: dict[KeyPath, dict[KeyPath, Any]] = {}
    others = {}
    for path, value in values.items():
        in_entry = len(path) > 2 or (len(path) == 2 and isinstance(value, dict))
        if in_entry and isinstance(path[1], int) and path[1] < len(places[path[0]]):
            by_entry.setdefault(path[:2], {})[path[2:]] = value
        else:
            others[path] = value
    chunks = {}
    lists: dict[str, list[Any]] = {}
    for (table, number), own in by_entry.items():
        key = str(find(text.data, (table,))[0][0])
        place = int(places[table][int(number)])
        chunk, entry = _edited_entry(text.chunks[place], key, own)
        if chunk != text.chunks[place]:
            chunks[place] = chunk
            lists[key] = lists.get(key) or text.data[key].copy()
            lists[key][int(number)] = entry
    return text.with_chunks(chunks, text.data | lists) if chunks else text, others


def _edited_entry(chunk: str, key: str, values: Mapping[KeyPath, Any]) -> tuple[str, Any]:
    """Where a header follows it, one must here too, or its last blank line would be taken for the file's end."""
    opening = f"{dotted_key((key,))} = [" if chunk.startswith("{") else ""
    closing = "]" if opening else "[' ']" if chunk.rstrip(" \t").endswith("\n") else ""
    edited = opening + chunk + closing
    for path, value in values.items():
        edited = Editable(edited).set((key, 0, *path), value)
    return edited.removeprefix(opening).removesuffix(closing), parse_toml(edited)[key][0]


def _with_emptied_conditions(data: dict[str, Any], paths: Collection[KeyPath]) -> set[KeyPath]:
    """A condition goes with the last of its parts."""
    going = set(paths)
    for path in sorted({each[:end] for each in paths if "of" in each for end in range(2, len(each))}, key=len)[::-1]:
        held = find(data, path)[1]
        if all((*path, step) in going for step in (range(len(held)) if isinstance(held, list) else ["of"])):
            going.add(path)
    return {path for path in going if not any(path[:end] in going for end in range(2, len(path)))}
