import pygame
import pytest

from game.content.packs.library import shipped_levels
from tests.support.worlds import game, meadow


@pytest.mark.long
@pytest.mark.parametrize(
    ("size", "scale"), [((1024, 600), 100), ((1024, 600), 150), ((1920, 1080), 150), ((3840, 2160), 80)]
)
def test_buttons_stay_inside_the_window_and_off_each_other(window, size, scale):
    window.shell.settings.interface_scale = scale
    window.resize(size)
    window.navigator.open(shipped_levels()["6-the-siege"])
    for _ in ("play", "edit"):
        window.frames()
        places = [*window.shell.gui.shown.values(), window.screen.viewport.minimap.place]
        assert all(pygame.Rect((0, 0), size).contains(place) for place in places)
        assert all(len(place.collidelistall(places)) == 1 for place in places)
        window.key("f2")


def test_one_more_building_fits_the_toolbars_row(window):
    window.resize((1280, 720))
    shown = window.play(game(meadow(9, 9), more="[rules.buildings.fishery]\nhealth = 40\n")).shell.gui.shown
    assert shown["House"].top == shown["Fishery"].top == shown["Demolish"].top
