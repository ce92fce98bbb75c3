import math

import numpy as np
import pytest

from game.base.texture import Wrap
from tests.content.meshes.soundness import read_sound
from tests.support.model_files import FOUR_COLOURS, SQUARE, SQUARE_FACES, SQUARE_UVS, Gltf, data_uri, image_bytes

FADING = [[(9, 9, 9, alpha) for alpha in (0, 60, 140, 255)]]


@pytest.fixture
def gltf():
    return Gltf()


@pytest.fixture
def painted(gltf, tmp_path):
    """The model with a square in each of these materials."""

    def read(*materials):
        for material in materials:
            gltf.node(mesh=gltf.square(material))
        return read_sound(gltf.write(tmp_path / "a.glb"))

    return read


def test_factors_and_vertex_colours_are_linear(gltf, painted):
    colours = gltf.accessor([(255, 255, 0, 255), (255, 0, 0, 255), (255, 0, 0, 255)], "u1", normalized=True)
    gltf.node(mesh=gltf.mesh(attributes={"COLOR_0": colours}, material=gltf.material((0.5, 1, 1, 1))))
    assert [piece.colours[0] for piece in painted(gltf.material((0.5, 0, 1, 1))).pieces] == [0xBC9C00, 0xBC00FF]


def test_an_image_may_lie_in_the_buffer_a_uri_or_a_file(gltf, painted, tmp_path):
    (tmp_path / "a b.png").write_bytes(image_bytes())
    textures = [gltf.texture(), gltf.texture(data_uri(image_bytes())), gltf.texture("a%20b.png")]
    webp = gltf.add("images", uri=data_uri(image_bytes(kind="WEBP")))
    textures.append(gltf.add("textures", extensions={"EXT_texture_webp": {"source": webp}}))
    for piece in painted(*(gltf.material(texture=texture) for texture in textures)).pieces:
        assert np.array_equal(piece.texture.pixels, FOUR_COLOURS)
        assert piece.uvs[0].tolist() == [[0, 1], [1, 1], [1, 0]]


def test_materials_that_share_an_image_share_a_texture(gltf, painted, tmp_path):
    (tmp_path / "a.png").write_bytes(image_bytes())
    materials = [gltf.material(texture=gltf.texture("a.png"), alphaMode=mode) for mode in ("MASK", "OPAQUE", "BLEND")]
    assert len({piece.texture for piece in painted(*materials).pieces}) == 1


def test_wraps_and_sides_are_kept(gltf, painted):
    sampled = gltf.texture(sampler=gltf.add("samplers", wrapS=33071, wrapT=33648))
    pieces = painted(gltf.material(texture=sampled, doubleSided=True), gltf.material(texture=gltf.texture())).pieces
    assert [piece.texture.wrap for piece in pieces] == [(Wrap.CLAMP, Wrap.MIRROR), (Wrap.REPEAT, Wrap.REPEAT)]
    assert [piece.double_sided for piece in pieces] == [True, False]


@pytest.mark.parametrize(
    ("keys", "opacity", "solid"),
    [
        ({}, 1, [1, 1, 1, 1]),
        ({"alphaMode": "MASK"}, 1, [0, 0, 1, 1]),
        ({"alphaMode": "MASK", "alphaCutoff": 0.1}, 1, [0, 1, 1, 1]),
        ({"alphaMode": "MASK"}, 0.6, [0, 0, 0, 1]),
        ({"alphaMode": "BLEND"}, 0.2, [0, 0, 1, 1]),
    ],
)
def test_alpha_modes_say_where_the_holes_are(gltf, painted, keys, opacity, solid):
    piece = painted(gltf.material((1, 1, 1, opacity), gltf.texture(image_bytes(FADING)), **keys)).pieces[0]
    assert (piece.texture.pixels[0, :, 3] >= 128).tolist() == solid


def test_glass_stays_visible(gltf, painted):
    faint = gltf.material(texture=gltf.texture(image_bytes([FADING[0][:2]])), alphaMode="BLEND")
    plain, textured = painted(gltf.material((0, 0, 1, 0.1), alphaMode="BLEND"), faint).pieces
    assert plain.colours[0] == 0x0000FF and textured.texture.pixels[..., 3].min() == 255


def test_a_texture_transform_scales_turns_and_moves_its_own_set_of_coordinates(gltf, painted):
    transform = {"offset": [10, 20], "rotation": math.pi / 2, "scale": [2, 3], "texCoord": 1}
    use = {"index": gltf.texture(), "extensions": {"KHR_texture_transform": transform}}
    material = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": use})
    gltf.node(mesh=gltf.mesh(SQUARE, SQUARE_FACES, {"TEXCOORD_1": SQUARE_UVS}, material=material))
    assert painted().pieces[0].uvs[0].tolist() == [[13, 20], [13, 18], [10, 18]]


def test_the_older_diffuse_colour_is_read(gltf, painted):
    glossy = {"diffuseFactor": [0, 1, 0, 1], "diffuseTexture": {"index": gltf.texture()}}
    piece = painted(gltf.material(extensions={"KHR_materials_pbrSpecularGlossiness": glossy})).pieces[0]
    assert piece.colours[0] == 0x00FF00 and piece.texture


def test_only_what_is_plainly_emissive_glows(gltf, painted):
    spots = {"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": gltf.texture()}}
    pieces = painted(
        gltf.material(emissiveFactor=[1, 0, 0]),
        gltf.material(emissiveFactor=[0.1, 0, 0]),
        gltf.material(**spots),
        gltf.material((0, 0, 0, 1), **spots),
    ).pieces
    assert [piece.glows for piece in pieces] == [True, False, False, True]
    assert pieces[0].colours[0] == 0xFF0000 and pieces[3].texture


@pytest.mark.parametrize(
    ("image", "words"),
    [("gone.png", '"gone.png" is missing'), (b"text", "not a picture"), (image_bytes()[:45], "is damaged")],
    ids=["missing", "no picture", "cut off"],
)
def test_an_image_that_cannot_be_had_is_a_warning(gltf, painted, image, words):
    model = painted(gltf.material((1, 0, 0, 1), gltf.texture(image)))
    assert model.pieces[0].texture is None and model.pieces[0].colours[0] == 0xFF0000
    assert [words in warning.message for warning in model.warnings] == [True]


def test_a_missing_image_is_still_listed_to_be_watched(gltf, painted, tmp_path):
    assert painted(gltf.material(texture=gltf.texture("gone.png"))).files == (tmp_path / "gone.png",)


def test_of_a_url_only_the_file_name_is_sought(gltf, painted, tmp_path):
    assert painted(gltf.material(texture=gltf.texture("file:///art/a.png"))).files == (tmp_path / "a.png",)


def test_a_texture_without_coordinates_is_a_warning(gltf, painted):
    gltf.node(mesh=gltf.mesh(material=gltf.material(texture=gltf.texture())))
    assert "no TEXCOORD_0" in painted().warnings[0].message
