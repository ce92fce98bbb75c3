"""The text fields of the editor's menus."""

from pathlib import Path

import pytest

from game.editor.typed_text import restored
from tests.editor.forms.steps import press
from tests.editor.steps import edit, paint_sand, text_of
from tests.support.levels import DELL


@pytest.fixture
def start_at(window):
    press(edit(window, DELL), "Playtest", "Start at…")
    window.frames()
    return window


@pytest.mark.parametrize(
    ("original", "typed", "meant"),
    [
        ("a\u00a0b\tc\n", r"a\xa0x\tc\n", "a\u00a0x\tc\n"),
        ("C:\\new\nold", r"D:\new\nold", "D:\\new\nold"),
        ("one two\nthree", r"three\none two", "three\none two"),
        ("one\ntwo", r"one\ntwo C:\new", "one\ntwo C:\\new"),
        ("one\ntwo", "one two", "one two"),
        ("one", r"one\n", "one\\n"),
    ],
)
def test_spelled_out_characters_come_back_and_typed_letters_stay_letters(original, typed, meant):
    assert restored(original, typed) == meant


def test_save_as_keeps_a_no_break_space_in_the_path(window):
    path = Path("my\u00a0dell.toml")
    paint_sand(edit(window, DELL, path))
    window.press_button("Save as")
    window.key("return")
    window.press_button("Replace")
    assert path.read_text() == text_of(window) != DELL


def test_typing_after_a_refusal_goes_to_the_refused_field(start_at):
    start_at.type("0")
    start_at.key("tab")
    start_at.type("7")
    start_at.key("return")
    assert start_at.menu.refused == "Night"
    start_at.frames()
    start_at.type("3")
    start_at.key("return")
    assert (start_at.world.day, start_at.world.stock["wood"]) == (3, 7)


def test_the_focus_outlasts_a_resize(start_at):
    start_at.key("tab")
    start_at.resize((900, 560))
    start_at.type("20")
    assert list(start_at.menu.fields.values())[:2] == ["1", "20"]


def test_a_shortcuts_letter_is_never_typed(start_at):
    with start_at.holding("ctrl"), start_at.holding("a"):
        start_at.type("ф")
    assert start_at.menu.fields["Night"] == "1"
    with start_at.holding("ctrl"), start_at.holding("alt"), start_at.holding("q"):  # AltGr, as Windows sends it
        start_at.type("@")
    assert start_at.menu.fields["Night"] == "@"
