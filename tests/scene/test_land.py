"""The ground's picture, cliffs, roads, outskirts and the night, as they reach the screen."""

from dataclasses import replace

import numpy as np
import pytest

from game.content.packs.library import shipped_levels
from game.geometry.view import View
from game.record.opening import open_game
from game.render import ids
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.scene.land.outskirts import MARGIN, with_outskirts
from game.scene.pack_art import load_art
from game.scene.preview import Preview
from game.shell.settings import QUALITIES
from game.sim.commands.kinds import Build, Demolish
from tests.support.pictures import picked_tiles
from tests.support.worlds import RULES, block, do, game, grid_text, meadow, rough_terrain

LANDSCAPES = ("meadow", "marsh", "canyon", "mountain")


def draw(art, world, view, landscape="meadow", darkness=0, quality="high", grid=False, litter=False):
    builder, renderer = SceneBuilder(art, world.terrain, None, landscape), Renderer()
    builder.fixed_darkness, builder.reduced_motion, renderer.quality = darkness, True, quality
    scene = builder.build(world, Preview(grid=grid)).scene
    if not litter:
        scene = replace(scene, land=scene.land._replace(litter=scene.land.litter[:0]))
    return renderer.draw(scene, view.camera)


def from_above(size, zoom=64):
    return View((size / 2, 0, size / 2), (size * zoom + 40,) * 2, zoom, pitch=85)


def colour_at(frame, x, y, height=0):
    column, row = frame.camera.project_many(np.array([(x, height, y)], float))[0].astype(int)
    return frame.rgb()[row, column].astype(int)


def is_water(colour):
    return colour[2] > colour[0] + 25


@pytest.mark.parametrize("quality", QUALITIES)
def test_however_shores_curve_the_middle_of_each_tile_shows_its_own_ground(art, quality):
    wet = np.random.default_rng(3).random((12, 12)) < 0.45
    world = game(meadow(12, 12, water=np.argwhere(wet)[:, ::-1].tolist())).world
    frame = draw(art, world, from_above(12), quality=quality)
    assert [[is_water(colour_at(frame, x + 0.5, y + 0.5)) for x in range(12)] for y in range(12)] == wet.tolist()


def test_a_diagonal_shore_is_straight_and_water_darkens_with_depth(art):
    world = game(meadow(14, 14, water=[(x, y) for x, y in block(0, 0, 14, 14) if x > y])).world
    frame = draw(art, world, from_above(14))
    along = np.arange(4, 9, 0.25)
    assert all(is_water(colour_at(frame, t + 0.95, t)) and not is_water(colour_at(frame, t + 0.15, t)) for t in along)
    assert colour_at(frame, 11, 3).sum() < colour_at(frame, 8, 6.5).sum() - 40


def test_water_moves_without_a_redraw_and_lies_still_with_reduced_motion(art):
    world = game(meadow(10, 10, water=block(2, 2, 6, 6))).world
    camera = View((5, 0, 5), (400, 240)).camera
    for reduced in (False, True):
        builder, renderer = SceneBuilder(art, world.terrain), Renderer()
        builder.reduced_motion = reduced
        first = renderer.draw(builder.build(world).scene, camera).colour.copy()
        later = renderer.draw(builder.build(world, seconds=1).scene, camera)
        moved = first != later.colour
        assert renderer.redrawn == 0
        assert moved.sum() == 0 if reduced else moved.sum() > 1000
        assert world.terrain.water.ravel()[later.ids[moved] - ids.GROUND].sum() >= 0.95 * moved.sum()


def test_a_diagonal_road_is_unbroken_and_goes_when_it_is_demolished(art):
    session, view = game(meadow(8, 8)), from_above(8)
    builder, renderer = SceneBuilder(art, session.world.terrain), Renderer()

    def frame():
        return renderer.draw(builder.build(session.world).scene, view.camera)

    before = frame().colour.copy()
    do(session, *(Build("road", (n, n)) for n in range(2, 6)))
    paved = frame()
    assert all((colour := colour_at(paved, t, t))[0] > colour[1] for t in np.arange(2.5, 5.5, 0.1))
    assert (
        ids.split(paved.at(*view.camera.project_many(np.array([(3.5, 0, 3.5)]))[0].astype(int))[0])[0] == ids.BUILDING
    )
    do(session, Demolish(tuple((n, n) for n in range(2, 6))))
    assert (frame().colour == before).all()


def terraces():
    heights = np.zeros((13, 13), int)
    heights[:5] = 6
    heights[9:] = 1
    return game(meadow(12, 12), grid_text(heights)).world


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_a_cliff_is_banded_rock_under_lighter_ground(art, landscape):
    frame = draw(art, terraces(), View((6, 0.75, 5), (500, 400), 96), landscape)
    cliff = frame.ids == ids.SCENERY + 4 * 12 + 6
    face = frame.rgb()[cliff].sum(axis=1)
    assert cliff.sum() > 2000
    assert np.percentile(face, 85) > np.percentile(face, 15) + 90
    assert colour_at(frame, 6, 3, 1.5).sum() > colour_at(frame, 6, 6).sum() + 25


def test_contours_show_on_slopes_only_while_placing(art):
    view = View((6, 0, 8), (300, 300), 128)
    plain, placing = (draw(art, terraces(), view, grid=grid) for grid in (False, True))
    assert colour_at(placing, 6.5, 8.5, 0.125).sum() < colour_at(plain, 6.5, 8.5, 0.125).sum() - 30
    assert (colour_at(placing, 6.5, 7.5) == colour_at(plain, 6.5, 7.5)).all()


