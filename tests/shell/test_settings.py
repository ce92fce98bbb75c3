import pygame
import pytest

from game.shell.settings import load_settings, settings_path
from tests.support.window import Window
from tests.support.worlds import game, meadow, standing


def write_settings(data):
    settings_path().parent.mkdir()
    settings_path().write_bytes(data)


@pytest.mark.long
def test_settings_and_rebound_keys_take_effect_and_last(window, art):
    window.play(game(meadow(30, 30)))
    for button in ("Menu", "Settings", "Quality", "Edge scrolling", "Reduced motion", "Keys", "Turn the view right"):
        window.press_button(button)
    window.key("p")
    again = Window(art).play(game(meadow(30, 30)))
    again.key("p")
    assert (again.view.yaw, again.shell.graphics.renderer.quality) == (90, "low")
    again.key("e")
    target = again.view.target
    again.hover((0, 300))
    again.wait(1)
    assert (again.view.perspective, again.view.target) == (True, target)


def test_keys_go_by_their_place_on_azerty_and_undo_by_its_letter(window):
    window.play(game(meadow(30, 30)))
    window.post(pygame.KEYDOWN, scancode=pygame.KSCAN_1, key=pygame.K_AMPERSAND, mod=0, unicode="&")
    window.click(window.pixel((15, 15)))
    assert standing(window.world, "house") == [(15, 15)]
    window.post(pygame.KEYDOWN, scancode=pygame.KSCAN_W, key=pygame.K_z, mod=pygame.KMOD_LCTRL, unicode="")
    assert (standing(window.world, "house"), window.view.target) == ([], (15.5, 0, 15.5))
    assert window.shell.controls.key_name("pan_up") == "Z"


def test_settings_as_notepad_saves_them_read_the_same():
    write_settings('Volume = "20"\r\nquality = "Medium"'.encode("utf-16"))
    assert (load_settings().volume, load_settings().quality) == (20, "medium")


def test_damaged_settings_are_set_aside(request):
    write_settings(b"volume = loud")
    window = request.getfixturevalue("window")
    assert "settings.toml:1:10" in window.messages[0]
    assert (settings_path().parent / "settings-unread-1.toml").read_bytes() == b"volume = loud"
