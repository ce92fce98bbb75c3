import numpy as np
import pytest

from game.base.problems import InputError
from game.content.meshes.model_file import describe
from game.content.meshes.vox.palette import default_palette
from tests.content.meshes.soundness import box, normals, read_sound, volume
from tests.support.model_files import vox_block, vox_chunk, vox_group, vox_model, vox_shape, vox_transform, write_vox

BLOCK = vox_block((2, 4, 7))


@pytest.fixture
def read(tmp_path):
    return lambda *chunks: read_sound(write_vox(tmp_path / "a.vox", *chunks))


def test_a_block_is_twelve_triangles_about_its_pivot_with_y_up(read):
    model = read(BLOCK, vox_block((9, 9, 9)))
    assert describe(model)["triangles"] == 12 and box(model) == [-1, -3, -2, 1, 4, 2]
    assert volume(model) == pytest.approx(56)


def test_the_largest_model_reaches_its_far_corner(read):
    model = read(vox_model((256,) * 3, [(x, y, 255, 255) for x in range(256) for y in (0, 255)]))
    assert describe(model)["triangles"] == 24 and box(model) == [-128, 127, -128, 128, 128, 128]


@pytest.mark.parametrize("seed", range(4))
def test_each_colour_covers_just_its_uncovered_faces(read, seed):
    grid = np.random.default_rng(seed).integers(0, 3, (5, 6, 7))
    voxels = np.column_stack([np.argwhere(grid), grid[grid > 0]])
    model, padded = read(vox_model(grid.shape, [*voxels, *voxels[:9]])), np.pad(grid, 1)
    areas = np.linalg.norm(normals(model), axis=1) / 2
    for number in (1, 2):
        beside = [np.roll(padded, way, axis)[padded == number] for axis in range(3) for way in (1, -1)]
        assert areas[model.pieces[0].colours == default_palette()[number]].sum() == np.equal(beside, 0).sum()
    assert volume(model) == pytest.approx(len(voxels))


def test_the_default_palette_is_a_cube_and_four_ramps():
    known = {1: 0xFFFFFF, 2: 0xFFFFCC, 7: 0xFFCCFF, 215: 0x000033, 216: 0xEE0000, 226: 0x00EE00, 255: 0x111111}
    assert {number: default_palette()[number] for number in known} == known and len(default_palette()) == 256


def test_a_stored_palette_starts_at_one_and_its_emissive_colours_glow(read):
    palette = vox_chunk("RGBA", bytes([1, 2, 3, 255, 4, 5, 6, 255]) + bytes(1016))
    model = read(vox_model((2, 1, 1), [(0, 0, 0, 1), (1, 0, 0, 2)]), palette, vox_chunk("MATL", 2, {"_type": "_emit"}))
    assert [(piece.colours[0], piece.glows) for piece in model.pieces] == [(0x010203, False), (0x040506, True)]


@pytest.mark.parametrize(("rotation", "expected"), [("17", [8, -3, -21, 12, 4, -19]), ("68", [9, -4, -22, 11, 3, -18])])
def test_nodes_turn_mirror_and_move_a_model(read, rotation, expected):
    inner = vox_transform(1, 2, {"_name": "door"}, _r=rotation, _t="10 0 0")
    model = read(BLOCK, vox_transform(0, 1, {"_name": "house"}, _t="0 20 0"), inner, vox_shape(2, 0))
    assert box(model) == expected and volume(model) == pytest.approx(56)
    assert model.pieces[0].names == ("door", "house")


def test_hidden_nodes_and_layers_are_left_out(read):
    model = read(
        BLOCK,
        vox_group(0, 1, 2, 3),
        vox_transform(1, 4, {"_name": "shown", "_hidden": "0"}, layer=0),
        vox_transform(2, 4, {"_hidden": "1"}),
        vox_transform(3, 4, layer=1),
        vox_shape(4, 0),
        vox_chunk("LAYR", 1, {"_hidden": "1"}, -1),
    )
    assert [piece.names for piece in model.pieces] == [("shown",)]


@pytest.mark.parametrize(
    ("chunks", "words"),
    [
        ([], "has no voxels"),
        ([vox_model((1, 1, 1), [])], "has no voxels"),
        ([BLOCK[:-5]], '"XYZI" at byte 44 is cut off'),
        ([vox_chunk("XYZI", 0)], 'no "SIZE" before it'),
        ([vox_chunk("SIZE", 1, 1, 1), vox_chunk("XYZI", 2**30)], "too short"),
        ([vox_model((1, 1, 1), [(0, 1, 0, 1)])], "outside its size of 1×1×1"),
        ([BLOCK, vox_transform(0, 1)], "node 1 is missing"),
        ([BLOCK, vox_transform(0, 1), vox_group(1, 0)], "among its own children"),
        ([BLOCK, vox_shape(0, 1)], "names model 1"),
        ([BLOCK, vox_transform(0, 1, _r="0"), vox_shape(1, 0)], "damaged rotation or position"),
        ([BLOCK, vox_transform(0, 1, _t="1 2"), vox_shape(1, 0)], 'position: "1 2"'),
    ],
)
def test_damage_is_named(read, chunks, words):
    with pytest.raises(InputError, match=rf"a\.vox: .*{words}"):
        read(*chunks)


def test_another_kind_of_vox_file_is_refused(tmp_path):
    (tmp_path / "a.vox").write_bytes(bytes(100))
    with pytest.raises(InputError, match="not a MagicaVoxel file"):
        read_sound(tmp_path / "a.vox")
