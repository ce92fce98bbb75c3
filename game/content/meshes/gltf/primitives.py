"""The triangles of one glTF primitive, in its mesh's own space."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes import srgb
from game.content.meshes.file_limits import in_bounds
from game.content.meshes.gltf.accessors import Accessors
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.extensions import DRACO, refusal_of
from game.content.meshes.gltf.materials import Surface
from game.content.meshes.gltf.schema import Primitive

_TRIANGLES, _STRIP = 4, 5
_MOST_JOINT_SETS = 4  # of four joints each; any further ones weigh next to nothing


@dataclass(frozen=True, eq=False)
class Geometry:
    """It has only the vertices that its faces use."""

    positions: Floats
    faces: Array
    colours: Array
    uvs: Array | None  # of each vertex
    morphs: Array  # float32 [target, vertex, 3]
    joints: Array  # [vertex, influence], with no influences if it has no skin
    weights: Array  # each vertex's add up to 1


class PrimitiveReader:
    """It counts at once, and reads only when asked."""

    def __init__(self, document: Document, accessors: Accessors, primitive: Primitive, place: str) -> None:
        self.primitive = primitive
        self.place = place
        self._document = document
        self._accessors = accessors
        self.triangle_count = self.vertex_count = 0
        attributes = primitive.attributes
        self.joint_sets = [number for number in range(_MOST_JOINT_SETS) if f"JOINTS_{number}" in attributes]
        if primitive.mode < _TRIANGLES or "POSITION" not in attributes:
            return
        positions = accessors.entry(attributes["POSITION"], f"{place}.POSITION")
        if primitive.extensions.draco and positions.buffer_view is None:
            raise document.error(refusal_of(DRACO))
        corners = positions if primitive.indices is None else accessors.entry(primitive.indices, f"{place}.indices")
        self.triangle_count = corners.count // 3 if primitive.mode == _TRIANGLES else max(corners.count - 2, 0)
        self.vertex_count = min(positions.count, corners.count)

    def read(self, surface: Surface) -> Geometry:
        used, faces = np.unique(self._faces(), return_inverse=True)
        faces = faces.reshape(-1, 3).astype(np.int32)
        positions = self._attribute("POSITION", used, "VEC3")
        colours = surface.colour[None]
        if "COLOR_0" in self.primitive.attributes:
            colours = colours * self._attribute("COLOR_0", used, "VEC3", "VEC4")[faces, :3].mean(axis=1)
        face_colours = np.broadcast_to(srgb.packed(srgb.from_linear(colours)), len(faces))
        uvs = self._uvs(surface, used)
        return Geometry(positions, faces, face_colours, uvs, self._morphs(used), *self._influences(used))

    def _attribute(self, name: str, used: Array, *types: str) -> Floats:
        if name not in self.primitive.attributes:
            raise self._document.error(f"{self.place} lacks the attribute {name}.")
        return self._accessors.floats(self.primitive.attributes[name], f"{self.place}.{name}", *types, rows=used)

    def _faces(self) -> Array:
        corners = self._corners()
        if self.primitive.mode == _TRIANGLES:
            return corners[: 3 * self.triangle_count].reshape(-1, 3)
        first = np.arange(self.triangle_count)
        if self.primitive.mode == _STRIP:
            return np.column_stack([corners[first], corners[first + 1 + first % 2], corners[first + 2 - first % 2]])
        return np.column_stack([corners[first + 1], corners[first + 2], corners[first * 0]])

    def _corners(self) -> Array:
        if self.primitive.indices is None:
            return np.arange(self.vertex_count)
        place = f"{self.place}.indices"
        corners = self._accessors.stored(self.primitive.indices, place, "SCALAR")[:, 0]
        if corners.dtype.kind == "f" or corners.min() < 0:
            raise self._document.error(f"{place} must be whole numbers from 0 up.")
        count = self._accessors.entry(self.primitive.attributes["POSITION"], place).count
        if corners.max() >= count:
            raise self._document.error(f"{place} names vertex {corners.max()}, but there are only {count}.")
        return corners.astype(np.int64)

    def _uvs(self, surface: Surface, used: Array) -> Array | None:
        if surface.texture is None:
            return None
        name = f"TEXCOORD_{surface.uv_set}"
        if name not in self.primitive.attributes:
            message = f"{self.place} has a texture but no {name}, so plain colour is drawn in its place."
            self._document.files.warn(self._document.files.path, message, "missing-image")
            return None
        uvs = surface.transformed(self._attribute(name, used, "VEC2"))
        if not in_bounds(uvs):
            raise self._document.error(f"{self.place} has a material whose texture transform is too large.")
        return uvs.astype(np.float32)

    def _morphs(self, used: Array) -> Array:
        morphs = np.zeros((len(self.primitive.targets), len(used), 3), np.float32)
        for number, target in enumerate(self.primitive.targets):
            if "POSITION" in target:
                place = f"{self.place}.targets[{number}]"
                morphs[number] = self._accessors.floats(target["POSITION"], place, "VEC3", rows=used)
        return morphs

    def _influences(self, used: Array) -> tuple[Array, Array]:
        if not self.joint_sets:
            return np.zeros((len(used), 0), np.int32), np.zeros((len(used), 0))
        joints = np.hstack([self._attribute(f"JOINTS_{number}", used, "VEC4") for number in self.joint_sets])
        weights = np.hstack([self._attribute(f"WEIGHTS_{number}", used, "VEC4") for number in self.joint_sets])
        weights = np.maximum(weights, 0)
        weights[~weights.any(axis=1), 0] = 1
        heaviest_first = np.argsort(-weights, axis=1, kind="stable")
        joints = np.take_along_axis(np.where(weights > 0, joints, 0), heaviest_first, axis=1)
        weights = np.take_along_axis(weights, heaviest_first, axis=1)
        return joints.astype(np.int64), weights / weights.sum(axis=1, keepdims=True)
