import numpy as np
import pytest

from game.shell.sound import RECIPES, synthesise
from tests.support.window import RIGHT
from tests.support.worlds import game, meadow


@pytest.mark.parametrize("name", RECIPES)
def test_each_sound_is_short_audible_and_doesnt_click(name):
    samples = synthesise(name)
    assert 0.05 < np.abs(samples).max() < 1 and len(samples) < 3 * 44_100
    assert max(abs(samples[0]), abs(samples[-1])) < 1e-3


def test_placing_refusal_orders_dusk_and_dawn_are_heard(window):
    window.play(game(meadow(9, 9), units=[("hero", (4, 4))])).key("1")
    for button in (1, 1, RIGHT, RIGHT):
        window.click(window.pixel((6, 4)), button)
    window.key("n")
    window.wait(0.5)
    assert set(window.shell.sounds.started) == {"place", "refuse", "order", "dusk", "dawn"}


@pytest.mark.parametrize("name", ["torch", "fire", "bolt", "lob", "sizzle", "crash", "windup", "slam", "doors"])
def test_a_sound_that_a_crowd_makes_never_plays_over_itself_for_long(window, name):
    sounds = window.shell.sounds
    starts = set()
    for _ in range(200):
        sounds.update(0.05)
        sounds.play(name)
        starts.add(sounds.started[name])
    assert 1 < len(starts) <= 23 and len(starts) * sounds.sound(name).get_length() < 12
