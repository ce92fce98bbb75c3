"""A .vox file as a `SourceModel`, at one unit a voxel."""

from collections import Counter

import numpy as np

from game.base.problems import InputError, Problem
from game.content.meshes.file_limits import TRIANGLES
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.source import Piece, SourceModel
from game.content.meshes.vox.chunks import read_chunks
from game.content.meshes.vox.meshing import Mesher
from game.content.meshes.vox.scene import shown_instances

_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0]])
_HALVES = np.array([[0, 1, 2], [0, 2, 3]], np.int32)


def read_vox(files: NamedFiles) -> SourceModel:
    vox, mesher = read_chunks(files), Mesher(files.tally)
    instances = shown_instances(vox, files)
    rectangles = {}
    for model, copies in Counter(instance.model for instance in instances).items():
        rectangles[model] = mesher.rectangles(vox.models[model].voxels)
        files.tally.add(TRIANGLES, 2 * len(rectangles[model]) * copies)
    shapes = {model: (each.corners().reshape(-1, 3), each.colours) for model, each in rectangles.items()}

    placed, pieces, first = [], [], 0
    for instance in instances:
        corners, colours = shapes[instance.model]
        matrix = _Y_UP @ instance.matrix
        placed.append((corners - np.array(vox.models[instance.model].size) // 2) @ matrix[:, :3].T + matrix[:, 3])
        halves = _HALVES if np.linalg.det(matrix[:, :3]) > 0 else _HALVES[:, ::-1]
        for glows in (False, True):
            if len(chosen := np.flatnonzero(vox.glowing[colours] == glows)):
                faces = (first + 4 * chosen[:, None, None] + halves).reshape(-1, 3).astype(np.int32)
                pieces.append(Piece(instance.names, faces, np.repeat(vox.palette[colours[chosen]], 2), glows=glows))
        first += len(corners)
    if not pieces:
        raise InputError(Problem(str(files.path), "has no voxels, or only hidden ones."))
    vertices = np.concatenate(placed)
    return SourceModel(vertices, tuple(pieces), {}, lambda clip, seconds: vertices)
