"""A monkey at the window: random real events on every screen."""

import random
from collections import Counter
from pathlib import Path
from unittest import mock

import pygame

from game.base.folders import user_folder
from game.content.packs.contents import lies_within
from game.design.generator import generate_level
from game.design.lands import generate_land
from game.editor.creating.browser import _Browser
from game.editor.open_level import OpenLevel
from game.record.replays import read_replay
from game.shell.controls import ACTIONS
from tests.stress.mutation import mutated_text
from tests.support.outside import FIXTURES

_KEYS = [key for _, key in ACTIONS.values()] + [*range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), *[pygame.KSCAN_ESCAPE] * 3]
_LETTERS = (
    pygame.K_z,
    pygame.K_y,
    pygame.K_s,
    pygame.K_o,
    pygame.K_RETURN,
    pygame.K_BACKSPACE,
    pygame.K_a,
    pygame.K_TAB,
)
_SIZES = ((480, 320), (480, 320), (480, 320), (640, 400), (333, 517), (30, 20), (1, 1), (700, 9))
_TEXTS = ("7", "-1", "3, 4", "é<b>", " ", "城", "raider", "\x1b", "1e99")  # none can make a path leave the folder
_WINDOW_EVENTS = (
    pygame.WINDOWFOCUSLOST,
    pygame.WINDOWLEAVE,
    pygame.WINDOWMINIMIZED,
    pygame.WINDOWRESTORED,
    pygame.QUIT,
)


def _in_scratch_only(method):
    def confined(browser, path):
        if "\0" not in str(path) and any(lies_within(path, folder) for folder in (Path(), user_folder(""))):
            method(browser, path)

    return confined


class Monkey:
    """It works in the current folder, which must be a scratch one, as the user folder must."""

    def __init__(self, window, seed):
        self.window, self.dice, self.events, self.seen = window, random.Random(seed), 0, Counter()
        frontier = seed % 2
        self._level = Path("monkey.toml")
        self._text = generate_land("river", (20, 20), seed, "meadow") if frontier else generate_level((18, 18), seed)
        self._keys, self._buttons, self._position = set(), set(), (0, 0)
        self._level.write_text(self._text)
        window.resize(_SIZES[0])
        navigator, replay = window.navigator, FIXTURES / ("frontier-2.replay" if frontier else "game-1.replay")
        starts = (
            lambda: navigator.open(self._level),
            lambda: navigator.edit(OpenLevel.open(self._level)),
            navigator.title,
            lambda: navigator.watch(read_replay(replay)),
            lambda: navigator.open(FIXTURES / ("frontier-2.save" if frontier else "night-1.save")),
        )
        starts[seed % len(starts)]()

    # Browsing would lead it to real files, which it would then save over.
    @mock.patch.multiple(_Browser, _go=_in_scratch_only(_Browser._go), _try=_in_scratch_only(_Browser._try))
    def run(self, events):
        dice, window = self.dice, self.window
        while self.events < events:
            for _ in range(dice.choice((1, 2, 4, 12, 30))):
                self._act()
            self.window.frames(1, dice.choice((0.016, 0.016, 0.1, 0.25)))
            self.seen.update([type(window.screen).__name__, *([window.menu.title] if window.menu else [])])
            if dice.random() < 0.03:
                self._let_go()
        self._let_go()

    def _post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.events += 1

    def _move(self, position):
        self._position = position
        self._post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0))

    def _button(self, kind, button):
        (self._buttons.add if kind == pygame.MOUSEBUTTONDOWN else self._buttons.discard)(button)
        self._post(kind, pos=self._position, button=button)

    def _key(self, kind, scancode, key=0, mod=0):
        (self._keys.add if kind == pygame.KEYDOWN else self._keys.discard)(scancode)
        self._post(kind, scancode=scancode, key=key, mod=mod, unicode="")

    def _act(self):
        dice, (width, height) = self.dice, self.window.size
        buttons = list(self.window.shell.gui.shown.values())
        match dice.choice("bbbkkkkhcwt!" if dice.random() < 0.2 else "ddduuummmmmm"):
            case "b" if buttons:
                self._move(dice.choice(buttons).center)
                self.window.frames()  # a button must be hovered before it can be pressed
                self._button(pygame.MOUSEBUTTONDOWN, 1)
                self._button(pygame.MOUSEBUTTONUP, 1)
            case "d":
                button = dice.choice((1, 1, 1, 1, 1, 1, 2, 3, 3, 6))
                lets_go = button in self._buttons and dice.random() < 0.9  # now and then a release is lost
                self._button(pygame.MOUSEBUTTONUP if lets_go else pygame.MOUSEBUTTONDOWN, button)
            case "u":
                self._button(pygame.MOUSEBUTTONUP, dice.choice((1, 1, 1, 2, 3)))
            case "m":
                self._move((dice.randint(-5, width + 5), dice.randint(-5, height + 5)))
            case "k":
                self._key(pygame.KEYDOWN, scancode := dice.choice(_KEYS), mod=dice.choice([0] * 8 + [1, 64, 256]))
                self._key(pygame.KEYUP, scancode)
            case "h":
                self._key(pygame.KEYDOWN, dice.choice(_KEYS), mod=dice.choice((0, 0, 1, 64, 256)))
            case "c":
                self._key(pygame.KEYDOWN, 0, letter := dice.choice(_LETTERS), dice.choice((0, 64, 64)))
                self._key(pygame.KEYUP, 0, letter)
            case "w":
                notches, sideways = dice.randint(-9, 9), dice.randint(-1, 1)
                self._post(pygame.MOUSEWHEEL, x=sideways, y=notches, precise_x=0.0, precise_y=float(notches))
            case "t":
                self._post(pygame.TEXTINPUT, text=dice.choice(_TEXTS))
            case "!":
                self._upset()

    def _upset(self):
        dice = self.dice
        match dice.choice("rfffff" + "l" * (dice.random() < 0.5)):
            case "r":
                pygame.display.set_mode(dice.choice(_SIZES), pygame.RESIZABLE)
                self.events += 1
            case "f":
                self._post(kind := dice.choice(_WINDOW_EVENTS))
                if kind == pygame.WINDOWMINIMIZED and dice.random() < 0.9:
                    self._post(pygame.WINDOWRESTORED)
            case "l":
                self._level.write_bytes(mutated_text(dice, self._text).encode(errors="surrogatepass"))

    def _let_go(self):
        """With every key and button up, nothing may still be held."""
        self._post(pygame.WINDOWRESTORED)
        for button in (1, 2, 3, 6):
            self._button(pygame.MOUSEBUTTONUP, button)
        for scancode in {0, *self._keys}:
            self._key(pygame.KEYUP, scancode)
        self.window.frames()
        screen, controls = self.window.screen, self.window.shell.controls
        assert not any((controls.shift, controls.ctrl, controls.alt, *map(controls.held, ACTIONS))), "a key is stuck"
        assert not getattr(getattr(screen, "tool", None), "dragging", False), "a tool is stuck"
        assert not hasattr(screen, "viewport") or screen.viewport.camera_input.gesture is None, "the camera is stuck"
        assert getattr(getattr(screen, "_orders", None), "_following", None) is None, "an order is stuck"
        assert not getattr(screen, "_scrubbing", False), "the timeline is stuck"
