import re
import subprocess
import sys

import numpy as np
import pytest

from game.geometry import Camera, Ray
from game.geometry.view import View
from game.picking import pick_ground
from game.picking.backends import PickSource
from game.picking.policy import pick, pick_place, pick_thing
from game.render import ids
from game.render.renderer import Renderer
from game.terrain import Terrain
from tests.support.outside import ROOT
from tests.support.pictures import all_pixels, bare_scene, disagreements, look, random_view
from tests.support.worlds import RULES, block, game, meadow, rough_terrain


def pixel_of(view, point):
    return tuple(int(part) for part in view.camera.project(point))


@pytest.mark.parametrize("seed", range(24))
def test_the_picked_tile_is_the_drawn_tile(art, seed):
    random = np.random.default_rng(seed)
    terrain = rough_terrain(random, *random.integers(4, 40, 2))
    view = random_view(random, terrain)
    frame = Renderer().draw(bare_scene(art, terrain), view.camera)
    assert (frame.ids & ~np.uint32(ids.NUMBER_MASK) == ids.GROUND).any()
    differing, far_from_an_edge = disagreements(terrain, frame, all_pixels(view.viewport))
    assert far_from_an_edge == 0
    assert differing < 20


@pytest.mark.parametrize(
    ("lift", "pixel", "tile"),
    [
        (0, (400, 300), (4, 4)),
        (0, (432, 316), (5, 4)),
        (0, (368, 316), (4, 5)),
        (0, (400, 268), (3, 3)),
        (4, (400, 261), (4, 4)),
        (4, (400, 300), (5, 5)),
    ],
)
def test_positions_worked_out_by_hand(lift, pixel, tile):
    """Four steps are one unit, which is 39 pixels up at zoom 64."""
    terrain = Terrain(np.zeros((9, 9), np.uint8), np.full((10, 10), lift, np.uint8), RULES.grounds)
    assert pick(PickSource(terrain, View((4.5, 0, 4.5), (800, 600)).camera), pixel, "ground").tile == tile


def test_a_pixel_is_sampled_at_its_centre():
    terrain = Terrain(np.zeros((4, 4), np.uint8), np.zeros((5, 5), np.uint8), RULES.grounds)
    camera = Camera.orthographic((2.025, 9, 2), (2.025, 0, 2), (0, 0, -1), 4, 1, 20, (40, 40))
    assert pick(PickSource(terrain, camera), (19, 5), "ground").point[0] == pytest.approx(1.975)


@pytest.mark.parametrize(
    ("corners", "at", "height"),
    [("02\n20", (0.5, 0.5), 0), ("04\n42", (0.5, 0.5), 1), ("00\n04", (0.25, 0.25), 0), ("00\n04", (0.75, 0.75), 0.5)],
)
def test_a_tile_is_split_along_its_flatter_diagonal(corners, at, height):
    terrain = game(".", corners).world.terrain
    assert pick_ground(terrain, Ray((at[0], 9, at[1]), (0, -1, 0))).point[1] == pytest.approx(height)
    assert terrain.surface(*at) == pytest.approx(height)


@pytest.mark.parametrize(
    ("origin", "direction"),
    [
        ((-0.5, 5, 0.5), (0, -1, 0)),  # left of the origin, where truncating would give tile 0
        ((3, 5, 0.5), (0, -1, 0)),  # the far edge belongs to no tile
        ((1.5, 5, 1.5), (0, -1, 0)),  # void
        ((0.5, 5, 0.5), (0, 1, 0)),  # the sky
        ((-2, 2, 0.5), (1, 0, 0)),  # the horizon
        ((-1, 0.6, 0.5), (1, -0.1, 0)),  # the earthen side
        ((0.5, -1, 0.5), (0, 1, 0)),  # from below
    ],
)
def test_nothing_is_picked_off_the_tiles_tops(origin, direction):
    terrain = game("...\n._.\n...", "\n".join(["4444"] * 4)).world.terrain
    assert pick_ground(terrain, Ray(origin, direction)) is None


