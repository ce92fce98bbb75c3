"""glTF's geometry, nodes and containers."""

import json
import zipfile

import numpy as np
import pytest

from game.base.problems import InputError, Problem
from game.content.meshes.model_file import describe, read_model_file
from tests.content.meshes.soundness import box, normals, read_sound, triangles, volume
from tests.support.model_files import SQUARE, TRIANGLE, Gltf, figure, glb_bytes

QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about z


@pytest.fixture
def gltf():
    return Gltf()


@pytest.fixture
def read(gltf, tmp_path):
    return lambda: read_sound(gltf.write(tmp_path / "a.glb"))


@pytest.mark.parametrize("name", ["a.gltf", "a.glb", "A.GLB"])
def test_both_containers_hold_the_same(tmp_path, name):
    model = read_sound(figure().write(tmp_path / name))
    assert box(model) == pytest.approx([-0.5, 0, -0.25, 0.65, 2, 0.25])
    assert model.clips == {"Idle": 2, "Walk": 1, "Attack": 0.5, "Death": 1}
    assert [piece.names for piece in model.pieces] == [("Sword", "Chest", "Hips"), ("Body",)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_may_save_the_text_its_own_way(tmp_path, encoding):
    path = figure().write(tmp_path / "a.gltf")
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert describe(read_sound(path))["triangles"] == 24


def test_a_buffer_is_found_by_its_encoded_name_also_in_a_zip(tmp_path):
    gltf = figure()
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("models/a.gltf", json.dumps(gltf.whole("../my%20data/%C3%A9.bin")))
        archive.writestr("my data/é.bin", gltf.binary)
    model = read_sound(tmp_path / "a.zip/models/a.gltf")
    assert [path.name for path in model.files] == ["é.bin"]


def test_a_file_that_may_not_be_read_is_refused(tmp_path):
    def forbidden(naming, name, what):
        raise InputError(Problem(str(naming), f"the {what} {name} lies outside."))

    gltf = figure()
    (tmp_path / "a.bin").write_bytes(gltf.binary)
    (tmp_path / "a.gltf").write_text(json.dumps(gltf.whole("a.bin")))
    with pytest.raises(InputError, match=r"the buffer a\.bin lies outside"):
        read_model_file(tmp_path / "a.gltf", forbidden)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2"])
@pytest.mark.parametrize("normalized", [False, True])
def test_positions_may_be_integers(gltf, read, dtype, normalized):
    least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
    gltf.node(mesh=gltf.mesh(gltf.accessor([(least, 0, 0), (most, 0, 0), (0, most, 0)], dtype, normalized=normalized)))
    assert box(read()) == ([max(least, -1), 0, 0, 1, 1, 0] if normalized else [least, 0, 0, most, most, 0])


def test_an_accessor_may_step_over_other_numbers(gltf, read):
    rows = np.full((3, 6), np.nan, "<f4")
    rows[:, 2:5] = TRIANGLE
    view = gltf.view(rows.tobytes()[:-4], byteStride=24)
    positions = gltf.add("accessors", bufferView=view, byteOffset=8, componentType=5126.0, count=3, type="VEC3")
    gltf.node(mesh=gltf.mesh(positions))
    assert np.array_equal(triangles(read())[0], TRIANGLE)


def test_sparse_values_may_stand_alone(gltf, read):
    indices = {"bufferView": gltf.view(bytes([1, 2])), "componentType": 5121}
    sparse = {"count": 2, "indices": indices, "values": {"bufferView": gltf.view(np.float32(TRIANGLE[1:]).tobytes())}}
    gltf.node(mesh=gltf.mesh(gltf.add("accessors", componentType=5126, count=3, type="VEC3", sparse=sparse)))
    assert np.array_equal(triangles(read())[0], TRIANGLE)


@pytest.mark.parametrize(("mode", "indices"), [(4, [0, 1, 2, 0, 2, 3, 1]), (5, [0, 1, 3, 2]), (6, None)])
def test_lists_strips_and_fans_all_face_one_way(gltf, read, mode, indices):
    gltf.node(mesh=gltf.mesh(SQUARE, indices, mode=mode))
    gltf.node(mesh=gltf.mesh(SQUARE, mode=1))
    assert normals(read()).tolist() == [[0, 0, 1]] * 2


def test_vertices_that_no_face_uses_are_left_out(gltf, read):
    gltf.node(mesh=gltf.mesh([(9, 9, np.nan), *TRIANGLE], [1, 2, 3]))
    assert box(read()) == [0, 0, 0, 1, 1, 0]


def test_only_the_default_scene_and_its_visible_nodes_are_read(gltf, read):
    mesh = gltf.mesh()
    hidden = gltf.node(mesh=mesh, extensions={"KHR_node_visibility": {"visible": False}})
    gltf.add("scenes", nodes=[gltf.node(mesh=mesh, name="first")])
    gltf.values["scene"] = gltf.add("scenes", nodes=[gltf.node(mesh=mesh, name="second"), hidden])
    assert [piece.names for piece in read().pieces] == [("second",)]


def test_a_node_is_scaled_turned_moved_and_then_placed_by_its_parent(gltf, read):
    child = gltf.node(mesh=gltf.mesh(), scale=[2, 1, 1], rotation=QUARTER_TURN, translation=[0, 0, 5])
    gltf.node(children=[child], matrix=[1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1])  # adds y to x
    assert triangles(read())[0] == pytest.approx(np.array([(10, 0, 5), (12, 2, 5), (9, 0, 5)]))


def test_nodes_may_lie_deep(gltf, read):
    node = gltf.node(mesh=gltf.mesh())
    for _ in range(255):
        node = gltf.node(children=[node], translation=[1, 0, 0])
    assert box(read())[0] == 255


@pytest.mark.parametrize("scale", [[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [-1, -1, -1]])
def test_a_mirrored_node_is_not_inside_out(gltf, read, scale):
    gltf.node(children=[gltf.node(mesh=gltf.box())], scale=scale)
    assert volume(read()) == pytest.approx(1)


def test_instances_are_each_placed_and_may_be_mirrored(gltf, read):
    moves, scales = gltf.accessor([(0, 0, 0), (5, 0, 0)]), gltf.accessor([(1, 1, 1), (-1, 2, 1)])
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves, "SCALE": scales}}}
    gltf.node(mesh=gltf.box(material=gltf.material(texture=gltf.texture())), scale=[2, 1, 1], extensions=instancing)
    assert box(model := read()) == [-1, 0, -0.5, 11, 2, 0.5]
    assert volume(model) == pytest.approx(6)
    assert np.array_equal(model.pieces[0].uvs[12:], model.pieces[0].uvs[:12, ::-1])


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        ("asset version", "1.0", "Export it as glTF 2.0"),
        ("extensionsRequired", ["KHR_draco_mesh_compression"], "Draco.*untick Compression"),
        ("extensionsRequired", ["EXT_meshopt_compression"], "meshopt.*gltfpack"),
        ("extensionsRequired", ["KHR_texture_basisu"], "KTX2.*PNG"),
        ("extensionsRequired", ["KHR_materials_unlit", "ACME_fur"], 'extension "ACME_fur"'),
        ("textures 0", {"extensions": {"KHR_texture_basisu": {"source": 0}}}, "KTX2"),
        ("scene", 3, "names scene 3, but they are numbered 0 to 0"),
        ("scenes 0 nodes", [], "has no triangles"),
        ("scenes 0 nodes", [9], r"scenes\[0\] names node 9"),
        ("nodes 0 children", [2], r"nodes\[0\] is among its own children"),
        ("nodes 3 children", [3], r"nodes\[3\] is among its own children"),
        ("nodes 3 children", [0], r"nodes\[0\] is a child of both"),
        ("nodes 0 mesh", -1, r"at nodes\[0\].mesh: expected int >= 0"),
        ("nodes 0 scale", [1, 1], r"at nodes\[0\].scale"),
        ("nodes 0 scale", [1e30] * 3, "moved or scaled beyond"),
        ("skins 0 joints", [2], "names a joint beyond the 1"),
        ("skins 0 joints", [2, 7], r"skins\[0\] names node 7"),
        ("meshes 0 primitives 0 material", 5, "names material 5"),
        ("meshes 0 primitives 0 attributes POSITION", 0, "needs VEC3"),
        ("accessors 1 count", 20, "names vertex 23, but there are only 20"),
        ("accessors 1 count", 25, r"accessors\[1\] ends at byte 300"),
        ("accessors 0 count", 20, "needs 24 items"),
        ("accessors 1 componentType", 5124, "unknown componentType"),
        ("bufferViews 0 byteOffset", 10**6, r"bufferViews\[0\] ends at byte"),
        ("bufferViews 0 byteStride", 2, "steps by 2"),
        ("buffers", [{"uri": "gone.bin"}], '"gone.bin", which is missing'),
        ("buffers", [{"uri": "data:;base64,AAAAA"}], "damaged base64"),
        ("animations 0 channels 0 sampler", 1, r"animations\[0\] names sampler 1"),
        ("animations 0 channels 0 target node", 8, r"animations\[0\] names node 8"),
        ("animations 0 samplers 0 interpolation", "CUBICSPLINE", "has 9 numbers for 3 keys, and needs 27"),
    ],
)
def test_damage_is_named_with_its_place(tmp_path, place, value, words):
    gltf = figure()
    holder, (*outer, last) = gltf.values, [int(key) if key.isdigit() else key for key in place.split()]
    for key in outer:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(InputError, match=rf"a\.glb: .*{words}"):
        read_model_file(gltf.write(tmp_path / "a.glb"))


def test_a_position_that_is_no_number_is_refused(gltf, read):
    gltf.node(mesh=gltf.mesh([(np.nan, 0, 0), *TRIANGLE[1:]]))
    with pytest.raises(InputError, match=r"POSITION: accessors\[0\] holds .* not a number"):
        read()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.glb", b"", "not a GLB file"),
        ("a.glb", b"glTF\2", "cut off"),
        ("a.glb", b"glTF\1\0\0\0\0\0\0\0", "glTF 2.0"),
        ("a.glb", glb_bytes({}, bytes(40))[:-9], "cut off"),
        ("a.gltf", b"", "empty or cut off"),
        ("a.gltf", b'{\n "asset": {}}', "missing required field version"),
        ("a.gltf", b'{\n "asset" 3}', "2:10: this is not valid JSON"),
        ("a.gltf", b'{"extras":' + b"[" * 100_000, "nested too deeply"),
        ("a.fbx", b"", "Export it as one of"),
    ],
    ids=range(9),
)
def test_what_is_not_gltf_is_refused(tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=words):
        read_model_file(tmp_path / name)
