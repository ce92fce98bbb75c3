import threading

import numpy as np
import pygame
import pytest

from game.base.problems import InputError, Problem
from game.shell.viewport import viewport
from game.shell.waiting import wait_for
from tests.editor.steps import edit, paint_sand
from tests.support.levels import DELL


@pytest.mark.long
def test_long_work_shows_a_note_and_leaves_the_picture_and_the_input(window, monkeypatch):
    window.navigator.title()
    window.frames()
    before = window.picture()
    shown = []
    drawn = threading.Event()
    monkeypatch.setattr(pygame.display, "flip", lambda: (shown.append(window.picture()), drawn.set()))
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="a"))
    assert wait_for(lambda: wait_for(lambda: drawn.wait(60)))
    assert 0 < (shown[0] != before).any(axis=2).mean() < 0.05
    assert np.array_equal(window.picture(), before)
    assert [event.text for event in pygame.event.get(pygame.TEXTINPUT)] == ["a"]


def test_a_refusal_reaches_whoever_waits():
    def refuse():
        raise InputError(Problem("Not changed", "no."))

    with pytest.raises(InputError, match="Not changed"):
        wait_for(refuse)


def test_the_window_may_be_resized_while_a_new_scene_is_made(window, monkeypatch):
    edit(window, DELL)

    def resizing(work):
        work()
        pygame.display.set_mode((800, 500), pygame.RESIZABLE)

    monkeypatch.setattr(viewport, "wait_for", resizing)
    paint_sand(window)
    assert window.view.viewport == window.size == (800, 500)
