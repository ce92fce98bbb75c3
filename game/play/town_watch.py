"""What tells of the town's safety, in play and in replays: health, alerts and the dawn report."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import pygame

from game.base.lines import Line
from game.content.rules import SUBTILE
from game.play.alert_arrows import alert_tone, draw_arrows, out_of_view
from game.play.alerts import Alert, Alerts
from game.play.dawn_card import draw_dawn_card
from game.play.ledger import Ledger, Reckoning
from game.play.vitals import Vitals
from game.shell.shell import Shell
from game.shell.viewport.viewport import Viewport
from game.sim.events import Event, EventType
from game.sim.world import PLAYING, World

_BEATS = 1.4  # a second
_QUIET_REPORT = 12.0  # seconds that it stays open
_FULL_REPORT = 40.0


class TownWatch:
    def __init__(self, shell: Shell, viewport: Viewport, world: World) -> None:
        self.vitals = Vitals()
        self.alerts = Alerts()
        self.arrows: list[tuple[pygame.Rect, Alert]] = []  # as last drawn
        self.reckoning: Reckoning | None = None  # of this morning
        self.report_place: pygame.Rect | None = None  # while it is open
        self._shell = shell
        self._viewport = viewport
        self._ledger = Ledger(world)
        self._report_open_for = 0.0
        self.vitals.update(world, 0)

    @property
    def report_is_open(self) -> bool:
        return self._report_open_for > 0

    def toggle_report(self) -> None:
        self._report_open_for = 0 if self.report_is_open else math.inf

    def close_report(self) -> None:
        self._report_open_for = 0

    def follow(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick and command."""
        self.alerts.follow(world, events)
        if reckoning := self._ledger.follow(world, events):
            self.reckoning = reckoning
            self._report_open_for = _FULL_REPORT if reckoning.has_losses else _QUIET_REPORT
        elif any(event.what is EventType.DUSK for event in events):
            self.reckoning = None
            self.close_report()

    def update(self, world: World, seconds: float, paused: bool) -> None:
        gui = self._shell.gui
        self.vitals.update(world, seconds)
        if self._shell.screens.menu is None:  # what a menu hides is no news
            self.alerts.update(world, seconds, paused, partial(out_of_view, gui, self._viewport.controller.view.camera))
        if not paused and not (self.report_place and gui.is_hovered(self.report_place)):
            self._report_open_for -= seconds

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was a click on an arrow, or their key."""
        alert = None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            alert = next((alert for place, alert in self.arrows if place.collidepoint(event.pos)), None)
        if alert is None and self._shell.controls.action(event) != "go_to_alert":
            return False
        if tile := self.alerts.visit(alert):
            self._viewport.controller.look_at(tile)
        else:
            self._shell.notices.tell(Line("Nothing is under attack."))
        return True

    def draw_vitals(self) -> pygame.Rect:
        place, clicked = self.vitals.draw(self._shell.gui, self._shell.settings.reduced_motion)
        if clicked and clicked.tile:
            self._viewport.controller.look_at(clicked.tile)
        return place

    def draw_report(self, world: World, room: pygame.Rect) -> pygame.Rect:
        """At the top of `room`, if it is open. Returns the room that is left."""
        self.report_place = None
        if not (self.reckoning and self.report_is_open and world.outcome == PLAYING) or self._shell.screens.menu:
            return room
        self.report_place, closed = draw_dawn_card(self._shell.gui, self.reckoning, world.rules, room)
        if closed:
            self.close_report()
        top = self.report_place.bottom + self._shell.gui.px(6)
        return pygame.Rect(room.left, top, room.width, room.bottom - top)

    def draw_alerts(self) -> None:
        """After the minimap."""
        shell = self._shell
        raised = [] if shell.screens.menu else self.alerts.raised
        phase = 0.6 if shell.settings.reduced_motion else self.alerts.clock * _BEATS % 1
        for alert in raised:
            self._viewport.minimap.draw_ping(shell.gui, np.divide(alert.chief.where, SUBTILE), alert_tone(alert), phase)
        key = shell.controls.key_name("go_to_alert")
        beat = math.sin(phase * math.pi) ** 2
        self.arrows = draw_arrows(shell.gui, self._viewport.controller.view, raised, self.alerts.next, key, beat)
