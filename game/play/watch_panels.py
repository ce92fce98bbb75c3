"""The panels down the left side that play and replays share: health, and the dawn report."""

from dataclasses import dataclass
from typing import Literal

import pygame

from game.content.rules import Rules
from game.play.dawn_card import draw_dawn_card
from game.play.reckoning import Reckoning
from game.play.vitals import Vitals
from game.terrain import Tile
from game.ui.gui import SIDE_WIDTH, Gui


@dataclass(frozen=True)
class WatchValues:
    vitals: Vitals
    steady: bool  # motion is reduced
    report: Reckoning | None  # of this morning
    report_is_open: bool


@dataclass(frozen=True)
class WatchRequest:
    what: Literal["look", "toggle_report", "read_report"]
    at: Tile | None = None
    subject: int = 0  # who or what is there


def draw_watch_panels(
    gui: Gui, values: WatchValues, rules: Rules, bottom: int
) -> tuple[pygame.Rect, WatchRequest | None]:
    """No lower than `bottom`. It also returns the place that they take."""
    place, clicked = values.vitals.draw(gui, values.steady)
    asked = WatchRequest("look", clicked.tile, clicked.key) if clicked else None
    if values.report and values.report_is_open:
        room = pygame.Rect(place.bottomleft, (gui.px(SIDE_WIDTH), bottom - place.bottom))
        card, closed = draw_dawn_card(gui, values.report, rules, room)
        place.height += card.height + gui.px(6)
        if gui.is_hovered(card):
            asked = WatchRequest("toggle_report" if closed else "read_report")
    return place, asked
