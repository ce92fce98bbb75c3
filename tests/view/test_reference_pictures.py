"""Whole pictures, so that a change to the look is made on purpose.

A failure names the picture that was drawn. If it is right, copy it over the one in `tests/fixtures/pictures`.
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.editor.open_level import OpenLevel
from game.geometry.view import View
from game.record.opening import open_game
from game.record.session import Session
from game.scene.framing import home_tile
from game.view.world_view import Graphics, picture_of
from tests.support.outside import FIXTURES
from tests.support.released import RELEASED

TOLERANCE = 12  # of 255, since processors and font libraries round differently
MOST_DIFFERING = 0.001  # of the pixels


def assert_looks_like(name, pixels):
    Image.fromarray(pixels).save(drawn := Path(f"{name}.png").resolve(), optimize=True)
    reference = np.asarray(Image.open(FIXTURES / "pictures" / drawn.name), int)
    assert (abs(reference - pixels).max(axis=2) > TOLERANCE).mean() <= MOST_DIFFERING, f"see {drawn}"


@pytest.mark.parametrize(
    ("name", "save", "options"),
    [
        ("town-by-day", "2-two-fords-day.save", {"zoom": 40}),
        ("siege-in-perspective", "6-the-siege-fight.save", {"zoom": 36, "yaw": 30, "pitch": 40, "perspective": True}),
        ("hills-from-afar", "3-high-ground-day.save", {"zoom": 10, "yaw": 180}),
    ],
)
def test_the_world(art, name, save, options):
    world = open_game(RELEASED / save).world
    view = View(world.terrain.centre(home_tile(world)), (480, 300), **options)
    assert_looks_like(name, picture_of(Graphics(art), world, view))


@pytest.mark.long
def test_the_play_screen_with_a_ghost(window):
    window.resize((800, 450))
    window.play(Session(open_game(RELEASED / "2-two-fords-day.save")), zoom=40).key("5")
    window.hover((440, 260))
    window.frames(2)
    assert_looks_like("placing-a-tower", window.picture())


@pytest.mark.long
def test_a_fight_with_its_effects(window):
    window.resize((800, 450))
    window.play(Session(open_game(RELEASED / "2-two-fords-fight.save")), zoom=56).key("f")
    window.hover((400, 225))
    window.key("f")
    window.frames(8)
    assert_looks_like("fight", window.picture())


@pytest.mark.long
def test_the_editor_with_an_overlay(window):
    window.resize((800, 450))
    window.navigator.edit(OpenLevel.open(FIXTURES / "level-1.toml"), View((11, 0, 6), zoom=28))
    window.frames()
    window.press_button("Overlays")
    window.press_button("Yield")
    window.frames(2)
    assert_looks_like("editor", window.picture())
