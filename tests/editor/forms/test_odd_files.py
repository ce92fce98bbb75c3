"""Entries that are oddly spelled, or wrong."""

import tomllib

import pytest

from game.content.toml.writing import written
from tests.editor.forms.steps import choose, data_of, mistakes, pick, press, show, write
from tests.editor.forms.test_sentences import STORY
from tests.editor.steps import edit, text_of
from tests.editor.test_scenarios import with_each_value_wrong
from tests.support.levels import DELL, DELL_PATH

ODD = f"""Name = " A\u00a0b\\tc "
raids = [{{night="1",from=[7,3],units.raider=3,units.dragon=1,note=2001-02-03,delay=1.0}}, {{}}]
goals = [{{kind=" Build", building="house\\t", why='x', count=true}}]
stock = {{Wood=0x10, gold=3, food="lots"}}
map.ground = '''
{("." * 14 + chr(10)) * 14}'''
"""


@pytest.mark.long
def test_going_through_every_field_changes_nothing(window):
    edit(window, ODD)
    for *buttons, field in (
        ("Level", "Level: name"),
        ("Raids", "Raid 1", "Raid: night"),
        ("Goals", "Goal 1", "Goal: count"),
    ):
        press(window, *buttons, field)
        for _ in range(8):
            window.key("tab")
        window.key("escape")
    assert text_of(window) == ODD


@pytest.mark.parametrize(
    ("buttons", "field", "typed", "old", "new"),
    [
        (["Level"], "Stock: stone", "4", '"lots"', '"lots", stone = 4'),
        (["Raids", "Raid 1"], "Raid: night", "2", 'night="1"', "night=2"),
        (["Raids", "Raid 1"], "Raid: dragon count", "0", "units.dragon=1,", ""),
        (["Goals", "Goal 1"], "Goal: count", "1", "count=true", "count=1"),
    ],
)
def test_only_the_field_that_was_changed_is_written(window, buttons, field, typed, old, new):
    press(edit(window, ODD), *buttons)
    write(window, field, typed)
    assert text_of(window) == ODD.replace(old, new)


@pytest.mark.long
def test_every_mistake_can_be_mended(window):
    press(edit(window, ODD), "Level", "Stock: remove gold", "Stock: food +")
    press(window, "Goals", "Goal 1", "Goal: remove why", "Goal: count +")
    press(window, "Raids", "Raid 1", "Raid: remove note")
    choose(window, "Raid: dragon kind", "brute")
    press(window, "Raid 2", "Raid: night +")
    choose(window, "Raid: add", "runner")
    pick(window, "Raid: from", (8, 8))
    assert mistakes(window) == []


def test_a_trigger_of_the_wrong_shape_can_be_mended(window):
    press(edit(window, DELL + '[triggers]\nwhen = "now"\ndo = [3]\n'), "Triggers", "Mend the list", "Trigger 1")
    choose(window, "When: kind", "It is day")
    choose(window, "Action 1: kind", "The level is won")
    assert data_of(window)["triggers"] == [{"when": {"kind": "day"}, "do": [{"kind": "win"}]}]


def test_a_finding_about_a_goal_opens_its_form(window):
    edit(window, DELL + '[[goals]]\nkind = "dies"\nwho = "Bob"\n').wait(1)
    press(window, "Finding 1")
    choose(window, "Goal: who", "the enemy")
    assert mistakes(window) == []


@pytest.mark.long
def test_an_entry_with_any_one_mistake_opens_and_can_be_deleted(window):
    more = """
hints = [{ text = "Go.", day = 1, until = "house", when = { kind = "time", seconds = 3, after = "wake" } }]
goals = [{ kind = "not", of = [{ kind = "stock", wood = 3 }], optional = true }]
raids = [{ night = 1, from = [9, 4], units = { raider = 1 } }]
"""
    land = {"map": tomllib.loads(DELL)["map"]}
    edit(window, DELL)
    for table, entries in tomllib.loads(more + STORY).items():
        for changed in with_each_value_wrong({table: entries}):
            DELL_PATH.write_text("".join(f"{key} = {written(value)}\n" for key, value in (changed | land).items()))
            window.navigator.open_level.reload()
            shown = show(window, table).shell.gui.shown
            press(window, "Mend the list" if "Mend the list" in shown else f"Delete {table[:-1]}")
            assert data_of(window).get(table) in (None, [], [{}]), changed
            window.navigator.open_level.save(DELL_PATH)
