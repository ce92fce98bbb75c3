"""Other programs' models and plain pictures, as they stand and move in a game."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from game.base.lines import Tone
from game.content.looks import ARROW
from game.geometry.view import View
from game.render import ids
from game.scene.icons import IconRenderer
from game.scene.pack_art import load_art
from game.scene.posing import UNIT_SCALE
from game.scene.preview import Preview
from game.sim.commands.kinds import EndDay, Move
from game.sim.events import EventType
from game.view.camera_controller import CameraController
from tests.support.model_files import Gltf, figure, image_bytes
from tests.support.model_packs import MINE, RED, box, figure_of, glb, globe, model_pack, reds, watch
from tests.support.outside import outside_data
from tests.support.pictures import look
from tests.support.worlds import block, do, ids_of, raid

CLEAR, OPAQUE = (0, 0, 0, 0), (255, 0, 0, 255)
FRAME = image_bytes([[CLEAR] * 5, *[[CLEAR, OPAQUE, middle, OPAQUE, CLEAR] for middle in (OPAQUE, CLEAR, OPAQUE)]])


def pixels_of(watcher, first_id):
    return watcher.frame().ids & ~np.uint32(ids.NUMBER_MASK) == first_id


def clip_shown(watcher, parts, model="guard"):
    """The action and how far into it, of the first of `parts` that is this model."""
    shown = watcher.art.figure(model)
    for pose in (parts["mesh"] - shown.meshes[0]).tolist():
        for action, clip in shown.model.clips.items():
            if 0 <= pose - clip.first < clip.count:
                return action, (pose - clip.first) / clip.count
    return None, 0


@pytest.mark.parametrize("unit", [0.001, 80])
def test_a_building_of_any_size_and_place_fills_its_footprint_on_a_foundation(unit):
    pack = model_pack({"mine.glb": box((unit, unit / 2, unit), translation=[9 * unit, -unit, 0])})
    shown = figure_of(pack)
    assert [*shown.low, *shown.high] == pytest.approx([-0.96, -0.55, -0.96, 0.96, 0.96, 0.96], abs=1e-3)


def test_a_building_is_drawn_picked_and_has_an_icon():
    watcher = watch(model_pack({"mine.glb": box()}, buildings=[("mine", (10, 8))]))
    red = reds(watcher.frame().rgb())
    assert red.sum() > 5000 and (red ^ pixels_of(watcher, ids.BUILDING)).sum() < 0.05 * red.sum()
    assert reds(IconRenderer(watcher.art).draw(watcher.session.world.rules.buildings["mine"].look, 48)).sum() > 1000


def test_a_ghost_and_a_highlight_show_the_model():
    watcher = watch(model_pack({"mine.glb": box()}, buildings=[("mine", (10, 8))]))
    (mine,) = watcher.session.world.buildings.values()
    scene = watcher.look(preview=Preview(ghosts=[([replace(mine, at=(4, 4))], Tone.GOOD)]), selected=[mine.id])
    meshes = list(watcher.art.figure(mine.kind.look).meshes)
    assert scene.ghosts["mesh"].tolist() == scene.highlights["mesh"].tolist() == meshes


def test_a_decoration_is_fitted_to_its_tile():
    watcher = watch(model_pack({"Kit/Cart.glb": box((9, 9, 9))}, more='[[decorations]]\nmodel = "Cart"\nat = [10, 8]'))
    frame = watcher.frame()
    points = frame.points()[pixels_of(watcher, ids.SCENERY)]
    assert reds(frame.rgb()).sum() > 1000 and points.max(axis=0) == pytest.approx([10.95, 0.9, 8.95], abs=0.03)


def test_a_long_building_turns_to_fit_and_a_kind_scales_and_tints_it():
    rules = "[buildings.mine]\nhealth = 5\nsize = [3, 1]\nscale = 0.5\ntint = '#0000ff'"
    shown = figure_of(model_pack({"mine.glb": box((1, 1, 3), image=image_bytes())}, rules))
    assert shown.high == pytest.approx([0.72, 0.48, 0.24])
    pixels = shown.model.parts[0].mesh.paint.textures[0].pixels
    assert (pixels[..., 2] > pixels[..., :2].max(axis=2)).all()


def test_a_flat_road_lies_on_the_ground_with_no_foundation():
    shown = figure_of(model_pack({"road.glb": box((4, 0.1, 4))}), "road")
    assert shown.model.draped and 0 < shown.low[1] < shown.high[1] == pytest.approx(shown.model.deck)


def test_a_straight_wall_lines_up_with_its_neighbours_and_turns_corners():
    tiles = [(9, 7), (10, 7), (11, 7), (11, 8), (11, 9)]
    watcher = watch(model_pack({"wall.glb": box((1, 2, 4))}, buildings=[("wall", tile) for tile in tiles]))
    x, _, y = watcher.frame().points()[pixels_of(watcher, ids.BUILDING)].T
    along, down = np.abs(y - 7.5) < 0.15, np.abs(x - 11.5) < 0.15
    assert (along | down).all() and x.max() < 11.65 and y.min() > 7.35
    assert np.diff(np.sort(x[along])).max() < 0.05 and np.diff(np.sort(y[down])).max() < 0.05


def test_a_walls_top_is_where_climbers_stand():
    shown = figure_of(model_pack({"wall.glb": box((1, 1, 0.5))}, "[buildings.wall]\nwalkway = 3"), "wall")
    assert shown.high == pytest.approx([0.5, 0.75, 0.25])


def test_a_unit_is_as_tall_as_a_person_whatever_it_holds_and_faces_its_way():
    gltf = Gltf()
    gltf.node(mesh=gltf.box((60, 180, 40)))
    gltf.node(mesh=gltf.box((4, 300, 4)), translation=[0, 0, 40])
    shown = figure_of(model_pack({"guard.glb": glb(gltf)}), "guard")
    points = shown.model.parts[0].mesh.poses[0]
    spear = points[points[:, 1] > 1]
    assert points[points[:, 1] < 1, 1].max() == pytest.approx(0.78, abs=0.03) and (spear[:, 0] > 0.1).all()


def test_a_long_low_animal_is_a_tile_long():
    shown = figure_of(model_pack({"guard.glb": box((20, 50, 200))}), "guard")
    assert shown.high == pytest.approx([0.5, 0.25, 0.05], rel=0.01)


def test_one_file_serves_as_scenery_a_missile_and_a_building():
    rules = f'{MINE}model = "arrow"\n[grounds.forest]\nscenery = ["arrow"]'
    pack = model_pack({"arrow.glb": box((1, 8, 1))}, rules)
    art = watch(pack).art
    assert figure_of(pack).high[1] == pytest.approx(5) and art.figure("arrow").high[1] == pytest.approx(1.6)
    assert art.figure(ARROW).high == pytest.approx([0.225, 0.048, 0.028], abs=1e-3)


@pytest.mark.parametrize("yaw", [45, 200])
def test_a_picture_stands_upright_in_its_own_shape_and_colour_and_is_picked_by_its_pixels(yaw):
    watcher = watch(model_pack({"guard.png": FRAME}, units=[("guard", (10, 8))]), zoom=200)
    watcher.view.controller = CameraController(watcher.session.world.terrain, replace(watcher.view.view, yaw=yaw))
    own = pixels_of(watcher, ids.UNIT)
    rows, columns = np.nonzero(own)
    assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=2) and np.ptp(rows) > 50
    assert own.sum() / np.ptp(rows) ** 2 == pytest.approx(8 / 9, abs=0.05)
    assert np.median(watcher.frame().rgb()[own], axis=0).tolist() == pytest.approx([255, 0, 0], abs=3)


def test_units_idle_and_walk_out_of_step_and_stop_with_a_pause():
    watcher = watch(model_pack({"guard.glb": glb(figure())}, units=[("guard", (8, 8)), ("guard", (8, 9))]))
    first, second = (clip_shown(watcher, watcher.look().objects[row : row + 1]) for row in (0, 1))
    assert first[0] == second[0] == "idle" and first != second
    do(watcher.session, Move(tuple(ids_of(watcher.session.world, "guard")), (14, 8)))
    seen = [clip_shown(watcher, scene.objects) for scene in watcher.ticks(1.5)][5:]
    assert {action for action, _ in seen} == {"walk"} and len(set(seen)) > 8
    watcher.view.builder.paused = True
    assert {clip_shown(watcher, watcher.look(0.2).objects) for _ in range(4)} == {seen[-1]}


@pytest.mark.long
def test_a_unit_strikes_as_its_blow_lands_and_plays_its_fall():
    rules = "[units.raider]\nhealth = 1000\nweapon = { damage = 25, range = 1, reload = 1 }"
    things = {"buildings": [("keep", (12, 7))], "units": [("guard", (10, 8))], "more": raid((7, 8), raider=1)}
    watcher = watch(model_pack({"guard.glb": glb(figure())}, rules, **things))
    (guard,) = ids_of(watcher.session.world, "guard")
    do(watcher.session, EndDay())
    at_blows, falling = [], []
    for _ in range(400):
        watcher.view.before_tick(watcher.session.world)
        watcher.session.tick()
        events = watcher.session.take_events()
        watcher.view.add_events(events)
        scene = watcher.look(0.05)
        struck = any(event.what is EventType.HIT and event.subject != guard and event.unit_kind for event in events)
        if struck and watcher.session.world.unit(guard) is not None:
            at_blows.append(clip_shown(watcher, scene.objects))
        if (shown := clip_shown(watcher, scene.effects))[0]:
            falling.append(shown)
    assert at_blows and all(action == "attack" and 0.3 < done < 0.6 for action, done in at_blows)
    assert {action for action, _ in falling} == {"fall"} and falling == sorted(falling) and falling[-1][1] > 0.9


def test_a_clips_own_travel_is_taken_out():
    gltf = Gltf()
    gltf.clip("Walk", gltf.node(mesh=gltf.box((1, 2, 1))), "translation", [0, 1], [(0, 0, 0), (0, 0, 5)])
    poses = figure_of(model_pack({"guard.glb": glb(gltf)}), "guard").model.parts[0].mesh.poses
    assert len(poses) > 8 and np.ptp(poses, axis=0).max() < 1e-4


def test_a_building_plays_its_only_clip_while_its_walls_stay_on_the_canvas():
    gltf = Gltf()
    gltf.node(mesh=gltf.box())
    flag = gltf.node(mesh=gltf.box((0.2, 0.2, 0.2), material=gltf.material(RED)), translation=[0, 1, 0])
    gltf.clip(None, flag, "translation", [0, 1], [(0, 1, 0), (0, 1.5, 0)])
    watcher = watch(model_pack({"mine.glb": glb(gltf)}, buildings=[("mine", (10, 8))]), zoom=48)
    before, flag_before = watcher.look(), reds(watcher.frame().rgb())
    after = watcher.look(0.5)
    assert after.stands_as(before) and len(after.objects) == 1
    assert flag_before.sum() > 100 and (reds(watcher.frame().rgb()) != flag_before).sum() > 100


def test_a_crowd_has_less_detail_and_one_alone_has_all():
    def faces_each(tiles, zoom):
        watcher = watch(model_pack({"guard.glb": globe()}, units=[("guard", tile) for tile in tiles]), zoom=zoom)
        return set(watcher.art.face_counts[watcher.look().objects["mesh"]].tolist())

    assert faces_each([(10, 8)], 64) == {2208} and max(faces_each(block(3, 1, 14, 14), 32)) < 300


def test_far_off_a_model_keeps_its_outline_and_colours():
    watcher = watch(model_pack({"mine.glb": globe()}, buildings=[("mine", (10, 8))]))
    part = watcher.art.figure("mine").model.parts[0]
    coarse = next(mesh for mesh in part.coarser if len(mesh.faces) < 150)
    assert np.ptp(coarse.poses[0], axis=0) == pytest.approx([1.92] * 3, rel=0.08)
    heights = coarse.triangles[..., 1].mean(axis=1) - 0.96
    assert ((heights > 0) == (coarse.colours == 0xFF0000))[np.abs(heights) > 0.1].all()
    assert [mesh.error for mesh in part.coarser] == sorted(mesh.error for mesh in part.coarser)


def test_the_kaykit_knight_stands_with_one_sword_and_one_shield():
    knight = outside_data("models/kaykit-adventurers/Knight.glb").read_bytes()
    watcher = watch(model_pack({"guard.glb": knight}, units=[("guard", (10, 8))]))
    shown = watcher.art.figure("guard")
    assert set(shown.model.clips) == {"idle", "walk", "attack", "fall"}
    low, high = watcher.box(*ids_of(watcher.session.world, "guard"))
    assert high[1] - low[1] == pytest.approx(0.8 * UNIT_SCALE, abs=0.05) and shown.high[2] - shown.low[2] < 0.6


def slab(*boxes):
    """An OBJ of boxes, each from a low corner to a high one."""
    corners = [(x, y, z) for low, high in boxes for x, y, z in product(*zip(low, high, strict=True))]
    sides = ((1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4))
    faces = [[corner + 8 * number for corner in side] for number in range(len(boxes)) for side in sides]
    return "".join(
        f"{kind} {' '.join(map(str, row))}\n" for kind, rows in (("v", corners), ("f", faces)) for row in rows
    )


def test_a_bridges_piers_go_into_the_water_and_lift_moves_a_model():
    bridge = slab(((-2, -0.2, -1), (2, 0, 1)), ((-2, -3, -1), (-1.8, 0, -0.8)))
    figure = figure_of(model_pack({"bridge.obj": bridge}), "bridge")
    assert (figure.model.deck, figure.low[1]) == pytest.approx((0.1, -0.65), abs=0.01)
    assert figure_of(model_pack({"bridge.toml": "lift = 0.2"}), "bridge").model.deck == pytest.approx(0.3, abs=0.01)


def test_a_narrow_road_has_no_gap_at_a_junction():
    roads = [("road", at) for at in ((4, 5), (5, 5), (6, 5), (5, 6))]
    pack = model_pack({"road.obj": slab(((-2, 0, -0.5), (2, 0.01, 0.5)))}, buildings=roads)
    world = watch(pack).session.world
    camera = View((5.5, 0, 5.5), (300, 300), 128).camera
    owners = look(load_art(world.rules), world, View((5.5, 0, 5.5), (300, 300), 128)).frame.ids
    pixels = camera.project_many([(5.5, 0.02, south) for south in np.arange(5.5, 6.9, 0.05)]).astype(int)
    assert (owners[pixels[:, 1], pixels[:, 0]] >= ids.BUILDING).all()


def test_a_unit_is_as_tall_as_the_one_that_it_replaces(art):
    pack = model_pack(dict.fromkeys(("brute.glb", "villager.glb"), box((0.3, 1, 0.3))))
    for kind in ("brute", "villager"):
        assert figure_of(pack, kind).high[1] == pytest.approx(
            art.figure(kind).model.parts[0].mesh.poses[0, :, 1].max(), abs=0.03
        )
