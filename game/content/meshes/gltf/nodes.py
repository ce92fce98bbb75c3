"""The tree of nodes, and where each one stands."""

from collections.abc import Iterator

import numpy as np
from pyglm import glm

from game.base.arrays import Array, Floats
from game.content.meshes.file_limits import MAX_DEPTH, NODES
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.schema import Node

# A placement is a row of ten numbers. These are the first column and the width of each part.
PLACEMENT_PARTS = {"translation": (0, 3), "rotation": (3, 4), "scale": (7, 3)}
UNMOVED = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)


def matrices_of(placements: Floats) -> Floats:
    """[n, 10] as [n, 4, 4]. A rotation needn't be of unit length, and one of no length is no rotation."""
    rotations = placements[:, 3:7]
    lengths = np.sqrt((rotations * rotations).sum(axis=1, keepdims=True) / 2)
    x, y, z, w = (rotations / np.maximum(lengths, 1e-30)).T
    matrices = np.zeros((len(placements), 4, 4))
    matrices[:, :3, :3] = np.array(
        [
            [1 - y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, 1 - x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, 1 - x * x - y * y],
        ]
    ).transpose(2, 0, 1)
    matrices[:, :3, :3] *= placements[:, None, 7:]
    matrices[:, :3, 3] = placements[:, :3]
    matrices[:, 3, 3] = 1
    return matrices


class NodeTree:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._nodes = nodes = document.root.nodes
        document.tally.add(NODES, len(nodes))
        self._parents = self._find_parents()
        self._ancestors = self._find_ancestors()
        self.placements = np.array([_placement(node) for node in nodes], np.float64).reshape(-1, 10)
        self._matrices = {index: node.matrix for index, node in enumerate(nodes) if node.matrix}
        self._fixed = np.array(list(self._matrices), np.intp)
        self._fixed_matrices = np.array(list(self._matrices.values())).reshape(-1, 4, 4).transpose(0, 2, 1)
        self._fixed_matrices[:, 3] = (0, 0, 0, 1)

    def shown(self) -> Iterator[int]:
        """The nodes of the default scene, in the file's order."""
        document, root = self._document, self._document.root
        waiting = [index for index, parent in enumerate(self._parents[:-1]) if parent == len(self._nodes)]
        if root.scenes:
            waiting = list(document.entry(root.scenes, root.scene, "scene", '"scene"').nodes)
        waiting.reverse()
        seen = set()
        while waiting:
            node = document.entry(self._nodes, index := waiting.pop(), "node", f"scenes[{root.scene}]")
            if index not in seen and node.extensions.visibility.visible:
                seen.add(index)
                yield index
                waiting.extend(reversed(node.children))

    def names_above(self, index: int) -> Iterator[str | None]:
        while (index := self._parents[index]) < len(self._nodes):
            yield self._nodes[index].name

    def world_matrices(self, placements: Floats) -> Floats:
        matrices = matrices_of(np.vstack([placements, UNMOVED]))
        # A matrix may shear, which a placement can't. So it stands, unless a clip moves its node.
        still = (placements[self._fixed] == self.placements[self._fixed]).all(axis=1)
        matrices[self._fixed[still]] = self._fixed_matrices[still]
        for ancestors in self._ancestors:
            matrices = matrices[ancestors] @ matrices
        return matrices

    def _find_parents(self) -> list[int]:
        """With one more node at the end, which is above all the roots and itself."""
        top = len(self._nodes)
        parents = [top] * (top + 1)
        for index, node in enumerate(self._nodes):
            for child in set(node.children):
                self._document.entry(self._nodes, child, "node", f"nodes[{index}].children")
                if parents[child] != top:
                    raise self._document.error(
                        f"nodes[{child}] is a child of both nodes[{parents[child]}] and nodes[{index}]."
                    )
                parents[child] = index
        return parents

    def _find_ancestors(self) -> list[Array]:
        """Each node's ancestor 1, 2, 4... steps up, so that a few array products place them all."""
        top, ancestors = len(self._nodes), np.array(self._parents)
        steps = []
        while (ancestors != top).any():
            steps.append(ancestors)
            ancestors = ancestors[ancestors]
            if 2 ** len(steps) > 2 * NODES.most:
                raise self._document.error(f"nodes[{ancestors.min()}] is among its own children, or theirs.")
        if 2 ** len(steps) > MAX_DEPTH:
            raise self._document.error(f"has nodes within nodes deeper than the limit of {MAX_DEPTH}.")
        return steps


def _placement(node: Node) -> tuple[float, ...]:
    if node.matrix is None:
        return (*node.translation, *node.rotation, *node.scale)
    # Clips shouldn't move a node that has a matrix, but some do.
    scale, rotation, translation = glm.dvec3(), glm.dquat(), glm.dvec3()
    glm.decompose(glm.dmat4(*node.matrix), scale, rotation, translation, glm.dvec3(), glm.dvec4())
    parts = (*node.matrix[12:15], rotation.x, rotation.y, rotation.z, rotation.w, scale.x, scale.y, scale.z)
    return parts if np.isfinite(parts).all() else UNMOVED
