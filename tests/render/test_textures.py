"""Textured triangles, against rays cast by the camera."""

from dataclasses import replace

import numpy as np
import pytest

from game.base.texture import Texture, Wrap
from game.geometry import Camera
from game.geometry.view import View
from game.render import ids, styles
from game.render.meshes import instances, turned
from game.render.packing import MeshPacker, Shape
from game.render.renderer import Renderer
from game.scene.daylight import light_at
from game.terrain import Terrain
from tests.support.pictures import all_pixels, bare_scene
from tests.support.worlds import RULES

OWNER = ids.BUILDING + 1
LYING = [(-4, 0, -4), (-4, 0, 4), (4, 0, 4), (4, 0, -4)]
UPRIGHT = [(-1, 2, 0), (-1, 0, 0), (1, 0, 0), (1, 2, 0)]
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def quad(pixels, corners=LYING, style=styles.PAINTED_LIGHT, wrap=Wrap.CLAMP, span=(0, 1)):
    faces = np.array([(0, 1, 2), (0, 2, 3), (2, 1, 0), (3, 2, 0)])
    uvs = np.array(span, float)[np.array([(0, 0), (0, 1), (1, 1), (1, 0)])]
    texture = Texture(np.array(pixels, np.uint8), (wrap, wrap))
    return Shape(np.array([corners]), faces, np.full(4, 0xFFFFFF), [texture], np.zeros(4, int), uvs[faces], style)


def scene_with(art, *shapes, layer="standing", height=0.5, **fields):
    packer = MeshPacker(art.meshes)
    placed = instances([packer.add([shape]) for shape in shapes], [(8, height, 8)] * len(shapes), id=OWNER, **fields)
    meadow = Terrain(np.zeros((16, 16), np.uint8), np.zeros((17, 17), np.uint8), RULES.grounds)
    return replace(bare_scene(art, meadow), meshes=packer.packed(), **{layer: placed})


def noise(side, holes=False):
    pixels = np.random.default_rng(0).integers(0, 256, (side, side, 4))
    pixels[..., 3] = pixels[..., 3] if holes else 255
    return pixels


def places_on_the_quad(camera):
    """From 0 to 1 across it, for each pixel."""
    origins, directions = camera.rays(all_pixels(camera.viewport) + 0.5)
    distances = (0.5 - origins[:, 1]) / directions[:, 1]
    points = origins + directions * distances[:, None]
    seen = distances * (directions @ camera.axes[2]) > camera.near
    return np.where(seen[:, None], (points[:, ::2] - 4) / 8, -1).reshape(*camera.viewport[::-1], 2)


CAMERAS = {
    "orthographic": View((8, 0, 8), (301, 200), 50, 17).camera,
    "perspective": View((8, 0, 8), (301, 200), 50, 200, 25, True).camera,
    "cut by the near plane": Camera.perspective((7, 1.2, 7.3), (12, 0, 11), (0, 1, 0), 70, 1, 100, (301, 200)),
}


@pytest.mark.parametrize("layer", ["standing", "objects"])
@pytest.mark.parametrize("camera", CAMERAS.values(), ids=CAMERAS)
def test_each_pixel_shows_the_texel_under_its_ray_and_holes_are_not_picked(art, camera, layer):
    pixels = noise(6, holes=True)
    frame = Renderer().draw(scene_with(art, quad(pixels), layer=layer), camera)
    places = places_on_the_quad(camera) * 6
    clear_of_edges = ((places > 0) & (places < 6) & (abs(places - places.round()) > 0.03)).all(axis=-1)
    column, row = places[clear_of_edges].astype(int).T
    solid = pixels[row, column, 3] >= 128
    assert solid.sum() > 3000 < (~solid).sum()
    assert ((frame.ids[clear_of_edges] == OWNER) == solid).all()
    assert (frame.rgb()[clear_of_edges][solid] == pixels[row, column, :3][solid]).all()


@pytest.mark.parametrize(
    ("wrap", "expected"), [(Wrap.CLAMP, "rrrbbb"), (Wrap.REPEAT, "rbrbrb"), (Wrap.MIRROR, "brrbbr")]
)
def test_beyond_its_edge_a_texture_wraps_as_it_says(art, wrap, expected):
    camera = Camera.orthographic((8, 9, 8), (8, 0, 8), (0, 0, -1), 8, 1, 20, (60, 60))
    picture = Renderer().draw(scene_with(art, quad([[RED, BLUE]], wrap=wrap, span=(-1, 2))), camera).rgb()
    assert "".join("r" if red == 255 else "b" for red in picture[30, 5::10, 0]) == expected


