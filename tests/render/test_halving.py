"""While a large view turns quickly, its canvas has half the width and height."""

from dataclasses import replace

import numpy as np
import pytest

from game.base.lines import Tone
from game.geometry.view import View
from game.render.hurrying import ViewSpeed
from game.render.lens import camera_lens
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from tests.render.test_fast_paths import assert_plain, busy_village
from tests.support.worlds import block, game, meadow


@pytest.fixture
def every_view_is_large(monkeypatch):
    monkeypatch.setattr("game.render.renderer._HURRY_FROM", 0)


def turned_to(view, scene, threads=1):
    """The renderer, and the last of three frames that end at the view."""
    renderer = Renderer(threads)
    renderer.hurries = True
    for back in (4, 2, 0):
        frame = renderer.draw(scene, replace(view, yaw=view.yaw - back).camera)
    return renderer, frame


def gap_from_plain(frame, scene):
    return abs(frame.rgb().astype(int) - Renderer(1).draw(scene, frame.camera).rgb()).mean(axis=2)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 6))])
def test_a_halved_frame_picks_the_same_and_looks_alike_up_to_its_edges(art, every_view_is_large, seed):
    random, world = np.random.default_rng(seed), busy_village().world
    builder = SceneBuilder(art, world.terrain)
    builder.fixed_darkness = seed % 2
    scene = builder.build(world).scene
    size = tuple(random.integers(400, 560, 2).tolist())
    view = View(world.terrain.centre((9, 11)), size, [60, 12, 150][seed % 3], random.uniform(0, 360), 35, seed > 3)
    _, frame = turned_to(view.panned(*random.integers(-9, 10, 2).tolist()), scene, 1 + seed % 3)
    plain = Renderer(1).draw(scene, frame.camera)
    assert (frame.ids == plain.ids).all() and (frame.depth == plain.depth).all()
    assert all(frame.at(i, j) == plain.at(i, j) for i, j in random.integers(100, 300, (20, 2)).tolist())
    gaps = gap_from_plain(frame, scene)
    assert 0 < gaps.mean() < 5
    assert max(gaps.mean(axis=0).max(), gaps.mean(axis=1).max()) < 16


def test_it_stays_halved_through_a_pause_and_a_pan_and_is_then_exact(art, every_view_is_large):
    world = busy_village().world
    scene = SceneBuilder(art, world.terrain).build(world).scene
    view = View(world.terrain.centre((9, 11)), (430, 300), 60, 7)
    renderer, _ = turned_to(view, scene)
    for _ in range(4):
        view = view.panned(23, -11)
        frame = renderer.draw(scene, view.camera)
        assert renderer.redrawn < 1
    assert (frame.colour == turned_to(view, scene)[1].colour).all()
    for _ in range(3):
        frame = renderer.draw(scene, view.camera)
    assert_plain(frame, scene)


@pytest.mark.parametrize(
    ("views", "fast"),
    [
        ([{"yaw": 0}, {"yaw": 90}, {"yaw": 90}], False),
        ([{"yaw": 0.3 * (frame // 2)} for frame in range(40)], False),
        ([{"zoom": 64 * 2 ** (0.25 * (1 - 0.74**frame))} for frame in range(20)], False),
        ([{"zoom": 64 * 2 ** (1 - 0.74**frame)} for frame in range(6)], True),
        ([{"yaw": 0.6 * frame, "pitch": 85} for frame in range(6)], True),
        ([{"pitch": 30 + frame} for frame in range(6)], True),
    ],
    ids=["one jump", "a slow drag", "one notch", "four notches", "turning from above", "tilting"],
)
def test_only_a_view_that_keeps_moving_quickly_is_fast(views, fast):
    speed, verdicts = ViewSpeed(), []
    for view in views:
        lens = camera_lens(View((9, 1, 11), **view).camera)
        speed.follow(lens, lens.pixels_per_unit)
        verdicts.append(speed.is_fast)
    assert any(verdicts) == verdicts[-1] == fast


@pytest.mark.long
@pytest.mark.parametrize(("threads", "halved"), [(1, True), (2, False)])
def test_only_a_view_that_is_large_for_its_threads_is_halved(art, threads, halved):
    world = busy_village().world
    scene = SceneBuilder(art, world.terrain).build(world).scene
    _, frame = turned_to(View((9, 1, 11), (1280, 720), 60, 7), scene, threads)
    assert gap_from_plain(frame, scene).any() == halved


@pytest.mark.parametrize("zoom", [10, 64])
def test_the_halved_ground_hides_no_mark(art, every_view_is_large, zoom):
    world = game(meadow(20, 20)).world
    builder, view = SceneBuilder(art, world.terrain), View((10, 0, 10), (300, 200), zoom, 13)
    bare = builder.build(world).scene
    marked = builder.build(world, Preview(marks=[tile_marks(art, block(8, 8, 5, 5), Tone.BAD, 255)])).scene
    rough = turned_to(view, marked)[1].colour != turned_to(view, bare)[1].colour
    exact = Renderer(1).draw(marked, view.camera).colour != Renderer(1).draw(bare, view.camera).colour
    assert exact.sum() > 500 and rough[exact].mean() > 0.98
