"""What a designer does in the panels beside the map."""

import tomllib

from game.editor.dock import dock_place
from game.editor.part import ShowEntry
from tests.editor.steps import text_of


def data_of(window):
    return tomllib.loads(text_of(window))


def reveal(window, name):
    """Turns the wheel over the panel's form until that field shows."""
    gui = window.shell.gui
    dock = dock_place(gui)
    for notches in (0, 99, *[-3] * 30):
        if notches:
            window.hover((dock.left + gui.px(14), dock.bottom - gui.px(20)))
            window.wheel(notches)
        if name in gui.shown:
            return
    raise AssertionError(f"no field called {name} is shown")


def press(window, *names):
    for name in names:
        reveal(window, name)
        window.press_button(name)


def choose(window, name, label):
    """From a field's list, which it searches if the option is out of view."""
    press(window, name)
    if f"Option: {label}" not in window.shell.gui.shown:
        window.type([label])
    window.press_button(f"Option: {label}")


def write(window, name, text, finish="escape"):
    """In place of what the field holds."""
    press(window, name)
    window.key("ctrl+a")
    window.key("backspace")
    window.type([text])
    if finish:
        window.key(finish)


def pick(window, name, tile, to=None):
    press(window, name)
    window.drag(window.pixel(tile), window.pixel(to or tile))
    window.frames()


def pick_thing(window, name, tile, above=0.3):
    choose(window, name, "Pick on the map…")
    window.click(window.pixel(tile, above))
    window.frames()


def open_thing(window, tile, above=0.3):
    window.wait(0.5)  # or the first click might be the second of a pair
    for _ in range(2):
        window.click(window.pixel(tile, above))


def forms(window):
    return next(part for part in window.screen._parts if type(part).__name__ == "Forms")


def refusal(window):
    """The field, and what is said under it."""
    refused = forms(window)._refusal
    return refused and (refused.field, refused.message)


def show(window, table, number=0):
    window.screen.state.ask(ShowEntry(table, number))
    window.frames(2)
    return window


def mistakes(window):
    return [problem.message for problem in window.navigator.open_level.draft.document.problems]
