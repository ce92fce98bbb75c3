from pathlib import Path

import pytest

from game.editor.typed_text import restored
from tests.editor.steps import LEVELS, edit, fill_in, paint_sand, text_of
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import raid

SMALL = (LEVELS / "small.toml").read_text()
ODD = f"""Name = " A\u00a0b\\tc "
raids = [{{night="1",from=[7,3],units.raider=3,units.dragon=1,note=2001-02-03,delay=1.0}}, {{}}]
goals = [{{kind=" Build", building="house\\t", why='x', count=true}}]
stock = {{Wood=0x10, gold=3, food="lots"}}
map.ground = '''
{("." * 14 + chr(10)) * 14}'''
"""


def open_form(window, *buttons):
    for button in buttons:
        window.press_button(button)


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        (SMALL, ["Level"]),
        (DELL, ["Level"]),
        (ODD, ["Level"]),
        (ODD, ["Raids", "1. Night 1"]),
        (ODD, ["Raids", "2. Night "]),
        (ODD, ["Goals", "1.  build"]),
        (ODD, ["Resize"]),
    ],
    ids=["small", "no stock", "level", "raid", "empty raid", "goal", "resize"],
)
def test_a_form_that_is_only_confirmed_changes_nothing(window, text, buttons):
    open_form(edit(window, text), *buttons)
    window.key("return")
    assert (window.menu, text_of(window)) == (None, text)


@pytest.mark.parametrize(
    ("buttons", "fields", "old", "new"),
    [
        (["Level"], {"stone": "4"}, '"lots"', '"lots", stone = 4'),
        (["Raids", "1. Night 1"], {"brute": "2"}, "dragon=1", "dragon=1, units.brute = 2"),
        (["Raids", "1. Night 1"], {"night": "2", "brute": "0"}, 'night="1"', "night=2"),
        (["Goals", "1.  build"], {"count": "1"}, "count=true", "count=1"),
    ],
)
def test_a_form_writes_only_the_field_that_was_changed(window, buttons, fields, old, new):
    open_form(edit(window, ODD), *buttons)
    fill_in(window, **fields)
    assert text_of(window) == ODD.replace(old, new)


def test_changing_one_word_keeps_the_line_breaks(window):
    open_form(edit(window, SMALL), "Level", "Level: About")
    window.key("end")
    window.key("backspace")
    window.type("s!")
    window.key("return")
    assert text_of(window) == SMALL.replace("Second line.", "Second lines!")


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


def test_clearing_the_only_stock_leaves_none_and_changing_the_default_keeps_the_rest(window):
    open_form(edit(window, f"stock.wood=5\n{DELL}"), "Level")
    fill_in(window, wood="")
    assert window.world.level.stock == {}
    default = edit(window, DELL, Path("other.toml")).world.level
    open_form(window, "Level")
    fill_in(window, wood="7")
    assert (window.world.level.stock, window.world.level.people) == (default.stock | {"wood": 7}, default.people)


def test_a_form_does_not_delete_an_entry_that_has_taken_its_place(window):
    open_form(edit(window, SMALL), "Raids", "1. Night 1")
    other = SMALL.replace("[[raids]]", "[[raids]]\nnight = 2\nfrom = [0, 0]\nunits.raider = 1\n\n[[raids]]")
    DELL_PATH.write_text(other)
    window.wait(1)
    window.press_button("Delete")
    assert (text_of(window), "Another program" in window.menu.lines[0].text) == (other, True)


def test_save_as_keeps_a_no_break_space_in_the_path(window):
    path = Path("my\u00a0dell.toml")
    paint_sand(edit(window, DELL, path))
    window.press_button("Save as")
    window.key("return")
    window.press_button("Replace")
    assert path.read_text() == text_of(window) != DELL


def test_typing_after_a_refusal_goes_to_the_refused_field(window):
    open_form(edit(window, DELL + raid((9, 4), raider=2)), "Raids", "1. Night 1")
    fill_in(window, delay="120", runner="1")
    window.frames()
    window.type("60")
    window.key("return")
    [made] = window.world.level.raids
    assert (window.menu, made.night, made.units) == (None, 1, {"raider": 2, "runner": 1})
    assert "delay = 60" in text_of(window)


def test_the_focus_outlasts_a_resize(window):
    open_form(edit(window, DELL), "Resize")
    window.key("tab")
    window.resize((900, 560))
    window.type("20")
    assert window.menu.fields == {"Width": "14", "Height": "20"}


def test_a_shortcuts_letter_is_never_typed(window):
    open_form(edit(window, DELL), "Level")
    with window.holding("ctrl"), window.holding("a"):
        window.type("ф")
    assert window.menu.fields["Name"] == "Dell"
    with window.holding("ctrl"), window.holding("alt"), window.holding("q"):  # AltGr, as Windows sends it
        window.type("@")
    assert window.menu.fields["Name"] == "@"
