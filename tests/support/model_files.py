"""Writers of small glTF, GLB, OBJ and .vox files."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
SQUARE_FACES = [0, 1, 2, 0, 2, 3]
SQUARE_UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]
FOUR_COLOURS = [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 0, 255)]]

_COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
# Corner n of a box has x in bit 2, y in bit 1 and z in bit 0. Each side is anticlockwise from outside.
_BOX_SIDES = [(0, 1, 3, 2), (5, 4, 6, 7), (0, 4, 5, 1), (3, 7, 6, 2), (4, 0, 2, 6), (1, 5, 7, 3)]


def image_bytes(pixels=FOUR_COLOURS, kind="PNG"):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, kind, lossless=True)
    return file.getvalue()


def data_uri(data):
    return f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"


def box_corners(size):
    """Four for each side of a box that stands on the origin."""
    corners = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5)]) * size
    return corners[np.ravel(_BOX_SIDES)]


class Gltf:
    """Each method adds an entry and returns its index. `values` is the JSON, to be changed at will."""

    def __init__(self):
        self.values = {"asset": {"version": "2.0"}}
        self.binary = b""

    def add(self, kind, **entry):
        self.values.setdefault(kind, []).append(entry)
        return len(self.values[kind]) - 1

    def view(self, data, **more):
        start = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **more)

    def accessor(self, numbers, dtype="f4", **more):
        rows = np.array(numbers, f"<{dtype}").reshape(len(numbers), -1)
        shape = {"componentType": _COMPONENTS[dtype], "count": len(rows), "type": _TYPES[rows.shape[1]]}
        return self.add("accessors", bufferView=self.view(rows.tobytes()), **shape, **more)

    def texture(self, image=None, **more):
        """`image` is a file's name, or its bytes."""
        where = {"uri": image} if isinstance(image, str) else {"bufferView": self.view(image or image_bytes())}
        return self.add("textures", source=self.add("images", **where), **more)

    def material(self, colour=(1, 1, 1, 1), texture=None, **more):
        use = {} if texture is None else {"baseColorTexture": {"index": texture}}
        return self.add("materials", pbrMetallicRoughness={"baseColorFactor": list(colour), **use}, **more)

    def mesh(self, positions=TRIANGLE, indices=None, attributes=(), **more):
        """Of one primitive. Positions and attributes are numbers, or the index of an accessor."""
        named = {"POSITION": positions, **dict(attributes)}
        more["attributes"] = {
            name: each if isinstance(each, int) else self.accessor(each) for name, each in named.items()
        }
        if indices is not None:
            more["indices"] = self.accessor(indices, "u4")
        return self.add("meshes", primitives=[more])

    def square(self, material):
        return self.mesh(SQUARE, SQUARE_FACES, {"TEXCOORD_0": SQUARE_UVS}, material=material)

    def box(self, size=(1, 1, 1), attributes=(), **more):
        faces = [4 * side + corner for side in range(6) for corner in SQUARE_FACES]
        return self.mesh(box_corners(size), faces, {"TEXCOORD_0": SQUARE_UVS * 6, **dict(attributes)}, **more)

    def node(self, **entry):
        """With no scene added, every node is shown."""
        return self.add("nodes", **entry)

    def clip(self, name, node, path, times, values, interpolation="LINEAR"):
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": interpolation}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        return self.add("animations", samplers=[sampler], channels=[channel], **({"name": name} if name else {}))

    def whole(self, uri=None):
        """The JSON with its buffer."""
        return {"buffers": [{"byteLength": len(self.binary), **({"uri": uri} if uri else {})}]} | self.values

    def write(self, path):
        """A .gltf holds its buffer as a data URI."""
        if path.suffix.lower() == ".glb":
            path.write_bytes(glb_bytes(self.whole(), self.binary))
        else:
            path.write_text(json.dumps(self.whole(data_uri(self.binary)), indent=1))
        return path


