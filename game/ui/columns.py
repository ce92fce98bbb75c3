"""Sets groups of rows in columns, each group under its heading."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class Placed:
    index: int  # of the row
    column: int  # counted on from page to page
    top: int
    headed: bool  # its group's heading stands above it


def in_columns(groups: Sequence[str], row: int, heading: int, columns: int, most: int) -> list[Placed]:
    """`groups` names each row's. The columns are as short as will hold them all, but no taller than `most`."""
    sizes = [len(list(rows)) for _, rows in groupby(groups)]
    for height in range(heading + row * max(sizes), most, max(row // 2, 1)):
        placed = _filled(sizes, row, heading, height)
        if placed[-1].column < columns:
            return placed
    return _filled(sizes, row, heading, most)


def _filled(sizes: Sequence[int], row: int, heading: int, height: int) -> list[Placed]:
    """A group is parted only if it is taller than a column."""
    placed: list[Placed] = []
    column = y = 0
    for size in sizes:
        for number in range(size):
            needed = row if number else heading + row * size
            if y and y + needed > height:
                column, y = column + 1, 0
            headed = not number or not y
            y += heading * headed
            placed.append(Placed(len(placed), column, y, headed))
            y += row
    return placed
