import numpy as np
import pytest

from game.base.folders import data_folder
from game.content.opening import open_draft
from game.design.check import check_draft
from tests.support.worlds import game, goal, meadow, raid


@pytest.mark.long
@pytest.mark.parametrize(
    ("size", "scale"), [((1280, 720), 100), ((1280, 720), 150), ((1920, 1080), 150), ((640, 400), 100)]
)
def test_each_menu_fits_the_window_on_one_page(window, size, scale):
    window.shell.settings.interface_scale = scale
    window.navigator.title()
    window.resize(size)
    gui = window.shell.gui
    for buttons in ([], ["Levels", "Classic  0/8"], ["Settings"], ["Settings", "Keys"], ["Controls"]):
        for name in buttons:
            window.press_button(name)
        assert gui.area.contains(window.menu.place) and "Next" not in gui.shown, buttons
        assert all(window.menu.place.contains(place) for place in gui.shown.values())
        while window.menu.closable:
            window.key("escape")


@pytest.mark.long
@pytest.mark.parametrize("size", [(1, 1), (90, 700), (700, 40), (400, 240)])
def test_menus_are_drawn_in_a_window_of_any_size(window, size):
    window.play(game(meadow(9, 9), more=goal("survive", nights=1))).resize(size)
    window.key("n")
    window.wait(0.5)
    assert window.menu.title == "Victory"
    window.navigator.title()
    for name in ("settings", "controls", "saves"):
        window.frames()
        window.navigator.show_menu(name)
        window.frames()
        window.key("down")
        assert window.menu.focus.choice


@pytest.mark.long
def test_the_title_town_is_sound_and_drifts_unless_motion_is_reduced(window):
    findings = check_draft(open_draft(data_folder("assets") / "title" / "town.toml"))
    assert not [finding for finding in findings if finding.severity == "error"]
    for reduced in (False, True):
        window.shell.settings.reduced_motion = reduced
        window.navigator.title()
        window.frames()
        before = window.view
        window.wait(1)
        assert (window.view == before) is reduced


@pytest.mark.long
def test_victory_is_bright_and_defeat_dark(window):
    window.shell.settings.reduced_motion = True
    ends = {}
    for raids in ("", raid((8, 4), brute=12)):
        window.play(game(meadow(9, 9), None, [("keep", (2, 2))], more=goal("survive", nights=1) + raids)).key("n")
        window.screen.pace.set_speed(4)
        while window.menu is None:
            window.wait(0.25)
        ends[window.menu.title] = np.mean(window.picture())
    assert ends["Victory"] > 2 * ends["Defeat"]
