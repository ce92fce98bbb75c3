"""A number to type, between buttons that lower and raise it."""

import re
from typing import NamedTuple

import pygame

from game.base.spelling import POINT_AND_THREE_DIGITS
from game.ui import theme
from game.ui.gui import Gui
from game.ui.inputs.text_box import BoxStyle, text_box

STEP_BUTTON = 19


class Steps(NamedTuple):
    low: float
    high: float
    step: float = 1
    whole: bool = True


def stepper(gui: Gui, name: str, place: pygame.Rect, value: int, low: int, high: int, step: int = 1) -> int:
    """Returns the value, which stays in its range. Its buttons are called "NAME -" and "NAME +"."""
    given = number_box(gui, name, place, str(value), value, Steps(low, high, step))
    if isinstance(given, str):
        gui.refuse_entry()
    return int(min(max(given, low), high)) if isinstance(given, int | float) else value


def number_box(
    gui: Gui, name: str, place: pygame.Rect, text: str, value: float, steps: Steps, hint: str = "", wrong: bool = False
) -> float | str | None:
    """It shows `text`, and steps from `value`. Returns a new number, or typed text that is no number."""
    side = gui.px(STEP_BUTTON)
    given: float | str | None = None
    for sign, glyph, left in ((-1, "minus", place.left), (1, "plus", place.right - side)):
        stepped = round(min(max(value + sign * steps.step, steps.low), steps.high), 6)
        button = pygame.Rect(left, place.top, side, place.height)
        usable = stepped != value or wrong
        if gui.button(f"{name} {'-+'[sign > 0]}", button, sign=glyph, enabled=usable, skins=theme.FLAT_BUTTON):
            given = _plain(stepped)
    box = pygame.Rect(place.left + side, place.top, place.width - 2 * side, place.height)
    typed = text_box(gui, name, box, text, BoxStyle(hint, 12, number=True), wrong)
    if typed is None:
        return given
    typed = typed.strip()
    unclear = steps.whole and POINT_AND_THREE_DIGITS.fullmatch(typed)
    return _plain(float(typed)) if re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", typed) and not unclear else typed


def _plain(number: float) -> float:
    return number if number % 1 else int(number)
