"""The grids of characters in a level's [map]."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.base.arrays import Array
from game.base.problems import quoted
from game.content.toml.table import Table
from game.terrain import COLOURED, MAX_SIDE, GroundKind, Terrain

HEIGHT_SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyz"

_HEIGHT_LEGEND = "Use 0 to 9, then a to z for 10 to 35."
_UNKNOWN = 255
_COLOUR_ROW = re.compile(r"(?:(?:[0-9a-fA-F]{6}|-)(?:\s+|$))++")


def ground_symbols(grounds: Sequence[GroundKind]) -> str:
    return "".join(ground.symbol for ground in grounds)


def ground_legend(grounds: Sequence[GroundKind]) -> list[str]:
    return [f"{ground.symbol} {ground.name}" for ground in grounds]


def read_terrain(table: Table, grounds: tuple[GroundKind, ...]) -> Terrain | None:
    """None after reporting why there is none."""
    terrain = _read_shape(table, grounds)
    if "colours" not in table or terrain is None:
        return terrain
    return replace(terrain, colours=_Grid(table, "colours").decode_colours(terrain.width, terrain.height))


def _read_shape(table: Table, grounds: tuple[GroundKind, ...]) -> Terrain | None:
    has_heights = "heights" in table
    if "ground" not in table:
        table.report("ground", "there is no ground. Add a [map] section with ground = '''...''', a row a line.")
        return None
    *others, last = ground_legend(grounds)
    ground = _Grid(table, "ground").decode(ground_symbols(grounds), f"Use {', '.join(others)} or {last}.", MAX_SIDE)
    if not has_heights:
        return None if ground is None else Terrain(ground, np.zeros(np.add(ground.shape, 1), np.uint8), grounds)
    grid = _Grid(table, "heights")
    heights = grid.decode(HEIGHT_SYMBOLS, _HEIGHT_LEGEND, MAX_SIDE + 1)
    if ground is None or heights is None:
        return None
    rows, columns = ground.shape
    if heights.shape != (rows + 1, columns + 1):
        size = f"{heights.shape[1]} columns and {heights.shape[0]} rows"
        need = f"{columns + 1} columns and {rows + 1} rows, one more of each than the ground"
        grid.report(0, 0, f"heights has {size}. Heights belong to corners, so it needs {need}.")
        return None
    return Terrain(ground, heights, grounds)


class _Grid:
    def __init__(self, table: Table, key: str) -> None:
        self._table = table
        self._key = key
        self._rows = [row.strip() for row in table.text(key).strip().split("\n", MAX_SIDE + 1)]

    def decode(self, symbols: str, legend: str, most: int) -> Array | None:
        if not self._rows[0]:
            self._table.report(self._key, f"{self._key} is empty. Write a row of characters a line. {legend}")
            return None
        widths = [len(row) for row in self._rows]
        if len(widths) > most or max(widths) > most:
            self.report(0, 0, f"{self._key} is too large: a level is at most {MAX_SIDE}×{MAX_SIDE} tiles.")
            return None
        codes = np.full(max(map(ord, symbols + symbols.swapcase())) + 2, _UNKNOWN, np.uint8)
        for spell in (str.swapcase, str):  # the other case reads too, unless it means something else
            for number, symbol in enumerate(symbols):
                codes[ord(spell(symbol)[0])] = number
        rows = [codes.take(np.frombuffer(row.encode("utf-32-le", "replace"), "<u4"), mode="clip") for row in self._rows]
        usual = max(widths, key=widths.count)
        sound = True
        for y, row in enumerate(rows):
            if (unknown := np.flatnonzero(row == _UNKNOWN)).size:
                x = int(unknown[0])
                symbol = self._rows[y][x]
                self.report(x, y, f"unknown character {quoted(symbol)} in {self._key}. {legend}", symbol)
                sound = False
            elif len(row) != usual:
                message = f"this row of {self._key} has {len(row)} characters, and the others have {usual}."
                self.report(min(len(row), usual), y, f"{message} Make all rows the same length.")
                sound = False
        return np.stack(rows) if sound else None

    def decode_colours(self, width: int, height: int) -> Array | None:
        if len(self._rows) != height:
            self.report(0, 0, f"colours has {len(self._rows)} rows, and the ground has {height}.")
            return None
        for y, row in enumerate(self._rows):
            if len(row.split(None, width)) != width or not _COLOUR_ROW.fullmatch(row):
                self.report(
                    0, y, f"this row of colours needs {width} words, each a colour such as 80a040 or a - for none."
                )
                return None
        return np.array(
            [[0 if word == "-" else COLOURED | int(word, 16) for word in row.split()] for row in self._rows], np.uint32
        )

    def report(self, x: int, y: int, message: str, unknown_word: str = "") -> None:
        document = self._table.document
        span = document.span(self._table.path_to(self._key))
        written = (document.text or "")[span.start : span.end]
        opening = re.match(r"""('{3}|"{3}|['"])\s*""", written)
        first = opening.end() if opening else 0
        lines = written[first:].split("\n", y + 1)
        offset = span.start
        if y < len(lines):  # otherwise the rows are parted by escapes, and have no lines of their own
            indent = len(lines[y]) - len(lines[y].lstrip())
            offset += first + sum(len(line) + 1 for line in lines[:y]) + indent + x
        document.report_at(offset, message, (x, y), "bad-grid", unknown_word)
