"""A bar for each night: as high as its raids are large, and coloured by what it cost the bot."""

from collections.abc import Sequence

import pygame

from game.base.lines import Tone
from game.design.difficulty import night_word
from game.design.nights import Night
from game.editor.dock_column import Column
from game.editor.playtesting.wording import NIGHT_TONES, night_lines
from game.ui import theme
from game.ui.gui import Gui, button_row

_HEIGHT = 96
_LABEL = 16
_ALL = 34
_ON_A_ROW = 12


def draw_night_chart(column: Column, nights: Sequence[Night], chosen: int | None, spike: int | None) -> int | None:
    """Returns the night that is chosen now, or None for all."""
    gui = column.gui
    most = max(max(night.enemies for night in nights), 1)
    for first in range(0, len(nights), _ON_A_ROW):
        row = column.row(_HEIGHT, 3)
        if not first and gui.button("All nights", row.move_to(width=gui.px(_ALL)), "All", selected=chosen is None):
            chosen = None
        room = row.move_to(width=row.width - gui.px(_ALL + 4), right=row.right)
        cells = button_row(gui, room, min(max(len(nights), 4), _ON_A_ROW))
        for night, cell in zip(nights[first:], cells, strict=False):
            if not gui.is_visible(cell):
                break
            gui.plate(cell, theme.WELL_SKIN)
            name = f"Night {night.night}"
            if gui.button(name, cell, "", night.night == chosen, tip=night_lines(night), skins=theme.FLAT_BUTTON):
                chosen = None if night.night == chosen else night.night
            _draw_bar(gui, cell, night, most, night.night == spike)
    column.legend([(tone, word) for word, tone in NIGHT_TONES.items()], "Raiders by night")
    return chosen


def _draw_bar(gui: Gui, cell: pygame.Rect, night: Night, most: int, is_spike: bool) -> None:
    tone = NIGHT_TONES[night_word(night)]
    floor = cell.bottom - gui.px(_LABEL + 2)
    height = max((cell.height - gui.px(2 * _LABEL + 4)) * night.enemies // most, gui.px(2))
    bar = pygame.Rect(0, 0, min(cell.width - gui.px(8), gui.px(30)), height).move_to(midbottom=(cell.centerx, floor))
    pygame.draw.rect(gui.surface, theme.colour(tone), bar, border_radius=gui.px(2))
    gui.write(str(night.enemies), Tone.PLAIN, 11, midbottom=bar.midtop)
    gui.write(str(night.night), theme.CREAM, 12, bold=True, midtop=(cell.centerx, floor))
    if is_spike:
        gui.glyph("skull", 11, Tone.SHADOW if height > gui.px(14) else Tone.PLAIN, midbottom=bar.midbottom)
