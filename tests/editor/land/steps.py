"""What a designer does in the tests of the land tools."""

from pathlib import Path

import numpy as np

from game.sim.navigation.grid import Grid
from tests.editor.steps import edit
from tests.support.worlds import grid_text, level_text, meadow


def plain(window, heights=5, size=(14, 14), more="", top="", buildings=(), units=(), **painted):
    """`heights` is one for all corners, or anything that spreads over them."""
    corners = grid_text(np.broadcast_to(heights, (size[1] + 1, size[0] + 1)))
    text = top + level_text(meadow(*size, **painted), corners, buildings, units, more=more)
    return edit(window, text, Path("plain.toml"))


def choose(window, *buttons):
    for button in buttons:
        window.press_button(button)


def enter(window, name, value):
    window.press_button(name)
    window.type(str(value))
    window.key("return")


def stroke(window, *tiles):
    window.drag(*map(window.pixel, tiles))
    return window.world.terrain


def joined(terrain, start, end):
    """Whether one can walk from the one to the other."""
    return bool(Grid(np.pad(terrain.walkable.astype(np.int16), 1)).region_mask([start])[end[1], end[0]])
