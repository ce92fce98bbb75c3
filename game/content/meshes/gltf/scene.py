"""The meshes that a glTF file's scene shows, each bound to its node, its instances or its skin."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes import file_limits as limits
from game.content.meshes.gltf.accessors import Accessors
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.materials import Materials, Surface
from game.content.meshes.gltf.nodes import PLACEMENT_PARTS, UNMOVED, NodeTree, matrices_of
from game.content.meshes.gltf.posing import RigBuilder
from game.content.meshes.gltf.primitives import Geometry, PrimitiveReader


@dataclass(frozen=True, eq=False)
class ShownMesh:
    node: int
    mesh: int
    copies: int
    primitives: list[PrimitiveReader]


@dataclass(frozen=True, eq=False)
class BoundPrimitive:
    names: tuple[str, ...]
    geometry: Geometry
    surface: Surface
    first_vertex: int
    copies: int


def shown_meshes(document: Document, accessors: Accessors, tree: NodeTree) -> list[ShownMesh]:
    """Counted against the limits, before any of their numbers are read."""
    shown = []
    readers: dict[int, list[PrimitiveReader]] = {}
    for index in tree.shown():
        node, place = document.root.nodes[index], f"nodes[{index}]"
        if node.mesh is None:
            continue
        if node.mesh not in readers:
            readers[node.mesh] = _readers_of(document, accessors, node.mesh, place)
        copies = 1
        if (instancing := node.extensions.instancing) and instancing.attributes:
            copies = min(accessors.entry(accessor, place).count for accessor in instancing.attributes.values())
            document.tally.add(limits.INSTANCES, copies)
        if copies and readers[node.mesh]:
            shown.append(ShownMesh(index, node.mesh, copies, readers[node.mesh]))
            _count(document.tally, shown[-1])
    return shown


def _readers_of(document: Document, accessors: Accessors, mesh: int, place: str) -> list[PrimitiveReader]:
    primitives = document.entry(document.root.meshes, mesh, "mesh", place).primitives
    document.tally.add(limits.PRIMITIVES, len(primitives))
    readers = (
        PrimitiveReader(document, accessors, primitive, f"meshes[{mesh}].primitives[{number}]")
        for number, primitive in enumerate(primitives)
    )
    return [reader for reader in readers if reader.triangle_count]


def _count(tally: limits.Tally, shown: ShownMesh) -> None:
    tally.add(limits.PIECES, len(shown.primitives))
    for reader in shown.primitives:
        vertices, targets = reader.vertex_count * shown.copies, len(reader.primitive.targets)
        tally.add(limits.TRIANGLES, reader.triangle_count * shown.copies)
        tally.add(limits.MORPH_TARGETS, targets)
        tally.add(limits.MOVING_NUMBERS, vertices * (3 * targets + 8 * len(reader.joint_sets)))


class Binder:
    """Reads shown meshes into a rig."""

    def __init__(self, document: Document, accessors: Accessors, materials: Materials, rig: RigBuilder) -> None:
        self._document = document
        self._accessors = accessors
        self._materials = materials
        self._rig = rig
        self._geometries: dict[PrimitiveReader, Geometry] = {}
        self._skins: dict[int, Array] = {}

    def bind(self, shown: ShownMesh) -> list[BoundPrimitive]:
        node, mesh = self._document.root.nodes[shown.node], self._document.root.meshes[shown.mesh]
        names = tuple(dict.fromkeys(filter(None, (node.name, mesh.name, *self._rig.tree.names_above(shown.node)))))
        if targets := max(len(reader.primitive.targets) for reader in shown.primitives):
            weights = (node.weights or mesh.weights)[:targets]
            self._rig.add_weights(shown.node, np.pad(np.array(weights, np.float64), (0, targets - len(weights))))
        own = self._rig.add_bindings(np.full(shown.copies, shown.node), self._instance_matrices(shown))
        return [self._bound(shown, reader, names, own) for reader in shown.primitives]

    def _bound(self, shown: ShownMesh, reader: PrimitiveReader, names: tuple[str, ...], own: Array) -> BoundPrimitive:
        surface = self._materials.surface(reader.primitive.material, reader.place)
        if reader not in self._geometries:
            self._geometries[reader] = reader.read(surface)
        geometry, skin = self._geometries[reader], self._document.root.nodes[shown.node].skin
        if skin is None or not reader.joint_sets:
            bindings = np.repeat(own, len(geometry.positions))[:, None]
            weights = np.ones(bindings.shape)
        else:
            joints = self._joint_bindings(skin, f"nodes[{shown.node}]")
            if geometry.joints.min() < 0 or geometry.joints.max() >= len(joints):
                raise self._document.error(f"{reader.place} names a joint beyond the {len(joints)} of skins[{skin}].")
            bindings, weights = joints[geometry.joints], geometry.weights
        first = self._rig.add_vertices(shown.node, geometry.positions, geometry.morphs, bindings, weights)
        return BoundPrimitive(names, geometry, surface, first, len(bindings) // len(geometry.positions))

    def _instance_matrices(self, shown: ShownMesh) -> Floats:
        if (instancing := self._document.root.nodes[shown.node].extensions.instancing) is None:
            return np.eye(4)[None]
        placements, rows = np.tile(UNMOVED, (shown.copies, 1)), np.arange(shown.copies)
        for part, (column, width) in PLACEMENT_PARTS.items():
            if (accessor := instancing.attributes.get(part.upper())) is not None:
                place = f"nodes[{shown.node}]'s instance {part}"
                placements[:, column : column + width] = self._accessors.floats(
                    accessor, place, f"VEC{width}", rows=rows
                )
        return matrices_of(placements)

    def _joint_bindings(self, index: int, place: str) -> Array:
        if index not in self._skins:
            document = self._document
            skin, place = document.entry(document.root.skins, index, "skin", place), f"skins[{index}]"
            if not skin.joints:
                raise document.error(f"{place} has no joints.")
            document.tally.add(limits.JOINTS, len(skin.joints))
            document.entry(document.root.nodes, max(skin.joints), "node", place)
            matrices = np.tile(np.eye(4), (len(skin.joints), 1, 1))
            if skin.inverse_bind_matrices is not None:
                read = self._accessors.floats(skin.inverse_bind_matrices, place, "MAT4", rows=np.arange(len(matrices)))
                matrices[:, :3] = read.reshape(-1, 4, 4).transpose(0, 2, 1)[:, :3]
            self._skins[index] = self._rig.add_bindings(np.array(skin.joints), matrices)
        return self._skins[index]
