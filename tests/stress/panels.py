"""A monkey in the editor's panels: it presses what they show, types, picks on the map and undoes."""

import random
from pathlib import Path

import pygame

from game.editor.dock import dock_place
from tests.editor.steps import edit, text_of
from tests.support.levels import DELL

_PANELS = ("triggers", "triggers", "goals", "hints", "raids", "rules", "level", "properties")
_TEXTS = ("7", "-1", "0", "2.5", "é<b>", " ", "城", "hero", "\x1b", "1e99", '"""', "a\nb", "99999999999")
_KEYS = ("return", "tab", "escape", "backspace", "ctrl+a", "down", "home", "shift+left")


def fill_forms_at_random(window, seed, steps):
    """They may never bring a mistake, and undo must lead back to the first text. Returns how many texts there were."""
    dice, gui = random.Random(seed), window.shell.gui
    state = edit(window, DELL, Path(f"forms{seed}.toml")).screen.state
    texts = {DELL}
    for _ in range(steps):
        dock = dock_place(gui)
        options = [name for name in gui.shown if name.startswith("Option: ")]
        names = options or [name for name, place in gui.shown.items() if dock.contains(place) and name != "Close"]
        deleting = False
        if not names or (not gui.focus and dice.random() < 0.04):
            state.selected = frozenset(dice.sample([("buildings", 0), ("buildings", 1), ("units", 0)], 2))
            state.ask(dice.choice(_PANELS))
        elif state.borrowed_tool and not gui.focus:
            window.drag(*(window.pixel((dice.randrange(3, 10), dice.randrange(3, 10))) for _ in range(2)))
        elif gui.focus and dice.random() < (0.1 if options else 0.7):
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=dice.choice(_TEXTS)))
            window.key(dice.choice(_KEYS))
        elif dice.random() < 0.06:
            window.wheel(dice.randint(-4, 4))
        elif not gui.focus and dice.random() < 0.04:
            window.key(dice.choice(("ctrl+z", "ctrl+z", "ctrl+y")))
        else:
            name = dice.choice(names)
            deleting = name == "Delete trigger"
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                pygame.event.post(pygame.Event(kind, pos=gui.shown[name].center, button=pygame.BUTTON_LEFT))
        window.frames()
        if text_of(window) not in texts:
            problems = state.draft.document.problems
            if problems and deleting:  # which is never refused
                state.ask("undo")
                window.frames()
            assert deleting or not problems, f"{problems[0]}\n{text_of(window)}"
            texts.add(text_of(window))
    while state.file.history.can_undo:
        state.ask("undo")
    assert text_of(window) == DELL
    return len(texts)
