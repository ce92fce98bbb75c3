"""Plays the game in a player's verbs, through real events and real picking."""

import math
import os
import tempfile
from contextlib import contextmanager

import pygame

from game.app.launch import App
from game.geometry.view import View
from game.scene.framing import home_tile
from game.shell.window import open_window, window_surface
from tests.support.inline_playtests import InlinePlaytests
from tests.support.inline_workers import InlineWorkers

LEFT, MIDDLE, RIGHT = 1, 2, 3
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


class Window:
    def __init__(self, art, size=(1024, 600), real_background=False):
        open_window(size)
        pygame.event.clear()
        self.app = app = App(art)
        self.shell, self.navigator, self.loop = app.shell, app.navigator, app.loop
        if not real_background:
            self.shell.background.make_workers = InlineWorkers
            self.navigator.playtester.make_workers = InlinePlaytests
        self.position = (0, 0)
        self._modifiers = 0
        self.waits_for_disk = False

    def play(self, session, look_at=None, **view):
        world = session.world
        self.navigator.resume(session, View(world.terrain.centre(look_at or home_tile(world)), self.size, **view))
        self.frames()
        return self

    @property
    def screen(self):
        return self.shell.screens.current

    @property
    def menu(self):
        return self.shell.screens.menu

    @property
    def size(self):
        return window_surface().size

    @property
    def messages(self):
        return self.shell.notices.messages.texts

    @property
    def world(self):
        return self.screen.session.world if hasattr(self.screen, "session") else self.screen.world

    @property
    def view(self):
        return self.screen.view

    @property
    def preview(self):
        return self.screen.tool.preview(self.screen.viewport.pointer())

    @property
    def said(self):
        return " ".join([line.text for line in self.preview.lines] + self.messages)

    def picture(self):
        return pygame.surfarray.array3d(window_surface()).swapaxes(0, 1)

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.loop.frame(seconds)
            if self.waits_for_disk:
                self.shell.writer.finish()

    def wait(self, seconds):
        self.frames(math.ceil(seconds / 0.25), 0.25)

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.frames()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.frames()

    def pixel(self, tile, above=0.0):
        x, height, y = self.screen.viewport.controller.terrain.centre(tile)
        return tuple(math.floor(part) for part in self.view.camera.project((x, height + above, y)))

    def hover(self, position):
        self.position = position
        self.post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0))

    def down(self, position, button=LEFT):
        self.hover(position)
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)

    def up(self, button=LEFT):
        self.post(pygame.MOUSEBUTTONUP, pos=self.position, button=button)

    def click(self, position, button=LEFT):
        self.down(position, button)
        self.up(button)

    def drag(self, start, *through, button=LEFT):
        self.down(start, button)
        for position in through:
            self.hover(position)
        self.up(button)

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches), flipped=False)

    def press_button(self, name):
        place = self.shell.gui.shown.get(name)
        assert place is not None, f"no button called {name} is shown"
        self.click(place.center)

    def _key(self, kind, name):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        key = getattr(pygame, f"K_{name}", None) or getattr(pygame, f"K_{name.upper()}")
        self.post(kind, key=key, scancode=scancode, mod=self._modifiers, unicode="")

    @contextmanager
    def holding(self, name):
        modifier = _MODIFIERS.get(name, 0)
        self._modifiers |= modifier
        self._key(pygame.KEYDOWN, f"l{name}" if modifier else name)
        yield
        self._modifiers &= ~modifier
        self._key(pygame.KEYUP, f"l{name}" if modifier else name)

    def key(self, chord):
        first, _, rest = chord.partition("+")
        with self.holding(first):
            if rest:
                self.key(rest)

    def type(self, text):
        for letter in text:
            self.post(pygame.TEXTINPUT, text=letter)


@contextmanager
def unseen_window(art, size, real_background=False):
    """On SDL's dummy display and with a user folder of its own, for use outside pytest."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", TILEHOLD_HOME=home)
        window = Window(art, size, real_background)
        yield window
        window.screen.close()
        window.shell.background.close()