def glb_bytes(values, binary):
    text = json.dumps(values).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def figure():
    """A textured body whose top follows a bone, and a sword. Its clips are Idle, Walk, Attack and Death."""
    gltf = Gltf()
    upper = (box_corners((1, 1, 1))[:, 1] > 0).astype(int)
    skinning = {"JOINTS_0": gltf.accessor(np.outer(upper, (1, 0, 0, 0)), "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * 24}
    body = gltf.box((1, 2, 0.5), skinning, material=gltf.material(texture=gltf.texture()))
    blade = gltf.box((0.1, 1, 0.1), material=gltf.material((0.5, 0.5, 0.5, 1)))
    sword = gltf.node(name="Sword", mesh=blade, translation=[0.6, 0, 0])
    chest = gltf.node(name="Chest", translation=[0, 1, 0], children=[sword])
    hips = gltf.node(name="Hips", children=[chest])
    lowered = np.eye(4)
    lowered[3, 1] = -1
    skin = gltf.add("skins", joints=[hips, chest], inverseBindMatrices=gltf.accessor([np.eye(4), lowered]))
    gltf.add("scenes", nodes=[hips, gltf.node(name="Body", mesh=body, skin=skin)])
    still, half = (0, 0, 0, 1), 0.5**0.5
    gltf.clip("Idle", chest, "translation", [0, 1, 2], [(0, 1, 0), (0, 1.1, 0), (0, 1, 0)])
    gltf.clip("Walk", chest, "translation", [0, 0.5, 1], [(0, 1, -0.5), (0, 1, 0.5), (0, 1, -0.5)])
    gltf.clip("Attack", sword, "rotation", [0, 0.5], [still, (half, 0, 0, half)])
    gltf.clip("Death", hips, "rotation", [0, 1], [still, (-half, 0, 0, half)])
    return gltf


def write_obj_box(path, size=(1, 1, 1), colour=(1, 0, 0), pixels=None):
    """With an MTL of the same name beside it, and a PNG if there are pixels."""
    lines = [f"mtllib {path.stem}.mtl", "o Box", "usemtl paint"]
    lines += [f"v {x} {y} {z}" for x, y, z in box_corners(size)] + [f"vt {u} {1 - v}" for u, v in SQUARE_UVS]
    lines += ["f " + " ".join(f"{4 * side + corner}/{corner}" for corner in (1, 2, 3, 4)) for side in range(6)]
    path.write_text("\n".join(lines) + "\n")
    material = "newmtl paint\nKd {} {} {}\n".format(*colour)
    if pixels is not None:
        path.with_suffix(".png").write_bytes(image_bytes(pixels))
        material += f"map_Kd {path.stem}.png\n"
    path.with_suffix(".mtl").write_text(material)
    return path


def vox_chunk(kind, *parts):
    """Each part is bytes, an integer, or a dict of attributes."""
    content = b"".join(map(_vox_part, parts))
    return struct.pack("<4sII", kind.encode(), len(content), 0) + content


def _vox_part(part):
    if isinstance(part, dict):
        texts = [text.encode() for pair in part.items() for text in pair]
        return _vox_part(len(part)) + b"".join(_vox_part(len(text)) + text for text in texts)
    return part if isinstance(part, bytes) else struct.pack("<i", part)


def vox_model(size, voxels):
    """A voxel is (x, y, z, the colour's number), with z up."""
    return vox_chunk("SIZE", *size) + vox_chunk("XYZI", len(voxels), np.array(voxels, np.uint8).tobytes())


def vox_block(size, colour=1):
    return vox_model(size, np.insert(np.argwhere(np.ones(size)), 3, colour, axis=1))


def vox_transform(number, child, attributes=(), layer=-1, **frame):
    return vox_chunk("nTRN", number, dict(attributes), child, -1, layer, 1, frame)


def vox_group(number, *children):
    return vox_chunk("nGRP", number, {}, len(children), *children)


def vox_shape(number, model):
    return vox_chunk("nSHP", number, {}, 1, model, {})


def write_vox(path, *chunks):
    content = b"".join(chunks)
    path.write_bytes(struct.pack("<4sI4sII", b"VOX ", 150, b"MAIN", 0, len(content)) + content)
    return path
