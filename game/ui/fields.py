"""The text fields on show: which has the focus, and what the keyboard does meanwhile."""

from collections.abc import Sequence
from functools import cache

import pygame
from pygame_gui import UIManager
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UITextEntryLine

from game.ui.fonts import font_file


def focus_next(manager: UIManager, fields: Sequence[UITextEntryLine], step: int) -> None:
    focused = [number for number, entry in enumerate(fields) if entry.is_focused]
    focus(manager, fields[(focused[0] + step) % len(fields) if focused else 0])


def focus(manager: UIManager, entry: UITextEntryLine) -> None:
    """Its text is selected, so that typing replaces it."""
    manager.set_focus_set(entry)
    entry.select_range = [0, len(entry.get_text())]
    entry.edit_position = len(entry.get_text())


def fit_font(entry: UITextEntryLine, size: int) -> None:
    wanted = _field_font(font_file(entry.get_text()), size)
    if entry.font is not wanted:
        entry.font = wanted
        entry.rebuild()
        entry.select_range = list(entry.select_range)  # rebuilding drops it from the picture, and deleting would fail
        entry.cursor_has_moved_recently = True


@cache
def _field_font(path: str, size: int) -> GUIFontPygame:
    return GUIFontPygame(path, size)


def set_typing(typing: bool) -> None:
    """Outside a field, an input method would take the game's keys, and a held key would repeat."""
    if typing:
        pygame.key.start_text_input()
        pygame.key.set_repeat(400, 30)
    else:
        pygame.key.stop_text_input()
        pygame.key.set_repeat(0)
