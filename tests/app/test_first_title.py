import pygame
import pytest

from game.app.first_title import FirstTitleScreen
from game.content.packs.library import shipped_levels
from game.menus.title_scene import TitleScreen
from game.play.screen import PlayScreen
from game.scene.pack_art import stand_in_art


class HeldWarmUp:
    """Ready when the test says so."""

    share_done = 0.4
    ready = False

    def wait(self, seconds):
        return self.ready


@pytest.fixture
def warm_up(window):
    window.shell.graphics.art = stand_in_art()
    window.app.show_first_title(held := HeldWarmUp())
    window.frames()
    return held


@pytest.mark.long
def test_settings_work_meanwhile_and_stay_open_when_the_town_comes_alive(window, warm_up):
    window.press_button("Settings")
    assert window.menu.title == "Settings" and isinstance(window.screen, FirstTitleScreen)
    warm_up.ready = True
    window.frames()
    assert window.menu.title == "Settings" and isinstance(window.screen, TitleScreen)
    window.key("escape")
    window.press_button("Load")
    assert window.menu.title != "Getting ready"


@pytest.mark.long
@pytest.mark.parametrize("dropped", [False, True])
def test_what_was_chosen_too_soon_happens_by_itself(window, warm_up, dropped):
    if dropped:
        window.drop(shipped_levels()["1-first-steps"])
    else:
        window.press_button("Play")
    assert window.menu.title == "Getting ready"
    warm_up.ready = True
    window.frames()
    assert isinstance(window.screen, PlayScreen) and window.shell.graphics.art.has_model("keep")


@pytest.mark.long
def test_a_choice_can_be_taken_back_and_the_window_closed(window, warm_up):
    window.press_button("Play")
    window.press_button("Back")
    window.post(pygame.QUIT)
    assert not window.shell.screens.running
    warm_up.ready = True
    window.frames()
    assert window.menu.title == "Tilehold" and isinstance(window.screen, TitleScreen)
