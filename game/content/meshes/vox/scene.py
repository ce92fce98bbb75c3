"""Where the scene graph of a .vox file puts its models."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Floats
from game.base.problems import InputError, Problem, quoted
from game.content.meshes.file_limits import MAX_DEPTH, NODES
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.vox.chunks import VoxFile

_FARTHEST = 2**31


@dataclass(frozen=True, eq=False)
class Instance:
    model: int
    matrix: Floats  # 4×4, from about the model's pivot into the file's space
    names: tuple[str, ...]


def shown_instances(vox: VoxFile, files: NamedFiles) -> list[Instance]:
    if not vox.nodes:  # in these older files, further models are frames of an animation
        return [Instance(0, np.eye(4), ())] if vox.models else []

    def error(cause: str) -> InputError:
        return InputError(Problem(str(files.path), f"in its scene, {cause}."))

    instances = []
    waiting: list[tuple[int, tuple[int, ...], Floats, tuple[str, ...]]] = [(0, (), np.eye(4), ())]
    while waiting:
        number, above, matrix, names = waiting.pop()
        if (node := vox.nodes.get(number)) is None:
            raise error(f"node {number} is missing")
        if number in above:
            raise error(f"node {number} is among its own children, or theirs")
        if len(above) > MAX_DEPTH:
            raise error(f"nodes lie within nodes deeper than the limit of {MAX_DEPTH}")
        if node.attributes.get("_hidden") == "1" or node.layer in vox.hidden_layers:
            continue
        if name := node.attributes.get("_name"):
            names = (name, *names)
        try:
            matrix = matrix @ _matrix_of(node.frame) if node.frame else matrix
        except ValueError as cause:
            written = " and ".join(quoted(node.frame[key]) for key in ("_r", "_t") if key in node.frame)
            raise error(f"node {number} has a damaged rotation or position: {written}") from cause
        if node.model is not None:
            if not 0 <= node.model < len(vox.models):
                raise error(f"node {number} names model {node.model}, but there are only {len(vox.models)}")
            instances.append(Instance(node.model, matrix, names))
        files.tally.add(NODES, len(node.children))  # a node that several share counts each time
        path = (*above, number)
        waiting.extend((child, path, matrix, names) for child in reversed(node.children))
    return instances


def _matrix_of(frame: dict[str, str]) -> Floats:
    """A rotation is a byte: two bits each for the column of the first two rows' one entry, then three of sign."""
    rotation = int(frame.get("_r", "4")[:20])
    position = [int(word) for word in frame.get("_t", "0 0 0")[:80].split()]
    columns = [rotation & 3, rotation >> 2 & 3]
    columns.append(3 - sum(columns))
    if sorted(columns) != [0, 1, 2] or len(position) != 3 or max(map(abs, position)) > _FARTHEST:
        raise ValueError
    matrix = np.zeros((4, 4))
    for row, column in enumerate(columns):
        matrix[row, column] = -1 if rotation >> (4 + row) & 1 else 1
    matrix[:, 3] = (*position, 1)
    return matrix