@pytest.mark.parametrize("perspective", [False, True])
def test_a_far_chequerboard_is_an_even_grey_however_the_view_creeps(art, perspective):
    board = np.indices((256, 256)).sum(axis=0) % 2 * 255
    scene = scene_with(art, quad(np.dstack([board] * 3 + [np.full_like(board, 255)])))
    for step in range(5):
        view = View((8 + step / 37, 0, 8), (160, 100), 14 + step, 10, 30, perspective)
        frame = Renderer().draw(scene, view.camera)
        assert (frame.ids == OWNER).sum() > 1000
        assert abs(frame.rgb()[frame.ids == OWNER].astype(int) - 128).max() <= 2


def test_the_colour_of_a_hole_never_shows_in_its_rim(art):
    pixels = np.where(noise(512)[::16, ::16, :1].repeat(16, 0).repeat(16, 1) < 128, RED, (0, 255, 0, 0))
    frame = Renderer().draw(scene_with(art, quad(pixels)), View((8, 0, 8), (300, 200), 64).camera)
    assert (frame.ids == OWNER).sum() > 1000 and frame.rgb()[frame.ids == OWNER][:, 1].max() == 0


def test_a_texture_is_lit_and_tinted_as_a_flat_face_of_its_colour_is(art):
    textured = quad([[(200, 120, 60, 255)]], UPRIGHT, style=0)
    flat = Shape(textured.poses, textured.faces, np.full(4, 0xC8783C))
    camera = View((8, 1, 8), (100, 100), 64).camera
    for darkness, tint in ((0, 0), (1, 0), (0, 0x900000FF)):
        scenes = (
            replace(scene_with(art, shape, tint=tint), light=light_at(darkness)._replace(greying=0.0))
            for shape in (textured, flat)
        )
        one, other = (Renderer().draw(scene, camera).rgb()[40, 50].astype(int) for scene in scenes)
        assert abs(one - other).max() <= 3


def test_the_sun_shines_through_a_hole(art):
    scene = scene_with(art, quad([[RED, (0, 0, 0, 0)]], style=0), layer="casters")
    camera = Camera.orthographic((8, 9, 8), (8, 0, 8), (0, 0, -1), 16, 1, 20, (64, 64))
    green = Renderer().draw(scene, camera).rgb()[32, :, 1].astype(int)
    assert green[24] < green[42] - 30 and abs(green[42] - green[4]) < 15


@pytest.mark.parametrize("yaw", [0, 70, 180, 250])
@pytest.mark.parametrize("perspective", [False, True])
def test_a_sprite_faces_the_view_and_is_mirrored_when_it_heads_left(art, yaw, perspective):
    camera = View((8, 1, 8), (100, 100), 48, yaw, 30, perspective).camera
    east, _, south = camera.axes[0]
    for turn, left in ((0, RED), (np.pi, BLUE)):
        axes = turned(np.arctan2(south, east) + turn + 0.5)
        frame = Renderer().draw(
            scene_with(art, quad([[RED, BLUE]], UPRIGHT, styles.SPRITE | styles.FOLLOWS_HEADING), axes=axes), camera
        )
        assert tuple(frame.rgb()[45, 30]) == left[:3]
        assert (frame.ids[45] == OWNER).sum() == pytest.approx(2 * 48 / 2**0.5, abs=3)


def test_a_blended_decal_mixes_with_the_ground_and_leaves_its_ids(art):
    camera = View((8, 0, 8), (100, 100)).camera
    style = styles.PAINTED_LIGHT | styles.BLENDED | styles.DECAL
    bare = Renderer().draw(scene_with(art), camera)
    frame = Renderer().draw(scene_with(art, quad([[(255, 0, 0, 64)]], style=style), height=0, bias=0.02), camera)
    assert (frame.ids == bare.ids).all() and (frame.depth == bare.depth).all()
    assert abs(frame.rgb() - (bare.rgb() * 0.75 + (64, 0, 0))).max() < 4


@pytest.mark.parametrize("zoom", [20, 64, 200])
def test_slid_and_threaded_textures_equal_a_plain_redraw(art, zoom):
    shapes = quad(noise(200, holes=True), style=0), quad(noise(64, holes=True), UPRIGHT, styles.SPRITE | styles.BLENDED)
    scene, renderer, slid = scene_with(art, *shapes), Renderer(3), 0
    view = View((8, 0, 8), (640, 480), zoom, 23)
    for step in np.random.default_rng(0).integers(-60, 61, (8, 2)).tolist():
        view = view.panned(*step)
        frame, fresh = renderer.draw(scene, view.camera), Renderer(1).draw(scene, view.camera)
        assert all((getattr(frame, name) == getattr(fresh, name)).all() for name in ("ids", "depth", "colour"))
        slid += 0 < renderer.redrawn < 1
    assert slid


def test_a_face_that_names_a_missing_vertex_never_reaches_a_kernel():
    with pytest.raises(IndexError):
        MeshPacker().add([Shape(np.zeros((1, 3, 3)), np.array([(0, 1, 3)]), np.zeros(1))])
