"""The main part of a menu, a page at a time: a grid of buttons or cards, or rows under headings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from game.base.lines import Tone
from game.ui import theme
from game.ui.choices import card_text_height
from game.ui.columns import in_columns
from game.ui.gui import Gui, button_row

BUTTON = 34
GAP = 6

_HEADING = 32
_BETWEEN_COLUMNS = 18
_PICTURE_SHAPES = (0.36, 0.6)  # the least and the usual height, for a width of 1
_KEYS_SHARE = 0.44
_KEY_CAP = theme.Skin(0x4A4352, 0x3A3443, 0x5E5566, 4, lip=1.5)


class TableRow(NamedTuple):
    group: str
    keys: str
    meaning: str


@dataclass
class Body:
    """One page. Places are counted from its top left."""

    height: int = 0
    pages: int = 1
    cells: dict[int, pygame.Rect] = field(default_factory=dict)  # by the item's place in the whole list
    headings: list[tuple[str, pygame.Rect]] = field(default_factory=list)


def grid(gui: Gui, count: int, columns: int, room: tuple[int, int], page: int, note_lines: int = 0) -> Body:
    """With `note_lines` the cells are cards, whose pictures shrink rather than leave a row to the next page."""
    gap = gui.px(GAP)
    rows = -(-count // columns)
    least = most = gui.px(BUTTON) + gap
    if note_lines:
        text = gui.px(card_text_height(note_lines)) + gap
        least, most = (text + round(room[0] / columns * shape) for shape in _PICTURE_SHAPES)
    rows = min(rows, max(room[1] // least, 1))
    if not rows:
        return Body()
    pitch = min(max(room[1] // rows, least), most)
    pages = -(-count // (rows * columns))
    row = button_row(gui, pygame.Rect(0, 0, room[0], pitch - gap), columns)
    cells = [cell.move(0, pitch * number) for number in range(rows) for cell in row]
    return Body(rows * pitch, pages, dict(zip(range(page % pages * len(cells), count), cells, strict=False)))


def grouped(gui: Gui, groups: Sequence[str], row: float, columns: int, room: tuple[int, int], page: int) -> Body:
    """`groups` names the heading of each row."""
    pitch, heading, between = gui.px(row), gui.px(_HEADING), gui.px(_BETWEEN_COLUMNS)
    placed = in_columns(groups, pitch, heading, columns, room[1] - gui.px(GAP))
    body = Body(max(each.top for each in placed) + pitch + gui.px(GAP), placed[-1].column // columns + 1)
    width = (room[0] + between) // columns
    for each in placed:
        if each.column // columns == page % body.pages:
            cell = pygame.Rect(each.column % columns * width, each.top, width - between, pitch - gui.px(3))
            body.cells[each.index] = cell
            if each.headed:
                body.headings.append((groups[each.index], pygame.Rect(cell.left, cell.top - heading, cell.w, heading)))
    return body


def draw_group_heading(gui: Gui, text: str, place: pygame.Rect) -> None:
    y = place.bottom - gui.px(15)
    words = gui.write(text, theme.BRASS, 15, bold=True, most=place.width, midleft=(place.left, y))
    if words.right + gui.px(8) < place.right:
        gui.rule(words.right + gui.px(8), place.right, y + gui.px(2))


def draw_table_row(gui: Gui, row: TableRow, cell: pygame.Rect) -> None:
    most = round(cell.width * _KEYS_SHARE)
    cap = cell.copy()
    cap.width = min(max(gui.words(row.keys, theme.CREAM, 12, bold=True).width + gui.px(12), cell.height), most)
    cap.right = cell.right
    gui.plate(cap, _KEY_CAP)
    gui.write(row.keys, theme.CREAM, 12, True, most - gui.px(6), center=(cap.centerx, cap.centery - gui.px(1)))
    gui.write(row.meaning, Tone.PLAIN, 13, most=cap.left - cell.left - gui.px(4), midleft=cell.midleft)
