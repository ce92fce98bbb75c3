"""What a designer does in many of the editor's tests."""

import shutil
from pathlib import Path

from game.base.folders import data_folder
from game.editor.open_level import OpenLevel
from game.geometry.view import View
from tests.support.levels import DELL_PATH

LEVELS = Path(__file__).parent / "levels"


def edit(window, text=None, path=DELL_PATH):
    """Opens a level in the editor, after writing it if there is a `text`."""
    if text is not None:
        path.write_bytes(text.encode())
    window.navigator.edit(OpenLevel.open(path), View((6.5, 0, 6.5), window.size, zoom=44))
    window.frames()
    return window


def example_pack(folder="frost"):
    return Path(shutil.copytree(data_folder("assets") / "example", folder))


def zipped(folder, name):
    return Path(shutil.make_archive(str(Path(name).with_suffix("")), "zip", folder))


def rewrite(window, path, old, new):
    """As another program would, while the game runs."""
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    window.wait(1)


def look_at(window, tile):
    window.screen.viewport.controller.view = View(window.world.terrain.centre(tile), window.size, zoom=44)
    window.frames()


def text_of(window):
    return window.navigator.open_level.draft.text


def fill_in(window, **fields):
    for label, text in fields.items():
        window.press_button(f"{window.menu.title}: {label.replace('_', ' ').capitalize()}")
        window.key("ctrl+a")
        window.key("backspace")
        window.type(text)
    window.key("return")


def paint_sand(window, tile=(5, 4)):
    window.press_button("Sand")
    window.click(window.pixel(tile))
