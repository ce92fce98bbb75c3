import pytest

from game.shell.settings import load_settings, settings_path
from game.sim.systems.hints import current_hint
from tests.support.window import RIGHT
from tests.support.worlds import goal, level_text, meadow, standing


def hint(window):
    return window.world.level.hints[current_hint(window.world)]


@pytest.mark.long
def test_the_level_list_opens_on_frontier_and_classics_hints_lead_through_the_day(window):
    window.navigator.title()
    window.frames()
    window.press_button("Levels")
    frontier, classic = window.menu.tabs
    assert (frontier.name.split()[0], frontier.primary) == ("Frontier", True)
    window.press_button(classic.name)
    window.press_button(window.menu.choices[0].name)
    for button, tile in (("House", (18, 14)), ("Sawmill", (12, 17)), ("Farm", (14, 19)), ("Tower", (19, 17))):
        assert hint(window).until.who.word == button.lower()
        window.press_button(button)
        window.click(window.pixel(tile))
        assert standing(window.world, button.lower()) == [tile]
    for _ in range(2):
        window.click(window.pixel((19, 19)), RIGHT)
    window.wait(1)
    assert "End the day" in hint(window).text
    window.key("ctrl+z")
    assert hint(window).until.who.word == "tower"


def test_a_win_shows_in_the_level_list_with_the_players_own_levels(window):
    path = settings_path().parent / "levels" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(level_text(meadow(9, 9), more=goal("survive", nights=1)))
    window.navigator.open(path)
    window.key("n")
    window.wait(0.5)
    assert window.menu.title == "Victory"
    window.press_button("Choose a level")
    assert (window.menu.choices[-1].name, load_settings().won) == ("mine (won)", ["mine"])


@pytest.mark.long
@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize(("button", "start", "end"), [("More", 80, 130), ("Less", 115, 80)])
def test_the_scales_buttons_stay_under_a_mouse_that_keeps_still(window, size, button, start, end):
    window.shell.settings.interface_scale = start
    window.resize(size)
    window.navigator.title()
    window.frames()
    window.press_button("Settings")
    place = window.shell.gui.shown[f"Interface scale: {button}"].center
    for _ in range(4):
        window.click(place)
        assert window.shell.gui.shown[f"Interface scale: {button}"].collidepoint(place)
    assert window.shell.settings.interface_scale == end and window.shell.gui.area.contains(window.menu.place)
