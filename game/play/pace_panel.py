"""The buttons that pause and hurry time."""

from dataclasses import dataclass
from typing import Literal

import pygame

from game.base.lines import Line, Tone
from game.shell.pace import SPEEDS
from game.ui.gui import Gui, button_row


@dataclass(frozen=True)
class SetSpeed:
    speed: int


PaceRequest = SetSpeed | Literal["pause"]


def draw_pace(gui: Gui, place: pygame.Rect, speed: int, paused: bool, hurry: int = 1) -> PaceRequest | None:
    if paused:
        notice = [Line("Paused", Tone.GOLD)]
        gui.card(notice, gui.measure(notice, 200).move_to(midtop=gui.inside.midtop), 200, solid=False)
    elif hurry > speed:
        notice = [Line(f"» {hurry}× until the first contact", Tone.GOLD)]
        under = place.centerx, place.bottom + gui.px(4)
        gui.card(notice, gui.measure(notice, 220).move_to(midtop=under), 220, solid=False)
    pause = pygame.Rect(place.topleft, (place.width // 3, place.height))
    left = pause.right + gui.px(4)
    others = button_row(gui, pygame.Rect(left, place.top, place.right - left, place.height), len(SPEEDS))
    asked: PaceRequest | None = None
    if gui.button("Pause", pause, selected=paused):
        asked = "pause"
    for option, cell in zip(SPEEDS, others, strict=True):
        if gui.button(f"{option}×", cell, selected=option == speed and not paused):
            asked = SetSpeed(option)
    return asked
