"""Changing the land in a level's text. Only the cells that differ are rewritten."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from game.base.arrays import Array
from game.content.grids import HEIGHT_SYMBOLS, ground_symbols
from game.content.level_text import colour_rows, grid_rows, grid_source
from game.editor.document.chunks import GRIDS, ChunkedText
from game.editor.document.excerpt import Excerpt
from game.editor.splices import Splice, spliced
from game.editor.toml_edits import Editable
from game.terrain import Terrain

_ROW = re.compile(r"\S(?:[^\n]*\S)?")
_WORD = re.compile(r"\S+")
_Spelling = Callable[[Array], list[str]]  # from cells to rows of text


def with_terrain(text: ChunkedText, old: Terrain, new: Terrain) -> ChunkedText:
    """`new` has colours if `old` has."""
    for key in GRIDS:
        before, after = getattr(old, key), getattr(new, key)
        if before is after:
            continue
        spell, gap = _spelling(key, new)
        places = text.owned_by(("map", key)).tolist()
        if places and before is not None and before.shape == after.shape:
            rows = [place for place in places if text.chunks[place] and not text.chunks[place].isspace()]
            changed = {}
            for y in np.flatnonzero((before != after).any(axis=1)).tolist():
                line = text.chunks[rows[y]]
                changed[rows[y]] = spliced(line, _changes(line, before[y : y + 1], after[y : y + 1], spell, gap))
            text = text.with_chunks(changed, text.data)
        else:
            excerpt = Excerpt(text, [("map", key)])
            text = excerpt.put_back(_with_grid(excerpt.text, key, before, after, new))
    return text


def _with_grid(text: str, key: str, before: Array | None, after: Array, terrain: Terrain) -> str:
    spell, gap = _spelling(key, terrain)
    editable = Editable(text)
    grid = editable.get(("map", key))
    if grid is not None and before is not None:
        return editable.change_string(("map", key), list(_changes(grid, before, after, spell, gap)))
    if not after.any():
        return text
    rows = spell(after)  # in place of any colours that can't be read
    return Editable(editable.set(("map", key), None)).add(("map", key), "\n".join(rows) + "\n", grid_source(rows))


def _spelling(key: str, terrain: Terrain) -> tuple[_Spelling, str]:
    """With what parts the cells of a row."""
    if key == "colours":
        return colour_rows, " "
    return partial(grid_rows, symbols=HEIGHT_SYMBOLS if key == "heights" else ground_symbols(terrain.grounds)), ""


def _changes(grid: str, before: Array, after: Array, spell: _Spelling, gap: str) -> Iterator[Splice]:
    rows = list(_ROW.finditer(grid))
    height, width = map(min, before.shape, after.shape)
    changed = before[:height, :width] != after[:height, :width]
    new_width = before.shape[1] != after.shape[1]
    for y in range(height) if new_width else np.flatnonzero(changed.any(axis=1)).tolist():
        starts, ends = _cell_edges(rows[y], gap)
        runs = np.flatnonzero(np.diff(changed[y], prepend=False, append=False)).reshape(-1, 2)
        new_row = spell(after[y : y + 1])[0]
        cells = new_row.split(gap) if gap else list(new_row)
        for first, beyond in runs.tolist():
            if gap:  # one by one, since the spaces between them may line up columns
                yield from (Splice(starts[x], ends[x], cells[x]) for x in range(first, beyond))
            else:
                yield Splice(starts[first], ends[beyond - 1], new_row[first:beyond])
        if new_width:
            yield Splice(ends[width - 1], ends[-1], "".join(gap + cell for cell in cells[width:]))
    if len(before) != len(after):
        last = rows[height - 1]
        indent = grid[grid.rfind("\n", 0, last.start()) + 1 : last.start()]
        yield Splice(last.end(), rows[-1].end(), "".join(f"\n{indent}{row}" for row in spell(after[height:])))


def _cell_edges(row: re.Match[str], gap: str) -> tuple[Sequence[int], Sequence[int]]:
    """Where each cell starts, and where each ends."""
    if not gap:
        return range(row.start(), row.end()), range(row.start() + 1, row.end() + 1)
    words = list(_WORD.finditer(row.string, row.start(), row.end()))
    return [word.start() for word in words], [word.end() for word in words]
