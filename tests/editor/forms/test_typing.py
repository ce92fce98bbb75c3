"""Who has the keyboard, and what becomes of typed text."""

import pygame
import pytest

from tests.editor.forms.steps import press, write
from tests.editor.steps import LEVELS, edit, text_of
from tests.support.levels import DELL, DELL_PATH

SMALL = (LEVELS / "small.toml").read_text()


@pytest.fixture
def level(window):
    press(edit(window, DELL), "Level")
    return window


def pans(window):
    before = window.view.target
    with window.holding("d"):
        window.frames(3)
    return window.view.target != before


@pytest.mark.parametrize("field", ["Level: name", "Level: landscape"])
def test_keys_are_the_editors_until_a_field_is_clicked_and_again_after_it(level, field):
    level.screen.state.selected = frozenset([("units", 0)])
    assert pans(level)
    press(level, field)
    view = level.view
    for key in ("end", "delete", "e", "p"):
        level.key(key)
    assert not pans(level) and (level.view, text_of(level)) == (view, DELL)
    level.key("escape")
    assert pans(level) and level.screen.state.docked == "level"
    level.key("escape")
    assert level.screen.state.docked == ""


@pytest.mark.parametrize(
    "leave",
    [
        lambda window: window.click(window.pixel((5, 4))),
        lambda window: window.press_button("Close"),
        lambda window: window.press_button("Goals"),
        lambda window: window.key("tab"),
    ],
    ids=["map", "close", "another panel", "tab"],
)
def test_typed_text_is_one_undo_however_it_is_left(level, leave):
    write(level, "Level: name", "Vale", finish=None)
    level.type("s")
    leave(level)
    assert text_of(level) == DELL.replace("Dell", "Vales")
    level.press_button("Undo")
    assert text_of(level) == DELL


@pytest.mark.long
def test_saving_playing_and_quitting_take_what_is_being_typed(level):
    write(level, "Level: name", "Saved", finish="ctrl+s")
    assert '"Saved"' in DELL_PATH.read_text()
    write(level, "Level: name", "Left", finish=None)
    level.post(pygame.QUIT)
    assert level.shell.screens.running and level.menu and level.world.level.name == "Left"
    level.key("escape")
    write(level, "Level: name", "Played", finish="f2")
    assert level.screen.session.world.level.name == "Played"


def test_typed_text_outlasts_any_size_of_window(level):
    write(level, "Level: about", "Small", finish=None)
    for size in ((30, 20), (1, 1), (700, 9), (1024, 600)):
        level.resize(size)
    level.key("return")
    assert level.world.level.about == "Small"


def test_changing_one_word_keeps_the_line_breaks(window):
    press(edit(window, SMALL), "Level", "Level: about")
    window.key("ctrl+end")
    window.key("backspace")
    window.type("s!")
    window.key("return")
    assert text_of(window) == SMALL.replace("Second line.", "Second lines!")


def test_a_long_text_wraps_and_the_caret_moves_by_its_lines(level):
    low = level.shell.gui.shown["Level: briefing"].height
    write(level, "Level: briefing", "word " * 60, finish=None)
    assert level.shell.gui.shown["Level: briefing"].height > low
    for key in ("ctrl+home", "down", "shift+end", "delete", "ctrl+z", "ctrl+y"):
        level.key(key)
    level.type("X")
    level.key("escape")
    words = level.world.level.briefing.split()
    assert len(words) == 61 - words.index("X") < 58


def test_the_mouse_selects_and_the_clipboard_copies(level):
    box = level.shell.gui.shown["Level: name"]
    level.drag((box.right - 5, box.centery), (box.left, box.centery))
    for key in ("ctrl+c", "end", "ctrl+v", "return"):
        level.key(key)
    assert level.world.level.name == "DellDell"


def test_typing_stops_at_the_limit(level):
    write(level, "Level: ending", "x" * 1300)
    assert level.world.level.ending == "x" * 1200


def test_a_list_is_searched_and_chosen_by_keys_and_a_click_beside_it_only_closes_it(level):
    press(level, "Level: landscape")
    level.click(level.pixel((6, 6), 0.3))
    assert not level.screen.state.selected and "Option: Meadow" not in level.shell.gui.shown
    press(level, "Level: landscape")
    level.type("snow")
    level.key("return")
    assert level.world.level.landscape == "mountain"
