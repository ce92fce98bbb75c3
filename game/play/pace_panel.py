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
    if paused or hurry > speed:
        notice = [Line("Paused" if paused else f"» {hurry}× until the first contact", Tone.GOLD)]
        wanted = gui.measure(notice, 220).move_to(midtop=gui.inside.midtop)
        gui.card(notice, gui.clear_place(wanted), 220, solid=False)
    pause, *others = button_row(gui, place, len(SPEEDS) + 1)
    asked: PaceRequest | None = None
    if gui.button("Pause", pause, selected=paused, sign="pause", tip=[Line("Pause")]):
        asked = "pause"
    for option, cell in zip(SPEEDS, others, strict=True):
        if gui.button(f"{option}×", cell, selected=option == speed and not paused):
            asked = SetSpeed(option)
    return asked
