"""Changing the land in a level's text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from game.base.arrays import Array
from game.content.grids import HEIGHT_SYMBOLS, ground_symbols
from game.content.level_text import colour_rows, grid_rows, grid_source
from game.editor.splices import Splice
from game.editor.toml_edits import Editable
from game.terrain import Terrain

_ROW = re.compile(r"\S(?:[^\n]*\S)?")
_WORD = re.compile(r"\S+")
_Spelling = Callable[[Array], list[str]]  # from cells to rows of text
_GRIDS = ("ground", "heights", "colours")


def _spelling(key: str, terrain: Terrain) -> tuple[_Spelling, str]:
    """With what parts the cells of a row."""
    if key == "colours":
        return colour_rows, " "
    return partial(grid_rows, symbols=HEIGHT_SYMBOLS if key == "heights" else ground_symbols(terrain.grounds)), ""


def text_with_terrain(text: str, old: Terrain, new: Terrain) -> str:
    """Rewrites only the cells that differ."""
    for key, before, after in differing_grids(old, new):
        spell, gap = _spelling(key, new)
        editable = Editable(text)
        grid = editable.get(("map", key))
        if grid is not None:
            text = editable.change_string(("map", key), list(_changes(grid, before, after, spell, gap)))
        elif after.any():
            rows = spell(after)
            text = editable.add(("map", key), "\n".join(rows) + "\n", grid_source(rows))
    return text


def differing_grids(old: Terrain, new: Terrain) -> list[tuple[str, Array, Array]]:
    grids = ((key, getattr(old, key), getattr(new, key)) for key in _GRIDS)
    return [(key, before, after) for key, before, after in grids if not np.array_equal(before, after)]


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
