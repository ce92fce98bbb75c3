"""Faults that posted events hide: these go through SDL's own queue."""

import ctypes
import time

import pygame
import pytest

from game.shell.controls import Controls
from tests.support.sdl_queue import push_key, push_trackpad_steps
from tests.support.worlds import game, meadow

CTRL = pygame.KMOD_LCTRL


def hold_for_a_repeat(window, scancode, key, mod=0):
    """For long enough that pygame repeats it, if it is going to."""
    push_key(True, scancode, key, mod)
    states = []
    for _ in range(8):
        time.sleep(0.1)
        window.frames()
        states.append((getattr(window.screen, "pace", None) and window.screen.pace.paused, window.menu))
    push_key(False, scancode, key, mod)
    window.frames()
    return states


@pytest.mark.long
def test_after_a_form_a_held_key_acts_once(window):
    window.play(game(meadow(9, 9))).key("ctrl+s")
    assert pygame.key.get_repeat() != (0, 0)
    window.key("escape")
    assert pygame.key.get_repeat() == (0, 0)
    assert hold_for_a_repeat(window, pygame.KSCAN_SPACE, pygame.K_SPACE) == [(True, None)] * 8


@pytest.mark.long
def test_escape_held_in_a_form_closes_only_the_form(window):
    window.play(game(meadow(9, 9))).press_button("Menu")
    window.press_button("Save")
    assert {menu.title for _, menu in hold_for_a_repeat(window, pygame.KSCAN_ESCAPE, pygame.K_ESCAPE)} == {"Paused"}


@pytest.mark.parametrize("sign", [1, -1])
def test_a_trackpads_small_steps_add_up_to_notches(window, sign):
    window.play(game(meadow(30, 30)))
    push_trackpad_steps(16, sign * 0.125)
    window.wait(2)
    assert window.view.zoom == pytest.approx(64 * 2 ** (sign * 2 / 4))


@pytest.mark.parametrize(("letter", "undoes"), [("я", True), ("ζ", True), (";", False)])
def test_ctrl_z_works_in_other_alphabets_and_takes_no_latin_key(window, letter, undoes):
    window.play(game(meadow(9, 9))).key("1")
    window.click(window.pixel((4, 4)))
    push_key(True, pygame.KSCAN_Z, ord(letter), CTRL)
    window.frames()
    assert (not window.world.buildings) == undoes


def test_a_shortcuts_letter_doesnt_pan_when_ctrl_is_let_go_first(window):
    before = window.play(game(meadow(40, 40))).view.target
    push_key(True, pygame.KSCAN_LCTRL, pygame.K_LCTRL, CTRL)
    push_key(True, pygame.KSCAN_A, pygame.K_a, CTRL)
    push_key(False, pygame.KSCAN_LCTRL, pygame.K_LCTRL)
    window.wait(0.5)
    assert window.view.target == before
    for down in (False, True):
        push_key(down, pygame.KSCAN_A, pygame.K_a)
    window.wait(0.5)
    assert window.view.target != before


def test_text_input_is_on_only_in_a_form_so_an_input_method_cant_take_the_keys(window):
    active = ctypes.CDLL(pygame.base.__file__).SDL_IsTextInputActive
    window.play(game(meadow(9, 9)))
    seen = [active()]
    for key in ("ctrl+s", "escape"):
        window.key(key)
        seen.append(active())
    assert seen == [0, 1, 0]


def test_windows_is_told_not_to_stretch_the_picture(request, monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    request.getfixturevalue("window")
    hint = ctypes.CDLL(pygame.base.__file__).SDL_GetHint
    hint.restype = ctypes.c_char_p
    assert hint(b"SDL_WINDOWS_DPI_AWARENESS") == b"permonitorv2"


def test_a_key_that_the_player_chose_is_not_taken_by_a_newer_actions_default():
    controls = Controls()
    controls.bind({"rotate": pygame.KSCAN_V})
    assert controls.action(pygame.Event(pygame.KEYDOWN, key=pygame.K_v, scancode=pygame.KSCAN_V)) == "rotate"
