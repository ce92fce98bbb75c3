from pathlib import Path

import pytest

from game.editor.dock import dock_place
from tests.editor.forms.steps import choose, data_of, open_thing, pick, press, refusal, show, write
from tests.editor.steps import edit, example_pack, look_at, text_of
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import raid

ONE = DELL + raid((9, 4), raider=2)


def rows(window):
    return [name for name in window.shell.gui.shown if name.startswith("Raid ")]


@pytest.mark.long
def test_raids_are_added_changed_copied_and_deleted(window):
    press(edit(window, DELL), "Raids", "Add raid")
    assert data_of(window)["raids"][0]["from"] == [10, 13]  # on the keep's side of the river
    window.click(window.pixel((9, 5)))
    choose(window, "Raid: add", "brute")
    write(window, "Raid: brute count", "1")
    press(window, "Copy to next night", "Raid: delay +", "Raid: raider count +")
    choose(window, "Raid: brute kind", "Remove")
    press(window, "Copy to next night", "Raid: night -", "Copy night 2", "Raid 1", "Delete raid")
    later = {"from": [9, 5], "units": {"raider": 4}, "delay": 5}
    assert data_of(window)["raids"] == [later | {"night": night} for night in (2, 2, 3, 3)]


def test_the_table_goes_by_night_and_a_row_shows_its_point(window):
    press(edit(window, ONE.replace("night = 1", "night = 3") + raid((0, 13), raider=1)), "Raids")
    assert rows(window) == ["Raid 2", "Raid 1"]
    look_at(window, (13, 0))
    press(window, "Raid 2")
    window.wait(1)
    assert window.view.target == (0.5, 0, 13.5) and window.screen.state.selected == {("raids", 1)}


def test_a_raid_is_reached_through_its_banner(window):
    open_thing(edit(window, ONE), (9, 4), 1.2)
    press(window, "Raid: night +")
    assert text_of(window) == ONE.replace("night = 1", "night = 2")


def test_a_refusal_is_shown_at_its_field_which_keeps_what_was_typed(window):
    pick(show(edit(window, ONE), "raids"), "Raid: from", (2, 2))
    assert refusal(window)[0] == "Raid: from" and "keep" in refusal(window)[1]
    write(window, "Raid: delay", "120")
    assert refusal(window) == ("Raid: delay", 'Delay must be a number from 0 to 90, not "120".')
    press(window, "Raid: delay")
    window.key("end")
    window.key("backspace")
    window.key("return")
    assert (data_of(window)["raids"][0]["delay"], refusal(window)) == (12, None)


def test_a_refused_entry_keeps_the_keyboard_so_that_its_correction_edits_nothing_else(window):
    press(edit(window, ONE), "Raids", "Raid 1")
    write(window, "Raid: delay", "1o", finish="return")
    window.frames()
    window.key("delete")
    window.type("10")
    window.key("return")
    assert (data_of(window)["raids"][0]["delay"], refusal(window)) == (10, None)


def test_a_new_raid_comes_before_the_level_is_won(window):
    press(edit(window, ONE + '[[goals]]\nkind = "survive"\nnights = 2\n'), "Raids", "Add raid", "Add raid")
    assert [each["night"] for each in data_of(window)["raids"]] == [1, 2, 2]


def test_the_form_stays_with_its_entry_when_another_program_moves_it(window):
    show(edit(window, ONE), "raids")
    write(window, "Raid: delay", "7", finish=None)
    DELL_PATH.write_text(DELL + raid((9, 9), raider=1) + raid((9, 4), raider=2))
    window.wait(1)
    window.key("return")
    assert [each.get("delay") for each in data_of(window)["raids"]] == [None, 7]


def test_undoing_an_addition_closes_its_form(window):
    press(show(edit(window, ONE), "raids"), "Copy to next night")
    window.key("ctrl+z")
    press(window, "Delete raid")
    assert text_of(window) == ONE and "Raid: night" not in window.shell.gui.shown


def test_a_long_table_shows_only_some_rows_and_scrolls_by_wheel_and_bar(window):
    many = "".join(raid((9, 4), raider=1).replace("night = 1", f"night = {n // 2 + 1}") for n in range(1000))
    press(edit(window, DELL + many), "Raids")
    first, zoom = rows(window), window.view.zoom
    window.hover(window.shell.gui.shown["Raid 1"].center)
    window.wheel(-5)
    assert len(first) < 25 and "Raid 1" not in rows(window) and window.view.zoom == zoom
    dock = dock_place(window.shell.gui)
    bar = dock.right - window.shell.gui.px(13)
    window.drag((bar, dock.centery), (bar, dock.bottom))
    assert rows(window)[-1] == "Raid 1000"
    assert "Raid 500" in rows(show(window, "raids", 499))


@pytest.mark.long
def test_a_packs_enemies_and_resources_are_offered(window):
    example_pack()
    press(edit(window, path=Path("frost/one.toml")), "Level")
    write(window, "Stock: coal", "9")
    press(window, "Goals", "Goal 3")
    write(window, "Goal: coal count", "13")
    press(window, "Raids", "Add raid")
    write(window, "Raid: ice wight count", "5")
    level = window.world.level
    assert (level.stock["coal"], level.goals[2].amount, level.raids[-1].units) == (9, 13, {"ice_wight": 5})


@pytest.mark.long
def test_kinds_that_share_a_label_or_are_many_can_each_raid(window):
    enemy = "enemy = true\nhealth = 5\nspeed = 1\nweapon = { damage = 5, range = 1, reload = 1 }\n"
    rules = '[rules.units.runner]\nlabel = "raider"\n' + "".join(f"[rules.units.e{n}]\n{enemy}" for n in range(30))
    show(edit(window, ONE + rules), "raids")
    for label in ("raider (runner)", "e29"):
        choose(window, "Raid: add", label)
    assert window.world.level.raids[0].units == {"raider": 2, "runner": 3, "e29": 3}
