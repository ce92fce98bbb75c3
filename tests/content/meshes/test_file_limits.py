"""Small files that ask for a great deal are refused before it is allocated."""

import io
import tracemalloc

import numpy as np
import pytest
from PIL import Image

from game.base.problems import InputError
from game.content.meshes.model_file import read_model_file
from tests.support.model_files import Gltf, vox_block, vox_group, vox_model, vox_shape, write_vox


def zeros(gltf, count, kind="VEC3"):
    return gltf.add("accessors", componentType=5126, count=count, type=kind)


def blank_image(width, height):
    Image.new("1", (width, height)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def triangles(gltf):
    gltf.node(mesh=gltf.mesh(zeros(gltf, 2**31)))


def repeated_triangles(gltf):
    gltf.values["nodes"] = [{"mesh": gltf.mesh(zeros(gltf, 30_000))}] * 51


def unused_vertices(gltf):
    gltf.node(mesh=gltf.mesh(zeros(gltf, 2**31), [0, 1, 2]))


def nodes(gltf):
    gltf.values["nodes"] = [{}] * 20_001


def depth(gltf):
    gltf.values["nodes"] = [*({"children": [index + 1]} for index in range(256)), {}]


def objects(gltf):
    gltf.values["nodes"] = [{}] * 900_000


def instances(gltf):
    gltf.node(mesh=gltf.mesh(), extensions={"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": zeros(gltf, 2**30)}}})


def morphs(gltf):
    gltf.node(mesh=gltf.mesh(positions := zeros(gltf, 300_000), targets=[{"POSITION": positions}] * 100))


def clips(gltf):
    gltf.node(mesh=gltf.mesh())
    gltf.values["animations"] = [{}] * 1001


def keys(gltf):
    sampler = {"input": zeros(gltf, 10**6, "SCALAR"), "output": zeros(gltf, 10**6)}
    channel = {"sampler": 0, "target": {"node": gltf.node(mesh=gltf.mesh()), "path": "scale"}}
    gltf.add("animations", samplers=[sampler], channels=[channel] * 100)


def wide_image(gltf):
    gltf.node(mesh=gltf.square(gltf.material(texture=gltf.texture(blank_image(8193, 1)))))


def many_images(gltf):
    for image in [blank_image(4096, 4096)] * 5:
        gltf.node(mesh=gltf.square(gltf.material(texture=gltf.texture(image))))


def check_refused(path, words):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"the limit of .*{words}"):
            read_model_file(path)
        assert tracemalloc.get_traced_memory()[1] < 60 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("fill", "words"),
    [
        (triangles, "triangles"),
        (repeated_triangles, "triangles"),
        (unused_vertices, "numbers"),
        (nodes, "nodes"),
        (depth, "256"),
        (objects, "JSON objects"),
        (instances, "instances"),
        (morphs, "morph targets"),
        (clips, "clips"),
        (keys, "animation keys"),
        (wide_image, "8192×8192"),
        (many_images, "pixels of texture"),
    ],
)
def test_a_gltf_is_held_to_the_limits(tmp_path, fill, words):
    fill(gltf := Gltf())
    check_refused(gltf.write(tmp_path / "a.glb"), words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (("f" + " 1" * 1002 + "\n") * 501, "triangles"),
        ("f" + " 1" * 2001, "corners"),
        ("\n" * 2_000_000, "lines"),
        ("v" + " 10" * 10**6, "100,000"),
        ("".join(f"g {number}\nf 1 1 1\n" for number in range(20_001)), "pieces"),
    ],
    ids=["triangles", "corners", "lines", "long line", "pieces"],
)
def test_an_obj_is_held_to_the_limits(tmp_path, text, words):
    (tmp_path / "a.obj").write_text(text)
    check_refused(tmp_path / "a.obj", words)


def test_scattered_voxels_are_too_many_triangles(tmp_path):
    apart = np.insert(np.argwhere(np.ones((36, 36, 36))) * 2, 3, 1, axis=1)
    check_refused(write_vox(tmp_path / "a.vox", vox_model((72, 72, 72), apart)), "triangles")


def test_voxel_nodes_that_double_each_other_count_each_time(tmp_path):
    groups = [vox_group(number, number + 1, number + 1) for number in range(40)]
    check_refused(write_vox(tmp_path / "a.vox", vox_block((1, 1, 1)), *groups, vox_shape(40, 0)), "nodes")


def test_voxels_are_counted(tmp_path):
    check_refused(write_vox(tmp_path / "a.vox", vox_block((100, 100, 100)) * 7), "voxels")
