"""The timeline and the buttons under a replay."""

from typing import Literal

import pygame

from game.base.lines import Tone
from game.play.pace_panel import PaceRequest, draw_pace
from game.ui import theme
from game.ui.gui import Gui, button_row
from game.words.durations import clock

ReplayRequest = PaceRequest | Literal["take_over", "back"]

_PLAYED = theme.Skin(0xE9A232, 0xB97A22, 0xB97A22, 5)


def draw_replay_panel(
    gui: Gui, tick: int, length: int, speed: int, paused: bool
) -> tuple[pygame.Rect, ReplayRequest | None]:
    """Returns the timeline's place too."""
    room = gui.panel(gui.rect(640, 82, midbottom=gui.inside.midbottom))
    times = gui.write(f"{clock(tick)} / {clock(length)}", Tone.QUIET, topright=room.topright)
    timeline = pygame.Rect(room.left + gui.px(8), room.top, room.width - gui.px(120), times.height)
    track = timeline.inflate(0, gui.px(10) - times.height)
    gui.plate(track, theme.WELL_SKIN)
    knob = track.left + track.width * tick // max(length, 1), track.centery
    gui.plate(pygame.Rect(track.topleft, (knob[0] - track.left, track.height)), _PLAYED)
    pygame.draw.aacircle(gui.surface, theme.colour(theme.INK), knob, gui.px(10))
    pygame.draw.aacircle(gui.surface, theme.colour(Tone.GOLD), knob, gui.px(8))
    speeds, rest = button_row(gui, gui.rect(620, 34, bottomleft=room.bottomleft), 2)
    asked: ReplayRequest | None = draw_pace(gui, speeds, speed, paused)
    take_over, leave = button_row(gui, rest, 2)
    if gui.button("Take over", take_over, primary=True):
        asked = "take_over"
    if gui.button("Leave", leave):
        asked = "back"
    return timeline, asked
