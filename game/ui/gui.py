"""Widgets that are declared afresh each frame. Only a menu's text fields, which are pygame_gui's, and the `Focus` last.

A panel is then a plain function that gets the values it shows and returns what the user asked for. It needs no code
for resizing, showing or hiding. When a button is clicked, the loop declares the panels again, and it answers True.
Text is drawn as it is and never parsed as markup.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import pygame

from game.base.arrays import Array
from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.fields import Fields, set_typing
from game.ui.focus import KEY_EVENTS, Focus, leaves_the_focus
from game.ui.glyphs import glyph
from game.ui.kept_pictures import KeptPictures
from game.ui.placing import nearest_clear
from game.ui.plates import shadow_margin, skinned
from game.ui.scaling import interface_scale
from game.ui.surfaces import rendered, shortened

IconSource = Callable[[Any, int], Array]  # from what is to be shown and a side in pixels to RGBA
Listener = Callable[[pygame.Event], bool]  # returns whether it took the event

MARGIN = 10
PADDING = 10
TEXT = 14
SIDE_WIDTH = 226  # of the panels at the left and right

_LONGEST_LINE = 400
_LONGEST_TEXT = 1300  # of a story
_ICON_SAMPLES = 3
_DELIBERATE_MOVE = 16
_TIP_WIDTH = 260
_POINTER_TIP_WIDTH = 330
_POINTER_ROOM = 84
_CLEARANCE = 6


class _Tip(NamedTuple):
    lines: Sequence[Line]
    width: float
    about: pygame.Rect
    wanted: pygame.Rect


class Gui:
    def __init__(self, icons: IconSource) -> None:
        self.scale = 0.0
        self.pointer: tuple[int, int] | None = None
        self.inert = False  # buttons declared while this is set are shown but do nothing
        self.use_icons(icons)
        self.fields = Fields()
        self._buttons: dict[Hashable, pygame.Rect] = {}  # that can be used, the uppermost last
        self._held: Hashable | None = None
        self._clicked: Hashable | None = None
        self.shown: dict[str, pygame.Rect] = {}  # where each button and field last was, by name
        self.covered: list[pygame.Rect] = []  # by the panels as last shown
        self._covering: list[pygame.Rect] = []
        self.floating: list[pygame.Rect] = []  # what was drawn this frame that takes no clicks, but must stay readable
        self._outermost: list[pygame.Rect] = []
        self._subjects: list[pygame.Rect] = []
        self._lesser_subjects: list[pygame.Rect] = []
        self.tip_place: pygame.Rect | None = None  # this frame's
        self._declared: dict[Hashable, bool] = {}  # in order, each with whether it can be used
        self._declared_before: dict[Hashable, bool] = {}
        self._resting: dict[Hashable, tuple[int, int]] = {}  # where the mouse was when a button came under it
        self.focus: Focus | None = None
        self.ended: Focus | None = None  # since the panels were last declared
        self.kept_event = False  # the last one was the focus's, and is no use to the screen
        self.wanted_in_view: pygame.Rect | None = None  # by a widget, of the room that scrolls around it
        self._inputs: dict[str, Callable[[], Focus] | None] = {}  # in order, with how Tab gives each the focus
        self._listeners: list[tuple[pygame.Rect, Listener]] = []  # the uppermost last
        self._dragged: Listener | None = None
        self._typing = False
        self._tip: _Tip | None = None
        set_typing(False)

    def use_icons(self, icons: IconSource) -> None:
        self._draw_icon = icons
        self._icons: dict[tuple[Hashable, int], pygame.Surface] = {}
        self._kept = KeptPictures()

    def begin(self, surface: pygame.Surface, seconds: float, magnification: float = 1.0) -> None:
        self.surface = surface
        self.area = surface.get_rect()
        self.scale = interface_scale(self.area.size, magnification)
        self.fields.begin(self.area.size, self.scale, seconds)
        self._kept.begin_frame()
        self._declared_before = self._declared
        self._declared = {}
        self._inputs = {}
        self._listeners = []
        self._buttons = {}
        self._covering = []
        self.floating = []
        self._subjects = []
        self._lesser_subjects = []
        self.tip_place = None
        self.shown = {}
        self._tip = None
        self.inert = False

    def end(self) -> None:
        self._clicked = self.ended = None
        if self.focus and self.focus.name not in self._inputs:
            self.focus = None
        if self.focus:
            self.focus.draw()
        self._resting = {key: position for key, position in self._resting.items() if key in self._declared}
        if self._covering != self.covered:
            self._outermost = [
                place
                for number, place in enumerate(self._covering)
                if not any(earlier.contains(place) for earlier in self._covering[:number])
            ]
        self.covered = self._covering
        if self._typing != bool(self.fields.declared or self.focus):
            self._typing = not self._typing
            set_typing(self._typing)
        self.fields.end()
        if self._tip:
            self._draw_tip(self._tip)

    def _draw_tip(self, tip: _Tip) -> None:
        """On parchment, as near as it can be without hiding a panel, a label or what it is about."""
        subjects = [tip.about, *self._subjects]
        self.tip_place = self.clear_place(tip.wanted, subjects + self._lesser_subjects)
        if self._lesser_subjects and self.tip_place.collidelist(subjects + self.obstacles()) >= 0:
            self.tip_place = self.clear_place(tip.wanted, subjects)
        self.plate(self.tip_place, theme.TIP_SKIN)
        x, y = self._room_in(self.tip_place).topleft
        for number, line in enumerate(tip.lines):
            words = self.words(line.text, theme.TIP_INKS.get(line.tone, line.tone), bold=not number, width=tip.width)
            self.surface.blit(words, (x, y))
            y += words.height

    def keep_visible(self, places: Sequence[pygame.Rect], if_possible: Sequence[pygame.Rect]) -> None:
        """Parts of the world that this frame's tip is about."""
        self._subjects += places
        self._lesser_subjects += if_possible

    def clear_place(self, wanted: pygame.Rect, others: Sequence[pygame.Rect] = ()) -> pygame.Rect:
        """The nearest place in the window that is clear of the panels, of what floats, and of these others."""
        gap = self.px(_CLEARANCE)
        return nearest_clear(wanted, [*self.obstacles(), *others], self.area.inflate(-2 * gap, -2 * gap), gap)

    def obstacles(self) -> list[pygame.Rect]:
        """The panels as last shown, without the buttons on them, and what floats."""
        return [*self._outermost, *self.floating]

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the panels must be declared again at once, as when it clicked a button."""
        self.kept_event = False
        if not self.scale:  # nothing has been drawn
            return False
        before = self.focus
        self._tell_focus(event)
        if not self.kept_event:
            self._tell_listeners(event)
            self.fields.handle(event)
            self._tell_buttons(event)
        if self.focus and self.focus.done:
            self._end_focus()
        return self._clicked is not None or self.focus is not before

    def _end_focus(self) -> None:
        self.ended, self.focus = self.focus, None

    def refuse_entry(self) -> None:
        """What was just entered gets the keyboard back, or its correction would be taken for shortcuts."""
        if self.ended and self.ended.entered and (begin := self._inputs.get(self.ended.name)):
            self.focus = begin()

    def _tell_focus(self, event: pygame.Event) -> None:
        if (held := self.focus) is None:
            return
        if leaves_the_focus(event):
            self._end_focus()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if not held.place.collidepoint(event.pos):
                self._end_focus()
                self.kept_event = held.shields
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            self._end_focus()
            self.kept_event = True
            stops = {name: begin for name, begin in self._inputs.items() if begin}
            if held.name in stops and len(stops) > 1:
                number = list(stops).index(held.name) + (-1 if event.mod & pygame.KMOD_SHIFT else 1)
                self.focus = list(stops.values())[number % len(stops)]()
        elif event.type in KEY_EVENTS:
            held.take(event)
            self.kept_event = True

    def _tell_listeners(self, event: pygame.Event) -> None:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEWHEEL or (event.type == pygame.MOUSEBUTTONDOWN and left):
            position = event.pos if left else self.pointer
            under = (each for place, each in reversed(self._listeners) if position and place.collidepoint(position))
            taker = next((listener for listener in under if listener(event)), None)
            self._dragged = taker if left else self._dragged
        elif self._dragged and (event.type == pygame.MOUSEMOTION or (event.type == pygame.MOUSEBUTTONUP and left)):
            self._dragged(event)
            self._dragged = None if left else self._dragged
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._dragged = None

    def _tell_buttons(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            under = next((key for key, place in reversed(self._buttons.items()) if place.collidepoint(event.pos)), None)
            if event.type == pygame.MOUSEBUTTONUP and under == self._held:
                self._clicked = under
            self._held = under if event.type == pygame.MOUSEBUTTONDOWN else None

    def listen(self, place: pygame.Rect, listener: Listener) -> None:
        """It is offered the wheel and the left button there. If it takes a press, it gets the drag and the release."""
        if not self.inert:
            self._listeners.append((self._showing(place), listener))

    def block(self, place: pygame.Rect) -> None:
        """What has been declared there so far no longer gets the mouse."""
        self._buttons["blocked", tuple(place)] = place.copy()
        self.listen(place, lambda event: True)
        if self.is_hovered(place):
            self._tip = None

    def declare_input(self, name: str, place: pygame.Rect, begin: Callable[[], Focus] | None = None) -> None:
        """A widget that may have the focus. Tab stops at those that say how it begins."""
        if not self.inert:
            self._inputs[name] = begin
        self._show(name, name, place, not self.inert)

    @contextmanager
    def clipped(self, place: pygame.Rect) -> Iterator[None]:
        """Outside it nothing is drawn, and no widget works."""
        before = self.surface.get_clip()
        self.surface.set_clip(self._showing(place))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def _showing(self, place: pygame.Rect) -> pygame.Rect:
        clip = self.surface.get_clip()
        return place.copy() if clip == self.area else place.clip(clip)

    def is_visible(self, place: pygame.Rect) -> bool:
        return bool(self._showing(place))

    @property
    def has_tip(self) -> bool:
        return self._tip is not None

    def is_hovered(self, place: pygame.Rect) -> bool:
        return not self.inert and self.pointer is not None and self._showing(place).collidepoint(self.pointer)

    def explain(self, place: pygame.Rect, tip: Sequence[Line]) -> None:
        """Show a tip while the mouse is on that place."""
        if tip and self.is_hovered(place):
            self._tip = _Tip(
                tip, _TIP_WIDTH, place, self.measure(tip, _TIP_WIDTH).move_to(center=(place.centerx, place.centery - 1))
            )

    def explain_pointer(self, tip: Sequence[Line]) -> None:
        """Show a tip beside the mouse, unless it is on something that has its own."""
        if tip and self.pointer and not self._tip:
            about = self.rect(_POINTER_ROOM, _POINTER_ROOM, center=self.pointer)
            wanted = self.measure(tip, _POINTER_TIP_WIDTH).move_to(topleft=(about.right, about.centery))
            self._tip = _Tip(tip, _POINTER_TIP_WIDTH, about, wanted)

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

    def glyph(self, name: str, side: float, tone: int = theme.CREAM, **anchor: Any) -> pygame.Rect:
        sign = glyph(name, self.px(side), tone)
        place = sign.get_rect(**anchor)
        self.surface.blit(sign, place)
        return place

    def plate(self, place: pygame.Rect, skin: theme.Skin) -> None:
        """Only its picture."""
        margin = shadow_margin(skin, self.scale)
        self.surface.blit(skinned(place.size, skin, self.scale), (place.left - margin, place.top - margin))

    def paint_kept(self, place: pygame.Rect, values: object, paint: Callable[[], object]) -> None:
        """`paint` is left out while the mouse is elsewhere and the `values` are as in the last frame.

        So it must declare no widget, and the values must decide all of that place, which lies on a panel.
        """
        with self.clipped(place):
            if self.is_hovered(place):
                paint()
            else:
                self._kept.paint(self.surface, (values, self.scale), paint)

    def rule(self, left: int, right: int, y: int) -> None:
        """A line engraved across a panel."""
        thickness = max(self.px(1), 1)
        self.surface.fill(theme.colour(theme.INK), (left, y - thickness, right - left, thickness))
        self.surface.fill(theme.colour(theme.LABEL_SKIN.edge), (left, y, right - left, thickness))

    def panel(self, place: pygame.Rect, solid: bool = True, skin: theme.Skin | None = None) -> pygame.Rect:
        """A solid panel keeps the mouse from the world. Returns the room inside."""
        self.plate(place, skin or (theme.PANEL_SKIN if solid else theme.LABEL_SKIN))
        (self._covering if solid else self.floating).append(place.copy())
        return self._room_in(place)

    def _room_in(self, place: pygame.Rect) -> pygame.Rect:
        return place.inflate(-2 * self.px(PADDING), -2 * self.px(PADDING - 2))

    def _stack(self, lines: Sequence[Line], width: float, heading: bool) -> list[pygame.Surface]:
        return [self.words(line.text, line.tone, bold=heading and not i, width=width) for i, line in enumerate(lines)]

    def measure(self, lines: Sequence[Line], width: float, heading: bool = True) -> pygame.Rect:
        """The size of the card that would hold these lines, wrapped at `width`."""
        stack = self._stack(lines, width, heading)
        size = max((words.width for words in stack), default=0), sum(words.height for words in stack)
        return pygame.Rect(0, 0, size[0] + 2 * self.px(PADDING), size[1] + 2 * self.px(PADDING - 2))

    def card(
        self,
        lines: Sequence[Line],
        place: pygame.Rect,
        width: float,
        solid: bool = True,
        heading: bool = True,
        skin: theme.Skin | None = None,
    ) -> int:
        """Returns the y below the last line."""
        x, y = self.panel(place, solid, skin).topleft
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
        sign: str = "",
        skins: theme.ButtonSkins | None = theme.BUTTON,
    ) -> bool:
        """Returns whether it was just clicked. It shows its `sign`, a glyph, or else its `label`, or else its name.

        With no `skins`, the caller draws it.

        One that is `irreversible` and comes under a resting mouse waits until the mouse moves, since a click that is
        on its way was meant for whatever was there before.
        """
        key = name, tuple(place), primary
        usable = enabled and not self.inert
        if irreversible and usable and self._is_under_resting_mouse(key, place):
            enabled = False
            tip = [Line("Move the mouse to use this.")]
        self._show(key, name, place, usable)
        self.explain(place, tip)
        if enabled and not self.inert:
            self._buttons[key] = self._showing(place)
        skins = theme.PRIMARY_BUTTON if primary else theme.SELECTED_BUTTON if selected else skins
        if skins and self.is_visible(place):
            skin = skins.resting if enabled else theme.DISABLED_SKIN
            if enabled and self.is_hovered(place):
                skin = skins.pressed if key == self._held else skins.hovered
            tone = theme.DISABLED if not enabled else theme.INK if primary else theme.CREAM
            self._draw_button(place, skin, tone, sign, name if label is None else label)
        if self._clicked != key or self.inert or not enabled:
            return False
        self._clicked = None
        return True

    def _draw_button(self, place: pygame.Rect, skin: theme.Skin, tone: int, sign: str, label: str) -> None:
        self.plate(place, skin)
        middle = place.centerx, place.centery - self.px(skin.lip / 2)
        if sign:
            self.glyph(sign, min(place.size) / self.scale / 2, tone, center=middle)
        elif label:
            room = place.width - self.px(6)
            size = TEXT if self.words(label, tone, bold=True).width <= room else 12
            self.write(label, tone, size, bold=True, most=room, center=middle)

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
        entry = self.fields.declare(name, place, text, take_focus)
        self._show((name, tuple(place)), name, place, usable=True)
        if entry.image is not None:
            self.surface.blit(entry.image, place, special_flags=pygame.BLEND_PREMULTIPLIED)
        if entry.is_focused:
            pygame.draw.rect(self.surface, theme.colour(theme.FOCUS), place, max(self.px(2), 1), self.px(7))
        return entry.get_text()

    def _show(self, key: Hashable, name: str, place: pygame.Rect, usable: bool) -> None:
        self._declared[key] = usable
        if showing := self._showing(place):
            self._covering.append(showing)
            self.shown[name] = showing.copy()


def button_row(gui: Gui, place: pygame.Rect, count: int) -> list[pygame.Rect]:
    gap = gui.px(4)
    edges = [place.left + (place.width + gap) * i // count for i in range(count + 1)]
    return [pygame.Rect(edges[i], place.top, edges[i + 1] - edges[i] - gap, place.height) for i in range(count)]