def test_litter_is_seen_and_never_picked(art):
    world, view = game(meadow(12, 12)).world, View((6, 0, 6), (500, 300))
    bare, strewn = (draw(art, world, view, litter=litter) for litter in (False, True))
    assert (bare.colour != strewn.colour).sum() > 300
    assert (bare.ids == strewn.ids).all() and (bare.depth == strewn.depth).all()


@pytest.mark.parametrize("perspective", [False, True])
@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_with_everything_on_the_ground_that_shows_is_the_ground_that_is_picked(landscape, perspective):
    world = open_game(shipped_levels()["raven-pass"]).world
    view = View(world.terrain.centre((45, 39)), (320, 200), 28, 20, 35, perspective)
    frame = draw(load_art(world.level.rules), world, view, landscape, 1, grid=True, litter=True)
    rows, columns = np.nonzero(frame.ids >> ids.NUMBER_BITS == ids.GROUND >> ids.NUMBER_BITS)
    picked = picked_tiles(world.terrain, frame.camera, np.stack([columns, rows], axis=1) + 0.5)
    assert (picked == frame.ids[rows, columns] - ids.GROUND).mean() > 0.999
    assert (frame.ids == ids.SIDE).mean() > 0.1


@pytest.mark.parametrize("darkness", [0, 0.4, 1])
@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_the_outskirts_end_without_an_edge(art, landscape, darkness):
    frame = draw(art, game(meadow(8, 8)).world, View((4, 0, 4), (420, 240), 8), landscape, darkness, "medium")
    sky = frame.ids == ids.SKY
    beside_the_sky = ~sky & (np.roll(sky, 1, 0) | np.roll(sky, -1, 0))
    assert beside_the_sky.sum() > 100
    assert np.median(abs(frame.rgb()[beside_the_sky].astype(int) - frame.rgb()[0, 0])) == 0


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_outskirts_leave_any_map_as_it_is(art, landscape):
    for seed, size in enumerate([(1, 1), (2, 9), (30, 17)]):
        terrain = rough_terrain(np.random.default_rng(seed), *size)
        wide, inner = with_outskirts(terrain, art.landscape(landscape).outskirts), np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
        assert (wide.ground[inner] == terrain.ground).all() and (wide.heights[inner] == terrain.heights).all()


def test_a_map_cut_out_with_holes_floats(art):
    world = game(meadow(8, 8, void=block(0, 0, 8, 3))).world
    assert SceneBuilder(art, world.terrain).build(world).scene.outskirts is None


@pytest.mark.long
def test_an_edited_land_is_painted_as_if_afresh(art):
    view, renderer = View((6, 0, 6), (700, 400), 30), Renderer()
    for water, step in ((block(4, 4, 2, 2), 0), (block(4, 0, 2, 6), 0), (block(4, 0, 2, 6), 4)):
        heights = np.zeros((13, 13), int)
        heights[9:, 9:] = step
        world = game(meadow(12, 12, water=water, forest=block(8, 2, 2, 2)), grid_text(heights)).world
        scene = SceneBuilder(art, world.terrain).build(world).scene
        assert (renderer.draw(scene, view.camera).colour == Renderer().draw(scene, view.camera).colour).all()


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_night_is_blue_with_round_warm_pools_and_enemies_stand_out(art, landscape):
    enemy = next(name for name, kind in RULES.units.items() if kind.enemy)
    ground = meadow(12, 12, sand=block(0, 9, 3, 3))
    world = game(ground, buildings=[("house", (7, 3))], units=[(enemy, (6, 9))]).world
    frame = draw(art, world, from_above(12), landscape, 1)
    for red, green, blue in (colour_at(frame, 2, 6), colour_at(frame, 1.5, 10.5)):
        assert blue > green + 15 > red + 15
    red, _, blue = colour_at(frame, 7.5, 4.4)
    assert red > blue + 40
    rim = [colour_at(frame, 7.5 + 1.3 * np.cos(turn), 3.8 + 1.3 * np.sin(turn))[0] for turn in np.linspace(0.6, 3, 9)]
    assert np.ptp(rim) < 14
    figure = frame.rgb()[frame.ids >= ids.UNIT].max(axis=1)
    assert np.median(figure) > colour_at(frame, 5, 9).max() + 40


def test_the_open_land_beyond_the_border_is_the_maps_own(art):
    terrain = game(meadow(9, 9, sand=block(0, 0, 9, 9))).world.terrain
    wide = with_outskirts(terrain, art.landscape("marsh").outskirts)
    assert {wide.grounds[number].name for number in np.unique(wide.ground)} == {"sand", "forest"}


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_a_road_stands_out_on_high_ground_and_low(art, landscape):
    heights = np.zeros((17, 17), int)
    heights[:6] = 8
    roads = [("road", (x, y)) for x in range(6, 11) for y in (2, 11)]
    frame = draw(art, game(meadow(16, 16), grid_text(heights), roads).world, from_above(16), landscape)
    for y, height in ((2.5, 2), (11.5, 0)):
        assert abs(colour_at(frame, 8.5, y, height) - colour_at(frame, 8.5, y - 1, height)).max() > 30
