from dataclasses import replace

import numpy as np
import pytest

from game.content.packs.library import shipped_levels
from game.geometry import Camera
from game.geometry.view import View
from game.record.opening import open_game
from game.render import ids
from game.render.lens import camera_lens
from game.render.pipeline import Pipeline
from game.render.project import visible_chunks
from game.render.raster import CELL, new_buffers
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.shell.settings import QUALITIES
from game.sim.commands.kinds import Build, Demolish
from game.sim.entities import tile_centre
from game.terrain import Terrain
from tests.support.pictures import all_pixels, bare_scene, disagreements, look, random_view, reference_raster
from tests.support.worlds import (
    RULES,
    block,
    do,
    game,
    grid_text,
    meadow,
    rolling_heights,
    rough_terrain,
)


def village():
    heights = grid_text(rolling_heights(np.random.default_rng(1), 20, 20, 1))
    return game(
        meadow(20, 20, forest=block(12, 2, 5, 4), water=block(2, 14, 4, 3)),
        heights,
        [("tower", (9, 9))],
        [("hero", (11, 11))],
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_rasteriser_agrees_with_the_textbook(art, seed):
    world = village().world
    scene, view = (
        SceneBuilder(art, world.terrain).build(world).scene,
        replace(random_view(np.random.default_rng(seed), world.terrain, (10, 8), 120), zoom=24),
    )
    lens = camera_lens(view.camera)
    left, top = lens.window[0] // CELL * CELL, lens.window[1]
    pipeline, buffers = Pipeline(scene.land, scene.meshes), new_buffers(*view.viewport, left, top)
    window = (left, top, left + buffers.ids.shape[1], lens.window[3])
    pipeline.begin(lens.through(window), scene.light)
    pipeline.add_land()
    pipeline.add(scene.standing)
    pipeline.add(scene.objects)
    pipeline.fill(buffers)
    owners, depths = reference_raster(pipeline.triangles, window)
    drawn = owners != ids.SKY
    assert len(np.unique(owners)) > 10
    assert (buffers.ids == owners).all()
    assert np.allclose(buffers.depth[drawn], depths[drawn], atol=1e-4)


def test_pixel_centres_exactly_on_edges_belong_to_one_tile_each(art):
    terrain = Terrain(np.zeros((8, 8), np.uint8), np.zeros((9, 9), np.uint8), RULES.grounds)
    camera = Camera.orthographic((4.125, 9, 4.125), (4.125, 0, 4.125), (0, 0, -1), 4, 1, 20, (16, 16))
    tiles = Renderer().draw(bare_scene(art, terrain), camera).ids.astype(int) - ids.GROUND
    y, x = np.indices((16, 16))
    assert (tiles == (y + 9) // 4 * 8 + (x + 9) // 4).all()


def test_ground_that_crosses_the_near_plane_is_clipped_and_not_dropped(art):
    terrain = Terrain(np.zeros((30, 30), np.uint8), np.zeros((31, 31), np.uint8), RULES.grounds)
    camera = Camera.perspective((15.3, 0.1, 15.4), (25, 0, 21), (0, 1, 0), 70, 0.05, 100, (160, 120))
    frame = Renderer().draw(bare_scene(art, terrain), camera)
    assert (frame.ids[70:] != ids.SKY).all()
    assert disagreements(terrain, frame, all_pixels((160, 120)))[1] == 0


def test_the_picture_is_the_same_on_any_number_of_threads(art):
    world = village().world
    scene, camera = (
        SceneBuilder(art, world.terrain).build(world).scene,
        View((10, 3, 10), (333, 217), 32, 20, 40, True).camera,
    )
    one, many = Renderer(1).draw(scene, camera), Renderer(5).draw(scene, camera)
    assert all((getattr(one, name) == getattr(many, name)).all() for name in ("colour", "depth", "ids"))


def test_culling_leaves_only_what_is_near_the_view(art):
    terrain = rough_terrain(np.random.default_rng(0), 200, 200)
    scene = bare_scene(art, terrain)
    lens = camera_lens(View(terrain.centre((100, 100)), (320, 200)).camera)
    assert 0 < visible_chunks(lens, scene.land, np.empty(625, np.int64)) < 30


def test_shadows_updated_in_part_equal_shadows_baked_afresh(art):
    session, renderer = village(), Renderer()
    builder, camera = SceneBuilder(art, session.world.terrain), View((10, 3, 10), (640, 400), 32).camera
    before = renderer.draw(builder.build(session.world).scene, camera).colour.copy()
    do(session, Demolish(((9, 9),)), Build("wall", (3, 6), (9, 12)), Build("tower", (15, 15)))
    scene = builder.build(session.world).scene
    updated = renderer.draw(scene, camera).colour
    assert (updated != before).any()
    assert (updated == Renderer().draw(scene, camera).colour).all()


def test_a_tower_casts_a_shadow_to_the_right(art):
    sight = look(art, game(meadow(9, 9), buildings=[("tower", (4, 4))]).world, View((4.5, 0, 4.5), (400, 300)))
    green = sight.frame.rgb()[..., 1].astype(int)
    assert green[148, 245] < green[148, 155] - 30


@pytest.mark.long
@pytest.mark.parametrize("order", [1, -1])
def test_a_unit_circling_a_wide_building_is_hidden_only_behind_it(art, order):
    buildings = [("barracks", (4, 4)), ("house", (0, 9))][::order]
    view = View((5.5, 0, 5), (400, 300))

    def pixels_of_guard(tile, buildings):
        world = game(meadow(10, 10), buildings=buildings, units=[("guard", (0, 0))]).world
        world.units[0]["x"], world.units[0]["y"] = tile_centre(tile)
        return int((look(art, world, view).frame.ids >= ids.UNIT).sum())

    in_front, behind = [(4, 6), (5, 6), (6, 6), (7, 6), (7, 5), (7, 4)], [(4, 3), (5, 3), (3, 4), (3, 3)]
    assert all(pixels_of_guard(tile, buildings) == pixels_of_guard(tile, []) > 100 for tile in in_front)
    assert all(pixels_of_guard(tile, buildings) < pixels_of_guard(tile, []) * 0.8 for tile in behind)


def test_a_hidden_unit_shows_as_an_outline_that_cant_be_picked_by_id(art):
    view = View((5.5, 0, 5.5), (300, 300))
    alone, hiding = (
        look(art, game(meadow(10, 10), buildings=[("keep", (4, 4))], units=units).world, view).frame
        for units in ([], [("raider", (3, 3))])
    )
    assert (alone.ids == hiding.ids).all()
    assert (alone.colour != hiding.colour).sum() > 100


def test_no_quality_or_effect_changes_what_is_picked(art):
    world = open_game(shipped_levels()["sandbox"]).world
    scene, frames = SceneBuilder(art, world.terrain).build(world, seconds=3).scene, []
    for quality in QUALITIES:
        renderer = Renderer()
        renderer.quality = quality
        frames.append(renderer.draw(scene, View((24, 1, 26), (301, 203), 20).camera))
    assert all((frame.ids == frames[0].ids).all() and (frame.depth == frames[0].depth).all() for frame in frames)
    assert len({frame.rgb().tobytes() for frame in frames}) == 3
