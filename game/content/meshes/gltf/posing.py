"""From where the nodes stand and what the morph targets weigh, to where the vertices are."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.gltf.nodes import NodeTree


@dataclass(frozen=True, eq=False)
class Morph:
    first_vertex: int
    copies: int  # how many instances follow each other from there
    first_weight: int  # in the state
    offsets: Array  # [target, vertex, 3]


class RigBuilder:
    """Vertices follow bindings. A binding is a node, and a matrix from the mesh's space into that node's.

    A state is all that clips can change: the nodes' placements, and after them the weights of morph targets.
    """

    def __init__(self, tree: NodeTree) -> None:
        self.tree = tree
        self.vertex_count = 0
        self.weight_slots: dict[int, tuple[int, int]] = {}  # each node's first weight in the state, and how many
        self.state = [tree.placements.ravel()]
        self.binding_nodes: list[Array] = []
        self.binding_matrices: list[Floats] = []
        self.positions: list[Floats] = []
        self.morphs: list[Morph] = []
        # Each vertex's heaviest influence is in layer 0, its next in layer 1: (vertices, bindings, weights).
        self.layers: defaultdict[int, list[tuple[Array, Array, Array]]] = defaultdict(list)
        self._binding_count = 0
        self._state_size = tree.placements.size

    def add_bindings(self, nodes: Array, matrices: Floats) -> Array:
        self.binding_nodes.append(nodes)
        self.binding_matrices.append(matrices)
        self._binding_count += len(nodes)
        return np.arange(self._binding_count - len(nodes), self._binding_count)

    def add_weights(self, node: int, weights: Floats) -> None:
        self.weight_slots[node] = (self._state_size, len(weights))
        self.state.append(weights)
        self._state_size += len(weights)

    def add_vertices(self, node: int, positions: Floats, morphs: Array, bindings: Array, weights: Array) -> int:
        """As many copies of `positions` as `bindings` has rows for. Returns the number of the first vertex."""
        first, copies = self.vertex_count, len(bindings) // len(positions)
        self.positions += [positions] * copies
        self.vertex_count += len(bindings)
        if len(morphs):
            self.morphs.append(Morph(first, copies, self.weight_slots[node][0], morphs))
        for layer in range(weights.shape[1]):
            if len(rows := np.flatnonzero(weights[:, layer])):
                self.layers[layer].append((first + rows, bindings[rows, layer], weights[rows, layer]))
        return first


class Rig:
    def __init__(self, built: RigBuilder) -> None:
        self.rest_state: Floats = np.concatenate(built.state)
        self._tree = built.tree
        self._nodes = np.concatenate(built.binding_nodes)
        self._matrices = np.concatenate(built.binding_matrices)
        self._positions = np.ones((built.vertex_count, 4))
        self._positions[:, :3] = np.concatenate(built.positions)
        self._morphs = built.morphs
        self._layers = [tuple(map(np.concatenate, zip(*layer, strict=True))) for layer in built.layers.values()]

    def vertices(self, state: Floats) -> Floats:
        matrices, positions = self._binding_matrices(state), self._morphed(state)
        (_, bindings, weights), *lighter = self._layers
        moved = _weighted(matrices, bindings, positions, weights)
        for rows, bindings, weights in lighter:
            moved[rows] += _weighted(matrices, bindings, positions[rows], weights)
        return moved

    def mirrored_at_rest(self) -> Mask:
        """For each vertex."""
        mirrored: Mask = np.linalg.det(self._binding_matrices(self.rest_state)[:, :, :3]) < 0
        return mirrored.take(self._layers[0][1])

    def _binding_matrices(self, state: Floats) -> Floats:
        placements = state[: self._tree.placements.size].reshape(-1, 10)
        return self._tree.world_matrices(placements)[self._nodes, :3] @ self._matrices

    def _morphed(self, state: Floats) -> Floats:
        positions = self._positions.copy() if self._morphs else self._positions
        for morph in self._morphs:
            weights = state[morph.first_weight : morph.first_weight + len(morph.offsets)]
            if len(active := np.flatnonzero(weights)):
                offsets = np.tile(np.tensordot(weights[active], morph.offsets[active], 1), (morph.copies, 1))
                positions[morph.first_vertex : morph.first_vertex + len(offsets), :3] += offsets
        return positions


def _weighted(matrices: Floats, bindings: Array, positions: Floats, weights: Array) -> Floats:
    moved: Floats = np.einsum("nij,nj->ni", matrices.take(bindings, axis=0), positions)
    moved *= weights[:, None]
    return moved
