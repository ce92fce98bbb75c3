"""A button that drops a list of options. Typing narrows the list."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import pygame

from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.focus import Focus
from game.ui.gui import Gui
from game.ui.inputs.scrolling import Scroll, scrolled_rows
from game.ui.inputs.typed_text import TypedText

ARROW_ROOM = 26  # what a button needs beside its words
_ROW = 25
_MOST_ROWS = 20
_LEAST_WIDTH = 170
_MOST_WIDTH = 330
_SEARCHED_FROM = 9  # options
_MEASURED = 60


@dataclass(frozen=True)
class Option:
    label: str
    value: Any = None
    note: str = ""  # at its right
    icon: Hashable = None
    colour: int | None = None
    ticked: bool = False
    tone: int = Tone.PLAIN


Options = Callable[[], Sequence[Option]]
Invent = Callable[[str], Option | None]  # an option for typed text that is none of them


class _Dropped(Focus):
    shields = True

    def __init__(self, gui: Gui, name: str, button: pygame.Rect, options: Sequence[Option], invent: Invent | None):
        super().__init__(name, pygame.Rect())
        self.button = button
        self.chosen: Option | None = None
        self._gui = gui
        self._all = self._options = options
        self._invent = invent
        self._search = TypedText("", 100)
        self._scroll = Scroll()
        self._current = next((row for row, option in enumerate(options) if option.ticked), 0)
        self._moved = True
        self._pointer = gui.pointer
        widest = max((gui.words(f"{each.label}   {each.note}").width for each in options[:_MEASURED]), default=0)
        self._width = min(max(widest + gui.px(64), gui.px(_LEAST_WIDTH), button.width), gui.px(_MOST_WIDTH))

    def take(self, event: pygame.Event) -> None:
        self._moved = True
        before = self._search.text
        if event.type == pygame.TEXTINPUT:
            self._search.insert(event.text)
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self._current = (self._current + (1 if event.key == pygame.K_DOWN else -1)) % max(len(self._options), 1)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self._options:
            self.chosen, self.done = self._options[self._current], True
        elif event.key == pygame.K_ESCAPE:
            self.done = True
        else:
            self._search.press(event)
        if self._search.text != before:
            self._narrow(self._search.text.strip())

    def _narrow(self, typed: str) -> None:
        word = typed.lower()
        found = [option for option in self._all if word in f"{option.label} {option.note}".lower()]
        found.sort(key=lambda option: (option.label.lower() != word, not option.label.lower().startswith(word)))
        known = any(option.label.lower() == word for option in found)
        invented = self._invent(typed) if self._invent and typed and not known else None
        self._options = [*found, invented] if invented else found
        self._current = 0

    def draw(self) -> None:
        gui = self._gui
        row, rim = gui.px(_ROW), gui.px(5)
        searched = bool(self._search.text or self._invent) or len(self._all) >= _SEARCHED_FROM
        rows = min(max(len(self._all) + bool(self._invent), 1), _MOST_ROWS) + searched
        self.place = self._place_for(rows * row + 2 * rim)
        gui.panel(self.place, skin=theme.LIST_SKIN)
        gui.block(self.place)
        room = self.place.inflate(-2 * rim, -2 * rim)
        if searched:
            box = pygame.Rect(room.topleft, (room.width, row - 2))
            gui.plate(box, theme.BOX_SKIN)
            words = self._search.text or ("Type to search, or your own" if self._invent else "Type to search")
            tone = Tone.PLAIN if self._search.text else theme.DISABLED
            gui.write(words, tone, 13, most=max(box.width - 2 * rim, 1), midleft=(box.left + rim, box.centery))
            room = pygame.Rect(room.left, room.top + row, room.width, room.height - row)
        if self._moved:
            self._scroll.show(self._current * row, (self._current + 1) * row, room.height)
        pointed, self._pointer, self._moved = gui.pointer != self._pointer, gui.pointer, False
        for number, place in scrolled_rows(gui, room, self._scroll, len(self._options), row):
            if pointed and gui.is_hovered(place):
                self._current = number
            self._draw_option(self._options[number], place, number == self._current)
        if not self._options:
            gui.write("Nothing to choose", theme.DISABLED, midleft=(room.left + rim, room.top + row // 2))

    def _place_for(self, height: int) -> pygame.Rect:
        """Under its button, or over it if there is more room there."""
        inside = self._gui.inside
        below, above = inside.bottom - self.button.bottom, self.button.top - inside.top
        place = pygame.Rect(self.button.left, self.button.bottom, self._width, max(min(height, max(below, above)), 1))
        return (place if place.height <= below else place.move_to(bottom=self.button.top)).clamp(inside)

    def _draw_option(self, option: Option, place: pygame.Rect, current: bool) -> None:
        gui = self._gui

        def choose(event: pygame.Event) -> bool:
            if event.type == pygame.MOUSEBUTTONUP and place.collidepoint(event.pos):
                self.chosen, self.done = option, True
            return bool(event.type != pygame.MOUSEWHEEL)

        gui.declare_input(f"Option: {option.label}", place)
        gui.listen(place, choose)
        if current:
            gui.plate(place, theme.CHOSEN_ROW_SKIN)
        left, right = _draw_sample(gui, option, place), place.right - gui.px(6)
        tone = Tone.GOLD if option.ticked else option.tone
        label = gui.write(
            option.label, tone, bold=option.ticked, most=max(right - left, 1), midleft=(left, place.centery)
        )
        if option.note and (room := right - label.right - gui.px(8)) > gui.px(24):
            gui.write(option.note, Tone.QUIET, 12, most=room, midright=(right, place.centery))


def drop_down(
    gui: Gui,
    name: str,
    place: pygame.Rect,
    shown: Option,
    options: Options,
    invent: Invent | None = None,
    sign: str = "",
    tip: Sequence[Line] = (),
) -> Option | None:
    """Returns the option that was just chosen. They are asked for as the list drops, and named "Option: LABEL".

    The button shows the option `shown`, or else only the glyph `sign`.
    """
    dropped = gui.focus if isinstance(gui.focus, _Dropped) and gui.focus.name == name else None
    skins = theme.FLAT_BUTTON if sign else theme.CHOICE_BUTTON
    gui.declare_input(name, place)
    if gui.button(name, place, "", selected=bool(dropped), tip=() if dropped else tip, sign=sign, skins=skins):
        gui.focus = _Dropped(gui, name, place, options(), invent)
    elif dropped:
        dropped.button = place
    if not sign and gui.is_visible(place):
        left = _draw_sample(gui, shown, place)
        arrow = gui.glyph("down", 9, theme.BRASS, midright=(place.right - gui.px(6), place.centery))
        gui.write(shown.label, shown.tone, most=max(arrow.left - left, 1), midleft=(left, place.centery))
    return gui.ended.chosen if isinstance(gui.ended, _Dropped) and gui.ended.name == name else None


def _draw_sample(gui: Gui, option: Option, place: pygame.Rect) -> int:
    """Its icon or its colour. Returns where its words begin."""
    left = place.left + gui.px(7)
    if option.icon is not None:
        icon = gui.icon(option.icon, 21)
        gui.surface.blit(icon, icon.get_rect(midleft=(left - gui.px(3), place.centery)))
    elif option.colour is not None:
        sample = gui.rect(14, 14, midleft=(left, place.centery))
        pygame.draw.rect(gui.surface, theme.colour(option.colour), sample, border_radius=gui.px(3))
    else:
        return left
    return left + gui.px(20)
