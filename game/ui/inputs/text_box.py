"""A box to type in. It has the keyboard only once it is clicked, and gives its text when the typing is finished."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame

from game.base.lines import Tone
from game.ui import theme
from game.ui.focus import Focus, has_ctrl
from game.ui.gui import TEXT, Gui
from game.ui.inputs.text_lines import TextLines, line_picture, text_lines
from game.ui.inputs.typed_text import TypedText

_INSET = 6
_ABOVE = 3
_DOUBLE_CLICK = 400  # milliseconds


@dataclass(frozen=True)
class BoxStyle:
    hint: str = ""  # shown while it is empty
    longest: int = 100
    wraps: bool = False
    paragraphs: bool = False  # Enter starts one, with a blank line, and doesn't finish
    number: bool = False  # it is centred, and a click selects it all


_PLAIN = BoxStyle()


class _Typing(Focus):
    def __init__(self, gui: Gui, name: str, place: pygame.Rect, text: str, style: BoxStyle) -> None:
        super().__init__(name, place)
        self.original = text
        self.typed = TypedText(text, style.longest, style.paragraphs)
        self.box = place
        self.style = style
        self.moved = True  # so the caret must be brought into view
        self.dragging = False
        self.pressed_at = -_DOUBLE_CLICK
        self._gui = gui

    def take(self, event: pygame.Event) -> None:
        self.moved = True
        if event.type == pygame.TEXTINPUT:
            self.typed.insert(event.text)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.style.paragraphs and not has_ctrl(event):
            self.typed.insert("\n\n")
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            self.done, self.entered = True, event.key != pygame.K_ESCAPE
        elif event.key in (pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END):
            self.typed.move(self._goal_of(event), bool(event.mod & pygame.KMOD_SHIFT))
        else:
            self.typed.press(event)

    def _goal_of(self, event: pygame.Event) -> int:
        lines = _lines(self._gui, self.typed.text, self.box.width, self.style)
        line = lines.line_of(self.typed.caret)
        if event.key == pygame.K_HOME:
            return 0 if has_ctrl(event) else lines.spans[line][0]
        if event.key == pygame.K_END:
            return len(lines.text) if has_ctrl(event) or not self.style.wraps else lines.end_of(line)
        x, y = lines.point_of(self.typed.caret)
        return lines.index_at(x, y + lines.line_height * (1 if event.key == pygame.K_DOWN else -1))


def text_box(
    gui: Gui, name: str, place: pygame.Rect, text: str, style: BoxStyle = _PLAIN, wrong: bool = False
) -> str | None:
    """Returns what was typed, once, if it differs. Enter, Esc, Tab, a click elsewhere, saving and playing finish."""
    begin = partial(_Typing, gui, name, place, text, style)
    typing = _typing(gui, name)
    if typing and typing.typed.text == typing.original != text:  # it was changed from elsewhere
        typing = gui.focus = begin()
    if typing:
        typing.box = place
        typing.place = place.clip(gui.surface.get_clip())
    gui.declare_input(name, place, begin)
    lines = _lines(gui, typing.typed.text if typing else text, place.width, style)
    origin = _origin(gui, place, lines, style, typing.typed.caret if typing else 0)

    def follow_mouse(event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            return False
        pressed = event.type == pygame.MOUSEBUTTONDOWN
        index = lines.index_at(event.pos[0] - origin[0], event.pos[1] - origin[1])
        now = _typing(gui, name)
        if now is None and pressed:
            now = gui.focus = begin()
            if style.number:
                return True
        if now and pressed:
            again = index == now.typed.caret and pygame.time.get_ticks() - now.pressed_at < _DOUBLE_CLICK
            now.pressed_at, now.dragging = pygame.time.get_ticks(), not again
            now.typed.move(index)
            if again:
                now.typed.select_word()
        elif now and now.dragging:
            now.typed.move(index, selecting=True)
        return True

    gui.listen(place, follow_mouse)
    if typing and typing.moved:
        typing.moved = False
        x, y = lines.point_of(typing.typed.caret)
        gui.wanted_in_view = pygame.Rect(origin[0] + x, origin[1] + y, 1, lines.line_height).inflate(0, gui.px(16))
    if gui.is_visible(place):
        gui.plate(place, theme.FOCUSED_BOX_SKIN if typing else theme.WRONG_BOX_SKIN if wrong else theme.BOX_SKIN)
        with gui.clipped(place.inflate(-gui.px(4), 0)):
            _draw_text(gui, origin, lines, typing.typed if typing else None)
            if not lines.text and style.hint:
                anchor: dict[str, Any] = {"center": place.center} if style.number else {"topleft": origin}
                gui.write(style.hint, theme.DISABLED, most=max(place.width - gui.px(6), 1), **anchor)
    ended = gui.ended
    finished = isinstance(ended, _Typing) and ended.name == name and ended.typed.text != ended.original
    return ended.typed.text if isinstance(ended, _Typing) and finished else None


def shown_text(gui: Gui, name: str, text: str) -> str:
    """What the box of that name shows, if it is given this text."""
    typing = _typing(gui, name)
    return typing.typed.text if typing else text


def box_height(gui: Gui, text: str, width: int, style: BoxStyle, least_lines: int = 1) -> int:
    lines = _lines(gui, text, width, style)
    return max(len(lines.spans), least_lines) * lines.line_height + 2 * gui.px(_ABOVE)


def _typing(gui: Gui, name: str) -> _Typing | None:
    return gui.focus if isinstance(gui.focus, _Typing) and gui.focus.name == name else None


def _lines(gui: Gui, text: str, width: int, style: BoxStyle) -> TextLines:
    return text_lines(text, gui.px(TEXT), max(width - 2 * gui.px(_INSET), 1) if style.wraps else 0)


def _origin(gui: Gui, place: pygame.Rect, lines: TextLines, style: BoxStyle, caret: int) -> tuple[int, int]:
    """Of the text. One line slides, so that its caret shows."""
    inset = gui.px(_INSET)
    if style.wraps:
        return place.left + inset, place.top + gui.px(_ABOVE)
    top = place.centery - lines.line_height // 2
    if style.number and (width := lines.width(*lines.spans[0])) < place.width - inset:
        return place.centerx - width // 2, top
    return min(place.left + inset, place.right - inset - lines.point_of(caret)[0]), top


def _draw_text(gui: Gui, origin: tuple[int, int], lines: TextLines, typed: TypedText | None) -> None:
    left, top = origin
    clip = gui.surface.get_clip()
    height = lines.line_height
    for line in range(max((clip.top - top) // height, 0), min((clip.bottom - top) // height + 1, len(lines.spans))):
        start, end = lines.spans[line]
        y = top + line * height
        if typed:
            first, last = (lines.width(start, min(max(index, start), end)) for index in typed.selection)
            gui.surface.fill(
                theme.colour(theme.SELECTION), pygame.Rect(left + first, y, last - first, height).clip(clip)
            )
        gui.surface.blit(line_picture(lines.text[start:end], lines.font, Tone.PLAIN), (left, y))
    if typed:
        x, y = lines.point_of(typed.caret)
        caret = pygame.Rect(left + x, top + y + 1, max(gui.px(1.5), 1), height - 2)
        gui.surface.fill(theme.colour(theme.FOCUS), caret.clip(clip))
