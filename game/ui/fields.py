"""A menu's text fields, which are pygame_gui's: which has the focus, and what the keyboard does meanwhile."""

from functools import cache

import pygame
from pygame_gui import UIManager
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UITextEntryLine

from game.base.problems import printable
from game.ui import theme
from game.ui.fonts import font_file


class Fields:
    """Each lasts for as long as every frame declares it, in the same place."""

    def __init__(self) -> None:
        self.declared: dict[str, UITextEntryLine] = {}  # in this frame
        self._shown: dict[str, UITextEntryLine] = {}  # in the last
        self._entries: dict[tuple[str, tuple[int, ...]], UITextEntryLine] = {}
        self._focused = ""
        self._scale = 0.0

    def begin(self, size: tuple[int, int], scale: float, seconds: float) -> None:
        if scale != self._scale:
            self._manager = UIManager(size, theme.gui_theme(scale), enable_live_theme_updates=False)
            self._scale = scale
            self._entries = {}
        elif self._manager.window_resolution != size:
            self._manager.set_window_resolution(size)
        self._manager.update(seconds)
        self.declared = {}

    def declare(self, name: str, place: pygame.Rect, text: str, take_focus: bool) -> UITextEntryLine:
        key = name, tuple(place)
        if key not in self._entries:
            self._entries[key] = UITextEntryLine(place, self._manager)
            self._entries[key].set_text(printable(text))  # an initial text would be looked up as a translation key
        entry = self.declared[name] = self._entries[key]
        if take_focus:
            self._focus(entry)
        _fit_font(entry, round(theme.FIELD_TEXT * self._scale))
        entry.cursor_has_moved_recently &= entry.is_focused  # or else each would show a caret
        return entry

    def replace_text(self, name: str, text: str) -> None:
        """Of one that has been declared in this frame. If it has the focus, typing replaces the new text."""
        entry = self.declared[name]
        entry.set_text(printable(text))
        if entry.is_focused:
            self._focus(entry)

    def end(self) -> None:
        fields = self.declared
        for key in [key for key, entry in self._entries.items() if entry not in fields.values()]:
            self._entries.pop(key).kill()
        if fields and fields != self._shown and not any(entry.is_focused for entry in fields.values()):
            self._focus(fields.get(self._focused) or next(iter(fields.values())))  # they are new, or have moved
        self._focused = next((name for name, entry in fields.items() if entry.is_focused), "")
        self._shown = fields

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB and self._shown:
            entries = list(self._shown.values())
            focused = [number for number, entry in enumerate(entries) if entry.is_focused]
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self._focus(entries[(focused[0] + step) % len(entries) if focused else 0])
        else:
            self._manager.process_events(event)

    def _focus(self, entry: UITextEntryLine) -> None:
        """Its text is selected, so that typing replaces it."""
        self._manager.set_focus_set(entry)
        entry.select_range = [0, len(entry.get_text())]
        entry.edit_position = len(entry.get_text())


def _fit_font(entry: UITextEntryLine, size: int) -> None:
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
