import pygame
import pytest

from game.menus.controls import _EDITOR, _PLAY
from game.record import slots
from game.shell.controls import ACTIONS
from game.shell.settings import load_settings, settings_path
from tests.support.worlds import game, meadow


def press(window, *keys):
    for key in keys:
        window.key(key)


def go_to(window, name):
    for _ in range(50):
        if window.menu.focus.choice and window.menu.focus.choice.name == name:
            return
        window.key("tab")
    pytest.fail(f"Tab never reaches {name}")


@pytest.mark.long
def test_a_level_is_chosen_with_the_arrows_alone(window):
    window.navigator.title()
    window.frames()
    press(window, "down", "down", "down", "return")
    assert window.menu.title == "Levels"
    press(window, "down", "up", "right", "return", "down")
    assert window.menu.tabs[1].primary and window.menu.focus.choice.card
    press(window, "left", "left", "left", "right", "return")
    assert window.navigator.level_path.stem == "2-two-fords"


def test_the_arrows_work_the_pause_menu_and_other_keys_play_on(window):
    window.play(game(meadow(9, 9)))
    press(window, "escape", "up", "right")
    assert window.menu.focus.choice.name == "Quit"
    press(window, "shift+tab")
    assert window.menu.focus.choice.name == "Title screen"
    press(window, "t")
    assert (window.menu, window.screen.pace.speed) == (None, 2)


def test_a_setting_steps_both_ways_and_stops_at_its_ends(window):
    window.play(game(meadow(9, 9))).navigator.show_menu("settings")
    window.frames()
    go_to(window, "Volume")
    press(window, "right", "right")
    assert load_settings().volume == 100
    press(window, "left", "left", "down", "left")
    window.press_button("Volume: Less")
    assert (load_settings().volume, load_settings().music_volume) == (20, 20)


def test_down_leaves_a_forms_field_for_its_buttons_and_typing_goes_back(window):
    window.play(game(meadow(9, 9)))
    press(window, "ctrl+s", "down", "right", "return")
    assert (window.menu, slots.newest_first("saves", ".save")) == (None, [])
    press(window, "ctrl+s", "down", "right")
    window.type("x")
    press(window, "return")
    assert len(slots.newest_first("saves", ".save")) == 1


@pytest.mark.long
def test_a_key_changed_from_the_controls_shows_there(window):
    window.play(game(meadow(9, 9))).key("f1")
    window.press_button("Change keys")
    go_to(window, "Go to the alarm")
    press(window, "return", "j", "escape")
    assert ("View", "J", "Go to the alarm") in window.menu.table


def test_a_newer_action_gets_a_spare_key_if_the_player_has_given_its_own_away(request):
    settings_path().parent.mkdir()
    settings_path().write_text(f"volume = 20\nkeys = {{ rotate = {pygame.KSCAN_C} }}")
    window = request.getfixturevalue("window")
    names = [window.shell.controls.key_name(action) for action in ("rotate", "go_to_alert")]
    assert (names, window.shell.settings.volume, window.messages) == (["C", "Z"], 20, [])


def test_every_action_is_on_a_page_of_controls():
    rows = [row for page in (_PLAY, _EDITOR) for rows in page.values() for row in rows]
    assert {word for row in rows for word in (row if isinstance(row, str) else row[0]).split()} >= ACTIONS.keys()


def test_the_editor_has_its_own_controls(window):
    window.navigator.edit_level(game(meadow(9, 9)).world.level)
    window.frames()
    window.press_button("Controls")
    meanings = {row.meaning for row in window.menu.table}
    assert "Open its form" in meanings and "End the day" not in meanings
    press(window, "escape", "f1")
    assert window.menu.title == "Editor's controls"
