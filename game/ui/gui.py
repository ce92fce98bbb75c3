"""Widgets that are declared afresh each frame, on top of pygame_gui's lasting ones.

A panel is then a plain function that gets the values it shows and returns what the user asked for. It needs no code
for resizing, showing or hiding. When a button is clicked, the loop declares the panels again, and it answers True.
Text is drawn as it is and never parsed as markup.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UITextEntryLine

from game.base.arrays import Array
from game.base.lines import Line, Tone
from game.base.problems import printable
from game.ui import theme
from game.ui.fields import fit_font, focus, focus_next, set_typing
from game.ui.scaling import interface_scale
from game.ui.surfaces import plate, rendered, shortened

IconSource = Callable[[Any, int], Array]  # from what is to be shown and a side in pixels to RGBA

MARGIN = 10
PADDING = 10
TEXT = 14
SIDE_WIDTH = 226  # of the panels at the left and right

_LONGEST_LINE = 400
_LONGEST_TEXT = 1300  # of a story
_ICON_SAMPLES = 3
_DELIBERATE_MOVE = 16


class Gui:
    def __init__(self, icons: IconSource) -> None:
        self.scale = 0.0
        self.pointer: tuple[int, int] | None = None
        self.inert = False  # buttons declared while this is set are shown but do nothing
        self.use_icons(icons)
        self._widgets: dict[Hashable, UIButton | UITextEntryLine] = {}
        self._clicked: Hashable | None = None
        self.shown: dict[str, pygame.Rect] = {}  # where each button and field last was, by name
        self.covered: list[pygame.Rect] = []  # by the panels as last shown
        self._covering: list[pygame.Rect] = []
        self._declared: dict[Hashable, bool] = {}  # in order, each with whether it can be used
        self._declared_before: dict[Hashable, bool] = {}
        self._resting: dict[Hashable, tuple[int, int]] = {}  # where the mouse was when a button came under it
        self._fields: dict[str, UITextEntryLine] = {}  # as last shown
        self._fields_declared: dict[str, UITextEntryLine] = {}
        self._focused = ""
        self._tip: tuple[pygame.Rect, Sequence[Line]] | None = None
        self._manager: pygame_gui.UIManager | None = None
        set_typing(False)

    def use_icons(self, icons: IconSource) -> None:
        self._draw_icon = icons
        self._icons: dict[tuple[Hashable, int], pygame.Surface] = {}

    def begin(self, surface: pygame.Surface, seconds: float, magnification: float = 1.0) -> None:
        self.surface = surface
        self.area = surface.get_rect()
        scale = interface_scale(self.area.size, magnification)
        if self._manager is None or scale != self.scale:
            self._manager = pygame_gui.UIManager(
                self.area.size, theme.gui_theme(scale), enable_live_theme_updates=False
            )
            self.scale = scale
            self._widgets = {}
        elif self._manager.window_resolution != self.area.size:
            self._manager.set_window_resolution(self.area.size)
        self._manager.update(seconds)
        self._declared_before = self._declared
        self._declared = {}
        self._fields_declared = {}
        self._covering = []
        self.shown = {}
        self._tip = None
        self.inert = False

    def end(self) -> None:
        self._clicked = None
        for key in self._widgets.keys() - self._declared.keys():
            self._widgets.pop(key).kill()  # type: ignore[no-untyped-call]
            self._resting.pop(key, None)
        self.covered = self._covering
        fields = self._fields_declared
        if bool(fields) != bool(self._fields):
            set_typing(bool(fields))
        if self._manager and fields and fields != self._fields and not any(e.is_focused for e in fields.values()):
            focus(
                self._manager, fields.get(self._focused) or next(iter(fields.values()))
            )  # they are new, or have moved
        self._focused = next((name for name, entry in fields.items() if entry.is_focused), "")
        self._fields = fields
        if self._tip:
            self._draw_tip(*self._tip)

    def _draw_tip(self, button: pygame.Rect, lines: Sequence[Line]) -> None:
        """On the side where it hides least."""
        card = self.measure(lines, 260)
        rim = button.inflate(2 * self.px(MARGIN + 4), 2 * self.px(MARGIN + 4))
        sides = (
            card.move_to(midbottom=rim.midtop),
            card.move_to(midtop=rim.midbottom),
            card.move_to(midright=rim.midleft),
            card.move_to(midleft=rim.midright),
        )

        def hidden(place: pygame.Rect) -> int:
            return sum(math.prod(place.clip(other).size) for other in self.covered)

        self.card(lines, min((side.clamp(self.area) for side in sides), key=hidden), 260, solid=False)

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether it clicked a button."""
        if self._manager is None:
            return False
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB and self._fields:
            focus_next(self._manager, list(self._fields.values()), -1 if event.mod & pygame.KMOD_SHIFT else 1)
        else:
            self._manager.process_events(event)
        return self._clicked is not None

    @property
    def has_tip(self) -> bool:
        return self._tip is not None

    def is_hovered(self, place: pygame.Rect) -> bool:
        return not self.inert and self.pointer is not None and place.collidepoint(self.pointer)

    def explain(self, place: pygame.Rect, tip: Sequence[Line]) -> None:
        """Show a tip while the mouse is on that place."""
        if tip and self.is_hovered(place):
            self._tip = place, tip

    def covers(self, position: tuple[int, int]) -> bool:
        return any(rect.collidepoint(position) for rect in self.covered)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, width: float, height: float, **anchor: Any) -> pygame.Rect:
        return pygame.Rect(0, 0, self.px(width), self.px(height)).move_to(**anchor or {"topleft": (0, 0)})

    @property
    def inside(self) -> pygame.Rect:
        return self.area.inflate(-2 * self.px(MARGIN), -2 * self.px(MARGIN))

    def words(
        self,
        text: str,
        tone: int = Tone.PLAIN,
        size: int = TEXT,
        bold: bool = False,
        width: float = 0,
        long: bool = False,
    ) -> pygame.Surface:
        return rendered(text[: _LONGEST_TEXT if long else _LONGEST_LINE], tone, self.px(size), bold, self.px(width))

    def write(
        self, text: str, tone: int = Tone.PLAIN, size: int = TEXT, bold: bool = False, most: int = 0, **anchor: Any
    ) -> pygame.Rect:
        """One line, shortened with an ellipsis if it is wider than `most` pixels."""
        words = shortened(text[:_LONGEST_LINE], tone, self.px(size), bold, most)
        place = words.get_rect(**anchor)
        self.surface.blit(words, place)
        return place

    def icon(self, name: Hashable, side: float) -> pygame.Surface:
        key = name, self.px(side)
        if key not in self._icons:
            large = key[1] * _ICON_SAMPLES
            picture = pygame.image.frombytes(self._draw_icon(name, large).tobytes(), (large, large), "RGBA")
            self._icons[key] = pygame.transform.smoothscale(picture, (key[1], key[1]))
        return self._icons[key]

    def panel(self, place: pygame.Rect, solid: bool = True) -> pygame.Rect:
        """A solid panel keeps the mouse from the world. Others may lie over one, so they get an edge.

        Returns the room inside.
        """
        self.surface.blit(plate(place.size, self.px(theme.RADIUS)), place)
        if solid:
            self._covering.append(place.copy())
        else:
            pygame.draw.rect(self.surface, theme.colour(theme.EDGE), place, 1, self.px(theme.RADIUS))
        return place.inflate(-2 * self.px(PADDING), -2 * self.px(PADDING - 2))

    def _stack(self, lines: Sequence[Line], width: float, heading: bool) -> list[pygame.Surface]:
        return [self.words(line.text, line.tone, bold=heading and not i, width=width) for i, line in enumerate(lines)]

    def measure(self, lines: Sequence[Line], width: float, heading: bool = True) -> pygame.Rect:
        """The size of the card that would hold these lines, wrapped at `width`."""
        stack = self._stack(lines, width, heading)
        size = max((words.width for words in stack), default=0), sum(words.height for words in stack)
        return pygame.Rect(0, 0, size[0] + 2 * self.px(PADDING), size[1] + 2 * self.px(PADDING - 2))

    def card(
        self, lines: Sequence[Line], place: pygame.Rect, width: float, solid: bool = True, heading: bool = True
    ) -> int:
        """Returns the y below the last line."""
        x, y = self.panel(place, solid).topleft
        for words in self._stack(lines, width, heading):
            self.surface.blit(words, (x, y))
            y += words.height
        return y

    def button(
        self,
        name: str,
        place: pygame.Rect,
        label: str | None = None,
        selected: bool = False,
        enabled: bool = True,
        primary: bool = False,
        tip: Sequence[Line] = (),
        irreversible: bool = False,
    ) -> bool:
        """Returns whether it was just clicked. `label` is the name unless given.

        One that is `irreversible` and comes under a resting mouse waits until the mouse moves, since a click that is
        on its way was meant for whatever was there before.
        """
        key = name, tuple(place), primary
        if key not in self._widgets:
            style = ObjectID(None, "@primary" if primary else None)
            self._widgets[key] = UIButton(place, "", self._manager, object_id=style, command=lambda: self._click(key))
        button = self._widgets[key]
        assert isinstance(button, UIButton)
        usable = enabled and not self.inert
        if irreversible and usable and self._is_under_resting_mouse(key, place):
            enabled = False
            tip = [Line("Move the mouse to use this.")]
        _set_state(button, enabled, selected)
        self._show(key, name, place, usable)
        self.explain(place, tip)
        tone = theme.INK if primary else Tone.PLAIN
        if not enabled:
            tone = theme.DISABLED
        self.write(
            name if label is None else label, tone, bold=True, most=place.width - self.px(6), center=place.center
        )
        if self._clicked != key or self.inert or not enabled:
            return False
        self._clicked = None
        return True

    def _is_under_resting_mouse(self, key: Hashable, place: pygame.Rect) -> bool:
        if self.pointer is None or not place.collidepoint(self.pointer):
            self._resting.pop(key, None)
        elif not self._declared_before.get(key):
            self._resting[key] = self.pointer
        elif key in self._resting and math.dist(self._resting[key], self.pointer) > self.px(_DELIBERATE_MOVE):
            del self._resting[key]
        return key in self._resting

    def field(self, name: str, place: pygame.Rect, text: str, take_focus: bool = False) -> str:
        """A line to type in, which starts as `text`. Returns what it holds now."""
        key = name, tuple(place)
        if key not in self._widgets:
            made = self._widgets[key] = UITextEntryLine(place, self._manager)
            made.set_text(printable(text))  # an initial text would be looked up as a translation key
        entry = self._widgets[key]
        assert isinstance(entry, UITextEntryLine)
        if take_focus and self._manager:
            focus(self._manager, entry)
        fit_font(entry, self.px(theme.FIELD_TEXT))
        entry.cursor_has_moved_recently &= entry.is_focused  # or else each would show a caret
        self._fields_declared[name] = entry
        self._show(key, name, place, usable=True)
        if entry.is_focused:
            pygame.draw.rect(self.surface, theme.colour(theme.FOCUS), place, max(self.px(2), 1), self.px(7))
        return entry.get_text()

    def _show(self, key: Hashable, name: str, place: pygame.Rect, usable: bool) -> None:
        self._declared[key] = usable
        self._covering.append(place.copy())
        self.shown[name] = place.copy()
        if (image := self._widgets[key].image) is not None:
            self.surface.blit(image, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _click(self, key: Hashable) -> None:
        self._clicked = key


def _set_state(button: UIButton, enabled: bool, selected: bool) -> None:
    if enabled and not button.is_enabled:
        button.enable()
    elif button.is_enabled and not enabled:
        button.disable()
    # Clicking a selected button leaves it selected, but no longer drawn so.
    shape = button.drawable_shape
    drawn_selected = shape is not None and shape.active_state.state_id == "selected"
    if enabled and selected and not drawn_selected:
        button.select()
    elif enabled and button.is_selected and not selected:
        button.unselect()


def button_row(gui: Gui, place: pygame.Rect, count: int) -> list[pygame.Rect]:
    gap = gui.px(4)
    edges = [place.left + (place.width + gap) * i // count for i in range(count + 1)]
    return [pygame.Rect(edges[i], place.top, edges[i + 1] - edges[i] - gap, place.height) for i in range(count)]
