"""The loop: events, update and drawing, and rest when nothing changes."""

import gc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import pygame

from game.shell.controls import is_enter, with_latin_shortcut
from game.shell.crashes import rescue
from game.shell.menu_input import menu_takes
from game.shell.screen import Screen
from game.shell.shell import Shell
from game.shell.window import window_surface
from game.ui.menu import draw_menu
from game.ui.messages import Messages

_FRAME_RATE = 60
_RESTING_RATE = 20
_SETTLING = 1.0  # seconds that a still screen is drawn for after its last change
_LONGEST_FRAME = 0.25  # seconds; after a stall the game goes on from where it was, and doesn't race
_SLICE = 0.002  # seconds that a busy screen gets after each frame, besides the time to spare or half a slow frame's
_HIDING = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_SHOWING = (
    pygame.WINDOWRESTORED,
    pygame.WINDOWSHOWN,
    pygame.WINDOWMAXIMIZED,
    pygame.WINDOWFOCUSGAINED,
    pygame.MOUSEBUTTONDOWN,
)


class Loop:
    def __init__(
        self,
        shell: Shell,
        ask_to_quit: Callable[[], None],
        each_frame: Callable[[float], None],
        take_file: Callable[[Path], object],
    ) -> None:
        self.each_frame = each_frame  # also while resting
        self._shell = shell
        self._screens = shell.screens
        self._ask_to_quit = ask_to_quit
        self.take_file = take_file  # that is dropped on the window
        self._clock = 0.0
        self._changed_at = 0.0
        self._hidden = False
        self._drawn: Screen | None = None
        self._frozen: Screen | None = None

    def run(self) -> None:
        timer = pygame.time.Clock()
        if pygame.mouse.get_focused():  # a mouse that rests there sends no event
            self._shell.controls.position = pygame.mouse.get_pos()
        try:
            while self._screens.running:
                milliseconds = timer.tick(_RESTING_RATE if self.resting else _FRAME_RATE)
                self._freeze_new_screen()
                began = perf_counter()
                self.frame(min(milliseconds / 1000, _LONGEST_FRAME))
                spent = perf_counter() - began
                self._work(max(1 / _FRAME_RATE - spent - _SLICE, min(spent / 2, 1 / _FRAME_RATE)))
        except KeyboardInterrupt:
            self._close()
            raise
        except Exception as error:
            with suppress(Exception):
                self._shell.writer.finish()
            raise rescue(error, self._screens.current.game_to_rescue, self._screens.current.view) from error
        self._close()

    def _freeze_new_screen(self) -> None:
        """A large level is a million objects, and each full collection that went through them would be a stall."""
        if self._frozen is not self._drawn:
            self._frozen = self._drawn
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def _close(self) -> None:
        self._shell.notices.messages = Messages()  # what closing has to say is left here for the terminal
        self._screens.current.close()
        self._shell.background.close()

    @property
    def resting(self) -> bool:
        """Paused or out of sight, and so neither run nor drawn."""
        return self._hidden or self._clock - self._changed_at > _SETTLING

    def frame(self, seconds: float) -> None:
        shell = self._shell
        self._clock += seconds
        shell.sounds.update(seconds)
        game = self._screens.current.game_to_rescue
        shell.music.update(seconds, game.world.phase if game else "title")
        shell.timings.begin()
        if self._take_input(seconds):
            self._changed_at = self._clock
        if self.resting:
            return
        shell.timings.lap("Input")
        self._screens.current.update(seconds)
        if (menu := self._screens.menu) and menu.update:
            menu.update(seconds)
        shell.notices.messages.update(seconds)
        shell.timings.lap("Simulation")
        self._draw(seconds)
        shell.timings.lap("Panels")
        pygame.display.flip()
        shell.timings.lap("Display")
        shell.timings.end()
        self._work(_SLICE)

    def _work(self, seconds: float) -> None:
        if seconds > 0 and self._screens.current is self._drawn and self._drawn.busy:
            self._drawn.work(seconds)

    def _take_input(self, seconds: float) -> bool:
        """From the user and the disk. Returns whether the picture may change."""
        notices = self._shell.notices
        broken_before = dict(notices.broken_files)
        events = pygame.event.get()
        for event in events:
            if self._drawn is not self._screens.current:  # a click is only ever judged against a picture
                self._draw(0)
            self._dispatch(with_latin_shortcut(event))
        self.each_frame(seconds)
        self._shell.writer.step()
        job_ended = self._shell.background.step()
        screen = self._screens.current
        has_news = job_ended or bool(notices.messages.texts) or broken_before != notices.broken_files
        return bool(events) or has_news or screen is not self._drawn or not screen.still

    def _dispatch(self, event: pygame.Event) -> None:
        controls = self._shell.controls
        if controls.is_shortcut_text(event):
            return
        gui = self._shell.gui
        if controls.is_repeat(event):
            if gui.handle(event):
                self._draw(0, with_world=False)
            return
        if event.type == pygame.WINDOWFOCUSLOST or controls.missed_a_release(event):
            self._screens.current.interrupt()
        controls.track(event, self._clock)
        if event.type in _HIDING or event.type in _SHOWING:
            self._hidden = event.type in _HIDING
        menu = self._screens.menu
        if gui.handle(event) or (menu and menu.fields and is_enter(event)):
            # At once, so that the next event meets the click's result, and a form has all that was typed.
            self._draw(0, with_world=False)
        if event.type == pygame.QUIT:
            self._ask_to_quit()
        elif event.type == pygame.DROPFILE:
            self.take_file(Path(event.file))
        elif not gui.kept_event and (menu is None or not menu_takes(self._shell, menu, event)):
            self._screens.current.handle(event)

    def _draw(self, seconds: float, with_world: bool = True) -> None:
        shell = self._shell
        gui = shell.gui
        screen = self._screens.current
        menu = self._screens.menu
        gui.pointer = shell.controls.position
        gui.begin(window_surface(), seconds, shell.settings.interface_scale / 100)
        gui.inert = menu is not None and menu.modal
        if with_world:
            screen.draw_world(seconds)
            self._drawn = screen
        screen.draw_panels()
        gui.inert = False
        shell.timings.draw(gui, shell.graphics.renderer.redrawn)
        if menu is not None and (choice := draw_menu(gui, menu)):
            choice.action()
        shell.notices.draw(gui)
        gui.end()
