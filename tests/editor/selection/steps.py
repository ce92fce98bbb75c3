"""What a designer does in the tests of selecting and placing."""

from pathlib import Path

from tests.editor.steps import edit
from tests.support.worlds import level_text, meadow


def field(window, buildings=(), units=(), more="", heights=None, top="", path="field.toml", **painted):
    """Opens a level of 14×14 tiles."""
    text = top + level_text(meadow(14, 14, **painted), heights, buildings, units, more=more)
    return edit(window, text, Path(path))


def entries(window, table):
    return window.screen.state.entries(table)


def places(window, table="buildings"):
    return sorted(tuple(entry["at"]) for entry in entries(window, table))


def selected(window):
    return sorted(thing.at for thing in window.screen.state.selection)


def drag(window, *tiles, above=0.0):
    window.wait(0.5)
    window.drag(*(window.pixel(tile, above) for tile in tiles))


def click(window, tile, above=0.0):
    """Never as the second of a double click."""
    window.wait(0.5)
    window.click(window.pixel(tile, above))


def select_region(window, corner, opposite):
    window.press_button("Select region")
    drag(window, corner, opposite)


def paste(window, tile):
    window.key("ctrl+v")
    click(window, tile)


def choose(window, *buttons):
    for button in buttons:
        window.press_button(button)
