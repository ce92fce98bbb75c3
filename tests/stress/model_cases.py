"""Changed glTF, OBJ and .vox files for the fuzzer: our own, and the small ones of the outside data if it is there."""

import json
import shutil
import struct
from functools import cache
from pathlib import Path

import numpy as np

from tests.stress.mutation import mutated_bytes, mutated_numbers, mutated_text, mutated_values
from tests.support import model_files as writers
from tests.support.outside import DATA

_LARGEST_OUTSIDE = 80_000  # bytes; larger files only make a case slow


@cache
def _outside(folder, suffix):
    """Copies, each beside the files that it names."""
    if (DATA / "models").is_dir() and not (folder / "outside-models").exists():
        shutil.copytree(
            DATA / "models", folder / "outside-models", ignore=shutil.ignore_patterns("Knight.*", "robot.*")
        )
    paths = sorted(folder.glob(f"outside-models/**/*{suffix}"))
    return [path for path in paths if path.stat().st_size < _LARGEST_OUTSIDE and path.stem != "case"]


def _outside_or_none(dice, suffix):
    paths = _outside(Path.cwd(), suffix)
    return dice.choice(paths) if dice.random() < 0.3 and paths else None


@cache
def _own_gltf():
    """The figure, with one of every feature that it lacks."""
    gltf = writers.figure()
    transform = {"KHR_texture_transform": {"offset": [0.5, 0], "rotation": 1, "scale": [2, 2], "texCoord": 0}}
    use = {"index": gltf.texture(sampler=gltf.add("samplers", wrapS=33648)), "extensions": transform}
    paint = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": use}, alphaMode="MASK", alphaCutoff=0.3)
    indices = {"bufferView": gltf.view(bytes([1])), "componentType": 5121}
    sparse = {"count": 1, "indices": indices, "values": {"bufferView": gltf.view(np.float32([1, 2, 3]).tobytes())}}
    target = {"POSITION": gltf.add("accessors", componentType=5126, count=4, type="VEC3", sparse=sparse)}
    attributes = {
        "TEXCOORD_0": writers.SQUARE_UVS,
        "COLOR_0": gltf.accessor([[9, 99, 199, 1]] * 4, "u1", normalized=True),
    }
    flag = gltf.mesh(writers.SQUARE, None, attributes, mode=6, material=paint, targets=[target])
    copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": gltf.accessor(writers.TRIANGLE)}}}
    waving = gltf.node(mesh=flag, weights=[0.5], extensions=copies, matrix=np.eye(4).ravel().tolist())
    lamp = gltf.node(mesh=gltf.mesh(mode=5, material=gltf.material(emissiveFactor=[1, 1, 0])), scale=[-1, 1, 1])
    gltf.values["scenes"][0]["nodes"] += [waving, lamp]
    gltf.clip(None, waving, "weights", [0, 1], [0, 0, 1, 1, 1, 0], "CUBICSPLINE")
    gltf.clip("Idle", waving, "scale", [0], [(1, 2, 1)], "STEP")
    gltf.values["animations"].reverse()
    return gltf.whole(), gltf.binary


def gltf_case(dice):
    if original := _outside_or_none(dice, ".gltf"):
        path, text = original.with_stem("case"), original.read_text("utf-8")
        text = json.dumps(mutated_values(dice, json.loads(text))) if dice.random() < 0.7 else mutated_text(dice, text)
        path.write_bytes(text.encode(errors="surrogatepass"))
        return path
    (values, binary), way = _own_gltf(), dice.random()
    data = writers.glb_bytes(
        mutated_values(dice, values) if way < 0.65 else values,
        mutated_numbers(dice, binary) if 0.6 < way < 0.9 else binary,
    )
    Path("case.glb").write_bytes(dice.choice((mutated_bytes, mutated_numbers))(dice, data) if way >= 0.9 else data)
    return Path("case.glb")


_MORE_OBJ = """g flag
usemtl lamp
v 0 0 0 1 0 0
v 2 0 0 0 1 0
v 1 0.5 0 0 0 1
v 2 2 0
v 0 2 \\
0
f -4//1 -3//1 -2//1 -1//1 -5//1
"""
_MORE_MTL = """map_d -s 2 2 1 -o 0.5 0 0 -clamp on case.png
newmtl lamp
Ke 1 0.5 0
map_Kd -s 2 2 1 -o 0.5 0 0 -clamp on case.png
"""


def obj_case(dice):
    path = writers.write_obj_box(Path("case.obj"), pixels=writers.FOUR_COLOURS)
    texts = {path: path.read_text() + _MORE_OBJ, Path("case.mtl"): Path("case.mtl").read_text() + _MORE_MTL}
    if original := _outside_or_none(dice, ".obj"):
        texts = {(path := original.with_stem("case")): original.read_text("utf-8")}
    changed = dice.choice([path, *texts])
    for each, text in texts.items():
        data = (mutated_text(dice, text, [*texts.values()]) if each == changed else text).encode(errors="surrogatepass")
        each.write_bytes(mutated_bytes(dice, data) if dice.random() < 0.1 else data)
    if dice.random() < 0.1:
        Path("case.png").write_bytes(mutated_bytes(dice, writers.image_bytes()))
    return path


def vox_case(dice):
    def word(text):
        return mutated_text(dice, text).encode(errors="replace").decode() if dice.random() < 0.1 else text

    chunks = [
        writers.vox_block((2, 3, 2)),
        writers.vox_model((3, 3, 3), [(0, 0, 0, 1), (1, 0, 0, 2), (2, 2, 2, 255)]),
        writers.vox_transform(0, 1),
        writers.vox_group(1, 2, 4),
        writers.vox_transform(2, 3, {"_name": word("door")}, layer=0, _r=word("17"), _t=word("1 -2 3")),
        writers.vox_shape(3, 0),
        writers.vox_transform(4, 5, {"_hidden": word("0")}, layer=1),
        writers.vox_shape(5, 1),
        writers.vox_chunk("LAYR", 1, {"_hidden": word("0")}, -1),
        writers.vox_chunk("MATL", 2, {"_type": "_emit"}),
        *[writers.vox_chunk("RGBA", struct.pack("256I", *range(256)))] * (dice.random() < 0.2),
    ]
    path = writers.write_vox(Path("case.vox"), *(chunk for chunk in chunks if dice.random() < 0.97))
    data = (_outside_or_none(dice, ".vox") or path).read_bytes()
    path.write_bytes(mutated_bytes(dice, data) if dice.random() < 0.2 else mutated_numbers(dice, data))
    return path
