import math

import numpy as np
import pygame
import pytest

from game.picking import pick_ground
from tests.support.window import MIDDLE
from tests.support.worlds import game, grid_text, meadow, rolling_heights


def hills():
    heights = rolling_heights(np.random.default_rng(3), 40, 40, 3)
    heights[19:22, 19:22] = heights[20, 20]
    return game(meadow(40, 40), grid_text(heights), units=[("hero", (20, 20))])


def ground_at(window, position):
    return pick_ground(window.world.terrain, window.view.camera.ray(position)).point


@pytest.mark.long
@pytest.mark.parametrize("perspective", [False, True])
def test_zoom_holds_the_ground_under_the_cursor_from_8_to_256(window, perspective):
    window.play(hills(), perspective=perspective).hover((700, 200))
    point, zooms = ground_at(window, (700.5, 200.5)), []
    for notch in [1] * 10 + [-1] * 22 + [1] * 12:
        window.wheel(notch)
        window.frames(2, 0.25)
        zooms.append(window.view.zoom)
        assert math.dist(window.view.camera.project(point), (700.5, 200.5)) < 0.01
    assert (min(zooms), max(zooms), zooms[-1]) == pytest.approx((8, 256, 64))


@pytest.mark.parametrize("perspective", [False, True])
def test_a_middle_drag_keeps_the_ground_under_the_cursor(window, perspective):
    window.play(hills(), perspective=perspective)
    point = ground_at(window, (400.5, 300.5))
    window.drag((400, 300), (500, 250), (620, 380), button=MIDDLE)
    assert window.view.camera.project(point) == pytest.approx((620.5, 380.5))


@pytest.mark.long
@pytest.mark.parametrize(("key", "shift"), [("d", (-1, 0)), ("left", (1, 0)), ("w", (0, 1)), ("down", (0, -1))])
def test_keys_pan_along_the_screen_and_stop_at_the_maps_edge(window, key, shift):
    window.play(hills(), yaw=70)
    point = window.view.target
    with window.holding(key):
        window.frames(3)
        moved = np.subtract(window.view.camera.project(point), (512, 300))
        window.wait(6)
    assert moved / np.linalg.norm(moved) == pytest.approx(shift, abs=1e-6)
    assert all(0 <= part <= 40 for part in window.view.target[::2])
    window.key("home")
    assert window.view.target == point


def test_the_windows_edge_pans_until_the_mouse_leaves(window):
    start = window.play(hills()).view.target
    window.hover((1023, 300))
    window.wait(0.5)
    window.post(pygame.WINDOWLEAVE)
    left_at = window.view.target
    window.wait(0.5)
    assert window.view.target == left_at != start


def test_losing_focus_releases_held_keys(window):
    window.play(hills())
    with window.holding("d"):
        window.post(pygame.WINDOWFOCUSLOST)
        stopped = window.view.target
        window.wait(0.5)
        assert window.view.target == stopped


def test_a_quarter_turn_eases_round_the_middle_of_the_window(window):
    window.play(hills())
    with window.holding("s"):
        window.wait(0.25)
    middle = ground_at(window, (512, 300))
    window.key("e")
    assert 0 < window.view.yaw < 80
    window.wait(1)
    assert window.view.yaw == 90
    assert window.view.camera.project(middle) == pytest.approx((512, 300))


def test_alt_drag_turns_and_tilts_within_limits_and_builds_nothing(window):
    window.play(hills()).key("1")
    with window.holding("alt"):
        window.drag((400, 100), (500, 450))
    assert (window.view.yaw, window.view.pitch, window.world.buildings) == (-30, 85, {})
    window.key("e")
    window.wait(1)
    assert window.view.yaw == 0


def test_perspective_keeps_the_place_in_view(window):
    middle = ground_at(window.play(hills()), (512, 300))
    window.key("p")
    assert window.view.perspective
    assert window.view.camera.project(middle) == pytest.approx((512, 300))


def test_a_key_brings_back_the_usual_tilt(window):
    window.play(game(meadow(9, 9)), pitch=70).key("end")
    assert window.view.pitch == pytest.approx(30)
