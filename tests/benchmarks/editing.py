"""What an edit and a ghost's move cost on a level at every limit, against a 64×64 one with the same view."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pygame

from game.app.warmup import WarmUp
from game.editor.open_level import OpenLevel
from game.geometry.view import View
from game.terrain import MAX_SIDE
from tests.benchmarks.large_levels import CLEARING, LOOK_AT, WALL_ROW, large_level_text
from tests.editor.land.steps import choose, enter
from tests.support.window import unseen_window

SIZE = (1280, 720)
ROUNDS = 7
_STROKE = CLEARING[13:26]


def _gesture(window, tiles):
    """From the press until the edit is on screen. The check that it sets off goes on in the background."""
    before = window.screen.state.revision
    pixels = [window.pixel(tile) for tile in tiles]
    started = time.perf_counter()
    window.drag(*pixels)
    window.frames()
    spent = time.perf_counter() - started
    assert window.screen.state.revision is not before, window.messages
    return spent


def _undone(window, tiles):
    spent = _gesture(window, tiles)
    window.key("ctrl+z")
    window.wait(0.5)  # or the next press would make a double click
    return spent


def _edits(window, path):
    level = OpenLevel.open(path)
    window.navigator.edit(level, View(level.history.reading.world.terrain.centre(LOOK_AT), SIZE, zoom=44))
    window.frames(3)
    found = {}

    def measure(name, buttons, tiles):
        for button in buttons:
            window.press_button(button)
        found[name] = median(_undone(window, tiles) for _ in range(ROUNDS))

    measure("paint", ["Ground", "Sand"], _STROKE)
    measure("raise", ["Height", "Raise"], _STROKE)
    measure("erase", ["Erase"], WALL_ROW)
    _gesture(window, WALL_ROW)  # which makes room under the limit on buildings
    measure("drag", ["Buildings", "Wall"], _STROKE)
    window.key("ctrl+z")
    return found


def _ghost_moves(window, path):
    window.navigator.open(path)
    window.shell.screens.close_menus()
    window.screen.viewport.controller.view = View(window.world.terrain.centre(LOOK_AT), SIZE, zoom=44)
    window.frames(3)
    window.key("1")
    pixels = [window.pixel(tile) for tile in _STROKE]

    def sweep():
        started = time.perf_counter()
        for pixel in pixels:
            window.hover(pixel)
            window.frames()
        assert window.preview.ghosts
        return (time.perf_counter() - started) / len(pixels)

    return {"ghost": median(sweep() for _ in range(ROUNDS))}


def seconds(art, side, pack):
    with TemporaryDirectory() as folder, unseen_window(art, SIZE, real_background=True) as window:
        path = Path(folder, "level.toml")
        path.write_text(large_level_text(side, pack))
        return _edits(window, path) | _ghost_moves(window, path)


def by_level_size(art):
    for pack in ("classic", "frontier"):
        small, large = (seconds(art, side, pack) for side in (64, MAX_SIDE))
        for name in small:
            note = f"{1000 * large[name]:.0f} ms against {1000 * small[name]:.0f}; the aim is 3 at most"
            yield f"{pack}_{name}_large_vs_small", large[name] / small[name], note


def whole_level(art):
    """Edits that touch everything, and the longest that the window goes without a frame meanwhile."""
    with TemporaryDirectory() as folder, unseen_window(art, SIZE, real_background=True) as window:
        WarmUp().show_progress()
        path = Path(folder, "level.toml")
        path.write_text(large_level_text(MAX_SIDE, "frontier"))

        def measure(name, action):
            frames = [time.perf_counter()]
            with patch.object(pygame.display, "flip", lambda: frames.append(time.perf_counter())):
                action()
                window.frames()
            return f"whole_{name}_seconds", frames[-1] - frames[0], f"{np.diff(frames).max():.1f} s without a frame"

        yield measure("open", lambda: window.navigator.edit_file(str(path)))
        choose(window, "Height", "Raise", "Fill")
        yield measure("raise", lambda: window.click(window.pixel(CLEARING[0])))
        yield measure("undo", lambda: window.key("ctrl+z"))
        choose(window, "Resize")
        enter(window, "West", -1)
        yield measure("resize", lambda: window.press_button("Resize the map"))
