import json
import math

import numpy as np
import pygame
import pytest
from PIL import Image

from game.api import Game, WorldView
from tests.support.released import RELEASED

SAVE = RELEASED / "3-high-ground-day.save"
SIZE = (320, 200)


def pixels_of(surface):
    return np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8).reshape(surface.height, surface.width, 3)


def drawn(view, *seconds):
    view.draw(surface := pygame.Surface(SIZE, depth=32), *seconds)
    return pixels_of(surface)


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, ""),
        (
            {"look_at": (20, 9), "zoom": 23.5, "yaw": 77, "pitch": 50, "perspective": True},
            "--look-at 20,9 --zoom 23.5 --yaw 77 --pitch 50 --perspective",
        ),
    ],
)
def test_it_draws_and_picks_as_the_commands_do(cli, options, words):
    view, words = WorldView(Game.open(SAVE), SIZE, **options), [*words.split(), "--size", "320x200"]
    for pixel in ((0, 0), (160, 100), (301, 187)):
        hit = view.pick(pixel)
        assert json.loads(cli("pick", SAVE, "{},{}".format(*pixel), *words, "--json")[1])["tile"] == (
            hit and list(hit.tile)
        )
    cli("render", SAVE, "-o", "a.png", *words)
    assert (drawn(view) == np.asarray(Image.open("a.png"))).all()


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: pygame.Surface(SIZE, pygame.SRCALPHA), 0),
        (lambda: pygame.Surface(SIZE, depth=24), 0),
        (lambda: pygame.Surface(SIZE, 0, 32, (0xFF, 0xFF00, 0xFF0000, 0)), 0),
        (lambda: pygame.Surface((400, 300), depth=32).subsurface((30, 40), SIZE), 0),
        (lambda: pygame.Surface((320, 300), depth=32).subsurface((0, 40), SIZE), 0),
        (lambda: pygame.Surface(SIZE, depth=16), 8),
    ],
)
def test_any_surface_gets_the_same_opaque_picture(make, error):
    view, surface = WorldView(Game.open(SAVE), SIZE), make()
    view.draw(surface)
    assert abs(pixels_of(surface).astype(int) - drawn(view)).max() <= error
    assert pygame.mask.from_surface(surface, 254).count() == SIZE[0] * SIZE[1]
    if parent := surface.get_parent():
        assert not pixels_of(parent)[:40].any() and not pixels_of(parent)[240:].any()


def test_a_clipped_surface_is_drawn_only_inside_its_clip():
    surface = pygame.Surface(SIZE, depth=32)
    surface.set_clip(0, 0, 100, 200)
    WorldView(Game.open(SAVE), SIZE).draw(surface)
    assert pixels_of(surface)[:, :100].any() and not pixels_of(surface)[:, 100:].any()


@pytest.mark.long
def test_it_follows_its_game_and_no_other():
    game = Game.open(SAVE)
    view, before = WorldView(game, SIZE, zoom=24), WorldView(game.fork(), SIZE, zoom=24)
    first = drawn(view)
    for step in (game.undo, game.end_day, lambda: game.wait(15)):
        drawn(view, 0.1)
        step()
        assert (drawn(view) == drawn(WorldView(game, SIZE, look_at=view.pick((160, 100)).tile, zoom=24))).all()
    assert (drawn(before) == first).all() and (drawn(view) != first).any()


def test_given_seconds_units_glide_between_ticks_and_dusk_fades():
    game = Game.open("1-first-steps")
    view, (hero,) = WorldView(game, SIZE, zoom=200), game.state()["units"]
    game.move([hero["id"]], (hero["at"][0] + 3, hero["at"][1]))
    lefts = []
    for _ in range(12):
        game.wait(1 / 60)
        drawn(view, 1 / 60)
        lefts.append(
            next(x for x in range(100, 320) if (hit := view.pick_object((x, 50))) and hit.object == hero["id"])
        )
    assert len(set(lefts)) > 7  # there were four ticks
    game.end_day()
    assert drawn(view, 0).mean() > drawn(view, 1).mean() > drawn(view, 1).mean()


def test_a_roof_is_its_building_and_the_ground_behind_it():
    game = Game.open("1-first-steps")
    keep = game.state()["buildings"][0]
    view = WorldView(game, SIZE, look_at=np.add(keep["at"], 1))
    assert view.pick_object((160, 40)).object == keep["id"]
    assert view.pick((160, 40)).tile[0] < keep["at"][0] + 1
    assert view.pick_object((2, 197)) is None and view.pick((320, 5)) is None


def test_adjusting_and_panning_move_the_camera():
    view = WorldView(Game.open(SAVE), SIZE)
    view.adjust(look_at=(20, 20), size=(101, 51))
    hit = view.pick((50, 25))
    view.pan(10, 0)
    assert (hit.tile, view.camera.project(hit.point)) == ((20, 20), pytest.approx((40.5, 25.5)))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda view: view.adjust(yaw=10, zoom=0), ValueError, "zoom must be from 1"),
        (lambda view: view.adjust(zoom=20, pitch=math.nan), ValueError, "pitch must be"),
        (lambda view: view.adjust(size=(0, 5)), ValueError, "size must be"),
        (lambda view: view.adjust(look_at=(500, 5)), ValueError, "off the map"),
        (lambda view: view.draw(pygame.Surface((9, 9))), ValueError, "9×9 and the view 320×200"),
        (lambda view: view.draw(np.zeros(SIZE)), TypeError, "pygame Surface"),
        (lambda view: view.pick(5), TypeError, "two numbers"),
        (lambda view: WorldView("sandbox"), TypeError, "Game.open"),
    ],
)
def test_a_bad_argument_raises_and_leaves_the_view_as_it_was(call, error, words):
    view = WorldView(Game.open(SAVE), SIZE)
    camera = view.camera
    with pytest.raises(error, match=words):
        call(view)
    assert view.camera is camera


def test_bounds_hold_what_is_drawn_and_a_selection_shows_there():
    game = Game.open("1-first-steps")
    view, (hero,) = WorldView(game, SIZE, zoom=128), game.state()["units"]
    low, high = view.bounds(hero["id"])
    middle = view.camera.project(np.add(low, high) / 2)
    assert (view.pick_object(middle).object, view.bounds(999)) == (hero["id"], None)
    view.draw(marked := pygame.Surface(SIZE, depth=32), selected=[hero["id"]])
    changed = np.argwhere((pixels_of(marked) != drawn(view)).any(axis=2))[:, ::-1]
    assert len(changed) > 300 and abs(changed - middle).max() < 80
    with pytest.raises(AttributeError):
        view.zoom = 30
