import zipfile

import numpy as np
import pytest

from game.base.problems import InputError
from game.base.texture import Wrap
from game.content.meshes.model_file import describe
from tests.content.meshes.soundness import box, normals, read_sound, volume
from tests.support.model_files import FOUR_COLOURS, image_bytes, write_obj_box

VERTICES = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
PAINTED = f"mtllib a.mtl\n{VERTICES}vt 0 0\nvt 1 0\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3\n"


@pytest.fixture
def read(tmp_path):
    def written(obj=PAINTED, mtl=None):
        (tmp_path / "a.obj").write_text(obj)
        (tmp_path / "my map.png").write_bytes(image_bytes())
        if mtl is not None:
            (tmp_path / "a.mtl").write_text(mtl)
        return read_sound(tmp_path / "a.obj")

    return written


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\r")])
def test_a_box_is_read_however_it_was_saved(tmp_path, encoding, newline):
    path = write_obj_box(tmp_path / "a.obj", (1, 2, 3))
    for each in (path, path.with_suffix(".mtl")):
        each.write_text(each.read_text() + "# ©\n", encoding, newline=newline)
    model = read_sound(path)
    assert volume(model) == pytest.approx(6) and model.pieces[0].colours[0] == 0xFF0000


def test_lines_may_be_continued_indented_and_commented(read):
    model = read("# from C:\\art\\\nv 0 0 0 1\n\tv\t1 0 \\\n 0 # x\nv 0 1e0 0\nl 1 2\nf 1//1 \\\n2/1/1 \\\n3/#")
    assert box(model) == [0, 0, 0, 1, 1, 0]


def test_negative_numbers_count_back_from_their_line(read):
    model = read(f"{VERTICES}f -3 -2 -1\nv 0 5 0\nf 1 2 -1\nv 9 9 9")
    assert normals(model)[:, 2].tolist() == [1, 5] and box(model)[3:] == [1, 5, 0]


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("way", [1, -1])
def test_a_concave_face_keeps_its_area_and_its_front(read, axis, way):
    outline = [(0, 0), (1, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)][::way]
    vertices = "".join("v {} {} {}\n".format(*np.roll((0, *corner), axis)) for corner in outline)
    facing = normals(read(f"{vertices}f 1 2 3 4 5 6 7 8 9"))[:, axis] * way
    assert len(facing) == 7 and facing.min() >= 0 and facing.sum() == 14


def test_groups_and_objects_name_the_pieces(read):
    face = "f 1 2 3\n"
    model = read(f"{VERTICES}{face}o Old cart\ng wheel\n{face}g\n{face}g wheel\n{face}o Horse\n{face}")
    assert [piece.names for piece in model.pieces] == [(), ("wheel", "Old cart"), ("Old cart",), ("Horse",)]
    assert describe(model)["triangles"] == 5


@pytest.mark.parametrize(
    ("mtl", "colour"),
    [
        ("newmtl paint\nKd 0.5 0 1", 0x8000FF),
        ("# Blender 4.2 MTL File\nnewmtl paint\nKd 0.5 0 1", 0xBC00FF),
        ("newmtl paint\n\tkd 0.5", 0x808080),
        ("newmtl paint\nKd 0.64 0.64 0.64\nmap_Kd my map.png", 0xFFFFFF),
        ("newmtl paint\nKd 0 0 0\nmap_Kd my map.png", 0xFFFFFF),
        ("newmtl paint\nKd 0 0 0\nmap_Kd gone.png", 0xCCCCCC),
        ("newmtl paint\nKd 0 1 0\nmap_Kd gone.png", 0x00FF00),
    ],
)
def test_kd_is_taken_as_its_exporter_means_it(read, mtl, colour):
    model = read(mtl=mtl)
    assert model.pieces[0].colours[0] == colour and bool(model.warnings) == ("gone" in mtl)


@pytest.mark.parametrize(("written", "colour"), [("0 0.5 1", 0x0080FF), ("0 128 255", 0x0080FF), ("1 1 1", 0xFF0000)])
def test_vertex_colours_count_unless_they_are_white(read, written, colour):
    model = read(PAINTED.replace(VERTICES, VERTICES.replace("\n", f" {written}\n")), "newmtl paint\nKd 1 0 0")
    assert model.pieces[0].colours[0] == colour


def test_a_strong_emission_glows(read):
    piece = read(mtl="newmtl paint\nKd 0.8 0.8 0.8\nKe 4 2 0").pieces[0]
    assert piece.glows and piece.colours[0] == 0xFF8000


