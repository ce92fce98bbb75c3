"""The screen where a replay is watched, scrubbed and taken over."""

import pygame

from game.geometry.view import View
from game.play import status
from game.play.agenda import draw_agenda
from game.play.dialogue import Dialogue, draw_speech
from game.play.pace_panel import SetSpeed
from game.play.replay_panel import ReplayRequest, draw_replay_panel
from game.play.town_watch import TownWatch
from game.play.watch_panels import draw_watch_panels
from game.record.replays import Playback, Replay
from game.record.session import Session
from game.shell.pace import Pace
from game.shell.screen import Navigator, Screen
from game.shell.shell import Shell
from game.shell.viewport.minimap import MINIMAP_HEIGHT
from game.shell.viewport.viewport import Viewport
from game.sim.versions import SIMULATION_VERSION
from game.ui.gui import SIDE_WIDTH
from game.ui.menu import Action

_SEEK_PER_FRAME = 200  # ticks, so that a long jump doesn't freeze the window


class ReplayScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        navigator: Navigator,
        replay: Replay,
        view: View | None = None,
        tick: int = 0,
        to_editor: Action | None = None,
    ) -> None:
        """With `to_editor`, leaving goes there and not to the title."""
        self.playback = Playback(replay)
        self.pace = Pace()
        self.dialogue = Dialogue()
        self.viewport = Viewport(shell, self.playback.session.world, view)
        self.watch = TownWatch(shell, self.viewport, self.playback.session.world)
        self.timeline = pygame.Rect(0, 0, 0, 0)
        self._shell = shell
        self._navigator = navigator
        self._scrubbing = False
        self._wanted = tick or None
        self._to_editor = to_editor
        if replay.version_notice:
            shell.notices.warn(f"{replay.version_notice} It may play out differently.")

    @property
    def still(self) -> bool:
        return self.pace.paused and self._wanted is None and self.viewport.world_view.still

    @property
    def view(self) -> View:
        return self.viewport.controller.view

    @property
    def game_to_rescue(self) -> Session:
        return self.playback.session

    def interrupt(self) -> None:
        self._scrubbing = False
        self.viewport.interrupt()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and self.timeline.collidepoint(event.pos)
        if self._scrubbing and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            share = min(max((event.pos[0] - self.timeline.left) / max(self.timeline.width - 1, 1), 0), 1)
            self._wanted = round(share * self.playback.replay.ticks)
        elif not self.watch.handle(event) and not self.viewport.handle(event, self.playback.session.world):
            self._act(self._shell.controls.action(event))

    def _act(self, request: ReplayRequest | str | None) -> None:
        match request:
            case SetSpeed(speed):
                self.pace.set_speed(speed)
            case "back" | "editor" if self._to_editor:
                self._to_editor()
            case "back":
                self._navigator.title()
            case "help":
                self._navigator.show_menu("controls")
            case "take_over":
                session = self.playback.session
                # One that has left the recording, or goes on under newer rules, can't be replayed from its start.
                whole = session.simulation == SIMULATION_VERSION and not self.playback.difference
                self._navigator.resume(session.fork() if whole else Session(session.snapshot()), self.view)
            case _:
                self.pace.act(request)

    def update(self, seconds: float) -> None:
        playback = self.playback
        world_view = self.viewport.world_view
        self.viewport.update(seconds)
        self.dialogue.update(0 if self.pace.paused else seconds)
        if self._wanted is not None:
            self.dialogue = Dialogue()
            playback.seek(self._wanted, _SEEK_PER_FRAME)
            self.watch = TownWatch(self._shell, self.viewport, playback.session.world)
            world_view.before_tick(playback.session.world)
            if playback.session.ticks == self._wanted:
                self._wanted = None
        elif not self._scrubbing:
            for _ in range(self.pace.ticks(seconds)):
                world_view.before_tick(playback.session.world)
                if not playback.finished:
                    playback.advance()
                    events = playback.session.take_events()
                    world_view.add_events(events)
                    self.dialogue.take(events, self.viewport.controller)
                    self.watch.follow(playback.session, events)
        self.watch.update(playback.session.world, seconds, self.pace.paused)

    def draw_world(self, seconds: float) -> None:
        world = self.playback.session.world
        self.viewport.draw_world(world, seconds=seconds, between=self.pace.between, paused=self.pace.paused)

    def draw_panels(self) -> None:
        gui = self._shell.gui
        session = self.playback.session
        status.draw_stock(gui, session.world)
        side = pygame.Rect(0, 0, gui.px(SIDE_WIDTH), gui.inside.height - gui.px(MINIMAP_HEIGHT + 6))
        draw_agenda(gui, session.world, side.move_to(topright=gui.inside.topright))
        top_left, asked = draw_watch_panels(
            gui, self.watch.panel_values(session.world), session.world.rules, side.bottom
        )
        if asked:
            self.watch.act(asked)
        self.viewport.draw_panels(session.world, below=top_left)
        self.watch.draw_alerts()
        length = self.playback.replay.ticks
        self.timeline, request = draw_replay_panel(gui, session.ticks, length, self.pace.speed, self.pace.paused)
        speeches = self.dialogue.waiting
        if speeches and draw_speech(gui, speeches[0], len(speeches) > 1, self.timeline.top - gui.px(10)):
            self.dialogue.advance()
        self._act(request)
