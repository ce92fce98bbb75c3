import math

import numpy as np
import pygame
import pytest

from game.sim.commands.kinds import EndDay
from game.ui import theme
from tests.support.worlds import block, do, frontier, game, meadow, raid


def label_letters(window):
    """The red pixels of its words."""
    picture = window.picture()
    place = window.screen.viewport.minimap.place
    picture[place.top : place.bottom, place.left : place.right] = 0
    dark = (picture == theme.PANEL[:3]).all(axis=2)
    letters = (picture == (0xFF, 0x5A, 0x50)).all(axis=2) & np.roll(dark, 10, axis=0) & np.roll(dark, -3, axis=0)
    return np.argwhere(letters)[:, ::-1]


@pytest.mark.parametrize("position", [(500, 300), (900, 330), (120, 520), (520, 90)])
@pytest.mark.parametrize("zoom", [16, 200])
def test_a_raids_label_stands_on_its_banner_wherever_that_shows(window, position, zoom):
    window.play(game(meadow(40, 40), more=raid((20, 20), raider=3)), zoom=zoom)
    window.screen.viewport.controller.view = window.view.pinned((20.5, 1.6, 20.5), position)
    window.frames(2)
    assert math.dist(label_letters(window).mean(axis=0), position) < 20


@pytest.mark.parametrize("yaw", [0, 90, 200])
def test_the_compass_points_where_north_lies_on_screen(window, yaw):
    window.play(game(meadow(20, 20)), yaw=yaw, pitch=85)
    left, top = window.screen.viewport.minimap.place.topleft
    gold = np.argwhere((window.picture()[top - 4 : top + 38, left - 4 : left + 38] == (0xFF, 0xD6, 0x66)).all(axis=2))[
        :, ::-1
    ]
    offsets = gold - (4 + window.shell.gui.px(20))
    needle = pygame.Vector2(*offsets[np.hypot(*offsets.T) > 9].mean(axis=0))
    north = pygame.Vector2(window.pixel((10, 5))) - window.pixel((10, 10))
    assert needle.normalize().dot(north.normalize()) > 0.97


def test_the_rents_of_a_crowded_street_stay_over_it(window):
    houses = [("house", tile) for tile in block(18, 19, 5, 3)]
    session = frontier(meadow(40, 40), buildings=[("keep", (34, 34)), *houses])
    window.play(session, (20, 20), zoom=32)
    do(session, EndDay())
    for _ in range(100):
        window.wait(0.2)
        if any("gold" in tag.line.text for tag in window.screen.viewport.world_view.tags):
            break
    x, y = window.pixel((20, 20))
    gold = (window.picture()[y - 170 : y, x - 40 : x + 40] == (0xFF, 0xD6, 0x66)).all(axis=2)
    assert gold[90:].any() and not gold[:60].any()


def letters_at(window, position):
    window.screen.viewport.controller.view = window.view.pinned((20.5, 1.6, 20.5), position)
    window.frames(2)
    return len(label_letters(window))


@pytest.mark.parametrize("position", [(60, 30), (512, 20), (960, 120), (512, 570), (930, 540), (-300, 900)])
def test_a_raids_label_is_moved_out_from_under_any_panel(window, position):
    window.play(game(meadow(40, 40), buildings=[("keep", (5, 5))], more=raid((20, 20), raider=3)), zoom=32)
    in_the_open, brief = letters_at(window, (400, 300)), letters_at(window, (-100, 300))
    assert in_the_open > brief > 0 and letters_at(window, position) >= 0.9 * brief


def test_a_label_fades_under_the_mouse(window):
    window.play(game(meadow(40, 40), buildings=[("keep", (5, 5))], more=raid((20, 20), raider=3)), zoom=32)
    assert letters_at(window, (400, 300))
    window.hover((400, 290))
    assert not letters_at(window, (400, 300))
