"""A Tiled map's art is a world: things stand in it, light falls on it, and it turns."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.content import load_level
from game.content.map_art import cutouts
from game.geometry.view import View
from game.picking.policy import pick
from game.record.saves import write_save
from game.record.session import Session, Snapshot
from game.render import ids
from game.render.renderer import Renderer
from game.sim.commands.kinds import Build
from game.sim.world import NIGHT, World
from game.view.world_view import Graphics, WorldView
from tests.support.painted_maps import (
    BLOCK,
    FLOOR,
    LEFT_SLICE,
    MARKER,
    OTHER_FLOOR,
    RIGHT_SLICE,
    TREE,
    WALL,
    layer,
    where,
    write_map,
    write_sheet,
)
from tests.support.pictures import all_pixels, disagreements
from tests.support.worlds import do, tiles_of

BLINKING = (
    f'<tile id="{OTHER_FLOOR - 1}"><animation><frame tileid="{OTHER_FLOOR - 1}" duration="200"/>'
    f'<frame tileid="{MARKER - 1}" duration="300"/></animation></tile>'
)


def blocking(cells):
    return layer("things", cells) + layer("collision", dict.fromkeys(cells, MARKER))


def seen(art, world, tile=(4, 4), **options):
    world = World.start(load_level(world)) if isinstance(world, Path) else world
    view = WorldView(Graphics(art), world, View(world.terrain.centre(tile), (560, 400), **options))
    view.prepare(world)
    view.render()
    return view.shown


def hero_pixels(art, *layers, hero, **options):
    return (seen(art, write_map(*layers, hero=hero), **options).frame.ids >= ids.UNIT).sum()


@pytest.mark.parametrize(
    ("yaw", "behind", "in_front"),
    [(0, (3, 3), [(5, 5), (4, 5), (5, 4)]), (90, (3, 5), [(5, 3), (5, 4)]), (180, (5, 5), [(3, 3), (3, 4)])],
)
@pytest.mark.parametrize("gid", [TREE, WALL])
def test_the_hero_walks_behind_and_in_front(art, gid, yaw, behind, in_front):
    thing = blocking({(4, 4): gid})
    assert hero_pixels(art, thing, hero=behind, yaw=yaw) < 0.2 * hero_pixels(art, hero=behind, yaw=yaw)
    assert all(hero_pixels(art, thing, hero=at, yaw=yaw) == hero_pixels(art, hero=at, yaw=yaw) > 200 for at in in_front)


def test_the_hero_shows_on_a_floor_of_blocks_and_on_a_bush_but_not_under_a_roof(art):
    whole = hero_pixels(art, hero=(4, 4))
    assert hero_pixels(art, floor_of_blocks := layer("floor", {}, BLOCK), hero=(4, 4)) < whole  # on top of the floor
    assert (seen(art, write_map(floor=floor_of_blocks, hero=(4, 4))).frame.ids >= ids.UNIT).sum() == whole
    assert hero_pixels(art, layer("bushes", {(4, 4): TREE}), hero=(4, 4)) > 0.9 * whole
    assert hero_pixels(art, layer("Roof", {}, OTHER_FLOOR), hero=(4, 4)) == 0


@pytest.mark.parametrize("perspective", [False, True])
@pytest.mark.parametrize("yaw", [0, 35, 90, 200])
def test_floors_turn_with_the_land_and_tall_things_stay_upright(art, yaw, perspective):
    path = write_map(blocking({(4, 4): TREE}), floor=layer("floor", {(6, 2): OTHER_FLOOR, (2, 6): OTHER_FLOOR}, FLOOR))
    shown = seen(art, path, yaw=yaw, perspective=perspective)
    picture = shown.frame.rgb()
    patch = np.argwhere(where(picture, OTHER_FLOOR))[::23, ::-1].tolist()
    assert len(patch) > 20 and np.mean([pick(shown, at, "ground").tile in ((6, 2), (2, 6)) for at in patch]) > 0.95
    rows, columns = np.nonzero(where(picture, TREE))
    assert (np.ptp(columns), np.ptp(rows), columns.mean()) == pytest.approx((60, 104, 280), abs=9)
    crown = np.argwhere(where(picture, TREE)[:190])[::97, ::-1].tolist()
    assert {pick(shown, pixel, "buffer").tile for pixel in crown} == {(4, 4)}
    pixels = all_pixels(shown.camera.viewport)[::7]
    on_ground = shown.frame.ids[pixels[:, 1], pixels[:, 0]] < ids.SIDE
    assert disagreements(shown.terrain, shown.frame, pixels[on_ground])[1] == 0


def test_a_house_in_slices_turns_as_one(art):
    path = write_map(blocking({(3, 4): LEFT_SLICE, (4, 4): RIGHT_SLICE}))
    for view in ({}, {"yaw": 40}, {"yaw": 130}, {"pitch": 65}, {"tile": (6, 2), "perspective": True}):
        rows, columns = (np.unique(each) for each in np.nonzero(where(seen(art, path, **view).frame.rgb(), LEFT_SLICE)))
        assert len(columns) == np.ptp(columns) + 1 == pytest.approx(96, abs=12 if "perspective" in view else 2)
        assert len(rows) == pytest.approx(89, abs=14)


def test_a_backdrop_that_is_shifted_up_stays_behind_the_map(art):
    Image.new("RGB", (700, 600), "navy").save("sky.png")
    sky = '<imagelayer offsetx="-90" offsety="-200"><image source="sky.png"/></imagelayer>'
    frame = seen(art, write_map(floor=sky + layer("floor", {}, FLOOR), hero=(4, 4)), yaw=30).frame
    assert (frame.ids >= ids.UNIT).sum() > 200 and where(frame.rgb(), FLOOR).sum() > 50_000


def test_a_slope_is_shaded_under_its_art(art):
    level = load_level(write_map())
    heights = np.maximum(4 - np.arange(9), 0).astype(np.uint8)[None].repeat(9, axis=0) * np.uint8(2)
    picture = seen(art, World.start(replace(level, terrain=replace(level.terrain, heights=heights)))).frame
    greens = [np.median(picture.rgb()[picture.ids == ids.GROUND + 4 * 8 + x][:, 1]) for x in (2, 6)]
    assert greens[1] == pytest.approx(140, abs=1) and greens[0] < 130


def test_the_side_file_says_what_lies_stands_or_is_hidden(art):
    path = write_map(layer("things", {(4, 4): TREE}), layer("collision", {(1, 1): MARKER}))
    side = Path("painted.tilehold.toml")
    side.write_text(f'tiles.art.{TREE - 1}.art = "flat"\nlayers.collision.art = "flat"')
    frame = seen(art, path).frame
    assert where(frame.rgb(), MARKER).any() and (frame.ids[where(frame.rgb(), TREE)] < ids.SIDE).all()
    side.write_text('layers.things.art = "hidden"')
    assert not where(seen(art, path).frame.rgb(), TREE).any()


def test_orthogonal_art_lies_on_the_ground(art):
    path = write_map(layer("things", {(4, 4): WALL}), orientation="orthogonal", cell=(64, 128), hero=None)
    shown = seen(art, World.start(replace(load_level(path), units=())), yaw=20)
    wall = np.argwhere(where(shown.frame.rgb(), WALL))[:, ::-1].tolist()
    assert len(wall) > 300 and {pick(shown, pixel, "buffer").tile for pixel in wall[::9]} == {(4, 4)}


def test_a_building_stands_on_it_with_its_shadow_and_in_place_of_a_bush_and_night_falls(art):
    session = Session(Snapshot(World.start(load_level(write_map(layer("bushes", {(4, 4): TREE}))), 1, {"wood": 99})))
    assert where(seen(art, session.world).frame.rgb(), TREE).any()
    do(session, Build("house", (4, 4)))
    day = seen(art, session.world).frame
    floor = day.rgb()[(day.ids >= ids.GROUND) & (day.ids < ids.SIDE)]
    assert not where(day.rgb(), TREE).any() and (day.ids == ids.BUILDING + max(session.world.buildings)).sum() > 1000
    assert (floor[:, 1] < 110).sum() > 200 and np.median(floor[:, 1]) == 140
    session.world.phase = NIGHT
    night = seen(art, session.world).frame.rgb()
    assert night[200, 90, 1] < 95 and night[222, 280, 0] > night[200, 90, 0] + 20  # the lamp is on


@pytest.mark.parametrize("perspective", [False, True])
def test_animated_tiles_move_and_each_frame_equals_a_full_redraw(art, perspective):
    world = World.start(load_level(write_map(layer("things", {(4, 4): OTHER_FLOOR, (5, 5): WALL}), tiles=BLINKING)))
    graphics = Graphics(art)
    view = WorldView(graphics, world, View((4, 0, 4), (700, 500), 150, 30, perspective=perspective))
    red, redrawn = [], []
    for step in range(7):
        view.controller.pan(9 * (step == 4), 0)
        scene = view.builder.build(world, seconds=0.11).scene
        frame = graphics.renderer.draw(scene, view.view.camera)
        assert (frame.colour == Renderer(1).draw(scene, view.view.camera).colour).all()
        red.append(bool(where(frame.rgb(), MARKER).any()))
        redrawn.append(graphics.renderer.redrawn)
    assert red == [False, True, True, True, False, False, True]
    assert redrawn[2] == 0 and (perspective or 0 < redrawn[1] < 0.5)


def test_ground_that_a_trigger_changes_shows_in_our_look(art):
    world = World.start(load_level(write_map(floor=layer("floor", {}, BLOCK))))
    ground = world.terrain.ground.copy()
    ground[4, 4] = 2
    view = WorldView(Graphics(art), world, View(world.terrain.centre((4, 4)), (200, 200)))
    flooded = World.start(replace(world.level, terrain=replace(world.terrain, ground=ground, colours=None)))
    view.prepare(flooded)
    picture = view.render().rgb()
    assert picture[100, 100, 2] > 150 and where(picture, BLOCK)[140, 100]


def rendered(cli, *words):
    status, _, errors = cli("render", *words, "-o", "out.png", "--size", "300x200", "--look-at", "4,4")
    assert status == 0
    return np.asarray(Image.open("out.png")), errors


@pytest.mark.long
def test_the_flag_our_own_export_and_a_loose_conversion_have_our_look_and_a_save_has_the_art(cli):
    path = write_map(blocking({(4, 4): TREE}))
    write_save(Path("game.save"), Snapshot(World.start(load_level(path))))
    assert cli("convert", path, "ours.tmx")[0] == cli("convert", path, "ours.toml")[0] == 0
    plain, _ = rendered(cli, path, "--no-map-art")
    assert all((rendered(cli, name)[0] == plain).all() for name in ("ours.tmx", "ours.toml"))
    painted, _ = rendered(cli, path)
    assert where(painted, TREE).sum() > 3000 > where(plain, TREE).sum()
    assert (rendered(cli, "game.save")[0] == painted).all()
    path.unlink()
    picture, errors = rendered(cli, "game.save")
    assert (picture == plain).all() and "painted.tmx is missing" in errors


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:200])])
def test_a_missing_picture_is_one_warning_and_plain_ground(cli, damage):
    path = write_map(blocking({(4, 4): TREE}), tiles='<tile id="0" type="sand"/>')
    damage(Path("tiles.png"))
    picture, errors = rendered(cli, path)
    assert errors.count("tiles.png is missing or can't be read") == 1
    assert (picture == rendered(cli, path, "--no-map-art")[0]).all()


def test_art_past_a_limit_is_a_warning_and_the_map_still_opens(cli, monkeypatch):
    monkeypatch.setattr(cutouts, "MAX_PIXELS", 10_000)
    picture, errors = rendered(cli, write_map(blocking({(4, 4): TREE})))
    assert "passes the limit of 10,000 pixels" in errors
    assert (picture == rendered(cli, "painted.tmx", "--no-map-art")[0]).all()


@pytest.mark.long
def test_in_the_window_a_click_moves_the_hero_f7_switches_the_look_and_a_saved_picture_shows(window):
    path = write_map(blocking({(4, 4): TREE}), hero=(6, 6))
    window.navigator.open(path, View((4, 0, 4), window.size, yaw=30))
    window.click(window.pixel((6, 6), 0.4))
    window.click(window.pixel((3, 2)), 3)
    window.wait(4)
    assert tiles_of(window.world, "hero") == [(3, 2)]
    for shows in (False, True):
        window.key("f7")
        assert (where(window.picture(), TREE).sum() > 3000) == shows
    session = window.screen.session
    write_sheet(changes={TREE: (255, 0, 0)})
    window.wait(0.75)
    assert where(window.picture(), MARKER).sum() > 3000 and window.screen.session is session
