"""A frame that was cached, slid or shared among threads equals a plain full redraw."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from game.base.lines import Tone
from game.geometry.view import View
from game.render import ids
from game.render.canvas import Canvas
from game.render.lens import camera_lens
from game.render.pipeline import Pipeline
from game.render.raster import CELL
from game.render.renderer import Renderer
from game.render.sheets import APRON
from game.render.standing import COARSE_STANDING
from game.scene.builder import SceneBuilder
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.sim.commands.kinds import Build, Demolish, Move
from game.sim.entities import Building
from tests.support.outside import ROOT
from tests.support.pictures import bare_scene
from tests.support.worlds import RULES, block, do, game, grid_text, ids_of, meadow, rolling_heights, rough_terrain, wait


def busy_village():
    heights = grid_text(np.minimum(rolling_heights(np.random.default_rng(1), 30, 30, 1), 13))
    ground = meadow(30, 30, forest=block(12, 2, 8, 5), water=block(2, 14, 4, 3))
    buildings = [("tower", (9, 9)), ("house", (14, 12)), ("farm", (18, 16))]
    session = game(ground, heights, buildings, [("guard", tile) for tile in block(11, 9, 3, 3)])
    do(session, Move(ids_of(session.world, "guard"), (8, 7)))
    return session


def assert_plain(frame, scene, quality="high"):
    plain = Renderer(1)
    plain.quality = quality
    fresh = plain.draw(scene, frame.camera)
    for name in ("ids", "depth", "colour"):
        assert (getattr(frame, name) == getattr(fresh, name)).all(), name


@pytest.mark.long
@pytest.mark.parametrize(("seed", "quality"), [(0, "high"), (1, "high"), (2, "high"), (3, "medium"), (4, "low")])
def test_whatever_happens_the_frame_equals_a_full_redraw(art, seed, quality):
    random, session = np.random.default_rng(seed), busy_village()
    world, renderer, slid = session.world, Renderer(1 + seed % 3), 0
    builder, renderer.quality = SceneBuilder(art, world.terrain), quality
    size, zoom = tuple(random.integers(300, 700, 2).tolist()), [64, 16, 150, 11, 40][seed]
    view = View(world.terrain.centre((12, 10)), size, zoom, yaw=random.uniform(0, 360) * (seed > 0))
    ghost = [([Building(0, RULES.buildings["house"], (10, 10))], Tone.GOOD)]
    preview = Preview(marks=[tile_marks(art, block(9, 11, 3, 1), Tone.GOOD)], ghosts=ghost, highlights={1: Tone.BAD})
    happenings = {
        4: lambda: do(session, Build("wall", (3, 6), (3, 9))),
        9: lambda: do(session, Demolish(((14, 12),))),
        12: lambda: world.damage.update({1: 40}),
        15: lambda: setattr(preview, "grid", True),
    }
    for step in range(20):
        happenings.get(step, lambda: None)()
        wait(session, 0.1)
        builder.effects.add(session.take_events())
        view = view.panned(*random.integers(-70, 71, 2).tolist())
        scene = builder.build(world, preview, ids_of(world, "guard")[:4], 0.2, 0.5, view.camera).scene
        assert_plain(renderer.draw(scene, view.camera), scene, quality)
        slid += 0 < renderer.redrawn < 1
    assert slid >= 2


@pytest.mark.long
@pytest.mark.parametrize("least_slab", [20_000, 300])
def test_a_canvas_that_was_begun_early_is_right_whatever_scene_and_view_follow(art, monkeypatch, least_slab):
    monkeypatch.setattr("game.render.repainting._LEAST_SLAB", least_slab)
    session = busy_village()
    builder, renderer, begun = SceneBuilder(art, session.world.terrain), Renderer(3), 0
    for step in range(10):
        view = View(session.world.terrain.centre((12, 10)), (640, 480), 30, yaw=step * 5)
        renderer.anticipate(view.camera)
        begun += renderer._begun is not None
        if step == 3:
            do(session, Demolish(((14, 12),)))
        view = view.panned(9, 0) if step == 7 else view
        scene = builder.build(session.world).scene
        assert_plain(renderer.draw(scene, view.camera), scene)
    assert begun >= 5


def test_the_last_frame_picks_the_same_while_the_next_canvas_is_filled(art):
    world, renderer = busy_village().world, Renderer(2)
    scene = SceneBuilder(art, world.terrain).build(world).scene
    before, turned = (View(world.terrain.centre((12, 10)), (640, 400), 40, yaw).camera for yaw in (0, 30))
    renderer.draw(scene, before)
    frame = renderer.draw(scene, before)
    renderer.anticipate(turned)
    assert renderer.redrawn == 1
    renderer._finish_begun()
    assert_plain(frame, scene)


def test_a_frame_picks_its_own_land_after_another_was_drawn(art):
    renderer, camera = Renderer(1), View((2, 0, 2), (200, 150), 30).camera
    first, second = (bare_scene(art, rough_terrain(np.random.default_rng(side), side, side)) for side in (9, 4))
    frame = renderer.draw(first, camera)
    renderer.draw(second, camera)
    assert (frame.ids == Renderer(1).draw(first, camera).ids).all()


@pytest.mark.parametrize("heading", [(37, 29), (-41, -33), (0, 31), (45, 0)])
def test_a_long_pan_stays_true_past_the_ends_of_the_canvas_and_of_the_plane(art, heading):
    terrain = rough_terrain(np.random.default_rng(0), 60, 60, holes=0)
    scene, renderer, plain = bare_scene(art, terrain), Renderer(), Renderer()
    view, redraws = View(terrain.centre((30, 30)), (320, 260), 256).panned(-70 * heading[0], -70 * heading[1]), 0
    for _ in range(140):
        view = view.panned(*heading)
        frame = renderer.draw(scene, view.camera)
        fresh = plain.draw(replace(scene, standing=scene.standing.copy()), view.camera)
        assert plain.redrawn == 1
        assert (frame.colour == fresh.colour).all()
        assert (frame.ids == fresh.ids).all()
        redraws += renderer.redrawn == 1
    assert 2 <= redraws <= 5


@pytest.mark.long
def test_leaving_out_what_moves_off_screen_changes_no_pixel(art):
    world = busy_village().world
    for offset in range(-400, 400, 37):
        camera = View(world.terrain.centre((12, 10)), (240, 160), 90).panned(offset, offset // 2).camera
        culled, whole = (SceneBuilder(art, world.terrain).build(world, camera=seen).scene for seen in (camera, None))
        assert_plain(Renderer(1).draw(culled, camera), whole)


def test_one_pixel_is_read_as_the_whole_buffer_has_it(art):
    world = busy_village().world
    camera = View(world.terrain.centre((12, 10)), (301, 203), 80, 10).camera
    frame = Renderer().draw(SceneBuilder(art, world.terrain).build(world).scene, camera)
    pixels = [*np.argwhere(frame.ids >= ids.UNIT)[::40].tolist(), (0, 0), (202, 300)]
    assert len(pixels) > 20
    assert all(frame.at(i, j)[0] == frame.ids[j, i] for j, i in pixels)


def test_the_keys_and_the_mouse_pan_without_a_full_redraw(window):
    window.play(busy_village(), (15, 15), zoom=50, yaw=17, pitch=24)
    window.wait(3)
    with window.holding("d"), window.holding("s"):
        window.frames(3, 0.0137)
        assert window.shell.graphics.renderer.redrawn < 0.5
    window.down((500, 300), 2)
    window.hover((631, 281))
    assert 0 < window.shell.graphics.renderer.redrawn < 0.5


def test_zoomed_far_out_models_are_coarse_but_cover_as_much(art):
    world = game(meadow(30, 30, forest=block(0, 0, 30, 30)[::7])).world
    scene, counts = SceneBuilder(art, world.terrain).build(world).scene, []
    pipeline = Pipeline(scene.land, scene.meshes)
    for coarse_below in (0.0, COARSE_STANDING):
        pipeline.begin(camera_lens(View((15, 0, 15), (400, 300), 12).camera), scene.light, coarse_below)
        pipeline.add_land(ground=False)
        counts.append(pipeline.count)
    assert counts[1] < 0.7 * counts[0]
    cover = [
        (Renderer().draw(scene, View((15, 0, 15), (500, 300), zoom).camera).ids >= ids.SCENERY).sum() / zoom**2
        for zoom in (12, 14)
    ]
    assert cover[0] == pytest.approx(cover[1], rel=0.15)


@pytest.mark.long
def test_a_processor_with_narrower_vectors_draws_the_same_picture(tmp_path):
    pictures = []
    for name, settings in (("own", {}), ("plain", {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""})):
        command = [sys.executable, "-m", "game", "render", "sandbox", "-o", tmp_path / f"{name}.png"]
        subprocess.run(command, check=True, cwd=ROOT, env=os.environ | settings)
        pictures.append((tmp_path / f"{name}.png").read_bytes())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("size", [(1, 1), (30, 20), (700, 9), (13, 200), (200, 150)])
def test_the_canvas_repaints_exactly_what_it_lacks_and_nothing_outside_itself(size):
    def cells(*windows):
        return sorted((x, y) for w in windows for x in range(w[0], w[2], CELL) for y in range(w[1], w[3], CELL))

    random, canvas, corner = np.random.default_rng(0), Canvas(size), np.zeros(2, int)
    for step in range(600):
        corner += random.integers(-60, 61, 2) * random.integers(0, 2, 2)
        old, stale = canvas.painted, canvas.cover((*corner.tolist(), *(corner + size).tolist()), keep=step % 5 > 0)
        left, top, right, bottom = canvas.painted
        assert stale == [canvas.painted] or cells(*stale) == sorted({*cells(canvas.painted)} - {*cells(old)})
        assert (left, top) == canvas.buffers[3:]
        assert bottom - top <= canvas.buffers.ids.shape[0] and right - left <= canvas.buffers.ids.shape[1]
        assert ((left, top) <= corner - APRON).all() and (corner + size + APRON <= (right, bottom)).all()
