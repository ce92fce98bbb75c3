import math

import numpy as np
import pytest

from game.base.problems import InputError
from tests.content.meshes.soundness import box, read_sound, volume
from tests.support.model_files import TRIANGLE, Gltf, figure


@pytest.fixture
def gltf():
    return Gltf()


@pytest.fixture
def read(gltf, tmp_path):
    return lambda: read_sound(gltf.write(tmp_path / "a.glb"))


def along_x(*numbers):
    return [(number, 0, 0) for number in numbers]


@pytest.mark.parametrize(
    ("interpolation", "values", "places"),
    [
        ("LINEAR", along_x(2, 6), [2, 2, 3, 6, 6]),
        ("STEP", along_x(2, 6), [2, 2, 2, 6, 6]),
        ("CUBICSPLINE", along_x(9, 2, 2, 2, 6, 9), [2, 2, 3, 6, 6]),  # tangents along the straight line
        ("CUBICSPLINE", along_x(0, 2, 0, 0, 6, 0), [2, 2, 2.625, 6, 6]),
    ],
)
def test_keys_are_interpolated_and_hold_beyond_the_ends(gltf, read, interpolation, values, places):
    gltf.clip("go", gltf.node(mesh=gltf.mesh()), "translation", [1, 3], values, interpolation)
    model = read()
    assert [box(model, "go", seconds)[0] for seconds in (0, 1, 1.5, 3, 9)] == pytest.approx(places)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_rotation_turns_evenly_by_the_shorter_way(gltf, read, sign):
    third = np.array([0, 0, math.sin(math.pi / 3), math.cos(math.pi / 3)]) * sign
    gltf.clip("turn", gltf.node(mesh=gltf.mesh()), "rotation", [0, 1], [(0, 0, 0, 1), third])
    assert read().pose("turn", 0.25)[1] == pytest.approx([math.cos(math.pi / 6), 0.5, 0], abs=1e-6)


def test_every_clip_has_a_name_of_its_own_and_may_last_no_time(gltf, read):
    node = gltf.node(mesh=gltf.mesh())
    for name, seconds in (("walk", 0.8), (None, 1), ("walk", 0)):
        gltf.clip(name, node, "translation", [seconds], along_x(7))
    assert (model := read()).clips == {"walk": 0.8, "animation_1": 1, "walk_2": 0}
    assert box(model, "walk_2", 0)[0] == 7


def test_a_clip_may_move_a_node_that_has_a_matrix(gltf, read):
    node = gltf.node(mesh=gltf.mesh(), matrix=[0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 9, 1])
    gltf.clip("go", node, "translation", [0], along_x(7))
    assert box(read(), "go", 0) == pytest.approx([5, 0, 0, 7, 2, 0], abs=1e-5)


def test_a_skin_and_what_its_bones_carry_follow_them(tmp_path):
    model = read_sound(figure().write(tmp_path / "a.glb"))
    assert box(model, "Walk", 0.5) == pytest.approx([-0.5, 0, -0.25, 0.65, 2, 0.75])
    assert box(model, "Death", 1) == pytest.approx([-0.5, -0.25, -2, 0.65, 0.25, 0], abs=1e-6)


def test_a_skin_mixes_eight_joints_and_ignores_its_own_node(gltf, read):
    joints = [gltf.node(translation=[x, 0, 0]) for x in (0, 8)]
    attributes = {
        "JOINTS_0": gltf.accessor([(0, 99, 0, 0)] * 3, "u1"),
        "WEIGHTS_0": [(0.6, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)],
        "JOINTS_1": gltf.accessor([(0, 0, 0, 1)] * 3, "u2"),
        "WEIGHTS_1": [(0, 0, 0, 0.2), (0, 0, 0, 1), (0, 0, 0, 0)],
    }
    gltf.node(mesh=gltf.mesh(attributes=attributes), skin=gltf.add("skins", joints=joints), translation=[0, 50, 0])
    assert read().vertices == pytest.approx(np.array([(2, 0, 0), (9, 0, 0), (0, 1, 0)]))


def test_a_mirrored_skeleton_is_not_inside_out(tmp_path):
    gltf = figure()
    gltf.values["nodes"][2]["scale"] = [-1, 1, 1]
    assert volume(read_sound(gltf.write(tmp_path / "a.glb"))) == pytest.approx(1.01)


def test_morph_targets_have_the_weights_of_a_clip_the_node_or_the_mesh(gltf, read):
    targets = [{"POSITION": gltf.accessor([offset] * 3)} for offset in ((4, 0, 0), (0, 0, 4))]
    mesh = gltf.mesh(TRIANGLE, targets=targets)
    gltf.values["meshes"][mesh]["weights"] = [0.5, 0]
    gltf.clip("swell", gltf.node(mesh=mesh), "weights", [0, 2], [0, 0, 0.5, 1])
    gltf.node(mesh=mesh, weights=[0, 1])
    assert (model := read()).vertices[::3].tolist() == [[2, 0, 0], [0, 0, 4]]
    assert model.pose("swell", 1)[::3].tolist() == [[1, 0, 2], [0, 0, 4]]


def test_keys_that_multiply_beyond_all_bounds_still_give_numbers(gltf, read):
    node = gltf.node(mesh=gltf.mesh())
    gltf.clip("grow", node, "scale", [0], [(1e11,) * 3])
    (clip,) = gltf.values["animations"]
    for _ in range(40):
        node = gltf.node(children=[node])
        clip["channels"].append({"sampler": 0, "target": {"node": node, "path": "scale"}})
    assert np.isfinite(read().pose("grow", 0)).all()


@pytest.mark.parametrize(
    ("times", "values", "words"),
    [([1, 0], (0, 0), "go backwards"), ([0, np.nan], (0, 0), "not numbers"), ([0, 1], (0, np.inf), "too large")],
)
def test_damaged_keys_are_refused_at_loading(gltf, read, times, values, words):
    gltf.clip("go", gltf.node(mesh=gltf.mesh()), "translation", times, along_x(*values))
    with pytest.raises(InputError, match=rf"animations\[0\].samplers\[0\] has .*{words}"):
        read()