def test_a_map_has_options(read):
    piece = read(mtl="newmtl paint\nmap_Kd -bm 1 -s 2 3 1 -clamp on -o 0.5 my map.png").pieces[0]
    assert piece.uvs[0].tolist() == [[0.5, 1], [2.5, 1], [0.5, -2]]
    assert piece.texture.wrap == (Wrap.CLAMP, Wrap.CLAMP)


@pytest.mark.parametrize(
    "name", [r"C:\Users\Jo\my map.png", "/home/jo/my map.png", r"..\art\\my map.png", '"my map.png"']
)
def test_a_path_of_another_computer_is_tried_by_its_file_name(read, name):
    assert np.array_equal(read(mtl=f"newmtl paint\nmap_Kd {name}").pieces[0].texture.pixels, FOUR_COLOURS)


@pytest.mark.parametrize("mask", [[[0, 255]], [[(255, 255, 255, 0), (0, 0, 0, 255)]]])
def test_map_d_cuts_holes_by_its_alpha_or_brightness(read, tmp_path, mask):
    (tmp_path / "mask.png").write_bytes(image_bytes(mask))
    texture = read(mtl="newmtl paint\nmap_Kd my map.png\nmap_d mask.png").pieces[0].texture
    assert texture.pixels[..., 3].tolist() == [[0, 255], [0, 255]]


def test_there_may_be_several_libraries_and_odd_names(read, tmp_path):
    (tmp_path / "b c.mtl").write_text("newmtl Material #2\nKd 0 0 1")
    obj = f"mtllib a.mtl b c.mtl # both\n{VERTICES}usemtl Material #1\nf 1 2 3\nusemtl Material  #2\nf 1 2 3"
    assert [piece.colours[0] for piece in read(obj, "newmtl Material #1\nKd 1 0 0").pieces] == [0xFF0000, 0x0000FF]


def test_a_library_that_was_renamed_with_its_obj_is_found(read):
    assert read(PAINTED.replace("a.mtl", "old.mtl"), "newmtl paint\nKd 1 0 0").pieces[0].colours[0] == 0xFF0000


@pytest.mark.parametrize(
    ("obj", "mtl", "words"),
    [
        (PAINTED, None, 'a.obj:1: the material file "a.mtl" is missing'),
        (PAINTED, "newmtl other", 'a.obj:9: no MTL file has the material "paint"'),
        (PAINTED, "newmtl paint\nmap_Kd gone.png", 'a.mtl:2: the image "gone.png" is missing'),
        (PAINTED.replace("vt", "vn"), "newmtl paint\nmap_Kd my map.png", "no texture coordinates"),
        (PAINTED + "f 1 2", "newmtl paint", "a.obj:10: faces with fewer than three corners"),
    ],
)
def test_what_can_be_done_without_is_a_warning(read, obj, mtl, words):
    model = read(obj, mtl)
    assert [words in str(warning) for warning in model.warnings] == [True] and model.pieces[0].colours[0] == 0xCCCCCC


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("f 1 2 4", "names vertex 4, but the file has 3"),
        ("f 1 2 -4", "only 3 come before it"),
        ("f 0 1 2", "numbered from 1"),
        ("f 1/2 2/1 3/1\nvt 0 0", "names texture coordinate 2"),
        ("f 1 2 x", '"x" is not a corner'),
        (f"f 1 2 {10**30}", "is not a corner"),
        ("v 1 2", "needs three numbers"),
        ("v 1,5 2 3", "decimals with a point"),
        ("v nan 2 3", "not a number"),
        ("vt 1e99 0", "too large"),
    ],
)
def test_damage_is_named_with_its_line(read, line, words):
    with pytest.raises(InputError, match=rf"a\.obj:6: .*{words}"):
        read(f"{VERTICES}f 1 \\\n2 3\n{line}")


def test_a_damaged_library_is_named(read):
    with pytest.raises(InputError, match=r"a\.mtl:2: a colour needs three numbers"):
        read(mtl="newmtl paint\nKd 1 0")


def test_a_file_without_faces_is_refused(read):
    with pytest.raises(InputError, match="has no faces"):
        read(VERTICES)


def test_an_image_that_a_zip_cannot_give_is_a_warning(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for name, content in (("a.png", "picture"), ("a.obj", PAINTED), ("a.mtl", "newmtl paint\nmap_Kd a.png")):
            archive.writestr(name, content)
    path.write_bytes(path.read_bytes().replace(b"picture", b"damaged"))
    assert "the zip is damaged there, so plain colour" in read_sound(path / "a.obj").warnings[0].message
