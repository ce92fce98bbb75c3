"""What tells of the town's safety, in play and in replays: health, alerts and the dawn report."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import pygame

from game.base.lines import Line
from game.content.rules import SUBTILE
from game.play.alert_arrows import draw_arrows, out_of_view, tone_of
from game.play.alerts import Alert, Alerts
from game.play.ledger import reckon
from game.play.reckoning import Reckoning
from game.play.vitals import Vitals
from game.play.watch_panels import WatchRequest, WatchValues
from game.record.session import Session
from game.shell.shell import Shell
from game.shell.viewport.viewport import Viewport
from game.sim.events import Event, EventType
from game.sim.world import PLAYING, World

_BEATS = 1.4  # a second
_QUIET_REPORT = 12.0  # seconds that it stays open
_FULL_REPORT = 40.0
_AFTER_READING = 3.0


class TownWatch:
    def __init__(self, shell: Shell, viewport: Viewport, world: World) -> None:
        self.vitals = Vitals()
        self.alerts = Alerts()
        self.arrows: list[tuple[pygame.Rect, Alert]] = []  # as last drawn
        self.reckoning: Reckoning | None = None  # of this morning
        self.report_waits = False  # while something else has the player's attention
        self._shell = shell
        self._viewport = viewport
        self._report_open_for = 0.0
        self.vitals.update(world, 0)

    def panel_values(self, world: World) -> WatchValues:
        hidden = self.report_waits or world.outcome != PLAYING or self._shell.screens.menu is not None
        is_open = self._report_open_for > 0 and not hidden
        return WatchValues(self.vitals, self._shell.settings.reduced_motion, self.reckoning, is_open)

    def act(self, request: WatchRequest) -> None:
        if request.at:
            self._viewport.controller.look_at(request.at)
        elif request.what == "toggle_report":
            self._report_open_for = 0 if self._report_open_for > 0 and not self.report_waits else math.inf
        elif request.what == "read_report":
            self._report_open_for = max(self._report_open_for, _AFTER_READING)

    def close_report(self) -> None:
        self._report_open_for = 0

    def follow(self, session: Session, events: Sequence[Event]) -> None:
        """Call after each tick and command."""
        self.alerts.follow(session.world, events)
        for event in events:
            if event.report:
                self.reckoning = reckon(session.world, session.losses_at_dawn, event.amount, event.report)
                self._report_open_for = _FULL_REPORT if self.reckoning.has_losses else _QUIET_REPORT
            elif event.what is EventType.DUSK:
                self.reckoning = None
                self.close_report()

    def update(self, world: World, seconds: float, paused: bool) -> None:
        gui = self._shell.gui
        self.vitals.update(world, seconds)
        if self._shell.screens.menu is None:  # what a menu hides is no news
            view = self._viewport.controller.view
            self.alerts.update(world, seconds, paused, partial(out_of_view, gui, view.camera), view.target)
        if not paused and not self.report_waits:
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

    def draw_alerts(self) -> None:
        """After the minimap."""
        shell = self._shell
        raised = [] if shell.screens.menu else self.alerts.raised
        phase = 0.6 if shell.settings.reduced_motion else self.alerts.clock * _BEATS % 1
        for trouble in [] if shell.screens.menu else self.alerts.pinged:
            self._viewport.minimap.draw_ping(shell.gui, np.divide(trouble.where, SUBTILE), tone_of(trouble), phase)
        key = shell.controls.key_name("go_to_alert")
        beat = math.sin(phase * math.pi) ** 2
        self.arrows = draw_arrows(shell.gui, self._viewport.controller.view, raised, self.alerts.next, key, beat)