@pytest.mark.parametrize("perspective", [False, True])
@pytest.mark.parametrize("yaw", [0, 90, 200])
def test_a_towers_tip_is_the_tower_but_the_ground_behind_it_takes_orders(art, yaw, perspective):
    view = View((8.5, 0, 8.5), (500, 400), 64, yaw, 30, perspective)
    sight = look(art, game(meadow(17, 17), buildings=[("tower", (8, 8))]).world, view)
    tip = pixel_of(view, (8.5, 2.1, 8.5))
    assert [(hit.object, hit.tile) for hit in (pick(sight, tip, m) for m in ("plane", "hitbox", "buffer"))] == [
        (1, (8, 8))
    ] * 3
    assert pick_thing(sight, tip).object == 1
    assert pick_place(sight, tip).tile not in block(7, 7, 3, 3)


def test_the_ground_seen_through_an_open_gate_is_not_the_gate(art):
    view = View((4.5, 0, 4.5), (400, 300), 128)
    sight = look(art, game(meadow(9, 9), buildings=[("gate", (4, 4))]).world, view)
    opening, post = pixel_of(view, (4.5, 0.4, 4.5)), pixel_of(view, (4.91, 0.4, 4.5))
    assert pick(sight, opening, "hitbox").object == 1
    assert pick_thing(sight, opening).object is None
    assert pick_thing(sight, post).object == 1


@pytest.mark.parametrize("zoom", [12, 32, 64])
def test_a_small_unit_is_caught_three_pixels_off_but_not_far_off(art, zoom):
    sight = look(art, game(meadow(9, 9), units=[("villager", (4, 4))]).world, View((4.5, 0, 4.5), (300, 200), zoom))
    rows, columns = np.nonzero(sight.frame.ids >= ids.UNIT)
    beside = int(columns.max()) + 3, int(rows.mean())
    assert pick(sight, beside, "buffer").object is None
    assert pick_thing(sight, beside).object == 1
    assert pick_thing(sight, (beside[0] + 16, beside[1])).object is None


def test_a_unit_behind_a_building_doesnt_steal_its_click(art):
    view = View((4.5, 0, 4.5), (400, 300))
    sight = look(art, game(meadow(9, 9), buildings=[("tower", (4, 4))], units=[("guard", (3, 3))]).world, view)
    assert pick_thing(sight, pixel_of(view, (3.5, 0.5, 3.5))).object == 1


def test_the_plane_faces_along_the_cameras_axis_even_in_a_corner(art):
    view = View((10, 0, 10), (900, 500), 64, perspective=True)
    sight = look(art, game(meadow(20, 20), units=[("guard", (16, 6))]).world, view)
    centre = (sight.bodies.low[0] + sight.bodies.high[0]) / 2
    i, j = pixel_of(view, centre)
    offset = np.subtract(pick(sight, (i + 6, j - 8), "plane").point, centre)
    assert np.linalg.norm(offset) > 0.1
    assert offset @ view.camera.axes[2] == pytest.approx(0, abs=1e-9)


def test_the_buffers_point_is_the_ground_pickers_point(art):
    view = View((5, 0.5, 5), (300, 200), 40, 33, 40, True)
    sight = look(art, game(meadow(10, 10), "\n".join(["01234543210"] * 11)).world, view)
    assert pick(sight, (170, 90), "buffer").point == pytest.approx(pick(sight, (170, 90), "ground").point, abs=1e-4)


@pytest.mark.long
def test_the_manuals_example_runs_in_someone_elses_program(monkeypatch):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "picking.md").read_text("utf-8"), re.S)[1]
    player = (
        "import pygame; pygame.display.init()\n"
        "pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(432, 316), button=1))\n"
        "pygame.time.set_timer(pygame.QUIT, 500)\n"
    )
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    result = subprocess.run(
        [sys.executable, "-c", "import pygame; pygame.init()\n" + player + example],
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    )
    assert "tile (5, 4)" in result.stdout


def test_the_comparison_notices_a_picker_that_ignores_hills(art):
    terrain = rough_terrain(np.random.default_rng(0), 20, 20)
    frame = Renderer().draw(bare_scene(art, terrain), View(terrain.centre((10, 10)), (90, 60), 16).camera)
    flattened = Terrain(terrain.ground, np.full_like(terrain.heights, 12), RULES.grounds)
    assert disagreements(flattened, frame, all_pixels((90, 60))[::9])[1] > 100
